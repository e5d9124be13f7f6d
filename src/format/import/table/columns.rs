//! Tells what each column of a table is for, and so how many tables it is.

use itertools::Itertools;

use super::{
    RawTable, TableRow,
    faces::{self, HIGHEST},
    grid::{TableBlock, CellRow},
    terrain_of,
};
use crate::{
    format::import::{Remarks, vocabulary::Vocabulary},
    rules::names::essence,
};

const ROLL: &[&str] = &["roll", "range", "die", "dice", "d"];
const NUMBER: &[&str] = &[
    "number",
    "no",
    "num",
    "qty",
    "quantity",
    "count",
    "amount",
    "noappearing",
    "numberappearing",
];
const CREATURE: &[&str] = &["encounter", "creature", "monster", "result", "name"];
const PLACE: &[&str] = &["terrain", "biome", "region", "environment", "table"];
const FIRST: &[&str] = &["min", "from", "low", "start"];
const LAST: &[&str] = &["max", "to", "high", "end"];
const WEIGHT: &[&str] = &["weight", "chance"];
const FIGURES: &[&str] = &["cr", "xp", "hp", "ac", "page", "level", "id"];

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
    let mut drafts: Vec<RawTable> = Vec::new();
    for plan in &plans {
        let headings = [block.header.cell(plan.roll), &block.title, &block.header.cells.join(" ")];
        let dice = headings.into_iter().find_map(faces::dice_in);
        let mut weighed = Vec::new();
        for line in &block.lines {
            let Some(mut row) = block.row(line, plan, remarks)? else { continue };
            let place = block.headed(PLACE).filter(|_| plans.len() == 1).map(|it| line.cell(it));
            let name = match place {
                // Merged cells name the place only once.
                Some("") => drafts.last().map_or(&plan.name, |draft| &draft.name).clone(),
                other => other.unwrap_or(&plan.name).to_owned(),
            };
            let at = drafts.iter().position(|draft| draft.name == name).unwrap_or_else(|| {
                drafts.push(RawTable { name, dice: dice.clone(), rows: Vec::new() });
                drafts.len() - 1
            });
            if block.is_headed(plan.roll, WEIGHT) {
                weighed.resize(drafts.len(), 0);
                let (before, weight) = (weighed[at], row.faces[0].0);
                weighed[at] = HIGHEST.min(before + weight);
                row.faces = Vec::from_iter((weight > 0).then_some((before + 1, weighed[at])));
                // The 0 keeps a total of 66 from being read as the d66.
                drafts[at].dice = Some(format!("d{}+0", weighed[at]));
            }
            drafts[at].rows.push(row);
        }
    }
    Ok(drafts)
}

impl TableBlock {
    fn is_headed(&self, column: usize, names: &[&str]) -> bool {
        names.contains(&essence(self.header.cell(column)).as_str())
    }

    fn headed(&self, names: &[&str]) -> Option<usize> {
        (0..self.header.cells.len()).find(|column| self.is_headed(*column, names))
    }

    /// A first column that is headed `No.` numbers the rows, unless it has dice in it.
    fn number_column(&self) -> Option<usize> {
        let is_heading = |it: &usize| self.is_headed(*it, NUMBER) || self.header.cell(*it) == "#";
        let has_dice = self.lines.iter().any(|line| faces::dice_in(line.cell(0)).is_some());
        (usize::from(!has_dice)..self.header.cells.len()).find(is_heading)
    }

    /// The columns of ranges, and those of text.
    fn sort_columns(&self) -> (Vec<usize>, Vec<usize>) {
        let width = self.lines.iter().map(|line| line.cells.len()).max().unwrap_or(0);
        let (mut rolls, mut texts) = (Vec::new(), Vec::new());
        for column in (0..width).filter(|it| Some(*it) != self.number_column()) {
            let filled = self.lines.iter().filter(|line| !faces::is_blank(line.cell(column)));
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
        let is_terrain = |column: &usize| terrain_of(&heading(*column), words).is_some();
        let is_side_by_side = rolls.len() > 1
            && rolls.len() == texts.len()
            && rolls.iter().zip(&texts).all(|(roll, text)| roll + 1 == *text);
        if is_side_by_side {
            // Under the same headings, it is one table that was folded to fit the page.
            let is_folded = texts.iter().all(|text| heading(*text) == heading(texts[0]));
            let name = |text| if is_folded { self.title.clone() } else { heading(text) };
            let plan = |(roll, text): (&usize, &usize)| TableLayout {
                name: name(*text),
                roll: *roll,
                texts: vec![*text],
            };
            return rolls.iter().zip(&texts).map(plan).collect();
        }
        let is_dice = |column: &usize| {
            let heading = heading(*column);
            self.is_headed(*column, ROLL)
                || faces::dice_in(&heading).is_some_and(|it| essence(&it) == essence(&heading))
        };
        if rolls.iter().any(is_dice) && !rolls.iter().any(is_terrain) {
            rolls.retain(is_dice);
        }
        if let [roll] = rolls[..]
            && texts.iter().any(is_terrain)
        {
            return texts
                .iter()
                .map(|it| TableLayout { name: heading(*it), roll, texts: vec![*it] })
                .collect();
        }
        texts.sort_by_key(|column| !self.is_headed(*column, CREATURE));
        let name = |(at, roll): (usize, &usize)| match heading(*roll) {
            _ if rolls.len() == 1 && !is_terrain(roll) => self.title.clone(),
            heading if heading.is_empty() || is_dice(roll) => format!("Column {}", at + 1),
            heading => heading,
        };
        let plan = |it: (usize, &usize)| TableLayout { name: name(it), roll: *it.1, texts: texts.clone() };
        rolls.iter().enumerate().map(plan).collect()
    }

    fn row(&self, line: &CellRow, plan: &TableLayout, remarks: &mut Remarks) -> Result<Option<TableRow>, String> {
        let (cell, number) = (line.cell(plan.roll), line.number);
        let mut texts =
            plan.texts.iter().map(|it| line.cell(*it)).filter(|it| !faces::is_blank(it));
        let mut text = texts.join("; ");
        if faces::is_blank(cell) || text.is_empty() {
            return Ok(None);
        }
        let mut faces = line.spans(plan.roll).to_vec();
        if faces.is_empty() && faces::is_date(cell) {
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
        if let Some(count) =
            self.number_column().map(|it| line.cell(it)).filter(|it| !faces::is_blank(it))
        {
            text = format!("{count} {text}");
        }
        Ok(Some(TableRow { faces, text }))
    }
}
