//! Spreads a table over the d100, so that each entry is as likely as it was.

use super::{
    RawTable,
    faces::{self, HIGHEST},
};
use crate::{
    format::wording::{counted, some_of},
    rules::{montage::apportion, names::essence},
};

const FACES: usize = 100;

/// Entries that would otherwise be met as a creature of that name.
const NOTHING: [&str; 5] = ["nothing", "none", "noencounter", "noencounters", "nothinghappens"];

/// The rows that can be rolled, in the order of their faces, each with its share of the d100.
pub(super) fn spread(draft: &RawTable, warn: &mut impl FnMut(String)) -> Vec<(usize, u32)> {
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
    let mut owners = vec![None; chances.len()];
    let (mut overlaps, mut beyond) = (Vec::new(), Vec::new());
    for (at, row) in draft.rows.iter().enumerate() {
        for (first, last) in row.faces.iter().map(|(first, last)| (*first as usize, *last as usize))
        {
            let range = match (first, last) {
                (0, 0) => top..=top,
                (_, 0) => first..=top.max(first),
                _ => first.max(1)..=last,
            };
            for face in range.chain((first == 0 && last > 0).then_some(top)) {
                match owners.get_mut(face).filter(|_| chances[face] > 0.0) {
                    Some(Some(_)) => overlaps.push(face),
                    Some(free) => *free = Some(at),
                    None => beyond.push(face),
                }
            }
            // However many rows repeat them, there are only so many faces.
            for faces in [&mut overlaps, &mut beyond]
                .into_iter()
                .filter(|it| it.len() > 4 * HIGHEST as usize)
            {
                faces.sort_unstable();
                faces.dedup();
            }
        }
    }
    let gaps = (0..=top).filter(|face| chances[*face] > 0.0 && owners[*face].is_none()).collect();
    for (faces, what, outcome) in [
        (gaps, "a gap at", "the entries share those odds, as if it were rolled again"),
        (overlaps, "an overlap at", "the earlier entry has it"),
        (beyond, "the dice cannot roll", "that is left out"),
    ] {
        if !faces.is_empty() {
            warn(format!("{what} {}; {outcome}", ranges(faces)));
        }
    }

    let mut weights: Vec<(usize, f64)> = Vec::new();
    for (row, chance) in owners.iter().zip(&chances).filter_map(|(row, it)| Some(((*row)?, *it))) {
        match weights.iter_mut().rev().find(|(own, _)| *own == row) {
            Some((_, weight)) => *weight += chance,
            None => weights.push((row, chance)),
        }
    }
    let is_empty = |row: usize| NOTHING.contains(&essence(&draft.rows[row].text).as_str());
    if weights.iter().any(|(row, _)| is_empty(*row)) {
        weights.retain(|(row, _)| !is_empty(*row));
        warn("\"no encounter\" is left out: the terrain's DC decides how often one comes".into());
    }
    if weights.len() > FACES {
        let extra = counted(weights.len() - FACES, "entry is", "entries are");
        warn(format!("a d100 holds the {FACES} likeliest entries, so {extra} left out"));
        weights.sort_by(|a, b| b.1.total_cmp(&a.1));
        weights.truncate(FACES);
    }
    let (rows, weights): (Vec<_>, Vec<_>) = weights.into_iter().unzip();
    rows.into_iter().zip(apportion(&weights, FACES as u32)).collect()
}

/// The weight of each total, from 0 to the highest.
fn chances(dice: &str) -> Option<Vec<f64>> {
    const MAX_STEPS: usize = 1_000_000;
    if dice.trim_start_matches('1') == "d66" {
        let is_die = |digit: u32| (1..=6).contains(&digit);
        return Some((0..=66).map(|it| f64::from(is_die(it / 10) && is_die(it % 10))).collect());
    }
    let (mut chances, mut steps) = (vec![1.0], 0);
    for term in dice.split('+') {
        let (count, sides) = faces::term(term)?;
        for sides in std::iter::repeat_n(sides as usize, count as usize) {
            steps += chances.len() * sides;
            if steps > MAX_STEPS || chances.len() + sides > HIGHEST as usize + 1 {
                return None;
            }
            let mut next = vec![0.0; chances.len() + sides];
            for (total, chance) in chances.iter().enumerate() {
                next[total + 1..=total + sides]
                    .iter_mut()
                    .for_each(|it| *it += chance / sides as f64);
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
fn ranges(mut faces: Vec<usize>) -> String {
    faces.sort_unstable();
    faces.dedup();
    some_of(faces.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}–{last}"),
        _ => run[0].to_string(),
    }))
}
