//! The travel part of a ruleset: holding it, finding things in it, and laying one over another.

use std::sync::LazyLock;

use ron::extensions::Extensions;
use serde::{Deserialize, Serialize};

use super::{EncounterTable, Land, MontageError, Pace, Speed, Weather};
use crate::rules::names;

/// Every number and name of overland travel.
///
/// Any field may be left out, so that the same type holds a user's changes: see [`Self::merge`].
/// Rules with [`Self::problems`] never cause a panic, but may roll blank names.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct TravelRules {
    /// The names of the six directions, by the face of a d6, clockwise.
    pub directions: Vec<String>,
    /// The means of travel.
    pub speeds: Vec<Speed>,
    /// The paces.
    pub paces: Vec<Pace>,
    /// The weather, by the face of a d20.
    pub weather: Vec<Weather>,
    /// How many encounter checks a day has, and how many weather checks.
    pub checks_per_day: Option<u8>,
    /// The kinds of terrain.
    pub terrain: Vec<Land>,
    /// The encounter tables that terrain refers to.
    pub tables: Vec<EncounterTable>,
}

impl TravelRules {
    /// The travel rules of the built-in `dnd5e` ruleset.
    pub fn standard() -> &'static Self {
        #[derive(Deserialize)]
        struct File {
            travel: TravelRules,
        }
        static STANDARD: LazyLock<TravelRules> = LazyLock::new(|| {
            ron::Options::default()
                .with_default_extension(Extensions::IMPLICIT_SOME)
                .from_str::<File>(include_str!("../../../assets/rulesets/dnd5e/travel.ron"))
                .expect("the built-in travel rules are read by a test")
                .travel
        });
        &STANDARD
    }

    /// The pace of that name, matched loosely.
    pub fn pace(&self, name: &str) -> Result<&Pace, MontageError> {
        find(&self.paces, name)
    }

    /// The speed of that name, matched loosely.
    pub fn speed(&self, name: &str) -> Result<&Speed, MontageError> {
        find(&self.speeds, name)
    }

    /// The terrain of that name, matched loosely.
    pub fn land(&self, name: &str) -> Result<&Land, MontageError> {
        find(&self.terrain, name)
    }

    /// The encounter table of that name, matched loosely.
    pub fn table(&self, name: &str) -> Result<&EncounterTable, MontageError> {
        find(&self.tables, name)
    }

    /// The weather that a face of the d20 brings.
    pub fn weather_on(&self, face: u32) -> Option<&Weather> {
        self.weather.iter().find(|band| band.range.contains(face))
    }

    /// Lays `changes` over these rules.
    ///
    /// A speed, pace, terrain or table replaces the one with its id, or is added. Directions and
    /// weather are replaced as whole lists. What `changes` leaves out stays as it is.
    pub fn merge(&mut self, changes: Self) {
        if !changes.directions.is_empty() {
            self.directions = changes.directions;
        }
        if !changes.weather.is_empty() {
            self.weather = changes.weather;
        }
        self.checks_per_day = changes.checks_per_day.or(self.checks_per_day);
        merge_by_id(&mut self.speeds, changes.speeds);
        merge_by_id(&mut self.paces, changes.paces);
        merge_by_id(&mut self.terrain, changes.terrain);
        merge_by_id(&mut self.tables, changes.tables);
    }
}

/// An entry that is known by its id.
pub(super) trait HasId {
    /// What messages call an entry of this type.
    const KIND: &'static str;

    fn id(&self) -> &str;
}

macro_rules! named {
    ($($entry:ty => $kind:literal),*) => {$(
        impl HasId for $entry {
            const KIND: &'static str = $kind;

            fn id(&self) -> &str {
                &self.id
            }
        }
    )*};
}

named!(Speed => "speed", Pace => "pace", Land => "terrain", EncounterTable => "table");

fn find<'a, T: HasId>(entries: &'a [T], name: &str) -> Result<&'a T, MontageError> {
    // Stored ids are exact, and comparing them is much cheaper than matching loosely.
    let exact = entries.iter().find(|entry| entry.id() == name);
    exact.or_else(|| entries.iter().find(|entry| names::matches(entry.id(), name))).ok_or_else(
        || MontageError::Unknown {
            kind: T::KIND,
            name: name.to_owned(),
            known: entries.iter().map(|entry| entry.id().to_owned()).collect(),
        },
    )
}

fn merge_by_id<T: HasId>(entries: &mut Vec<T>, changes: Vec<T>) {
    // Each entry is replaced once at most, so an id that `changes` repeats is kept and reported.
    let mut replaceable: Vec<usize> = (0..entries.len()).collect();
    for change in changes {
        match replaceable.iter().position(|&at| entries[at].id() == change.id()) {
            Some(found) => entries[replaceable.remove(found)] = change,
            None => entries.push(change),
        }
    }
}
