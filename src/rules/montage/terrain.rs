//! Ruleset entries for the land, and for what lives in it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Circumstance, Faces, Happening, Speed, TABLE_DIE, TravelRules};
use crate::rules::dice::{DiceExpr, FaceSource};
use crate::rules::is_default;
use crate::rules::journey::Reaction;
use crate::rules::names::Ident;

/// A kind of overland terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Land {
    /// Its name.
    pub id: String,
    /// The DC of navigation, before the pace changes it.
    pub navigation_dc: i32,
    /// The number of the encounter check. Under `dnd5e` it is the lowest face of the d20 that brings one.
    pub encounter_dc: i32,
    /// The id of its [`EncounterTable`].
    pub table: String,
    /// The DC of foraging.
    pub foraging_dc: i32,
    /// How far away an encounter begins, in feet.
    pub encounter_distance: DiceExpr,
    /// The cost of entering it, in percent of a normal hex.
    #[serde(default = "Land::normal_cost")]
    pub cost: u32,
    /// The ids of the speeds that may enter it.
    #[serde(default)]
    pub speeds: Vec<String>,
    /// How high it stands, from 0 to [`Land::MAX_HEIGHT`].
    #[serde(default)]
    pub height: u8,
    /// How many hexes one sees from it.
    #[serde(default)]
    pub sight: u32,
}

impl Land {
    /// The cost of a normal hex.
    pub const NORMAL_COST: u32 = 100;
    /// The height of the highest land.
    pub const MAX_HEIGHT: u8 = 3;

    fn normal_cost() -> u32 {
        Self::NORMAL_COST
    }

    /// Whether a party may enter at this speed.
    pub fn admits(&self, speed: &Speed) -> bool {
        self.speeds.contains(&speed.id)
    }
}

/// What a d100 brings in some terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EncounterTable {
    /// Its name.
    pub id: String,
    /// Where and when it is rolled in place of a terrain's own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) when: Circumstance,
    /// The dice that its ranges are for, if not a d100.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) dice: Option<DiceExpr>,
    /// Its rows, which between them hold each face once.
    #[serde(default)]
    pub entries: Vec<EncounterEntry>,
}

impl EncounterTable {
    pub(crate) fn new(id: String, entries: Vec<EncounterEntry>) -> Self {
        Self { id, when: Circumstance::default(), dice: None, entries }
    }

    /// The row for a face of the d100. A table with dice of its own is spread over the d100 for this.
    pub fn entry(&self, face: u32) -> Option<&EncounterEntry> {
        if self.dice.is_none() {
            return self.row_on(face);
        }
        let lasts = self.shares().into_iter().scan(0, |last, share| {
            *last += share;
            Some(*last)
        });
        self.entries.iter().zip(lasts).find(|(_, last)| face <= *last).map(|(entry, _)| entry)
    }

    /// The row for a total of its own dice.
    pub(crate) fn row_on(&self, total: u32) -> Option<&EncounterEntry> {
        self.entries.iter().find(|entry| entry.range.contains(total))
    }

    pub(crate) fn own_dice(&self) -> DiceExpr {
        self.dice.clone().unwrap_or(TABLE_DIE.into())
    }

    /// How many faces of the d100 bring each row.
    pub(crate) fn shares(&self) -> Vec<u32> {
        let Some(dice) = &self.dice else {
            return self.entries.iter().map(EncounterEntry::chance).collect();
        };
        let chances = dice.chances();
        let weight = |EncounterEntry { range, .. }: &EncounterEntry| {
            let held = chances.iter().filter(|(total, _)| range.contains(**total as u32));
            held.map(|(_, chance)| chance).sum()
        };
        apportion(&Vec::from_iter(self.entries.iter().map(weight)), TABLE_DIE.sides())
    }
}

/// A row of an [`EncounterTable`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EncounterEntry {
    /// The faces of the d100 that bring it, or the totals of its table's own dice.
    pub range: Faces,
    /// What it brings, if not a creature.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) brings: Option<Happening>,
    /// The creature's name, in the singular. It is empty if the row brings something else.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub creature: String,
    /// The creature of the rules whose figures it has, if that goes by another name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    /// How many there are.
    #[serde(default = "one")]
    pub number: DiceExpr,
    /// They can be talked with, whatever the bestiary says.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) speaks: bool,
    /// What they are doing, as a phrase that suits one creature or many. Only the GM reads it.
    #[serde(default)]
    pub doing: String,
    /// What the party sees them do, which the players read in its place.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub seen: String,
}

fn one() -> DiceExpr {
    "1".parse().expect("a number is a dice expression")
}

impl EncounterEntry {
    /// The name by which the rules know its creature, if they do.
    pub(crate) fn kind(&self) -> &str {
        self.like.as_deref().unwrap_or(&self.creature)
    }

    /// One creature, on no face yet.
    pub(crate) fn of(creature: &str) -> Self {
        let (brings, like, speaks, doing, seen) = Default::default();
        Self {
            range: Faces(0, 0),
            brings,
            creature: creature.to_owned(),
            like,
            number: one(),
            speaks,
            doing,
            seen,
        }
    }

    /// How many faces bring it.
    fn chance(&self) -> u32 {
        self.range.1.saturating_sub(self.range.0) + 1
    }
}

/// An encounter looked up in its table, with its number and distance rolled.
///
/// It displays as `Wolf ×3 at 120 feet`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Meeting {
    /// The creature's name, in the singular.
    pub creature: String,
    /// As in its [`EncounterEntry`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    /// How many there are.
    pub number: u32,
    /// How far away they are.
    pub feet: u32,
    /// What they are doing, for the GM.
    pub doing: String,
    /// What the party sees them do.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub seen: String,
    /// What those who do not know the creature take it for.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) unknown_as: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) reaction: Option<Reaction>,
    /// The band that they are. It and the next are boxed, as a montage makes room for a meeting in every check.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) band: Option<Box<Ident>>,
    /// What there is in place of creatures. `creature` then has its text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) happening: Option<Box<Happening>>,
}

impl Meeting {
    pub(crate) fn new(creature: &str, number: u32, feet: u32) -> Self {
        let (like, doing, seen, unknown_as, reaction, band, happening) = Default::default();
        Self {
            creature: creature.into(),
            like,
            number,
            feet,
            doing,
            seen,
            unknown_as,
            reaction,
            band,
            happening,
        }
    }

    /// Rolls the number of a row's creatures, and their distance.
    pub(crate) fn of(entry: &EncounterEntry, land: &Land, dice: &mut impl FaceSource) -> Self {
        let mut count = |expr: &DiceExpr| expr.roll(dice).clamp(0, u32::MAX.into()) as u32;
        let EncounterEntry { like, doing, seen, brings, .. } = entry.clone();
        let happening = brings.map(Box::new);
        let name = entry.brings.as_ref().map_or(entry.creature.as_str(), Happening::text);
        Self {
            like,
            doing,
            seen,
            happening,
            ..Self::new(name, count(&entry.number), count(&land.encounter_distance))
        }
    }
}

impl fmt::Display for Meeting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.happening.is_some() {
            return f.write_str(self.creature.trim_end_matches('.'));
        }
        f.write_str(&self.creature)?;
        if self.number != 1 {
            write!(f, " ×{}", self.number)?;
        }
        write!(f, " at {} feet", self.feet)
    }
}

impl TravelRules {
    /// Looks a face of the d100 up in the land's table, then rolls the number and the distance.
    ///
    /// Gives nothing only where the table or its row is missing, which [`Self::problems`] reports.
    pub fn meet(&self, land: &Land, face: u32, dice: &mut impl FaceSource) -> Option<Meeting> {
        Some(Meeting::of(self.row_for(&land.table, face, dice)?, land, dice))
    }
}

/// Each weight gets one face, and each further face goes to the one that is furthest from its due.
pub(crate) fn apportion(weights: &[f64], faces: u32) -> Vec<u32> {
    let (total, mut shares) = (weights.iter().sum::<f64>(), vec![1; weights.len()]);
    for _ in weights.len()..faces as usize {
        let owed = |at: &usize| weights[*at] / total * f64::from(faces) - f64::from(shares[*at]);
        if let Some(at) = (0..shares.len()).rev().max_by(|a, b| owed(a).total_cmp(&owed(b))) {
            shares[at] += 1;
        }
    }
    shares
}

#[cfg_attr(not(feature = "gui"), allow(dead_code))]
impl EncounterTable {
    /// Every entry needs a face of its own.
    pub(crate) fn has_room(&self) -> bool {
        self.entries.len() < TABLE_DIE.sides() as usize
    }

    /// The most faces that one entry can have.
    pub(crate) fn greatest_chance(&self) -> u32 {
        (TABLE_DIE.sides() + 1).saturating_sub(self.entries.len() as u32).max(1)
    }

    /// The new entry is as likely as the average one, at the cost of all others alike.
    pub(crate) fn add(&mut self, entry: EncounterEntry) {
        self.lay_out(&self.shares());
        self.entries.push(entry);
        self.set_chance(self.entries.len() - 1, TABLE_DIE.sides() / self.entries.len() as u32);
    }

    pub(crate) fn remove(&mut self, at: usize) {
        self.lay_out(&self.shares());
        self.entries.remove(at);
        self.lay_out(&apportion(&self.weights(), TABLE_DIE.sides()));
    }

    /// The other entries share the rest in their old proportions.
    pub(crate) fn set_chance(&mut self, at: usize, faces: u32) {
        let mut others = self.weights();
        others.remove(at);
        let faces = if others.is_empty() { TABLE_DIE.sides() } else { faces };
        let faces = faces.clamp(1, self.greatest_chance());
        let mut shares = apportion(&others, TABLE_DIE.sides() - faces);
        shares.insert(at, faces);
        self.lay_out(&shares);
    }

    /// Gives the entries these numbers of faces of a d100, one after another from 1.
    pub(crate) fn lay_out(&mut self, shares: &[u32]) {
        self.dice = None;
        let mut last = 0;
        for (entry, faces) in self.entries.iter_mut().zip(shares) {
            entry.range = Faces(last + 1, last + faces);
            last += faces;
        }
    }

    fn weights(&self) -> Vec<f64> {
        self.shares().into_iter().map(f64::from).collect()
    }
}
