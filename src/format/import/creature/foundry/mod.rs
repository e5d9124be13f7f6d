//! Actors of Foundry's dnd5e system, from version 0.9 on. An export leaves out whatever the system
//! works out, so that is worked out here.

mod effects;
mod weapons;

use serde_json::{Value, json};

use super::formula::Sum;
use super::hero::{Gear, Hero};
use super::statblock::{ABILITIES, MOVEMENTS, SENSES, SKILLS, Statblock, modifier, to_feet};
use crate::format::import::{DATA, Loose};
use crate::format::prelude::*;

/// The rules data of an actor or an item.
pub(super) fn system(document: &Value) -> &Value {
    document.either(&["system", "data"])
}

/// The game system that a document says it is of, if it does.
pub(in crate::format::import) fn system_id(document: &Value) -> &str {
    let stated = [&document["_stats"]["systemId"], &document["_stats"]["exportSource"]["systemId"]];
    let old = &document["flags"]["exportSource"]["system"];
    stated.into_iter().chain([old]).find_map(Value::as_str).unwrap_or_default()
}

pub(super) fn recognises(record: &Value) -> bool {
    ["attributes", "abilities"].iter().any(|key| system(record)[key].is_object())
}

const MAX_ITEMS: usize = 2_000;

struct Actor<'a> {
    /// Its rules data and its flags, as its effects leave them. Lengths are in feet.
    data: Value,
    items: &'a [Value],
    level: i64,
}

pub(super) fn read(document: &Value, rules: &Ruleset) -> Result<Statblock, String> {
    check_kind(document)?;
    let (mut actor, is_character) = (Actor::of(document), document["type"] == "character");
    let details = &system(document)["details"];
    let kind = details["type"].as_str().unwrap_or(details["type"]["value"].text());
    let mut statblock = Statblock {
        kind: if is_character { "humanoid" } else { kind }.into(),
        alignment: details["alignment"].text().into(),
        challenge: details["cr"].number(),
        ..Statblock::default()
    };
    effects::read(document, &mut actor, rules, &mut statblock);
    statblock.set_hit_points(actor.hit_points());
    let armour = actor.armour_class(&mut statblock);
    statblock.set("ac", armour);
    actor.read_lengths(&mut statblock);
    actor.read_skills(&SKILLS, &mut statblock);
    weapons::read(&actor, &mut statblock);
    if is_character {
        actor.read_character(&mut statblock);
    }
    Ok(statblock)
}

fn check_kind(document: &Value) -> Result<(), String> {
    let data = system(document);
    // Other d20 systems have fields of the same names, and these beside them.
    let others = [&data["saves"], &data["thac0"], &data["attributes"]["savingThrows"]];
    match (system_id(document), document["type"].text()) {
        ("", _) if others.iter().any(|it| !it.is_null()) => {
            Err("it is a Foundry actor of a system other than dnd5e or PF2e".into())
        }
        ("" | "dnd5e", "" | "npc" | "character") if document["items"].list().len() > MAX_ITEMS => {
            Err(format!("it has more than {MAX_ITEMS} items"))
        }
        ("" | "dnd5e", "" | "npc" | "character") => Ok(()),
        ("" | "dnd5e", kind) => Err(format!("it is a Foundry {kind}, not a character or an npc")),
        (id, _) => {
            Err(format!("it is a Foundry actor of the system \"{id}\", not of dnd5e or PF2e"))
        }
    }
}

/// Sets a field by its path, and makes the objects on the way to it.
fn put(mut data: &mut Value, path: &str, value: Value) {
    for step in path.split('.') {
        if !data.is_object() {
            *data = json!({});
        }
        data = &mut data[step];
    }
    *data = value;
}

impl<'a> Actor<'a> {
    fn of(document: &'a Value) -> Self {
        let mut actor =
            Self { data: system(document).clone(), items: document["items"].list(), level: 1 };
        let of_classes: i64 =
            actor.items("class").filter_map(|class| class["levels"].whole()).sum();
        let stated = actor.data["details"].either(&["cr", "level"]).whole();
        actor.level = of_classes.max(stated.unwrap_or(0)).clamp(1, 100);
        put(&mut actor.data, "flags.dnd5e", document["flags"]["dnd5e"].clone());
        for (group, keys) in [("senses", &SENSES[..]), ("movement", &MOVEMENTS[..])] {
            for key in keys {
                let feet = actor.length(group, key);
                put(&mut actor.data, &format!("attributes.{group}.{key}"), feet.into());
            }
        }
        actor
    }

    /// The rules data of each item of a type.
    fn items(&self, kind: &'static str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.items.iter().filter(move |item| item["type"] == kind).map(system)
    }

    fn at(&self, path: &str) -> &Value {
        path.split('.').fold(&self.data, |data, step| &data[step])
    }

    fn modifier(&self, ability: &str) -> i64 {
        modifier(self.data["abilities"][ability]["value"].whole())
    }

    fn proficiency(&self) -> i64 {
        2 + (self.level - 1) / 4
    }

    /// What a formula's `@path` stands for.
    fn reference(&self, path: &str) -> Option<f64> {
        let whole = match path.split('.').collect_vec()[..] {
            ["abilities", ability, "mod"] => self.modifier(ability),
            ["prof"] | ["attributes", "prof"] => self.proficiency(),
            ["details", "level"] => self.level,
            ["classes", name, "levels"] => {
                let is_named =
                    |it: &&Value| it["type"] == "class" && names::matches(it["name"].text(), name);
                system(self.items.iter().find(is_named)?)["levels"].whole()?
            }
            _ => return self.at(path).number(),
        };
        Some(whole as f64)
    }

    /// A number, or a formula that comes to one.
    fn number(&self, value: &Value) -> Option<f64> {
        value
            .number()
            .or_else(|| Sum::evaluate(value.as_str()?, &|path| self.reference(path))?.number())
    }

    fn bonus(&self, path: &str) -> i64 {
        self.number(self.at(path)).unwrap_or(0.0).floor() as i64
    }

    /// The actor's own senses or movement, and then its race's.
    fn lengths(&self, group: &str) -> impl Iterator<Item = &Value> {
        let of_race = self.items("race").map(|race| &race[group]).collect_vec();
        [&self.data["attributes"][group]].into_iter().chain(of_race)
    }

    fn length(&self, group: &str, key: &str) -> Option<i64> {
        self.lengths(group).find_map(|lengths| {
            let length = self
                .number(&lengths.either(&["ranges", "speeds"])[key])
                .or(self.number(&lengths[key]))?;
            Some(to_feet(length, lengths["units"].text()))
        })
    }

    fn read_lengths(&self, statblock: &mut Statblock) {
        let attributes = &self.data["attributes"];
        statblock.read_senses(self.data["traits"]["senses"].text());
        statblock.read_senses(attributes["senses"]["special"].text());
        for sense in SENSES {
            statblock.set_sense(sense, attributes["senses"][sense].whole());
        }
        // Before there were numbers, there was "30 ft." and "Fly 60 ft."
        statblock.read_speeds(&format!(
            "{}, {}",
            attributes["speed"]["value"], attributes["speed"]["special"]
        ));
        let bonus = self.bonus("attributes.movement.bonus");
        for movement in MOVEMENTS {
            let feet = attributes["movement"][movement].whole();
            statblock
                .set_movement(movement, feet.map(|feet| if feet > 0 { feet + bonus } else { 0 }));
        }
    }

    fn hit_points(&self) -> Option<i64> {
        let hp = self.at("attributes.hp");
        hp["max"]
            .whole()
            .filter(|most| *most > 0)
            .or_else(|| self.hit_points_of_classes())
            .or(hp["value"].whole())
    }

    fn hit_points_of_classes(&self) -> Option<i64> {
        let each_level = self.modifier("con") + self.bonus("attributes.hp.bonuses.level");
        let gains = self.items("class").flat_map(|class| {
            let die =
                class["hd"]["denomination"].figure().or(class["hitDice"].figure()).unwrap_or(0);
            let gains = class["advancement"].members().filter(|it| it["type"] == "HitPoints");
            let levels = class["levels"].whole().unwrap_or(1).clamp(0, 100);
            gains.flat_map(move |gains| {
                (1..=levels).map(move |level| match &gains["value"][level.to_string()] {
                    gain if gain == "max" => die,
                    gain => gain.whole().unwrap_or(die / 2 + 1),
                })
            })
        });
        let total = gains.map(|gain| (gain + each_level).max(1)).reduce(|a, b| a + b)?;
        Some(total + self.bonus("attributes.hp.bonuses.overall"))
    }

    fn trained(&self, multiplier: f64) -> i64 {
        (multiplier * self.proficiency() as f64).floor() as i64
    }

    fn read_skills(&self, skills: &[(&str, &str, &str)], statblock: &mut Statblock) {
        let flags = self.at("flags.dnd5e");
        let least = if flags["jackOfAllTrades"] == true { 0.5 } else { 0.0 };
        for &(key, _, usual_ability) in skills {
            let skill = &self.data["skills"][key];
            let ability =
                Some(skill["ability"].text()).filter(|it| !it.is_empty()).unwrap_or(usual_ability);
            let total = self.modifier(ability)
                + self.trained(skill["value"].number().unwrap_or(0.0).max(least))
                + self.bonus(&format!("skills.{key}.bonuses.check"))
                + self.bonus(&format!("abilities.{ability}.bonuses.check"))
                + self.bonus("bonuses.abilities.check")
                + self.bonus("bonuses.abilities.skill");
            let edges = skill["roll"]["mode"].whole().unwrap_or(0).signum()
                + i64::from(key == "prc" && flags["observantFeat"] == true);
            let passive = 10
                + total
                + edges * DATA.passive_edge
                + self.bonus(&format!("skills.{key}.bonuses.passive"));
            statblock.set(&format!("skills.{key}.mod"), total);
            let stored = skill["passive"].whole().filter(|stored| *stored > 0);
            statblock.set(&format!("skills.{key}.passive"), stored.unwrap_or(passive));
        }
        let save = self.modifier("con")
            + self.trained(self.at("abilities.con.proficient").number().unwrap_or(0.0))
            + self.bonus("abilities.con.bonuses.save")
            + self.bonus("bonuses.abilities.save");
        statblock.set_save("con", Some(save));
    }

    fn armour_class(&self, statblock: &mut Statblock) -> Option<i64> {
        let (stated, dexterity) = (self.at("attributes.ac"), self.modifier("dex"));
        let (mut body, mut agility, mut shield) = (10, dexterity, 0);
        for item in self.items("equipment").filter(|item| item["equipped"] == true) {
            let armour = &item["armor"];
            let Some(base) = armour["value"].whole() else { continue };
            let worth =
                base + armour["magicalBonus"].whole().filter(|_| is_attuned(item)).unwrap_or(0);
            match item["type"]["value"].as_str().unwrap_or(armour["type"].text()) {
                "shield" => shield = worth,
                "heavy" => (body, agility) = (worth, 0),
                "medium" => {
                    (body, agility) = (worth, dexterity.min(armour["dex"].whole().unwrap_or(2)))
                }
                "light" | "natural" => (body, agility) = (worth, dexterity),
                _ => {}
            }
        }
        let lookup = |path: &str| match path {
            "attributes.ac.armor" | "attributes.ac.base" => Some(body as f64),
            "attributes.ac.dex" => Some(agility as f64),
            _ => self.reference(path),
        };
        let base = match stated["calc"].text() {
            "flat" => return stated["flat"].whole(),
            "" if stated["value"].whole().is_some() => return stated["value"].whole(),
            "natural" => stated["flat"].whole().unwrap_or(body + agility),
            "" | "default" => body + agility,
            calculation => {
                let formula =
                    DATA.armour.get(calculation).map_or(stated["formula"].text(), String::as_str);
                let worked_out = Sum::evaluate(formula, &lookup).and_then(|it| it.number());
                worked_out.map(|it| it as i64).unwrap_or_else(|| {
                    statblock.warn(format!("its armour \"{calculation}\" could not be worked out, so what it wears is used"));
                    body + agility
                })
            }
        };
        Some(
            (base + shield + self.bonus("attributes.ac.bonus"))
                .max(self.bonus("attributes.ac.min")),
        )
    }

    /// What a member of the party has, and a monster has no use for.
    fn read_character(&self, statblock: &mut Statblock) {
        self.read_skills(&[("per", "persuasion", "cha")], statblock);
        for ability in ABILITIES.map(|name| &name[..3]) {
            statblock.set(
                &format!("abilities.{ability}.value"),
                self.data["abilities"][ability]["value"].whole(),
            );
            statblock.set(&format!("abilities.{ability}.mod"), self.modifier(ability));
        }
        let gear = self.items.iter().filter_map(|item| {
            let (data, name) = (system(item), one_line(item["name"].text()));
            let is_thing = DATA.gear.iter().any(|kind| item["type"] == *kind)
                && data["type"]["value"] != "natural";
            let pounds =
                data["weight"].number().or(data["weight"]["value"].number()).unwrap_or(0.0);
            let count = u32::try_from(data["quantity"].whole().unwrap_or(1)).ok()?;
            let is_named = !essence(&name).is_empty() && Limit::NAME.check(name.len()).is_ok();
            (is_thing && is_named && count > 0).then_some(Gear {
                name,
                count,
                pounds: pounds.clamp(0.0, 10_000.0),
            })
        });
        let coins = DATA
            .coins
            .iter()
            .map(|it| self.data["currency"][&it.key].whole().unwrap_or(0).max(0) * it.worth);
        let hit_points = self.at("attributes.hp.value").whole();
        statblock.hero =
            Some(Hero { hit_points, gear: gear.collect(), wealth: coins.sum(), ..Hero::default() });
    }
}

/// Whether an item has all the attunement that it needs. Older versions wrote 1 for "required".
fn is_attuned(item: &Value) -> bool {
    item["attuned"] == true || item["attunement"] != "required" && item["attunement"] != 1
}
