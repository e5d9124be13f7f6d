//! Levels of exhaustion, and the sleep that takes them off.

use bevy::prelude::*;

use crate::{
    rules::{
        effect::{ActiveEffects, EffectDef},
        names::Ident,
        stats::Stats,
        time::Turns,
    },
    sim::{
        activity::Job,
        clock::{Stride, unsettle},
        party::{PartyRef, news::note, party_mut},
        tokens::{TokenHandle, TokenRef, handles},
    },
};

impl<'w> PartyRef<'w> {
    /// The effects that a member's exhaustion gives it, lowest first.
    pub(super) fn levels_of(self, member: TokenRef) -> &'w [EffectDef] {
        let levels = &self.rules.journey.exhaustion;
        &levels[..self.exhaustion(member).min(levels.len() as i64) as usize]
    }

    fn is_sheltered(self) -> bool {
        self.members().any(|member| member.stat(&self.rules.journey.shelter) > 0)
    }
}

/// Runs before the work does, which may end the sleep that filled this stride.
pub(super) fn count_sleep(world: &mut World) {
    let (party, turns) = (PartyRef::of(world), world.resource::<Stride>().turns());
    let is_foul =
        party.weather().is_some_and(|weather| weather.stops_montage) && !party.is_sheltered();
    let sleepers =
        party.travellers().filter(|it| Job::current(*it).is_some_and(|job| job.def.asleep));
    for sleeper in handles(sleepers.filter(|it| !(is_foul && it.is_in_the_open()))) {
        let party = &mut *party_mut(world);
        let slept = party.slept.entry(sleeper.id).or_default();
        *slept = Turns(slept.0.saturating_add(turns.0));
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
pub(super) fn apply_levels(world: &mut World) {
    for member in handles(PartyRef::of(world).travellers()) {
        give_effects(world, member);
        fell_the_dead(world, member);
    }
}

fn give_effects(world: &mut World, member: TokenHandle) {
    let (party, token) = (PartyRef::of(world), member.read(world));
    let (rules, due) = (party.rules.clone(), party.levels_of(token));
    let is_level = |name: &Ident| rules.journey.exhaustion.iter().any(|level| level.name == *name);
    let given = token.get::<ActiveEffects>().0.iter().map(|it| &it.name).filter(|it| is_level(it));
    if !given.eq(due.iter().map(|level| &level.name)) {
        let due: Vec<_> = due.iter().map(|level| level.starting(party.clock().now())).collect();
        let effects = &mut member.edit::<ActiveEffects>(world).0;
        effects.retain(|effect| !is_level(&effect.name));
        effects.extend(due);
        unsettle(world);
    }
}

fn fell_the_dead(world: &mut World, member: TokenHandle) {
    let (party, token) = (PartyRef::of(world), member.read(world));
    if party.is_dead(token) && !token.is_down() {
        let text = format!("{} dies of exhaustion.", token.name);
        if party.has(member.id) {
            note(world, text)
        } else {
            member.tell(world, text)
        }
        member.set_hp(world, 0);
        unsettle(world);
    }
}
