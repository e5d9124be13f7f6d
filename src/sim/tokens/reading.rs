//! Reading one token: its place, its numbers and what it perceives.

use bevy::prelude::*;

use super::changes::Changes;
use super::{Roster, Speed, Token, TokenHandle};
use crate::rules::creature::{Behaviour, Mind};
use crate::rules::hex::Chunks;
use crate::rules::inventory::Inventory;
use crate::rules::map::search::Ground;
use crate::rules::names;
use crate::rules::names::did_you_mean;
use crate::rules::prelude::*;
use crate::rules::sight::{Sight, SightFlags};
use crate::rules::token::SightSwitches;
use crate::rules::viewer::everyone;
use crate::sim::command::{Refusal, not_now};
use crate::sim::maps::Maps;
use crate::sim::ruleset::Rules;

/// Read-only access to one token.
#[derive(Clone, Copy)]
pub(crate) struct TokenRef<'w> {
    pub(crate) world: &'w World,
    pub(crate) entity: Entity,
    pub(crate) id: TokenId,
    pub(crate) name: &'w Ident,
}

impl<'w> TokenRef<'w> {
    pub(crate) fn of(world: &'w World, id: TokenId) -> Option<Self> {
        let entity = world.resource::<Roster>().entity(id)?;
        Some(Self { world, entity, id, name: &world.get::<Token>(entity)?.name })
    }

    pub(crate) fn named(world: &'w World, name: impl AsRef<str>) -> Result<Self, String> {
        let name = name.as_ref();
        world.resource::<Roster>().id(name).and_then(|id| Self::of(world, id)).ok_or_else(|| {
            let hint = did_you_mean(name, Self::all(world).map(|token| token.name.as_str()));
            format!("there is no token \"{name}\"{hint}")
        })
    }

    pub(crate) fn all(world: &'w World) -> impl Iterator<Item = Self> + Clone {
        let found = move |(id, entity)| {
            Some(Self { world, entity, id, name: &world.get::<Token>(entity)?.name })
        };
        world.resource::<Roster>().iter().filter_map(found)
    }

    /// The tokens that have a `C` which passes a test, in the order of their ids. With many tokens
    /// this is much quicker than going through them [`all`](Self::all).
    pub(crate) fn whose<C: Component>(world: &'w World, test: impl Fn(&C) -> bool) -> Vec<Self> {
        let Some(mut tokens) = world.try_query::<(&Token, &C)>() else { return Vec::new() };
        let passed = tokens.iter(world).filter(|(_, component)| test(component));
        let mut found = Vec::from_iter(passed.filter_map(|(token, _)| Self::of(world, token.id)));
        found.sort_by_key(|token| token.id);
        found
    }

    /// The tokens that are some player's, in the order of their ids.
    pub(crate) fn owned(world: &'w World) -> Vec<Self> {
        Self::whose(world, |side: &Side| side.owner.is_some())
    }

    /// One of the components that [`Token`] requires.
    pub(crate) fn get<C: Component>(self) -> &'w C {
        self.try_get().expect("a token has its required components")
    }

    pub(crate) fn try_get<C: Component>(self) -> Option<&'w C> {
        self.world.get(self.entity)
    }

    pub(crate) fn position(self) -> Position {
        *self.get()
    }

    pub(crate) fn hex(self) -> Hex {
        self.get::<Position>().hex
    }

    pub(crate) fn map_id(self) -> MapId {
        self.get::<Position>().map
    }

    pub(crate) fn map(self) -> &'w HexMap {
        self.world.resource::<Maps>().get(self.map_id())
    }

    pub(crate) fn rules(self) -> &'w Rules {
        self.world.resource()
    }

    pub(crate) fn is_down(self) -> bool {
        self.get::<Stats>().is_down()
    }

    pub(crate) fn owner(self) -> Option<&'w Ident> {
        self.get::<Side>().owner.as_ref()
    }

    /// Whether it is some player's.
    pub(crate) fn is_owned(self) -> bool {
        self.owner().is_some()
    }

    /// Whether it is this player's. Every player's token is [`everyone`]'s.
    pub(crate) fn is_played_by(self, player: &Ident) -> bool {
        self.owner().is_some_and(|owner| owner == player || player == everyone())
    }

    pub(crate) fn is_foe_of(self, other: TokenRef) -> bool {
        self.get::<Side>().is_foe_of(other.get())
    }

    /// Whether the GM has taken it off the stage, where it touches nothing and sheds no light.
    pub(crate) fn is_gm_hidden(self) -> bool {
        self.get::<SightSwitches>().gm_hidden
    }

    /// How far it is above or below a height.
    pub(crate) fn gap_to(self, elevation: Feet) -> Feet {
        Feet(self.position().elevation.0.saturating_sub(elevation.0).saturating_abs())
    }

    /// Whether it would be in the way of something at a height.
    pub(crate) fn is_level_with(self, elevation: Feet) -> bool {
        self.gap_to(elevation) < self.map().grid.scale.length(1)
    }

    /// Whether it could touch something at a height.
    pub(crate) fn is_within_touch(self, elevation: Feet) -> bool {
        self.gap_to(elevation) <= self.map().grid.scale.length(1)
    }

    pub(crate) fn is_at_edge(self) -> bool {
        self.map().is_edge(self.hex())
    }

    /// How many of an item it has.
    pub(crate) fn carries(self, item: &Ident) -> u32 {
        self.get::<Inventory>().count(item)
    }

    pub(crate) fn sight_of(self, other: TokenRef) -> Sight {
        self.get::<SightFlags>().sight(other.id)
    }

    pub(crate) fn sees(self, other: TokenRef) -> bool {
        self.sight_of(other) == Sight::Seen
    }

    /// The tokens that it sees.
    pub(crate) fn seen(self) -> impl Iterator<Item = Self> {
        let seen = self.get::<SightFlags>().iter().filter(|(_, it)| it.sight == Sight::Seen);
        seen.filter_map(move |(id, _)| Self::of(self.world, id))
    }

    /// Whether it sees or senses the other.
    pub(crate) fn perceives(self, other: TokenRef) -> bool {
        self.sight_of(other) != Sight::Unseen
    }

    /// Itself, and the tokens on its map that have the same owner. They tell each other what they see.
    pub(crate) fn companions(self) -> impl Iterator<Item = TokenRef<'w>> + Clone {
        let (owner, map) = (self.owner(), self.map_id());
        TokenRef::all(self.world).filter(move |it| {
            it.id == self.id || owner.is_some() && it.owner() == owner && it.map_id() == map
        })
    }

    /// Refuses a token that has fallen.
    pub(crate) fn check_standing(self) -> Result<(), Refusal> {
        if self.is_down() {
            return not_now(format!("{} is at 0 hp", self.name));
        }
        Ok(())
    }

    pub(crate) fn handle(self) -> TokenHandle {
        TokenHandle { entity: self.entity, id: self.id }
    }

    /// The foes that it sees or senses and that are still standing.
    pub(crate) fn perceived_foes(self) -> impl Iterator<Item = (TokenRef<'w>, Sight)> {
        self.get::<SightFlags>().iter().filter_map(move |(id, sighting)| {
            let other = TokenRef::of(self.world, id)?;
            (other.is_foe_of(self) && !other.is_down()).then_some((other, sighting.sight))
        })
    }

    /// Its map as `tiles` has it, to walk or to fly over.
    pub(crate) fn ground(self, tiles: &'w Chunks<Tile>) -> Ground<'w> {
        let is_flying = self.position().elevation > Feet(0);
        Ground { grid: self.map().grid, tiles, rules: self.rules(), is_flying }
    }

    /// Whether others must go round it.
    pub(crate) fn takes_up_room(self) -> bool {
        !self.is_down() && !self.is_gm_hidden()
    }

    pub(crate) fn behaviour(self) -> Option<&'w Behaviour> {
        names::get(&self.rules().behaviours, &self.try_get::<Mind>()?.behaviour)
    }

    /// Its own hit points, if it has that stat.
    pub(crate) fn hp(self) -> Option<i64> {
        self.get::<Stats>().get(&StatPath::hp())
    }

    /// The most hit points that healing gives it, if it has a `max_hp`.
    pub(crate) fn max_hp(self) -> Option<i64> {
        max_hp(self.get(), self.get())
    }

    pub(crate) fn live_stats(self) -> Stats {
        self.rules().live_stats(self.get(), self.get())
    }

    /// Its rate of work, with its effects.
    pub(crate) fn live_speed(self) -> i64 {
        let bonus = self.get::<ActiveEffects>().bonus(&StatPath::speed());
        let speed = i64::from(self.get::<Speed>().0).saturating_add(bonus);
        self.scaled(speed, &StatPath::speed_percent())
    }

    /// A stat with its effects, or 0.
    pub(crate) fn stat(self, path: &StatPath) -> i64 {
        stat(self.get(), self.get(), path)
    }

    /// A figure changed by the percentage in a stat, and never below 0.
    pub(crate) fn scaled(self, figure: i64, percent: &StatPath) -> i64 {
        scaled(figure, self.stat(percent))
    }
}

fn stat(stats: &Stats, effects: &ActiveEffects, path: &StatPath) -> i64 {
    stats.get(path).unwrap_or(0).saturating_add(effects.bonus(path))
}

fn scaled(figure: i64, percent: i64) -> i64 {
    figure.max(0).saturating_mul(percent.saturating_add(100).max(0)) / 100
}

pub(super) fn max_hp(stats: &Stats, effects: &ActiveEffects) -> Option<i64> {
    stats.get(&StatPath::max_hp())?;
    let [most, percent] =
        [StatPath::max_hp(), StatPath::max_hp_percent()].map(|it| stat(stats, effects, &it));
    Some(scaled(most, percent))
}

/// Lowers the hit points that are above their maximum, however they came to be. It fells nobody.
pub(crate) fn cap_hit_points(
    mut tokens: Query<(&mut Stats, &ActiveEffects)>,
    changes: Res<Changes>,
) {
    for entity in changes.stats.iter().chain(&changes.effects) {
        if let Ok((mut stats, effects)) = tokens.get_mut(*entity)
            && let Some(most) = max_hp(&stats, effects).map(|most| most.max(1))
            && stats.get(&StatPath::hp()) > Some(most)
        {
            stats.set(StatPath::hp(), most);
        }
    }
}
