//! The day's encounter checks.

use bevy::prelude::*;

use super::{
    JourneyChange, PartyRef,
    news::{ask, note},
    party_mut,
};
use crate::{
    rules::{activity::Cause, montage::Meeting},
    sim::dice::Dice,
};

/// What came of playing an encounter out on a map of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Opening {
    /// The party knows of the creatures, and is on their map.
    Opened,
    /// They went by, and the party never knew.
    Passed,
    /// No map could be made, so the encounter is left to the GM.
    Impossible,
}

/// How encounters are played out. An app that has no local maps for the party lacks it.
#[derive(Resource, Clone, Copy)]
pub(crate) struct EncounterOpener(pub(crate) fn(&mut World, &Meeting) -> Opening);

/// Makes one of today's encounter checks. The table is that of the hex that the party is in by then.
pub(super) fn make_check(world: &mut World, check: usize) {
    let Some(meeting) = roll_meeting(world, check) else { return };
    JourneyChange::Met(meeting.clone()).announce(world);
    let is_played = PartyRef::of(world).switches.play_encounters;
    let opener = world.get_resource::<EncounterOpener>().copied().filter(|_| is_played);
    let opening = opener.map_or(Opening::Impossible, |EncounterOpener(open)| open(world, &meeting));
    if let Some(day) = party_mut(world).today.as_mut().filter(|_| opening != Opening::Passed) {
        day.encounters[check].1.meeting = Some(meeting.clone());
    }
    if opening == Opening::Impossible {
        let text = match meeting.doing.as_str() {
            "" => format!("{meeting}."),
            doing => format!("{meeting}, {doing}."),
        };
        note(world, &text);
        ask(world, Cause::Encounter, &text);
    }
}

fn roll_meeting(world: &mut World, check: usize) -> Option<Meeting> {
    let party = PartyRef::of(world);
    let face = party.today.as_ref()?.encounters.get(check)?.1.encounter?;
    party.check_present().ok()?;
    let (land, rules) = (party.land()?.clone(), party.rules.clone());
    rules.travel.meet(&land, face, world.resource_mut::<Dice>().stream("meeting", None))
}
