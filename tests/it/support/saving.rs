//! Saves games and opens them again.

use std::{fs, path::Path};

use hexwatch::{Command, Scene, prelude::*};

use super::{Desk, Play};

/// A `save` or a `load`, whatever the path holds.
pub fn file_command(verb: &str, path: &Path) -> String {
    Command::new(verb).with(path.display()).to_string()
}

/// The text of a save.
pub fn saved(game: &mut Game) -> String {
    let desk = Desk::new();
    game.ok(&file_command("save", &desk.path("save.ron")));
    fs::read_to_string(desk.path("save.ron")).unwrap()
}

/// Saves the game, and goes on with it in another app.
pub fn reloaded(game: &mut Game) -> Game {
    Game::new(&Scene::parse("save.ron", &saved(game)).unwrap(), 0)
}

/// A viewer's journal, as Markdown and as a page.
pub fn journals(game: &mut Game, viewer: &str) -> [String; 2] {
    let desk = Desk::new();
    desk.write("game.ron", saved(game));
    ["out.md", "out.HTML"].map(|name| {
        let ran = desk.hexwatch(&format!("journal game.ron --as {viewer} -o {name}"));
        assert_eq!(ran.code, 0, "{ran:?}");
        fs::read_to_string(desk.path(name)).unwrap()
    })
}
