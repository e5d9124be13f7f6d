//! Saving and loading beside the bare disk, and how they and undo grow with a game.
//!
//! `cargo bench --no-default-features --bench saves`

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
    time::{Duration, Instant},
};

use hexwatch::{Command, Scene, prelude::*};

const RUNS: usize = 9;
const STEPS: u32 = 100;

fn main() {
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let file = folder.path().join("game.ron");
    println!(
        "Milliseconds, best of {RUNS} runs (of 1 past a second). \"disk\" writes and syncs the same bytes."
    );
    println!("{:<22}{:>9}{:>9}{:>9}{:>11}{:>9}", "", "kB", "disk", "save", "save/disk", "load");
    let shipped = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenes"));
    for path in shipped.expect("the scenes are there").flatten().map(|entry| entry.path()) {
        if let Ok(scene) = Scene::open(&path) {
            save_and_load(&path.file_name().unwrap_or_default().to_string_lossy(), &scene, &file);
        }
    }
    for (side, tokens) in [(100, 10), (1_000, 10), (1_000, 1_000), (1_000, 10_000)] {
        save_and_load(&format!("{side}², {tokens} tokens"), &warren(side, tokens), &file);
    }

    println!("\nAn undo and a redo: microseconds, and the ratio to the smallest map.");
    println!("{:<22}{:>16}{:>16}", "", "place", "terrain");
    let mut smallest = None;
    for side in [100, 300, 1_000, 2_000] {
        let mut game = Game::new(&warren(side, 10), 1);
        let times = ["place T0 2,1", "terrain 2,2 wall"].map(|line| undo_and_redo(&mut game, line));
        let base = *smallest.get_or_insert(times);
        let [place, terrain] =
            [0, 1].map(|at| format!("{:.1} ({:.2})", times[at], times[at] / base[at]));
        println!("{:<22}{place:>16}{terrain:>16}", format!("{side}², 10 tokens"));
    }
}

/// Rooms of 7 by 7 hexes, with a token in each of the first few.
fn warren(side: usize, tokens: usize) -> Scene {
    let symbol = |col: usize, row: usize| if col.min(row) == 0 { '#' } else { '.' };
    let row = |row: usize| (0..side).map(|col| symbol(col % 8, row % 8)).collect::<String>();
    let rows: Vec<String> = (0..side).map(row).collect();
    let token = |number| {
        let (col, row) = (number % (side / 8) * 8 + 3, number / (side / 8) * 8 + 3);
        format!("(name: \"T{number}\", at: ({col}, {row})),")
    };
    let tokens: String = (0..tokens).map(token).collect();
    let text = format!("(maps: [(rows: {rows:?})], tokens: [{tokens}])");
    Scene::parse("warren", &text).expect("the warren is sound")
}

fn save_and_load(name: &str, scene: &Scene, file: &Path) {
    let mut game = Game::new(scene, 1);
    let [save, load] = ["save", "load"].map(|verb| {
        let command = Command::new(verb).with(file.display());
        best(|| drop(game.apply(&command).expect("the folder can be written"))) * 1e3
    });
    let bytes = fs::read(file).expect("it was saved");
    let disk = 1e3
        * best(|| {
            let mut copy = File::create(file.with_extension("copy")).expect("as above");
            copy.write_all(&bytes).and_then(|()| copy.sync_all()).expect("as above");
        });
    let size = bytes.len() / 1_000;
    println!("{name:<22}{size:>9}{disk:>9.1}{save:>9.1}{:>11.1}{load:>9.1}", save / disk);
}

fn undo_and_redo(game: &mut Game, line: &str) -> f64 {
    game.run(line).expect("the room is there");
    let commands = ["undo", "redo"].map(Command::new);
    let both = |game: &mut Game| commands.iter().all(|command| game.apply(command).is_ok());
    best(|| assert!((0..STEPS).all(|_| both(game)))) * 1e6 / f64::from(STEPS)
}

/// Seconds, in the fastest run.
fn best(mut run: impl FnMut()) -> f64 {
    let mut best = Duration::MAX;
    for _ in 0..RUNS {
        let start = Instant::now();
        run();
        best = best.min(start.elapsed());
        if best > Duration::from_secs(1) {
            break;
        }
    }
    best.as_secs_f64()
}
