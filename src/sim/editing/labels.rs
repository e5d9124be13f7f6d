//! Commands that write labels and the GM's notes on a map.

use bevy::prelude::*;

use super::sites::correct_charts;
use crate::{
    rules::{hex::Hex, map::Label},
    sim::{
        command::{Access::Gm, Args, Planned, Verb, change},
        maps::{Maps, edit_map},
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "label [on MAP] COL,ROW [TEXT]",
        summary: "Writes a name on the map; with no text, takes it off.",
        access: Gm,
        plan: label,
    },
    Verb {
        usage: "note [on MAP] COL,ROW [TEXT]",
        summary: "Sets the note that only the GM reads on a hex; with no text, removes it.",
        access: Gm,
        plan: note,
    },
];

/// Puts a text in the place of a hex's first, and returns that one.
fn rewrite(labels: &mut Vec<Label>, hex: Hex, text: &str) -> Option<Label> {
    let at = labels.iter().position(|label| label.hex == hex);
    let new = (!text.is_empty()).then(|| Label { text: text.to_owned(), hex });
    labels.splice(at.map_or(labels.len()..labels.len(), |at| at..at + 1), new).next()
}

fn label(world: &World, args: &mut Args) -> Planned {
    let ((id, hex), text) = (args.map_and_hex(world)?, args.text());
    let mut labels = world.resource::<Maps>().get(id).labels.clone();
    let old = rewrite(&mut labels, hex, &text);
    change(move |world| {
        edit_map(world, id, |map| map.labels = labels);
        let new = (!text.is_empty()).then(|| Label { text, hex }.mark());
        correct_charts(world, id, old.as_ref().map(Label::mark), new);
    })
}

fn note(world: &World, args: &mut Args) -> Planned {
    let ((id, hex), text) = (args.map_and_hex(world)?, args.text());
    change(move |world| edit_map(world, id, |map| drop(rewrite(&mut map.notes, hex, &text))))
}
