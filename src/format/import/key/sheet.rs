//! A key as a spreadsheet or a Markdown table, with a `Hex` column.

use super::Entry;
use super::body::{Reader, is_yes};
use super::number::Number;
use crate::format::prelude::*;
use crate::rules::map::Found;

#[derive(Clone, PartialEq)]
enum Column {
    Hex,
    Title,
    Players,
    Found,
    /// A yes says that the entry is found so. Any other words are a secret.
    Flag(Found),
    /// With its heading, if that says more than that it is prose.
    Secret(Option<String>),
    /// It is kept with an entry, but makes none.
    Fact(String),
    Unused,
}

impl Column {
    fn headed(heading: &str) -> Self {
        match (names::letters(heading).as_str(), Reader::labelled(heading)) {
            (_, Some(Reader::Players)) => Self::Players,
            ("hidden", _) => Self::Flag(Found::Hidden),
            ("secret" | "gmonly", _) => Self::Flag(Found::Secret),
            (_, Some(Reader::Gm))
            | (
                "" | "description" | "notes" | "note" | "details" | "text" | "contents" | "key",
                _,
            ) => Self::Secret(None),
            ("hex" | "hexes" | "hexnumber" | "hexno" | "hexid" | "hexref", _) => Self::Hex,
            ("name" | "title" | "location" | "place" | "site" | "hexname", _) => Self::Title,
            ("found", _) => Self::Found,
            ("x" | "y" | "col" | "column" | "row" | "terrain" | "biome", _) => Self::Unused,
            ("region" | "climate" | "elevation" | "icon" | "road" | "river" | "explored", _) => {
                Self::Fact(heading.into())
            }
            _ => Self::Secret(Some(heading.into())),
        }
    }
}

/// The entries, and the lines of rows that have no hex number. None if there is no `Hex` column.
/// A Markdown table may be only the index of the entries `in_prose`, so it must have more.
pub(super) fn read(text: &str, in_prose: usize) -> Option<(Vec<Entry>, Vec<usize>)> {
    let read = |separator| read_rows(&rows(text, separator));
    let table = read(b'|').filter(|(entries, _)| in_prose == 0 || entries.len() > in_prose);
    let readings = [b'\t', b';', b','].into_iter().filter_map(read).chain(table);
    readings.max_by_key(|(entries, _)| entries.len())
}

/// With their line numbers, from the header on.
fn rows(text: &str, separator: u8) -> Vec<(usize, Vec<String>)> {
    const BAR: &str = "\u{e000}";
    let is_header = |line: &&str| {
        let cells = line.split(char::from(separator));
        cells.clone().count() > 1
            && cells.into_iter().any(|cell| cell.len() < 20 && Column::headed(cell) == Column::Hex)
    };
    let Some(first) = text.lines().position(|line| is_header(&line)) else { return Vec::new() };
    let is_markdown = separator == b'|';
    let mask_links = |line: &str| {
        let mask = |part: &str| {
            part.split_once("]]")
                .map_or(part.into(), |(link, rest)| format!("{}]]{rest}", link.replace('|', BAR)))
        };
        line.split("[[").map(mask).join("[[")
    };
    let mut lines = text.lines().skip(first);
    let text = if is_markdown {
        lines.map(|line| mask_links(&line.replace("\\|", BAR))).join("\n")
    } else {
        lines.join("\n")
    };
    let mut reader = csv::ReaderBuilder::new();
    reader.delimiter(separator).has_headers(false).flexible(true).quoting(!is_markdown);
    let row = |record: csv::StringRecord| {
        let cells = record
            .iter()
            .map(|cell| cell.replace(BAR, "|").replace("<br>", "\n").trim().to_owned());
        (first + record.position().map_or(0, |at| at.line() as usize), cells.collect())
    };
    reader.from_reader(text.as_bytes()).records().flatten().map(row).collect()
}

fn read_rows(rows: &[(usize, Vec<String>)]) -> Option<(Vec<Entry>, Vec<usize>)> {
    let (mut columns, mut entries, mut strays, mut numbered) =
        (Vec::new(), Vec::new(), Vec::new(), 0);
    for (line, cells) in rows {
        let hex = columns.iter().zip(cells).find(|(column, _)| **column == Column::Hex);
        if let Some((number, rest)) =
            hex.and_then(|(_, cell)| Number::expected(cell.trim_matches(['*', '_', '`'])))
        {
            numbered += 1;
            entries.extend(entry(number, rest, columns.iter().zip(cells)));
        } else if cells.len() > 1 && cells.iter().any(|cell| Column::headed(cell) == Column::Hex) {
            columns = cells.iter().map(|cell| Column::headed(cell)).collect();
        } else if cells.len() > 1 && cells.iter().any(|cell| cell.contains(char::is_alphanumeric)) {
            strays.push(*line);
        }
    }
    // A spreadsheet that has 5.02 for 05.02 has 5.1 for 05.10.
    let row_of =
        |entry: &Entry| entry.number.written.split_once('.').map(|(_, row)| row.to_owned());
    if entries.iter().filter_map(row_of).any(|row| row.starts_with('0') && row.len() == 2) {
        let short =
            entries.iter_mut().filter(|entry| row_of(entry).is_some_and(|row| row.len() == 1));
        short.for_each(|entry| entry.number.at[1] *= 10);
    }
    (numbered > 0).then_some((entries, strays))
}

fn entry<'a>(
    number: Number,
    rest: &'a str,
    cells: impl Iterator<Item = (&'a Column, &'a String)>,
) -> Option<Entry> {
    let (mut title, mut found) = (rest.trim_matches([' ', ':', '-', '*']), None);
    let (mut text, mut secret, mut facts) = (Vec::new(), Vec::new(), Vec::new());
    for (column, cell) in cells.filter(|(_, cell)| cell.contains(char::is_alphanumeric)) {
        match column {
            Column::Title if title.is_empty() => title = cell.trim_matches(['*', '_']),
            Column::Players => text.push(cell.as_str()),
            Column::Found if Found::named(cell).is_some() => found = Found::named(cell),
            Column::Found => facts.push(format!("**Found:** {cell}")),
            Column::Flag(how) if is_yes(cell) => {
                found = found.filter(|it| *it == Found::Secret).or(Some(*how))
            }
            Column::Flag(_)
                if ["no", "n", "false", "0"].contains(&cell.to_lowercase().as_str()) => {}
            Column::Title | Column::Flag(_) | Column::Secret(None) => secret.push((None, cell)),
            Column::Secret(heading) => secret.push((heading.as_ref(), cell)),
            Column::Fact(heading) => facts.push(format!("**{heading}:** {cell}")),
            Column::Hex | Column::Unused => {}
        }
    }
    if title.is_empty() && text.is_empty() && secret.is_empty() {
        return None;
    }
    let headed = |(heading, cell): &(Option<&String>, &String)| match heading {
        Some(heading) if secret.len() > 1 => format!("**{heading}:** {cell}"),
        _ => (*cell).clone(),
    };
    let entry = Entry::new(
        number,
        title,
        text.join("\n\n"),
        secret.iter().map(headed).chain(facts).join("\n\n"),
    );
    Some(Entry { found: found.or(entry.found), ..entry })
}
