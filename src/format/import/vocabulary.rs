//! What other tools' words mean: `assets/import.ron`, what the user adds, and English plurals.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::ImportOptions;
use crate::format::document;
use crate::format::prelude::*;
use crate::rules::dice::DiceExpr;
use crate::rules::map::Terrain;
use crate::rules::names::matches;

/// The meaning of a table's name that keeps it from every terrain.
pub(crate) const NO_TERRAIN: &str = "none";

/// The terrain of a hex that has no known word.
#[cfg(feature = "gui")]
pub(crate) fn usual_terrain() -> &'static str {
    &DATA.usual
}

/// The ids of the terrain that can be both drawn and travelled.
pub(crate) fn lands(rules: &Ruleset) -> impl Iterator<Item = &str> {
    let travelled = rules.terrain.iter().filter(|it| rules.land_called(it).is_some());
    travelled.map(|terrain| terrain.id.as_str())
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
        let ground = |rank, terrain: &str| TerrainWord { rank, terrain: terrain.into() };
        let terrain = (0..).map(Precedence::Terrain).zip(&DATA.terrain);
        let backgrounds = (0..).map(Precedence::Background).zip(&DATA.backgrounds);
        for (rank, (terrain, words)) in terrain.chain(backgrounds) {
            grounds.extend(words.iter().map(|word| (essence(word), ground(rank, terrain))));
        }
        for id in lands(rules) {
            if exactly(&grounds, id).is_none() {
                grounds.insert(essence(id), ground(Precedence::Ruleset, id));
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
            let word = essence(word);
            match (essence(meaning).as_str(), Self::land(rules, meaning)) {
                ("road", _) => ways.extend([(word, Way::Road)]),
                ("river", _) => ways.extend([(word, Way::River)]),
                (NO_TERRAIN, _) => unassigned.push(word),
                (_, Ok(terrain)) => grounds.extend([(word, ground(Precedence::User, terrain))]),
                _ => links.extend(creature.map(|at| (word, rules.creatures[at].id.as_str()))),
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
        let own = self.grounds.iter().filter(|(_, ground)| ground.rank != Precedence::User);
        own.filter(|(known, _)| is_near(known)).map(|(_, ground)| ground).min()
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
    pub(super) miles: u32,
    pub(super) void: Void,
    pub(super) party: Vec<Creature>,
    pub(super) creatures: Vec<CreatureType>,
    pub(super) hostile_alignments: Vec<String>,
    pub(super) ready: Vec<Ident>,
    /// How many creatures each word for a group stands for.
    pub(super) groups: Vec<(DiceExpr, Vec<String>)>,
}

/// The terrain of the hexes that a map leaves empty, as it is drawn and as it is travelled.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Void {
    pub(super) terrain: Terrain,
    pub(super) land: Land,
}

/// How the creatures of a type, such as `beast`, look and behave.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CreatureType {
    pub(super) id: String,
    pub(super) icon: String,
    pub(super) behaviour: Ident,
    /// For one whose alignment is among the hostile ones.
    pub(super) if_hostile: Option<Ident>,
    /// For any other whose challenge rating is 0.
    pub(super) if_harmless: Option<Ident>,
}

pub(super) static DATA: LazyLock<Data> = LazyLock::new(|| {
    let text = include_str!("../../../assets/import.ron");
    document::dialect().from_str(text).expect("the import data is tested")
});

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
    let form = move |(many, one)| Some(format!("{}{one}", word.strip_suffix(many)?));
    ENDINGS.into_iter().filter_map(form)
}

/// Creatures whose plural looks like that of a word in `y`.
const END_IN_IE: [&str; 12] = [
    "beastie", "brownie", "collie", "faerie", "genie", "kelpie", "magpie", "nixie", "pixie",
    "selkie", "valkyrie", "zombie",
];

/// A name as it is, and as the plurals that [`singular`] may have made it from.
pub(super) fn spellings(name: &str) -> impl Iterator<Item = String> {
    let from_ies = name.strip_suffix('y').map(|stem| format!("{stem}ies"));
    [name.to_owned(), format!("{name}s")].into_iter().chain(from_ies)
}

/// The singular of a name that the ruleset cannot vouch for.
pub(super) fn singular(name: &str) -> String {
    const ENDINGS: [(&str, &str); 11] = [
        ("ies", "y"),
        ("men", "man"),
        ("lves", "lf"),
        ("rves", "rf"),
        ("ches", "ch"),
        ("shes", "sh"),
        ("xes", "x"),
        ("sses", "ss"),
        ("ss", "ss"),
        ("us", "us"),
        ("s", ""),
    ];
    let (head, tail) = name.split_at(name.find(" of ").unwrap_or(name.len()));
    let ends_in_ie = |stem: &&str| END_IN_IE.iter().any(|end| stem.to_lowercase().ends_with(end));
    if let Some(stem) = head.strip_suffix('s').filter(ends_in_ie) {
        return format!("{stem}{tail}");
    }
    let form = |(many, one)| Some(format!("{}{one}{tail}", head.strip_suffix(many)?));
    ENDINGS.into_iter().find_map(form).unwrap_or_else(|| name.to_owned())
}

/// Gives out names of which no two match.
#[derive(Default)]
pub(super) struct Namer(HashMap<String, usize>);

impl Namer {
    pub(super) fn avoiding<'a>(taken: impl IntoIterator<Item = &'a str>) -> Self {
        Self(taken.into_iter().map(|name| (essence(name), 1)).collect())
    }

    /// The name itself if it is free, or else with a number.
    pub(super) fn unique(&mut self, name: &str) -> String {
        let mut candidate = name.to_owned();
        while self.0.contains_key(&essence(&candidate)) {
            let uses = self.0.entry(essence(name)).or_default();
            *uses += 1;
            candidate = format!("{name} {uses}");
        }
        self.0.insert(essence(&candidate), 1);
        candidate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plural_in_ies_is_of_a_word_in_y_unless_it_is_known_to_end_in_ie() {
        let many = ["Bog harpies", "Mummies of the fen", "Ogre Zombies", "pixies", "wolves"];
        let one = ["Bog harpy", "Mummy of the fen", "Ogre Zombie", "pixie", "wolf"];
        assert_eq!(many.map(singular), one);
    }

    #[test]
    fn a_wrong_guess_still_leads_to_the_name_that_was_meant() {
        let guess = singular("yowies");
        let forms = Vec::from_iter(spellings(&guess));
        assert!(forms.iter().flat_map(|form| singulars(form)).any(|form| form == "yowie"));
    }
}
