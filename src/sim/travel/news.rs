//! What the party is told, and the question that it asks.

use bevy::prelude::*;

use super::{JourneyChange, PartyRef, party_mut, road};
use crate::{
    rules::{
        activity::{Cause, Interruption},
        journey::{Mode, Party},
    },
    sim::{
        activity::{
            Answer,
            questions::{Question, mute},
        },
        log::{Audience, record},
        tokens::TokenHandle,
    },
};

/// Logs a line for the GM and for whoever plays a member.
pub(crate) fn tell(world: &mut World, text: impl ToString) {
    record(world, Audience::Party, text.to_string());
}

/// Like [`tell`], and puts the line on today's card.
pub(crate) fn note(world: &mut World, text: &str) {
    party_mut(world).note(text);
    tell(world, text);
}

/// Halts the clock on the party's question, unless that kind of reason is being ignored.
pub(crate) fn ask(world: &mut World, cause: Cause, text: &str) {
    if !world.resource::<Party>().muted.contains(&cause) {
        let reason = Interruption::new(cause, text);
        party_mut(world).asking.push(reason.clone());
        JourneyChange::Interrupted(reason).announce(world);
    }
}

impl PartyRef<'_> {
    pub(crate) fn question(self) -> Option<Question> {
        let asker = self.guide().or(self.members().next()).filter(|_| !self.asking.is_empty())?;
        let phrase =
            if self.mode == Mode::Travelling { "Stop travelling?" } else { "Stop and see to it?" };
        let (token, reasons) = ("The party".into(), self.asking.clone());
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
