//! Encounter tables: what the readers of each format find, and the ruleset that holds them.

mod columns;
mod entry;
mod hex_describe;
mod odds;
mod outcomes;
mod purpose;
mod readers;
pub(super) mod roll_table;

use std::collections::HashMap;

use columns::CellGrid;
use entry::Bestiary;
use odds::FaceRange;
use outcomes::{FACES, Outcomes};

use super::markup::without_markup;
use super::vocabulary::singulars;
use super::{Content, ImportOptions, Namer, Reading, Remarks, Vocabulary, pattern};
use crate::format::prelude::*;
use crate::rules::montage::{Circumstance, EncounterEntry, EncounterTable, Hour, apportion};
use crate::rules::names::{is_in_word, matches, nearest};

/// The most lines in a file of tables.
const MAX_LINES: usize = 50_000;

/// Words of a table's name that do not say where it is for.
const FILLERS: [&str; 7] = ["encounter", "encounters", "random", "table", "the", "in", "wandering"];

/// A table as its file has it.
#[derive(Clone, Default)]
pub(super) struct RawTable {
    name: String,
    /// Such as `d12 + d8`.
    dice: Option<String>,
    rows: Vec<TableRow>,
}

impl RawTable {
    pub(super) fn size(&self) -> usize {
        self.rows.len()
    }

    /// Whether it says that it is a table, and not only a numbered list.
    pub(super) fn is_rolled(&self, words: &Vocabulary) -> bool {
        let is_title = is_title(&self.name, words) || odds::dice_in(&self.name).is_some();
        is_title || self.rows.iter().flat_map(|row| &row.faces).any(|(first, last)| first < last)
    }
}

#[derive(Clone, Default)]
struct TableRow {
    faces: Vec<FaceRange>,
    /// How likely it is, in a table that has no ranges.
    weight: Option<f64>,
    text: String,
    /// The items of a list inside it, of which one is picked.
    sublist: Vec<String>,
}

impl TableRow {
    fn weighed(weight: f64, text: String) -> Self {
        Self { weight: Some(weight), text, ..Self::default() }
    }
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
    let text = &readers::with_plain_digits(text);
    if hex_describe::recognises(text) {
        return Ok(hex_describe::read(text, remarks));
    }
    let mut readings = vec![readers::markdown_grids(&readers::with_bullets_numbered(text, words))];
    readings.extend(readers::spreadsheet_grids(text).map(|grid| vec![grid]));
    let entries = |grids: &Vec<CellGrid>| grids.iter().flatten().filter(|it| it.is_entry()).count();
    let best = readings.into_iter().max_by_key(entries).filter(|grids| entries(grids) > 0);
    let mut drafts = Vec::new();
    for grid in best.unwrap_or_default() {
        for block in columns::blocks(grid, words, remarks) {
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
    let (travel, drafts) = (&words.rules.travel, named(drafts, options, words));
    let mut outcomes = Outcomes::new(&drafts, travel, Bestiary::new(words.rules, Some(words)));
    let mut tables = Vec::<D100Table>::new();
    // Only a table that is assigned to a terrain may replace that terrain's own.
    let mut ids = Namer::avoiding(travel.terrain.iter().map(|land| land.id.as_str()));
    let plain =
        Vec::from_iter(drafts.iter().filter_map(|draft| terrain_of(&draft.name, words)).unique());
    for (at, draft) in drafts.iter().enumerate() {
        let name = draft.name.clone();
        if purpose::is_rumours(&name) && options.terrain.is_none() {
            let rumours = Vec::from_iter(draft.rows.iter().map(|row| without_markup(&row.text)));
            let table = EncounterTable::new(name.clone(), Vec::new());
            tables.push(D100Table { name, land: None, rows: rumours.len(), table, rumours });
            continue;
        }
        let outcomes = outcomes.of(at, remarks);
        let mut warn = |warning: String| remarks.warn(format!("table \"{name}\": {warning}"));
        if outcomes.is_empty() {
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
            let has_plain = |land: &&Land| plain.iter().any(|it| matches(it, &land.id));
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
        let own = odds::own_dice(draft, &Vec::from_iter(outcomes.iter().map(|it| it.row)));
        let (weights, entries): (Vec<_>, _) =
            outcomes.into_iter().map(|it| (it.weight, it.entry)).unzip();
        let mut table = EncounterTable { id, when, dice: None, entries };
        table.lay_out(&apportion(&weights, FACES as u32));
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

/// Gives each table a name of its own. One for several terrains becomes one for each.
fn named(drafts: Vec<RawTable>, options: &ImportOptions, words: &Vocabulary) -> Vec<RawTable> {
    let (mut all, mut names) = (Vec::new(), Namer::default());
    for draft in drafts {
        let given = [without_markup(&draft.name), options.title()]
            .into_iter()
            .find(|it| !essence(it).is_empty());
        let name = given.unwrap_or("Table".into());
        let several = terrains_of(&name, words);
        let is_split =
            several.len() > 1 && options.terrain.is_none() && !words.is_unassigned(&name);
        for name in if is_split { several.into_iter().map(sentence).collect() } else { vec![name] }
        {
            all.push(RawTable { name: names.unique(&name), ..draft.clone() });
        }
    }
    all
}

/// The parts of `Forest, Hills or Swamp`.
fn listed_in(name: &str) -> impl Iterator<Item = &str> {
    pattern!(r"(?i)[,;/&]| and | or ").split(name).map(str::trim).filter(|it| !it.is_empty())
}

/// The terrains that a name stands for, if it names nothing else.
fn terrains_of<'a>(name: &str, words: &'a Vocabulary) -> Vec<&'a str> {
    let each = || listed_in(name).map(|part| terrain_of(part, words)).collect();
    let terrains: Option<Vec<_>> = terrain_of(name, words).map(|it| vec![it]).or_else(each);
    terrains.into_iter().flatten().unique().collect()
}

/// Whether a line of text is plainly the title of a table.
fn is_title(text: &str, words: &Vocabulary) -> bool {
    let is_sentence =
        text.split(' ').count() > 8 || pattern!(r"(?i)^(?:roll|check|use) |\.$").is_match(text);
    let says_so =
        pattern!(r"(?i)encounter|wandering|\btable\b").is_match(text) || purpose::is_rumours(text);
    !is_sentence && (says_so || !terrains_of(text, words).is_empty())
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
    let bestiary = Bestiary::new(rules, None);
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
