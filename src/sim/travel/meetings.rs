//! What an encounter check brings, and how the party comes to know of it.

use bevy::prelude::*;

use super::JourneyChange;
use crate::rules::journey::Rolled;
use crate::rules::montage::{Land, Meeting};
use crate::rules::names;
use crate::rules::sight::Senses;
use crate::rules::viewer::everyone;
use crate::rules::wording::News;
use crate::sim::dice::Dice;
use crate::sim::party::news::{ask, hold_for_gm, note, reworded};
use crate::sim::party::{PartyRef, party_mut};
use crate::sim::prelude::*;
use crate::sim::tokens::players::Players;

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

/// How encounters are played out. The text is any that the GM has for the players.
/// An app that has no local maps for the party lacks it.
#[derive(Resource, Clone, Copy)]
pub(crate) struct EncounterOpener(pub(crate) fn(&mut World, &Meeting, &str) -> EncounterStart);

/// Makes one of today's encounter checks. The table is that of the hex that the party is in by then.
pub(super) fn make_check(world: &mut World, check: usize) {
    let party = PartyRef::of(world);
    let face = party.today.as_ref().and_then(|day| day.encounters.get(check)?.1.encounter);
    let face = face.filter(|_| party.settlement().is_none());
    let Some(meeting) = face.and_then(|face| look_up(world, face, "meeting")) else { return };
    if !hold_for_gm(world, Rolled::Encounter(meeting.clone(), Some(check))) {
        meet(world, &meeting, Some(check), world.resource::<Party>().switches.play_encounters, "");
    }
}

impl<'w> PartyRef<'w> {
    /// The encounter table of its hex.
    pub(super) fn table(self) -> Option<&'w str> {
        let mut named = self
            .overland()
            .table_at(self.hex)
            .into_iter()
            .chain(self.land().map(|it| it.table.as_str()));
        named.find(|table| self.rules.travel.table(table).is_ok())
    }
}

/// What a face of the d100 brings in the party's hex. The rest of its dice are from that stream.
pub(super) fn look_up(world: &mut World, face: u32, stream: &str) -> Option<Meeting> {
    let party = PartyRef::of(world);
    party.standing().next()?;
    let (land, rules) =
        (Land { table: party.table()?.into(), ..party.land()?.clone() }, party.rules.clone());
    let meeting = rules.travel.meet(&land, face, world.resource_mut::<Dice>().stream(stream))?;
    let kind = names::get(&rules.creatures, &meeting.creature.as_str().into());
    Some(Meeting {
        unknown_as: kind.map(|it| it.unknown_as.clone()).unwrap_or_default(),
        ..meeting
    })
}

/// Plays a meeting out on a map, or else only announces it. `words` are the GM's own, if any.
pub(super) fn meet(
    world: &mut World,
    meeting: &Meeting,
    check: Option<usize>,
    on_a_map: bool,
    words: &str,
) -> EncounterStart {
    JourneyChange::Met(meeting.clone()).announce(world);
    let party = PartyRef::of(world);
    // With a member on a map of its own, there is no one place to play it out.
    let is_played = on_a_map && (party.visit.is_some() || party.check_present().is_ok());
    let opener = world.get_resource::<EncounterOpener>().copied().filter(|_| is_played);
    let opening = opener
        .map_or(EncounterStart::Impossible, |EncounterOpener(open)| open(world, meeting, words));
    let check = check.filter(|_| opening != EncounterStart::Passed);
    if let Some((day, check)) = party_mut(world).today.as_mut().zip(check)
        && let Some((_, made)) = day.encounters.get_mut(check)
    {
        made.meeting = Some(meeting.clone());
    }
    if opening == EncounterStart::Impossible {
        let news = reworded(announcement(PartyRef::of(world), meeting), words);
        note(world, news.clone());
        ask(world, Cause::Encounter, news);
    }
    opening
}

impl Meeting {
    /// What a player takes its creatures for.
    pub(crate) fn kind_for(&self, world: &World, player: Option<&Ident>) -> String {
        let name = Ident::from(self.creature.as_str());
        world.resource::<Players>().name_for(player, &name, &self.unknown_as).to_string()
    }
}

pub(super) fn announcement(party: PartyRef, meeting: &Meeting) -> News {
    let line = |creature: String, doing: &str| {
        let meeting = Meeting { creature, ..meeting.clone() };
        if doing.is_empty() { format!("{meeting}.") } else { format!("{meeting}, {doing}.") }
    };
    let truth = line(meeting.creature.clone(), &meeting.doing);
    if party.witnesses().all(|it| it.get::<Senses>().is_blinded()) {
        return News::new("Something is near.".into(), truth);
    }
    let told = |player| line(meeting.kind_for(party.world, player), &meeting.seen);
    let mut news = News::new(told(None), truth);
    let own =
        party.players().into_iter().chain([everyone()]).map(|it| (it.clone(), told(Some(it))));
    news.others.by_player = own.filter(|(_, text)| *text != news.told).collect();
    news
}
