//! Reads other tools' maps, hex keys, creatures and encounter tables into a scene patch. A file's
//! kind is told from its content.
//!
//! A [`Batch`] reads files into typed results, and states them as one patch. That is laid over the
//! open game, or over an empty one to make a scene.

mod batch;
mod creature;
pub(crate) mod key;
mod map;
mod markup;
mod party;
mod report;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

pub(crate) use batch::{Base, Batch, ImportSource, Staging};
use flate2::read::GzDecoder;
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

/// A regular expression that is compiled once.
macro_rules! pattern {
    ($text:literal) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new($text).expect("the patterns are tested"));
        &*PATTERN
    }};
}
use pattern;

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
    /// With those of them that are players' characters.
    Creatures(Vec<Creature>, Vec<creature::Hero>),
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
    pub(crate) linked: Vec<PathBuf>,
    /// The essences of the user's words that it does not have.
    unused: HashSet<String>,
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
        let fault = |cause| Problems::of_file(options.file.display(), cause);
        let text = text::decode(&unpacked(bytes).map_err(fault)?).map_err(|fault| {
            let mut problems = Problems::unreadable(options.file.display(), fault.into());
            problems.0[0].message += &format!(". {KNOWN_KINDS}");
            problems
        })?;
        let words = Vocabulary::new(options);
        let content = parse_any(&text, options, &words, &mut remarks).map_err(fault)?;
        remarks.unused = words.into_unused();
        if options.terrain.is_some() && !matches!(content, Content::Tables(_)) {
            remarks.advice.push("--terrain does nothing here: it is for an encounter table".into());
        }
        Ok(Self { content, remarks, title: options.title() })
    }

    pub(crate) fn maps(&self) -> &[RawMap] {
        if let Content::Maps(maps) = &self.content { maps } else { &[] }
    }

    pub(crate) fn creatures(&self) -> &[Creature] {
        if let Content::Creatures(creatures, _) = &self.content { creatures } else { &[] }
    }

    fn heroes(&self) -> &[creature::Hero] {
        if let Content::Creatures(_, heroes) = &self.content { heroes } else { &[] }
    }

    pub(crate) fn entries(&self) -> &[key::Entry] {
        if let Content::Key(key) = &self.content { &key.entries } else { &[] }
    }

    pub(crate) fn tables(&self) -> &[D100Table] {
        if let Content::Tables(tables) = &self.content { tables } else { &[] }
    }
}

const KNOWN_KINDS: &str = "These kinds of file can be imported:
  maps: Text Mapper, and Tiled's and Worldographer's hexagonal maps (.tmx, .tmj, .json, .wxx)
  hex keys: Markdown, text and CSV with hex numbers, or a folder with a file for each hex
  creatures: JSON of the 5e-database, Open5e and 5etools, Foundry dnd5e and PF2e actors, \
Homebrewery, Fantasy Statblocks, and one-line stat blocks
  encounter tables: CSV, Markdown tables, lists, Hex Describe, and Foundry RollTable JSON";

/// How some files that cannot be imported begin, and what to say of each.
const OTHER_KINDS: [(&[u8], &str); 4] = [
    (b"PK\x03\x04", "a zip archive, such as a workbook or a document; save it as CSV or text"),
    (b"\xd0\xcf\x11\xe0", "an old Office file; save it as CSV or text"),
    (b"%PDF-", "a PDF; copy its text into a file"),
    (b"{\\rtf", "rich text; save it as plain text"),
];

/// What is inside gzip, to the same limit as any file. Other bytes are given back.
fn unpacked(bytes: &[u8]) -> Result<Cow<'_, [u8]>, String> {
    if let Some((_, kind)) = OTHER_KINDS.iter().find(|(start, _)| bytes.starts_with(start)) {
        return Err(format!("it is {kind}. {KNOWN_KINDS}"));
    } else if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes.into());
    }
    let unpacked = text::read_bytes(GzDecoder::new(bytes));
    unpacked.map(Cow::from).map_err(|error| format!("it cannot be unpacked: {error}"))
}

fn parse_any(
    whole: &str,
    options: &ImportOptions,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Reading {
    if whole.trim().is_empty() {
        return Err(format!("it is empty. {KNOWN_KINDS}"));
    }
    let text = unfenced(whole).unwrap_or(whole);

    // JSON allows no comment, and its own reader says so best.
    let is_comment = |line: &&str| line.trim().is_empty() || line.trim_start().starts_with("//");
    let comments: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let start = text[comments..].trim_start();
    let after_bracket = start.strip_prefix('[').map(str::trim_start);
    // A brew may start with `{{`.
    let is_object = start.starts_with('{') && !start.starts_with("{{");
    if is_object || after_bracket.is_some_and(|rest| rest.starts_with(['{', ']'])) {
        read_json(&parse_json(text)?, options, words, remarks)
    } else if start.starts_with('<') && text.contains("<map") {
        let root = map::xml::parse(text)?;
        if !map::worldographer::recognises(&root) {
            return read_json(&map::tiled::xml::to_json(root), options, words, remarks);
        }
        map::finish(vec![map::worldographer::read(&root, text, words, remarks)?], words, remarks)
    } else {
        read_text(text, options, words, remarks)
    }
}

fn read_text(
    text: &str,
    options: &ImportOptions,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Reading {
    let is_map = map::text_mapper::recognises(text);
    let mut key = key::Candidate::of(text, &options.title(), is_map);
    if let Some(key) = key.take_if(|key| key.is_likely || is_map) {
        return key.finish(remarks);
    }
    if is_map {
        return map::finish(map::text_mapper::read(text, words, remarks), words, remarks);
    }
    let statblocks = creature::in_markdown(text, options.rules)?;
    if !statblocks.is_empty() {
        let drafts = table::read_text(text, words, &mut Remarks::default()).unwrap_or_default();
        // A line of figures with commas in it may pass for a row or two.
        if drafts.iter().any(|it| it.size() > 3 || it.size() > 1 && it.is_rolled(words)) {
            remarks.warn("its tables were left out: a file is read for creatures or for tables");
        }
        return creature::finish(statblocks, options.rules, remarks);
    }
    let (statblocks, mut of_tables) = (creature::one_line::read(text)?, Remarks::default());
    let drafts = table::read_text(text, words, &mut of_tables);
    let size = drafts.iter().flatten().map(table::RawTable::size).sum::<usize>();
    // A table's rows may have their creatures' figures, and a list of creatures may be numbered.
    if !statblocks.is_empty()
        && statblocks.len() >= size
        && !drafts.iter().flatten().any(|it| it.is_rolled(words))
    {
        return creature::finish(statblocks, options.rules, remarks);
    }
    let drafts = drafts?;
    remarks.warnings.extend(of_tables.warnings);
    if !statblocks.is_empty() {
        remarks
            .warn("its stat blocks made no creatures: a file is read for creatures or for tables");
    }
    if let Some(key) = key.filter(|_| drafts.is_empty()) {
        return key.finish(remarks);
    } else if drafts.is_empty() {
        let why = "no map, creature or row with a range and a text was found";
        return Err(format!("{why}. {KNOWN_KINDS}"));
    }
    table::finish(drafts, options, words, remarks)
}

/// The inside of a file that is all one code fence, with its lines where they were. A statblock is
/// known by its fence, and keeps it.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim_end().strip_prefix("```")?.strip_suffix("```")?;
    let is_plain = !inside.trim_start().starts_with("statblock") && !inside.contains("```");
    inside.get(inside.find('\n')?..).filter(|_| is_plain)
}

fn read_json(
    value: &Value,
    options: &ImportOptions,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Reading {
    if map::tiled::recognises(value) {
        let raw = map::tiled::read(value, options.file, words, remarks)?;
        return map::finish(vec![raw], words, remarks);
    }
    let records = records(value);
    if records.iter().copied().any(creature::recognises) {
        creature::read_records(&records, options.rules, remarks)
    } else if records.iter().copied().any(table::roll_table::recognises) {
        table::finish(table::roll_table::read(&records, remarks), options, words, remarks)
    } else {
        let system = records.iter().map(|it| creature::system_id(it)).find(|it| !it.is_empty());
        let kind = system
            .map(|id| format!("is a Foundry document of the system \"{id}\" that "))
            .unwrap_or_default();
        Err(format!("it {kind}holds no map, creature or table. {KNOWN_KINDS}"))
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
    if table::roll_table::recognises(value)
        && !value["results"].list().iter().any(creature::recognises)
    {
        return vec![value];
    }
    let wrappers = ["actor", "actors", "monster", "monsters", "results", "tables", "entries"]
        .map(|key| &value[key]);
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

    /// The items of a list, or the values of an object.
    fn members(&self) -> impl Iterator<Item = &Value>;

    fn whole(&self) -> Option<i64> {
        self.number().map(|number| number.round() as i64)
    }

    /// A number, or the first in a string such as `22 (4d8 + 4)`.
    fn figure(&self) -> Option<i64> {
        self.whole().or_else(|| creature::number_in(self.text()))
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

    fn members(&self) -> impl Iterator<Item = &Value> {
        self.list().iter().chain(self.as_object().into_iter().flat_map(|it| it.values()))
    }

    fn either(&self, keys: &[&str]) -> &Value {
        let mut fields = keys.iter().map(|key| &self[key]);
        fields.find(|field| !field.is_null() && **field != "").unwrap_or(&Value::Null)
    }
}
