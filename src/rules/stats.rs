//! A token's numbers, each under a dotted path such as `skills.prc.passive`.

use std::collections::BTreeMap;
use std::fmt;

use bevy::prelude::{Component, Reflect, ReflectComponent};
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::names::is_in_word;

/// The name of a stat. The prefixes `@`, `data.` and `system.` are dropped, and case is ignored.
#[derive(Clone, Debug, Default, Eq, Reflect, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct StatPath(String);

impl StatPath {
    /// Hit points.
    pub fn hp() -> Self {
        Self("hp".into())
    }

    /// The most hit points that healing gives.
    pub(crate) fn max_hp() -> Self {
        Self("max_hp".into())
    }

    /// Effects change a token's rate of work by adding to this.
    pub(crate) fn speed() -> Self {
        Self("speed".into())
    }

    /// Effects change a token's rate of work and of travel by adding to this percentage.
    pub(crate) fn speed_percent() -> Self {
        Self("speed_percent".into())
    }

    /// Effects change a token's most hit points by adding to this percentage.
    pub(crate) fn max_hp_percent() -> Self {
        Self("max_hp_percent".into())
    }

    /// The path as it was written, without its prefix.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    fn folded(&self) -> impl Iterator<Item = char> + '_ {
        self.0.nfc().flat_map(char::to_lowercase)
    }
}

impl std::str::FromStr for StatPath {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut path = text.trim();
        for prefix in ["@", "data.", "system."] {
            if path.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix)) {
                path = &path[prefix.len()..];
            }
        }
        if path.is_empty() || !path.chars().all(|c| is_in_word(c) || c == '_' || c == '.') {
            return Err(format!(
                "\"{text}\" is not a stat path, which has only letters, digits, _ and ."
            ));
        }
        Ok(Self(path.to_owned()))
    }
}

impl TryFrom<String> for StatPath {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<StatPath> for String {
    fn from(path: StatPath) -> Self {
        path.0
    }
}

impl PartialEq for StatPath {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Ord for StatPath {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        if self.0 == other.0 {
            return std::cmp::Ordering::Equal;
        }
        // Folding is slow, and ASCII needs little of it.
        if self.0.is_ascii() && other.0.is_ascii() {
            let lower = |byte: u8| byte.to_ascii_lowercase();
            return self.0.bytes().map(lower).cmp(other.0.bytes().map(lower));
        }
        self.folded().cmp(other.folded())
    }
}

impl PartialOrd for StatPath {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for StatPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A token's own stats, before its effects add to them.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub struct Stats(BTreeMap<StatPath, i64>);

impl Stats {
    /// These stats, unless one of the paths is malformed: `Stats::of([("hp", 12)])?`.
    pub fn of<'a>(stats: impl IntoIterator<Item = (&'a str, i64)>) -> Result<Self, String> {
        let parsed = stats.into_iter().map(|(path, value)| Ok((path.parse()?, value)));
        parsed.collect::<Result<_, String>>().map(Self)
    }

    /// The value of a stat, if the token has it.
    pub fn get(&self, path: &StatPath) -> Option<i64> {
        self.0.get(path).copied()
    }

    /// Like [`Self::get`], for a path that is still text.
    pub fn value(&self, path: &str) -> Option<i64> {
        self.get(&path.parse().ok()?)
    }

    /// Sets a stat, adding it if it is new.
    pub fn set(&mut self, path: StatPath, value: i64) {
        self.0.insert(path, value);
    }

    /// Every stat, in the order of the paths.
    pub fn iter(&self) -> impl Iterator<Item = (&StatPath, i64)> {
        self.0.iter().map(|(path, value)| (path, *value))
    }

    pub(crate) fn remove(&mut self, path: &StatPath) {
        self.0.remove(path);
    }

    /// Whether the token has hit points and none is left.
    pub fn is_down(&self) -> bool {
        self.get(&StatPath::hp()).is_some_and(|hp| hp <= 0)
    }
}
