//! What other tools' words mean: `assets/import.ron`, what the user adds, and English plurals.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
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
    pub(super) is_water: bool,
    /// Beside a word for water, it only says what kind: `arctic sea`.
    pub(super) is_qualifier: bool,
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
    /// The user's words that nothing has been looked up by yet.
    unused: RefCell<HashSet<String>>,
}

impl<'a> Vocabulary<'a> {
    pub(super) fn new(options: &ImportOptions<'a>) -> Self {
        let rules = options.rules;
        let (mut grounds, mut icons, mut ways) = (HashMap::new(), HashMap::new(), HashMap::new());
        let ground = |rank, terrain: &str, word: &str| {
            let is_in = |words: &[String]| words.iter().any(|it| it == word);
            TerrainWord {
                rank,
                terrain: terrain.into(),
                is_water: is_in(&DATA.waters),
                is_qualifier: is_in(&DATA.qualifiers),
            }
        };
        let terrain = (0..).map(Precedence::Terrain).zip(&DATA.terrain);
        let backgrounds = (0..).map(Precedence::Background).zip(&DATA.backgrounds);
        for (rank, (terrain, words)) in terrain.chain(backgrounds) {
            grounds.extend(words.iter().map(|word| (essence(word), ground(rank, terrain, word))));
        }
        for id in lands(rules) {
            if singulars(&essence(id)).all(|form| !grounds.contains_key(&form)) {
                grounds.insert(essence(id), ground(Precedence::Ruleset, id, id));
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
                (_, Ok(terrain)) => grounds.extend([(word, ground(Precedence::User, terrain, ""))]),
                _ => links.extend(creature.map(|at| (word, rules.creatures[at].id.as_str()))),
            }
        }
        let unused = RefCell::new(options.meanings.iter().map(|(word, _)| essence(word)).collect());
        Self { rules, grounds, icons, ways, unassigned, links, unused }
    }

    /// Notes that a word came up, in case the user gave it a meaning.
    pub(super) fn meet(&self, essence: &str) {
        self.unused.borrow_mut().remove(essence);
    }

    /// The essences of the user's words that never came up.
    pub(super) fn into_unused(self) -> HashSet<String> {
        self.unused.into_inner()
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
        self.ground_of([word])
    }

    /// Water decides if it is the last thing that is named, and otherwise the least rank does.
    pub(super) fn ground_of<'w>(
        &self,
        words: impl IntoIterator<Item = &'w str>,
    ) -> Option<&TerrainWord> {
        let mut all = Vec::new();
        for word in words {
            let known = self.look_up(&self.grounds, word);
            all.extend(
                known.is_empty().then(|| self.misspelt(word)).flatten().into_iter().chain(known),
            );
        }
        let is_firm = |it: &&&TerrainWord| {
            it.is_water || !it.is_qualifier && !matches!(it.rank, Precedence::Background(_))
        };
        let is_water = all.iter().rfind(is_firm).is_some_and(|it| it.is_water);
        all.into_iter().filter(|it| !is_water || it.is_water || it.rank == Precedence::User).min()
    }

    /// The terrain of something that is known to be water, such as a `Kelp Forest`.
    pub(super) fn water(&self, name: &str) -> Option<&TerrainWord> {
        let own = self.exactly(&self.grounds, &format!("water {name}"));
        let named = self.ground(name).filter(|it| it.is_water || it.rank == Precedence::User);
        own.or(named).or_else(|| self.ground(DATA.waters.first()?))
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
        self.meet(&essence(table));
        self.unassigned.contains(&essence(table))
    }

    /// The terrain that the whole of a table's name stands for. A colour stands for none.
    pub(super) fn terrain_called(&self, name: &str) -> Option<&str> {
        let ground = self.exactly(&self.grounds, name)?;
        (!matches!(ground.rank, Precedence::Background(_))).then_some(&ground.terrain)
    }

    pub(super) fn icon(&self, word: &str) -> Option<&'static str> {
        self.look_up(&self.icons, word).first().map(|it| **it)
    }

    pub(super) fn way(&self, word: &str) -> Option<Way> {
        self.look_up(&self.ways, word).first().map(|it| **it)
    }

    /// The meaning of the whole word, or else those of its parts.
    fn look_up<'m, T>(&self, meanings: &'m HashMap<String, T>, word: &str) -> Vec<&'m T> {
        let of_parts = || {
            let mut spaced = String::new();
            for c in word.chars() {
                if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                    spaced.push(' ');
                }
                spaced.push(if names::is_in_word(c) && !c.is_numeric() { c } else { ' ' });
            }
            spaced.split_whitespace().filter_map(|part| self.exactly(meanings, part)).collect()
        };
        self.exactly(meanings, word).map_or_else(of_parts, |meaning| vec![meaning])
    }

    fn exactly<'m, T>(&self, meanings: &'m HashMap<String, T>, word: &str) -> Option<&'m T> {
        singulars(&essence(word)).find_map(|form| meanings.get(&form).inspect(|_| self.meet(&form)))
    }
}

/// Each meaning, with its words.
type Glossary = Vec<(String, Vec<String>)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Data {
    terrain: Glossary,
    backgrounds: Glossary,
    waters: Vec<String>,
    qualifiers: Vec<String>,
    pub(super) drawings: Vec<String>,
    pub(super) blanks: Vec<String>,
    pub(super) usual: String,
    sites: Glossary,
    pub(super) homes: Vec<String>,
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
    counts: Vec<String>,
    pub(super) dice_letters: String,
    pub(super) no_encounter: Vec<String>,
    pub(super) roll_again: Vec<String>,
    pub(super) unlimited_feet: i64,
    pub(super) passive_edge: i64,
    /// Formulas, by the name of Foundry's calculation.
    pub(super) armour: HashMap<String, String>,
    pub(super) gear: Vec<String>,
    pub(super) coins: Vec<Coin>,
    pub(super) classic: Classic,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Coin {
    pub(super) key: String,
    pub(super) name: String,
    pub(super) worth: i64,
}

/// The figures behind a one-line stat block.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Classic {
    pub(super) descending_from: i64,
    pub(super) hit_die: f64,
    pub(super) exploring_speed: i64,
}

/// The number that a word such as `three` is.
pub(super) fn counted_word(word: &str) -> Option<usize> {
    DATA.counts.iter().position(|count| count == word).map(|at| at + 1)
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
