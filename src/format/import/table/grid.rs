//! Finds where tables begin and end among rows of cells.

use super::faces::{self, FaceRange};
use crate::format::{
    import::Remarks,
    wording::{self, one_line},
};

/// Cells further to the right are not read.
const MAX_COLUMNS: usize = 100;

pub(super) type TableFinder = Vec<CellRow>;

#[derive(Clone, Default)]
pub(super) struct CellRow {
    pub(super) number: usize,
    pub(super) cells: Vec<String>,
    /// The faces that each cell names, if it is a range.
    pub(super) faces: Vec<Option<Vec<FaceRange>>>,
}

impl CellRow {
    pub(super) fn new<'a>(number: usize, cells: impl IntoIterator<Item = &'a str>) -> Self {
        let cells: Vec<String> = cells.into_iter().take(MAX_COLUMNS).map(one_line).collect();
        Self { number, faces: cells.iter().map(|cell| faces::parse(cell)).collect(), cells }
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn spans(&self, column: usize) -> &[FaceRange] {
        self.faces.get(column).and_then(Option::as_deref).unwrap_or_default()
    }

    /// Whether a cell is a range, or was one before a spreadsheet got at it.
    pub(super) fn has_roll(&self, column: usize) -> bool {
        !self.spans(column).is_empty() || faces::is_date(self.cell(column))
    }

    fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|column| !faces::is_blank(self.cell(*column)))
    }

    pub(super) fn is_entry(&self) -> bool {
        let is_text =
            |column| !self.has_roll(column) && self.cell(column).contains(char::is_alphabetic);
        self.filled().any(|column| self.has_roll(column)) && self.filled().any(is_text)
    }

    /// Whether it starts with a mistyped range, and so is no header.
    fn is_slip(&self) -> bool {
        self.cell(0).starts_with(|c: char| c.is_ascii_digit())
            && !self.cell(0).contains(char::is_alphabetic)
            && self.filled().count() > 1
    }

    /// Whether it takes up faces that the others have.
    fn is_rival_of(&self, others: &[Self]) -> bool {
        let column = (0..self.cells.len()).find(|column| self.has_roll(*column)).unwrap_or(0);
        let holds = |(first, last): &FaceRange, face: u32| (*first..=*last.max(first)).contains(&face);
        let mut earlier = others.iter().flat_map(|other| other.spans(column));
        earlier.any(|span| {
            self.spans(column).iter().any(|own| holds(span, own.0) || holds(own, span.0))
        })
    }
}

/// The entries under one header.
#[derive(Default)]
pub(super) struct TableBlock {
    pub(super) title: String,
    pub(super) header: CellRow,
    pub(super) lines: Vec<CellRow>,
}

/// A new table begins where, after a line that is no entry, the ranges start over.
pub(super) fn blocks(grid: TableFinder, remarks: &mut Remarks) -> Vec<TableBlock> {
    let (mut blocks, mut between, mut skipped) = (Vec::<TableBlock>::new(), Vec::new(), Vec::new());
    let mut skip = |lines: Vec<CellRow>, header: &CellRow| {
        let lost =
            lines.into_iter().filter(|it| it.filled().count() > 0 && it.cells != header.cells);
        skipped.extend(lost.map(|line| line.number));
    };
    for line in grid {
        // A title may have a date beside it, and the header comes after it.
        let is_dated_title = blocks.is_empty()
            && line.faces.iter().all(Option::is_none)
            && line.cells.iter().any(|cell| cell.ends_with(':'));
        if !line.is_entry() || is_dated_title {
            between.push(line);
            continue;
        }
        let before = std::mem::take(&mut between);
        match blocks.last_mut() {
            Some(block) if before.is_empty() || !line.is_rival_of(&block.lines) => {
                skip(before, &block.header);
                block.lines.push(line);
            }
            _ => {
                let (slips, before): (Vec<_>, Vec<_>) = before.into_iter().partition(CellRow::is_slip);
                skip(slips, &CellRow::default());
                blocks.push(TableBlock::after(&before, line));
            }
        }
    }
    if let Some(block) = blocks.last() {
        skip(between, &block.header);
    }
    if !skipped.is_empty() {
        let lines = wording::lines(&skipped);
        remarks.warn(format!("{lines}: skipped, for want of a range or a text"));
    }
    blocks
}

impl TableBlock {
    fn after(before: &[CellRow], first: CellRow) -> Self {
        // An entry that is met nowhere has dashes, and is not the header.
        let is_unmet =
            |line: &CellRow| line.cells.iter().any(|it| !it.is_empty() && faces::is_blank(it));
        let header = before.iter().rev().find(|line| line.filled().count() > 1);
        let above = |line: &&CellRow| header.is_none_or(|header| line.number <= header.number);
        let titles =
            before.iter().filter(above).filter(|it| it.filled().count() == 1 && !is_unmet(it));
        let mut titles = titles.map(|line| line.cells.concat());
        let title = titles.rfind(|title| !title.starts_with('#')).unwrap_or_default();
        Self { title, header: header.cloned().unwrap_or_default(), lines: vec![first] }
    }
}
