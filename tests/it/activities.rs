//! Long work: its time, its ends, its interruptions, and the work that ships with the game.

mod definitions;
mod ending;
mod faults;
mod handlers;
mod interruptions;
mod items;
mod players;
mod progress;
mod ruin;

use hexwatch::prelude::*;

use crate::support::Stage;

/// Each is ten turns of work at the usual speed.
const CHORES: &str = r#"
    (id: "fletch", verb: "fletching", moves: 1000,
     on_turn: [Add("glue", -1)], on_finish: [Add("arrows", 5)]),
    (id: "doze", verb: "dozing", stop_phrase: "Get up?", moves: 1000, based_on: Time,
     on_finish: [Add("naps", 1)]),
    (id: "aim", verb: "aiming", moves: 1000, suspendable: false, on_finish: [Add("hits", 1)]),
    (id: "chant", verb: "chanting", moves: 1000, abortable: false),
"#;

/// Red's Scout at 0,0 of a corridor, and the hostile Wolf at 14,0, behind a wall at 12,0.
fn workshop_with(activities: &str) -> Stage {
    let scout = r#"owner: "red", disposition: Friendly, stats: {"hp": 20, "glue": 100},
        inventory: [("wood", 3), ("bone", 2), ("rag", 5), ("torch", 1), ("lockpicks", 1)]"#;
    Stage::corridor("............#...")
        .with(&format!("activities: [{CHORES}{activities}]"))
        .token("Scout", (0, 0), scout)
        .token("Wolf", (14, 0), r#"disposition: Hostile, stats: {"hp": 9}"#)
}

fn workshop() -> Game {
    workshop_with("").start()
}

/// The workshop with one more kind of work, `job`, which has these fields.
fn with_job(fields: &str) -> Game {
    workshop_with(&format!(r#"(id: "job", {fields})"#)).start()
}

/// The workshop with Mate beside the Scout, a friend who has this owner.
fn with_mate(owner: &str) -> Game {
    let mate = format!(r#"owner: "{owner}", disposition: Friendly, stats: {{"hp": 20}}"#);
    workshop_with("").token("Mate", (1, 0), &mate).start()
}
