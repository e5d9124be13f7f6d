//! The travel part of a ruleset: how a party moves, the sky above it, and laying one such part over
//! another.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{EncounterTable, Land, MontageError};
use crate::rules::dice::Die;
use crate::rules::hex::Scale;
use crate::rules::names::sentence;
use crate::rules::ruleset::read_built_in;
use crate::rules::{is_default, names};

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
        static STANDARD: LazyLock<File> = LazyLock::new(|| {
            read_built_in(include_str!("../../../assets/rulesets/dnd5e/travel.ron"))
        });
        &STANDARD.travel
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
    let found = exact.or_else(|| entries.iter().find(|entry| names::matches(entry.id(), name)));
    found.ok_or_else(|| MontageError::Unknown {
        kind: T::KIND,
        name: name.to_owned(),
        known: entries.iter().map(|entry| entry.id().to_owned()).collect(),
    })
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

/// The faces of a die from the first to the last, both included. Written `(1, 5)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faces(pub u32, pub u32);

impl Faces {
    /// Whether the face is one of these.
    #[inline]
    pub fn contains(self, face: u32) -> bool {
        (self.0..=self.1).contains(&face)
    }
}

impl fmt::Display for Faces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self(first, last) if first == last => write!(f, "{first}"),
            Self(first, last) => write!(f, "{first}–{last}"),
        }
    }
}

/// A means of travel, such as walking.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "WrittenSpeed", into = "WrittenSpeed")]
#[non_exhaustive]
pub struct Speed {
    /// Its name.
    pub id: String,
    /// Hexes a day at a pace that changes nothing. For a speed in `miles`, these are hexes of
    /// [`Self::MILES_A_HEX`], rounded up.
    pub hexes: u32,
    /// Miles a day. With none, it covers its `hexes` whatever their size.
    pub miles: Option<u32>,
    /// Its words in the narration, such as "on foot".
    pub phrase: String,
    /// Whether the party is on the water, so that weather stops it instead of tiring it.
    pub afloat: bool,
}

impl Speed {
    /// The size of a hex where there is no map, and so of a hex that a pace gains or loses.
    pub const MILES_A_HEX: u32 = 10;

    /// The ground covered on a day whose dice give so many hexes: in miles for a speed in miles,
    /// and otherwise in hexes.
    #[inline]
    pub(crate) fn ground(&self, hexes: u32) -> u32 {
        self.miles.map_or(hexes, |miles| {
            let change = (i64::from(hexes) - i64::from(self.hexes)) * i64::from(Self::MILES_A_HEX);
            (i64::from(miles) + change).clamp(0, u32::MAX.into()) as u32
        })
    }

    /// How much [`Self::ground`] one hex of this size is.
    #[inline]
    pub(crate) fn ground_a_hex(&self, scale: Scale) -> u32 {
        match scale {
            Scale::Miles(miles) if self.miles.is_some() => miles.max(1),
            _ => 1,
        }
    }

    /// Such as "10 miles a day".
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn describe(&self) -> String {
        match (self.miles, self.hexes) {
            (Some(1), _) => "1 mile a day".into(),
            (Some(miles), _) => format!("{miles} miles a day"),
            (None, 1) => "1 hex a day".into(),
            (None, hexes) => format!("{hexes} hexes a day"),
        }
    }
}

impl Pace {
    /// What it changes, in a few sentences.
    pub(crate) fn describe(&self) -> String {
        let mut about = format!("Navigation DC {:+}.", self.dc_change);
        if let Some(roll) = self.hex_roll {
            about +=
                &format!(" {:+} hex on {} of a d{}.", roll.hexes, roll.range, roll.die.sides());
        }
        if self.passive_perception != 0 {
            about += &format!(" Passive Perception {:+}.", self.passive_perception);
        }
        about.extend(self.passive_stealth.then_some(" The party moves stealthily."));
        about
    }
}

/// A file gives one of `miles` and `hexes`.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Speed", deny_unknown_fields)]
struct WrittenSpeed {
    id: String,
    #[serde(default, skip_serializing_if = "is_default")]
    hexes: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    miles: Option<u32>,
    #[serde(default)]
    phrase: String,
    #[serde(default)]
    afloat: bool,
}

impl TryFrom<WrittenSpeed> for Speed {
    type Error = String;

    fn try_from(written: WrittenSpeed) -> Result<Self, String> {
        let WrittenSpeed { id, hexes, miles, phrase, afloat } = written;
        if miles.is_some() && hexes != 0 {
            return Err(format!("the speed {id:?} has both miles and hexes; give one of them"));
        }
        let hexes = miles.map_or(hexes, |miles| miles.div_ceil(Self::MILES_A_HEX));
        Ok(Self { id, hexes, miles, phrase, afloat })
    }
}

impl From<Speed> for WrittenSpeed {
    fn from(Speed { id, hexes, miles, phrase, afloat }: Speed) -> Self {
        Self { id, hexes: if miles.is_some() { 0 } else { hexes }, miles, phrase, afloat }
    }
}

/// How hard a party presses on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Pace {
    /// Its name.
    pub id: String,
    /// Its words in the narration, such as "at a slow pace".
    #[serde(default)]
    pub phrase: String,
    /// Added to the navigation DC.
    #[serde(default)]
    pub dc_change: i32,
    /// The daily roll that may gain or lose ground.
    #[serde(default)]
    pub hex_roll: Option<HexRoll>,
    /// Added to each traveller's passive Perception.
    #[serde(default)]
    pub passive_perception: i32,
    /// Whether the party meets encounters with passive stealth on.
    #[serde(default)]
    pub passive_stealth: bool,
}

/// A die that changes the day's distance on some of its faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct HexRoll {
    /// The die, written as its number of sides.
    pub die: Die,
    /// The faces on which the distance changes.
    pub range: Faces,
    /// The hexes gained, or lost if negative. A day's distance never falls below zero.
    pub hexes: i32,
}

/// A band of the weather table. The montage reports it, and the journey applies it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Weather {
    /// The faces of the d20 that bring it.
    pub range: Faces,
    /// Its name.
    pub name: String,
    /// What the window calls it, such as `Steady rain`, where its name alone would not do.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// The name of a Phosphor icon, such as `cloud-rain`.
    #[serde(default)]
    pub icon: String,
    /// What it does, in words.
    #[serde(default)]
    pub effects: String,
    /// How far anyone sees in it, in feet, where it limits sight.
    #[serde(default)]
    pub sight_feet: Option<u32>,
    /// Whether the players must decide what to do.
    #[serde(default)]
    pub stops_montage: bool,
    /// Whether a party that is afloat cannot move.
    #[serde(default)]
    pub stops_boats: bool,
    /// The levels of exhaustion that it costs those on foot.
    #[serde(default)]
    pub exhaustion: u8,
    /// The DC of the Constitution save that those on foot make against one level more.
    #[serde(default)]
    pub save_dc: Option<i32>,
    /// Whether the next navigation check has disadvantage.
    #[serde(default)]
    pub navigation_disadvantage: bool,
    /// How much water each traveller catches in a watch of it, up to a full waterskin.
    #[serde(default, skip_serializing_if = "is_default")]
    pub water: u32,
}

impl Weather {
    pub(crate) fn label(&self) -> String {
        sentence(if self.label.is_empty() { &self.name } else { &self.label })
    }
}
