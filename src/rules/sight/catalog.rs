//! The senses and conditions that a game knows.

use std::fmt;
use std::str::FromStr;

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use crate::rules::names;
use crate::rules::prelude::*;

/// Whether something helps its bearer to perceive, or hides its bearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    /// A way of perceiving.
    Sense,
    /// A way of not being perceived.
    Condition,
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut kinds = [Self::Sense, Self::Condition].into_iter();
        let kind = kinds.find(|kind| names::matches(text, &kind.to_string()));
        kind.ok_or_else(|| format!("\"{text}\" is neither sense nor condition"))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sense => "sense",
            Self::Condition => "condition",
        })
    }
}

/// Who wins when passive Perception equals a condition's level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
pub enum Tie {
    /// The condition is beaten.
    ObserverWins,
    /// The condition holds.
    BearerWins,
}

/// The part that a condition plays while passive stealth is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum PassiveStealth {
    /// Its level is at least the bearer's passive Stealth.
    Floor,
    /// A token with no other condition has this one, at its passive Stealth.
    Fallback,
}

/// A sense or a condition, with the defaults for the `ATCV.condition*` keys of its effects.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CatalogEntry {
    /// What effects call it: `ATCV.<id>`.
    pub id: Ident,
    /// What people call it; the id, if empty.
    pub name: Ident,
    /// Other names, such as translations.
    pub aliases: Vec<Ident>,
    /// Its badge: the name of an icon, or a picture beside the scene.
    pub img: Option<String>,
    /// A stat that, while above 0, grants the entry at that level.
    pub path: Option<StatPath>,
    /// A stat that, while above 0, grants the sense at unbeatable level with that range in feet.
    pub range_path: Option<StatPath>,
    /// Where no list decides, a sense applies to the conditions whose index lies within its own.
    pub index: Option<(i64, i64)>,
    /// The conditions that a sense beats.
    pub targets: Vec<Ident>,
    /// The senses that beat a condition.
    pub sources: Vec<Ident>,
    /// A sense's range, or how near one must be to beat a condition. 0 is unlimited.
    pub distance: Feet,
    /// The same two limits, for being at equal elevation.
    pub elevation: bool,
    /// It blinds its bearer and does nothing else.
    pub blinded: bool,
    /// The sense works while its bearer is blinded.
    pub overrides_blindness: bool,
    /// How tokens detected with the sense look to its bearer.
    pub target_image: Option<String>,
    /// How the condition's bearer looks to those who detect it.
    pub source_image: Option<String>,
    /// The darkest light in which the sense works.
    pub works_in: Option<Light>,
    /// The darkest light in which it works without penalty.
    pub clear_in: Option<Light>,
    /// The sense needs no clear line.
    pub through_walls: bool,
    /// Effects that take the sense from their bearer, by their name or by the id that they grant.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stopped_by: Vec<Ident>,
    /// The sense tells where something is, but not what.
    pub imprecise: bool,
    /// The sense tells only that something is near.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub vague: bool,
    /// Passive Perception contests the condition, with this rule for a tie.
    pub passive_perception: Option<Tie>,
    /// What the condition does while passive stealth is on.
    pub passive_stealth: Option<PassiveStealth>,
    /// Conditions that do not count while the bearer has this one.
    pub voids: Vec<Ident>,
    /// It is accepted wherever a name is, and does nothing.
    pub inert: bool,
}

impl CatalogEntry {
    /// An entry with every default.
    pub fn new(id: &str, name: &str) -> Self {
        Self { id: id.into(), name: name.into(), ..Self::default() }
    }

    /// The name to show.
    pub fn label(&self) -> &Ident {
        if self.name.is_empty() { &self.id } else { &self.name }
    }

    fn names(&self) -> impl Iterator<Item = &Ident> {
        [&self.id, &self.name].into_iter().chain(&self.aliases).filter(|name| !name.is_empty())
    }

    fn is_called(&self, name: &Ident) -> bool {
        self.names().any(|own| own == name)
    }

    pub(crate) fn falls_to_any_sense(&self) -> bool {
        self.sources.is_empty() && self.index.is_none() && !self.blinded && !self.inert
    }
}

/// Why the catalog refused a change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CatalogError {
    /// The entry's id has no letter or digit.
    #[error("a sense or condition needs an id")]
    NoId,
    /// Another entry has this id, name or alias.
    #[error("\"{0}\" is already a name of the {1} \"{2}\"")]
    Duplicate(Ident, Kind, Ident),
    /// The index runs backwards.
    #[error("the index ({0}, {1}) runs backwards")]
    BackwardIndex(i64, i64),
    /// No entry of that kind has this name.
    #[error("unknown {0} \"{1}\"")]
    Unknown(Kind, Ident),
}

/// The senses and conditions that a game knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalog {
    entries: Vec<(Kind, CatalogEntry)>,
}

impl Catalog {
    /// The condition that a token has while it is only moving stealthily.
    pub(crate) fn passive_stealth_condition(&self) -> Option<&Ident> {
        let mut entries = self.iter().map(|(_, entry)| entry);
        entries.find(|it| it.passive_stealth == Some(PassiveStealth::Fallback)).map(|it| &it.id)
    }

    /// Adds an entry, unless one of its names is taken.
    pub fn register(&mut self, kind: Kind, entry: CatalogEntry) -> Result<(), CatalogError> {
        if entry.id.is_empty() {
            return Err(CatalogError::NoId);
        }
        if let Some((min, max)) = entry.index.filter(|(min, max)| min > max) {
            return Err(CatalogError::BackwardIndex(min, max));
        }
        let taken = entry.names().find_map(|name| Some((name, self.find(name)?)));
        if let Some((name, (kind, other))) = taken {
            return Err(CatalogError::Duplicate(name.clone(), kind, other.id.clone()));
        }
        self.entries.push((kind, entry));
        Ok(())
    }

    /// Takes out the entry with this id, name or alias.
    pub fn unregister(&mut self, kind: Kind, name: &Ident) -> Result<CatalogEntry, CatalogError> {
        let found = self.iter().position(|(its, entry)| its == kind && entry.is_called(name));
        let at = found.ok_or_else(|| CatalogError::Unknown(kind, name.clone()))?;
        Ok(self.entries.remove(at).1)
    }

    /// Puts entries that replaced those of `earlier` back in their places.
    pub(crate) fn keep_order_of(&mut self, earlier: &Self) {
        let place = |id: &Ident| earlier.iter().position(|(_, entry)| entry.id == *id);
        self.entries.sort_by_cached_key(|(_, entry)| place(&entry.id).unwrap_or(usize::MAX));
    }

    /// The entry with this id, name or alias.
    pub fn find(&self, name: &Ident) -> Option<(Kind, &CatalogEntry)> {
        self.iter().find(|(_, entry)| entry.is_called(name))
    }

    /// The entries with a name that starts with `text`, or that `text` starts with.
    pub fn search<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (Kind, &'a CatalogEntry)> {
        self.iter().filter(|(_, entry)| {
            entry.names().any(|name| names::matches_prefix(name.as_str(), text))
        })
    }

    /// Whether an effect of this name takes a sense away.
    pub(crate) fn stops_a_sense(&self, name: &Ident) -> bool {
        self.iter().any(|(_, entry)| entry.stopped_by.contains(name))
    }

    /// Every entry, in the order of registration.
    pub fn iter(&self) -> impl Iterator<Item = (Kind, &CatalogEntry)> {
        self.entries.iter().map(|(kind, entry)| (*kind, entry))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.iter().flat_map(|(_, entry)| entry.names()).map(Ident::as_str)
    }

    /// The ids behind a list of names. A name that is not in the catalog is its own id.
    pub(crate) fn ids_of(&self, names: &[Ident]) -> Vec<Ident> {
        let ids = names.iter().map(|name| self.find(name).map_or(name, |(_, entry)| &entry.id));
        ids.cloned().collect()
    }
}
