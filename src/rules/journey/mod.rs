//! Days of travel played out on an overland map: the country, the day, the party and the odds.

mod changes;
mod corridor;
pub(crate) mod country;
mod day;
mod forecast;
pub(crate) mod load;
mod parties;
mod party;
mod provisions;
mod reaction;
mod ruling;
pub(crate) mod weather_chain;

pub(crate) use changes::JourneyChanges;
pub(crate) use country::{Country, Lands, compass};
pub(crate) use day::{JourneyDay, SHIFTS, Timetable};
pub(crate) use forecast::Landmark;
pub use forecast::{Forecast, Outlook, PaceForecast};
pub(crate) use parties::{Parties, PartyId};
pub(crate) use party::{
    Astray, CardPosition, Chart, Duty, Encounter, FirstSight, Footprint, LoneStep, Mode, Noticed,
    Party, Switches, TrueOpening, Visit,
};
pub(crate) use provisions::{Company, Fitness, Traveller};
pub(crate) use reaction::{Parley, Reaction, ReactionRules, Stance};
pub(crate) use ruling::{Rolled, Ruling};
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

use self::load::Pounds;
use super::findings::{FieldPath, Findings};
use super::is_default;
use super::map::band::BandRules;
use super::map::settlement::TradeRules;
use super::montage::Land;
use super::prelude::*;
use super::ruleset::read_built_in;

/// What a journey needs beyond the montage's rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct JourneyRules {
    /// The activity that each member has while the party is on the move.
    pub(crate) activity: Ident,
    pub(crate) navigation: StatPath,
    /// While the navigator's stat is above 0, the navigation check has advantage.
    pub(crate) navigation_advantage: StatPath,
    pub(crate) weather_save: StatPath,
    pub(crate) save_disadvantage: StatPath,
    /// Above 0 for any member, it lets the party sleep through weather that would stop a montage.
    pub(crate) shelter: StatPath,
    /// The montage's directions are those of flat-topped hexes.
    pub(crate) pointy_directions: Vec<String>,
    pub(crate) road: Easing,
    pub(crate) river: Easing,
    /// The terrain that routes and forecasts assume where the map is blank.
    pub(crate) uncharted: String,
    /// The item that someone must carry for the party to go afloat.
    pub(crate) boat: Ident,
    pub(crate) food: Ident,
    pub(crate) water: Ident,
    /// How much water each member draws from a river.
    pub(crate) waterskin: u32,
    /// The party is asked when its food or its water is down to so many days, and at the last of it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) low_supplies: Option<u32>,
    /// With none, nothing is bought or sold.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) trade: Option<TradeRules>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) reactions: ReactionRules,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) bands: BandRules,
    /// Up to so many pounds, a walker's speed is at most so many feet. Above the last, it is 0.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) load: Vec<(Pounds, u32)>,
    /// Load counts, unless a party says otherwise.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) counts_load: bool,
    /// Each day's march beyond so many in a row tires the party. At 0, none does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rest_after: u32,
    /// The activity that takes as long as entering the worker's hex would.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) search: Option<Ident>,
    /// How much sleep between two dawns is a night's sleep.
    pub(crate) sleep: Turns,
    /// The usual work of the first member, the second and so on, in each shift of the night.
    pub(crate) rota: Vec<[Ident; SHIFTS]>,
    pub(crate) fire: Radiance,
    pub(crate) exhaustion_stat: StatPath,
    /// The effect that each level adds. The level after the last is death.
    pub(crate) exhaustion: Vec<EffectDef>,
}

impl JourneyRules {
    /// Whether the ruleset has no such section. Its blank stat paths could not be read back.
    pub(crate) fn is_absent(&self) -> bool {
        *self == Self::default()
    }

    pub(crate) fn check(&self, rules: &Ruleset, spot: &FieldPath, findings: &mut Findings) {
        findings.accept(spot.at("activity"), rules.activity(&self.activity));
        findings.accept(spot.at("uncharted"), rules.travel.land(&self.uncharted));
        for (field, item) in [("boat", &self.boat), ("food", &self.food), ("water", &self.water)] {
            findings.accept(spot.at(field), rules.item(item));
        }
        if let Some(trade) = &self.trade {
            for item in trade.prices.iter().map(|(item, _)| item).chain([&trade.money]) {
                findings.accept(spot.at("trade"), rules.item(item));
            }
        }
        if let Some(search) = &self.search {
            findings.accept(spot.at("search"), rules.activity(search));
        }
        if !self.load.is_sorted_by(|a, b| a.0 < b.0) {
            findings.error(spot.at("load"), "the loads must go from the lightest up");
        }
        for duty in self.rota.iter().flatten() {
            findings.accept(spot.at("rota"), rules.activity(duty));
        }
        if self.rota.iter().flatten().any(|duty| *duty == self.activity) {
            findings.error(spot.at("rota"), format!("{} cannot be done in camp", self.activity));
        }
    }
}

/// What following a road or a river does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Easing {
    /// A step along it costs this at the most.
    pub(crate) cost: u32,
    /// The same afloat, if that differs.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) cost_afloat: Option<u32>,
    /// Taken off a step's cost, down to that of a normal hex.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) saves: u32,
    /// The percentage by which walkers go further.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) faster: u16,
    pub(crate) navigation_dc_change: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) encounter_dc_change: i32,
}

impl Easing {
    /// What is left of a step's cost.
    fn eased(self, cost: u32, is_afloat: bool) -> u32 {
        let lessened = cost.saturating_sub(self.saves).max(cost.min(Land::NORMAL_COST));
        let quickened = u64::from(lessened) * 100 / (100 + u64::from(self.faster));
        (quickened as u32).min(self.cost_afloat.filter(|_| is_afloat).unwrap_or(self.cost))
    }
}

/// The sections that rules may leave out, as the built-in rules have them.
#[derive(Deserialize)]
struct UsualSections {
    reactions: ReactionRules,
    bands: BandRules,
}

static USUAL: LazyLock<UsualSections> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        journey: UsualSections,
    }
    read_built_in::<File>(include_str!("../../../assets/rulesets/dnd5e/overland.ron")).journey
});

impl Default for ReactionRules {
    fn default() -> Self {
        USUAL.reactions.clone()
    }
}

impl Default for BandRules {
    fn default() -> Self {
        USUAL.bands
    }
}
