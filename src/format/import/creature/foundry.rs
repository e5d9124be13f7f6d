//! Actors of Foundry's dnd5e system, from version 0.9 on, with their gear and their active effects.

use serde_json::Value;

use super::{
    Damage, MOVEMENTS, SENSES, SKILLS, Statblock, StatblockAttack, feet_in, modifier,
    movement_stat, sense_stat, to_feet,
};
use crate::format::import::Loose;
use crate::format::prelude::*;
use crate::rules::effect::Change;

/// The rules data of an actor or an item.
fn system(document: &Value) -> &Value {
    document.either(&["system", "data"])
}

pub(super) fn recognises(record: &Value) -> bool {
    ["attributes", "abilities"].iter().any(|key| system(record)[key].is_object())
}

struct Actor<'a> {
    system: &'a Value,
    items: &'a [Value],
}

pub(super) fn read(document: &Value, rules: &Ruleset) -> Statblock {
    let actor = Actor { system: system(document), items: document["items"].list() };
    let details = &actor.system["details"];
    let kind = details["type"].as_str().unwrap_or(details["type"]["value"].text());
    let mut statblock = Statblock {
        kind: if document["type"] == "character" { "humanoid" } else { kind }.into(),
        alignment: details["alignment"].text().into(),
        challenge: details["cr"].number(),
        ..Statblock::default()
    };
    statblock.set_hit_points(actor.hit_points());
    statblock.set("ac", actor.armour_class());
    actor.read_lengths(&mut statblock);
    actor.read_skills(&mut statblock);
    statblock.arm(&actor.items("weapon").filter_map(|weapon| actor.attack(weapon)).collect_vec());
    read_effects(document, rules, &mut statblock);
    statblock
}

impl<'a> Actor<'a> {
    /// The rules data of each item of a type.
    fn items(&self, kind: &'static str) -> impl Iterator<Item = &'a Value> + use<'a> {
        self.items.iter().filter(move |item| item["type"] == kind).map(system)
    }

    fn modifier(&self, ability: &str) -> i64 {
        modifier(self.system["abilities"][ability]["value"].whole())
    }

    fn level(&self) -> i64 {
        let of_classes: i64 = self.items("class").filter_map(|class| class["levels"].whole()).sum();
        let stated = self.system["details"].either(&["cr", "level"]).whole();
        of_classes.max(stated.unwrap_or(0)).clamp(1, 100)
    }

    fn proficiency(&self) -> i64 {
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
            statblock.set_sense(sense, self.length("senses", sense));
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

    /// An export leaves out what its armour and its weapons come to.
    fn armour_class(&self) -> Option<i64> {
        let (stated, dexterity) = (&self.system["attributes"]["ac"], self.modifier("dex"));
        let (mut body, mut shield) = (10 + dexterity, 0);
        for item in self.items("equipment").filter(|item| item["equipped"] == true) {
            let armour = &item["armor"];
            let Some(base) = armour["value"].whole() else { continue };
            let worth = base + armour["magicalBonus"].whole().unwrap_or(0);
            match item["type"]["value"].as_str().unwrap_or(armour["type"].text()) {
                "shield" => shield = worth,
                "heavy" => body = worth,
                "medium" => body = worth + dexterity.min(armour["dex"].whole().unwrap_or(2)),
                "light" | "natural" => body = worth + dexterity,
                _ => {}
            }
        }
        let flat = stated["flat"].whole();
        match stated["calc"].text() {
            "flat" => flat,
            "natural" => Some(flat.unwrap_or(body) + shield),
            "mage" | "draconic" => Some(13 + dexterity + shield),
            "unarmoredMonk" => Some(10 + dexterity + self.modifier("wis")),
            "unarmoredBarb" => Some(10 + dexterity + self.modifier("con") + shield),
            _ => Some(stated["value"].whole().unwrap_or(body + shield)),
        }
    }

    fn attack(&self, weapon: &Value) -> Option<StatblockAttack> {
        // Since version 4, how a weapon attacks is one of its activities.
        let mut activities =
            weapon["activities"].as_object().into_iter().flat_map(|it| it.values());
        let attack = &activities.find(|it| it["type"] == "attack").unwrap_or(weapon)["attack"];
        let is_ranged = weapon["actionType"] == "rwak"
            || attack["type"]["value"] == "ranged"
            || weapon["type"]["value"].text().ends_with('R');
        let properties = &weapon["properties"];
        let has =
            |name: &str| properties[name] == true || properties.list().iter().any(|it| it == name);
        let modifier = match attack["ability"].as_str().unwrap_or(weapon["ability"].text()) {
            "" if has("fin") => self.modifier("str").max(self.modifier("dex")),
            "" => self.modifier(if is_ranged { "dex" } else { "str" }),
            ability => self.modifier(ability),
        };

        let base = &weapon["damage"]["base"];
        let formula = match (base["number"].whole(), base["denomination"].whole()) {
            (Some(dice), Some(sides)) => {
                format!("{dice}d{sides} + @mod + {}", base["bonus"].text())
            }
            _ => weapon["damage"]["parts"][0][0].text().to_owned(),
        };
        let mut damage = Damage::parse(&formula, modifier)?;
        let magic = weapon["magicalBonus"].whole().unwrap_or(0);
        damage.bonus += magic;

        let is_trained = weapon["proficient"] != false && weapon["proficient"] != 0;
        let extra = attack["bonus"].whole().or(weapon["attackBonus"].whole()).unwrap_or(0);
        let usual = modifier + magic + if is_trained { self.proficiency() } else { 0 };
        let range = weapon["range"]["value"].number().filter(|_| is_ranged || has("thr"));
        Some(StatblockAttack {
            bonus: if attack["flat"] == true { extra } else { usual + extra },
            damage,
            range: range.map(|range| to_feet(range, weapon["range"]["units"].text())),
        })
    }
}

const SECONDS_A_TURN: f64 = 6.0;

fn read_effects(actor: &Value, rules: &Ruleset, statblock: &mut Statblock) {
    let own = actor["effects"].list();
    let name = |effect: &Value| one_line(effect.either(&["name", "label"]).text());
    let mut effects: Vec<_> = own.iter().map(|effect| (effect, true)).collect();
    for item in actor["items"].list() {
        let is_worn = system(item)["equipped"] != false;
        let passed_on = item["effects"].list().iter().filter(|effect| effect["transfer"] != false);
        // Older versions keep a copy on the actor.
        let is_new = |effect: &&Value| {
            !own.iter().any(|it| it["changes"] == effect["changes"] && name(it) == name(effect))
        };
        effects.extend(passed_on.filter(is_new).map(|effect| (effect, is_worn)));
    }
    if let Err(cause) = Limit::EFFECTS.check(effects.len()) {
        return statblock.warnings.push(format!("its effects were skipped: {cause}"));
    }

    let mut skipped = Vec::new();
    for (effect, is_worn) in effects {
        let name = Some(Ident::from(name(effect))).filter(|name| !name.is_empty());
        let mut def = EffectDef {
            name: name.unwrap_or_else(|| "Effect".into()),
            disabled: effect["disabled"] == true || !is_worn,
            duration: duration(&effect["duration"]),
            ..EffectDef::default()
        };
        let mut is_in_stats = false;
        for change in effect["changes"].list() {
            if essence(change["key"].text()).starts_with("atcv") {
                match sight_change(change, def.changes.len()) {
                    Ok(change) => def.changes.push(change),
                    Err(cause) => {
                        statblock.warnings.push(format!("skipped in \"{}\": {cause}", def.name))
                    }
                }
            } else if !def.disabled && def.duration.is_none() {
                is_in_stats |= change_length(change, statblock).is_some();
            }
        }
        // An effect with no change grants the sense or condition of its own name.
        if !def.changes.is_empty() || !is_in_stats && rules.catalog.find(&def.name).is_some() {
            statblock.effects.push(def);
        } else if !is_in_stats {
            skipped.push(format!("\"{}\"", def.name));
        }
    }
    if !skipped.is_empty() {
        let skipped = some_of(skipped);
        statblock.warnings.push(format!("skipped effects with no ATCV change: {skipped}"));
    }
}

fn sight_change(change: &Value, earlier: usize) -> Result<Change, String> {
    Limit::CHANGES.check(earlier + 1)?;
    let value = &change["value"];
    let value = value.as_str().map_or_else(|| value.to_string(), String::from);
    one_line(&format!("{} = {value}", change["key"].text())).parse()
}

/// Works a lasting change to a sense or a speed into the stats, if that is what this is.
fn change_length(change: &Value, statblock: &mut Statblock) -> Option<()> {
    let path: StatPath = change["key"].text().replace(".ranges.", ".").parse().ok()?;
    let mut lengths = SENSES.map(sense_stat).into_iter().chain(MOVEMENTS.map(movement_stat));
    lengths.find(|length| length == path.as_str())?;
    let (old, value) = (statblock.stats.get(&path).unwrap_or(0), change["value"].whole()?);
    // Foundry's modes: add, downgrade, upgrade and override.
    let new = match change["mode"].whole()? {
        2 => old + value,
        3 => old.min(value),
        4 => old.max(value),
        5 => value,
        _ => return None,
    };
    if new > 0 {
        statblock.stats.set(path, new);
    } else {
        statblock.stats.remove(&path);
    }
    Some(())
}

fn duration(duration: &Value) -> Option<Turns> {
    let positive = |key: &str| duration[key].number().filter(|length| *length > 0.0);
    let turns = positive("seconds").map(|seconds| seconds / SECONDS_A_TURN).or(positive("rounds"));
    // Foundry's turns are parts of one round.
    turns.or(positive("turns").map(|_| 1.0)).map(|turns| Turns(turns.ceil() as i64))
}
