//! Text is UTF-8, or what its byte-order mark says. Anything else is refused with its line.

use crate::support::{Ran, TestDir, assert_says, duel, saved, utf16};

const YARD: &str =
    "// Zoë's\r\n(maps: [(rows: [\"..\"])],\r\ntokens: [(name: \"Ren~\", at: (0, 0))])";
const SCRIPT: &str = "# Zoë's \u{fffd}\ndigest\radd Ren~ 1,0\n";

/// The text as UTF-8 with a Windows-1252 `é` for its `~`, and as UTF-16 with half a pair for it.
fn spoilt(text: &str) -> [Vec<u8>; 2] {
    let (before, after) = text.split_once('~').unwrap();
    [
        [before.as_bytes(), b"\xe9", after.as_bytes()].concat(),
        [&utf16(before), &b"\x00\xd8"[..], &utf16(after)[2..]].concat(),
    ]
}

#[track_caller]
fn assert_refused(ran: &Ran, file: &str, line: usize) {
    assert_eq!(ran.code, 1, "{ran:?}");
    assert_says(&ran.err, file);
    assert_says(&ran.err, &format!("line {line} is not UTF-8 text; save it as UTF-8"));
}

#[test]
fn every_reader_names_the_line_of_a_stray_byte() {
    let dir = TestDir::new();
    dir.write("ruled.ron", r#"(ruleset: "bad", maps: [(rows: ["."])])"#);
    let rules = "(\nextends: \"dnd5e\",\nname: \"Ren~\")";
    let save = saved(&mut duel()).replacen("saved_by: \"", "saved_by: \"~", 1);
    for (text, args) in [
        (YARD, "check bad"),
        (&save, "check bad"),
        (rules, "check ruled.ron"),
        (rules, "montage --ruleset bad"),
        (SCRIPT, "run ruin --script bad"),
        (SCRIPT, "replay ruin --script bad"),
        ("d4,Met\n1-2,Zoë\n3-4,Ren~\n", "import bad -o out.ron"),
    ] {
        for bytes in spoilt(text) {
            dir.write("bad", bytes);
            let ran = dir.hexwatch(args);
            assert_refused(&ran, "bad:3:", 3);
            assert_eq!(ran.out, "", "{args}");
        }
    }
}

#[test]
fn standard_input_is_played_up_to_such_a_line() {
    let [utf8, utf16] = spoilt(SCRIPT);
    let ran =
        TestDir::new().hexwatch_reading("run ruin --script -", [b"digest\n", &*utf8].concat());
    assert_refused(&ran, "-:4:8", 4);
    assert_eq!(ran.replies()[0]["ok"], true);
    assert_refused(&TestDir::new().hexwatch_reading("run ruin --script -", utf16), "-:3:8", 3);
}

#[test]
fn a_line_that_is_too_long_is_not_taken_for_another_encoding() {
    let script = format!("title {}\ndigest\n", "ก".repeat(200_000));
    let ran = TestDir::new().hexwatch_reading("run ruin --script -", script);
    assert_eq!(ran.replies()[1]["ok"], true, "{}", ran.err);
}

#[test]
fn utf16_needs_its_mark_and_its_last_byte() {
    let (dir, whole) = (TestDir::new(), utf16("(maps:\n[(rows: [\".\"])])"));
    for (bytes, line) in [(&whole[2..], 1), (&whole[..whole.len() - 1], 2)] {
        dir.write("bad.ron", bytes);
        assert_refused(&dir.hexwatch("check bad.ron"), "bad.ron", line);
    }
}

#[test]
fn a_built_in_scene_does_not_stand_in_for_such_a_file() {
    let dir = TestDir::new();
    dir.write("ruin", &spoilt(YARD)[0]);
    assert_refused(&dir.hexwatch("check ruin"), "ruin:3:", 3);
}

#[test]
fn a_tileset_is_held_to_it_too() {
    let dir = TestDir::new();
    dir.write("tiles.tsx", &spoilt("<tileset>\n<tile id=\"0\" class=\"for~t\"/></tileset>")[0]);
    dir.write(
        "map.tmx",
        r#"<map orientation="hexagonal" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="tiles.tsx"/>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#,
    );
    assert_refused(&dir.hexwatch("import map.tmx -o out.ron"), "tiles.tsx", 2);
}
