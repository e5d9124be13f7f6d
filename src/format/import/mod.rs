//! Reads other tools' maps, creatures and encounter tables into a piece of a scene.
//!
//! A [`Batch`] reads files into typed results, and states them as one piece. That is laid over the
//! open game, or over an empty one to make a scene. Nothing here writes a file.

mod batch;
mod creature;
mod json;
mod map;
mod output;
mod report;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;
mod writing;

use std::{collections::BTreeMap, path::Path};

use serde_json::Value;

use self::vocabulary::Vocabulary;
pub(crate) use self::{
    batch::{Batch, Source, Staging},
    map::Sketch,
    output::Base,
    table::{Table, link_for},
    vocabulary::{NO_TERRAIN, lands, usual_terrain},
    writing::counted,
};
use super::{Problems, text};
use crate::rules::{Ruleset, creature::Creature};

const KNOWN_KINDS: &str = "These kinds of file can be imported:
  maps: Text Mapper, and Tiled's hexagonal maps (.tmx, .tmj, .json)
  creatures: 5e-database JSON, and Foundry dnd5e actor exports
  encounter tables: CSV, Markdown tables, numbered lists, and Foundry RollTable JSON";

/// A [`Source`], and the rules that it is read for.
struct Options<'a> {
    /// Its name is the title of whatever has none, and its tilesets are looked for from it.
    file: &'a Path,
    rules: &'a Ruleset,
    meanings: &'a [(String, String)],
    terrain: Option<&'a str>,
}

impl Options<'_> {
    fn title(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// What a file holds.
pub(crate) enum Content {
    /// A map for each level.
    Maps(Vec<Sketch>),
    Creatures(Vec<Creature>),
    Tables(Vec<Table>),
}

/// What did not come across as it was.
#[derive(Default)]
pub(crate) struct Remarks {
    pub(crate) warnings: Vec<String>,
    /// Warnings that name a flag of the command line. The window asks instead.
    advice: Vec<String>,
    /// The kinds of path that are neither a road nor a river, with how many there are of each.
    pub(crate) unknown_ways: BTreeMap<String, usize>,
    /// The words and tiles that name no terrain, or the creatures that the ruleset lacks, with how
    /// often each was met.
    pub(crate) unknown: BTreeMap<String, usize>,
}

impl Remarks {
    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    /// What the command line prints.
    pub(crate) fn for_terminal(&self) -> impl Iterator<Item = &String> {
        self.warnings.iter().chain(&self.advice)
    }

    fn meet_unknown(&mut self, name: &str) {
        *self.unknown.entry(name.to_owned()).or_default() += 1;
    }
}

/// A file that has been read.
pub(crate) struct Import {
    pub(crate) content: Content,
    pub(crate) remarks: Remarks,
    title: String,
}

impl Import {
    /// Tells the kind of a file from its content, and reads it.
    fn read(bytes: &[u8], options: &Options) -> Result<Self, Problems> {
        let mut remarks = Remarks::default();
        let content = read_text(&text::decode(bytes), options, &mut remarks)
            .map_err(|cause| Problems::of_file(&options.file.display().to_string(), cause))?;
        if options.terrain.is_some() && !matches!(content, Content::Tables(_)) {
            remarks.advice.push("--terrain does nothing here: it is for an encounter table".into());
        }
        Ok(Self { content, remarks, title: options.title() })
    }

    pub(crate) fn maps(&self) -> &[Sketch] {
        if let Content::Maps(maps) = &self.content { maps } else { &[] }
    }

    pub(crate) fn creatures(&self) -> &[Creature] {
        if let Content::Creatures(creatures) = &self.content { creatures } else { &[] }
    }

    pub(crate) fn tables(&self) -> &[Table] {
        if let Content::Tables(tables) = &self.content { tables } else { &[] }
    }
}

fn read_text(text: &str, options: &Options, remarks: &mut Remarks) -> Result<Content, String> {
    if text.contains('\0') {
        return Err(format!("it is not text. {KNOWN_KINDS}"));
    }
    if text.trim().is_empty() {
        return Err(format!("it is empty. {KNOWN_KINDS}"));
    }
    let text = unfenced(text).unwrap_or(text);
    let words = Vocabulary::new(options);
    // JSON allows no comment, and its own reader says so best.
    let is_comment = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with("//");
    let comments: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let start = text[comments..].trim_start();
    let after_bracket = start.strip_prefix('[').map(str::trim_start);
    if start.starts_with('{') || after_bracket.is_some_and(|rest| rest.starts_with(['{', ']'])) {
        return read_json(&json::parse(text)?, options, &words, remarks);
    }
    if start.starts_with('<') && text.contains("<map") {
        return read_json(&map::tiled::xml::parse(text)?, options, &words, remarks);
    }
    if map::text_mapper::recognises(text) {
        return map::finish(map::text_mapper::read(text, &words, remarks), &words, remarks);
    }
    let drafts = table::read_text(text, &words, remarks)?;
    if drafts.is_empty() {
        return Err(format!(
            "no map, creature or row with a range and a text was found. {KNOWN_KINDS}"
        ));
    }
    table::finish(drafts, options, &words, remarks)
}

/// The inside of a file that is all one code fence, with its lines where they were.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim_end().strip_prefix("```")?.strip_suffix("```")?;
    inside.get(inside.find('\n')?..).filter(|inside| !inside.contains("```"))
}

fn read_json(
    value: &Value,
    options: &Options,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Result<Content, String> {
    if map::tiled::recognises(value) {
        let sketch = map::tiled::read(value, options.file, words, remarks)?;
        return map::finish(vec![sketch], words, remarks);
    }
    let records = json::records(value);
    if records.iter().copied().any(creature::recognises) {
        creature::read(&records, options.rules, remarks)
    } else if records.iter().copied().any(table::foundry::recognises) {
        table::finish(table::foundry::read(&records, remarks), options, words, remarks)
    } else {
        Err(format!("it holds no map, creature or table. {KNOWN_KINDS}"))
    }
}
