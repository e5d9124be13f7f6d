//! Reads a table's dice and ranges, and finds how likely each row is.

use std::collections::BTreeSet;

use super::RawTable;
use crate::format::import::{DATA, pattern};
use crate::format::prelude::*;
use crate::rules::dice::DiceExpr;
use crate::rules::montage::Faces;

/// The first and the last face of a range. A 0 is the die's top face.
pub(super) type FaceRange = (u32, u32);

/// With the waves that Japanese writes a range with.
pub(super) const DASHES: [char; 11] = ['-', '‐', '‑', '‒', '–', '—', '−', '－', '~', '～', '〜'];

/// The largest face that a table can name.
pub(super) const HIGHEST: u32 = 20_000;

/// Whether a cell says "not here".
pub(super) fn is_blank(cell: &str) -> bool {
    cell.chars().all(|c| DASHES.contains(&c)) || cell.eq_ignore_ascii_case("n/a")
}

/// Reads `7`, `1–7`, `1 to 7`, `19+` or `1, 3-4`.
pub(super) fn parse(cell: &str) -> Option<Vec<FaceRange>> {
    let face = |text: &str| {
        let text = text.trim();
        let text = [".0", ".00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
        text.parse().ok().filter(|face| *face <= HIGHEST && !text.starts_with('+'))
    };
    let span = |text: &str| {
        if let Some(first) = text.trim().strip_suffix('+') {
            return Some((face(first)?, 0));
        }
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        Some((face(first)?, face(last.trim_start_matches('-'))?)).filter(|(a, b)| a <= b || *b == 0)
    };
    // Spreadsheets guard text from becoming a date with '1-7 or ="1-7".
    let cell = cell.trim_matches(['\'', '=', '"', '.', ' ', '%']).to_lowercase();
    cell.replace(DASHES, "-").replace("to", "-").replace("or", ",").split(',').map(span).collect()
}

/// Whether a cell is what a spreadsheet makes of a range: `7-Jan`, `1/7/2025`, or the day's number.
pub(super) fn is_date(cell: &str) -> bool {
    const MONTHS: &str = "january february march april may june july august september october \
        november december mrz mär mai okt dez janv févr avr juin juil août déc ene abr ago dic";
    const DAY_NUMBERS: std::ops::Range<u32> = HIGHEST + 1..80_000;
    let cell = cell.to_lowercase();
    let date = match cell.split_once(':') {
        Some((dated, _)) => dated.rsplit_once([' ', 't']).map_or("", |(date, _)| date),
        None => &cell,
    };
    let parts: Vec<&str> =
        date.split(['-', '/', '.', ' ', ',']).filter(|it| !it.is_empty()).collect();
    let is_month = |part: &str| part.len() >= 3 && MONTHS.split(' ').any(|it| it.starts_with(part));
    let numbers = parts.iter().filter(|part| part.parse::<u16>().is_ok()).count();
    match (numbers, parts.len() - numbers) {
        (1 | 2, 1) => parts.iter().any(|part| is_month(part)),
        (3, 0) => !date.contains(','),
        // A challenge rating is no date.
        (2, 0) => date.contains('/') && !["1/2", "1/4", "1/8"].contains(&date),
        _ => date.parse().is_ok_and(|day| DAY_NUMBERS.contains(&day)),
    }
}

/// A text in lower case, with dice such as `2W6` written in English.
pub(super) fn with_english_dice(text: &str) -> String {
    let foreign = pattern!(r"\b([0-9]*)([^\x00-\x60])(2|3|4|6|8|10|12|20|66|100)\b");
    let text = text.to_lowercase();
    let english = |it: &regex::Captures| match DATA.dice_letters.contains(&it[2]) {
        true => format!("{}d{}", &it[1], &it[3]),
        false => it[0].to_owned(),
    };
    if text.contains(|c: char| c.is_ascii_digit()) {
        foreign.replace_all(&text, english).into_owned()
    } else {
        text
    }
}

/// The dice that a heading such as `dice: 1d%` or `Roll (d12 + d8)` names.
pub(super) fn dice_in(heading: &str) -> Option<String> {
    let mut text = with_english_dice(heading);
    for spaced in [" +", "+ "] {
        text = text.replace(spaced, "+");
    }
    let is_dice =
        |word: &&str| word.contains('d') && word.split('+').all(|text| term(text).is_some());
    text.split(|c: char| !c.is_alphanumeric() && !"%+".contains(c)).find(is_dice).map(String::from)
}

/// The count and the sides of `2d6`. A plain number is so many dice of one side.
fn term(text: &str) -> Option<(u32, u32)> {
    let (count, sides) = text.split_once('d').unwrap_or((text, "1"));
    let count = if count.is_empty() && !text.is_empty() { 1 } else { count.parse().ok()? };
    let sides = if ["%", "00"].contains(&sides) { 100 } else { sides.parse().ok()? };
    (count <= HIGHEST && (1..=HIGHEST).contains(&sides)).then_some((count, sides))
}

/// The rows that can be rolled, in the order of their faces, each with its weight.
pub(super) fn weights(draft: &RawTable, warn: &mut impl FnMut(String)) -> Vec<(usize, f64)> {
    if draft.rows.iter().any(|row| row.weight.is_some()) {
        let weights = draft.rows.iter().map(|row| row.weight.unwrap_or(1.0));
        return weights.enumerate().filter(|(_, weight)| *weight > 0.0).collect();
    }
    let stated = draft.dice.as_deref().and_then(|dice| {
        let chances = chances(dice);
        if chances.is_none() {
            warn(format!("\"{dice}\" is not a sum of a few dice, so the ranges decide the odds"));
        }
        chances
    });
    let Some(chances) = stated.or_else(|| chances(&likely_dice(draft, warn))) else {
        return Vec::new();
    };
    let top = chances.len() - 1;
    let mut free = BTreeSet::from_iter((0..=top).filter(|face| chances[*face] > 0.0));
    // At each face, how many more ranges start than end. Long ranges are never walked through.
    let (mut starts, mut weights) = (Vec::<i64>::new(), Vec::new());
    for (at, row) in draft.rows.iter().enumerate() {
        let mut own = Vec::new();
        for &(first, last) in &row.faces {
            let (first, last) = (first as usize, last as usize);
            let range = match (first, last) {
                (0, 0) => (top, top),
                (_, 0) => (first, top.max(first)),
                _ => (first.max(1), last.max(first)),
            };
            for (first, last) in
                [range].into_iter().chain((first == 0 && last > 0).then_some((top, top)))
            {
                starts.resize(starts.len().max(last + 2), 0);
                starts[first] += 1;
                starts[last + 1] -= 1;
                own.extend(free.extract_if(first..=last, |_| true));
            }
        }
        weights.extend(
            own.iter()
                .min()
                .map(|least| (*least, at, own.iter().map(|it| chances[*it]).sum::<f64>())),
        );
    }
    let claims = starts.iter().scan(0, |claims, more| {
        *claims += more;
        Some(*claims)
    });
    let (rolled, beyond): (Vec<_>, Vec<_>) =
        claims.enumerate().partition(|(face, _)| chances.get(*face) > Some(&0.0));
    let claimed = |faces: Vec<(usize, i64)>, times| {
        Vec::from_iter(faces.into_iter().filter(|it| it.1 >= times).map(|it| it.0))
    };
    let (gaps, overlaps, beyond) = (Vec::from_iter(free), claimed(rolled, 2), claimed(beyond, 1));
    for (faces, what, outcome) in [
        (gaps, "a gap at", "the entries share those odds, as if it were rolled again"),
        (overlaps, "an overlap at", "the earlier entry has it"),
        (beyond, "the dice cannot roll", "that is left out"),
    ] {
        if !faces.is_empty() {
            warn(format!("{what} {}; {outcome}", ranges(faces)));
        }
    }

    weights.sort_by_key(|(least, ..)| *least);
    weights.into_iter().map(|(_, row, weight)| (row, weight)).collect()
}

/// A table's own dice and the ranges of these rows, if those hold each total once. Any other table
/// has been mended, or is on a d100 already, and stays spread over one.
pub(super) fn own_dice(draft: &RawTable, rows: &[usize]) -> Option<(DiceExpr, Vec<Faces>)> {
    let name = draft.dice.clone().unwrap_or_else(|| likely_dice(draft, &mut drop));
    let dice: DiceExpr = name.parse().ok()?;
    let top = u32::try_from(dice.max())
        .ok()
        .filter(|top| *top < super::outcomes::FACES as u32 && dice.dice().len() <= 20)?;
    let range = |row: &usize| match draft.rows[*row].faces[..] {
        [(first, last)] => {
            Some(Faces(if first == 0 { top } else { first }, if last == 0 { top } else { last }))
        }
        _ => None,
    };
    let ranges: Vec<_> = rows.iter().map(range).collect::<Option<_>>()?;
    let held = ranges.iter().flat_map(|it| it.0..=it.1).map(i64::from);
    (held.eq(dice.min()..=dice.max()) && !dice.dice().is_empty() && rows.iter().all_unique())
        .then_some((dice, ranges))
}

/// The weight of each total, from 0 to the highest.
fn chances(dice: &str) -> Option<Vec<f64>> {
    const MAX_STEPS: usize = 1_000_000;
    if dice.trim_start_matches('1') == "d66" {
        let is_die = |digit: u32| (1..=6).contains(&digit);
        return Some((0..=66).map(|it| f64::from(is_die(it / 10) && is_die(it % 10))).collect());
    }
    let (mut chances, mut steps) = (vec![1.0], 0);
    for text in dice.split('+') {
        let (count, sides) = term(text)?;
        for sides in std::iter::repeat_n(sides as usize, count as usize) {
            steps += chances.len() * sides;
            if steps > MAX_STEPS || chances.len() + sides > HIGHEST as usize + 1 {
                return None;
            }
            let mut next = vec![0.0; chances.len() + sides];
            for (total, chance) in chances.iter().enumerate() {
                let share = chance / sides as f64;
                next[total + 1..=total + sides].iter_mut().for_each(|it| *it += share);
            }
            chances = next;
        }
    }
    Some(chances)
}

/// The dice of a table that does not name them.
fn likely_dice(draft: &RawTable, warn: &mut impl FnMut(String)) -> String {
    let spans = || draft.rows.iter().flat_map(|row| &row.faces);
    let named = || spans().flat_map(|(first, last)| [*first, *last]).filter(|face| *face > 0);
    let (least, most) = (named().min().unwrap_or(1), named().max().unwrap_or(0));
    let has_top = spans().any(|(first, last)| *first == 0 || *last == 0);
    let has_ranges = spans().any(|(first, last)| first != last);
    let sum = [(2, 8, "2d4"), (2, 12, "2d6"), (2, 16, "2d8"), (3, 18, "3d6"), (2, 20, "d12+d8")]
        .into_iter()
        .find(|(first, last, _)| (least, most) == (*first, *last) && !has_top);
    if let Some((.., dice)) = sum {
        warn(format!("it names no dice, and is read as {dice}"));
        return dice.into();
    }
    let sides = match most {
        0..=9 if has_top => 10,
        10..=19 if has_top && !has_ranges => 20,
        10..=100 if has_top => 100,
        21..=100 if has_ranges => 100,
        101..=999 if has_top => 1000,
        _ => most,
    };
    format!("d{sides}")
}

/// Such as `51–80, 95`.
fn ranges(faces: Vec<usize>) -> String {
    some_of(faces.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    }))
}
