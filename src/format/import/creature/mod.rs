//! Creatures: the statblock that the reader of any format fills in, and the creature that it makes.

mod database;
mod foundry;

use serde_json::Value;

use super::vocabulary::CreatureType;
use super::{Content, DATA, Loose, Namer, Reading, Remarks};
use crate::format::prelude::*;

const MAX_CREATURES: usize = 10_000;

pub(super) fn recognises(record: &Value) -> bool {
    database::recognises(record) || foundry::recognises(record)
}

pub(super) fn read(records: &[&Value], rules: &Ruleset, remarks: &mut Remarks) -> Reading {
    if records.len() > MAX_CREATURES {
        return Err(format!("the file has more than {MAX_CREATURES} creatures"));
    }
    let (mut creatures, mut namer) = (Vec::new(), Namer::default());
    for (number, record) in (1..).zip(records) {
        let name = one_line(record["name"].text());
        if !recognises(record) || names::essence(&name).is_empty() {
            remarks.warn(format!("record {number} was skipped: it is not a creature with a name"));
            continue;
        }
        let statblock = if foundry::recognises(record) {
            foundry::read(record, rules)
        } else {
            database::read(record)
        };
        statblock.warnings.iter().for_each(|warning| remarks.warn(format!("{name}: {warning}")));
        let id = namer.unique(&name);
        if id != name {
            remarks.warn(format!("a second \"{name}\" is called \"{id}\""));
        }
        creatures.push(statblock.into_creature(id.into(), rules));
    }
    if creatures.is_empty() {
        return Err("no creature in it has a name".into());
    }
    Ok(Content::Creatures(creatures))
}

pub(super) const SENSES: [&str; 4] = ["darkvision", "blindsight", "tremorsense", "truesight"];
const MOVEMENTS: [&str; 5] = ["walk", "burrow", "climb", "fly", "swim"];

/// The skills that the game reads: each one's key, name and ability.
const SKILLS: [(&str, &str, &str); 3] =
    [("prc", "perception", "wis"), ("ste", "stealth", "dex"), ("sur", "survival", "wis")];

pub(super) fn sense_stat(sense: &str) -> String {
    format!("attributes.senses.{sense}")
}

fn movement_stat(movement: &str) -> String {
    format!("attributes.movement.{movement}")
}

#[derive(Default)]
struct Statblock {
    /// Such as `beast`.
    kind: String,
    /// Such as `any non-good alignment`.
    alignment: String,
    challenge: Option<f64>,
    stats: Stats,
    effects: Vec<EffectDef>,
    warnings: Vec<String>,
}

impl Statblock {
    fn set(&mut self, path: &str, value: impl Into<Option<i64>>) {
        if let (Ok(path), Some(value)) = (path.parse(), value.into()) {
            self.stats.set(path, value);
        }
    }

    fn set_hit_points(&mut self, most: Option<i64>) {
        let most = most.filter(|most| *most > 0);
        if most.is_none() {
            self.warnings.push("it has no hit points, so nothing can hurt it".into());
        }
        self.set("hp", most);
        self.set("max_hp", most);
    }

    fn set_sense(&mut self, sense: &str, feet: Option<i64>) {
        self.set(&sense_stat(sense), feet.filter(|feet| *feet > 0));
    }

    /// A walk of 0 says that it cannot walk; other zeroes say nothing.
    fn set_movement(&mut self, movement: &str, feet: Option<i64>) {
        self.set(&movement_stat(movement), feet.filter(|feet| *feet > 0 || movement == "walk"));
    }

    fn set_skill(&mut self, skill: &str, modifier: i64, passive: Option<i64>) {
        self.set(&format!("skills.{skill}.mod"), modifier);
        self.set(&format!("skills.{skill}.passive"), passive.unwrap_or(10 + modifier));
    }

    /// Reads `Blindsight 30 ft. (blind beyond this radius), darkvision 18 m`.
    fn read_senses(&mut self, text: &str) {
        let text = text.to_lowercase();
        for sense in SENSES {
            let Some((_, after)) = text.split_once(sense) else { continue };
            self.set_sense(sense, feet_in(after.split([',', ';']).next().unwrap_or(after)));
        }
        if text.contains("blind beyond") {
            let (name, changes) = ("Sightless".into(), Vec::from_iter("ATCV.blinded = 1".parse()));
            self.effects.push(EffectDef { name, changes, ..EffectDef::default() });
        }
    }

    /// A creature has one attack: the hardest of its own, with the range of the longest.
    fn arm(&mut self, attacks: &[StatblockAttack]) {
        let hardest = attacks.iter().rev().max_by_key(|it| it.damage.twice_the_mean());
        let Some(best) = hardest else { return };
        self.set("attack.bonus", best.bonus);
        self.set("attack.dice", best.damage.dice);
        self.set("attack.sides", best.damage.sides.max(1));
        self.set("attack.damage", best.damage.bonus);
        self.set("attack.range", attacks.iter().filter_map(|attack| attack.range).max());
    }

    /// One that replaces a creature of the ruleset keeps that one's icon and ways.
    fn into_creature(self, id: Ident, rules: &Ruleset) -> Creature {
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

fn modifier(score: Option<i64>) -> i64 {
    (score.unwrap_or(10) - 10).div_euclid(2)
}

/// As the game's translations have it, 1.5 metres are 5 feet.
fn to_feet(length: f64, unit: &str) -> i64 {
    let is_metric = unit == "m" || unit.starts_with("met");
    (if is_metric { length / 0.3 } else { length }).round() as i64
}

/// The first length in a text such as `60 ft.`
fn feet_in(text: &str) -> Option<i64> {
    let text = &text[text.find(|c: char| c.is_ascii_digit())?..];
    let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
    let unit = text[end..].trim_start().split(|c: char| !c.is_alphabetic()).next()?;
    Some(to_feet(Value::from(&text[..end]).number()?, unit))
}

struct StatblockAttack {
    bonus: i64,
    damage: Damage,
    /// In feet, if it is shot or thrown.
    range: Option<i64>,
}

#[derive(Default)]
struct Damage {
    dice: i64,
    sides: i64,
    bonus: i64,
}

impl Damage {
    /// The first dice and the plain numbers of a formula such as `1d6 + 2 + @mod`.
    fn parse(formula: &str, modifier: i64) -> Option<Self> {
        let (mut damage, mut is_read) = (Self::default(), false);
        let formula = formula.to_lowercase().replace(' ', "").replace('-', "+-");
        for term in formula.split('+').map(|term| term.split('[').next().unwrap_or(term)) {
            let number = |text: &str| text.parse::<i16>().ok().map(i64::from);
            let dice = term.split_once('d').and_then(|(count, sides)| {
                Some((if count.is_empty() { 1 } else { number(count)? }, number(sides)?))
            });
            match (dice.filter(|(count, sides)| *count > 0 && *sides > 0), number(term)) {
                (Some(dice), _) if damage.dice == 0 => (damage.dice, damage.sides) = dice,
                (_, Some(bonus)) => damage.bonus += bonus,
                _ if term == "@mod" => damage.bonus += modifier,
                _ => continue,
            }
            is_read = true;
        }
        is_read.then_some(damage)
    }

    fn twice_the_mean(&self) -> i64 {
        self.dice.saturating_mul(self.sides + 1).saturating_add(2 * self.bonus)
    }
}
