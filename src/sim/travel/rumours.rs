//! Hearing rumours in a settlement, and going to see.

use bevy::prelude::*;

use crate::rules::dice::{Die, FaceSource};
use crate::rules::journey::Rolled;
use crate::rules::map::settlement::{HeardRumour, Rumour};
use crate::rules::prose;
use crate::rules::wording::News;
use crate::sim::clock::ensure_running;

use crate::sim::party::news::{hold_for_gm, note, tell};
use crate::sim::party::{PartyRef, party_dice, party_mut};
use crate::sim::prelude::*;

commands! {
    /// Listens for a rumour in the party's settlement. The party hears one a day.
    Gossip: Owner(token), "gossip TOKEN" => gossip { token: Ident = token() }
}

fn gossip(Gossip { token }: Gossip, world: &World, issuer: &Viewer) -> Planned {
    let (party, _) = TokenRef::named(world, token)?.in_town()?;
    ensure_running(world, issuer)?;
    if party.has_gossiped() {
        return not_now("there is nothing more to hear today");
    }
    let dawn = party.timetable().dawn;
    party.change(move |world| {
        party_mut(world).gossiped = Some(dawn);
        match draw(world, None) {
            Some(name) if hold_for_gm(world, Rolled::Rumour(name.clone())) => {}
            Some(name) => hear(world, &name, ""),
            None => hear_nothing(world),
        }
    })
}

/// One that goes round here and would be news to the party, other than the `last`. Those who
/// are met on the way may have heard any.
pub(super) fn draw(world: &mut World, last: Option<&Ident>) -> Option<Ident> {
    let party = PartyRef::of(world);
    let (map, town) = (party.overland(), party.settlement().map(|it| &it.name));
    let is_news = |it: &&Rumour| {
        !it.text.is_empty()
            && Some(&it.name) != last
            && it.heard_in.as_ref().is_none_or(|own| town.is_none_or(|town| own == town))
            && party.heard.iter().all(|heard| heard.name != it.name)
            && !it.subject(map).is_some_and(|site| it.mark.is_some() && party.has_charted(site))
    };
    let mut names = Vec::from_iter(map.rumours.iter().filter(is_news).map(|it| it.name.clone()));
    let face = Die::new(names.len() as u32).map_or(1, |die| party_dice(world, "rumours").face(die));
    (!names.is_empty()).then(|| names.swap_remove(face as usize - 1))
}

pub(super) fn hear_nothing(world: &mut World) {
    tell(world, "The party hears nothing new.");
}

/// The GM also reads how true it is. `words` are the GM's own, if any.
pub(super) fn news_of(rumour: &Rumour, map: &HexMap, words: &str) -> News {
    let told = format!(
        "The party hears a rumour: {}",
        prose::plain(if words.is_empty() { &rumour.text } else { words })
    );
    News::new(told.clone(), format!("{told} {}", rumour.truth(map)).trim_end().into())
}

/// Tells the party the rumour of this name, and puts its mark on their map.
pub(crate) fn hear(world: &mut World, name: &Ident, words: &str) {
    let map = PartyRef::of(world).overland();
    let Some(rumour) = map.rumour(name) else { return hear_nothing(world) };
    let (news, hex) =
        (news_of(rumour, map, words), rumour.mark.and_then(|cell| map.grid.hex(cell)));
    let text = if words.is_empty() { &rumour.text } else { words }.to_owned();
    let heard = HeardRumour { name: rumour.name.clone(), text, hex, is_in_vain: false };
    party_mut(world).heard.retain(|it| it.name != *name);
    party_mut(world).heard.push(heard);
    note(world, news);
}

/// Where the party takes itself to be at a rumour's mark, it is told if nothing shows. That is so
/// for a false rumour, a misplaced one, a hidden site and a lost party alike.
pub(super) fn look_for_places(world: &mut World) {
    let party = PartyRef::of(world);
    let map = party.overland();
    let is_plain = |name: &Ident| {
        let subject = map.rumour(name).and_then(|it| it.subject(map));
        subject.is_some_and(|site| {
            party.has_charted(site) || party.present().any(|it| it.sights(site))
        })
    };
    let is_missed = |it: &HeardRumour| {
        it.hex == Some(party.believed())
            && !it.is_in_vain
            && !party.is_told_lost()
            && !is_plain(&it.name)
    };
    let missed = party.heard.iter().enumerate().filter(|(_, it)| is_missed(it));
    for (at, name) in Vec::from_iter(missed.map(|(at, it)| (at, it.name.clone()))) {
        party_mut(world).heard[at].is_in_vain = true;
        note(world, format!("There is no sign of {name} here."));
    }
}
