//! Non-player actors of Foundry's PF2e system, whose numbers are totals.

use serde_json::Value;

use super::attack::Attack;
use super::formula::Sum;
use super::foundry::{system, system_id};
use super::statblock::{ABILITIES, MOVEMENTS, SENSES, SKILLS, Statblock};
use crate::format::import::{DATA, Loose};
use crate::format::prelude::*;

pub(super) fn recognises(record: &Value) -> bool {
    match system_id(record) {
        "" => !system(record)["saves"]["fortitude"].is_null(),
        id => id == "pf2e" && system(record)["attributes"].is_object(),
    }
}

pub(super) fn read(actor: &Value) -> Result<Statblock, String> {
    if !["", "npc"].contains(&actor["type"].text()) {
        let kind = actor["type"].text();
        return Err(format!("it is a PF2e {kind}, and only an npc's export has its figures"));
    }
    let (data, items) = (system(actor), actor["items"].list());
    let attributes = &data["attributes"];
    let traits = data["traits"]["value"].list().iter().map(Loose::text).join(" ");
    let score = |ability: &str| Some(10 + 2 * data["abilities"][&ability[..3]]["mod"].whole()?);
    let mut statblock = Statblock {
        kind: traits.replace("animal", "beast"),
        alignment: traits.replace("unholy", "evil"),
        scores: ABILITIES.map(score),
        ..Statblock::default()
    };
    statblock.set_hit_points(attributes["hp"].either(&["max", "value"]).whole());
    statblock.set("ac", attributes["ac"]["value"].whole());
    statblock.set_movement("walk", attributes["speed"]["value"].figure());
    for other in attributes["speed"]["otherSpeeds"].list() {
        if MOVEMENTS.contains(&other["type"].text()) {
            statblock.set_movement(other["type"].text(), other["value"].figure());
        }
    }
    read_senses(data, &mut statblock);
    for (_, skill, _) in SKILLS {
        // Older versions have an item for each skill.
        let item =
            items.iter().find(|it| it["type"] == "lore" && essence(it["name"].text()) == skill);
        let old = item.and_then(|item| system(item)["mod"]["value"].whole());
        statblock
            .set_skill(skill, data["skills"][skill].either(&["base", "value"]).whole().or(old));
    }
    let perception =
        data["perception"]["mod"].whole().or(attributes["perception"]["value"].whole());
    statblock.set_skill("perception", perception);
    statblock.set_save("con", data["saves"]["fortitude"]["value"].whole());
    statblock.attacks =
        items.iter().filter(|it| it["type"] == "melee").filter_map(strike).collect();
    if let Some(adjustment) = attributes["adjustment"].as_str() {
        statblock.warn(format!("the \"{adjustment}\" adjustment was not made"));
    }
    Ok(statblock)
}

fn read_senses(data: &Value, statblock: &mut Statblock) {
    let written = data["traits"]["senses"]["value"].text().to_lowercase();
    if written.contains("darkvision") {
        statblock.set_sense("darkvision", Some(DATA.unlimited_feet));
    }
    statblock.read_senses(&written);
    for listed in data["perception"]["senses"].list() {
        let kind = listed["type"].text().replace("echolocation", "blindsight");
        match SENSES.into_iter().find(|sense| kind.ends_with(sense)) {
            Some(sense) => {
                statblock.set_sense(sense, listed["range"].whole().or(Some(DATA.unlimited_feet)))
            }
            None => statblock.warn(format!("the sense \"{kind}\" was skipped")),
        }
    }
}

fn strike(item: &Value) -> Option<Attack> {
    let (data, mut damage) = (system(item), Sum::default());
    let rolls = data["damageRolls"].members().filter(|it| it["category"] != "persistent");
    for roll in rolls.take(9) {
        damage.add(&Sum::parse(roll["damage"].text()).unwrap_or_default(), 1);
    }
    let mut traits = data["traits"]["value"].list().iter().map(Loose::text);
    let of_trait = traits.find_map(|it| {
        ["range-increment-", "range-", "thrown-"]
            .iter()
            .find_map(|start| it.strip_prefix(start)?.parse().ok())
    });
    let range = of_trait.or(data["range"].either(&["increment", "max"]).whole());
    let (name, bonus) = (item["name"].text().into(), data["bonus"]["value"].whole()?);
    Some(Attack { name, bonus, damage, range, has_reach: range.is_none(), has_rider: false })
}
