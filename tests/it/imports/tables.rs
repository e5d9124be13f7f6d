//! Encounter tables.

use hexwatch::Scene;
use hexwatch::prelude::Game;
use serde_json::{Value, json};

use super::{Imported, import, import_on, refusal};
use crate::support::{Play, TestDir, assert_says};

pub const BY_TERRAIN: &str = "Wild things,,\nEncounter,Hills,Marsh\n1d4 wolves,01–60,—\n\
    \"2d6 goblins, setting snares\",61-00,1-95\n,,\nHermit,,96–00\n";

pub const NOTES: &str = "## Forest encounters\n\n| d12 + d8 | Met |\n|:-:|---|\n| 2-10 | **Boar** |\n\
    | 11–20 | [[Wolf\\|Wolves]] (1d4) |\n\nOmens:\n1. Smoke\n2) Crows\n3-4: Three bandits\n";

pub const DESCRIBED: &str = "# Odds\n;hills\n6,[1d4] *goblins*, [asleep|singing]\n4,[beasts]\n\n\
    ;beasts\n3,an ape\n1,a tiger\n";

pub fn roll_table() -> Value {
    json!({"name": "Road", "formula": "1d6", "results": [
        {"text": "<p>[[/r 1d4]] @UUID[Actor.a]{Goblins}</p>", "range": [1, 2]},
        {"name": "Tiger", "range": [2, 4]},
    ]})
}

/// Each entry as `1-60 1d4 Wolf`.
pub(super) fn entries(imported: &Imported) -> Vec<String> {
    imported
        .text
        .split("range: (")
        .skip(1)
        .map(|row| {
            let (range, texts) =
                (row.split(')').next().unwrap(), row.split('"').collect::<Vec<_>>());
            format!("{} {} {}", range.replace(", ", "-"), texts[3], texts[1])
        })
        .collect()
}

#[test]
fn a_column_for_each_terrain_gives_a_table_for_each() {
    let imported = import(BY_TERRAIN);
    let sizes = json!([{"name": "Hills", "entries": 2}, {"name": "Marsh", "entries": 2}]);
    assert_eq!(imported.report["tables"], sizes);
    assert_eq!(imported.report["assigned"], json!({"Hills": "hills", "Marsh": "swamp"}));
    assert_eq!(imported.report["unknown"], json!({"Hermit": 1}));
    assert_eq!(imported.report["warnings"], json!([]));
    let expected = ["1-60 1d4 Wolf", "61-100 2d6 Goblin", "1-95 2d6 Goblin", "96-100 1 Hermit"];
    assert_eq!(entries(&imported), expected);
    assert_says(&imported.text, "doing: \"setting snares\"");
}

#[test]
fn a_column_of_notes_beside_those_of_terrains_is_no_table() {
    let imported = import("d2,Hills,Marsh,Notes\n1,Wolf,Goblin,once only\n2,Goblin,,by day");
    let sizes = json!([{"name": "Hills", "entries": 2}, {"name": "Marsh", "entries": 1}]);
    assert_eq!(imported.report["tables"], sizes);
    assert_says(&imported.text, "doing: \"once only\"");
}

#[test]
fn one_table_reads_the_same_in_every_layout() {
    for table in [
        "1-3,2 wolves\n4,Boar\n",
        "Number,Met,d4\n2.0,Wolves,1-3\n1.0,Boar,4\n",
        "W4;Begegnung\n１～３;2 wolves\n４;Boar\n",
        "Beasts of the wood,,2031\nd4,Met,\n1〜3,2 wolves,\n4,Boar,\n",
        "sep=;\nd4;Encounter;Number\n1 to 3;Wolves;2\n0;Boar;\n",
        "Creature\tMin\tMax\tCR\n2 wolves\t1\t3\t1/4\nBoar\t4\t4\t2\n",
        "```csv\n1-3,2 wolves\n4,Boar\n```\n",
        "d4,Met,d4,Met\n1-3,2 wolves,4,Boar\n",
        "1-3. Two wolves\n\n4. A boar\n",
        "Roll | Met\n--- | ---\n1–3 | 2 wolves\n4 | Boar\n",
    ] {
        assert_eq!(entries(&import(table)), ["1-3 2 Wolf", "4-4 1 Boar"], "{table}");
    }
    let weighed = import("Result,Weight\n2 wolves,30\nBoar,10\n");
    assert_eq!(entries(&weighed), ["1-75 2 Wolf", "76-100 1 Boar"]);
}

#[test]
fn tables_go_where_their_names_say() {
    let rows = [
        ("Forest (Day)", "Boar"),
        ("Forest (Night)", "Roll on the Undead table"),
        ("Road", "Roll on the swamp table"),
        ("Undead", "Zombie"),
        ("Night Hag's Lair", "Goblin"),
    ];
    let imported =
        import(rows.map(|(name, row)| format!("## {name}\n1. {row}\n2. Wolf\n\n")).concat());
    let assigned = json!({"Forest (Day)": "forest", "Forest (Night)": "forest, by night", "Road": "on a road"});
    assert_eq!(imported.report["assigned"], assigned);
    assert_eq!(imported.report["unknown"], json!({}));
    // A table of the file gives its entries, and one of the rules is rolled on.
    assert_eq!(imported.text.matches("\"Zombie\"").count(), 2);
    assert_says(&imported.text, "brings: Table(\"swamp\")");
}

#[test]
fn a_table_of_rumours_becomes_the_maps_rumours() {
    let dir = TestDir::new();
    dir.write("t.md", "## Rumours (d4)\n1. The mill is haunted.\n2. 3 wolves were seen.\n");
    assert_eq!(dir.hexwatch("new scene.ron").code, 0);
    let ran = dir.hexwatch("import t.md --into scene.ron -o out.ron");
    assert_eq!(ran.code, 0, "{ran:?}");
    let mut game = Game::new(&Scene::open(dir.path("out.ron")).unwrap(), 0);
    (0..3).for_each(|_| drop(game.ok("gossip Scout\ncamp")));
    assert_says(game.ok_as("party", "view"), "3 wolves were seen.");
}

#[test]
fn a_long_table_is_no_key_though_its_faces_look_like_hex_numbers() {
    let rows =
        String::from_iter((1..=1_200).map(|face| format!("{face},\"2d4 wolves, hunting\"\n")));
    assert_eq!(import(format!("Roll,Encounter\n{rows}")).report["tables"][0]["entries"], 1_200);
}

#[test]
fn the_number_may_come_first() {
    let imported = import("Number,Met,d2\n1d4,Wolves,1\n1,Boar,2\n");
    assert_eq!(entries(&imported), ["1-1 1d4 Wolf", "2-2 1 Boar"]);
}

#[test]
fn other_dice_are_kept() {
    let imported = import(NOTES);
    assert_eq!(imported.report["assigned"], json!({"Forest encounters": "forest"}));
    assert_eq!(imported.report["tables"][1], json!({"name": "Omens", "entries": 3}));
    assert_says(&imported.text, "dice: \"1d12+1d8\"");
    let expected = ["2-10 1 Boar", "11-20 1d4 Wolf", "1-1 1 Smoke", "2-2 1 Crows", "3-4 3 Bandit"];
    assert_eq!(entries(&imported), expected);
}

#[test]
fn gaps_and_overlaps_are_reported_and_closed() {
    let imported = import(roll_table().to_string());
    assert_eq!(entries(&imported), ["1-50 1d4 Goblin", "51-100 1 Tiger"]);
    assert_says(&imported.report["warnings"], "a gap at 5–6");
    assert_says(&imported.report["warnings"], "an overlap at 2");
}

#[test]
fn a_sentence_is_kept_whole_and_named_after_what_it_is_about() {
    let cases = [
        ("A cart lies on its side, and one of its wheels is still turning", "1 Cart"),
        ("A lean grey wolf watches the road from a ridge, and then slips away.", "1 Wolf"),
        ("The party comes across 1d4 charcoal burners asleep by a kiln.", "1d4 Charcoal burner"),
        ("Smoke rises ahead. A pair of goblins quarrel over the last of a mule.", "2 Goblin"),
        ("A pack of 7 wolves has been following the party since early morning.", "7 Wolf"),
        ("You find a halfling trapped in a snare.", "1 Halfling"),
        ("A party member steps in something and will smell of it for two days.", "1 Something"),
    ];
    let list = (1..).zip(cases).map(|(face, (sentence, _))| format!("{face}. {sentence}\n"));
    let imported = import(list.collect::<String>());
    for (entry, (sentence, expected)) in entries(&imported).iter().zip(cases) {
        assert_eq!(entry.split_once(' ').unwrap().1, expected);
        assert_says(&imported.text, &format!("doing: \"{sentence}\""));
    }
    assert_eq!(imported.report["unknown"], json!({"Cart": 1, "Charcoal burner": 1, "Halfling": 1}));
}

#[test]
fn a_creature_that_comes_later_is_linked_to_a_sentence_about_it() {
    let dir = TestDir::new();
    let sentence = "A huge mire hound bays somewhere out in the reeds, and others answer.";
    dir.write("first.ron", import_on(&dir, format!("1-6,\"{sentence}\"\n"), "").text);
    let imported = import_on(&dir, super::creatures::monsters().to_string(), "--extends first.ron");
    assert_eq!(entries(&imported), ["1-6 1 Mire Hound"]);
    assert_says(imported.text, sentence);
}

#[test]
fn a_linked_entry_keeps_its_name_and_takes_the_creatures_figures() {
    let dir = TestDir::new();
    dir.write("map.txt", "0101 forest\n0102 forest\n0103 forest\n");
    dir.write("forest.csv", "1-6,2 lost pedlars\n");
    let ran = dir.hexwatch("import map.txt forest.csv -o out.ron --map lost-pedlar=Tiger");
    assert_eq!(ran.code, 0, "{ran:?}");
    let mut game = Game::new(&Scene::open(dir.path("out.ron")).unwrap(), 1);
    assert_says(game.refused("undefine creature Tiger"), "the table \"forest\"");
    game.ok("spawn Tiger 0,0");
    let hit_points = game.ok("show Tiger")["stats"]["max_hp"].clone();
    let pedlar = (0..60).find_map(|_| {
        game.run("answer continue all").ok();
        game.run("tick 14400").ok();
        game.run("travel 0,0 0,2 0,1").ok();
        game.run("show \"Lost pedlar\"").ok()
    });
    assert_eq!(pedlar.expect("no encounter came").get("stats").unwrap()["max_hp"], hit_points);
}

#[test]
fn the_entities_of_html_are_read_as_their_characters() {
    let imported = import("d2\tMet\n1-2\tWolves &ndash; at the miller&rsquo;s &amp; beyond\n");
    assert_says(imported.text, "doing: \"at the miller’s & beyond\"");
}

#[test]
fn tables_one_under_another_are_told_apart() {
    let imported = import("Coast\nd2,Met\n1,Crab\n\n2,Gull\n\nDesert\nd4,Met\n1-4,Camel\n");
    let sizes = json!([{"name": "Coast", "entries": 2}, {"name": "Desert", "entries": 1}]);
    assert_eq!(imported.report["tables"], sizes);
}

#[test]
fn a_list_starts_over_under_a_new_title() {
    let imported = import("Coast (d4)\n1 Boar\n2-4 No encounter\nHills (2d2)\n2 Ape\n3-4 Tiger\n");
    assert_eq!(entries(&imported), ["1-100 1 Boar", "2-2 1 Ape", "3-4 1 Tiger"]);
    assert_says(&imported.report["warnings"], "is left out");
}

#[test]
fn a_mistyped_range_is_not_taken_for_the_header() {
    let imported = import("d20,Met\n1.7,Wolf\n8-19,Boar\n");
    assert_says(&imported.report["warnings"], "line 2: skipped");
    assert_says(&imported.report["warnings"], "a gap at 1–7, 20");
}

#[test]
fn a_range_that_became_a_date_is_named() {
    for date in ["7-Jan", "Jan-07", "1/7/2025", "2025-01-07 00:00:00", "07.01.2025", "45664"] {
        let message = refusal(format!("d20,Met\n{date},Wolf\n8-20,Boar\n"), "");
        assert_says(message, &format!("line 2: \"{date}\" looks like a date"));
    }
}

#[test]
fn a_table_is_rolled_in_the_terrain_that_it_is_given() {
    let dir = TestDir::new();
    import_on(&dir, "1-6,Moon calf\n", "--terrain Jungle");
    let ran = dir.hexwatch("montage --ruleset out.ron --terrain jungle --seed 1 --encounter-dc 1");
    assert_says(ran.out + &ran.err, "Moon calf");
    // Peaks share the mountains' table until they are given their own.
    assert_says(import_on(&dir, "1-6,Roc\n", "--terrain peaks").text, "table: \"peaks\"");
    assert_says(refusal(BY_TERRAIN, "--terrain hills"), "it has 2 tables");
}
