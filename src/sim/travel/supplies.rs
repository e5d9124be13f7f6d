//! Food, water, sleep and exhaustion.

use bevy::prelude::*;

use super::{PartyRef, ask, edit, note, unsettle};
use crate::{
    rules::{
        activity::Cause,
        effect::ActiveEffects,
        inventory::Inventory,
        names::Ident,
        stats::{StatPath, Stats},
        time::Turns,
    },
    sim::{
        activity::Job,
        clock::Stride,
        ruleset::Rules,
        tokens::{TokenHandle, TokenRef},
    },
};

impl PartyRef<'_> {
    /// How many of an item the members have between them.
    pub(crate) fn stock(self, item: &Ident) -> u64 {
        self.members().map(|member| u64::from(member.get::<Inventory>().count(item))).sum()
    }

    pub(crate) fn exhaustion(self, member: TokenRef) -> i64 {
        member.get::<Stats>().get(&self.rules.journey.exhaustion_stat).unwrap_or(0).max(0)
    }

    fn is_sheltered(self) -> bool {
        self.members().any(|member| member.stat(&self.rules.journey.shelter) > 0)
    }
}

/// Runs before the work does, which may end the sleep that filled this stride.
pub(super) fn count_sleep(world: &mut World) {
    let (party, turns) = (PartyRef::of(world), world.resource::<Stride>().turns());
    if party.weather().is_some_and(|weather| weather.stops_montage) && !party.is_sheltered() {
        return;
    }
    let asleep = party.members().filter(|it| Job::current(*it).is_some_and(|job| job.def.asleep));
    for id in asleep.map(|member| member.id).collect::<Vec<_>>() {
        let party = &mut *edit(world);
        let slept = party.slept.entry(id).or_default();
        *slept = Turns(slept.0.saturating_add(turns.0));
    }
}

/// Takes one from the member's own pack, or else from the fullest.
fn consume(world: &mut World, member: TokenHandle, item: &Ident) -> bool {
    let count = |token: &TokenRef| token.get::<Inventory>().count(item);
    let stocked = PartyRef::of(world).members().filter(|token| count(token) > 0);
    let source = stocked.max_by_key(|token| (token.id == member.id, count(token)));
    let source = source.map(|token| (token.handle(), count(&token)));
    source.inspect(|(token, had)| token.edit::<Inventory>(world).set(item, had - 1)).is_some()
}

/// Charges the day that has just ended. It runs at dawn and at no other time.
pub(super) fn settle_up(world: &mut World) {
    let slept = std::mem::take(&mut edit(world).slept);
    let party = PartyRef::of(world);
    let (rules, needs_supplies) = (party.rules.clone(), party.switches.supplies);
    let (journey, mut wanting) = (&rules.journey, Vec::new());
    let mut is_starving = false;
    let is_by_river = !party.overland().tiles.get(party.hex).river.is_empty();
    for member in party.standing_handles() {
        if needs_supplies && is_by_river {
            let mut inventory = member.edit::<Inventory>(world);
            let filled = inventory.count(&journey.water).max(journey.waterskin);
            inventory.set(&journey.water, filled);
        }
        let needed = [&journey.food, &journey.water].into_iter().filter(|_| needs_supplies);
        let lacking: Vec<_> =
            needed.filter(|item| !consume(world, member, item)).map(Ident::as_str).collect();
        is_starving |= lacking.contains(&journey.food.as_str());
        if !lacking.is_empty() {
            wanting.push(format!(
                "{} has had no {}.",
                member.read(world).name,
                lacking.join(" or ")
            ));
            tire(world, member, 1);
        } else if slept.get(&member.id).is_some_and(|slept| *slept >= journey.sleep) {
            tire(world, member, -1);
        }
    }
    edit(world).is_starving = is_starving;
    if !wanting.is_empty() {
        note(world, &wanting.join(" "));
        ask(world, Cause::Supplies, &wanting.join(" "));
    }
}

/// Adds levels of exhaustion, or takes them off.
pub(super) fn tire(world: &mut World, member: TokenHandle, levels: i64) {
    let party = PartyRef::of(world);
    let before = party.exhaustion(member.read(world));
    let after = before.saturating_add(levels).max(0);
    if after != before && (party.switches.exhaustion || levels < 0) {
        let stat = party.rules.journey.exhaustion_stat.clone();
        member.edit::<Stats>(world).set(stat, after);
        member.log(world, format_args!("is at exhaustion {after}"));
    }
}

/// Gives each member the effects of its level of exhaustion, however it came by that level.
pub(super) fn show_exhaustion(world: &mut World) {
    let rules = world.resource::<Rules>().clone();
    let levels = &rules.journey.exhaustion;
    for member in PartyRef::of(world).members().map(TokenRef::handle).collect::<Vec<_>>() {
        let (party, token) = (PartyRef::of(world), member.read(world));
        let level = usize::try_from(party.exhaustion(token)).unwrap_or(usize::MAX);
        let (due, now) = (&levels[..level.min(levels.len())], party.clock().now());
        let is_level = |name: &Ident| levels.iter().any(|level| level.name == *name);
        let shown =
            token.get::<ActiveEffects>().0.iter().map(|it| &it.name).filter(|it| is_level(it));
        if !shown.eq(due.iter().map(|level| &level.name)) {
            let effects = &mut member.edit::<ActiveEffects>(world).0;
            effects.retain(|effect| !is_level(&effect.name));
            effects.extend(due.iter().map(|level| level.starting(now)));
            unsettle(world);
        }
        let (token, is_dead) = (member.read(world), level > levels.len());
        let hp = token.get::<Stats>().get(&StatPath::hp());
        let most =
            if is_dead { Some(0) } else { token.most_hp().filter(|_| level > 0 && hp.is_some()) };
        if let Some(most) = most.filter(|most| hp.is_none_or(|hp| hp > *most)) {
            member.edit::<Stats>(world).set(StatPath::hp(), most);
            if is_dead {
                let text = format!("{} dies of exhaustion.", member.read(world).name);
                note(world, &text);
            }
            unsettle(world);
        }
    }
}
