//! Levels of exhaustion, and the sleep that takes them off.

use bevy::prelude::*;

use super::{PartyRef, news::note, party_mut};
use crate::{
    rules::{
        effect::ActiveEffects,
        names::Ident,
        stats::{StatPath, Stats},
        time::Turns,
    },
    sim::{
        clock::Stride,
        ruleset::Rules,
        tokens::{TokenHandle, TokenRef, handles},
        unsettle,
    },
};

impl PartyRef<'_> {
    pub(crate) fn exhaustion(self, member: TokenRef) -> i64 {
        member.get::<Stats>().get(&self.rules.journey.exhaustion_stat).unwrap_or(0).max(0)
    }

    /// The level after the last is death.
    pub(crate) fn is_dead(self, member: TokenRef) -> bool {
        self.exhaustion(member) > self.rules.journey.exhaustion.len() as i64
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
    for sleeper in handles(party.sleepers()) {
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
    let rules = world.resource::<Rules>().clone();
    let levels = &rules.journey.exhaustion;
    for member in PartyRef::of(world).member_handles() {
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
        let hp = token.hp();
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
