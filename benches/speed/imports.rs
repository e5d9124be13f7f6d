//! Importing a bestiary, a map and a table, as each grows.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use crate::table::Figure::Seconds;
use crate::table::{Goal, row};
use crate::timing::{best_of, seconds};
use crate::worlds::hexwatch;

const BITE: &str =
    "Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) piercing damage.";
const TWICE: &str = "It makes two attacks with its bite.";

pub fn run() {
    let compare = |what: &str, file: fn(usize) -> Vec<u8>, size: usize, less: (&str, usize)| {
        let (large, small) = (Seconds(import(&file(size))), Seconds(import(&file(less.1))));
        row(what, large, (less.0, small), Goal::NONE.or_under(Seconds(1.0)));
    };
    let (tenth, quarter) = (("300 creatures", 300), ("100 by 100", 100));
    compare("importing 3,000 creatures of 5etools", five_tools, 3_000, tenth);
    compare("importing 3,000 creatures of a brew", brew, 3_000, tenth);
    compare("importing 3,000 Fantasy Statblocks", notes, 3_000, tenth);
    compare("importing a Worldographer map of 200 by 200", worldographer, 200, quarter);
    compare("importing a Text Mapper map of 200 by 200", text_mapper, 200, quarter);
    compare("importing a table of 20,000 lines", table, 20_000, ("2,000 lines", 2_000));
}

/// The seconds that the whole command takes.
fn import(file: &[u8]) -> f64 {
    let folder = tempfile::tempdir().expect("there is room");
    fs::write(folder.path().join("input"), file).expect("there is room");
    let mut command = hexwatch();
    command.args("import input -o out.ron --force --json".split(' '));
    command.current_dir(&folder).stdout(Stdio::null());
    best_of(5, || seconds(|| assert!(command.status().expect("it runs").success())))
}

fn five_tools(count: usize) -> Vec<u8> {
    let bite = "{@atk mw} {@hit 5} to hit, reach 5 ft. {@h}7 ({@damage 1d8 + 3}) piercing damage.";
    let monster = |at| {
        json!({
            "name": format!("Beast {at}"), "type": "beast", "ac": [13], "hp": {"average": 20},
            "speed": {"walk": 40}, "dex": 14, "senses": ["darkvision 60 ft."], "skill": {"stealth": "+4"},
            "action": [{"name": "Multiattack", "entries": [TWICE]}, {"name": "Bite", "entries": [bite]}],
        })
    };
    json!({"monster": Vec::from_iter((0..count).map(monster))}).to_string().into()
}

fn brew(count: usize) -> Vec<u8> {
    let monster = |at| {
        format!(
            "## Beast {at}\n*Large beast, unaligned*\n**Armor Class** :: 13\n**Hit Points** :: 20\n\
             **Speed** :: 40 ft.\n### Actions\n***Multiattack.*** {TWICE}\n\n***Bite.*** {BITE}\n\n"
        )
    };
    (0..count).map(monster).collect::<String>().into()
}

fn notes(count: usize) -> Vec<u8> {
    let monster = |at| {
        format!(
            "```statblock\nname: Beast {at}\nac: 13\nhp: 20\nspeed: 40 ft.\nactions:\n\
             - name: Multiattack\n  desc: {TWICE}\n- name: Bite\n  desc: \"{BITE}\"\n```\n\n"
        )
    };
    (0..count).map(monster).collect::<String>().into()
}

fn worldographer(side: usize) -> Vec<u8> {
    let hexes = |col: usize| {
        (0..side).map(|row| format!("{}\t1\t0\t0\t0\tZ\n", (col / 3 + row / 5) % 2)).collect()
    };
    let columns: String =
        (0..side).map(hexes).map(|it: String| format!("<tilerow>\n{it}</tilerow>\n")).collect();
    let xml = format!(
        "\u{feff}<map hexOrientation=\"COLUMNS\"><terrainmap>Flat Farmland\t0\tHills\t1</terrainmap>\
         <tiles tilesWide=\"{side}\" tilesHigh=\"{side}\">{columns}</tiles></map>"
    );
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&Vec::from_iter(xml.encode_utf16().flat_map(u16::to_be_bytes)))
        .expect("it is in memory");
    gzip.finish().expect("it is in memory")
}

fn text_mapper(side: usize) -> Vec<u8> {
    let words = ["light-green fir-forest", "green hills", "dark-grey swamp"];
    let hex = |at| format!("{:02}.{:02} {}\n", at / side + 1, at % side + 1, words[at / 7 % 3]);
    (0..side * side).map(hex).collect::<String>().into()
}

fn table(lines: usize) -> Vec<u8> {
    let rows = (1..lines).map(|face| format!("{face},\"2d4 wolves, hunting\"\n"));
    format!("Roll,Encounter\n{}", rows.collect::<String>()).into()
}
