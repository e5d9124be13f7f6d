//! What the rows of a table bring: which creature, another table's entries, or another roll.

use serde_json::json;

use super::tables::{DESCRIBED, entries};
use super::{import, import_on};
use crate::support::{TestDir, assert_says};

#[test]
fn a_creature_is_found_turned_round_before_a_verb_or_second() {
    for (row, expected, doing) in [
        ("2 Rats, giant, in a sack", "2 Giant Rat", "in a sack"),
        ("Bear (brown)", "1 Brown Bear", ""),
        ("An ogre blocks the ford", "1 Ogre", "blocks the ford"),
        ("1d6 orcs want a word", "1d6 Orc", "want a word"),
        ("Tinker with 3 mastiffs", "3 Mastiff", "with tinker"),
        ("2W4 kobolds", "2d4 Kobold", ""),
        ("3к6 kobolds", "3d6 Kobold", ""),
        ("2 bandits, drunk or asleep", "2 Bandit", "drunk or asleep"),
        ("Wolf tracks", "1 Wolf tracks", ""),
    ] {
        let imported = import(format!("1-6\t{row}\n"));
        assert_eq!(entries(&imported), [format!("1-6 {expected}")]);
        assert_says(imported.text, &format!("doing: \"{doing}\""));
    }
}

#[test]
fn alternatives_and_inner_lists_share_their_rows_odds() {
    let imported = import("1. 2 apes or 1 tiger\n2. Dead things\n   1. Ghoul\n   2. 3 zombies\n");
    assert_eq!(
        entries(&imported),
        ["1-25 2 Ape", "26-50 1 Tiger", "51-75 1 Ghoul", "76-100 3 Zombie"]
    );
    let imported = import("1. Scout\n\t- lost\n\t- hurt\n2. Boar\n");
    assert_eq!(entries(&imported), ["1-25 1 Scout", "26-50 1 Scout", "51-100 1 Boar"]);
    assert_says(imported.text, "doing: \"hurt\"");
}

#[test]
fn bullets_under_a_tables_title_are_equally_likely() {
    let imported = import("# Shopping\n- Rope\n- Oil\n\n# Hills\n\n- 2 apes\n- Boar\n* 3 orcs\n");
    assert_eq!(entries(&imported), ["1-1 2 Ape", "2-2 1 Boar", "3-3 3 Orc"]);
    assert_eq!(entries(&import("# Hills\n- 1-3: Ape\n- 4: Boar\n")), ["1-3 1 Ape", "4-4 1 Boar"]);
}

#[test]
fn roll_again_and_no_encounter_are_no_creatures() {
    let imported =
        import("1-2,Ape\n3,Roll again (once)\n4,**No encounter.**\n5-6,Roll on Dragons\n");
    assert_eq!(imported.report["unknown"], json!({}));
    assert_says(&imported.text, "(range: (1, 50), creature: \"Ape\"");
    assert_says(&imported.text, "brings: Sign(\"Roll on Dragons\")");
    assert_says(
        &imported.report["warnings"],
        "\\\"no encounter\\\", 17% of its rolls, is left out",
    );
}

#[test]
fn tables_that_send_to_each_other_still_end() {
    let imported = import("# A\n1. Ape\n2. Roll on B\n# B\n1. Boar\n2. See A\n");
    assert_eq!(entries(&imported)[..2], ["1-1 1 Ape", "2-2 1 Boar"]);
}

#[test]
fn foundrys_results_keep_name_and_description_and_lead_to_other_tables() {
    let result = |face: i32, name: &str, text: &str| json!({"name": name, "description": text, "range": [face, face]});
    let linked = json!({"name": "Old name", "documentUuid": "RollTable.t2", "range": [2, 2]});
    let counted = "<p>[[/r 2d4 #Count]]{Some} @Compendium[world.foes.Kobold], digging</p>";
    let imported = import(json!([
        {"name": "Hills", "formula": "1d2", "results": [result(1, "Boars", "<p>In a wallow.</p>"), linked]},
        {"_id": "t2", "name": "Diggers", "results": [result(1, "", counted), result(2, "Badger", "")]},
    ]).to_string());
    assert_eq!(entries(&imported)[..3], ["1-50 1 Boar", "51-75 2d4 Kobold", "76-100 1 Badger"]);
    assert_says(&imported.text, "doing: \"In a wallow.\"");
}

#[test]
fn hex_describes_numbers_are_weights() {
    let imported = import(DESCRIBED);
    assert_eq!(
        entries(&imported)[..4],
        ["1-30 1d4 Goblin", "31-60 1d4 Goblin", "61-90 1 Ape", "91-100 1 Tiger"]
    );
    assert_eq!(imported.report["warnings"], json!([]));
}

#[test]
fn a_title_or_a_cell_may_name_several_terrains() {
    let titled = import("## Coast & Marsh encounters\n1. Crab\n2. Frog\n");
    assert_eq!(titled.report["assigned"], json!({"Coast": "coast", "Swamp": "swamp"}));
    let listed = import("Creature,Terrain,Weight\nApe,Hills/Jungle,1\nTiger,jungle,4\n");
    assert_eq!(entries(&listed), ["1-100 1 Ape", "1-20 1 Ape", "21-100 1 Tiger"]);
}

#[test]
fn a_title_is_told_from_what_is_beside_and_under_it() {
    for above in ["Desert encounters,,1999\n", "Desert,by Ann,\n,,\nRoll at dawn,,\n"] {
        let imported = import(format!("{above}d4,Met,Number\n1-4,Camel,2\n"));
        assert_eq!(entries(&imported), ["1-4 2 Camel"]);
        assert_eq!(
            imported.report["assigned"].as_object().unwrap().values().next().unwrap(),
            "desert"
        );
    }
}

#[test]
fn a_link_that_is_used_is_not_said_to_match_nothing() {
    let imported =
        import_on(&TestDir::new(), "1-6,2 tinkers\n", "--map tinker=Scout --map cooper=Scout");
    assert_eq!(imported.report["warnings"], json!(["--map cooper=Scout matches nothing"]));
}

#[test]
fn a_very_long_table_keeps_its_likeliest_rows() {
    let rows: String = (1..20_000).map(|row| format!("Boar,{}\n", 1 + row % 2)).collect();
    let imported = import(format!("Creature,Weight\n{rows}Tiger,99\n"));
    assert_eq!(imported.report["tables"][0]["entries"], 20_000);
    assert_eq!(entries(&imported)[0], "1-1 1 Tiger");
}

#[test]
fn a_faulty_first_row_is_no_header_and_a_total_is_no_entry() {
    let imported =
        import("Creature,Terrain,Weight\nOgre,Hills,#REF!\nApe,Hills,3\nBoar,Hills,1\nTotal,,4\n");
    assert_eq!(entries(&imported), ["1-75 1 Ape", "76-100 1 Boar"]);
    assert_eq!(imported.report["assigned"], json!({"Hills": "hills"}));
    assert_says(&imported.report["warnings"], "line 2: skipped");
}
