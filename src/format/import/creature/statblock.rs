//! What the reader of any format finds out about a creature, and the creature that it makes.

use serde_json::Value;

use super::attack::StatblockAttack;
use crate::format::import::data::CreatureType;
use crate::format::import::data::DATA;
use crate::format::import::json::Loose;
use crate::rules::Ruleset;
use crate::rules::creature::Creature;
use crate::rules::effect::EffectDef;
use crate::rules::names;
use crate::rules::names::Ident;
use crate::rules::stats::Stats;

pub(in crate::format::import) const SENSES: [&str; 4] =
    ["darkvision", "blindsight", "tremorsense", "truesight"];
pub(super) const MOVEMENTS: [&str; 5] = ["walk", "burrow", "climb", "fly", "swim"];

/// The skills that the game reads: each one's key, name and ability.
pub(super) const SKILLS: [(&str, &str, &str); 3] =
    [("prc", "perception", "wis"), ("ste", "stealth", "dex"), ("sur", "survival", "wis")];

pub(in crate::format::import) fn sense_stat(sense: &str) -> String {
    format!("attributes.senses.{sense}")
}

pub(super) fn movement_stat(movement: &str) -> String {
    format!("attributes.movement.{movement}")
}

#[derive(Default)]
pub(super) struct Statblock {
    /// Such as `beast`.
    pub(super) kind: String,
    /// Such as `any non-good alignment`.
    pub(super) alignment: String,
    pub(super) challenge: Option<f64>,
    pub(super) stats: Stats,
    pub(super) effects: Vec<EffectDef>,
    pub(super) warnings: Vec<String>,
}

impl Statblock {
    pub(super) fn set(&mut self, path: &str, value: impl Into<Option<i64>>) {
        if let (Ok(path), Some(value)) = (path.parse(), value.into()) {
            self.stats.set(path, value);
        }
    }

    pub(super) fn set_hit_points(&mut self, most: Option<i64>) {
        let most = most.filter(|most| *most > 0);
        if most.is_none() {
            self.warnings.push("it has no hit points, so nothing can hurt it".into());
        }
        self.set("hp", most);
        self.set("max_hp", most);
    }

    /// A walk of 0 says that it cannot walk; other zeroes say nothing.
    pub(super) fn set_movement(&mut self, movement: &str, feet: Option<i64>) {
        self.set(&movement_stat(movement), feet.filter(|feet| *feet > 0 || movement == "walk"));
    }

    pub(super) fn set_skill(&mut self, skill: &str, modifier: i64, passive: Option<i64>) {
        self.set(&format!("skills.{skill}.mod"), modifier);
        self.set(&format!("skills.{skill}.passive"), passive.unwrap_or(10 + modifier));
    }

    /// Reads `Blindsight 30 ft. (blind beyond this radius), darkvision 18 m`.
    pub(super) fn read_senses(&mut self, text: &str) {
        let text = text.to_lowercase();
        for sense in SENSES {
            let Some((_, after)) = text.split_once(sense) else { continue };
            let range = feet_in(after.split([',', ';']).next().unwrap_or(after));
            self.set(&sense_stat(sense), range.filter(|feet| *feet > 0));
        }
        if text.contains("blind beyond") {
            let changes = "ATCV.blinded = 1".parse().into_iter().collect();
            self.effects.push(EffectDef {
                name: "Sightless".into(),
                changes,
                ..EffectDef::default()
            });
        }
    }

    /// A creature has one attack: the hardest of its own, with the range of the longest.
    pub(super) fn arm(&mut self, attacks: &[StatblockAttack]) {
        let Some(best) = attacks.iter().rev().max_by_key(|it| it.damage.twice_the_mean()) else {
            return;
        };
        self.set("attack.bonus", best.bonus);
        self.set("attack.dice", best.damage.dice);
        self.set("attack.sides", best.damage.sides.max(1));
        self.set("attack.damage", best.damage.bonus);
        self.set("attack.range", attacks.iter().filter_map(|attack| attack.range).max());
    }

    /// One that replaces a creature of the ruleset keeps that one's icon and ways.
    pub(super) fn into_creature(self, id: Ident, rules: &Ruleset) -> Creature {
        let kind = self.creature_type();
        let behaviour = kind.map(|kind| self.behaviour(kind).clone());
        let (stats, effects) = (self.stats, self.effects);
        if let Some(at) = names::position(&rules.creatures, &id) {
            return Creature { id, stats, effects, speed: None, ..rules.creatures[at].clone() };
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
    let text = &text[text.find(|c: char| c.is_ascii_digit())?..];
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let unit = text[end..].trim_start().split(|c: char| !c.is_alphabetic()).next()?;
    Some(to_feet(Value::from(&text[..end]).number()?, unit))
}
