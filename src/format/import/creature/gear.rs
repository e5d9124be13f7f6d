//! What a Foundry actor's armour and weapons come to. An export leaves these sums out.

use serde_json::Value;

use super::attack::StatblockAttack;
use super::attack::Damage;
use super::foundry::Actor;
use super::statblock::to_feet;
use crate::format::import::json::Loose;

impl Actor<'_> {
    pub(super) fn armour_class(&self) -> Option<i64> {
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

    pub(super) fn attacks(&self) -> Vec<StatblockAttack> {
        self.items("weapon").filter_map(|weapon| self.attack(weapon)).collect()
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
