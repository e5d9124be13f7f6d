//! What other tools' words mean: `assets/import.ron`, and what the user adds to it.

use std::{collections::HashMap, sync::LazyLock};

use serde::Deserialize;

use super::{Options, writing::joined};
use crate::rules::{
    Ruleset,
    landmarks::Way,
    names::{essence, matches},
    stats::Stats,
};

/// Each meaning, with its words.
type Glossary = Vec<(String, Vec<String>)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Data {
    terrain: Glossary,
    backgrounds: Glossary,
    pub(super) usual: String,
    sites: Glossary,
    roads: Vec<String>,
    rivers: Vec<String>,
    pub(super) traveller: Stats,
    /// A type of creature, its icon and its behaviour.
    pub(super) creatures: Vec<(String, String, String)>,
    pub(super) ready: Vec<String>,
}

pub(super) static DATA: LazyLock<Data> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../assets/import.ron")).expect("the import data is tested")
});

/// A terrain that a word names. Of a hex's words, the one with the least rank decides.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ground {
    rank: usize,
    pub(super) terrain: String,
}

pub(super) struct Vocabulary<'a> {
    pub(super) rules: &'a Ruleset,
    grounds: HashMap<String, Ground>,
    icons: HashMap<String, &'static str>,
    ways: HashMap<String, Way>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(options: &Options<'a>) -> Result<Self, String> {
        let rules = &options.base.rules;
        let (mut grounds, mut icons, mut ways) = (HashMap::new(), HashMap::new(), HashMap::new());
        for (rank, (terrain, words)) in (2..).zip(DATA.terrain.iter().chain(&DATA.backgrounds)) {
            let ground = Ground { rank, terrain: terrain.clone() };
            grounds.extend(words.iter().map(|word| (essence(word), ground.clone())));
        }
        for id in Self::lands(rules) {
            if exactly(&grounds, id).is_none() {
                grounds.insert(essence(id), Ground { rank: 1, terrain: id.into() });
            }
        }
        for (icon, words) in &DATA.sites {
            icons.extend(words.iter().map(|word| (essence(word), icon.as_str())));
        }
        for (way, words) in [(Way::Road, &DATA.roads), (Way::River, &DATA.rivers)] {
            ways.extend(words.iter().map(|word| (essence(word), way)));
        }
        for (word, meaning) in options.meanings {
            match essence(meaning).as_str() {
                "road" => ways.extend([(essence(word), Way::Road)]),
                "river" => ways.extend([(essence(word), Way::River)]),
                _ => {
                    let terrain = Self::land(rules, meaning)?.to_owned();
                    grounds.insert(essence(word), Ground { rank: 0, terrain });
                }
            }
        }
        Ok(Self { rules, grounds, icons, ways })
    }

    /// The ids of the terrain that can be both drawn and travelled.
    fn lands(rules: &Ruleset) -> impl Iterator<Item = &str> {
        let is_overland =
            |id: &str, land: Option<&str>| rules.travel.land(land.unwrap_or(id)).is_ok();
        let overland = rules.terrain.iter().filter(move |terrain| {
            is_overland(terrain.id.as_str(), terrain.land.as_ref().map(|land| land.as_str()))
        });
        overland.map(|terrain| terrain.id.as_str())
    }

    /// The id of the overland terrain of this name.
    pub(super) fn land<'r>(rules: &'r Ruleset, name: &str) -> Result<&'r str, String> {
        Self::lands(rules).find(|id| matches(id, name)).ok_or_else(|| {
            let known = joined(Self::lands(rules), ", ");
            let known = if known.is_empty() { "none" } else { &known };
            format!("\"{name}\" is not an overland terrain; the ruleset has {known}")
        })
    }

    pub(super) fn ground(&self, word: &str) -> Option<&Ground> {
        look_up(&self.grounds, word).min()
    }

    /// The terrain that the whole of a table's name stands for. A colour stands for none.
    pub(super) fn terrain_called(&self, name: &str) -> Option<&str> {
        let ground = exactly(&self.grounds, name)?;
        (ground.rank < 2 + DATA.terrain.len()).then_some(&ground.terrain)
    }

    pub(super) fn icon(&self, word: &str) -> Option<&'static str> {
        look_up(&self.icons, word).next().copied()
    }

    pub(super) fn way(&self, word: &str) -> Option<Way> {
        look_up(&self.ways, word).next().copied()
    }
}

/// The meaning of the whole word, or else those of its parts.
fn look_up<'m, T>(meanings: &'m HashMap<String, T>, word: &str) -> std::vec::IntoIter<&'m T> {
    let of_parts = || {
        let mut spaced = String::new();
        for c in word.chars() {
            if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(if c.is_alphabetic() { c } else { ' ' });
        }
        spaced.split_whitespace().filter_map(|part| exactly(meanings, part)).collect()
    };
    exactly(meanings, word).map_or_else(of_parts, |meaning| vec![meaning]).into_iter()
}

fn exactly<'m, T>(meanings: &'m HashMap<String, T>, word: &str) -> Option<&'m T> {
    singulars(&essence(word)).find_map(|form| meanings.get(&form))
}

/// The word, and then whatever it might be the plural of.
pub(super) fn singulars(word: &str) -> impl Iterator<Item = String> {
    const ENDINGS: [(&str, &str); 12] = [
        ("", ""),
        ("s", ""),
        ("es", ""),
        ("ies", "y"),
        ("ves", "f"),
        ("ves", "fe"),
        ("men", "man"),
        ("mice", "mouse"),
        ("geese", "goose"),
        ("oxen", "ox"),
        ("i", "us"),
        ("pes", "ps"),
    ];
    ENDINGS
        .into_iter()
        .filter_map(move |(many, one)| Some(format!("{}{one}", word.strip_suffix(many)?)))
}
