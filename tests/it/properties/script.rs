//! A scene with something of everything, and random commands for it.

use std::sync::LazyLock;

use hexwatch::prelude::*;
use proptest::{collection::vec, prelude::*, sample::select};

use crate::support::Stage;

/// The last is not in the scene until a command adds it.
pub const TOKENS: [&str; 5] = ["Scout", "Seer", "Wolf", "Mole", "Imp"];

/// Wide enough for a change at one end to be far from the other.
pub static SCENE: LazyLock<Scene> = LazyLock::new(|| {
    let rows = [
        "....#___#.......*.....#...",
        "....+___#..~~...**....#...",
        "....#___+..~w.........+...",
        ".*..##S##.......#.....#...",
        "..........#...........#...",
    ];
    Stage::rows(&rows)
        .with(r#"starts_at: "17:55""#)
        .map(r#"light: Daylight, zones: [(kind: "fog", at: (13, 3), radius: 5)]"#)
        .other_map(r#"id: "cellar", light: Dark, orientation: Pointy, rows: ["..#..", "....."]"#)
        .token("Scout", (3, 1), r#"owner: "red", ready: ["Torch"], stats: {"hp": 9}"#)
        .token("Seer", (6, 1), r#"owner: "red", ready: ["Darkvision"]"#)
        .token("Wolf", (11, 0), r#"disposition: Hostile, ready: ["Hearing"], stats: {"hp": 9}"#)
        .token("Mole", (23, 2), r#"stats: {"attributes.senses.tremorsense": 60}"#)
        .scene()
});

/// Each `{…}` is filled in at random.
const TEMPLATES: &[&str] = &[
    "place {token} {cell}",
    "place {token} on yard {cell}",
    "place {token} on cellar {0|1|3|4},{0|1}",
    "move {token} {cell}",
    "move {token} {cell} {cell}",
    "{open|close} {Scout 4,1|Seer 8,2|Mole 22,2}",
    "add {token} {cell}",
    "remove {token}",
    "hurt {token} {1|9}",
    "stat {token} {skills.prc.passive|skills.ste.passive|attributes.senses.blindsight} {5|15|none}",
    "set {token} {vision|gm_hidden|force_visible|use_stealth_passive} {true|false}",
    "set {token} {owner red|owner none|disposition hostile|disposition friendly|name Imp}",
    "set {token} {elevation|speed} {0|10|70}",
    "grant {token} {Torch|Lantern|Darkvision|Devilssight|Blindsight|Tremorsense|Trueseeing}",
    "grant {token} {Invisibility|Hiding|Blindness|Seeinvisibility} for {1|5|900}",
    "effect {token} A ATCV.{hidden|invisible|veil|sonar|hearing}={-1|1|12} {key}",
    "rewrite {token} @1 B {ATCV.darkvision=1|skills.prc.passive+=5|light 5 15} {key}",
    "{uneffect|disable|enable} {token} @{1|2}",
    "terrain {cell} {wall|floor|hall|thicket|door}",
    "zone {cell} {fog|magicaldarkness} {true|true|false}",
    "light {A|B} {cell} {0|10} {5|30} for {3|700}",
    "unlight {A|B}",
    "ambient {on cellar|on yard} {bright|dim|dark|daylight}",
    "tick {1|4|60|600|7000|40000}",
    "setting {auto_passive_perception|disable_for_non_hostile} {true|false}",
    "register {sense sonar Sonar|condition veil Veil} {key}",
    "unregister {sonar|veil|obscured|darkvision|invisible}",
];

const KEYS: [&str; 7] = [
    "ATCV.conditionDistance=25",
    "ATCV.conditionElevation=true",
    "ATCV.conditionTargets=obscured,invisible",
    "ATCV.conditionSources=darkvision",
    "ATCV.conditionBlindedOverride=true",
    "ATCV.conditionTargetImage=ghost",
    "ATCV.conditionSourceImage=blur",
];

/// A well-formed command that changes the game, unless the rules refuse it.
pub fn command() -> impl Strategy<Value = String> {
    (select(TEMPLATES), vec(0..1_000_000_usize, 6)).prop_map(|(template, draws)| {
        let mut parts = template.split(['{', '}']);
        let mut line = parts.next().unwrap().to_owned();
        for draw in draws {
            let (Some(hole), Some(text)) = (parts.next(), parts.next()) else { break };
            let pick = |choices: &[&str]| choices[draw % choices.len()].to_owned();
            line += &match hole {
                "token" => pick(&TOKENS),
                "key" => pick(&KEYS),
                "cell" => format!("{},{}", draw % 26, draw / 26 % 5),
                choices => pick(&choices.split('|').collect::<Vec<_>>()),
            };
            line += text;
        }
        line
    })
}
