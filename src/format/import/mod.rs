//! Reads other tools' maps, hex keys, creatures and encounter tables into a scene patch. A file's
//! kind is told from its content.
//!
//! A [`Batch`] reads files into typed results, and states them as one patch. That is laid over the
//! open game, or over an empty one to make a scene.

mod batch;
mod creature;
pub(crate) mod key;
mod map;
mod report;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use batch::{Base, Batch, ImportSource, Staging};
pub(crate) use map::RawMap;
use serde_json::{Deserializer, Value};
pub(crate) use table::D100Table;
#[cfg(feature = "gui")]
pub(crate) use table::link_for;
use vocabulary::{DATA, Namer, Vocabulary};
#[cfg(feature = "gui")]
pub(crate) use vocabulary::{NO_TERRAIN, lands, usual_terrain};

use super::prelude::*;
use super::text;

/// An [`ImportSource`], and the rules that it is read for.
struct ImportOptions<'a> {
    /// Its name is the title of whatever has none, and its tilesets are looked for from it.
    file: &'a Path,
    rules: &'a Ruleset,
    meanings: &'a [(String, String)],
    terrain: Option<&'a str>,
}

impl ImportOptions<'_> {
    fn title(&self) -> String {
        self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// What a file holds, or why it cannot be imported.
type Reading = Result<Content, String>;

/// What a file holds.
pub(crate) enum Content {
    /// A map for each level.
    Maps(Vec<RawMap>),
    Creatures(Vec<Creature>),
    Tables(Vec<D100Table>),
    Key(key::Key),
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
    /// The other files that were read for it.
    pub(crate) tilesets: Vec<PathBuf>,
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
    fn read(bytes: &[u8], options: &ImportOptions) -> Result<Self, Problems> {
        let mut remarks = Remarks::default();
        let text = text::decode(bytes).map_err(|fault| {
            let mut problems = Problems::unreadable(options.file.display(), fault.into());
            // It may as well be a spreadsheet or some other kind of file.
            problems.0[0].message += &format!(". {KNOWN_KINDS}");
            problems
        })?;
        let content = parse_any(&text, options, &mut remarks)
            .map_err(|cause| Problems::of_file(options.file.display(), cause))?;
        if options.terrain.is_some() && !matches!(content, Content::Tables(_)) {
            remarks.advice.push("--terrain does nothing here: it is for an encounter table".into());
        }
        Ok(Self { content, remarks, title: options.title() })
    }

    pub(crate) fn maps(&self) -> &[RawMap] {
        if let Content::Maps(maps) = &self.content { maps } else { &[] }
    }

    pub(crate) fn creatures(&self) -> &[Creature] {
        if let Content::Creatures(creatures) = &self.content { creatures } else { &[] }
    }

    pub(crate) fn entries(&self) -> &[key::Entry] {
        if let Content::Key(key) = &self.content { &key.entries } else { &[] }
    }

    pub(crate) fn tables(&self) -> &[D100Table] {
        if let Content::Tables(tables) = &self.content { tables } else { &[] }
    }
}

const KNOWN_KINDS: &str = "These kinds of file can be imported:
  maps: Text Mapper, and Tiled's hexagonal maps (.tmx, .tmj, .json)
  hex keys: Markdown, text and CSV with hex numbers, or a folder with a file for each hex
  creatures: 5e-database JSON, and Foundry dnd5e actor exports
  encounter tables: CSV, Markdown tables, numbered lists, and Foundry RollTable JSON";

fn parse_any(text: &str, options: &ImportOptions, remarks: &mut Remarks) -> Reading {
    if text.trim().is_empty() {
        return Err(format!("it is empty. {KNOWN_KINDS}"));
    }
    let text = unfenced(text).unwrap_or(text);

    // JSON allows no comment, and its own reader says so best.
    let is_comment = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with("//");
    let comments: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let start = text[comments..].trim_start();
    let after_bracket = start.strip_prefix('[').map(str::trim_start);
    if start.starts_with('{') || after_bracket.is_some_and(|rest| rest.starts_with(['{', ']'])) {
        return read_json(&parse_json(text)?, options, remarks);
    }
    if start.starts_with('<') && text.contains("<map") {
        return read_json(&map::tiled::xml::parse(text)?, options, remarks);
    }
    let (words, is_map) = (Vocabulary::new(options), map::text_mapper::recognises(text));
    let mut key = key::Candidate::of(text, &options.title(), is_map);
    if let Some(key) = key.take_if(|key| key.is_likely || is_map) {
        return key.finish(remarks);
    }
    if is_map {
        return map::finish(map::text_mapper::read(text, &words, remarks), &words, remarks);
    }
    let drafts = table::read_text(text, &words, remarks)?;
    if let Some(key) = key.filter(|_| drafts.is_empty()) {
        return key.finish(remarks);
    } else if drafts.is_empty() {
        let why = "no map, creature or row with a range and a text was found";
        return Err(format!("{why}. {KNOWN_KINDS}"));
    }
    table::finish(drafts, options, &words, remarks)
}

/// The inside of a file that is all one code fence, with its lines where they were.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim_end().strip_prefix("```")?.strip_suffix("```")?;
    inside.get(inside.find('\n')?..).filter(|inside| !inside.contains("```"))
}

fn read_json(value: &Value, options: &ImportOptions, remarks: &mut Remarks) -> Reading {
    let words = &Vocabulary::new(options);
    if map::tiled::recognises(value) {
        let raw = map::tiled::read(value, options.file, words, remarks)?;
        return map::finish(vec![raw], words, remarks);
    }
    let records = records(value);
    if records.iter().copied().any(creature::recognises) {
        creature::read(&records, options.rules, remarks)
    } else if records.iter().copied().any(table::readers::is_roll_table) {
        let drafts = records.iter().map(|table| table::readers::read_roll_table(table, remarks));
        table::finish(drafts.collect(), options, words, remarks)
    } else {
        Err(format!("it holds no map, creature or table. {KNOWN_KINDS}"))
    }
}

/// No figure in a map or a creature is larger, and sums of such figures cannot overflow.
const LARGEST: f64 = 1e7;

/// One value, or several in a row as a list: Foundry's packs have one on each line.
fn parse_json(text: &str) -> Result<Value, String> {
    let values: Result<Vec<Value>, _> = Deserializer::from_str(text).into_iter().collect();
    let values = values.map_err(|error| format!("the JSON cannot be read: {error}"))?;
    Ok(<[Value; 1]>::try_from(values).map_or_else(Value::Array, |[only]| only))
}

/// The creatures or tables of a file, out of any list or wrapper that they are in.
fn records(value: &Value) -> Vec<&Value> {
    if let Value::Array(values) = value {
        return values.iter().flat_map(records).collect();
    }
    let wrappers = ["actor", "actors", "monsters", "tables", "entries"].map(|key| &value[key]);
    let wrapped = wrappers.into_iter().find(|inner| inner.is_object() || !inner.list().is_empty());
    wrapped.map_or_else(|| vec![value], records)
}

/// Readings of a value that give nothing where it is missing or of another type.
trait Loose {
    /// A number, or a string that holds one.
    fn number(&self) -> Option<f64>;
    fn text(&self) -> &str;
    fn list(&self) -> &[Value];
    /// The first of these fields that is neither null nor an empty string.
    fn either(&self, keys: &[&str]) -> &Value;

    fn whole(&self) -> Option<i64> {
        self.number().map(|number| number.round() as i64)
    }
}

impl Loose for Value {
    fn number(&self) -> Option<f64> {
        self.as_f64().or_else(|| self.text().parse().ok()).filter(|it| it.abs() <= LARGEST)
    }

    fn text(&self) -> &str {
        self.as_str().unwrap_or_default().trim()
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn either(&self, keys: &[&str]) -> &Value {
        let mut fields = keys.iter().map(|key| &self[key]);
        fields.find(|field| !field.is_null() && **field != "").unwrap_or(&Value::Null)
    }
}
