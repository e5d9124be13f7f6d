//! Encounter tables: what the readers of each format find, and the ruleset that holds them.

mod columns;
mod entry;
mod odds;
mod purpose;
pub(super) mod readers;

use std::collections::HashMap;

use columns::CellGrid;
use entry::Bestiary;
use odds::FaceRange;

use super::vocabulary::singulars;
use super::{Content, ImportOptions, Namer, Reading, Remarks, Vocabulary};
use crate::format::prelude::*;
use crate::rules::montage::{Circumstance, EncounterEntry, EncounterTable, Hour};
use crate::rules::names::{is_in_word, matches, nearest};

/// The most lines in a file of tables.
const MAX_LINES: usize = 20_000;

/// Words of a table's name that do not say where it is for.
const FILLERS: [&str; 7] = ["encounter", "encounters", "random", "table", "the", "in", "wandering"];

/// A table as its file has it.
#[derive(Default)]
pub(super) struct RawTable {
    name: String,
    /// Such as `d12 + d8`.
    dice: Option<String>,
    rows: Vec<TableRow>,
}

struct TableRow {
    faces: Vec<FaceRange>,
    text: String,
}

/// A table on the d100.
pub(crate) struct D100Table {
    pub(crate) name: String,
    /// The terrain that it is for.
    pub(crate) land: Option<Land>,
    /// How many entries the file gave it.
    pub(crate) rows: usize,
    pub(crate) table: EncounterTable,
    /// If it is a table of rumours, their texts. It then has no entries.
    pub(crate) rumours: Vec<String>,
}

/// The tables of a spreadsheet, of Markdown or of numbered lists: whichever reading finds most.
pub(super) fn read_text(
    text: &str,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Result<Vec<RawTable>, String> {
    if text.lines().count() > MAX_LINES {
        return Err(format!("it is not a map, and a table can have {MAX_LINES} lines at most"));
    }
    let mut readings = vec![readers::markdown_grids(text)];
    readings.extend(readers::spreadsheet_grids(text).map(|grid| vec![grid]));
    let entries = |grids: &Vec<CellGrid>| grids.iter().flatten().filter(|it| it.is_entry()).count();
    let best = readings.into_iter().max_by_key(entries).filter(|grids| entries(grids) > 0);
    let mut drafts = Vec::new();
    for grid in best.unwrap_or_default() {
        for block in columns::blocks(grid, remarks) {
            drafts.extend(columns::drafts(&block, words, remarks)?);
        }
    }
    Ok(drafts)
}

pub(super) fn finish(
    drafts: Vec<RawTable>,
    options: &ImportOptions,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Reading {
    Limit::ENTRIES.check(drafts.len())?;
    let is_alone = drafts.len() == 1;
    if options.terrain.is_some() && !is_alone {
        let why = "--terrain is for one; use --map TABLE=TERRAIN";
        return Err(format!("it has {} tables, and {why}", drafts.len()));
    }
    let (travel, bestiary) = (&words.rules.travel, Bestiary::new(words.rules, &words.links));
    let (mut tables, mut names) = (Vec::<D100Table>::new(), Namer::default());
    // Only a table that is assigned to a terrain may replace that terrain's own.
    let mut ids = Namer::avoiding(travel.terrain.iter().map(|land| land.id.as_str()));
    let titles = Vec::from_iter(drafts.iter().map(|draft| one_line(&draft.name)));
    for draft in drafts {
        let given =
            [one_line(&draft.name), options.title()].into_iter().find(|it| !essence(it).is_empty());
        let name = names.unique(given.as_deref().unwrap_or("Table"));
        let mut warn = |warning: String| remarks.warn(format!("table \"{name}\": {warning}"));
        if purpose::is_rumours(&name) && options.terrain.is_none() {
            let rumours =
                Vec::from_iter(draft.rows.iter().map(|row| entry::without_markup(&row.text)));
            let table = EncounterTable::new(name.clone(), Vec::new());
            tables.push(D100Table { name, land: None, rows: rumours.len(), table, rumours });
            continue;
        }
        let shares = odds::spread(&draft, &mut warn);
        if shares.is_empty() {
            warn("skipped, as it has no entry that can be rolled".into());
            continue;
        }
        let mut land = match options.terrain {
            Some(terrain) => Some(travel.land(terrain).map_err(|error| error.to_string())?),
            None if words.is_unassigned(&name) => None,
            None => {
                let of_file = || terrain_of(&options.title(), words).filter(|_| is_alone);
                terrain_of(&name, words).or_else(of_file).and_then(|it| travel.land(it).ok())
            }
        };
        let is_placed = options.terrain.is_some()
            || words.is_unassigned(&name)
            || words.terrain_called(&name).is_some();
        let mut when =
            if is_placed { Circumstance::default() } else { purpose::circumstance(&name, words) };
        if when != Circumstance::default() {
            // With no plainer table in the file, the day's is the terrain's own, which a montage rolls too.
            let own = when.terrain.first().and_then(|it| travel.land(it.as_str()).ok());
            let has_plain = |land: &&Land| {
                titles
                    .iter()
                    .any(|it| terrain_of(it, words).is_some_and(|it| matches(it, &land.id)))
            };
            let is_by_day = when
                == Circumstance {
                    terrain: when.terrain.clone(),
                    hour: Some(Hour::Day),
                    ..Circumstance::default()
                };
            land = own.filter(|land| is_by_day && !has_plain(land));
            when = if land.is_some() { Circumstance::default() } else { when };
        }
        let is_taken = |land: &Land| tables.iter().any(|it| it.land.as_ref() == Some(land));
        if let Some(taken) = land.take_if(|land| is_taken(land)) {
            warn(format!("{} has an earlier table, so this one is for no terrain", taken.id));
        }
        let id = land.map_or_else(|| ids.unique(&name), |land| land.id.clone());
        let id =
            travel.tables.iter().find(|it| matches(&it.id, &id)).map_or(id, |it| it.id.clone());
        let (rows, shares): (Vec<_>, Vec<_>) = shares.into_iter().unzip();
        let own = odds::own_dice(&draft, &rows);
        let entries = rows.into_iter().map(|row| &draft.rows[row].text).map(|text| {
            purpose::further_roll(text, &titles, travel)
                .unwrap_or_else(|| bestiary.entry(text, remarks))
        });
        let mut table = EncounterTable { id, when, dice: None, entries: entries.collect() };
        table.lay_out(&shares);
        if let Some((dice, ranges)) = own {
            table.entries.iter_mut().zip(ranges).for_each(|(entry, range)| entry.range = range);
            table.dice = Some(dice);
        }
        tables.push(D100Table {
            name,
            land: land.cloned(),
            rows: draft.rows.len(),
            table,
            rumours: Vec::new(),
        });
    }
    purpose::link_tables(&mut tables, travel);
    if tables.is_empty() {
        return Err(format!("no table in it can be rolled: {}", some_of(&remarks.warnings)));
    }
    Ok(Content::Tables(tables))
}

/// The terrain that a name such as `Forest encounters (d20)` stands for.
fn terrain_of<'a>(name: &str, words: &'a Vocabulary) -> Option<&'a str> {
    let lowered = name.to_lowercase();
    let parts = lowered.split(|c| !is_in_word(c) && c != '%');
    let mut telling = parts.filter(|part| !FILLERS.contains(part) && odds::dice_in(part).is_none());
    words.terrain_called(name).or_else(|| words.terrain_called(&telling.join(" ")))
}

impl D100Table {
    /// What it is for, such as `forest, by night`.
    pub(crate) fn purpose(&self) -> Option<String> {
        match &self.land {
            _ if !self.rumours.is_empty() => Some("rumours".into()),
            Some(land) => Some(land.id.clone()),
            None => Some(self.table.when.to_string()).filter(|it| !it.is_empty()),
        }
    }

    /// Its terrain, if that has to be pointed at it.
    pub(super) fn redirected(&self) -> Option<Land> {
        let land = self.land.as_ref().filter(|land| land.table != self.table.id)?;
        Some(Land { table: self.table.id.clone(), ..land.clone() })
    }
}

/// The tables in which an entry names a creature that came after it, with those entries linked.
pub(super) fn relinked(rules: &Ruleset, arrivals: &[Creature]) -> Vec<EncounterTable> {
    let bestiary = Bestiary::new(rules, &[]);
    let names = arrivals.iter().map(|it| it.id.as_str());
    let spellings: HashMap<_, _> = names.map(|name| (essence(name), name)).collect();
    let link = |old: &EncounterEntry| {
        // It takes the creature's spelling, as it would have if the files had come together.
        match spellings.get(&essence(old.kind())) {
            _ if old.brings.is_some() => old.clone(),
            Some(&name) if old.like.is_none() => {
                EncounterEntry { creature: name.into(), ..old.clone() }
            }
            _ => bestiary.link(old).unwrap_or_else(|| old.clone()),
        }
    };
    let linked = rules.travel.tables.iter().filter_map(|table| {
        let entries = table.entries.iter().map(link).collect();
        Some(EncounterTable { entries, ..table.clone() }).filter(|linked| linked != table)
    });
    linked.collect()
}

/// The creature of the rules that a name in a table most likely means: `Goblin` for `Goblin raider`.
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
pub(crate) fn link_for<'r>(name: &str, rules: &'r Ruleset) -> Option<&'r str> {
    let ids = || rules.creatures.iter().map(|creature| creature.id.as_str());
    let called =
        |word: &str| singulars(&essence(word)).find_map(|it| ids().find(|id| matches(id, &it)));
    let in_part = || name.split_whitespace().rev().find_map(called);
    in_part().or_else(|| nearest(name, ids()))
}
