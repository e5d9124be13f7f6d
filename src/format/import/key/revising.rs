//! What becomes of the sites that are there already when a key is imported, perhaps not for the first time.

use std::collections::HashSet;

use super::Entry;
use crate::format::import::Remarks;
use crate::format::prelude::*;
use crate::rules::fingerprint::Fingerprint;

const EARLIER: &str = "**Before the last import**";

pub(super) fn hash(text: &str, note: &str) -> u32 {
    Fingerprint::of(&(text, note)).0 as u32
}

/// Whether it has prose that no file gave it.
fn is_edited(site: &SiteDef) -> bool {
    site.imported.is_some_and(|given| given != hash(&site.text, &site.note))
}

/// A site with a file's prose. What has been written in it since the last import is not lost.
pub(super) fn revised(site: SiteDef, text: String, mut note: String) -> SiteDef {
    let imported = Some(hash(&text, &note));
    if site.imported == imported {
        return site;
    }
    if is_edited(&site) {
        let new = HashSet::<_>::from_iter(text.lines().chain(note.lines()).chain(["", EARLIER]));
        let old = site.text.lines().chain(site.note.lines());
        let lost = old.filter(|line| !new.contains(line)).join("\n\n");
        if !lost.is_empty() {
            note = format!("{note}\n\n{EARLIER}\n\n{lost}").trim_start().to_owned();
        }
    }
    SiteDef { text, note, imported, ..site }
}

pub(super) fn warn(entries: &[Entry], sites: &[SiteDef], remarks: &mut Remarks) {
    let place = |at: Cell| <(i32, i32)>::from(at);
    let titled =
        HashSet::<_>::from_iter(entries.iter().map(|it| (place(it.at), essence(&it.title))));
    let (met, unmet): (Vec<_>, Vec<_>) =
        sites.iter().partition(|it| titled.contains(&(place(it.at), essence(it.title()))));
    let met = met.into_iter().into_group_map_by(|it| (place(it.at), essence(it.title())));
    let left = unmet.iter().filter(|it| it.imported.is_some());
    let moved = HashSet::<_>::from_iter(left.map(|it| essence(it.title())));
    let unmet = unmet.into_iter().into_group_map_by(|it| place(it.at));

    let [mut replaced, mut disputed, mut doubled, mut renamed] = [const { Vec::new() }; 4];
    for entry in entries {
        let (number, title) = (entry.number().to_owned(), essence(&entry.title));
        let beside = unmet.get(&place(entry.at)).map_or(&[][..], Vec::as_slice);
        if let Some(site) = met.get(&(place(entry.at), title.clone())).map(|it| it[0]) {
            let is_new = (&site.text, &site.note) != (&entry.text, &entry.secret)
                && (entry.comment.is_some()
                    || site.imported != Some(hash(&entry.text, &entry.secret)));
            if is_new && is_edited(site) && entry.comment.is_none() {
                disputed.push(number);
            } else if is_new && (site.found.is_some() || site.imported.is_some()) {
                replaced.push(number);
            }
        } else if title.is_empty() || entry.comment.is_some() {
        } else if moved.contains(&title) || beside.iter().any(|it| it.imported.is_some()) {
            doubled.push(number);
        } else if let Some(site) = beside.iter().find(|it| it.found.is_none()) {
            renamed.push(format!("{number} (\"{}\")", site.title()));
        }
    }
    for (hexes, what) in [
        (replaced, "these replace the entries of the same title in the scene"),
        (
            disputed,
            "these have changed in the scene too, whose lines are kept at the end of the note",
        ),
        (doubled, "these are added beside an earlier entry of the same hex or title, which stays"),
        (renamed, "the map has another name for these, which the players see too"),
    ] {
        if !hexes.is_empty() {
            remarks.warn(format!("{what}: {}", some_of(hexes)));
        }
    }
}
