//! What a search brings, and giving the players the entries of the key that they find.

use bevy::prelude::*;

use super::news::{ask, note, reworded, tell};
use super::{PartyRef, as_party_of};
use crate::rules::map::key::{Discoveries, Discovery};
use crate::rules::map::{Found, Site};
use crate::rules::names::listed;
use crate::rules::prose;
use crate::rules::wording::News;
use crate::sim::clock::unsettle;
use crate::sim::maps::edit_map;
use crate::sim::prelude::*;

impl PartyRef<'_> {
    pub(crate) fn has_found(self, site: &Site) -> bool {
        self.members().any(|member| member.has_found(self.map, site))
    }
}

impl TokenRef<'_> {
    /// An entry that has been rubbed off its map can be found again.
    pub(crate) fn has_found(self, map: MapId, site: &Site) -> bool {
        self.get::<Discoveries>().has(site) && self.get::<Chart>().has(map, &site.mark())
    }
}

impl HexMap {
    /// The sites that a search of a hex brings.
    pub(crate) fn findable_at(&self, hex: Hex) -> Vec<&Site> {
        self.sites_at(hex).filter(|site| site.found != Some(Found::Secret)).collect()
    }
}

/// Puts a site on these tokens' maps, and has them keep its `text` if it is an entry.
pub(crate) fn give(
    world: &mut World,
    finders: &[TokenHandle],
    map: MapId,
    site: &Site,
    text: &str,
) {
    for finder in finders {
        finder.edit::<Chart>(world).add(map, &site.mark());
        if site.is_entry() || !text.is_empty() {
            let known = &mut finder.edit::<Discoveries>(world).0;
            known.retain(|it| !it.is_of(site));
            known.push(Discovery::of(site, text));
        }
    }
    unsettle(world);
}

/// Such as "comes upon Old Mill.", for someone who is in that hex.
pub(crate) fn finding_of(site: &Site, from: Hex) -> String {
    format!("{} {}.", if site.hex == from { "comes upon" } else { "sights" }, site.in_a_sentence())
}

/// A line of news, followed by the text of an entry.
pub(crate) fn with_text(line: &str, text: &str) -> String {
    format!("{line} {}", prose::plain(text)).trim_end().into()
}

/// Has the party find a site of its map, with this `text`. A party on the march stops to decide.
pub(crate) fn party_finds(world: &mut World, site: &Site, line: &str, text: &str) {
    let party = PartyRef::of(world);
    let (map, stops) =
        (party.map, party.is_marching && party.route.last() != Some(&(site.hex + party.error())));
    give(world, &party.member_handles(), map, site, text);
    note(world, line);
    tell(world, prose::plain(text));
    if stops {
        ask(world, Cause::Discovery, with_text(line, text));
    }
}

/// What a search of its hex would bring a token. With no `sites`, it is a search in vain.
pub(crate) fn news_of_search(searcher: TokenRef, sites: &[&Site]) -> String {
    let names = Vec::from_iter(sites.iter().map(|site| site.in_a_sentence()));
    let found = if names.is_empty() { "nothing of note".into() } else { listed(&names) };
    format!("{} finds {found}.", searcher.name)
}

/// Shows the sites of a hex to the token that has searched it, and to its party. The GM's own
/// `words`, if any, take the place of all that would be told.
pub(crate) fn find_sites(
    world: &mut World,
    token: TokenHandle,
    (map, hex): (MapId, Hex),
    words: &str,
) {
    let searcher = token.read(world);
    let party = PartyRef::around(searcher);
    let sites = world.resource::<Maps>().get(map).findable_at(hex);
    let news = reworded(news_of_search(searcher, &sites), words);
    let is_told = !sites.is_empty() || !words.is_empty();
    let new = sites.into_iter().filter(|site| !searcher.has_found(map, site));
    let (new, is_with_party) = (Vec::from_iter(new.cloned()), party.is_some());
    let finders = party.map_or(vec![token], PartyRef::member_handles);
    let say = |world: &mut World, news: News| {
        if is_with_party { tell(world, news) } else { token.tell(world, news) }
    };
    if is_with_party && is_told {
        note(world, news)
    } else {
        say(world, news)
    }
    for site in &new {
        let text = if words.is_empty() || !site.is_entry() { &site.text } else { words };
        give(world, &finders, map, site, text);
        if words.is_empty() {
            say(world, prose::plain(text).into());
        }
    }
    take_loot(world, token, (map, hex));
}

/// Empties the sites of a hex into a token's pack. On a local map nothing is left of them.
pub(crate) fn take_loot(world: &mut World, taker: TokenHandle, (map, hex): (MapId, Hex)) {
    let (name, place) = (taker.read(world).name.clone(), world.resource::<Maps>().get(map));
    let is_local = !place.is_overland();
    // On a local map, the other players may be nowhere near.
    let is_partys =
        PartyRef::with(taker.read(world)).is_some_and(|it| !(is_local && it.has_several_players()));
    let stocked = place.findable_at(hex).into_iter().filter(|site| !site.loot.is_empty());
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
        let text = format!("{name} takes {} from {}.", listed(&things), site.in_a_sentence());
        if is_partys {
            as_party_of(world, taker.id, |world| note(world, &text))
        } else {
            taker.tell(world, text)
        }
    }
}
