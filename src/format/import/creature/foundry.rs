//! Actors of Foundry's dnd5e system, from version 0.9 on.

use serde_json::Value;

use super::effects;
use super::statblock::MOVEMENTS;
use super::statblock::SENSES;
use super::statblock::SKILLS;
use super::statblock::Statblock;
use super::statblock::feet_in;
use super::statblock::modifier;
use super::statblock::sense_stat;
use super::statblock::to_feet;
use crate::{format::import::json::Loose, rules::Ruleset};

/// The rules data of an actor or an item.
pub(super) fn system(document: &Value) -> &Value {
    document.either(&["system", "data"])
}

pub(super) fn recognises(record: &Value) -> bool {
    ["attributes", "abilities"].iter().any(|key| system(record)[key].is_object())
}

pub(super) struct Actor<'a> {
    pub(super) system: &'a Value,
    items: &'a [Value],
}

pub(super) fn read(document: &Value, rules: &Ruleset) -> Statblock {
    let actor = Actor { system: system(document), items: document["items"].list() };
    let details = &actor.system["details"];
    let kind = &details["type"];
    let kind = if document["type"] == "character" {
        "humanoid"
    } else {
        kind.as_str().unwrap_or(kind["value"].text())
    };
    let mut statblock = Statblock {
        kind: kind.into(),
        alignment: details["alignment"].text().into(),
        challenge: details["cr"].number(),
        ..Statblock::default()
    };
    statblock.set_hit_points(actor.hit_points());
    statblock.set("ac", actor.armour_class());
    actor.read_lengths(&mut statblock);
    actor.read_skills(&mut statblock);
    statblock.arm(&actor.attacks());
    effects::read(document, rules, &mut statblock);
    statblock
}

impl<'a> Actor<'a> {
    /// The rules data of each item of a type.
    pub(super) fn items(&self, kind: &'static str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.items.iter().filter(move |item| item["type"] == kind).map(system)
    }

    pub(super) fn modifier(&self, ability: &str) -> i64 {
        modifier(self.system["abilities"][ability]["value"].whole())
    }

    fn level(&self) -> i64 {
        let of_classes: i64 = self.items("class").filter_map(|class| class["levels"].whole()).sum();
        let stated = self.system["details"].either(&["cr", "level"]).whole();
        of_classes.max(stated.unwrap_or(0)).clamp(1, 100)
    }

    pub(super) fn proficiency(&self) -> i64 {
        2 + (self.level() - 1) / 4
    }

    fn hit_points(&self) -> Option<i64> {
        let hp = &self.system["attributes"]["hp"];
        hp["max"].whole().filter(|most| *most > 0).or(hp["value"].whole())
    }

    /// A sense or a speed in feet: the actor's own, or where that is null, its race's.
    fn length(&self, group: &str, key: &str) -> Option<i64> {
        let of_race = self.items("race").map(|race| &race[group]);
        [&self.system["attributes"][group]].into_iter().chain(of_race).find_map(|lengths| {
            let length = lengths["ranges"][key].number().or(lengths[key].number())?;
            Some(to_feet(length, lengths["units"].text()))
        })
    }

    fn read_lengths(&self, statblock: &mut Statblock) {
        let attributes = &self.system["attributes"];
        statblock.read_senses(self.system["traits"]["senses"].text());
        statblock.read_senses(attributes["senses"]["special"].text());
        for sense in SENSES {
            statblock.set(&sense_stat(sense), self.length("senses", sense).filter(|feet| *feet > 0));
        }
        // Before there were numbers, there was "30 ft." and "Fly 60 ft."
        let speed = &attributes["speed"];
        let written = format!("walk {}, {}", speed["value"], speed["special"]).to_lowercase();
        for movement in MOVEMENTS {
            let written = || feet_in(written.split_once(movement)?.1.split(',').next()?);
            statblock.set_movement(movement, self.length("movement", movement).or_else(written));
        }
    }

    fn read_skills(&self, statblock: &mut Statblock) {
        let bonus = |value: &Value| value.whole().unwrap_or(0);
        let trained = |multiplier: &Value| {
            (multiplier.number().unwrap_or(0.0) * self.proficiency() as f64).floor() as i64
        };
        let general = &self.system["bonuses"]["abilities"];
        for (key, _, usual_ability) in SKILLS {
            let skill = &self.system["skills"][key];
            let ability = Some(skill["ability"].text()).filter(|it| !it.is_empty());
            let total = self.modifier(ability.unwrap_or(usual_ability))
                + trained(&skill["value"])
                + bonus(&skill["bonuses"]["check"])
                + bonus(&general["check"])
                + bonus(&general["skill"]);
            let passive = skill["passive"].whole().filter(|stored| *stored > 0);
            let passive = passive.unwrap_or(10 + total + bonus(&skill["bonuses"]["passive"]));
            statblock.set_skill(key, total, Some(passive));
        }
        let save = self.modifier("con") + trained(&self.system["abilities"]["con"]["proficient"]);
        statblock.set("abilities.con.save", save);
    }
}
