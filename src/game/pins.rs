//! The notes that players pin on their maps.

use bevy::prelude::*;

use super::view::shown_map;
use crate::rules::map::Pin;
use crate::sim::maps::change_map;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

commands! {
    /// Pins a note on a hex, for yourself or the party, in place of any that you have there.
    PinNote: Anyone, "pin private|party [on MAP] COL,ROW TEXT" => pin {
        is_shared: bool = choice("who reads it", [("private", false), ("party", true)]),
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
        text: String = text(),
    }
    /// Takes your note off a hex. The GM takes off everyone's.
    Unpin: Anyone, "unpin [on MAP] COL,ROW" => unpin { map: Option<Ident> = on_map(), at: Cell = cell() }
}

/// None for the GM.
fn author(world: &World, issuer: &Viewer) -> Result<Option<Ident>, Refusal> {
    match issuer.player(world) {
        player if !issuer.is_gm() && player.is_none_or(Ident::is_empty) => {
            forbidden("only a player or the GM keeps notes")
        }
        player => Ok(player.cloned()),
    }
}

fn pin(PinNote { is_shared, map, at, text }: PinNote, world: &World, issuer: &Viewer) -> Planned {
    let (author, (id, map)) = (author(world, issuer)?, shown_map(world, issuer, map)?);
    let hex = map.grid.locate(at)?;
    if text.is_empty() {
        return invalid("the note has no text; unpin takes one away");
    }
    Limit::PIN_TEXT.check(text.chars().count())?;
    let elsewhere = map.pins.iter().filter(|pin| pin.author == author && pin.hex != hex);
    Limit::PINS.check(elsewhere.count() + 1)?;
    change_map(id, move |map| {
        map.pins.retain(|pin| (&pin.author, pin.hex) != (&author, hex));
        map.pins.push(Pin { hex, text, author, is_shared });
    })
}

fn unpin(Unpin { map, at }: Unpin, world: &World, issuer: &Viewer) -> Planned {
    let (author, (id, map)) = (author(world, issuer)?, shown_map(world, issuer, map)?);
    let hex = map.grid.locate(at)?;
    let goes = move |pin: &Pin| pin.hex == hex && (author.is_none() || pin.author == author);
    if !map.pins.iter().any(&goes) {
        return not_now(format!("you have no note at {at}"));
    }
    change_map(id, move |map| map.pins.retain(|pin| !goes(pin)))
}

/// Those of a map that a viewer reads. In a game with no party, all the players are one.
pub(super) fn readable(world: &World, viewer: &Viewer, map: &HexMap) -> Vec<Pin> {
    let (reader, companies) =
        (viewer.player(world), Vec::from_iter(PartyRef::all(world).map(PartyRef::players)));
    let is_shared_with = |pin: &Pin, reader: &Ident| {
        let has_both = |players: &Vec<&Ident>| {
            pin.author.as_ref().is_none_or(|it| players.contains(&it))
                && (players.contains(&reader) || *viewer == Viewer::Everyone)
        };
        pin.is_shared && (companies.is_empty() || companies.iter().any(has_both))
    };
    let reads = |pin: &Pin| {
        reader.is_some_and(|it| pin.author.as_ref() == Some(it) || is_shared_with(pin, it))
    };
    map.pins.iter().filter(|pin| viewer.is_gm() || reads(pin)).cloned().collect()
}
