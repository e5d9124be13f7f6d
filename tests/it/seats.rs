//! What a player's seat is shown and may do, beside the GM and the other players.

mod others;
mod secrets;
mod stalls;
mod view;

use crate::support::Stage;

const HALE: &str = r#"disposition: Friendly, stats: {"hp": 20, "max_hp": 20}"#;

/// Red's Scout at 0,0 in a corridor.
fn alone(row: &str) -> Stage {
    Stage::corridor(row).token("Scout", (0, 0), &format!(r#"owner: "red", {HALE}"#))
}

/// With blue's Mate in the same row.
fn with_blue(row: &str, column: i32) -> Stage {
    alone(row).token("Mate", (column, 0), &format!(r#"owner: "blue", {HALE}"#))
}
