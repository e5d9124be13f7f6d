//! The choices that a day's dice are rolled against.

use serde::{Deserialize, Serialize};

use super::procedure::{ENCOUNTER, NAVIGATION, Threshold, WEATHER, When};
use super::{Land, Pace, Speed, Stretch, TravelRules};
use crate::rules::dice::Die;
use crate::rules::hex::Scale;
use crate::rules::names::did_you_mean;

/// What the party's navigator brings to the navigation check.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Navigator {
    /// Added to the face.
    pub modifier: i32,
    /// Keep the higher of two dice.
    pub advantage: bool,
    /// Keep the lower of two dice. With `advantage` too, only one die is thrown.
    pub disadvantage: bool,
}

/// One party's way of travelling under some rules. Set its fields, then roll with its methods.
///
/// Names are resolved beforehand, so rolling cannot fail. It is cheap to copy and change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Travel<'r> {
    pub(super) rules: &'r TravelRules,
    /// Bit `n` is set where face `n` brings weather that stops a montage.
    stopping_faces: u128,
    pub(crate) plan: DayPlan,
    /// The plan is [`DayPlan::of_d20s`].
    pub(super) is_of_d20s: bool,
    /// That of entering a hex of the land.
    cost: u32,
    /// The navigator.
    pub navigator: Navigator,
    /// The feet a round of the slowest traveller, for rules in which that sets the distance.
    pub feet: u32,
    /// The pace.
    pub pace: &'r Pace,
    /// The means of travel.
    pub speed: &'r Speed,
    /// The DC of navigation, before the pace changes it.
    pub navigation_dc: i32,
    /// The number of the encounter check. Under `dnd5e` it is the lowest face of the d20 that brings one.
    pub encounter_dc: i32,
}

/// The rules' checks in the form that they are thrown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DayPlan {
    /// None if nobody gets lost.
    pub(crate) navigation: Option<Die>,
    pub(super) is_skilled: bool,
    /// From the terrain's number to the least total that keeps the way.
    pub(super) navigation_shift: i32,
    pub(crate) encounter: Die,
    pub(crate) encounters: u8,
    /// The faces under the number bring an encounter, and not the rest, once the number is shifted.
    pub(super) is_encounter_low: bool,
    pub(super) encounter_shift: i32,
    pub(crate) weather: Die,
    pub(crate) weathers: u8,
    pub(super) has_others: bool,
}

impl DayPlan {
    /// A d20 for each of the three checks, three watches, and no other check.
    #[inline(always)]
    pub(super) fn of_d20s() -> Self {
        Self {
            navigation: Some(Die::D20),
            is_skilled: true,
            navigation_shift: 0,
            encounter: Die::D20,
            encounters: 3,
            is_encounter_low: false,
            encounter_shift: 0,
            weather: Die::D20,
            weathers: 3,
            has_others: false,
        }
    }
}

impl<'r> Travel<'r> {
    /// The id of the pace that is taken unless another is chosen.
    pub const DEFAULT_PACE: &'static str = "normal";
    /// The id of the speed that is taken unless another is chosen.
    pub const DEFAULT_SPEED: &'static str = "walk";
    /// Both DCs, where no terrain is given and the rules name no others.
    pub const DEFAULT_DC: i32 = 10;

    /// Travel with the default pace, speed and DCs. Fails if the rules lack that pace or speed.
    pub fn new(rules: &'r TravelRules) -> Result<Self, MontageError> {
        let pace = rules.pace(Self::DEFAULT_PACE)?;
        Ok(Self::at(rules, pace, rules.speed(Self::DEFAULT_SPEED)?))
    }

    /// Travel at this pace and speed, with the default DCs.
    pub fn at(rules: &'r TravelRules, pace: &'r Pace, speed: &'r Speed) -> Self {
        let [navigation, encounter, weather] =
            [NAVIGATION, ENCOUNTER, WEATHER].map(|id| rules.own_check(id));
        let mut stopping_faces = 0;
        for band in rules.weather.iter().filter(|band| band.stops_montage) {
            for face in band.range.0..=band.range.1.min(127) {
                stopping_faces |= 1 << face;
            }
        }
        let plan = DayPlan {
            navigation: (navigation.when != When::Never).then(|| navigation.die()),
            is_skilled: navigation.skilled,
            navigation_shift: (navigation.on == Some(Threshold::AtMost)).into(),
            encounter: encounter.die(),
            encounters: encounter.times(rules.watches()),
            is_encounter_low: matches!(encounter.on, Some(Threshold::Under | Threshold::AtMost)),
            encounter_shift: (encounter.on == Some(Threshold::AtMost)).into(),
            weather: weather.die(),
            weathers: weather.times(rules.watches()),
            has_others: rules.other_checks().next().is_some(),
        };
        Self {
            rules,
            stopping_faces,
            plan,
            is_of_d20s: plan == DayPlan::of_d20s(),
            cost: Land::NORMAL_COST,
            navigator: Navigator::default(),
            feet: Speed::USUAL_FEET,
            pace,
            speed,
            navigation_dc: navigation.target.unwrap_or(Self::DEFAULT_DC),
            encounter_dc: encounter.target.unwrap_or(Self::DEFAULT_DC),
        }
    }

    /// The same travel with both DCs, and the cost of a hex, taken from the land.
    #[must_use]
    pub fn through(self, land: &Land) -> Self {
        let Land { navigation_dc, encounter_dc, cost, .. } = *land;
        Self { navigation_dc, encounter_dc, cost: cost.max(1), ..self }
    }

    /// The whole hexes in some [ground](Speed::ground), and the points of cost that are left over
    /// towards the next. `progress` is what was left over before.
    pub(crate) fn cross(&self, ground: u64, progress: u64) -> (u64, u64) {
        let a_hex = Scale::Miles(self.rules.hex_miles.unwrap_or(Speed::MILES_A_HEX));
        let share = u64::from(self.speed.percent_at(self.feet)) * u64::from(self.pace.percent);
        let points =
            ground.saturating_mul(share) / (100 * u64::from(self.speed.ground_a_hex(a_hex)));
        let points = points.saturating_add(progress);
        (points / u64::from(self.cost), points % u64::from(self.cost))
    }

    /// Whether a day covers just the hexes that its dice give.
    #[inline(always)]
    pub(super) fn is_in_whole_hexes(&self) -> bool {
        let Speed { hexes, miles, by_speed, .. } = self.speed;
        let usual_miles = u64::from(*hexes) * u64::from(Speed::MILES_A_HEX);
        miles.is_none_or(|miles| u64::from(miles) == usual_miles)
            && by_speed.is_none()
            && self.pace.percent == 100
            && self.rules.hex_miles.is_none()
            && self.cost == Land::NORMAL_COST
    }

    /// The total that the navigator must reach at this pace.
    #[inline(always)]
    pub fn navigation_target(&self) -> i32 {
        self.navigation_dc
            .saturating_add(self.pace.dc_change)
            .saturating_add(self.plan.navigation_shift)
    }

    /// Sets the DC so that this is the total to reach.
    pub(crate) fn set_navigation_target(&mut self, target: i32) {
        self.navigation_dc =
            target.saturating_sub(self.pace.dc_change).saturating_sub(self.plan.navigation_shift);
    }

    /// With none, nothing is met.
    pub(crate) fn set_encounter_dc(&mut self, dc: Option<i32>) {
        self.encounter_dc = dc.unwrap_or(if self.plan.is_encounter_low { -1 } else { i32::MAX });
    }

    /// The navigator, as far as the check takes account of skill.
    #[inline(always)]
    pub(crate) fn counted_navigator(&self) -> Navigator {
        if self.plan.is_skilled { self.navigator } else { Navigator::default() }
    }

    /// The dice of the navigation check itself.
    pub(crate) fn navigation_dice(&self) -> Vec<Die> {
        let Navigator { advantage, disadvantage, .. } = self.counted_navigator();
        self.plan
            .navigation
            .map_or(Vec::new(), |die| vec![die; 1 + usize::from(advantage != disadvantage)])
    }

    /// Whether a face of the weather die stops a montage.
    #[inline(always)]
    pub(crate) fn weather_stops(&self, face: u32) -> bool {
        // Half of the bits are enough for the usual die, and quicker.
        match face {
            ..64 => self.stopping_faces as u64 >> face & 1 == 1,
            _ => self.stopping_faces.unbounded_shr(face) & 1 == 1,
        }
    }
}

impl Default for Travel<'static> {
    /// [`Travel::new`] under the standard rules.
    fn default() -> Self {
        Self::new(TravelRules::standard()).expect("the standard rules have the defaults")
    }
}

/// Why a montage cannot be rolled as it was asked for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MontageError {
    /// The rules have nothing of that name.
    #[error(
        "unknown {kind} {name:?} (known: {}){}",
        known.join(", "),
        did_you_mean(name, known.iter().map(String::as_str))
    )]
    Unknown {
        /// What was looked for, such as `pace`.
        kind: &'static str,
        /// The name as it was given.
        name: String,
        /// The names that the rules do have.
        known: Vec<String>,
    },
    /// No days, or more than [`Stretch::MAX_DAYS`].
    #[error("a montage lasts 1 to {max} days, not {0}", max = Stretch::MAX_DAYS)]
    Days(u32),
    /// An offset beyond [`Stretch::MAX_OFFSET`].
    #[error("the day offset is at most {max}, not {0}", max = Stretch::MAX_OFFSET)]
    Offset(u32),
}
