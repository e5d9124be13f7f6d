//! The day's encounter checks.

use bevy::prelude::*;

use super::JourneyChange;
use crate::{
    rules::{activity::Cause, montage::Meeting, sight::Senses, wording::News},
    sim::{
        dice::Dice,
        party::{
            PartyRef,
            news::{ask, note},
            party_mut,
        },
    },
};

/// What came of playing an encounter out on a map of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum EncounterStart {
    /// The party knows of the creatures, and is on their map.
    Opened,
    /// They went by, and the party never knew.
    Passed,
    /// No map could be made, so the encounter is left to the GM.
    Impossible,
}

/// How encounters are played out. An app that has no local maps for the party lacks it.
#[derive(Resource, Clone, Copy)]
pub(crate) struct EncounterOpener(pub(crate) fn(&mut World, &Meeting) -> EncounterStart);

/// Makes one of today's encounter checks. The table is that of the hex that the party is in by then.
pub(super) fn make_check(world: &mut World, check: usize) {
    let Some(meeting) = roll_meeting(world, check) else { return };
    JourneyChange::Met(meeting.clone()).announce(world);
    let party = PartyRef::of(world);
    // With a member on a map of its own, there is no one place to play it out.
    let is_played =
        party.switches.play_encounters && (party.visit.is_some() || party.check_present().is_ok());
    let opener = world.get_resource::<EncounterOpener>().copied().filter(|_| is_played);
    let opening = opener.map_or(EncounterStart::Impossible, |EncounterOpener(open)| open(world, &meeting));
    if let Some(day) = party_mut(world).today.as_mut().filter(|_| opening != EncounterStart::Passed) {
        day.encounters[check].1.meeting = Some(meeting.clone());
    }
    if opening == EncounterStart::Impossible {
        let [told, truth] = [&meeting.seen, &meeting.doing].map(|doing| match doing.as_str() {
            "" => format!("{meeting}."),
            doing => format!("{meeting}, {doing}."),
        });
        let is_seen = PartyRef::of(world).witnesses().any(|it| !it.get::<Senses>().is_blinded());
        let news = News::new(if is_seen { told } else { "Something is near.".into() }, truth);
        note(world, news.clone());
        ask(world, Cause::Encounter, news);
    }
}

fn roll_meeting(world: &mut World, check: usize) -> Option<Meeting> {
    let party = PartyRef::of(world);
    let face = party.today.as_ref()?.encounters.get(check)?.1.encounter?;
    party.standing().next()?;
    let (land, rules) = (party.land()?.clone(), party.rules.clone());
    rules.travel.meet(&land, face, world.resource_mut::<Dice>().stream("meeting"))
}
