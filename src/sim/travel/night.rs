//! The members' duties in camp, shift by shift.

use bevy::prelude::*;

use super::road::{forget_work, leave_the_road};
use crate::rules::journey::{Duty, Mode, SHIFTS};
use crate::sim::activity::commands::Parameter;
use crate::sim::activity::{Job, lifecycle};
use crate::sim::log::quietly;
use crate::sim::party::news::tell;
use crate::sim::party::{PartyRef, own_party, party_mut};
use crate::sim::prelude::*;

commands! {
    /// Says what a member does in the first, second or third shift of each night.
    AssignDuty: Owner(token), "duty TOKEN SHIFT ACTIVITY [PARAMETER…]" => assign {
        token: Ident = token(),
        shift: usize = ordinal("the shift"),
        activity: Ident = name("the activity"),
        parameters: Vec<Parameter> = Parameter::list(),
    }
}

pub(super) fn change_shift(world: &mut World, shift: usize) {
    // Carried over, or a foe that comes into view with the day's last hex would count as known.
    let awareness_of = |member: TokenRef| member.try_get::<Activity>()?.awareness.clone();
    let members: Vec<_> =
        PartyRef::of(world).standing().map(|it| (it.handle(), awareness_of(it))).collect();
    if PartyRef::of(world).state.is_marching {
        tell(world, "The party camps for the night.");
    }
    leave_the_road(world, lifecycle::stop);
    let before = party_mut(world).shift.replace(shift);
    for (member, awareness) in members {
        let (party, token) = (PartyRef::of(world), member.read(world));
        let Some(Duty { activity, params }) = party.duty(member.id, shift) else { continue };
        let last = before.and_then(|shift| party.duty(member.id, shift)).map(|duty| duty.activity);
        let current = token.try_get::<Activity>();
        // Work that the player chose is left alone.
        let sleeps_in = party.sleeping_in.contains(&member.id);
        if current.is_some_and(|work| sleeps_in || Some(&work.id) != last.as_ref()) {
            continue;
        }
        let Ok(def) = party.rules.activity(&activity) else { continue };
        let work = Activity { awareness, ..lifecycle::prepare(token, def, params) };
        if current.is_some_and(|current| current.is_same_work(&work)) {
            continue;
        }
        let is_free = lifecycle::check_free(token, Some(&work));
        match is_free.and_then(|()| lifecycle::check_possible(token, &work)) {
            Ok(()) => quietly(world, |world| lifecycle::begin(world, member, work)),
            Err(refusal) => member.tell(world, format_args!("{refusal}.")),
        }
    }
}

/// At dawn, sleep that was not finished is not owed, and a party that was only camping is halted.
pub(super) fn break_camp(world: &mut World) {
    let party = PartyRef::of(world);
    if party.mode == Mode::Halted {
        return;
    }
    for member in handles(party.sleepers().filter(|it| !party.sleeping_in.contains(&it.id))) {
        quietly(world, |world| lifecycle::stop(world, member));
    }
    forget_work(world, |token, work| Job::new(token, work).is_ok_and(|job| job.def.asleep));
    let party = &mut *party_mut(world);
    (party.shift, party.sleeping_in) = (None, Vec::new());
    if party.mode == Mode::Camping {
        party.mode = Mode::Halted;
    }
}

fn assign(command: AssignDuty, world: &World, issuer: &Viewer) -> Planned {
    let of_token = TokenRef::named(world, &command.token).ok().and_then(PartyRef::with);
    let party = of_token.map_or_else(|| own_party(world, issuer, None), Ok)?;
    let (token, shift) = (party.member(&command.token)?, command.shift - 1);
    if shift >= SHIFTS {
        return invalid(format!("the night has {SHIFTS} shifts"));
    }

    let Activity { id: activity, params, .. } =
        Activity::meant_by(token, &command.activity, &command.parameters)?;
    if activity == party.rules.journey.activity || params.placement.is_some() {
        return invalid(format!("{activity} cannot be done in camp"));
    }
    let old = party.duty(token.id, shift).zip(token.try_get::<Activity>());
    let is_now = party.shift == Some(shift)
        && old.is_some_and(|(old, work)| old.activity == work.id)
        && lifecycle::check_free(token, None).is_ok();
    let token = token.handle();
    party.change(move |world| {
        party_mut(world).duties.entry(token.id).or_default()[shift] =
            Some(Duty { activity, params });
        if is_now {
            lifecycle::set_aside(world, token);
            party_mut(world).shift = None;
        }
    })
}

impl<'w> PartyRef<'w> {
    /// The members who are at work that counts as sleep.
    pub(crate) fn sleepers(self) -> impl Iterator<Item = TokenRef<'w>> {
        self.members().filter(|member| member.is_asleep())
    }
}
