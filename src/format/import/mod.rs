//! Reads other tools' maps, creatures and encounter tables, and writes them as a scene or a ruleset.
//!
//! [`Import::read`] turns bytes into a typed result, and [`Import::to_ron`] turns that into text.
//! Nothing here writes a file.

mod creature;
mod json;
mod map;
mod report;
mod table;
mod vocabulary;
mod writing;

use std::{collections::BTreeMap, path::Path};

use serde_json::Value;

use self::{map::Sketch, table::Table, vocabulary::Vocabulary};
use super::{Folder, Problems, ruleset, text};
use crate::rules::{Ruleset, creature::Creature};

const KNOWN_KINDS: &str = "These kinds of file can be imported:
  maps: Text Mapper, and Tiled's hexagonal maps (.tmx, .tmj, .json)
  creatures: 5e-database JSON, and Foundry dnd5e actor exports
  encounter tables: CSV, Markdown tables, numbered lists, and Foundry RollTable JSON";

/// The ruleset that an import builds on.
pub(crate) struct Base {
    /// What the written file calls it.
    name: String,
    rules: Ruleset,
}

impl Base {
    /// A built-in ruleset, or a file in or below the folder of `output`.
    pub(crate) fn named(name: &str, output: &Path) -> Result<Self, String> {
        let mut problems = Problems::default();
        // The output will be one layer more.
        let rules = ruleset::named(name, &Folder::of(output), &mut problems, 1)?;
        let (rules, _) = problems.around(rules).map_err(|problems| problems.to_string())?;
        Ok(Self { name: name.to_owned(), rules })
    }
}

/// What the user says about a file.
pub(crate) struct Options<'a> {
    /// Its name is the title of whatever has none, and its tilesets are looked for beside it.
    pub(crate) file: &'a Path,
    pub(crate) base: &'a Base,
    /// From a word, a tile's number or a table's name, to a terrain, `road` or `river`.
    pub(crate) meanings: &'a [(String, String)],
    /// The terrain of the file's only table.
    pub(crate) terrain: Option<&'a str>,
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
    /// The words and tiles that name no terrain, or the creatures that the ruleset lacks, with how
    /// often each was met.
    pub(crate) unknown: BTreeMap<String, usize>,
}

impl Remarks {
    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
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
    pub(crate) fn read(bytes: &[u8], options: &Options) -> Result<Self, Problems> {
        let mut remarks = Remarks::default();
        let content = read_text(&text::decode(bytes), options, &mut remarks)
            .map_err(|cause| Problems::of_file(&options.file.display().to_string(), cause))?;
        if options.terrain.is_some() && !matches!(content, Content::Tables(_)) {
            remarks.warn("--terrain does nothing here: it is for an encounter table");
        }
        Ok(Self { content, remarks, title: options.title() })
    }

    /// The text of a scene, for a map, or else of a ruleset.
    pub(crate) fn to_ron(&self, base: &Base) -> String {
        match &self.content {
            Content::Maps(maps) => map::write(maps, &self.title, base),
            Content::Creatures(creatures) => creature::write(creatures, base),
            Content::Tables(tables) => table::write(tables, base),
        }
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
    let words = Vocabulary::new(options)?;
    let start = text.trim_start();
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
        creature::read(&records, &options.base.rules, remarks)
    } else if records.iter().copied().any(table::foundry::recognises) {
        table::finish(table::foundry::read(&records, remarks), options, words, remarks)
    } else {
        Err(format!("it holds no map, creature or table. {KNOWN_KINDS}"))
    }
}
