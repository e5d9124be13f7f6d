//! The editor's commands, and the scenes that it writes.

mod ground;
mod maps;
mod marks;
mod wilderness;
mod writing;

use std::{fs, path::Path};

use hexwatch::{Command, Scene, prelude::*};

use crate::support::{Play, Stage};

/// Open country, with a party of one in the west.
fn country() -> Stage {
    Stage::default()
        .map(r#"scale: Miles(6), legend: {'.': "grassland", 'f': "forest"}"#)
        .map(r#"rows: ["..ff....", "..ff....", "........", ".....ff."]"#)
        .token("Guide", (1, 2), r#"owner: "red", stats: {"hp": 9}"#)
}

/// The first letter of each hex's terrain, row by row.
fn initials(game: &Game) -> Vec<String> {
    let (view, rules) = (game.view_as("GM"), game.world().resource::<Rules>());
    let initial = |hex| view.terrain(hex, rules).and_then(|name| name.as_str().chars().next());
    let letters: Vec<char> = view.grid.hexes().filter_map(initial).collect();
    letters.chunks(view.grid.width.into()).map(String::from_iter).collect()
}

fn write_to(game: &mut Game, path: &Path) -> String {
    game.apply(&Command::new("write").with(path.display())).unwrap_or_else(|why| panic!("{why}"));
    fs::read_to_string(path).unwrap()
}

/// The game as the text of a scene.
pub fn written(game: &mut Game) -> String {
    write_to(game, &tempfile::tempdir().unwrap().path().join("scene.ron"))
}

#[track_caller]
pub fn reopened(text: &str) -> Game {
    Game::new(&Scene::parse("written", text).unwrap_or_else(|why| panic!("{why}\n{text}")), 1)
}

#[track_caller]
fn assert_writes(game: &mut Game, words: &str) {
    let text = written(game);
    assert!(text.contains(words), "{words:?} is not in:\n{text}");
}
