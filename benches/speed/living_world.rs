//! A year of bands and parties on a large map.

use std::fmt::Write;

use hexwatch::Scene;
use hexwatch::prelude::*;

use crate::table::Figure::Seconds;
use crate::table::{Goal, row};
use crate::timing::{best_of, seconds};

const SIDE: usize = 200;
const PARTIES: usize = 4;
const LEGS: i64 = 15;
const YEAR: i64 = 365 * 14_400;

pub fn run() {
    let [few, usual, many] = [20, 200, 2_000].map(year);

    let name = "a year with 200 bands and 4 parties on 200 by 200 hexes";
    row(name, Seconds(usual), ("20 bands", Seconds(few)), Goal::NONE.or_under(Seconds(2.0)));
    row(
        "the same with 2,000 bands",
        Seconds(many),
        ("200 bands", Seconds(usual)),
        Goal::times(1.0 / 12.0),
    );
}

/// Half of the bands wander, and half go round a route of some 40 hexes.
fn scene(bands: usize) -> Scene {
    let tile = |col: usize, row: usize| ['.', '.', 'f', 'h'][(col / 5 * 7 + row / 4 * 3) % 4];
    let rows =
        Vec::from_iter((0..SIDE).map(|row| String::from_iter((0..SIDE).map(|col| tile(col, row)))));
    let [mut listed, mut tokens, mut parties] = [const { String::new() }; 3];
    for at in 0..bands {
        let (col, row) = (at * 37 % 180, at * 53 % 181);
        let way = match at % 2 {
            0 => "range: 5".to_owned(),
            _ => format!("route: [({}, {}), ({col}, {row})]", col + 19, row + 9),
        };
        _ = write!(
            listed,
            r#"(name: "Band {at}", at: ({col}, {row}), creature: "Bandit", number: 3, fire: true, {way}),"#
        );
    }
    for at in 0..PARTIES {
        _ = write!(
            tokens,
            r#"(name: "Guide {at}", at: (10, {}), owner: "player {at}", stats: {{"hp": 9, "skills.sur.mod": 5}}),"#,
            30 + 40 * at
        );
        _ = write!(
            parties,
            r#"(name: "Party {at}", members: ["Guide {at}"], supplies: false, exhaustion: false),"#
        );
    }
    let legend = r#"{'.': "grassland", 'f': "forest", 'h': "hills"}"#;
    let map = format!(
        "(scale: Miles(6), light: Daylight, legend: {legend}, rows: {rows:?}, bands: [{listed}])"
    );
    let text = format!("(maps: [{map}], tokens: [{tokens}], parties: [{parties}])");
    Scene::parse("world.ron", &text).expect("it is sound")
}

/// Every party is on the road all year, in legs of 24 hexes, and goes on whatever it meets.
fn year(bands: usize) -> f64 {
    let scene = scene(bands);
    best_of(2, || {
        let mut game = Game::new(&scene, 1);
        let now = |game: &Game| game.world().resource::<Clock>().now().0;
        seconds(|| {
            for leg in 1..=LEGS {
                let (end, col) = (YEAR * leg / LEGS, 10 + 24 * (7 - (leg % 14 - 7).abs()));
                for at in 0..PARTIES {
                    _ = game.run("answer ignore all");
                    let line = format!("travel with \"Party {at}\" {col},{} for 0", 30 + 40 * at);
                    // A party that has strayed onto its goal is there already.
                    _ = game.run(&line);
                }
                while now(&game) < end {
                    _ = game.run("answer ignore all");
                    game.run(&format!("tick {}", end - now(&game))).expect("nothing waits");
                }
            }
        })
    })
}
