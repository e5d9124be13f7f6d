//! Creatures, blows, and the party's encounters and visits on local maps.

mod behaviours;
mod bestiary;
mod leaving;
mod maps;
mod noticing;
mod story;

use hexwatch::prelude::*;
use serde_json::Value;

use crate::support::{Play, ReadTokens, Stage};

const PLAYER: &str = r#"owner: "party", disposition: Friendly"#;

/// A lout is plain to see, a stalker hides, and a ghost is invisible and minds its own business.
const CREATURES: &str = r#"behaviours: [(id: "oblivious")], creatures: [
    (id: "Lout", behaviour: "hunter", stats: {"hp": 9, "max_hp": 9, "skills.prc.passive": 10}),
    (id: "Stalker", behaviour: "hunter", ready: ["Hiding"],
     stats: {"hp": 9, "max_hp": 9, "skills.prc.passive": 10, "skills.ste.passive": 13}),
    (id: "Ghost", behaviour: "oblivious", ready: ["Invisibility"]),
]"#;

/// Scout and Porter on a plain where nobody gets lost, the sky is clear, and `met` comes on every check.
fn plain_with(met: Option<(&str, &str)>) -> Stage {
    let (dc, (creature, number)) =
        (if met.is_some() { 1 } else { 21 }, met.unwrap_or(("Lout", "1")));
    let travel = format!(
        r#"travel: (
            weather: [(range: (1, 20), name: "none", icon: "sun")],
            terrain: [(id: "grassland", navigation_dc: -9, foraging_dc: 15, encounter_dc: {dc},
                       table: "plain", encounter_distance: "2d4*10", speeds: ["walk"], sight: 1)],
            tables: [(id: "plain", entries: [(range: (1, 100), creature: "{creature}", number: "{number}")])],
        )"#
    );
    let kit = |perception: u8| {
        format!(
            r#"{PLAYER}, inventory: [("ration", 10), ("water", 30), ("torch", 2)],
            stats: {{"hp": 90, "max_hp": 90, "skills.prc.passive": {perception}, "skills.ste.passive": 14}}"#
        )
    };
    Stage::default()
        .map(r#"scale: Miles(10), light: Daylight, legend: {'.': "grassland"}, rows: [".........."]"#)
        .map("orientation: Pointy")
        .with(CREATURES)
        .with(&travel)
        .with("party: (play_encounters: true)")
        .token("Scout", (0, 0), &kit(15))
        .token("Porter", (0, 0), &kit(8))
}

pub fn plain() -> Stage {
    plain_with(None)
}

/// The party's local map, as the players are told of it.
fn locale(game: &mut Game) -> Value {
    game.ok_as("party", "journey")["locale"].take()
}

fn column(game: &mut Game, token: &str) -> i64 {
    game.show(token)["at"][0].as_i64().unwrap()
}

/// The expedition's party, just inside the temple and creeping.
fn in_the_temple(seed: u64) -> Game {
    let mut game = Game::new(&crate::expedition::scene(), seed);
    game.ok("place Ranger 9,4\nparty pace slow\nenter");
    game
}
