//! Hex keys, as GMs keep them.

use hexwatch::prelude::*;
use serde_json::{Value, json};

use super::{Imported, import, import_on, refusal};
use crate::support::{Play, ReadTokens, TestDir};

fn with_a_map() -> TestDir {
    let (dir, rows) = (TestDir::new(), vec![".".repeat(14); 12]);
    dir.write(
        "map.ron",
        format!(r#"(maps: [(scale: Miles(6), legend: {{'.': "grassland"}}, rows: {rows:?})])"#),
    );
    dir
}

fn import_key(key: &str) -> Imported {
    import_on(&with_a_map(), key, "--into map.ron")
}

/// Each entry as `COL,ROW|title|text|secret`.
fn entries(game: &mut Game) -> Vec<String> {
    let line = |it: &Value| {
        let prose = ["title", "text", "secret"].map(|field| it[field].as_str().unwrap());
        format!("{},{}|{}", it["at"][0], it["at"][1], prose.join("|"))
    };
    game.ok("lookup")["entries"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn an_entry_starts_however_its_number_is_set() {
    for key in [
        "# Marches\n\nBy me.\n\n## 0203 Salt Pan\nIt glitters.\n\n## Hex 12.10: Old Ford\n\nIt floods.\n\n## Prices\nHigh.",
        "---\ntitle: Marches\n---\n**0203 Salt Pan.** It glitters.\n**1210 – Old Ford**: It floods.",
        "### East\n- **0203:** **Salt Pan** - It glitters.\n### West\n* **1210---Old Ford**\n    It floods.",
        "0203 Salt Pan: It glitters.\n1210. Old Ford - It floods.",
        "\u{feff}HEX 203 Salt Pan\r\nIt glitters.\r\n\r\n---\r\n\r\n[1210] Old Ford\r\nIt floods.\r\n",
        "## **0203\\. Salt Pan** {#0203.-salt-pan}\nIt glitters.\n## 1210 [[Ford|Old Ford]]\nIt floods.",
        "## Salt Pan (0203)\nIt glitters.\n## Old Ford - Hex 1210\nIt floods.",
        "- [ ] 0203 Salt Pan: It glitters.\n- [x] 1210 Old Ford: It floods.",
        "My hexes,,\n\nX,Y,HEX,Terrain,Name,Notes\n2,3,203,desert,Salt Pan,It glitters.\n,,,,,\n2,4,204,hills,,\n12,10,1210,,Old Ford,It floods.",
        "Hex;Name;Notes\n02.03;Salt Pan;It glitters.\n12.10;Old Ford;It floods.",
        "sep=;\nHex;Title;Description\n2.03;Salt Pan;It glitters.\n12.1;Old Ford;It floods.",
        "hex #\tlocation\tGM notes\n0203\tSalt Pan\tIt glitters.\n1210\tOld Ford\tIt floods.",
        "# Key\n\n| Hex | Name | Details |\n|--|--|--|\n| **0203** | Salt Pan | It glitters. |\n| 1210 | Old Ford | It floods. |",
    ] {
        let imported = import_key(key);
        assert_eq!(
            entries(&mut imported.game()),
            ["1,2|Salt Pan||It glitters.", "11,9|Old Ford||It floods."],
            "{key}"
        );
        assert_eq!(imported.report["keyed"], 2);
    }
}

#[test]
fn a_number_in_a_sentence_or_in_an_entrys_own_list_starts_nothing() {
    for (head, secret) in [
        (
            "## 0203 Pan\n",
            "Salt goes to\n0102 Ashby.\n\n### Loot\n\n- 1200 gold\n- **0304**: a map\n\n1. Rats\n2. Bats",
        ),
        (
            "0203 Pan: ",
            "A chest has\n1200 coins for the reeve of\n0102. He waits.\n\n1100 more lie below.",
        ),
    ] {
        assert_eq!(
            entries(&mut import_key(&format!("{head}{secret}")).game()),
            [format!("1,2|Pan||{secret}")]
        );
    }
}

#[test]
fn only_what_is_labelled_goes_to_the_players() {
    for body in [
        "**Players:** Wind.\n\nA trap.",
        "A trap.\n\n*Read aloud*: Wind.",
        "PLAYERS: Wind.\n**GM:** A trap.",
        "**Read Aloud**\n\n> Wind.\n\nA trap.",
        "### Players\nWind.\n### Secret\nA trap.",
        "> [!note] Read aloud\n> Wind.\n\nA trap.",
        "> **Read-aloud:** Wind.\n> **DM:** A trap.",
        "- Players: Wind.\nA trap.",
        "### Read Aloud\n> Wind.\n\nA trap.",
        "Read aloud: Wind.\nA trap.",
        "**Players:** Wind. %%A trap.%%",
        "> [!read-aloud]\n> Wind.\n> <!-- A trap. -->",
    ] {
        assert_eq!(
            entries(&mut import_key(&format!("## 0101 Hill\n{body}")).game()),
            ["0,0|Hill|Wind.|A trap."],
            "{body}"
        );
    }
    for secret in [
        "> A trap.",
        "Players who dig: a trap.",
        "**Players** die here.",
        "> [!warning] Players beware\n> A trap.",
        "He lies to the\nplayers: a trap.",
        "### Crypt (secret)\n**Read aloud:** Bones.",
    ] {
        assert_eq!(
            entries(&mut import_key(&format!("## 0101\n{secret}")).game()),
            [format!("0,0|||{secret}")]
        );
    }
    let labelled = "## 0101\n**Players:** Wind.\n**Treasure:** Gold.";
    assert_eq!(entries(&mut import_key(labelled).game()), ["0,0||Wind.|**Treasure:** Gold."]);
}

#[test]
fn an_entry_that_is_marked_in_any_usual_way_is_no_landmark() {
    for (key, found) in [
        ("## **0101\\. Pit \\(hidden\\)**", "Hidden"),
        ("## 0101 Pit (hidden, DC 15)", "Hidden"),
        ("## 0101 *(Secret)* Pit", "Secret"),
        ("## 0101 Pit [GM only]", "Secret"),
        ("## 0101 Pit #secret", "Secret"),
        ("**0101 Pit** (hidden) Deep.", "Hidden"),
        ("Hex,Name,Hidden,Secret\n0101,Pit,yes,no", "Hidden"),
        ("Hex,Name,Found\n0101,Pit,secret", "Secret"),
    ] {
        let entry = import_key(key).game().ok("key 0,0")["key"].take();
        assert_eq!([&entry["title"], &entry["found"]], ["Pit", found], "{key}");
    }
}

#[test]
fn a_sentence_is_no_title_and_a_turn_to_the_gm_ends_the_players_text() {
    let key = "0101 The mayor is dead: hush.\n0102 Goblin camp\n\n**0103, 0104 Lake** Players: Wind. GM: Eels.";
    let expected = [
        "0,0|||The mayor is dead: hush.",
        "0,1|||Goblin camp",
        "0,2|Lake|Wind.|GM: Eels.",
        "0,3|Lake|Wind.|GM: Eels.",
    ];
    assert_eq!(entries(&mut import_key(key).game()), expected);
    assert_eq!(import_key("0101 Goblin camp\n0102 Dragon lair").report["keyed"], 2);
}

#[test]
fn what_is_left_out_is_named_and_a_repeated_hex_loses_nothing() {
    let imported = import_key(
        "Intro.\n## 0101 Hill\nDay.\n## 4001 Far\nAway.\n## 0101 By night\nOwls.\n## 0101 Cellar (hidden)\nWine.",
    );
    assert_eq!(
        entries(&mut imported.game()),
        ["0,0|Hill||Day.\n\n**By night**\n\nOwls.", "0,0|Cellar||Wine."]
    );
    assert_eq!(imported.game().ok("key 0,0")["entries"][1]["found"], "Hidden");
    let warnings = imported.report["warnings"].to_string();
    assert!(
        warnings.contains("line 1:") && warnings.contains("from 0101 to 1412: 4001"),
        "{warnings}"
    );
    assert!(refusal("## 0101 Hill\nWind.", "").contains("needs a map"));
}

#[test]
fn a_folder_has_a_file_for_each_hex() {
    let dir = with_a_map();
    std::fs::create_dir_all(dir.path("hexes/east")).unwrap();
    dir.write(
        "hexes/0203-pan.md",
        "---\ntitle: \"Salt Pan\"\ntags: [a]\n---\n# Hex 0203\nIt glitters.",
    );
    dir.write("hexes/east/Ford_Hex_12.10 (secret).TXT", "It floods.");
    dir.write("hexes/Session 2024-03-02.md", "We met.");
    dir.write("hexes/0204.md", "---\nterrain: hills\n---\n");
    dir.write("hexes/index.md", "All hexes.");
    let ran = dir.hexwatch("import hexes --into map.ron -o out.ron");
    assert!(ran.err.contains("index.md"), "{ran:?}");
    assert_eq!(
        entries(&mut open(&dir, "out.ron")),
        ["1,2|Salt Pan||It glitters.", "11,9|Ford||It floods."]
    );
    assert!(ran.err.contains("Session 2024"));
    assert_eq!(open(&dir, "out.ron").ok("key 11,9")["key"]["found"], "Secret");
    dir.hexwatch("import hexes/0203-pan.md --into map.ron -o one.ron");
    assert_eq!(entries(&mut open(&dir, "one.ron")), ["1,2|Salt Pan||It glitters."]);
}

fn open(dir: &TestDir, scene: &str) -> Game {
    Game::new(&hexwatch::Scene::open(dir.path(scene)).unwrap(), 1)
}

#[test]
fn a_map_keeps_its_own_numbers_and_its_sites_take_their_entries() {
    let dir = TestDir::new();
    dir.write(
        "map.txt",
        "1207 grass village \"Ashby\"\n1208 forest\n1307 Grass\n1308 forest # wet, dark.",
    );
    dir.write("key.md", "## 1207 Ashby\nA bad well.\n## 1308 Ruins\nOne.\n## 1307 Ruins\nTwo.");
    assert_eq!(dir.hexwatch("import key.md map.txt -o out.ron").code, 0);
    let mut game = open(&dir, "out.ron");
    assert_eq!(
        entries(&mut game),
        ["1,0|Ashby||A bad well.", "2,0|Ruins||Two.", "2,1|Ruins||One."]
    );
    assert_eq!(game.ok("lookup 1307")["key"]["name"], "Ruins 2");
    game.ok("disclose \"Ruins 2\"");
    assert!(!game.ok_as("party", "view").to_string().contains("Ruins 2"));
    assert_eq!(import("01-50 Wolves\n51-00 Bears").report["keyed"], Value::Null);
}

#[test]
fn once_a_key_is_imported_the_log_calls_hexes_by_its_numbers() {
    let dir = TestDir::new();
    let scene = r#"(maps: [(scale: Miles(6), legend: {'.': "grassland", '~': "lake"}, rows: ["...", "..~"])],
        tokens: [(name: "Ada", at: (0, 0), owner: "red", stats: {"skills.sur.mod": 30})],
        party: (supplies: false, charted: ["lake"]))"#;
    dir.write("map.ron", scene);
    dir.write("key.md", "## 0102 Cairn (secret)\nNine stones.");
    assert_eq!(dir.hexwatch("import key.md --into map.ron -o out.ron").code, 0);
    for (scene, goal, lake) in [("map.ron", "1,0", "2,1"), ("out.ron", "0201", "0302")] {
        let mut game = open(&dir, scene);
        let refusal = game.refused("route 2,1").to_string();
        assert!(refusal.contains(&format!("{lake} is lake")), "{refusal}");
        game.ok("travel 1,0");
        let log = game.log("red");
        assert!(log.contains(&format!("arrives at {goal} (grassland)")), "{log}");
    }
}

#[test]
fn a_key_that_is_imported_again_replaces_its_own_prose_and_loses_none_of_the_games() {
    let dir = TestDir::new();
    dir.write(
        "map.txt",
        "0101 grass town \"Ashby\"\n0102 forest ruin \"Lich's Lair\"\n0201 grass\n0202 grass",
    );
    let bring = |key: &str, with: &str, out: &str| {
        dir.write("key.md", key);
        let ran = dir.hexwatch(&format!("import key.md {with} -o {out} --json"));
        (open(&dir, out), ran.replies()[0]["warnings"].to_string())
    };
    let key =
        "## 0101 Ashby\nBribes.\n## 0102 Barrow\nBones.\n## 0201 Ford\nEels.\n## 0202 Mill\nRats.";
    let (mut game, warnings) = bring(key, "map.txt", "one.ron");
    assert!(warnings.contains("players see too: 0102 (\\\"Lich's Lair"), "{warnings}");
    game.ok("site Ford note \"Eels.¶Paid twice.\"\nsite Mill note \"Rats.¶Burnt.\"");
    game.ok(&format!("write \"{}\"", dir.path("two.ron").display()));

    let key = key.replace("Bribes", "Dead").replace("Rats", "Mice").replace("Barrow", "Mound");
    let (mut game, warnings) = bring(&key, "--into two.ron", "three.ron");
    let entries = entries(&mut game);
    for entry in [
        "0,0|Ashby||Dead.",
        "1,0|Ford||Eels.\nPaid twice.",
        "1,1|Mill||Mice.\n\n**Before the last import**\n\nRats.\n\nBurnt.",
    ] {
        assert!(entries.iter().any(|it| it == entry), "{entry} is not in {entries:?}");
    }
    for words in ["in the scene: 0101\"", "end of the note: 0202\"", "which stays: 0102\""] {
        assert!(warnings.contains(words), "{warnings}");
    }
}

#[test]
fn a_line_under_the_players_sentence_is_not_theirs_for_a_comment_at_its_end() {
    let key = "## 0101 Pans\nRead aloud: White squares of drying brine. %%the foreman is a doppelganger%%\nSilver lies behind.";
    let found = import_key(key).game().ok("key 0,0");
    assert_eq!(found["key"]["text"], "White squares of drying brine.");
}

#[test]
fn a_new_party_starts_in_a_town_before_a_ruin() {
    let imported = import("0101 grass town\n0201 grass\n0301 grass ruin\n0401 grass\n0501 grass");
    assert_eq!(imported.game().ok("show Ranger")["at"], json!([0, 0]));
}

#[test]
fn an_exported_key_imports_back_unchanged() {
    let (dir, mut game) =
        (with_a_map(), import_key("## 0505\nBare.\n## 0506 Pan\nOne.\n## 0507 Pan\nTwo.").game());
    game.ok(concat!(
        "site \"St. Odo's (secret).\" at 1,1\nsite Mill at 1,1\nsite Mill found secret\nsite Mill links 4,4\n",
        "site Mill state \"cleared --> twice\"\nsite Mill loot torch 2\nsite Mill table forest 2\nnote 2,2 Mud.\n",
        "site Mill text \"GM: a joke¶¶> quoted¶## 0101 Sign\"\n",
        "site Mill note \"Players: are not told¶¶¶## 0909 Deep¶```¶---\"\n",
    ));
    let export = |game: &mut Game, name| {
        game.ok(&format!("title Marches\nwritekey \"{}\"", dir.path(name).display()));
        (std::fs::read_to_string(dir.path(name)).unwrap(), game.ok("lookup"))
    };
    let before = export(&mut game, "key.md");
    for (into, out) in [("map.ron", "once.ron"), ("once.ron", "twice.ron")] {
        let ran = dir.hexwatch(&format!("import key.md --into {into} -o {out} --json"));
        assert_eq!(ran.replies()[0]["warnings"], json!([]));
        assert_eq!(export(&mut open(&dir, out), "again.md"), before);
    }
    game.refused(&format!("writekey \"{}\"", dir.path("map.ron").display()));
}

#[test]
fn check_names_a_broken_link_or_table_with_its_line() {
    let dir = TestDir::new();
    let site = "(name: \"Mill\", at: (0, 0),\nlinks: [(9, 9)],\ntable: (\"forrest\", 1))";
    dir.write("map.ron", format!(r#"(maps: [(scale: Miles(6), legend: {{'.': "grassland"}}, rows: [".."], sites: [{site}])])"#));
    let ran = dir.hexwatch("check map.ron");
    let said = ran.out + &ran.err;
    assert!(said.contains("map.ron:2:") && said.contains("map.ron:3:"), "{said}");
    assert_eq!(open(&dir, "map.ron").ok("key 0,0")["key"]["links"], json!([[9, 9]]));
}
