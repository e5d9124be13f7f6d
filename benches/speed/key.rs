//! Importing and searching a key, as it grows.

use std::fs;
use std::process::Stdio;
use std::time::Instant;

use hexwatch::Scene;
use hexwatch::prelude::*;

use crate::table::Figure::Seconds;
use crate::table::{Goal, row};
use crate::worlds::hexwatch;

const TENTH: &str = "500 entries";
const PROSE: &str = "A miller keeps three geese, and owes the reeve more than the mill is worth. ";

pub fn run() {
    let (large, small) = (measure(5_000), measure(500));
    let goal = |seconds| Goal::NONE.or_under(Seconds(seconds));
    row("importing a key of 5,000 entries", Seconds(large.0), (TENTH, Seconds(small.0)), goal(1.0));
    row("searching it", Seconds(large.1), (TENTH, Seconds(small.1)), goal(0.016));
}

fn quickest(mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    (0..5).map(once).fold(f64::INFINITY, f64::min)
}

/// The seconds to import so many entries of 500 bytes, and to search them.
fn measure(entries: usize) -> (f64, f64) {
    let (folder, rows) = (tempfile::tempdir().expect("there is room"), vec![".".repeat(99); 99]);
    let map =
        format!(r#"(maps: [(scale: Miles(6), legend: {{'.': "grassland"}}, rows: {rows:?})])"#);
    let entry = |at| {
        format!(
            "## {:02}{:02} Mill {at}\nPlayers: {PROSE}\n\n{}\n\n",
            at / 99 + 1,
            at % 99 + 1,
            PROSE.repeat(5)
        )
    };
    for (name, text) in [("map.ron", map), ("key.md", (0..entries).map(entry).collect())] {
        fs::write(folder.path().join(name), text).expect("there is room");
    }
    let importing = quickest(|| {
        let mut command = hexwatch();
        command.args("import key.md --into map.ron -o out.ron --force".split(' '));
        assert!(
            command.current_dir(&folder).stdout(Stdio::null()).status().expect("it runs").success()
        );
    });
    let mut game =
        Game::new(&Scene::open(folder.path().join("out.ron")).expect("it was written"), 1);
    (importing, quickest(|| drop(game.run("lookup geese heron").expect("the GM may"))))
}
