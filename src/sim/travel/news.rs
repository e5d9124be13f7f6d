//! What the party is told, and the question that it asks.

use bevy::prelude::*;

use super::{JourneyChange, PartyRef, party_mut, road};
use crate::{
    rules::{
        activity::{Cause, Interruption},
        journey::{Locale, Mode, Party},
        wording::News,
    },
    sim::{
        activity::{
            Answer,
            questions::{Question, mute},
        },
        log::report,
        players,
        tokens::TokenHandle,
        viewer::Viewer,
    },
};

/// Logs a line for the GM and for whoever plays a member who is there.
pub(crate) fn tell(world: &mut World, news: impl Into<News>) {
    let witnesses = Vec::from_iter(PartyRef::of(world).witnesses().map(|member| member.id));
    report(world, &witnesses, &news.into());
}

/// Like [`tell`], and puts the line on today's card.
pub(crate) fn note(world: &mut World, news: impl Into<News>) {
    players::note_company(world);
    let news = news.into();
    party_mut(world).today.iter_mut().for_each(|day| day.add_note(news.clone()));
    tell(world, news);
}

/// Halts the clock on the party's question, unless that kind of reason is being ignored.
pub(crate) fn ask(world: &mut World, cause: Cause, text: impl Into<News>) {
    if !world.resource::<Party>().muted.contains(&cause) {
        insist(world, Interruption::new(cause, text));
    }
}

/// Halts the clock on the party's question, whatever is being ignored.
pub(crate) fn insist(world: &mut World, reason: Interruption) {
    party_mut(world).asking.push(reason.clone());
    JourneyChange::Interrupted(reason).announce(world);
}

impl PartyRef<'_> {
    /// The local map that the party is on, in the words that this viewer may have.
    pub(crate) fn locale_for(self, viewer: &Viewer) -> Option<Locale> {
        self.locale.as_ref().map(|locale| locale.as_read_by(viewer.reader(self.world)))
    }

    /// The reasons of the party's question, in the words that this viewer may have.
    pub(super) fn reasons_for(self, viewer: &Viewer) -> Vec<Interruption> {
        let is_there = self.witnesses().any(|member| viewer.plays(member));
        let reasons = self.asking.iter().filter(|_| is_there);
        reasons.map(|reason| reason.as_read_by(viewer.reader(self.world))).collect()
    }

    pub(crate) fn question(self, viewer: &Viewer) -> Option<Question> {
        let asker = self.guide().or(self.members().next()).filter(|_| !self.asking.is_empty())?;
        let phrase =
            if self.mode == Mode::Travelling { "Stop travelling?" } else { "Stop and see to it?" };
        let (token, reasons) = ("The party".into(), self.reasons_for(viewer));
        Some(Question { asker: asker.id, is_partys: true, token, phrase: phrase.into(), reasons })
    }
}

/// Answers the party's question. Stopping gets everyone up from whatever they were doing.
pub(crate) fn answer(world: &mut World, answer: Answer, issuer: &Viewer) {
    let party = &mut *party_mut(world);
    let reasons = std::mem::take(&mut party.asking);
    match answer {
        Answer::Continue => {}
        Answer::Ignore => mute(&mut party.muted, &reasons),
        Answer::Stop => road::halt_and_wake(world, issuer),
    }
}

/// An order to a member is an answer to the encounter.
pub(crate) fn withdraw_encounter_question(world: &mut World, ordered: &[TokenHandle]) {
    if PartyRef::find(world).is_some_and(|party| ordered.iter().any(|it| party.has(it.id))) {
        party_mut(world).asking.retain(|reason| reason.cause != Cause::Encounter);
    }
}
