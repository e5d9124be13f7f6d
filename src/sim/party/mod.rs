//! Reading a party, and reaching it to change it.
//!
//! Code that plays a party's turn or carries out its command works on the party in hand, which
//! [`as_party`] sets. Code that starts from a token or a seat finds the party of that.

pub(crate) mod finds;
mod load;
pub(crate) mod news;
pub(crate) mod roster;
mod settlement;

use bevy::prelude::*;
use itertools::Itertools;
pub use news::{JourneyChange, JourneyChanged};

pub(crate) use roster::{
    as_party, as_party_of, chosen_party, each_party, own_party, parties_of, party_dice, party_mut,
    party_of,
};

use super::prelude::*;
use super::tokens::viewer::pool_memory;
use crate::rules::activity::Params;
use crate::rules::creature::Mood;
use crate::rules::hex::Chunks;
use crate::rules::journey::{Country, Duty, Timetable};
use crate::rules::map::{Mark, Site};
use crate::rules::montage::{Land, Pace, Speed, Weather};

/// Read-only access to the party and to what surrounds it.
#[derive(Clone, Copy, Deref)]
pub(crate) struct PartyRef<'w> {
    #[deref]
    pub(crate) state: &'w Party,
    pub(crate) id: PartyId,
    pub(crate) world: &'w World,
    pub(crate) rules: &'w Rules,
}

impl<'w> PartyRef<'w> {
    pub(crate) fn members(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        self.state.members.iter().filter_map(move |id| TokenRef::of(self.world, *id))
    }

    pub(crate) fn member(self, name: &Ident) -> Result<TokenRef<'w>, String> {
        let found = self.members().find(|it| it.name == name);
        found.ok_or_else(|| format!("the party has no \"{name}\""))
    }

    /// The rest are carried.
    pub(crate) fn standing(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        self.members().filter(|member| !member.is_down())
    }

    /// Those who have the party's news: the members who stand where it is, or all if none does.
    pub(crate) fn witnesses(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        let is_there = move |it: &TokenRef| !it.is_down() && self.is_on(it.map_id());
        let is_anyone_there = self.members().any(|it| is_there(&it));
        self.members().filter(move |it| is_there(it) || !is_anyone_there)
    }

    /// The standing members who have the order to leave a local map.
    pub(crate) fn leavers(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        self.standing().filter(|member| member.try_get() == Some(&Order::Leave))
    }

    /// Those at 0 hit points who can be brought round.
    pub(crate) fn fallen(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        self.members().filter(move |member| member.is_down() && !self.is_dead(*member))
    }

    /// The members, and those who have left the party and still eat, sleep and tire.
    pub(crate) fn travellers(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        let apart = self.state.apart.iter().filter_map(move |id| TokenRef::of(self.world, *id));
        self.members().chain(apart)
    }

    /// The owners of its members, each once.
    pub(crate) fn players(self) -> Vec<&'w Ident> {
        self.members().filter_map(TokenRef::owner).unique_by(|owner| owner.key()).collect()
    }

    pub(crate) fn has_several_players(self) -> bool {
        !self.members().filter_map(TokenRef::owner).all_equal()
    }

    pub(crate) fn member_handles(self) -> Vec<TokenHandle> {
        handles(self.members())
    }

    /// The members who are on the overland map.
    pub(crate) fn present(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        self.members().filter(move |member| member.map_id() == self.map)
    }

    pub(crate) fn standing_handles(self) -> Vec<TokenHandle> {
        handles(self.standing())
    }

    /// Refuses what needs the whole party on its feet and on the overland map.
    pub(crate) fn check_present(self) -> Result<(), Refusal> {
        let why = match self.standing().find(|member| member.map_id() != self.map) {
            Some(_) if self.visit.is_some() => "the party is not on the overland map".into(),
            Some(away) => format!("{} is not on the overland map", away.name),
            None if self.standing().next().is_none() => "nobody in the party is standing".into(),
            None => return Ok(()),
        };
        not_now(why)
    }

    /// The one appointed, or else the best of those who are standing.
    pub(crate) fn guide(self) -> Option<TokenRef<'w>> {
        self.standing().max_by_key(|member| self.merit_as_guide(*member))
    }

    pub(crate) fn merit_as_guide(self, member: TokenRef) -> impl Ord + use<> {
        let skill = member.stat(&self.rules.journey.navigation);
        (Some(member.id) == self.navigator, skill, std::cmp::Reverse(member.id))
    }

    pub(crate) fn overland(self) -> &'w HexMap {
        self.world.resource::<Maps>().get(self.map)
    }

    pub(crate) fn land(self) -> Option<&'w Land> {
        self.rules.land_of(self.overland().tiles.get(self.hex))
    }

    pub(crate) fn pace(self) -> Result<&'w Pace, String> {
        self.rules.travel.pace(&self.state.pace).map_err(|error| error.to_string())
    }

    pub(crate) fn speed(self) -> Result<&'w Speed, String> {
        self.rules.travel.speed(&self.state.speed).map_err(|error| error.to_string())
    }

    /// The map as `tiles` has it, at the party's speed.
    pub(crate) fn country<'a>(self, tiles: &'a Chunks<Tile>) -> Result<Country<'a>, String>
    where
        'w: 'a,
    {
        Ok(self.country_at(self.speed()?, tiles))
    }

    pub(crate) fn country_at<'a>(self, speed: &'a Speed, tiles: &'a Chunks<Tile>) -> Country<'a>
    where
        'w: 'a,
    {
        Country::new(self.overland().grid, tiles, self.rules, speed)
            .numbered(self.overland().numbers())
            .shunning(self.burden(speed).shunned)
    }

    pub(crate) fn weather(self) -> Option<&'w Weather> {
        let check = self.state.today.as_ref()?.current_weather()?;
        self.rules.travel.weather_on(check.weather_roll.roll)
    }

    /// The shift of the night that the clock is in. None by day.
    pub(crate) fn shift_now(self) -> Option<usize> {
        self.timetable().shift_at(self.clock().now())
    }

    pub(crate) fn is_daytime(self) -> bool {
        self.clock().now() < self.timetable().dusk()
    }

    /// Where a hex of the overland map is, as commands write it.
    pub(crate) fn cell(self, hex: Hex) -> Cell {
        self.overland().grid.cell(hex)
    }

    pub(crate) fn hex_name(self, hex: Hex) -> String {
        self.overland().hex_name(hex)
    }

    pub(crate) fn clock(self) -> &'w Clock {
        self.world.resource()
    }

    pub(crate) fn timetable(self) -> Timetable {
        Timetable::at(self.clock().now(), self.clock().time_of_day(), &self.rules.daylight)
    }

    pub(crate) fn exhaustion(self, member: TokenRef) -> i64 {
        member.get::<Stats>().get(&self.rules.journey.exhaustion_stat).unwrap_or(0).max(0)
    }

    /// The level after the last is death.
    pub(crate) fn is_dead(self, member: TokenRef) -> bool {
        self.exhaustion(member) > self.rules.journey.exhaustion.len() as i64
    }

    /// The party's map: what its members have seen, where they took it to be.
    pub(crate) fn known_tiles(self) -> Chunks<Tile> {
        match &self.astray {
            Some(astray) => astray.tiles.clone(),
            None => pool_memory(self.members(), self.map),
        }
    }

    /// Whether any member has this site of the overland map on its chart.
    pub(crate) fn has_charted(self, site: &Site) -> bool {
        self.members().any(|member| member.get::<Chart>().has(self.map, &site.mark()))
    }

    pub(crate) fn marks(self) -> Vec<Mark> {
        self.astray.as_ref().map_or_else(|| self.true_marks(), |astray| astray.marks.clone())
    }

    pub(crate) fn true_marks(self) -> Vec<Mark> {
        let mut pooled = Chart::default();
        let known = self.members().flat_map(|member| member.get::<Chart>().on(self.map));
        known.for_each(|mark| pooled.add(self.map, mark));
        pooled.0.into_iter().map(|(_, mark)| mark).collect()
    }

    /// How many of an item the members have between them.
    pub(crate) fn stock(self, item: &Ident) -> u64 {
        self.members().map(|member| u64::from(member.carries(item))).sum()
    }

    /// What a member does in a shift of the night.
    pub(crate) fn duty(self, member: TokenId, shift: usize) -> Option<Duty> {
        let assigned = self.duties.get(&member).and_then(|duties| duties.get(shift)?.clone());
        assigned.or_else(|| {
            let (place, rota) =
                (self.state.members.iter().position(|id| *id == member)?, &self.rules.journey.rota);
            let activity = rota.get(place).or(rota.last())?.get(shift)?.clone();
            Some(Duty { activity, params: Params::default() })
        })
    }

    /// Whether a member perceives a foe that is coming for the party.
    pub(crate) fn is_beset(self) -> bool {
        self.standing().flat_map(TokenRef::perceived_foes).any(|(foe, _)| is_coming(foe))
    }

    /// The same, as far as a viewer can tell from what their own members see.
    pub(crate) fn seems_beset_to(self, viewer: &Viewer) -> bool {
        let mut foes =
            self.standing().filter(|it| viewer.plays(*it)).flat_map(TokenRef::perceived_foes);
        self.visit.is_some()
            && foes.any(|(foe, sight)| (viewer.is_gm() || sight == Sight::Seen) && is_coming(foe))
    }
}

impl TokenRef<'_> {
    /// Refuses what is done hex by hex, for a member of the party on its overland map. The words
    /// must not depend on where it truly is, as it may be lost.
    pub(crate) fn check_local(self) -> Result<(), Refusal> {
        match PartyRef::around(self) {
            Some(_) => not_now(format!("{} is with the party, which moves by travel", self.name)),
            None => Ok(()),
        }
    }
}

fn is_coming(foe: TokenRef) -> bool {
    foe.behaviour().is_none() || foe.get::<Mind>().mood == Mood::Chasing
}
