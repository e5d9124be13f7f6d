//! Keeps the members' own work in step with the party: on the road or off it.

use bevy::prelude::*;

use super::{PartyRef, apply_pace, days, news::tell, night, party_mut};
use crate::{
    rules::{
        activity::{Activity, Backlog},
        journey::Mode,
    },
    sim::{
        activity::lifecycle,
        command::Refusal,
        log::quietly,
        tokens::{TokenHandle, TokenRef, handles},
        unsettle,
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

/// Starts and ends the members' work as the party's mode and the hour call for, and takes a
/// member's leaving the road, or returning to it, as the party's.
pub(super) fn keep_in_step(world: &mut World) {
    let party = PartyRef::of(world);
    let on_the_road = party.standing().filter(|member| party.is_on_the_road(*member)).count();
    let has_dropped_out = party.is_marching && on_the_road < party.standing().count();
    match (party.mode, party.shift_now()) {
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
    let party = &mut *party_mut(world);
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
    party_mut(world).is_marching = true;
    apply_pace(world);
}

/// Takes everyone off the road, with `leave` saying what becomes of their work.
pub(super) fn leave_the_road(world: &mut World, leave: fn(&mut World, TokenHandle)) {
    let party = PartyRef::of(world);
    let marching = party.members().filter(|member| party.is_on_the_road(*member));
    for member in handles(marching) {
        quietly(world, |world| leave(world, member));
    }
    party_mut(world).is_marching = false;
}

/// Sets the journey aside. Resuming any member's travel takes it up again.
pub(crate) fn halt(world: &mut World) {
    leave_the_road(world, lifecycle::set_aside);
    party_mut(world).shift = None;
    if std::mem::take(&mut party_mut(world).mode) == Mode::Travelling {
        tell(world, "The party halts.");
    }
}

/// Takes everyone off the road for good.
pub(super) fn end_travel(world: &mut World) {
    leave_the_road(world, lifecycle::stop);
    let id = PartyRef::of(world).rules.journey.activity.clone();
    forget_work(world, |_, work| work.id == id);
}

/// Drops entries from the members' backlogs.
pub(super) fn forget_work(world: &mut World, is_stale: impl Fn(TokenRef, &Activity) -> bool) {
    for member in PartyRef::of(world).member_handles() {
        let token = member.read(world);
        let kept = token.get::<Backlog>().iter().filter(|work| !is_stale(token, work)).cloned();
        let kept = Backlog(kept.collect());
        member.edit::<Backlog>(world).set_if_neq(kept);
    }
}

/// Halts, and gets everyone up from whatever they were doing.
pub(crate) fn halt_and_wake(world: &mut World) {
    quietly(world, halt);
    for member in PartyRef::of(world).standing_handles() {
        quietly(world, |world| lifecycle::set_aside(world, member));
    }
}
