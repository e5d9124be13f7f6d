//! What the party is told, and the question that it asks.

use std::fmt::Display;

use bevy::prelude::*;

use super::{JourneyChange, PartyRef, party_mut, road};
use crate::{
    rules::{
        activity::{Cause, Interruption},
        journey::{Locale, Mode, Party},
    },
    sim::{
        activity::{
            Answer,
            questions::{Question, mute},
        },
        log::{Audience, record},
        tokens::TokenHandle,
        viewer::Viewer,
    },
};

/// Something that has happened to the party, which may not know the whole of it.
pub(crate) struct News {
    pub(crate) told: String,
    /// What the GM reads instead.
    pub(crate) truth: Option<String>,
}

impl<T: Display> From<T> for News {
    fn from(text: T) -> Self {
        Self { told: text.to_string(), truth: None }
    }
}

/// Logs a line for the GM and for whoever plays a member.
pub(crate) fn tell(world: &mut World, news: impl Into<News>) {
    match news.into() {
        News { told, truth: None } => record(world, Audience::Party, told),
        News { told, truth: Some(truth) } => {
            record(world, Audience::PartyAlone, told);
            record(world, Audience::Gm, truth);
        }
    }
}

/// Like [`tell`], and puts the line on today's card.
pub(crate) fn note(world: &mut World, news: impl Into<News>) {
    let news = news.into();
    if let Some(day) = &mut party_mut(world).today {
        day.true_notes.extend(news.truth.clone().map(|truth| (day.notes.len(), truth)));
        day.notes.push(news.told.clone());
    }
    tell(world, news);
}

/// Halts the clock on the party's question, unless that kind of reason is being ignored.
pub(crate) fn ask(world: &mut World, cause: Cause, text: &str) {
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
        self.locale.clone().map(if viewer.is_gm() { Locale::for_gm } else { Locale::for_players })
    }

    /// The reasons of the party's question, in the words that this viewer may have.
    pub(super) fn reasons_for(self, viewer: &Viewer) -> Vec<Interruption> {
        let truth = self.locale.as_ref().and_then(|it| it.encounter.as_ref()?.truth.as_ref());
        let for_viewer = |reason: &Interruption| match truth {
            Some(truth) if viewer.is_gm() && reason.cause == Cause::Encounter => {
                Interruption::new(reason.cause, &truth.news)
            }
            _ => reason.clone(),
        };
        self.asking.iter().map(for_viewer).collect()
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
pub(crate) fn answer(world: &mut World, answer: Answer) {
    let party = &mut *party_mut(world);
    let reasons = std::mem::take(&mut party.asking);
    match answer {
        Answer::Continue => {}
        Answer::Ignore => mute(&mut party.muted, &reasons),
        Answer::Stop => road::halt_and_wake(world),
    }
}

/// An order to a member is an answer to the encounter.
pub(crate) fn withdraw_encounter_question(world: &mut World, ordered: &[TokenHandle]) {
    if PartyRef::find(world).is_some_and(|party| ordered.iter().any(|it| party.has(it.id))) {
        party_mut(world).asking.retain(|reason| reason.cause != Cause::Encounter);
    }
}
