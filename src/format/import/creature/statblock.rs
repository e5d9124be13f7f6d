//! The statblock that the reader of any format fills in, and the creature that it makes.

use super::attack::{Attack, Round, fold};
use super::{Hero, multiattack};
use crate::format::import::vocabulary::CreatureType;
use crate::format::import::{DATA, LARGEST, pattern};
use crate::format::prelude::*;

pub(in crate::format::import) const SENSES: [&str; 4] =
    ["darkvision", "blindsight", "tremorsense", "truesight"];
pub(super) const MOVEMENTS: [&str; 5] = ["walk", "burrow", "climb", "fly", "swim"];
pub(super) const ABILITIES: [&str; 6] =
    ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];

/// The skills that the game reads: each one's key, name and ability.
pub(super) const SKILLS: [(&str, &str, &str); 3] =
    [("prc", "perception", "wis"), ("ste", "stealth", "dex"), ("sur", "survival", "wis")];

const CON_SAVE: &str = "abilities.con.save";

pub(in crate::format::import) fn sense_stat(sense: &str) -> String {
    format!("attributes.senses.{sense}")
}

fn movement_stat(movement: &str) -> String {
    format!("attributes.movement.{movement}")
}

/// A reader gives what its file states. Whatever follows from that is worked out here.
#[derive(Default)]
pub(in crate::format::import) struct Statblock {
    pub(super) name: String,
    /// Such as `beast`.
    pub(super) kind: String,
    /// Such as `any non-good alignment`.
    pub(super) alignment: String,
    pub(super) challenge: Option<f64>,
    /// In the order of [`ABILITIES`].
    pub(super) scores: [Option<i64>; 6],
    pub(super) stats: Stats,
    pub(super) attacks: Vec<Attack>,
    /// Ways to spend a turn on more than one of its attacks.
    pub(super) rounds: Vec<Round>,
    /// The same in prose.
    pub(super) multiattack: String,
    pub(super) heads: Option<i64>,
    pub(super) effects: Vec<EffectDef>,
    pub(super) hero: Option<Hero>,
    pub(super) warnings: Vec<String>,
}

impl Statblock {
    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.push(warning.into());
    }

    pub(super) fn set(&mut self, path: &str, value: impl Into<Option<i64>>) {
        if let (Ok(path), Some(value)) = (path.parse(), value.into()) {
            self.stats.set(path, value.clamp(-LARGEST as i64, LARGEST as i64));
        }
    }

    fn set_if_missing(&mut self, path: &str, value: i64) -> i64 {
        let value = self.stats.value(path).unwrap_or(value);
        self.set(path, value);
        value
    }

    pub(super) fn set_hit_points(&mut self, most: Option<i64>) {
        let most = most.filter(|most| *most > 0);
        self.set("hp", most);
        self.set("max_hp", most);
    }

    pub(super) fn set_sense(&mut self, sense: &str, feet: Option<i64>) {
        self.set(&sense_stat(sense), feet.filter(|feet| *feet > 0));
    }

    /// A walk of 0 says that it cannot walk; other zeroes say nothing.
    pub(super) fn set_movement(&mut self, movement: &str, feet: Option<i64>) {
        let feet = feet.map(|feet| feet.max(0)).filter(|feet| *feet > 0 || movement == "walk");
        self.set(&movement_stat(movement), feet);
    }

    /// One that the game does not read is passed over.
    pub(super) fn set_skill(&mut self, name: &str, modifier: Option<i64>) {
        if let Some((key, ..)) = SKILLS.iter().find(|(_, own, _)| name.eq_ignore_ascii_case(own)) {
            self.set(&format!("skills.{key}.mod"), modifier);
        }
    }

    pub(super) fn set_passive_perception(&mut self, score: Option<i64>) {
        self.set("skills.prc.passive", score);
    }

    /// Only Constitution's is read by the game.
    pub(super) fn set_save(&mut self, ability: &str, modifier: Option<i64>) {
        if ability.to_lowercase().starts_with("con") {
            self.set(CON_SAVE, modifier);
        }
    }

    /// Reads `Blindsight 30 ft. (blind beyond this radius), darkvision 18 m, passive Perception 9`.
    pub(super) fn read_senses(&mut self, text: &str) {
        let text = text.to_lowercase();
        for sense in SENSES {
            let Some((_, after)) = text.split_once(sense) else { continue };
            let own = after.split([',', ';']).next().unwrap_or(after);
            self.set_sense(sense, feet_in(own.split("passive").next().unwrap_or(own)));
        }
        if let Some((_, after)) = text.split_once("passive") {
            self.set_passive_perception(number_in(after));
        }
        if text.contains("blind beyond") && self.effects.iter().all(|it| !it.name.is("Sightless")) {
            let (name, changes) = ("Sightless".into(), Vec::from_iter("ATCV.blinded = 1".parse()));
            self.effects.push(EffectDef { name, changes, ..EffectDef::default() });
        }
    }

    /// Reads `10 ft., fly 60 ft. (hover)`. A speed in brackets holds only at times.
    pub(super) fn read_speeds(&mut self, text: &str) {
        let text = text.to_lowercase();
        let text = pattern!(r"\([^)]*\)").replace_all(&text, "");
        let speeds = pattern!(
            r"(?:(walk|burrow|climb|fly|swim)[a-z :]*)?([0-9][0-9.]* ?[a-z]*)\.?(?: (burrow|climb|fly|swim)[a-z]*(?:[,;]|$))?"
        );
        let found = speeds
            .captures_iter(&text)
            .map(|it| (it.get(1).or(it.get(3)).map_or("walk", |it| it.as_str()), feet_in(&it[2])));
        for (movement, feet) in found.unique_by(|(movement, _)| *movement) {
            self.set_movement(movement, feet);
        }
    }

    /// Reads the skills of `Perception +3, Stealth +5`, or the saves of `Con +4`.
    pub(super) fn read_bonuses(&mut self, text: &str) {
        for found in pattern!(r"([A-Za-z]+):? ?([-+−–] ?[0-9]+)").captures_iter(text) {
            self.set_skill(&found[1], number_in(&found[2]));
            self.set_save(&found[1], number_in(&found[2]));
        }
    }

    /// A trait matters only if a multiattack goes by it.
    pub(super) fn read_trait(&mut self, text: &str) {
        let found = pattern!("has ([a-z0-9]+) heads").captures(text);
        self.heads = self.heads.or(found.and_then(|it| multiattack::count(&it[1])));
    }

    /// An action in prose, which may be an attack, a multiattack or neither.
    pub(super) fn read_action(&mut self, name: &str, text: &str) {
        if essence(name).starts_with("multiattack") {
            self.multiattack += &format!("{text}. ");
        } else {
            self.attacks.extend(Attack::in_prose(name, text));
        }
    }

    pub(super) fn complete(&mut self) {
        if self.stats.value("max_hp").is_none() {
            self.warn("no hit points, so nothing can hurt it");
        }
        if self.stats.value("ac").is_none() {
            self.warn("no armour class, so the ruleset's usual one is used");
        }
        for (key, _, ability) in SKILLS {
            let total = self.set_if_missing(&format!("skills.{key}.mod"), self.modifier(ability));
            self.set_if_missing(&format!("skills.{key}.passive"), 10 + total);
        }
        self.set_if_missing(CON_SAVE, self.modifier("con"));
        self.get_about();
        self.arm();
    }

    fn modifier(&self, ability: &str) -> i64 {
        let at = ABILITIES.iter().position(|name| name.starts_with(ability));
        modifier(at.and_then(|at| self.scores[at]))
    }

    /// The game moves every token by its walk.
    fn get_about(&mut self) {
        let feet = MOVEMENTS.map(|it| self.stats.value(&movement_stat(it)).unwrap_or(0));
        if let ([0, ..], Some(fastest @ 1..)) = (feet, feet.into_iter().max()) {
            self.set_movement("walk", Some(fastest));
            self.warn("no walking speed, so its fastest other speed is used on the map");
        }
    }

    /// A creature has one blow: as hard as its best turn, with the range of its longest attack.
    fn arm(&mut self) {
        const MAX_ATTACKS: usize = 100;
        if self.attacks.len() > MAX_ATTACKS {
            self.attacks.truncate(MAX_ATTACKS);
            self.warn(format!("only the first {MAX_ATTACKS} attacks were read"));
        }
        if !self.multiattack.is_empty() {
            let rounds = multiattack::rounds(&self.multiattack, &self.attacks, self.heads);
            if rounds.is_empty() {
                self.warn("the multiattack could not be counted, so one attack is made");
            }
            self.rounds.extend(rounds);
        }
        let Some((bonus, [dice, sides, damage])) = fold(&self.attacks, &self.rounds) else {
            // A character has fists, and a base may have given it a blow.
            if self.stats.value("attack.dice").is_none() && self.hero.is_none() {
                self.set("attack.dice", 0);
                self.warn("no attack that does damage was found");
            }
            return;
        };
        if self.attacks.iter().any(|it| it.has_rider) {
            self.warn(
                "damage that comes of a failed saving throw, such as a poison's, is left out",
            );
        }
        self.set("attack.bonus", bonus);
        self.set("attack.dice", dice);
        self.set("attack.sides", sides);
        self.set("attack.damage", damage);
        let harmful = self.attacks.iter().filter(|it| it.damage.twice_the_mean() > 0);
        self.set("attack.range", harmful.filter_map(|attack| attack.range).max());
    }

    /// One that replaces a creature of the ruleset keeps that one's icon and ways.
    pub(super) fn into_creature(self, id: Ident, rules: &Ruleset) -> Creature {
        let kind = self.creature_type();
        let behaviour = kind.map(|kind| self.behaviour(kind).clone());
        let (stats, effects) = (self.stats, self.effects);
        if let Some(old) = names::get(&rules.creatures, &id) {
            return Creature { id, stats, effects, speed: None, ..old.clone() };
        }
        Creature {
            id,
            img: kind.map(|kind| kind.icon.clone()),
            behaviour: behaviour.filter(|it| names::position(&rules.behaviours, it).is_some()),
            ready: DATA.ready.iter().filter(|it| rules.ready_effect(it).is_ok()).cloned().collect(),
            stats,
            effects,
            ..Creature::default()
        }
    }

    fn creature_type(&self) -> Option<&'static CreatureType> {
        let kind = self.kind.to_lowercase();
        DATA.creatures.iter().find(|it| kind.contains(&it.id)).or(DATA.creatures.first())
    }

    fn behaviour<'k>(&self, kind: &'k CreatureType) -> &'k Ident {
        let alignment = self.alignment.to_lowercase();
        let special = if DATA.hostile_alignments.iter().any(|words| alignment.contains(words)) {
            kind.if_hostile.as_ref()
        } else {
            kind.if_harmless.as_ref().filter(|_| self.challenge == Some(0.0))
        };
        special.unwrap_or(&kind.behaviour)
    }
}

pub(super) fn modifier(score: Option<i64>) -> i64 {
    (score.unwrap_or(10) - 10).div_euclid(2)
}

/// As the game's translations have it, 1.5 metres are 5 feet.
pub(super) fn to_feet(length: f64, unit: &str) -> i64 {
    let is_metric = unit == "m" || unit.starts_with("met");
    (if is_metric { length / 0.3 } else { length }).round() as i64
}

/// The first length in a text such as `60 ft.`
pub(super) fn feet_in(text: &str) -> Option<i64> {
    let found = pattern!(r"([0-9]{1,6}(?:\.[0-9]+)?)(?:/[0-9.]+)?\s*([a-z]*)").captures(text)?;
    Some(to_feet(found[1].parse().ok()?, &found[2]))
}

/// The first whole number in a text such as `14 (natural armor)` or `−1`.
pub(in crate::format::import) fn number_in(text: &str) -> Option<i64> {
    let found = pattern!(r"([-−–] ?)?([0-9]{1,3}(?:,[0-9]{3})\b|[0-9]{1,7})").captures(text)?;
    let size: i64 = found[2].replace(',', "").parse().ok()?;
    Some(if found.get(1).is_some() { -size } else { size })
}

/// Reads `2`, `1/4` or `½`.
pub(super) fn fraction_in(text: &str) -> Option<f64> {
    let text = text.replace('½', "1/2").replace('¼', "1/4").replace('⅛', "1/8");
    let found = pattern!(r"([0-9]{1,4}(?:\.[0-9]+)?)(?:/([1-9]))?").captures(&text)?;
    let parts = found.get(2).and_then(|it| it.as_str().parse().ok()).unwrap_or(1.0);
    Some(found[1].parse::<f64>().ok()? / parts)
}

/// Prose as one line in lower case, with plain signs and no emphasis.
pub(super) fn plain(text: &str) -> String {
    let text = html_escape::decode_html_entities(text);
    one_line(&text.replace(['*', '_'], "").replace(['−', '–', '‑'], "-")).to_lowercase()
}
