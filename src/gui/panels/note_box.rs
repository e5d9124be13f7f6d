//! The GM's note on a hex: one box, whether the hex or its site holds the text.

use super::prelude::*;
use crate::sim::editing::sites::{SetNote, SetSite, SiteField};

/// Only a file can have given a hex several notes, and then each has a box. Gives the first.
pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, hex: Hex, rows: usize) -> Response {
    let (map, on) = (cx.true_map(), cx.on_map());
    let own = map.notes.iter().find(|note| note.hex == hex).map(|note| (None, note.text.as_str()));
    let of_sites = map.sites_at(hex).map(|site| (Some(&site.name), site.note.as_str()));
    let mut notes = own.into_iter().chain(of_sites).filter(|(_, text)| !text.is_empty());
    let blank = (map.sites_at(hex).next().map(|site| &site.name), "");
    let mut field = |(site, text): (Option<&Ident>, &str)| {
        cx.prose(ui, text, "Your note. Players never see it", rows, |text| match site {
            Some(name) => AnyCommand::from(SetSite {
                name: name.clone(),
                map: on.clone(),
                field: SiteField::Note(text),
            }),
            None => SetNote { map: on.clone(), at: map.grid.cell(hex), text }.into(),
        })
    };
    let first = field(notes.next().unwrap_or(blank));
    notes.for_each(|note| drop(field(note)));
    first
}
