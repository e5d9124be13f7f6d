//! A scene with something of everything, and random commands for it.

use std::sync::LazyLock;

use hexwatch::Scene;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Stage, fill_blanks};

/// The last is not in the scene until a command adds it.
pub const TOKENS: [&str; 5] = ["Scout", "Seer", "Wolf", "Mole", "Imp"];

/// Wide enough for a change at one end to be far from the other.
pub static SCENE: LazyLock<Scene> = LazyLock::new(|| stage().small());

const ACTIVITIES: &str = r#"activities: [
    (id: "fletch", moves: 1500, on_turn: [Add("glue", -2), Add("glue", 1), Give("feather", 1)],
     on_finish: [Take("wood", 1), Give("arrow", 5)]),
    (id: "brew", based_on: Time, moves: 9000000, on_turn: [Add("ale", 1), Every(20000, [Give("water", 1)])]),
    (id: "drill", moves: 4000, on_turn: [Every(7, [Add("skills.prc.passive", 1), Every(2, [Grant("Blindness")])])],
     on_finish: [Add("hp", -1), Start("fletch")]),
    (id: "frenzy", moves: 9000, abortable: false, on_turn: [Add("speed_percent", 3)], on_finish: [Start("hide")]),
    (id: "burn", based_on: Neither, ends: Stop(RunsOut("rag")), on_turn: [Take("rag", 1)],
     holds: [(name: "Fire", light: (bright: 5, dim: 15))]),
    (id: "count", based_on: Neither, ends: Finish(Reaches("sheep", 90)), needs: [Light],
     on_turn: [Add("sheep", 2)], on_finish: [Add("sheep", -90), Start("rest")]),
]"#;

const KIT: &str = r#"stats: {"hp": 9, "max_hp": 12, "glue": 25},
    inventory: [("wood", 2), ("rag", 30), ("lamp oil", 4), ("torch", 2), ("spellbook", 1)]"#;

pub fn stage() -> Stage {
    let rows = [
        "....#___#.......*.....#...",
        "....+___#..~~...**....#...",
        "....#___+..~w.........+...",
        ".*..##S##.......#.....#...",
        "..........#...........#...",
    ];
    Stage::rows(&rows)
        .with(r#"starts_at: "17:55""#)
        .with(ACTIVITIES)
        .map(r#"light: Daylight, zones: [(kind: "fog", at: (13, 3), radius: 5)]"#)
        .other_map(r#"id: "cellar", light: Dark, orientation: Pointy, rows: ["..#..", "....."]"#)
        .token("Scout", (3, 1), &format!(r#"owner: "red", ready: ["Torch"], {KIT}"#))
        .token("Seer", (6, 1), &format!(r#"owner: "red", ready: ["Darkvision"], {KIT}"#))
        .token("Wolf", (11, 0), &format!(r#"disposition: Hostile, ready: ["Hearing"], {KIT}"#))
        .token("Mole", (23, 2), r#"stats: {"attributes.senses.tremorsense": 60}"#)
}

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
    "background {on cellar|on yard} {none|map.png 40,35 60,69.3|b.jpg -3.5,0 8,8}",
    "ambient {on cellar|on yard} {bright|dim|dark|daylight}",
    "tick {1|4|60|600|7000|40000}",
    "setting {auto_passive_perception|disable_for_non_hostile} {true|false}",
    "register {sense sonar Sonar|condition veil Veil} {key}",
    r#"define "(creatures: [(id: ""Imp"", behaviour: ""{hunter|shy}"", ready: [""Torch""])])""#,
    r#"define "(terrain: [(id: ""{thicket|lava}"", blocks_sight: {true|false})])""#,
    "undefine {creature Imp|activity drill|sense sonar|behaviour shy}",
    "spawn {Imp|Bandit} {cell} {hostile|neutral}",
    "unregister {sonar|veil|obscured|darkvision|invisible}",
];

/// Commands that start, end, feed and disturb work.
pub const WORK: &[&str] = &[
    "start {Scout|Seer|Wolf} {fletch|brew|drill|frenzy|burn|count}",
    "start {Scout|Seer|Wolf} {fletch|brew|drill|frenzy|burn|count}",
    "start {token} {sleep|rest|watch|hide|ritual|wait for 30|wait until dawn}",
    "start {token} {read name runes|train name bows|craft recipe torches|search at 4,1}",
    "{cancel|stop|forget|resume|resume} {Scout|Seer|Wolf}",
    "answer {stop|continue|ignore} {all|all|Scout|Seer}",
    "item {token} {rag|wood|lampoil} {0|3}",
    "hand {Scout|Seer} {rag|wood} 1 {token}",
    "use {token} torch",
    "effect {token} Pace speed+={-100|60} for {3|40}",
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
pub fn command() -> impl Strategy<Value = String> + Clone {
    filled([TEMPLATES, WORK].concat())
}

/// One of the templates, filled in.
pub fn filled(templates: Vec<&'static str>) -> impl Strategy<Value = String> + Clone {
    (select(templates), vec(0..1_000_000_usize, 6)).prop_map(|(template, draws)| {
        let mut draws = draws.into_iter().cycle();
        fill_blanks(template, |blank| {
            let draw = draws.next().unwrap();
            let pick = |choices: &[&str]| choices[draw % choices.len()].to_owned();
            match blank {
                "token" => pick(&TOKENS),
                "key" => pick(&KEYS),
                "cell" => format!("{},{}", draw % 26, draw / 26 % 5),
                choices => pick(&choices.split('|').collect::<Vec<_>>()),
            }
        })
    })
}
