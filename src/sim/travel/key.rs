//! The key in play: coming upon its landmarks, and the GM's commands to read, show and add entries.

use bevy::prelude::*;
use serde::Serialize;

use crate::rules::journey::{Mode, Rolled};

use crate::rules::map::{Found, Site, stocking};

use crate::sim::dice::Dice;
use crate::sim::maps::{edit_map, map_or};
use crate::sim::party::finds::{finding_of, give, party_finds, with_text};
use crate::sim::party::news::hold_for_gm;
use crate::sim::party::{PartyRef, own_party, party_mut};
use crate::sim::prelude::*;

commands! {
    /// Replies with the entries of a hex.
    AskKey: Gm, "key [on MAP] COL,ROW" => key { map: Option<Ident> = on_map(), at: Cell = cell() }
    /// Replies with the entries that have all these words.
    LookUp: Gm, "lookup [on MAP] WORDS" => look_up { map: Option<Ident> = on_map(), words: String = text() }
    /// Has the party find a site of its map now, however that is hidden, and gives it the text.
    Disclose: Gm, "disclose [with PARTY] SITE" => disclose(with) { site: Ident = name("the site") }
    /// Makes up a landmark for a hex, and replies as `key` does.
    Improvise: Gm, "improvise [on MAP] COL,ROW" => improvise { map: Option<Ident> = on_map(), at: Cell = cell() }
}

/// Has the party find the landmarks that it can see. It looks on entering a hex and as each watch
/// begins, and not after every command, so that it finds nothing that the GM is still writing.
pub(super) fn look_about(world: &mut World) {
    let party = PartyRef::of(world);
    let mut entries = party.overland().sites.iter().filter(|site| site.is_entry()).peekable();
    if party.visit.is_some() || entries.peek().is_none() {
        return;
    }
    // One in the very next hex is found on getting there.
    let ahead = party.next_hex().filter(|_| party.mode == Mode::Travelling).map(|(hex, _)| hex);
    let lookouts = Vec::from_iter(party.present().filter(|member| !member.is_down()));
    let is_waiting =
        |site: &Site| party.rulings.iter().any(|it| it.rolled == Rolled::Find(site.name.clone()));
    let in_sight =
        entries.filter(|site| Some(site.hex) != ahead && lookouts.iter().any(|it| it.sights(site)));
    let new = in_sight.filter(|site| {
        !party.has_found(site) && !party.missed.contains(&site.name) && !is_waiting(site)
    });
    for site in Vec::from_iter(new.cloned()) {
        if !hold_for_gm(world, Rolled::Find(site.name.clone())) {
            come_upon(world, &site, &site.text);
        }
    }
}

pub(super) fn news_of(party: PartyRef, site: &Site) -> String {
    format!("The party {}", finding_of(site, party.hex))
}

pub(super) fn come_upon(world: &mut World, site: &Site, text: &str) {
    party_finds(world, site, &news_of(PartyRef::of(world), site), text);
}

/// The same for a player's token that has taken a step overland by itself. Says whether it found any.
pub(crate) fn look_alone(world: &mut World, walker: TokenHandle) -> bool {
    let token = walker.read(world);
    let (Position { map, hex, .. }, looks) =
        (token.position(), token.is_owned() && token.map().is_overland());
    let is_new =
        |site: &&Site| site.is_entry() && token.sights(site) && !token.has_found(map, site);
    let new =
        Vec::from_iter(token.map().sites.iter().take_while(|_| looks).filter(is_new).cloned());
    for site in &new {
        give(world, &[walker], map, site, &site.text);
        let line = format!("{} {}", walker.read(world).name, finding_of(site, hex));
        walker.tell(world, with_text(&line, &site.text));
    }
    !new.is_empty()
}

#[derive(Serialize)]
struct Keyed {
    key: Option<Entry>,
    entries: Vec<Entry>,
}

#[derive(Clone, Default, Serialize)]
struct Entry {
    /// What commands call it. None for a note on a bare hex.
    name: Option<Ident>,
    at: Cell,
    title: String,
    text: String,
    secret: String,
    found: Option<Found>,
    state: String,
    links: Vec<Cell>,
}

impl Entry {
    fn of(site: &Site, grid: Grid) -> Self {
        let Site { name, text, note: secret, state, links, .. } = site.clone();
        let (at, title, found) = (grid.cell(site.hex), site.title().into(), Some(site.how_found()));
        Self { name: Some(name), at, title, text, secret, found, state, links }
    }
}

impl Keyed {
    /// A site with nothing written about it is the hex's `key` only if there is no other.
    fn new(entries: Vec<Entry>) -> Self {
        let written = entries.iter().find(|it| !it.text.is_empty() || !it.secret.is_empty());
        Self { key: written.or(entries.first()).cloned(), entries }
    }
}

/// With no name, the party's.
pub(crate) fn keyed_map(world: &World, name: Option<Ident>) -> Result<(MapId, &HexMap), String> {
    map_or(world, name, PartyRef::find(world).map(|party| party.map).unwrap_or_default())
}

fn key(AskKey { map, at }: AskKey, world: &World, _: &Viewer) -> Planned {
    let (_, map) = keyed_map(world, map)?;
    let hex = map.grid.locate(at)?;
    let notes = map.notes.iter().filter(|note| note.hex == hex);
    let notes = notes.map(|note| Entry { at, secret: note.text.clone(), ..default() });
    answer(Keyed::new(map.sites_at(hex).map(|it| Entry::of(it, map.grid)).chain(notes).collect()))
}

fn look_up(LookUp { map, words }: LookUp, world: &World, _: &Viewer) -> Planned {
    let (_, map) = keyed_map(world, map)?;
    let found = map.search_key(&words).into_iter();
    answer(Keyed::new(found.map(|at| Entry::of(&map.sites[at], map.grid)).collect()))
}

fn disclose(
    Disclose { site }: Disclose,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let party = own_party(world, issuer, with)?;
    let site = party.overland().sites[party.overland().find_site(&site)?].clone();
    let verb = if site.hex == party.hex { "finds" } else { "learns of" };
    party.change(move |world| {
        party_mut(world).rulings.retain(|it| it.rolled != Rolled::Find(site.name.clone()));
        party_finds(
            world,
            &site,
            &format!("The party {verb} {}.", site.in_a_sentence()),
            &site.text,
        );
    })
}

fn improvise(Improvise { map, at }: Improvise, world: &World, _: &Viewer) -> Planned {
    let (id, map) = keyed_map(world, map)?;
    let (hex, grid) = (map.grid.locate(at)?, map.grid);
    Limit::SITES.check(map.sites.len() + 1)?;
    if !map.is_overland() {
        return invalid("only an overland hex can be improvised");
    }
    change(move |world| {
        let site = world.resource_scope(|world, mut dice: Mut<Dice>| {
            stocking::improvise(
                world.resource::<Maps>().get(id),
                world.resource::<Rules>(),
                hex,
                dice.stream("improvise"),
            )
        });
        let reply = Keyed::new(vec![Entry::of(&site, grid)]);
        edit_map(world, id, |map| map.sites.push(site));
        reply
    })
}
