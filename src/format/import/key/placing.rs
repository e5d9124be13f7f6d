//! Finds the hex of each entry, and states the entries as sites of a scene patch.

use std::collections::{HashMap, HashSet};

use super::{Entry, export, revising, title};
use crate::format::import::{Content, Import, ImportSource, Namer};
use crate::format::patch::{KeyPatch, ScenePatch};
use crate::format::prelude::*;
use crate::format::scene::LabelFile;
use crate::rules::map::Found;
use crate::rules::map::key::HexNumbers;

/// The game's map that a key is for, unless a map comes with it.
pub(in crate::format::import) fn keyed_map(game: &State) -> Option<&HexMap> {
    let partys = game.first_party().map(|party| game.maps.get(party.map));
    partys.or(game.maps.0.iter().find(|map| map.is_overland())).or(game.maps.0.first())
}

/// Gives each entry its hex, and drops with a warning those that are off the map.
pub(in crate::format::import) fn fit(
    files: &mut [Result<Import, Problems>],
    sources: &[ImportSource],
    game: &State,
) {
    let imported = files
        .iter()
        .flatten()
        .flat_map(Import::maps)
        .next()
        .map(|map| (map.size, map.numbered_from));
    let own = keyed_map(game)
        .map(|map| ([map.grid.width, map.grid.height].map(i32::from), map.numbered_from));
    if !files.iter().flatten().any(|it| matches!(it.content, Content::Key(_))) {
        return;
    }
    let sites = match files.iter().flatten().flat_map(Import::maps).next() {
        Some(map) => map.named_sites(),
        None => keyed_map(game).map_or(Vec::new(), |map| {
            map.sites.iter().map(|site| SiteDef::of(site, map.grid)).collect()
        }),
    };
    let mut keyed = HashSet::new();
    for (file, source) in files.iter_mut().zip(sources) {
        let Ok(Import { content: Content::Key(key), remarks, .. }) = file else { continue };
        let Some(([width, height], first)) = imported.or(own) else {
            let why =
                "it is a hex key, and needs a map: import it together with one, or into a scene";
            *file = Err(source.fault(why.into()));
            continue;
        };
        let (first, mut off_map) = (first.unwrap_or(HexNumbers::USUAL_FIRST), Vec::new());
        key.entries.retain_mut(|entry| {
            let [col, row] = entry.number.at;
            entry.at =
                Cell { col: col.saturating_sub(first.col), row: row.saturating_sub(first.row) };
            let is_on_map =
                (0..width).contains(&entry.at.col) && (0..height).contains(&entry.at.row);
            off_map.extend((!is_on_map).then(|| entry.number().to_owned()));
            is_on_map
        });
        for entry in &mut key.entries {
            key.keyed += usize::from(keyed.insert(<(i32, i32)>::from(entry.at)));
            if let Some(Err(why)) = entry.comment.as_deref().map(export::read_comment) {
                remarks.warn(format!("hex {}: only its prose is taken, as {why}", entry.number()));
                entry.comment = None;
            }
        }
        if !off_map.is_empty() {
            let grid = Grid { width: width as u16, height: height as u16, ..Grid::default() };
            let [from, to] = [(0, 0), (width - 1, height - 1)]
                .map(|it| HexNumbers::new(grid, Some(first)).of(it.into()));
            remarks.warn(format!(
                "left out, as off the map, which runs from {from} to {to}: {}",
                some_of(off_map)
            ));
        }
        revising::warn(&merged(key.entries.iter()), &sites, remarks);
    }
}

fn append(prose: &mut String, more: &str) {
    if !prose.contains(more) {
        *prose = format!("{prose}\n\n{more}").trim_start().to_owned();
    }
}

/// A hex that is written twice is one entry. Those of an export stay apart.
fn merged<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec<Entry> {
    let (mut all, mut firsts) = (Vec::<Entry>::new(), HashMap::<(i32, i32), usize>::new());
    for entry in entries {
        let is_apart = entry.comment.is_some() || entry.found.is_some();
        let at =
            if is_apart { all.len() } else { *firsts.entry(entry.at.into()).or_insert(all.len()) };
        let Some(first) = all.get_mut(at) else {
            all.push(entry.clone());
            continue;
        };
        if first.title.is_empty() {
            first.title.clone_from(&entry.title);
        } else if !entry.title.is_empty() && entry.title != first.title {
            append(&mut first.secret, &format!("**{}**", entry.title));
        }
        append(&mut first.text, &entry.text);
        append(&mut first.secret, &entry.secret);
    }
    all
}

/// An entry goes to the site of its hex that has its title, or with no title to the hex's only
/// site. Any other is a new landmark.
pub(in crate::format::import) fn add_to<'a>(
    patch: &mut ScenePatch,
    entries: impl Iterator<Item = &'a Entry>,
    game: &State,
) {
    let entries = merged(entries);
    let own = keyed_map(game).filter(|_| !entries.is_empty());
    let own = || {
        own.map(|map| {
            (map.id.clone(), map.sites.iter().map(|it| SiteDef::of(it, map.grid)).collect())
        })
    };
    let imported = patch.maps.first().map(|map| (map.id.clone(), map.sites.clone()));
    let Some((map, old)) = imported.or_else(own).filter(|_| !entries.is_empty()) else { return };
    let mut namer = Namer::avoiding(old.iter().map(|site| site.name.as_str()));
    let mut by_hex = old.into_iter().into_group_map_by(|site| <(i32, i32)>::from(site.at));
    let mut key = KeyPatch { map, ..KeyPatch::default() };
    for Entry { number, title, text, secret, found, comment, at } in entries {
        let exported = match comment.as_deref().map(export::read_comment) {
            Some(Ok(None)) => {
                key.notes.push(LabelFile { text: secret, at });
                continue;
            }
            read => read.and_then(Result::ok).flatten(),
        };
        let here = by_hex.entry(at.into()).or_default();
        let is_same = |site: &SiteDef| match &exported {
            Some(exported) => exported.name == site.name,
            None => names::matches(site.title(), &title) || title.is_empty() && here.len() == 1,
        };
        let old = here.iter().position(is_same).map(|place| here.remove(place));
        let site = match (exported, old) {
            (Some(mut site), old) => {
                // The heading may have been edited since.
                let is_kept = title::read(site.title()).0 == title;
                let title = if is_kept { site.title().to_owned() } else { title };
                site.name =
                    old.map_or_else(|| namer.unique(site.name.as_str()).into(), |old| old.name);
                SiteDef {
                    title: (title != site.name.as_str()).then_some(title),
                    text,
                    note: secret,
                    at,
                    ..site
                }
            }
            (None, Some(old)) if old.found.is_some() || old.imported.is_some() => {
                revising::revised(SiteDef { found: found.or(old.found), ..old }, text, secret)
            }
            (None, Some(mut old)) => {
                append(&mut old.text, &text);
                append(&mut old.note, &secret);
                SiteDef { found, imported: Some(revising::hash(&text, &secret)), ..old }
            }
            (None, None) => {
                let is_name =
                    !essence(&title).is_empty() && Limit::NAME.check(title.len() + 10).is_ok();
                let name = namer.unique(&if is_name {
                    title.clone()
                } else {
                    format!("Hex {}", number.written)
                });
                let (title, found) =
                    ((title != name).then_some(title), found.or(Some(Found::Landmark)));
                SiteDef {
                    name: name.into(),
                    at,
                    title,
                    imported: Some(revising::hash(&text, &secret)),
                    text,
                    note: secret,
                    found,
                    ..SiteDef::default()
                }
            }
        };
        key.sites.push(site);
    }
    patch.key = Some(key);
}
