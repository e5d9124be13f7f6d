//! Keeps the members' own work in step with the party: on the road or off it.

use bevy::prelude::*;

use super::{PartyRef, bearings, days, edit, night, tell, unsettle};
use crate::{
    rules::{
        activity::{Activity, Backlog},
        effect::{ActiveEffect, ActiveEffects},
        journey::{Mode, Party},
        stats::Stats,
        token::TokenId,
    },
    sim::{
        activity::{lifecycle, questions::Answer},
        command::Refusal,
        log::quietly,
        tokens::{TokenHandle, TokenRef},
    },
};

impl PartyRef<'_> {
    fn is_on_the_road(self, member: TokenRef) -> bool {
        member.try_get::<Activity>().is_some_and(|work| work.id == self.rules.journey.activity)
    }

    /// Refuses to set out while a member cannot leave its work.
    pub(super) fn check_free(self) -> Result<(), Refusal> {
        self.check_present()?;
        self.check_afloat()?;
        let def = self.rules.activity(&self.rules.journey.activity)?;
        self.standing().filter(|member| !self.is_on_the_road(*member)).try_for_each(|member| {
            lifecycle::check_free(member, Some(&lifecycle::prepare(member, def, default())))
        })
    }
}

/// Where the GM places one member on the overland map, the whole party is, and knows it.
pub(super) fn keep_together(world: &mut World) {
    let party = PartyRef::of(world);
    if party.members().count() != party.state.members.len() {
        let members: Vec<TokenId> = party.members().map(|member| member.id).collect();
        let party = &mut *edit(world);
        party.duties.retain(|id, _| members.contains(id));
        party.members = members;
        if party.members.is_empty() {
            *party = Party::default();
            return unsettle(world);
        }
    }
    let party = PartyRef::of(world);
    let moved = party
        .members()
        .map(TokenRef::position)
        .find(|it| it.map == party.map && it.hex != party.hex);
    if let Some(position) = moved {
        bearings::correct(world);
        bearings::move_to(world, position.hex);
        edit(world).progress = 0;
        bearings::replot(world);
    }
}

/// Starts and ends the members' work as the party's mode and the hour call for, and takes a
/// member's leaving the road, or returning to it, as the party's.
pub(super) fn direct(world: &mut World) {
    let party = PartyRef::of(world);
    let on_the_road = party.standing().filter(|member| party.is_on_the_road(*member)).count();
    let shift = party.timetable().shift_at(party.clock().now());
    let has_dropped_out = party.is_marching && on_the_road < party.standing().count();
    match (party.mode, shift) {
        (Mode::Halted | Mode::Camping, _) if on_the_road > 0 => set_out(world),
        (Mode::Halted, _) => {}
        _ if has_dropped_out || party.check_present().is_err() => halt(world),
        (Mode::Travelling, None) if !party.is_marching => match party.check_free() {
            Ok(()) => take_to_the_road(world),
            Err(refusal) => {
                tell(world, format_args!("The party cannot go on: {refusal}."));
                halt(world);
            }
        },
        (_, Some(shift)) if party.shift != Some(shift) || on_the_road > 0 => {
            night::change_shift(world, shift)
        }
        _ => {}
    }
}

pub(crate) fn set_out(world: &mut World) {
    let party = &mut *edit(world);
    (party.mode, party.is_in_the_wild, party.shift) = (Mode::Travelling, true, None);
    days::roll(world);
    days::play_due(world);
    unsettle(world);
}

fn take_to_the_road(world: &mut World) {
    let rules = PartyRef::of(world).rules.clone();
    let Ok(def) = rules.activity(&rules.journey.activity) else { return };
    for member in PartyRef::of(world).standing_handles() {
        if !PartyRef::of(world).is_on_the_road(member.read(world)) {
            let work = lifecycle::prepare(member.read(world), def, default());
            lifecycle::set_aside(world, member);
            quietly(world, |world| lifecycle::begin(world, member, work));
        }
    }
    edit(world).is_marching = true;
    wear_pace(world);
}

/// Gives each member the effect of the pace, in place of the last one's. On the road it is held by
/// the work of travelling; on a local map it lasts until its bearer strikes a blow, or leaves.
pub(crate) fn wear_pace(world: &mut World) {
    let party = PartyRef::of(world);
    let Ok(pace) = party.pace() else { return };
    let (held, is_local) = (party.is_marching, party.locale.is_some());
    let sight = &party.rules.sight;
    let name = |id: &str| crate::rules::names::sentence(&format!("{id} pace"));
    let effect_of = |member: TokenRef| {
        let mut changes = Vec::new();
        if pace.passive_perception != 0 {
            changes.push(format!("{} += {}", sight.passive_perception, pace.passive_perception));
        }
        if let Some(id) =
            party.rules.catalog.passive_stealth_condition().filter(|_| pace.passive_stealth)
        {
            let level =
                member.live_stats().get(&sight.passive_stealth).unwrap_or(sight.passive_default);
            changes.push(format!("ATCV.{id} = {}", level.max(1)));
            let conflict = &party.rules.conflict;
            changes.extend(
                is_local.then(|| format!("{} += {}", conflict.movement, conflict.sneaking.0)),
            );
        }
        changes.retain(|_| held || is_local);
        let changes = changes.iter().filter_map(|change| change.parse().ok()).collect();
        let img = Some("person-simple-walk".into());
        (member.handle(), ActiveEffect { held, img, ..ActiveEffect::new(&name(&pace.id), changes) })
    };
    let effects: Vec<_> = party.members().map(effect_of).collect();
    let paces: Vec<_> = party.rules.travel.paces.iter().map(|pace| name(&pace.id).into()).collect();
    for (member, effect) in effects {
        let is_standing = !member.read(world).get::<Stats>().is_down();
        let worn = &mut member.edit::<ActiveEffects>(world).0;
        worn.retain(|old| !paces.contains(&old.name));
        worn.extend((is_standing && !effect.changes.is_empty()).then_some(effect));
    }
    unsettle(world);
}

/// Takes everyone off the road, with `leave` saying what becomes of their work.
pub(super) fn leave_the_road(world: &mut World, leave: fn(&mut World, TokenHandle)) {
    let party = PartyRef::of(world);
    let marching = party.members().filter(|member| party.is_on_the_road(*member));
    for member in marching.map(TokenRef::handle).collect::<Vec<_>>() {
        quietly(world, |world| leave(world, member));
    }
    edit(world).is_marching = false;
}

/// Sets the journey aside. Resuming any member's travel takes it up again.
pub(crate) fn halt(world: &mut World) {
    leave_the_road(world, lifecycle::set_aside);
    edit(world).shift = None;
    if std::mem::take(&mut edit(world).mode) == Mode::Travelling {
        tell(world, "The party halts.");
    }
}

/// Takes everyone off the road for good.
pub(super) fn dismiss(world: &mut World) {
    leave_the_road(world, lifecycle::stop);
    let id = PartyRef::of(world).rules.journey.activity.clone();
    forget(world, |_, work| work.id == id);
}

pub(super) fn forget(world: &mut World, is_stale: impl Fn(TokenRef, &Activity) -> bool) {
    for member in PartyRef::of(world).members().map(TokenRef::handle).collect::<Vec<_>>() {
        let token = member.read(world);
        let kept = token.get::<Backlog>().iter().filter(|work| !is_stale(token, work)).cloned();
        let kept = Backlog(kept.collect());
        member.edit::<Backlog>(world).set_if_neq(kept);
    }
}

/// Answers the party's question. Stopping gets everyone up from whatever they were doing.
pub(crate) fn answer(world: &mut World, answer: Answer) {
    let party = &mut *edit(world);
    let reasons = std::mem::take(&mut party.asking);
    match answer {
        Answer::Continue => {}
        Answer::Ignore => crate::sim::activity::questions::mute(&mut party.muted, &reasons),
        Answer::Stop => rouse(world),
    }
}

pub(crate) fn rouse(world: &mut World) {
    quietly(world, halt);
    for member in PartyRef::of(world).standing_handles() {
        quietly(world, |world| lifecycle::set_aside(world, member));
    }
}
