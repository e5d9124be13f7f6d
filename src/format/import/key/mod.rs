//! Hex keys: telling one from a map or a table, and fitting its entries to a map's sites.

mod body;
pub(crate) mod export;
mod number;
mod placing;
mod prose;
mod revising;
mod sheet;
mod title;

use std::fs;
use std::path::Path;

use number::Number;
pub(super) use placing::{add_to, fit, keyed_map};

use super::{Content, Reading, Remarks};
use crate::format::prelude::*;
use crate::format::{problem, text};
use crate::rules::map::Found;

#[derive(Clone, Default)]
pub(crate) struct Entry {
    number: Number,
    pub(crate) title: String,
    pub(crate) text: String,
    pub(crate) secret: String,
    pub(crate) found: Option<Found>,
    /// What an export has under its heading.
    comment: Option<String>,
    /// Where it is on the map, once it has been [fitted](fit).
    at: Cell,
}

impl Entry {
    fn new(number: Number, title: &str, mut text: String, secret: String) -> Self {
        let (title, found, mut asides) = title::read(title);
        let opening = title::marking(&secret)
            .filter(|(_, remark)| secret.trim_start_matches(['*', '_']).starts_with(remark));
        let found = found.or(opening.map(|(found, _)| found));
        asides
            .extend(title::cut_comments(&mut text).into_iter().chain(body::cut_asides(&mut text)));
        let secret = [secret].into_iter().chain(asides).filter(|it| !it.is_empty()).join("\n\n");
        Self { number, title, text, secret, found, ..Self::default() }
    }

    /// One for each hex of a title such as `0807, 0808 Lake`.
    fn for_each_hex(self) -> Vec<Self> {
        let (mut numbers, mut title) = (vec![self.number.clone()], self.title.as_str());
        while let Some((number, rest)) =
            Number::starting(title.trim_start_matches("and ").trim_start_matches(['&', '/', ' ']))
            && number.is_sure
            && self.comment.is_none()
            && numbers.len() < 20
        {
            title = title::trimmed(rest);
            numbers.push(number);
        }
        numbers
            .into_iter()
            .map(|number| Self { number, title: title.into(), ..self.clone() })
            .collect()
    }

    fn is_blank(&self) -> bool {
        self.comment.is_none()
            && [&self.title, &self.text, &self.secret].iter().all(|it| it.is_empty())
    }

    /// As its file has it.
    pub(crate) fn number(&self) -> &str {
        &self.number.written
    }
}

#[derive(Default)]
pub(crate) struct Key {
    pub(crate) entries: Vec<Entry>,
    /// How many hexes get an entry from it, and none from an earlier file.
    pub(super) keyed: usize,
}

/// A text read as a key, which it may not be.
pub(super) struct Candidate {
    entries: Vec<Entry>,
    warnings: Vec<String>,
    /// It is likelier to be a key than a map or a table.
    pub(super) is_likely: bool,
}

/// Whether lines begin with 1, 2, 3 and so on, as those of a long table do until they look like hex numbers.
fn counts_from_one(text: &str) -> bool {
    const ENOUGH: usize = 100;
    let number = |line: &str| {
        line.trim_start_matches(['|', ' ', '"'])
            .split(|c: char| !c.is_ascii_digit())
            .next()?
            .parse::<usize>()
            .ok()
    };
    text.lines().filter_map(number).take(ENOUGH).eq(1..=ENOUGH)
}

impl Candidate {
    /// `looks_like_map` says that Text Mapper could read it.
    pub(super) fn of(text: &str, stem: &str, looks_like_map: bool) -> Option<Self> {
        let (mut entries, mut strays) = prose::read(text);
        let sheet = sheet::read(text, entries.len());
        let is_sheet = sheet.is_some();
        if let Some(sheet) = sheet {
            (entries, strays) = sheet;
        } else if looks_like_map && !prose::is_more_prose_than_map(text) {
            return None;
        }
        let is_own = |own: &Number| {
            entries.len() < 2
                && (own.is_sure || !entries.is_empty())
                && entries.iter().all(|it| it.number.at == own.at)
        };
        if let Some(own) = Number::in_file_name(stem).filter(|own| !is_sheet && is_own(own)) {
            let alone = prose::read_one(own, stem, text).filter(|whole| {
                let lacks_title = |it: &Entry| {
                    it.title.is_empty() && it.comment.is_none() && !whole.title.is_empty()
                };
                !strays.is_empty() || entries.iter().all(lacks_title)
            });
            (entries, strays) = (alone.map_or(entries, |entry| vec![entry]), Vec::new());
        }
        entries.retain(|entry| !entry.is_blank());
        let has_numbers = entries.len() > 1 || entries.iter().any(|it| it.number.is_sure);
        let is_likely = is_sheet || has_numbers && !counts_from_one(text);
        let warning = (!strays.is_empty())
            .then(|| format!("{}: left out, as part of no hex", problem::lines(&strays)));
        (is_sheet || !entries.is_empty()).then(|| Self {
            entries,
            warnings: Vec::from_iter(warning),
            is_likely,
        })
    }

    pub(super) fn finish(self, remarks: &mut Remarks) -> Reading {
        remarks.warnings.extend(self.warnings);
        finish(self.entries)
    }
}

fn finish(entries: Vec<Entry>) -> Reading {
    Limit::SITES.check(entries.len())?;
    let entries = entries.into_iter().flat_map(Entry::for_each_hex).collect_vec();
    if entries.is_empty() {
        return Err("no hex in it has a title or any prose".into());
    }
    Ok(Content::Key(Key { entries, keyed: 0 }))
}

/// A folder with a file for each hex. Its own folders are read too, one level down.
pub(super) fn read_folder(folder: &Path, remarks: &mut Remarks) -> Result<Content, Problems> {
    let (mut entries, mut unnumbered, mut size) = (Vec::new(), Vec::new(), 0);
    let fault = |cause: String| Problems::of_file(folder.display(), cause);
    let listed = |folder: &Path| {
        let all =
            fs::read_dir(folder).map_err(|error| Problems::unreadable(folder.display(), error))?;
        let shown = all.flatten().filter(|it| !it.file_name().to_string_lossy().starts_with('.'));
        Ok::<_, Problems>(
            shown.take(Limit::KEY_FILES.max + 1).map(|it| it.path()).sorted().collect_vec(),
        )
    };
    let mut files = Vec::new();
    for path in listed(folder)? {
        files.extend(if path.is_dir() { listed(&path)? } else { vec![path] });
        Limit::KEY_FILES.check(files.len()).map_err(fault)?;
    }
    for file in files {
        let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_text = file.is_file() && ["md", "markdown", "txt"].contains(&ending.as_str());
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        match Number::in_file_name(&stem).filter(|_| is_text) {
            Some(number) => {
                let text = text::read_file(&file)
                    .map_err(|error| Problems::unreadable(file.display(), error))?;
                size += text.len() as u64;
                text::check_size(size, text::MAX_MEGABYTES)
                    .map_err(|error| fault(error.to_string()))?;
                entries.extend(prose::read_one(number, &stem, &text));
            }
            None => unnumbered.push(file.file_name().unwrap_or_default().display().to_string()),
        }
    }
    if !unnumbered.is_empty() {
        remarks.warn(format!(
            "left out, as no Markdown or text file with a hex number in its name: {}",
            some_of(unnumbered)
        ));
    }
    finish(entries).map_err(|cause| {
        fault(format!("{cause}. A folder is read as a key, with files such as 0302-mill.md"))
    })
}
