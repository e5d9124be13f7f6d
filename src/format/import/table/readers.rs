//! Finds the rows of tables in a spreadsheet or in Markdown.

use super::columns::{CellGrid, CellRow};
use super::odds::DASHES;
use super::{is_title, odds};
use crate::format::import::{Vocabulary, pattern};

/// Japanese and Chinese often write digits, and the d of dice, at full width.
pub(super) fn with_plain_digits(text: &str) -> String {
    let plain = |c| match c {
        '０'..='９' | 'ｄ' | 'Ｄ' | '＋' => {
            char::from_u32(u32::from(c) - u32::from('０') + u32::from('0')).unwrap_or(c)
        }
        _ => c,
    };
    text.chars().map(plain).collect()
}

/// `2 wolves` has a number, but `2: Wolves` a range, and so have items that count up from 1.
fn have_ranges(items: &[String]) -> bool {
    let marked =
        items.iter().filter(|it| pattern!(r"^[*(]*[0-9][-–0-9+]*(?:[.:)*]| [-–—] )").is_match(it));
    let first_face = |item: &String| odds::parse(list_item(item)?[0])?.first().map(|it| it.0);
    let counts_up = |faces: Vec<u32>| {
        (faces.first() == Some(&1) || faces.len() > 4)
            && faces.iter().filter(|it| **it > 0).is_sorted_by(|a, b| a < b)
    };
    2 * marked.count() > items.len()
        || items.iter().map(first_face).collect::<Option<_>>().is_some_and(counts_up)
}

/// Under a table's title, a list of bullets with no ranges is numbered from 1.
pub(super) fn with_bullets_numbered(text: &str, words: &Vocabulary) -> String {
    let bullet = |line: &str| {
        ["- ", "* ", "+ ", "• "].iter().find_map(|it| line.strip_prefix(it)).map(String::from)
    };
    let is_in_list = |line: &str| {
        bullet(line).is_some() || line.trim().is_empty() || line.starts_with([' ', '\t'])
    };
    let mut lines = Vec::from_iter(text.lines().map(String::from));
    let (mut is_titled, mut has_heading) = (false, false);
    for run in lines.chunk_by_mut(|a, b| is_in_list(a) && is_in_list(b)) {
        if !is_in_list(&run[0]) {
            let (is_heading, title) =
                (run[0].starts_with('#'), run[0].trim_matches(['#', '*', ':', ' ']));
            let is_row = run[0].contains('|') || list_item(&run[0]).is_some();
            has_heading = !is_row && (is_heading || has_heading);
            is_titled = !is_row
                && (is_titled && has_heading && !is_heading
                    || title.len() < 80
                        && (is_title(title, words)
                            || is_heading && odds::dice_in(title).is_some()));
            continue;
        }
        let bullets = Vec::from_iter(run.iter().filter_map(|line| bullet(line)));
        let (is_list, has_ranges) = (!bullets.is_empty(), have_ranges(&bullets));
        let items = run.iter_mut().filter_map(|line| Some((bullet(line)?, line)));
        for (face, (item, line)) in (1..).zip(items).filter(|_| is_titled && !has_ranges) {
            *line = format!("{face}. {item}");
        }
        is_titled &= !is_list;
    }
    lines.join("\n")
}

/// The text as cells, once for each separator that it might have.
pub(super) fn spreadsheet_grids(text: &str) -> impl Iterator<Item = CellGrid> {
    [b',', b';', b'\t'].into_iter().map(move |separator| read_spreadsheet(text, separator))
}

fn read_spreadsheet(text: &str, separator: u8) -> CellGrid {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut grid = CellGrid::new();
    for record in reader.records().flatten() {
        let (byte, line) = record.position().map_or((0, 0), |at| (at.byte(), at.line()));
        // The reader passes over empty lines, which may part two tables.
        let empty = text.bytes().skip(byte as usize).take_while(|byte| *byte == b'\n').count();
        grid.extend((empty > 0).then(CellRow::default));
        let first = record.get(0).unwrap_or_default().to_lowercase();
        if !first.starts_with("sep=") {
            grid.push(CellRow::new(line as usize + empty, &record));
        }
    }
    grid
}

const EMPHASIS: [char; 4] = ['*', '`', '_', ' '];

/// A grid for each table and each list.
pub(super) fn markdown_grids(text: &str) -> Vec<CellGrid> {
    let (mut grids, mut open) = (Vec::new(), Open::default());
    let mut title: Option<NextTitle> = None;
    for (number, raw) in (1..).zip(text.lines()) {
        let line = raw.trim_start_matches(['>', ' ', '\t']).trim_end();
        let is_indented = raw.starts_with([' ', '\t']) && !line.is_empty();
        let item = list_item(line).map(|cells| CellRow::new(number, cells));
        let indent = raw.trim_start_matches('>').chars().take_while(|c| c.is_whitespace());
        let indent: usize = indent.map(|c| if c == '\t' { 4 } else { 1 }).sum();
        let inner = list_item(line)
            .map(|[_, text]| text)
            .or(line.strip_prefix(['-', '*', '+']).and_then(|it| it.strip_prefix(' ')));
        if let Some((inner, outer)) = inner.zip(open.rows.last_mut())
            && indent >= open.indent + 2
            && !open.is_piped
            && !open.is_prose_since
        {
            outer.sublist.push(inner.into());
            continue;
        }
        let is_piped = line.starts_with('|') || item.is_none() && line.contains(" | ");
        let row = if is_piped { Some(table_row(number, line)) } else { item };
        if let Some(row) = row {
            if !open.goes_on_with(&row, is_piped) {
                grids.extend(open.close());
                (open.is_piped, open.title) = (is_piped, title.take().map(|it| it.line));
                open.indent = indent;
            }
            title = None;
            open.push(row);
        } else if let Some(id) = line.strip_prefix('^') {
            // Obsidian names a block on the line after it.
            open.title.get_or_insert_with(|| CellRow::new(0, [id]));
        } else if is_indented && !open.is_piped && !open.is_broken {
            let wrapped = open.rows.last_mut().and_then(|row| row.cells.last_mut());
            wrapped.into_iter().for_each(|text| *text += &format!(" {line}"));
        } else {
            open.is_broken = true;
            open.is_prose_since |= !line.is_empty();
            let (is_heading, words) =
                (line.starts_with('#'), line.trim_matches(['#', '*', ':', ' ']));
            let is_name = is_heading
                || words.split(' ').count() <= 6 && title.as_ref().is_none_or(|it| !it.is_heading);
            if is_name && words.contains(char::is_alphabetic) {
                title = Some(NextTitle { line: CellRow::new(0, [words]), is_heading });
            }
        }
    }
    grids.extend(open.close());
    grids
}

/// What the next table or list will be called. A short line of prose does not displace a heading.
struct NextTitle {
    line: CellRow,
    is_heading: bool,
}

/// The table or the list that is being read.
#[derive(Default)]
struct Open {
    title: Option<CellRow>,
    rows: CellGrid,
    is_piped: bool,
    /// Something else has come since its last row.
    is_broken: bool,
    /// And that was more than blank lines.
    is_prose_since: bool,
    /// That of its first row.
    indent: usize,
}

impl Open {
    fn goes_on_with(&self, row: &CellRow, is_piped: bool) -> bool {
        let (Some(first), Some(last)) = (self.rows.first(), self.rows.last()) else { return false };
        let face = |row: &CellRow| row.spans(0).first().map(|(face, _)| *face).filter(|it| *it > 0);
        let goes_back = face(row).is_some() && face(row) <= face(last);
        let starts_over =
            row.spans(0) == first.spans(0) || face(row) == Some(1) || self.is_broken && goes_back;
        match (self.is_piped, is_piped) {
            (true, true) => !self.is_broken || row.is_entry() && !starts_over,
            (false, false) => !starts_over || !self.is_broken && row.spans(0) == last.spans(0),
            _ => false,
        }
    }

    fn push(&mut self, row: CellRow) {
        (self.is_broken, self.is_prose_since) = (false, false);
        let is_rule = |cell: &String| cell.chars().all(|c| "-: ".contains(c));
        if !row.cells.iter().all(is_rule) {
            self.rows.push(row);
        }
    }

    fn close(&mut self) -> Option<CellGrid> {
        let Self { title, mut rows, is_piped, .. } = std::mem::take(self);
        // Markdown lets every item be "1."
        if !is_piped && rows.iter().all(|row| row.spans(0) == [(1, 1)]) {
            (1..).zip(&mut rows).for_each(|(face, row)| row.faces[0] = Some(vec![(face, face)]));
        }
        // One numbered line is likelier to be prose than a list.
        (is_piped || rows.len() > 1).then(|| title.into_iter().chain(rows).collect())
    }
}

fn table_row(number: usize, line: &str) -> CellRow {
    // A bar that is escaped, or in a [[link|alias]], parts no cells.
    let (mut cells, mut cell) = (Vec::new(), String::new());
    let mut is_in_link = false;
    for c in line.strip_prefix('|').unwrap_or(line).chars() {
        is_in_link = c != ']' && (is_in_link || c == '[' && cell.ends_with('['));
        if c == '|' && cell.ends_with('\\') {
            cell.pop();
        } else if c == '|' && !is_in_link {
            cells.push(std::mem::take(&mut cell));
            continue;
        }
        cell.push(c);
    }
    cells.push(cell);
    CellRow::new(number, cells.iter().map(|cell| cell.trim_matches(EMPHASIS)))
}

/// The range and the text of `3. Wolves`, `01–07: Wolves` or `- **4** Wolves`.
fn list_item(line: &str) -> Option<[&str; 2]> {
    let line = line.trim_start_matches(['-', '*', '+', '•', '(', ' ']);
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let mut end = digits(line);
    let dashed = line[end..].trim_start().strip_prefix(DASHES).map(str::trim_start);
    if let Some(last) = dashed.filter(|last| digits(last) > 0) {
        let longer = line.len() - last.len() + digits(last);
        // Not in "1 - 2d6 goblins".
        let (range, rest) = line.split_at(longer);
        if !rest.starts_with(char::is_alphabetic) && odds::parse(range).is_some() {
            end = longer;
        }
    }
    end += usize::from(line[end..].starts_with('+'));
    let (range, rest) = line.split_at(end);
    let text = rest.trim_start_matches(|c: char| {
        ".):*".contains(c) || c.is_whitespace() || DASHES.contains(&c)
    });
    let is_apart = text.len() < rest.len() && !text.starts_with([',', ';', '|']);
    (is_apart && odds::parse(range).is_some() && text.contains(char::is_alphabetic))
        .then_some([range, text])
}
