//! 5etools, Open5e, PF2e, the Homebrewery, Fantasy Statblocks and one-line stat blocks.

use serde_json::{Value, json};

use super::{assert_figures, import, refusal};
use crate::support::assert_says;

const PECK: &str =
    "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage.";

/// What the heron comes to in every format of the fifth edition.
fn heron() -> Value {
    json!({
        "max_hp": 18, "ac": 13, "attributes.movement.walk": 20, "attributes.movement.fly": 50,
        "attributes.senses.darkvision": 30, "skills.prc.passive": 14, "skills.ste.passive": 16,
        "skills.sur.mod": 1, "abilities.con.save": 3, "attack.bonus": 4, "damage": 11,
    })
}

pub fn five_tools() -> Value {
    let peck = "{@atk mw} {@hit 4} to hit, reach 5 ft. {@h}5 ({@damage 1d6 + 2}) piercing damage.";
    json!({"monster": [{
        "name": "Grey Heron", "source": "Fen", "ac": [{"ac": 15, "condition": "aloft"}, 13],
        "hp": {"average": 18}, "speed": {"walk": 20, "fly": {"number": 50, "condition": "(hover)"}},
        "wis": 12, "save": {"con": "+3"}, "skill": {"stealth": "+6"},
        "senses": ["{@sense darkvision|Fen} 30 ft."], "passive": 14,
        "action": [
            {"name": "Multiattack", "entries": ["It makes two Peck attacks."]},
            {"name": "Peck", "entries": [peck]},
            {"name": "Gale {@recharge 5}", "entries": ["{@atk rs} {@hit 4} to hit. {@h}{@damage 9d6} cold damage."]},
        ],
    }]})
}

pub fn open5e() -> Value {
    json!({"count": 1, "results": [{
        "name": "Grey Heron", "slug": "grey-heron", "armor_class": 13, "hit_points": 18,
        "speed": {"walk": 20, "fly": 50}, "wisdom": 12, "constitution_save": 3,
        "skills": {"stealth": 6}, "senses": "darkvision 30 ft., passive Perception 14",
        "actions": [
            {"name": "Multiattack", "desc": "It makes two peck attacks."},
            {"name": "Peck", "desc": PECK, "attack_bonus": 4, "damage_dice": "1d6"},
            {"name": "Gale", "desc": "A DC 12 saving throw, or 9d6.", "attack_bonus": 0, "damage_dice": "9d6"},
        ],
    }]})
}

pub fn pf2e() -> Value {
    let rolls = json!({"a": {"damage": "2d6+3"}, "b": {"damage": "1d4"}, "c": {"damage": "1d6", "category": "persistent"}});
    json!({"name": "Reed Hurler", "type": "npc", "items": [
        {"type": "weapon", "system": {"damage": {"dice": 9, "die": "d6"}}},
        {"type": "melee", "system": {"bonus": {"value": 11}, "damageRolls": rolls, "traits": {"value": ["thrown-20"]}}},
    ], "system": {
        "attributes": {"ac": {"value": 19}, "hp": {"value": 3, "max": 41},
            "speed": {"value": 25, "otherSpeeds": [{"type": "climb", "value": 10}]}},
        "perception": {"mod": 7, "senses": [{"type": "greater-darkvision"}, {"type": "tremorsense", "range": 15}]},
        "saves": {"fortitude": {"value": 9}}, "skills": {"stealth": {"base": 12}},
    }})
}

pub const BREW: &str = "{{monster,frame\n## Grey Heron\n*Medium beast, unaligned*\n___\n\
    **Armor Class** :: 13 (feathers)\n**Hit Points** :: 18 (4d8)\n**Speed** :: 20 ft., fly 50 ft.\n___\n\
    |STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|\n|8 (−1)|14 (+2)|10 (+0)|2 (−4)|12 (+1)|6 (−2)|\n___\n\
    **Saving Throws** :: Dex +4, Con +3\n**Skills** :: Stealth +6\n\
    **Senses** :: darkvision 30 ft., passive Perception 14\n### Actions\n\
    ***Multiattack.*** It makes two peck attacks.\n:\n\
    ***Peck.*** *Melee Weapon Attack:* +4 to hit, reach 5 ft., one target.\n*Hit:* 5 (1d6 + 2) piercing damage.\n\
    ### Reactions\n***Lunge.*** *Melee Weapon Attack:* +4 to hit. *Hit:* 35 (10d6) piercing damage.\n}}\n";

pub const NOTE: &str = "```statblock\nname: Grey Heron\nac: 13\nhp: 18 (4d8)\nspeed: 20 ft., fly 50 ft.\n\
    stats: [8, 14, 10, 2, 12, 6]\nsaves:\n  - Con: +3\nskillsaves:\n  - Stealth: 6\n\
    senses: darkvision 30 ft., passive Perception 14\nactions:\n  - name: Multiattack\n    desc: It makes two peck attacks.\n  \
    - name: Peck\n    desc: \"+4 to hit, reach 5 ft. _Hit:_ 5 (1d6 + 2) piercing damage.\"\n```\n";

pub const CLASSIC: &str = "Fen Drake: AC 3 [16], HD 4+2* (20hp), Att 2 × claw (1d4), 1 × bite (2d6 + poison) or \
    1 × tail (1d10), THAC0 15 [+4], MV 90′ (30′) / 180′ (60′) flying, ML 9\n";

#[test]
fn one_creature_reads_the_same_in_every_format() {
    let second = json!({
        "name": "Grey Heron", "armor_class": 13, "hit_points": 18, "speed": {"walk": 20, "fly": 50, "unit": "feet"},
        "ability_scores": {"wisdom": 12}, "saving_throws": {"constitution": 3}, "skill_bonuses": {"stealth": 6},
        "darkvision_range": 30, "passive_perception": 14,
        "actions": [
            {"name": "Multiattack", "desc": "It makes two Peck attacks.", "action_type": "ACTION"},
            {"name": "Peck", "desc": PECK, "action_type": "ACTION"},
            {"name": "Lunge", "desc": "+4 to hit. Hit: 10d6 damage", "action_type": "LEGENDARY_ACTION"},
        ],
    });
    let quoted = |text: &str| text.lines().map(|line| format!("> {line}\n")).collect::<String>();
    let old_brew = quoted(
        &BREW
            .replace("{{monster,frame", "")
            .replace("}}", "")
            .replace("\n**", "\n- **")
            .replace(" ::", ""),
    );
    let front_matter = NOTE.replace("```statblock", "---\nstatblock: true").replace("```", "---");
    let texts = [
        BREW.into(),
        old_brew,
        BREW.replace(['*', '#'], ""),
        NOTE.into(),
        quoted(NOTE),
        NOTE.replace(' ', "\u{a0}"),
        front_matter,
    ];
    for file in [five_tools(), open5e(), second].map(|it| it.to_string()).into_iter().chain(texts) {
        assert_figures(&file, heron());
        let report = import(&file).report;
        assert_eq!((&report["creatures"], &report["warnings"]), (&json!(1), &json!([])), "{file}");
    }
}

#[test]
fn a_copy_takes_its_bases_fields_and_one_with_no_base_is_reported() {
    let gore = json!({"name": "Peck", "entries": ["{@atkr m} {@hit 7}, reach 5 ft. {@h}{@damage 2d8} damage."]});
    let change = json!({"action": {"mode": "replaceArr", "replace": "Peck", "items": gore}});
    let file = json!({"monster": [
        {"name": "Heron King", "hp": {"average": 40}, "_copy": {"name": "Grey Heron", "source": "Fen", "_mod": change}},
        five_tools()["monster"][0],
        {"name": "Egret", "_copy": {"name": "Stork", "source": "Other"}},
    ]});
    assert_figures(&file, json!({"max_hp": 40, "ac": 13, "attack.bonus": 7, "damage": 18}));
    let report = import(file.to_string()).report;
    assert_eq!(report["creatures"], 2);
    assert_says(&report["warnings"], "it is a copy of \\\"Stork\\\", which is not in the file");
}

#[test]
fn a_pf2e_actors_numbers_are_totals() {
    let expected = json!({
        "max_hp": 41, "ac": 19, "attributes.movement.climb": 10, "attributes.senses.darkvision": 10560,
        "attributes.senses.tremorsense": 15, "skills.prc.passive": 17, "skills.ste.passive": 22,
        "abilities.con.save": 9, "attack.bonus": 11, "attack.range": 20, "damage": 12.5,
    });
    assert_figures(pf2e(), expected);
}

#[test]
fn an_actor_of_another_system_is_refused_by_name() {
    let actor =
        json!({"name": "Ace", "_stats": {"systemId": "swade"}, "system": {"attributes": {}}});
    assert_says(refusal(actor.to_string(), ""), "a Foundry actor of the system \"swade\"");
    let mut character = pf2e();
    character["type"] = "character".into();
    assert_says(refusal(character.to_string(), ""), "it is a PF2e character");
}

#[test]
fn a_one_line_block_reads_the_same_however_it_is_typed() {
    let expected = json!({
        "max_hp": 20, "ac": 16, "attack.bonus": 4, "damage": 12,
        "attributes.movement.walk": 30, "attributes.movement.fly": 60,
    });
    let descending = CLASSIC.replace(" [16]", "").replace(" [+4]", "").replace(" (20hp)", "");
    for text in [
        CLASSIC.into(),
        descending.replace('×', "x").replace('′', "'"),
        CLASSIC.replace("Fen Drake:", "- **Fen Drake:**").replace(", THAC0", ",\n  THAC0"),
        CLASSIC.replace("Fen Drake: ", "## Fen Drake\n\n").replace(", ", "; "),
    ] {
        assert_figures(&text, expected.clone());
        assert_says(import(text).text, "id: \"Fen Drake\"");
    }
    let gnat = "Gnat: AC −1, HD ½, Att 1 × sting (1hp), THAC0 20, MV 30' (10')";
    assert_figures(gnat, json!({"max_hp": 2, "ac": 20, "attack.bonus": -1, "damage": 1}));
}

#[test]
fn a_table_whose_rows_have_stat_blocks_stays_a_table() {
    let imported = import(format!("## Swamp encounters\n1. {CLASSIC}2. {CLASSIC}"));
    assert_eq!(imported.report["tables"][0]["entries"], 2);
    assert_says(&imported.report["warnings"], "its stat blocks made no creatures");
}

#[test]
fn broken_or_oversized_statblocks_are_refused_with_the_cause() {
    let broken = format!("# Birds\n\n{}", NOTE.replace("ac: 13", "ac: 13: 14"));
    assert_says(refusal(broken, ""), "line 5: the statblock cannot be read");
    let long = NOTE.replace("ac: 13", &format!("ac: {}", "1 ".repeat(140_000)));
    assert_says(refusal(long, ""), "larger than 256 KB");
    assert_says(refusal("A: AC 9, HD 1\n".repeat(10_001), ""), "more than 10000 creatures");
}
