//! What the party is told, the question that it asks, and what a host is told of it.

use bevy::prelude::*;

use super::{PartyRef, each_party, party_mut};
use crate::rules::activity::Interruption;
use crate::rules::journey::{Rolled, Ruling, Visit};
use crate::rules::montage::Meeting;
use crate::rules::wording::{News, Reader};
use crate::sim::ecs::announce;
use crate::sim::prelude::*;
use crate::sim::tokens::handle::report;
use crate::sim::tokens::players::Players;

/// Logs a line for the GM and for whoever plays a member who is there.
pub(crate) fn tell(world: &mut World, news: impl Into<News>) {
    let witnesses = Vec::from_iter(PartyRef::of(world).witnesses().map(|member| member.id));
    report(world, &witnesses, &news.into().headed(&PartyRef::of(world).state.name));
}

/// Like [`tell`], and puts the line on today's card.
pub(crate) fn note(world: &mut World, news: impl Into<News>) {
    note_company(world);
    let news = news.into();
    party_mut(world).today.iter_mut().for_each(|day| day.add_note(news.clone()));
    tell(world, news);
}

/// Keeps a roll from happening until the GM has ruled on it, and says so, if the GM hears first.
pub(crate) fn hold_for_gm(world: &mut World, rolled: Rolled) -> bool {
    let is_held = PartyRef::of(world).state.gm_first;
    if is_held {
        party_mut(world).rulings.push(Ruling { rolled, words: String::new() });
    }
    is_held
}

/// The same news for the GM, with the GM's own `words` for the players if there are any.
pub(crate) fn reworded(news: impl Into<News>, words: &str) -> News {
    let news = news.into();
    if words.is_empty() {
        news
    } else {
        News::new(words.into(), format!("{} They are told: {words}", news.read(Reader::Gm)))
    }
}

/// Halts the clock on the party's question, unless that kind of reason is being ignored.
pub(crate) fn ask(world: &mut World, cause: Cause, text: impl Into<News>) {
    if !PartyRef::of(world).state.muted.contains(&cause) {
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
    pub(crate) fn visit_for(self, viewer: &Viewer) -> Option<Visit> {
        self.visit.as_ref().map(|visit| visit.as_read_by(viewer.reader(self.world)))
    }

    /// The reasons of the party's question, in the words that this viewer may have.
    pub(crate) fn reasons_for(self, viewer: &Viewer) -> Vec<Interruption> {
        let is_there = self.witnesses().any(|member| viewer.plays(member));
        let reasons = self.asking.iter().filter(|_| is_there);
        reasons.map(|reason| reason.as_read_by(viewer.reader(self.world))).collect()
    }
}

/// An order to a member is an answer to the encounter.
pub(crate) fn withdraw_encounter_question(world: &mut World, ordered: &[TokenHandle]) {
    each_party(world, |world| {
        if ordered.iter().any(|it| PartyRef::of(world).has(it.id)) {
            party_mut(world).asking.retain(|reason| reason.cause != Cause::Encounter);
        }
    });
}

/// Something happened on the party's journey. It tells the truth, which a lost party does not know.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JourneyChanged {
    /// When it happened. The clock may have gone further since.
    pub turn: Turn,
    /// What happened.
    pub change: JourneyChange,
    /// The name of the party. The first party's is empty, unless it has been given one.
    pub party: Ident,
}

/// What happened on a journey.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum JourneyChange {
    /// The party walked into this hex.
    Entered(Position),
    /// It is at the end of its route, or believes so.
    Arrived,
    /// Its navigator failed, and it strays.
    Lost,
    /// It learnt where it is.
    Found,
    /// An encounter check brought these creatures.
    Met(Meeting),
    /// It waits for an answer, and the clock with it.
    Interrupted(Interruption),
    /// It is dawn, and the day's food and water have been used.
    DayEnded,
}

impl JourneyChange {
    pub(crate) fn announce(self, world: &mut World) {
        let turn = world.resource::<Clock>().now();
        announce(
            world,
            JourneyChanged { turn, change: self, party: PartyRef::of(world).name.clone() },
        );
    }
}

/// Keeps track of which players are with which party, for their day cards.
pub(crate) fn note_company(world: &mut World) {
    let company = |party: PartyRef<'_>| {
        let present = Vec::from_iter(party.witnesses().filter_map(TokenRef::owner));
        let is_news = !world.resource::<Players>().is_company(party.id, &present);
        is_news.then(|| {
            (party.id, Vec::from_iter(present.into_iter().cloned()), party.card_position())
        })
    };
    for (party, present, at) in
        Vec::from_iter(PartyRef::past_and_present(world).filter_map(company))
    {
        world.resource_mut::<Players>().note_company(party, &present, at);
    }
}
