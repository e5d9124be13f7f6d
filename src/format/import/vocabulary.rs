//! What other tools' words mean: `assets/import.ron`, and what the user adds to it.

use std::collections::HashMap;

use itertools::Itertools;

use super::{ImportOptions, data::DATA, plurals::singulars};
use crate::rules::{
    Ruleset,
    map::Way,
    names::{self, essence, matches},
};

/// The meaning of a table's name that keeps it from every terrain.
pub(crate) const NO_TERRAIN: &str = "none";

/// The terrain of a hex that has no known word.
#[cfg(feature = "gui")]
pub(crate) fn usual_terrain() -> &'static str {
    &DATA.usual
}

/// The ids of the terrain that can be both drawn and travelled.
pub(crate) fn lands(rules: &Ruleset) -> impl Iterator<Item = &str> {
    rules
        .terrain
        .iter()
        .filter(|it| rules.land_called(it).is_some())
        .map(|terrain| terrain.id.as_str())
}

/// A terrain that a word names. Of a hex's words, the one with the least rank decides.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct TerrainWord {
    rank: Precedence,
    pub(super) terrain: String,
}

/// Where a word's meaning comes from, with its place in that list.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    User,
    Ruleset,
    Terrain(usize),
    Background(usize),
}

pub(super) struct Vocabulary<'a> {
    pub(super) rules: &'a Ruleset,
    grounds: HashMap<String, TerrainWord>,
    icons: HashMap<String, &'static str>,
    ways: HashMap<String, Way>,
    /// The tables that are for no terrain, whatever they are called.
    unassigned: Vec<String>,
    /// The creature that a name in a table stands for.
    pub(super) links: Vec<(String, &'a str)>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(options: &ImportOptions<'a>) -> Self {
        let rules = options.rules;
        let (mut grounds, mut icons, mut ways) = (HashMap::new(), HashMap::new(), HashMap::new());
        let terrain = (0..).map(Precedence::Terrain).zip(&DATA.terrain);
        for (rank, (terrain, words)) in
            terrain.chain((0..).map(Precedence::Background).zip(&DATA.backgrounds))
        {
            let ground = TerrainWord { rank, terrain: terrain.clone() };
            grounds.extend(words.iter().map(|word| (essence(word), ground.clone())));
        }
        for id in lands(rules) {
            if exactly(&grounds, id).is_none() {
                grounds.insert(essence(id), TerrainWord { rank: Precedence::Ruleset, terrain: id.into() });
            }
        }
        for (icon, words) in &DATA.sites {
            icons.extend(words.iter().map(|word| (essence(word), icon.as_str())));
        }
        for (way, words) in [(Way::Road, &DATA.roads), (Way::River, &DATA.rivers)] {
            ways.extend(words.iter().map(|word| (essence(word), way)));
        }
        let (mut unassigned, mut links) = (Vec::new(), Vec::new());
        for (word, meaning) in options.meanings {
            let creature = names::position(&rules.creatures, &meaning.as_str().into());
            match (essence(meaning).as_str(), Self::land(rules, meaning)) {
                ("road", _) => ways.extend([(essence(word), Way::Road)]),
                ("river", _) => ways.extend([(essence(word), Way::River)]),
                (NO_TERRAIN, _) => unassigned.push(essence(word)),
                (_, Ok(terrain)) => {
                    grounds.insert(
                        essence(word),
                        TerrainWord { rank: Precedence::User, terrain: terrain.into() },
                    );
                }
                _ => links
                    .extend(creature.map(|at| (essence(word), rules.creatures[at].id.as_str()))),
            }
        }
        Self { rules, grounds, icons, ways, unassigned, links }
    }

    /// Refuses a meaning that these rules do not have.
    pub(super) fn check(meanings: &[(String, String)], rules: &Ruleset) -> Result<(), String> {
        let is_known = |meaning: &&str| {
            ["road", "river", NO_TERRAIN].contains(&essence(meaning).as_str())
                || names::position(&rules.creatures, &(*meaning).into()).is_some()
        };
        let mut others = meanings.iter().map(|(_, it)| it.as_str()).filter(|it| !is_known(it));
        others.try_for_each(|meaning| Self::land(rules, meaning).map(drop))
    }

    /// The id of the overland terrain of this name.
    pub(super) fn land<'r>(rules: &'r Ruleset, name: &str) -> Result<&'r str, String> {
        lands(rules).find(|id| matches(id, name)).ok_or_else(|| {
            let known = lands(rules).join(", ");
            let known = if known.is_empty() { "none" } else { &known };
            format!("\"{name}\" is not an overland terrain; the ruleset has {known}")
        })
    }

    pub(super) fn ground(&self, word: &str) -> Option<&TerrainWord> {
        look_up(&self.grounds, word).min().or_else(|| self.misspelt(word))
    }

    /// A long word with one slip after its first letter, such as `moutain`.
    fn misspelt(&self, word: &str) -> Option<&TerrainWord> {
        const LONG: std::ops::Range<usize> = 7..16;
        let word = Some(essence(word)).filter(|word| LONG.contains(&word.len()))?;
        let is_near = |known: &str| {
            known.chars().next() == word.chars().next() && strsim::osa_distance(known, &word) == 1
        };
        self.grounds
            .iter()
            .filter(|(known, it)| it.rank != Precedence::User && is_near(known))
            .map(|it| it.1)
            .min()
    }

    pub(super) fn is_unassigned(&self, table: &str) -> bool {
        self.unassigned.contains(&essence(table))
    }

    /// The terrain that the whole of a table's name stands for. A colour stands for none.
    pub(super) fn terrain_called(&self, name: &str) -> Option<&str> {
        let ground = exactly(&self.grounds, name)?;
        (!matches!(ground.rank, Precedence::Background(_))).then_some(&ground.terrain)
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
            spaced.push(if names::is_in_word(c) && !c.is_numeric() { c } else { ' ' });
        }
        spaced.split_whitespace().filter_map(|part| exactly(meanings, part)).collect()
    };
    exactly(meanings, word).map_or_else(of_parts, |meaning| vec![meaning]).into_iter()
}

fn exactly<'m, T>(meanings: &'m HashMap<String, T>, word: &str) -> Option<&'m T> {
    singulars(&essence(word)).find_map(|form| meanings.get(&form))
}
