//! What the party's pace does to each member, as an effect.

use bevy::prelude::*;

use crate::{
    rules::{
        effect::{ActiveEffect, ActiveEffects},
        montage::Pace,
        names::{Ident, sentence},
    },
    sim::{
        clock::unsettle,
        party::PartyRef,
        ruleset::Rules,
        tokens::{TokenHandle, TokenRef},
    },
};

/// Gives each member the effect of the pace, in place of the last one's. On the road it is held by
/// the work of travelling; on a local map it lasts until its bearer strikes a blow, or leaves.
pub(crate) fn apply_pace(world: &mut World) {
    let party = PartyRef::of(world);
    let Ok(pace) = party.pace() else { return };
    let effects: Vec<_> =
        party.members().map(|it| (it.handle(), effect_of(pace, party, it))).collect();

    for (member, effect) in effects {
        remove_pace(world, member);
        member.edit::<ActiveEffects>(world).0.extend(effect);
    }
    unsettle(world);
}

pub(super) fn remove_pace(world: &mut World, token: TokenHandle) {
    let paces = world.resource::<Rules>().travel.paces.iter();
    let names: Vec<Ident> = paces.map(|pace| effect_name(pace).into()).collect();
    token.edit::<ActiveEffects>(world).0.retain(|effect| !names.contains(&effect.name));
}

fn effect_name(pace: &Pace) -> String {
    sentence(&format!("{} pace", pace.id))
}

fn effect_of(pace: &Pace, party: PartyRef, member: TokenRef) -> Option<ActiveEffect> {
    let (rules, is_local) = (party.rules, party.visit.is_some());
    if member.is_down() || !(party.is_marching || is_local) {
        return None;
    }
    let mut changes = Vec::new();
    if pace.passive_perception != 0 {
        changes.push(format!("{} += {}", rules.sight.passive_perception, pace.passive_perception));
    }
    if let Some(id) = rules.catalog.passive_stealth_condition().filter(|_| pace.passive_stealth) {
        let stealth = member.live_stats().get(&rules.sight.passive_stealth);
        changes
            .push(format!("ATCV.{id} = {}", stealth.unwrap_or(rules.sight.passive_default).max(1)));
        if is_local {
            changes.push(format!("{} += {}", rules.conflict.movement, rules.conflict.sneaking.0));
        }
    }
    let changes: Vec<_> = changes.iter().filter_map(|change| change.parse().ok()).collect();
    (!changes.is_empty()).then(|| ActiveEffect {
        held: party.is_marching,
        img: Some("person-simple-walk".into()),
        ..ActiveEffect::new(&effect_name(pace), changes)
    })
}
