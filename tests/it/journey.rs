//! Days of travel on an overland map.

mod bands;
mod calendar;
mod days;
mod forecast;
mod key;
mod load;
mod lost;
mod meetings;
mod parties;
mod party;
mod procedures;
mod real_dice;
mod routes;
mod rulings;
mod secrets;
mod stocking;
mod supplies;
mod towns;
mod weather;

use hexwatch::prelude::*;
use serde_json::Value;

use crate::support::{Play, Stage, now, pass};

pub const DAY: i64 = 14_400;
const HOUR: i64 = 600;

const CLEAR: &str = r#"(range: (1, 20), name: "none")"#;

/// An overland map with red's Guide and Porter on it. Its hexes are pointy, so a row is a straight line.
///
/// `.` is a plain, which has a navigation DC of 10 and no encounters. The Guide is never lost.
#[derive(Clone)]
pub struct Trek {
    pub rows: Vec<String>,
    pub at: (i32, i32),
    /// With none, the built-in table.
    pub weather: Option<&'static str>,
    pub encounter_dc: i32,
    pub modifier: i32,
    pub map: &'static str,
    pub party: &'static str,
}

impl Trek {
    pub fn over(rows: &[&str]) -> Self {
        Self {
            rows: rows.iter().map(ToString::to_string).collect(),
            at: (0, 0),
            weather: Some(CLEAR),
            encounter_dc: 21,
            modifier: 100,
            map: "orientation: Pointy",
            party: "supplies: false",
        }
    }

    /// In the middle of a square of plain, `radius` hexes from each edge.
    fn on_a_plain(radius: i32) -> Self {
        let side = 2 * radius as usize + 1;
        Self { rows: vec![".".repeat(side); side], at: (radius, radius), ..Self::over(&[]) }
    }

    pub fn stage(&self) -> Stage {
        let Self { rows, at, encounter_dc, modifier, map, party, .. } = self;
        let weather = self.weather.map_or(String::new(), |bands| format!("weather: [{bands}],"));
        let plain = format!(
            r#"(id: "grassland", navigation_dc: 10, encounter_dc: {encounter_dc}, foraging_dc: 15,
                table: "grassland", encounter_distance: "6d6*10", speeds: ["walk"], sight: 2)"#
        );
        let legend = r#"{'.': "grassland", 'f': "forest", 's': "swamp", 'h': "hills",
            'M': "mountains", 'A': "peaks", '~': "sea"}"#;
        let member = r#"owner: "red", disposition: Friendly, stats: {"hp": 20, "max_hp": 20"#;
        Stage::default()
            .with(&format!("travel: ({weather} terrain: [{plain}])"))
            .with(&format!(r#"party: (navigator: "Guide", {party})"#))
            .map(&format!(
                "scale: Miles(10), light: Daylight, legend: {legend}, rows: {rows:?}, {map}"
            ))
            .other_map(r#"id: "cave", light: Dim, rows: ["...."]"#)
            .token("Guide", *at, &format!(r#"{member}, "skills.sur.mod": {modifier}}}"#))
            .token("Porter", *at, &format!(r#"{member}}}, inventory: [("canoe", 1)]"#))
    }

    pub fn start(&self) -> Game {
        self.stage().start()
    }
}

/// One straight line of plain.
fn line() -> Trek {
    Trek::over(&["...................."])
}

/// Sets out, and goes on whatever happens until so many dawns have come.
#[track_caller]
fn march(game: &mut Game, waypoints: &str, days: i64) {
    game.run("answer continue").ok();
    game.ok(&format!("travel {waypoints} for 0"));
    pass(game, days * DAY - now(game) % DAY, DAY);
}

/// The reply to `journey`, for the GM or a player.
fn journey(game: &mut Game, viewer: &str) -> Value {
    game.ok_as(viewer, "journey")
}

/// Where the party truly is.
fn truth(game: &mut Game) -> (i64, i64) {
    serde_json::from_value(journey(game, "GM")["at"].clone()).unwrap()
}

/// The GM's card of a day, counted from 1.
fn card(game: &mut Game, day: usize) -> Value {
    journey(game, "GM")["days"][day - 1].clone()
}
