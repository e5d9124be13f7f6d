//! What each row of a table brings: creatures, another roll, or the entries of another table.

use std::collections::HashMap;

use super::entry::Bestiary;
use super::purpose::{is_rumours, telling};
use super::{RawTable, odds};
use crate::format::import::markup::without_markup;
use crate::format::import::{DATA, Remarks, pattern};
use crate::format::prelude::*;
use crate::rules::montage::{EncounterEntry, Happening};

/// The faces of the d100, each entry's least share of which is one.
pub(super) const FACES: usize = 100;

#[derive(Clone)]
pub(super) struct Outcome {
    /// The row of its table that it comes of.
    pub(super) row: usize,
    pub(super) weight: f64,
    pub(super) entry: EncounterEntry,
}

/// A table that a row can send one to.
#[derive(Clone, Copy)]
enum Target<'a> {
    OfFile(usize),
    OfRules(&'a str),
}

pub(super) struct Outcomes<'a> {
    drafts: &'a [RawTable],
    bestiary: Bestiary<'a>,
    targets: HashMap<String, Target<'a>>,
    done: HashMap<usize, Vec<Outcome>>,
    /// The tables that are being worked out, each for a row of the one before.
    open: Vec<usize>,
}

impl<'a> Outcomes<'a> {
    /// Each of `drafts` has the name that it will be known by.
    pub(super) fn new(
        drafts: &'a [RawTable],
        rules: &'a TravelRules,
        bestiary: Bestiary<'a>,
    ) -> Self {
        let of_rules = rules.tables.iter().map(|it| (&it.id, Target::OfRules(&it.id)));
        let of_file =
            drafts.iter().enumerate().rev().map(|(at, it)| (&it.name, Target::OfFile(at)));
        let all = of_rules.chain(of_file).filter(|(name, _)| !is_rumours(name));
        let loosely = all.clone().map(|(name, target)| (essence(&telling(name).concat()), target));
        let targets = loosely.chain(all.map(|(name, target)| (essence(name), target)));
        let targets = targets.filter(|(name, _)| !name.is_empty()).collect();
        Self { drafts, bestiary, targets, done: HashMap::new(), open: Vec::new() }
    }

    /// In the order of their faces.
    pub(super) fn of(&mut self, table: usize, remarks: &mut Remarks) -> Vec<Outcome> {
        if !self.done.contains_key(&table) {
            self.open.push(table);
            let outcomes = self.work_out(&self.drafts[table], remarks);
            self.open.pop();
            self.done.insert(table, outcomes);
        }
        self.done[&table].clone()
    }

    fn work_out(&mut self, draft: &RawTable, remarks: &mut Remarks) -> Vec<Outcome> {
        let mut warnings = Vec::new();
        let mut rows = odds::weights(draft, &mut |warning| warnings.push(warning));
        let total: f64 = rows.iter().map(|(_, weight)| weight).sum();
        let text = |row: usize| without_markup(&draft.rows[row].text);
        for (phrases, what, why) in [
            (&DATA.no_encounter, "no encounter", "the terrain's DC decides how often one comes"),
            (&DATA.roll_again, "roll again", "the other entries share its odds"),
        ] {
            let dropped = rows.extract_if(.., |(row, _)| is_among(phrases, &text(*row)));
            if let Some(odds) = dropped.map(|(_, weight)| weight).reduce(|a, b| a + b) {
                warnings.push(format!(
                    "\"{what}\", {:.0}% of its rolls, is left out: {why}",
                    100.0 * odds / total
                ));
            }
        }
        if rows.len() > FACES {
            let extra = counted(rows.len() - FACES, "entry is", "entries are");
            warnings
                .push(format!("a d100 holds the {FACES} likeliest entries, so {extra} left out"));
            rows.sort_by(|a, b| b.1.total_cmp(&a.1));
            rows.truncate(FACES);
        }

        let (mut outcomes, mut room) = (Vec::new(), FACES - rows.len());
        for (row, weight) in rows {
            let text = text(row);
            let parts = match self.further_roll(&text, room + 1, remarks) {
                Some(parts) => parts,
                None => self
                    .bestiary
                    .entries(&text, &draft.rows[row].sublist, room + 1, remarks)
                    .into_iter()
                    .map(|it| (1.0, it))
                    .collect(),
            };
            room = room + 1 - parts.len();
            let total: f64 = parts.iter().map(|(share, _)| share).sum();
            outcomes.extend(parts.into_iter().map(|(share, entry)| Outcome {
                row,
                weight: weight * share / total,
                entry,
            }));
        }
        warnings
            .iter()
            .for_each(|warning| remarks.warn(format!("table \"{}\": {warning}", draft.name)));
        outcomes
    }

    /// What a row such as `Roll on the Undead table` brings. A table of the file gives its own
    /// entries, if there is room for them.
    fn further_roll(
        &mut self,
        text: &str,
        room: usize,
        remarks: &mut Remarks,
    ) -> Option<Vec<(f64, EncounterEntry)>> {
        /// Well within the tables that one roll may pass through.
        const DEEPEST: usize = 12;
        let sending = pattern!(
            r"(?i)^(?:((?:re-?)?roll(?: again| once)? on)|see|use|go to) (.+)|^(.+) (?:sub-?)?table\.?$"
        );
        let found = sending.captures(text)?;
        let name = found.get(2).or(found.get(3))?.as_str();
        let target = [essence(name), essence(&telling(name).concat())]
            .iter()
            .find_map(|it| self.targets.get(it).copied());
        let brings = match target {
            // It goes round, which comes to rolling again.
            Some(Target::OfFile(table)) if self.open.contains(&table) => return Some(Vec::new()),
            Some(Target::OfFile(table)) if self.open.len() < DEEPEST => {
                let outcomes = self.of(table, remarks);
                if outcomes.len() <= room {
                    return Some(outcomes.into_iter().map(|it| (it.weight, it.entry)).collect());
                }
                Happening::Table(self.drafts[table].name.clone())
            }
            Some(Target::OfRules(id)) => Happening::Table(id.into()),
            None if found.get(1).is_none() => return None,
            _ => {
                remarks.warn(format!(
                    "\"{text}\" leads to no table that can be rolled, and is kept as a sign"
                ));
                Happening::Sign(text.into())
            }
        };
        Some(vec![(1.0, EncounterEntry { brings: Some(brings), ..EncounterEntry::of("") })])
    }
}

/// Whether a text is one of these phrases, with or without a remark after it.
fn is_among(phrases: &[String], text: &str) -> bool {
    let opening = text
        .trim_start_matches(['(', '-', '—'])
        .split([',', ';', ':', '.', '!', '(', '—', '–'])
        .next();
    let opening = essence(
        opening
            .unwrap_or_default()
            .split(" and ")
            .next()
            .unwrap_or_default()
            .split(" - ")
            .next()
            .unwrap_or_default(),
    );
    phrases.iter().any(|phrase| phrase.split(' ').flat_map(str::chars).eq(opening.chars()))
}
