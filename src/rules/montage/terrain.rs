//! Ruleset entries for the land, and for what lives in it.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Faces, Speed, TravelRules};
use crate::rules::dice::{DiceExpr, FaceSource};

/// A kind of overland terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Land {
    /// Its name.
    pub id: String,
    /// The DC of navigation, before the pace changes it.
    pub navigation_dc: i32,
    /// The lowest face of the d20 that brings an encounter. Above 20 there are none.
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
    /// Its rows, which between them hold each face once.
    #[serde(default)]
    pub entries: Vec<EncounterEntry>,
}

impl EncounterTable {
    /// The row for a face of the d100.
    pub fn entry(&self, face: u32) -> Option<&EncounterEntry> {
        self.entries.iter().find(|entry| entry.range.contains(face))
    }
}

/// A row of an [`EncounterTable`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct EncounterEntry {
    /// The faces of the d100 that bring it.
    pub range: Faces,
    /// The creature's name, in the singular.
    pub creature: String,
    /// The creature of the rules whose figures it has, if that goes by another name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub like: Option<String>,
    /// How many there are.
    pub number: DiceExpr,
    /// What they are doing, as a phrase that suits one creature or many. Only the GM reads it.
    #[serde(default)]
    pub doing: String,
    /// What the party sees them do, which the players read in its place.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub seen: String,
}

impl EncounterEntry {
    /// The name by which the rules know its creature, if they do.
    pub(crate) fn kind(&self) -> &str {
        self.like.as_deref().unwrap_or(&self.creature)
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
}

impl fmt::Display for Meeting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        let entry = self.table(&land.table).ok()?.entry(face)?;
        let mut count = |expr: &DiceExpr| expr.roll(dice).clamp(0, u32::MAX.into()) as u32;
        Some(Meeting {
            creature: entry.creature.clone(),
            like: entry.like.clone(),
            number: count(&entry.number),
            feet: count(&land.encounter_distance),
            doing: entry.doing.clone(),
            seen: entry.seen.clone(),
        })
    }
}
