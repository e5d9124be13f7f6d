//! The travel part of a ruleset: how a party moves, the sky above it, and laying one such part over
//! another.

use std::fmt;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::procedure::Check;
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
    /// The weather, by the face of its check's die.
    pub weather: Vec<Weather>,
    /// How many watches a day has, and so how often a check is made that falls in each.
    pub checks_per_day: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) checks: Vec<Check>,
    /// The size of a hex where there is no map, if not [`Speed::MILES_A_HEX`].
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hex_miles: Option<u32>,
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

    /// The weather that a face of its check's die brings.
    pub fn weather_on(&self, face: u32) -> Option<&Weather> {
        self.weather.iter().find(|band| band.range.contains(face))
    }

    /// Lays `changes` over these rules.
    ///
    /// A speed, pace, check, terrain or table replaces the one with its id, or is added. Directions and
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
        self.paces.retain(|pace| pace.percent > 0);
        merge_by_id(&mut self.checks, changes.checks);
        self.hex_miles = changes.hex_miles.or(self.hex_miles);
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

named!(Check => "check", Speed => "speed", Pace => "pace", Land => "terrain", EncounterTable => "table");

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
    /// With none, it is the same however fast its travellers are.
    pub(crate) by_speed: Option<BySpeed>,
}

/// How a day's ground depends on the feet that the slowest traveller walks in a round.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum BySpeed {
    /// It is covered once for each so many feet.
    Each(u16),
    /// Up to so many feet, this percentage of it. The last holds for any more, too.
    Steps(Vec<(u16, u16)>),
}

impl Speed {
    /// The size of a hex where there is no map, and so of a hex that a pace gains or loses.
    pub const MILES_A_HEX: u32 = 10;

    /// The feet a round of travellers of whom nothing is known.
    pub const USUAL_FEET: u32 = 30;

    /// The percentage of its ground that is covered by those who walk so many feet a round.
    #[inline]
    pub(crate) fn percent_at(&self, feet: u32) -> u32 {
        match &self.by_speed {
            None => 100,
            Some(_) if feet == 0 => 0,
            Some(BySpeed::Each(each)) => feet.min(u16::MAX.into()) * 100 / u32::from(*each).max(1),
            Some(BySpeed::Steps(steps)) => {
                let step = steps.iter().find(|(most, _)| feet <= (*most).into()).or(steps.last());
                step.map_or(100, |(_, percent)| (*percent).into())
            }
        }
    }

    /// A day's [ground](Self::ground) in hundredths, for travellers of whom nothing is known.
    pub(crate) fn usual_day(&self) -> u64 {
        u64::from(self.ground(self.hexes)) * u64::from(self.percent_at(Self::USUAL_FEET))
    }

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

    /// Such as "10 miles a day", for those who cover this percentage of it.
    pub(crate) fn describe(&self, percent: u32) -> String {
        let ground = f64::from(self.ground(self.hexes)) * f64::from(percent) / 100.0;
        let units = if self.miles.is_some() { ["mile", "miles"] } else { ["hex", "hexes"] };
        format!("{} {} a day", (ground * 10.0).round() / 10.0, units[usize::from(ground != 1.0)])
    }
}

impl Pace {
    fn whole() -> u16 {
        100
    }

    fn is_whole(percent: &u16) -> bool {
        *percent == Self::whole()
    }

    /// What it changes, in a few sentences.
    pub(crate) fn describe(&self) -> String {
        let mut about = String::new();
        if self.percent != Self::whole() {
            about += &format!(" {}% of the usual distance.", self.percent);
        }
        if self.dc_change != 0 {
            about += &format!(" Navigation DC {:+}.", self.dc_change);
        }
        if let Some(roll) = self.hex_roll {
            about +=
                &format!(" {:+} hex on {} of a d{}.", roll.hexes, roll.range, roll.die.sides());
        }
        if self.passive_perception != 0 {
            about += &format!(" Passive Perception {:+}.", self.passive_perception);
        }
        about.extend(self.passive_stealth.then_some(" The party moves stealthily."));
        if about.is_empty() { "The usual pace.".into() } else { about.trim_start().into() }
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
    #[serde(default, skip_serializing_if = "is_default")]
    by_speed: Option<BySpeed>,
}

impl TryFrom<WrittenSpeed> for Speed {
    type Error = String;

    fn try_from(written: WrittenSpeed) -> Result<Self, String> {
        let WrittenSpeed { id, hexes, miles, phrase, afloat, by_speed } = written;
        if miles.is_some() && hexes != 0 {
            return Err(format!("the speed {id:?} has both miles and hexes; give one of them"));
        }
        let hexes = miles.map_or(hexes, |miles| miles.div_ceil(Self::MILES_A_HEX));
        Ok(Self { id, hexes, miles, phrase, afloat, by_speed })
    }
}

impl From<Speed> for WrittenSpeed {
    fn from(Speed { id, hexes, miles, phrase, afloat, by_speed }: Speed) -> Self {
        Self { id, hexes: if miles.is_some() { 0 } else { hexes }, miles, phrase, afloat, by_speed }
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
    /// The share of the day's distance that it covers. At 0, the rules have no such pace.
    #[serde(default = "Pace::whole", skip_serializing_if = "Pace::is_whole")]
    pub percent: u16,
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
    /// The faces of the weather's die that bring it.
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
