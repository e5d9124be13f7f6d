//! Finds the tables among rows of cells: where each begins and ends, and what its columns are for.

use std::collections::HashMap;

use super::odds::FaceRange;
use super::{RawTable, TableRow, is_title, listed_in, odds, terrains_of};
use crate::format::import::{Remarks, Vocabulary};
use crate::format::prelude::*;
use crate::format::problem;

/// Cells further to the right are not read.
const MAX_COLUMNS: usize = 100;

pub(super) type CellGrid = Vec<CellRow>;

#[derive(Clone, Default)]
pub(super) struct CellRow {
    number: usize,
    pub(super) cells: Vec<String>,
    /// The faces that each cell names, if it is a range.
    pub(super) faces: Vec<Option<Vec<FaceRange>>>,
    /// The items of a list inside it.
    pub(super) sublist: Vec<String>,
}

impl CellRow {
    pub(super) fn new<'a>(number: usize, cells: impl IntoIterator<Item = &'a str>) -> Self {
        let cells: Vec<String> = cells.into_iter().take(MAX_COLUMNS).map(one_line).collect();
        Self {
            number,
            faces: cells.iter().map(|cell| odds::parse(cell)).collect(),
            cells,
            sublist: Vec::new(),
        }
    }

    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub(super) fn spans(&self, column: usize) -> &[FaceRange] {
        self.faces.get(column).and_then(Option::as_deref).unwrap_or_default()
    }

    /// Whether a cell is a range, or was one before a spreadsheet got at it.
    fn has_roll(&self, column: usize) -> bool {
        !self.spans(column).is_empty() || odds::is_date(self.cell(column))
    }

    fn filled(&self) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(|column| !odds::is_blank(self.cell(*column)))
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

    fn is_header(&self) -> bool {
        let is_known = |cell: &String| {
            [CREATURE, WEIGHT, PLACE]
                .iter()
                .flat_map(|it| it.split(' '))
                .contains(&essence(cell).as_str())
        };
        self.dice_column().is_some() || self.filled().count() > 1 && self.cells.iter().any(is_known)
    }

    /// The column that it heads as that of the dice.
    fn dice_column(&self) -> Option<usize> {
        let is_dice = |column: &usize| is_dice_heading(self.cell(*column));
        self.filled().find(is_dice).filter(|_| self.filled().count() > 1 && !self.is_entry())
    }

    /// Whether it takes up faces that the others have. Those in the middle of a long table are
    /// not asked, so that the time stays in step with its size.
    fn is_rival_of(&self, others: &[Self]) -> bool {
        let column = (0..self.cells.len()).find(|column| self.has_roll(*column)).unwrap_or(0);
        let holds =
            |(first, last): &FaceRange, face: u32| (*first..=*last.max(first)).contains(&face);
        let ends = others.iter().take(50).chain(others.iter().rev().take(50));
        let mut earlier = ends.flat_map(|other| other.spans(column));
        earlier.any(|span| {
            self.spans(column).iter().any(|own| holds(span, own.0) || holds(own, span.0))
        })
    }
}

/// The entries under one header.
#[derive(Default)]
pub(super) struct TableBlock {
    title: String,
    header: CellRow,
    lines: Vec<CellRow>,
    /// The column that says how many there are.
    number: Option<usize>,
}

fn is_dice_heading(cell: &str) -> bool {
    let is_dice = |dice: String| essence(&dice) == essence(&odds::with_english_dice(cell));
    ROLL.split(' ').contains(&essence(cell).as_str()) || odds::dice_in(cell).is_some_and(is_dice)
}

/// A new table begins where, after a line that is no entry, the ranges start over.
pub(super) fn blocks(grid: CellGrid, words: &Vocabulary, remarks: &mut Remarks) -> Vec<TableBlock> {
    let (mut blocks, mut between, mut skipped) = (Vec::<TableBlock>::new(), Vec::new(), Vec::new());
    let mut skip = |lines: Vec<CellRow>, header: &CellRow| {
        let lost =
            lines.into_iter().filter(|it| it.filled().count() > 0 && it.cells != header.cells);
        skipped.extend(lost.map(|line| line.number));
    };
    let mut grid = std::collections::VecDeque::from(grid);
    while let Some(line) = grid.pop_front() {
        // A title may have a year or a page beside it, but nothing in the column of the dice.
        let mut below = grid.iter().take(4).take_while(|it| !it.is_entry());
        let is_above_header = !line.has_roll(0)
            && below.find_map(CellRow::dice_column).is_some_and(|it| !line.has_roll(it));
        // A title may have a date beside it, and the header comes after it.
        let is_dated_title = blocks.is_empty()
            && line.faces.iter().all(Option::is_none)
            && line.cells.iter().any(|cell| cell.ends_with(':'));
        if !line.is_entry() || is_dated_title || is_above_header {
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
                // A first entry with a faulty range comes between the header and this line.
                let header =
                    before.iter().rposition(CellRow::is_header).map(|at| before[at].number);
                let is_faulty = |it: &CellRow| {
                    it.is_slip()
                        || header.is_some_and(|header| {
                            it.number > header
                                && it.cells.iter().filter(|cell| !cell.is_empty()).count() > 1
                                && !it
                                    .cells
                                    .iter()
                                    .any(|cell| !cell.is_empty() && odds::is_blank(cell))
                        })
                };
                let (slips, before): (Vec<_>, Vec<_>) = before.into_iter().partition(is_faulty);
                skip(slips, &CellRow::default());
                blocks.push(TableBlock::after(&before, line, words));
            }
        }
    }
    blocks.iter_mut().for_each(|block| block.number = block.number_column());
    if let Some(block) = blocks.last() {
        skip(between, &block.header);
    }
    if !skipped.is_empty() {
        let lines = problem::lines(&skipped);
        remarks.warn(format!("{lines}: skipped, for want of a range or a text"));
    }
    blocks
}

impl TableBlock {
    fn after(before: &[CellRow], first: CellRow, words: &Vocabulary) -> Self {
        // An entry that is met nowhere has dashes, and is not the header.
        let is_unmet =
            |line: &CellRow| line.cells.iter().any(|it| !it.is_empty() && odds::is_blank(it));
        let header = before.iter().rfind(|line| line.is_header());
        let header = header.or(before.iter().rfind(|line| line.filled().count() > 1));
        let above = |line: &&CellRow| header.is_none_or(|header| line.number <= header.number);
        let is_header = |line: &CellRow| header.is_some_and(|header| line.number == header.number);
        // Of the lines above, the last of those that look most like a title. Others are advice.
        let titles = before
            .iter()
            .filter(above)
            .filter(|it| !is_header(it) && !is_unmet(it))
            .filter_map(|line| {
                let text = line.cell(line.filled().next()?);
                let (is_plain, is_short) =
                    (is_title(text, words), text.split(' ').count() <= 6 && !text.ends_with('.'));
                ((is_plain || line.filled().count() == 1) && !text.starts_with('#'))
                    .then_some(((is_plain, is_short), text))
            });
        let title =
            titles.max_by_key(|(likeness, _)| *likeness).map_or("", |(_, text)| text).into();
        Self {
            title,
            header: header.cloned().unwrap_or_default(),
            lines: vec![first],
            number: None,
        }
    }

    fn is_headed(&self, column: usize, names: &str) -> bool {
        names.split(' ').contains(&essence(self.header.cell(column)).as_str())
    }

    fn headed(&self, names: &str) -> Option<usize> {
        (0..self.header.cells.len()).find(|column| self.is_headed(*column, names))
    }

    /// A first column that is headed `No.` numbers the rows, unless it has dice in it, or the
    /// dice have a column of their own and it does not count up.
    fn number_column(&self) -> Option<usize> {
        let is_heading = |it: &usize| self.is_headed(*it, NUMBER) || self.header.cell(*it) == "#";
        let has_dice = self.lines.iter().any(|line| odds::dice_in(line.cell(0)).is_some());
        let counts_up = (1..).zip(&self.lines).all(|(row, line)| line.spans(0) == [(row, row)]);
        let is_count = has_dice || !counts_up && self.header.dice_column().is_some();
        (usize::from(!is_count)..self.header.cells.len()).find(is_heading)
    }

    /// The columns of ranges, and those of text.
    fn sort_columns(&self) -> (Vec<usize>, Vec<usize>) {
        let width = self.lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        let (mut rolls, mut texts) = (Vec::new(), Vec::new());
        for column in (0..width).filter(|it| Some(*it) != self.number) {
            let filled = self.lines.iter().filter(|line| !odds::is_blank(line.cell(column)));
            let (count, ranges) =
                (filled.clone().count(), filled.filter(|it| it.has_roll(column)).count());
            let is_last = self.is_headed(column, LAST) && self.headed(FIRST).is_some();
            if count == 0 || is_last || self.is_headed(column, FIGURES) && !rolls.is_empty() {
                continue;
            }
            if 2 * ranges > count { &mut rolls } else { &mut texts }.push(column);
        }
        if texts.len() > 1 {
            texts.retain(|column| !self.is_headed(*column, PLACE));
        }
        (rolls, texts)
    }

    fn plans(&self, words: &Vocabulary) -> Vec<TableLayout> {
        let (mut rolls, mut texts) = self.sort_columns();
        let heading = |column: usize| self.header.cell(column).to_owned();
        let is_terrain = |column: &usize| !terrains_of(&heading(*column), words).is_empty();
        let is_side_by_side = rolls.len() > 1
            && rolls.len() == texts.len()
            && rolls.iter().zip(&texts).all(|(roll, text)| roll + 1 == *text);
        if is_side_by_side {
            // Under the same headings, it is one table that was folded to fit the page.
            let is_folded = texts.iter().all(|text| heading(*text) == heading(texts[0]));
            let name = |text| if is_folded { self.title.clone() } else { heading(text) };
            let plan = |(roll, text)| TableLayout { name: name(text), roll, texts: vec![text] };
            return rolls.iter().copied().zip(texts.iter().copied()).map(plan).collect();
        }
        let is_dice = |column: &usize| is_dice_heading(self.header.cell(*column));
        if rolls.iter().any(is_dice) && !rolls.iter().any(is_terrain) {
            rolls.retain(is_dice);
        }
        if let [roll] = rolls[..]
            && texts.iter().any(is_terrain)
        {
            let (notes, texts): (Vec<_>, Vec<_>) =
                texts.into_iter().partition(|column| self.is_headed(*column, NOTES));
            let plan = |text| TableLayout {
                name: heading(text),
                roll,
                texts: [text].into_iter().chain(notes.iter().copied()).collect(),
            };
            return texts.into_iter().map(plan).collect();
        }
        texts.sort_by_key(|column| !self.is_headed(*column, CREATURE));
        let name = |(at, roll): (usize, &usize)| match heading(*roll) {
            _ if rolls.len() == 1 && !is_terrain(roll) => self.title.clone(),
            heading if heading.is_empty() || is_dice(roll) => format!("Column {}", at + 1),
            heading => heading,
        };
        let plan =
            |it: (usize, &usize)| TableLayout { name: name(it), roll: *it.1, texts: texts.clone() };
        rolls.iter().enumerate().map(plan).collect()
    }

    fn row(
        &self,
        line: &CellRow,
        plan: &TableLayout,
        remarks: &mut Remarks,
    ) -> Result<Option<TableRow>, String> {
        let (cell, number) = (line.cell(plan.roll), line.number);
        let mut texts = plan.texts.iter().map(|it| line.cell(*it)).filter(|it| !odds::is_blank(it));
        let mut text = texts.join("; ");
        // A spreadsheet may add its weights up at the foot.
        let is_total = TOTAL.split(' ').contains(&essence(&text).as_str());
        // A row's note is for the terrains that have an entry in it.
        let is_only_a_note = plan
            .texts
            .first()
            .is_some_and(|it| self.header.cell(*it) == plan.name && odds::is_blank(line.cell(*it)));
        if odds::is_blank(cell) || text.is_empty() || is_total || is_only_a_note {
            return Ok(None);
        }
        let mut faces = line.spans(plan.roll).to_vec();
        if faces.is_empty() && odds::is_date(cell) {
            return Err(format!(
                "line {number}: \"{cell}\" looks like a date that a spreadsheet made of a range; \
                 format the column as text, and type the range again"
            ));
        }
        let Some(span) = faces.first_mut() else {
            remarks.warn(format!("line {number}: skipped, as \"{cell}\" is not a range"));
            return Ok(None);
        };
        let last = self.headed(LAST).filter(|_| self.is_headed(plan.roll, FIRST));
        if let Some((_, last)) = last.and_then(|column| line.spans(column).first()) {
            span.1 = *last;
        }
        let count = self.number.map(|column| line.cell(column));
        if let Some(count) = count.filter(|count| !odds::is_blank(count)) {
            let count =
                [".0", ".00"].iter().find_map(|zeros| count.strip_suffix(zeros)).unwrap_or(count);
            text = format!("{count} {text}");
        }
        let weight = self.is_headed(plan.roll, WEIGHT).then(|| faces[0].0.into());
        faces.retain(|_| weight.is_none());
        Ok(Some(TableRow { faces, weight, text, sublist: line.sublist.clone() }))
    }
}

// The headings that each kind of column may have.
const ROLL: &str = "roll range die dice d";
const NUMBER: &str = "number no num qty quantity count amount noappearing numberappearing";
const CREATURE: &str = "encounter creature monster result name";
const PLACE: &str = "terrain terrains biome biomes region environment environments habitat table";
const NOTES: &str = "note notes comment comments remark remarks gmnotes dmnotes details";
const FIRST: &str = "min from low start";
const LAST: &str = "max to high end";
const WEIGHT: &str = "weight chance frequency odds";
const TOTAL: &str = "total totals sum";
const FIGURES: &str = "cr xp hp ac page level id";

/// Where one table is in a block.
struct TableLayout {
    name: String,
    roll: usize,
    /// The first names the creature, and the others say more about it.
    texts: Vec<usize>,
}

pub(super) fn drafts(
    block: &TableBlock,
    words: &Vocabulary,
    remarks: &mut Remarks,
) -> Result<Vec<RawTable>, String> {
    let plans = block.plans(words);
    let (mut drafts, mut places) = (Vec::<RawTable>::new(), HashMap::new());
    let place_column = block.headed(PLACE).filter(|_| plans.len() == 1);
    for plan in &plans {
        let headings = [block.header.cell(plan.roll), &block.title, &block.header.cells.join(" ")];
        let dice = headings.into_iter().find_map(odds::dice_in);
        let mut names = vec![plan.name.as_str()];
        for line in &block.lines {
            let Some(row) = block.row(line, plan, remarks)? else { continue };
            // Merged cells name the place only once.
            if let Some(place) =
                place_column.map(|it| line.cell(it)).filter(|it| !odds::is_blank(it))
            {
                let is_list = listed_in(place).any(|part| !terrains_of(part, words).is_empty());
                names = if is_list { listed_in(place).take(20).collect() } else { vec![place] };
            }
            for name in &names {
                let at = *places.entry(essence(name)).or_insert(drafts.len());
                if at == drafts.len() {
                    drafts.push(RawTable {
                        name: (*name).into(),
                        dice: dice.clone(),
                        rows: Vec::new(),
                    });
                }
                drafts[at].rows.push(row.clone());
            }
        }
    }
    Ok(drafts)
}
