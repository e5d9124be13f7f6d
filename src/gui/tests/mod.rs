//! The window without its graphics: see [`Rig`].

mod crowd;
mod editor;
mod effects;
mod evening;
mod files;
mod host;
mod import;
mod input;
mod invite;
mod key;
mod layouts;
mod pictures;
mod players;
mod players_screen;
mod quitting;
mod rig;
mod rules;
mod settings;
mod title;
mod tools;
mod trackpad;
mod travel;
mod tutorials;
mod work;
mod world;

/// Scout sees Guard, and hears Sneak, who is invisible. Bandit is shut in behind the door.
const YARD: &str = r#"(
    name: "The yard",
    maps: [(
        id: "yard",
        legend: {'.': "floor", '#': "wall", '+': "door"},
        rows: [
            ". . . . . . # . .",
            ". . . . . . # . .",
            ". . . . . . + . .",
            ". . . . . . # . .",
            ". . . . . . # . .",
        ],
    )],
    tokens: [
        (name: "Scout", at: (1, 2), owner: "red", disposition: Friendly, stats: {"hp": 9},
         effects: [(name: "Keen ears", changes: ["ATCV.hearing = 1"])]),
        (name: "Guard", at: (3, 0)),
        (name: "Sneak", at: (2, 4), disposition: Hostile,
         effects: [(name: "Cloak", changes: ["ATCV.invisible = 1"])]),
        (name: "Bandit", at: (8, 2), disposition: Hostile),
    ],
)"#;
