//! What holds for every kind of file.

use std::fs;

use serde_json::json;

use super::{bestiaries, creatures, import, maps, refusal, tables, worldographer};
use crate::support::{TestDir, assert_says, utf16};

#[test]
fn every_encoding_reads_alike() {
    let monsters = format!("{:#}", creatures::monsters());
    let tiled = maps::tmx(maps::CSV_LAYER);
    let older = [maps::VALE, tables::BY_TERRAIN, tables::NOTES, &tiled, &monsters];
    let newer = [
        bestiaries::BREW,
        bestiaries::NOTE,
        bestiaries::CLASSIC,
        tables::DESCRIBED,
        worldographer::ISLE,
    ];
    for text in older.into_iter().chain(newer) {
        let (clean, windows) = (import(text).text, text.replace('\n', "\r\n"));
        assert_eq!(import(utf16(&windows)).text, clean);
    }
}

#[test]
fn an_unknown_kind_lists_the_known_ones() {
    for content in [&b""[..], b"Dear diary", b"{\"a\": 1}", b"\x89PNG\r\n\x1a\n\0\0"] {
        assert_says(refusal(content, ""), "Text Mapper, and Tiled");
    }
    assert_says(refusal("{\"name\":\n", ""), "line 2");
    assert_says(refusal(b"PK\x03\x04\x14\0", ""), "it is a zip archive, such as a workbook");
    assert_says(refusal("%PDF-1.7\n1 0 obj\n", ""), "it is a PDF");
}

#[test]
fn nothing_is_replaced_unasked() {
    let dir = TestDir::new();
    let (input, output) = (dir.write("vale.txt", maps::VALE), dir.write("vale.ron", "mine"));
    dir.write("broken.txt", "{");
    assert_says(dir.hexwatch("import vale.txt -o vale.ron").err, "--force");
    assert_eq!(dir.hexwatch("import broken.txt -o vale.ron --force").code, 1);
    assert_eq!(fs::read_to_string(&output).unwrap(), "mine");
    assert_eq!(dir.hexwatch("import vale.txt -o ./vale.txt --force").code, 2);
    assert_eq!(fs::read_to_string(input).unwrap(), maps::VALE);
    assert_eq!(dir.hexwatch("import vale.txt -o vale.ron --force").code, 0);
    assert_says(fs::read_to_string(output).unwrap(), "Ash Ford");
}

#[test]
fn text_stays_text() {
    let name = r#"Ö\"), (id: "x" /* \"#;
    let written = r#""Ö\\\"), (id: \"x\" /* \\""#;
    assert_says(import(json!({"name": name, "hit_points": 1}).to_string()).text, written);
    // A label of Text Mapper's ends at the first quote.
    assert_says(import(r#"0101 forest "Ö), (id: /* \""#).text, r#""Ö), (id: /* \\""#);
    let table = json!({"name": name, "results": [{"text": name, "range": [1, 1]}]});
    assert_says(import(table.to_string()).text, written);
}

#[test]
fn files_make_the_same_game_together_or_one_by_one_in_any_order() {
    let dir = TestDir::new();
    dir.write("monsters.json", r#"[{"name": "Bog Harpy", "hit_points": 9}]"#);
    dir.write("swamp.csv", "1-6,\"2 bog harpies, singing\"\n7-8,Old crone\n");
    dir.write("vale.txt", maps::VALE);
    for call in [
        "swamp.csv vale.txt monsters.json -o together.ron --map old-crone=bandit",
        "vale.txt -o a.ron",
        "swamp.csv --into a.ron -o b.ron --map old-crone=bandit",
        "monsters.json --into b.ron -o apart.ron",
    ] {
        let ran = dir.hexwatch(&format!("import {call}"));
        assert_eq!(ran.code, 0, "{ran:?}");
    }
    let digest =
        |name| dir.hexwatch_reading(&format!("run {name} --seed 1 --script -"), "digest").out;
    assert_eq!(digest("together.ron"), digest("apart.ron"));
    let text = fs::read_to_string(dir.path("apart.ron")).unwrap();
    assert_says(&text, r#"creature: "Bog Harpy", number: "2", doing: "singing""#);
    assert_says(&text, r#"like: "Bandit""#);
    assert_eq!(dir.hexwatch("import swamp.csv --into a.ron -o a.ron --force").code, 2);
    let report =
        dir.hexwatch("import vale.txt vale.txt swamp.csv -o c.ron --json").replies().remove(0);
    assert_eq!((&report["hexes"], &report["tables"][0]["entries"]), (&json!(10), &json!(2)));
}

#[test]
fn imports_stack_into_one_game() {
    let dir = TestDir::new();
    dir.write("monsters.json", creatures::monsters().to_string());
    dir.write("forest.csv", "1-6,2 mire hounds\n");
    dir.write("vale.txt", maps::VALE);
    dir.write("game/notes", "");
    for call in [
        "monsters.json -o game/monsters.ron",
        "forest.csv -o game/tables.ron --extends game/monsters.ron",
        "vale.txt -o game/vale.ron --extends game/tables.ron",
    ] {
        let ran = dir.hexwatch(&format!("import {call}"));
        assert_eq!(ran.code, 0, "{ran:?}");
    }
    assert_says(fs::read_to_string(dir.path("game/tables.ron")).unwrap(), "\"Mire Hound\"");
    let ran = dir
        .hexwatch_reading("run game/vale.ron --script -", "montage 9 terrain forest encounter 1");
    assert_says(ran.out, "Mire Hound");
    assert_eq!(dir.hexwatch("import vale.txt -o game/b.ron --extends forest.csv").code, 2);
}
