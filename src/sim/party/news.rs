//! What the party is told and finds, the question that it asks, and what a host is told of it.

use bevy::prelude::*;

use super::{PartyRef, party_mut};
use crate::rules::activity::Interruption;
use crate::rules::journey::{Rolled, Ruling, Visit};
use crate::rules::map::Site;
use crate::rules::montage::Meeting;
use crate::rules::names::listed;
use crate::rules::wording::{News, Reader};
use crate::sim::ecs::announce;
use crate::sim::maps::edit_map;
use crate::sim::prelude::*;
use crate::sim::tokens::handle::report;
use crate::sim::tokens::players::Players;

/// Logs a line for the GM and for whoever plays a member who is there.
pub(crate) fn tell(world: &mut World, news: impl Into<News>) {
    let witnesses = Vec::from_iter(PartyRef::of(world).witnesses().map(|member| member.id));
    report(world, &witnesses, &news.into());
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
    let is_held = world.resource::<Party>().gm_first;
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
    if PartyRef::find(world).is_some_and(|party| ordered.iter().any(|it| party.has(it.id))) {
        party_mut(world).asking.retain(|reason| reason.cause != Cause::Encounter);
    }
}

/// Something happened on the party's journey. It tells the truth, which a lost party does not know.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct JourneyChanged {
    /// When it happened. The clock may have gone further since.
    pub turn: Turn,
    /// What happened.
    pub change: JourneyChange,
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
        announce(world, JourneyChanged { turn, change: self });
    }
}

/// What a search of its hex would bring a token. With no `sites`, it is a search in vain.
pub(crate) fn news_of_search(searcher: TokenRef, sites: &[&Site]) -> String {
    let names = Vec::from_iter(sites.iter().map(|site| site.name.as_str()));
    let found = if names.is_empty() { "nothing of note".into() } else { listed(&names) };
    format!("{} finds {found}.", searcher.name)
}

/// Shows the sites of a hex to the token that has searched it, and to its party.
pub(crate) fn find_sites(
    world: &mut World,
    token: TokenHandle,
    (map, hex): (MapId, Hex),
    words: &str,
) {
    let searcher = token.read(world);
    let party = PartyRef::around(searcher);
    let sites = Vec::from_iter(world.resource::<Maps>().get(map).sites_at(hex));
    let news = reworded(news_of_search(searcher, &sites), words);
    let (marks, is_with_party) =
        (Vec::from_iter(sites.into_iter().map(Site::mark)), party.is_some());
    for listener in party.map_or(vec![token], PartyRef::member_handles) {
        marks.iter().for_each(|mark| listener.edit::<Chart>(world).add(map, mark));
    }
    match (is_with_party, marks.is_empty() && words.is_empty()) {
        (true, false) => note(world, news),
        (true, true) => tell(world, news),
        (false, _) => token.tell(world, news),
    }
    take_loot(world, token, (map, hex));
}

/// Empties the sites of a hex into a token's pack. On a local map nothing is left of them.
pub(crate) fn take_loot(world: &mut World, taker: TokenHandle, (map, hex): (MapId, Hex)) {
    let (name, place) = (taker.read(world).name.clone(), world.resource::<Maps>().get(map));
    let is_local = !place.is_overland();
    // On a local map, the other players may be nowhere near.
    let is_partys = PartyRef::find(world)
        .is_some_and(|it| it.has(taker.id) && !(is_local && it.has_several_players()));
    let stocked = place.sites_at(hex).filter(|site| !site.loot.is_empty());
    for site in stocked.cloned().collect::<Vec<_>>() {
        for stack in &site.loot {
            taker.edit::<Inventory>(world).add(&stack.item, stack.count);
        }
        edit_map(world, map, |map| {
            map.sites.iter_mut().filter(|it| it.name == site.name).for_each(|it| it.loot.clear());
            map.sites.retain(|it| !(is_local && it.name == site.name));
        });
        if is_local {
            let token = taker.read(world);
            let knows = |it: &TokenRef| {
                it.id == token.id
                    || it.is_owned() && it.owner() == token.owner()
                    || it.get::<Fog>().state(map, hex) == FogState::InView
            };
            let charted = TokenRef::whose(world, |chart: &Chart| chart.has(map, &site.mark()));
            for witness in handles(charted.into_iter().filter(knows)) {
                witness.edit::<Chart>(world).remove(map, &site.mark());
            }
        }
        let rules = world.resource::<Rules>();
        let things = Vec::from_iter(site.loot.iter().map(|it| rules.amount(&it.item, it.count)));
        let text = format!("{name} takes {} from {}.", listed(&things), site.name);
        if is_partys { note(world, &text) } else { taker.tell(world, text) }
    }
}

pub(crate) fn note_company(world: &mut World) {
    let (party, mut now) = (PartyRef::of(world), world.resource::<Players>().clone());
    let present = Vec::from_iter(party.witnesses().filter_map(TokenRef::owner));
    now.note_company(&present, party.card_position());
    world.resource_mut::<Players>().set_if_neq(now);
}
