//! Saving and loading beside the bare disk, and undo in a large world beside a small one.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use hexwatch::prelude::*;
use hexwatch::{Command, Scene};

use crate::table::Figure::{self, Seconds};
use crate::table::{Goal, row};
use crate::timing::{best_of, mean_of_best, seconds};
use crate::worlds::World;

pub fn run() {
    let (large, small) = (World::generate(""), World::generate("--tokens 100 --size 100"));
    let file = large.folder.path().join("game.ron");
    save_and_load("the expedition", Game::new(&Scene::demo(), 1), &file, 9);
    save_and_load("the large world", large.start(), &file.with_file_name("large.ron"), 2);
    long_campaign(&file);
    let work = "an undo and a redo of a move in the large world";
    row(
        work,
        undo_and_redo(&large),
        ("a hundredth of its size", undo_and_redo(&small)),
        Goal::NONE,
    );
}

/// Walks a party to and fro until it has this many day cards.
fn after_years(years: i64) -> Game {
    let mut game = Game::new(&Scene::open("overland").expect("it is built in"), 1);
    for line in ["party supplies false", "party exhaustion false", "party play_encounters false"] {
        game.run(line).expect("the GM may");
    }
    for goal in ["7,1", "4,5"].into_iter().cycle() {
        while game.run(&format!("travel {goal}")).is_ok() {
            drop(game.run("answer ignore all"));
        }
        if game.world().resource::<Clock>().day() > years * 365 {
            break;
        }
    }
    game
}

fn long_campaign(file: &Path) {
    let [one, ten] = [1, 10].map(|years| {
        let mut game = after_years(years);
        ["save", "load"].map(|verb| {
            let command =
                Command::new(verb).with(file.with_extension(format!("{years}.ron")).display());
            Seconds(best_of(3, || {
                seconds(|| game.apply(&command).expect("the folder is writable"))
            }))
        })
    });
    for (at, work) in ["saving ten years of travel", "loading that save"].into_iter().enumerate() {
        row(work, ten[at], ("one year", one[at]), Goal::times(1.0 / 12.0));
    }
}

fn save_and_load(name: &str, mut game: Game, file: &Path, runs: usize) {
    let [save, load] = ["save", "load"].map(|verb| {
        let command = Command::new(verb).with(file.display());
        Seconds(best_of(runs, || seconds(|| game.apply(&command).expect("the folder is writable"))))
    });
    let bytes = fs::read(file).expect("it was saved");
    let write = || {
        let mut copy = File::create(file.with_extension("copy"))?;
        copy.write_all(&bytes).and_then(|()| copy.sync_all())
    };
    let disk = Seconds(best_of(runs, || seconds(|| write().expect("the folder is writable"))));
    let size = Figure::Bytes(bytes.len() as f64);
    row(
        &format!("saving {name}"),
        save,
        (&format!("writing and syncing its {size}"), disk),
        Goal::NONE,
    );
    row("loading that save", load, ("saving it", save), Goal::NONE);
}

/// Writing a scene after an edit, beside saving the same game and opening that save.
pub fn writing() {
    let (vast, crowded) = (World::generate("--tokens 4 --size 2000"), World::generate(""));
    let text = fs::read_to_string(&vast.file).expect("it was written");
    let misty = text.replacen(
        "lights:",
        "zones: [(kind: \"fog\", at: (999, 999), radius: 2000)], lights:",
        1,
    );
    let link =
        |at: u32| format!("(id: \"a{at}\", moves: 100, on_finish: [Start(\"a{}\")]),", at + 1);
    let chain = String::from_iter((1..2_000).map(link)) + "(id: \"a2000\", moves: 100)";
    let chain = format!("(activities: [{chain}], maps: [(rows: [\"....\", \"....\"])])");
    let start = |text: &str| Game::new(&Scene::parse("scene", text).expect("it is sound"), 1);
    for (name, mut game) in [
        ("2,000 by 2,000 hexes", vast.start()),
        ("the same with a fog of 480,000 hexes", start(&misty)),
        ("the large world", crowded.start()),
        ("2,000 chained activities", start(&chain)),
    ] {
        game.run("terrain 1,1 hall").expect("the GM may");
        let mut time = |verb: &str, file: &str| {
            let command = Command::new(verb).with(vast.file.with_file_name(file).display());
            let command = if verb == "load" { command } else { command.with("--force") };
            best_of(3, || seconds(|| game.apply(&command).expect("the folder is writable")))
        };
        let write = time("write", "scene.ron");
        let save = time("save", "save.ron") + time("load", "save.ron");
        let work = format!("writing {name} as a scene");
        row(&work, Seconds(write), ("saving and loading it", Seconds(save)), Goal::NONE);
    }
}

fn undo_and_redo(world: &World) -> Figure {
    let (mut game, (name, [to, _])) = (world.start(), world.steps('T').swap_remove(0));
    game.run(&format!("move {name} {to}")).expect("there is floor");
    let commands = ["undo", "redo"].map(Command::new);
    mean_of_best(200, 1, |_, _| assert!(commands.iter().all(|it| game.apply(it).is_ok())))
}
