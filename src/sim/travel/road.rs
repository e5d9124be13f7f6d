//! Keeps the members' own work in step with the party: on the road or off it.

use bevy::prelude::*;
use lifecycle::still_at;

use super::{apply_pace, days, night};
use crate::rules::activity::Backlog;
use crate::rules::journey::{Mode, SHIFTS};
use crate::sim::activity::lifecycle;
use crate::sim::clock::unsettle;
use crate::sim::log::quietly;
use crate::sim::party::news::tell;
use crate::sim::party::{PartyRef, party_mut};
use crate::sim::prelude::*;

impl PartyRef<'_> {
    /// Among several players, whoever runs the clock past dawn must not cost another their work.
    fn check_nothing_is_lost(self) -> Result<(), Refusal> {
        let mut work = self.standing().filter_map(|member| self.own_work(member, Some(SHIFTS - 1)));
        work.find(|job| !job.def.suspendable && self.has_several_players()).map_or(Ok(()), still_at)
    }

    /// Refuses to set out while a member cannot leave its work.
    pub(super) fn check_free(self) -> Result<(), Refusal> {
        self.check_present()?;
        self.check_can_move()?;
        let def = self.rules.activity(&self.rules.journey.activity)?;
        self.standing().filter(|member| !self.is_on_the_road(*member)).try_for_each(|member| {
            lifecycle::check_free(member, Some(&lifecycle::prepare(member, def, default())))
        })
    }
}

/// Puts down the work that would keep the party from setting out by day, once a check has allowed that.
pub(super) fn put_work_down(world: &mut World) {
    let party = PartyRef::of(world);
    if party.is_daytime() && party.has_several_players() {
        let busy = handles(party.standing().filter(|it| party.own_work(*it, None).is_some()));
        busy.into_iter().for_each(|member| lifecycle::set_aside(world, member));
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
        (Mode::Travelling, None) if !party.is_marching => {
            match party.check_free().and_then(|()| party.check_nothing_is_lost()) {
                Ok(()) => take_to_the_road(world),
                Err(refusal) => {
                    tell(world, format_args!("The party cannot go on: {refusal}."));
                    halt(world);
                }
            }
        }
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
    let rules = world.resource::<Rules>().clone();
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

/// Halts, and gets everyone up, except from work that another player than the issuer has chosen.
pub(crate) fn halt_and_wake(world: &mut World, issuer: &Viewer) {
    let party = PartyRef::of(world);
    let stays =
        |it: TokenRef| issuer.must_leave_alone(it) && party.own_work(it, party.shift).is_some();
    let woken = handles(party.standing().filter(|member| !stays(*member)));
    quietly(world, halt);
    for member in woken {
        quietly(world, |world| lifecycle::set_aside(world, member));
    }
}
