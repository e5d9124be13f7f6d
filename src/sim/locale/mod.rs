//! The party on a local map: at a site, or in an encounter. The clock is the same one, and the
//! journey waits where it stopped.

mod commands;
pub(crate) mod encounter;
mod leaving;
pub(crate) mod loot;
mod stage;

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{
    activity::Interrupting,
    clock::{Clock, React},
    command::Verbs,
    conflict::ConflictPlugin,
    maps::Maps,
    require,
    ruleset::Rules,
    tokens::{TokenHandle, TokenRef},
    travel::{Mustering, PartyRef, edit, unsettle},
};
use crate::rules::{
    MapId,
    activity::Cause,
    creature::{Mind, Mood},
    hex::{Hex, HexSet},
    journey::Locale,
    stats::Stats,
    token::{Position, Side},
};

#[derive(Default)]
pub(crate) struct LocalePlugin;

impl Plugin for LocalePlugin {
    fn build(&self, app: &mut App) {
        require::<ConflictPlugin>(app);
        let systems =
            (loot::pick_up, leaving::leave_if_gone).chain().after(Mustering).before(Interrupting);
        app.add_systems(React, systems);
        Verbs::add(app, commands::VERBS);
    }
}

/// Free hexes that suit, nearest to a centre first, none of them cut off from it. They are shared
/// only if there are too few.
fn open_ground(
    world: &World,
    map: MapId,
    centre: Hex,
    count: usize,
    suits: impl Fn(Hex) -> bool,
) -> Vec<Hex> {
    let (tiles, rules) = (&world.resource::<Maps>().get(map).tiles, world.resource::<Rules>());
    let mut taken = HexSet::default();
    let here = TokenRef::all(world).map(TokenRef::position).filter(|it| it.map == map);
    here.for_each(|position| taken.insert(position.hex));
    let (mut frontier, mut met, mut found) = (VecDeque::from([centre]), HexSet::default(), vec![]);
    met.insert(centre);
    while let Some(hex) = frontier.pop_front().filter(|_| found.len() < count) {
        found.extend((suits(hex) && !taken.contains(hex)).then_some(hex));
        for next in hex.all_neighbors() {
            if rules.terrain_of(tiles.get(next)).is_some_and(|it| !it.solid) && !met.contains(next)
            {
                met.insert(next);
                frontier.push_back(next);
            }
        }
    }
    found.extend(found.is_empty().then_some(centre));
    found.into_iter().cycle().take(count).collect()
}

/// Puts the members on a local map, around a hex.
fn arrive(world: &mut World, locale: Locale, centre: Hex) {
    let members: Vec<_> = PartyRef::of(world).members().map(TokenRef::handle).collect();
    let hexes = open_ground(world, locale.map, centre, members.len(), |_| true);
    for (member, hex) in members.into_iter().zip(hexes) {
        let mut position = member.edit::<Position>(world);
        (position.map, position.hex) = (locale.map, hex);
    }
    edit(world).locale = Some(locale);
    unsettle(world);
}

/// Creatures are still while nobody is there, so those that would have gone home by now are put there.
fn calm_down(world: &mut World, map: MapId) {
    let now = world.resource::<Clock>().now();
    let here = TokenRef::all(world).filter(|token| token.position().map == map);
    if here.clone().any(|token| token.get::<Side>().owner.is_some()) {
        return;
    }
    let calmed = |token: TokenRef| {
        let mind = token.try_get::<Mind>().filter(|mind| !mind.is_taken_over)?;
        let has_cooled = mind.has_cooled(token.behaviour()?, token.position().hex, now);
        let fresh = Mind::new(mind.behaviour.clone(), mind.post, mind.patrol.clone(), token.get());
        (has_cooled && !token.get::<Stats>().is_down()).then(|| (token.handle(), fresh))
    };
    for (creature, mind) in here.filter_map(calmed).collect::<Vec<_>>() {
        creature.edit::<Position>(world).hex = mind.post;
        *creature.edit(world) = mind;
    }
}

impl PartyRef<'_> {
    /// Whether a member perceives a foe that is coming for the party.
    pub(crate) fn is_beset(self) -> bool {
        let mut foes = self.standing().flat_map(TokenRef::perceived_foes);
        foes.any(|(foe, _)| foe.try_get::<Mind>().is_none_or(|mind| mind.mood == Mood::Chasing))
    }
}

/// An order to a member is an answer to the encounter.
pub(crate) fn drop_question(world: &mut World, tokens: &[TokenHandle]) {
    if PartyRef::find(world)
        .is_some_and(|party| tokens.iter().any(|it| party.state.members.contains(&it.id)))
    {
        edit(world).asking.retain(|reason| reason.cause != Cause::Encounter);
    }
}
