//! Reads other tools' maps, creatures and encounter tables into a scene patch.
//!
//! A [`Batch`] reads files into typed results, and states them as one patch. That is laid over the
//! open game, or over an empty one to make a scene.

mod batch;
mod creature;
mod data;
mod detect;
mod json;
mod map;
mod namer;
mod output;
mod plurals;
mod report;
mod table;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

pub(crate) use self::{
    batch::{Batch, ImportSource, Staging},
    map::RawMap,
    output::Base,
    table::D100Table,
};
#[cfg(feature = "gui")]
pub(crate) use self::{
    table::link_for,
    vocabulary::{NO_TERRAIN, lands, usual_terrain},
};
use super::{Problems, text};
use crate::rules::{Ruleset, creature::Creature};

/// A [`ImportSource`], and the rules that it is read for.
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

/// What a file holds.
pub(crate) enum Content {
    /// A map for each level.
    Maps(Vec<RawMap>),
    Creatures(Vec<Creature>),
    Tables(Vec<D100Table>),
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
            problems.0[0].message += &format!(". {}", detect::KNOWN_KINDS);
            problems
        })?;
        let content = detect::read_text(&text, options, &mut remarks)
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

    pub(crate) fn tables(&self) -> &[D100Table] {
        if let Content::Tables(tables) = &self.content { tables } else { &[] }
    }
}
