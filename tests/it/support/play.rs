//! Drives a game by its commands, reads what it says of a token, and saves it.

use std::fs;
use std::path::Path;

use hexwatch::prelude::*;
use hexwatch::{Command, Scene};
use serde_json::Value;

use super::TestDir;

/// Shorthand for driving a game as its GM.
pub trait Play {
    /// Runs commands, one a line, that must all be accepted, and gives the last reply.
    fn ok(&mut self, lines: &str) -> Value;

    /// Runs a command that must be refused and must change nothing.
    fn refused(&mut self, line: &str) -> Refusal;

    /// Runs a command as someone other than the GM.
    fn run_as(&mut self, viewer: &str, line: &str) -> Result<Reply, Refusal>;

    /// Like [`Self::run_as`], for a command that must be accepted.
    #[track_caller]
    fn ok_as(&mut self, viewer: &str, line: &str) -> Value {
        serde_json::to_value(self.run_as(viewer, line).expect(line)).unwrap()
    }

    /// The view of the first map that a token, a player or `GM` has.
    fn view_as(&self, viewer: &str) -> View;

    /// The stored flag and the reason, such as `seen in_view`.
    #[track_caller]
    fn sight(&mut self, observer: &str, target: &str) -> String {
        let reply = self.ok(&format!("sight {observer:?} {target:?}"));
        [&reply["sight"], &reply["reason"]].map(|word| word.as_str().unwrap()).join(" ")
    }

    #[track_caller]
    fn why(&mut self, observer: &str, target: &str) -> String {
        self.ok(&format!("sight {observer:?} {target:?}"))["explanation"].as_str().unwrap().into()
    }

    /// A token's fog along row 0: `V` in view, `r` remembered, `?` unexplored.
    #[track_caller]
    fn fog_row(&mut self, token: &str) -> String {
        let width = self.view_as("GM").grid.width;
        let symbol = |col| match self.ok(&format!("fog {token:?} {col},0"))["fog"].as_str() {
            Some("in_view") => 'V',
            Some("remembered") => 'r',
            Some("unexplored") => '?',
            other => panic!("{other:?} is not a state of fog"),
        };
        (0..width).map(symbol).collect()
    }
}

impl Play for Game {
    #[track_caller]
    fn ok(&mut self, lines: &str) -> Value {
        let mut last = Reply::default();
        for line in lines.lines() {
            match self.run(line) {
                Ok(reply) => last = reply,
                Err(refusal) => panic!("{line}: {refusal}"),
            }
        }
        serde_json::to_value(last).unwrap()
    }

    #[track_caller]
    fn refused(&mut self, line: &str) -> Refusal {
        let before = self.digest();
        let refusal = self.run(line).expect_err(line);
        assert_eq!(self.digest(), before, "{line} was refused, but changed the game");
        refusal
    }

    fn run_as(&mut self, viewer: &str, line: &str) -> Result<Reply, Refusal> {
        let viewer = Viewer::named(self.world(), viewer).unwrap();
        hexwatch::game::apply(self.app_mut().world_mut(), &Command::parse(line)?.unwrap(), &viewer)
    }

    fn view_as(&self, viewer: &str) -> View {
        self.view(&Viewer::named(self.world(), viewer).unwrap(), MapId(0))
    }
}

/// The name of the terrain that a viewer takes to be at a position.
pub fn terrain_for(game: &Game, viewer: &str, at: (i32, i32)) -> Option<String> {
    let view = game.view_as(viewer);
    let hex = view.grid.hex(at.into()).unwrap();
    view.terrain(hex, game.world().resource::<Rules>()).map(ToString::to_string)
}

pub fn now(game: &Game) -> i64 {
    game.world().resource::<Clock>().now().0
}

/// Lets turns pass, `step` at a time, and goes on with any work that can.
pub fn pass(game: &mut Game, turns: i64, step: i64) {
    let end = now(game) + turns;
    while now(game) < end {
        while game.run("answer ignore").or_else(|_| game.run("answer stop")).is_ok() {}
        game.ok(&format!("tick {}", step.min(end - now(game))));
    }
}

/// Parts of the reply of `show`, in a form that is short to compare.
pub trait ReadTokens: Play {
    #[track_caller]
    fn show(&mut self, token: &str) -> Value {
        self.ok(&format!("show {token:?}"))
    }

    /// The work and its moves left, such as `fletch 700`, or `idle`.
    fn work(&mut self, token: &str) -> String {
        describe(&self.show(token)["activity"])
    }

    fn backlog(&mut self, token: &str) -> Vec<String> {
        self.show(token)["backlog"].as_array().unwrap().iter().map(describe).collect()
    }

    fn stat(&mut self, token: &str, path: &str) -> i64 {
        self.show(token)["stats"][path].as_i64().unwrap_or(0)
    }

    fn carried(&mut self, token: &str, item: &str) -> i64 {
        self.show(token)["inventory"][item].as_i64().unwrap_or(0)
    }

    /// The names of its effects, with spaces between.
    fn effects(&mut self, token: &str) -> String {
        joined(&self.show(token)["effects"], "name")
    }

    /// The kinds of reason in its open question, with spaces between.
    fn causes(&mut self, token: &str) -> String {
        joined(&self.show(token)["question"]["reasons"], "cause")
    }

    /// The reasons of its open question, in words.
    fn reasons(&mut self, token: &str) -> String {
        joined(&self.show(token)["question"]["reasons"], "text")
    }

    fn log(&self, viewer: &str) -> String {
        self.view_as(viewer).log.iter().map(|line| format!("{}\n", line.text)).collect()
    }

    /// The dice and the sums behind the lines of the log.
    fn figures(&self, viewer: &str) -> String {
        self.view_as(viewer).log.iter().map(|line| format!("{}\n", line.figures)).collect()
    }
}

impl ReadTokens for Game {}

fn describe(work: &Value) -> String {
    work["id"].as_str().map_or("idle".into(), |id| format!("{id} {}", work["moves_left"]))
}

fn joined(list: &Value, key: &str) -> String {
    let entries = list.as_array().into_iter().flatten();
    entries.map(|entry| entry[key].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

/// A `save` or a `load`, whatever the path holds.
pub fn file_command(verb: &str, path: &Path) -> String {
    Command::new(verb).with(path.display()).to_string()
}

/// The text of a save.
pub fn saved(game: &mut Game) -> String {
    let dir = TestDir::new();
    game.ok(&file_command("save", &dir.path("save.ron")));
    fs::read_to_string(dir.path("save.ron")).unwrap()
}

/// Saves the game, and goes on with it in another app.
pub fn reloaded(game: &mut Game) -> Game {
    Game::new(&Scene::parse("save.ron", &saved(game)).unwrap(), 0)
}

/// A viewer's journal, as Markdown and as a page.
pub fn journals(game: &mut Game, viewer: &str) -> [String; 2] {
    let dir = TestDir::new();
    dir.write("game.ron", saved(game));
    ["out.md", "out.HTML"].map(|name| {
        let ran = dir.hexwatch(&format!("journal game.ron --as {viewer} -o {name}"));
        assert_eq!(ran.code, 0, "{ran:?}");
        fs::read_to_string(dir.path(name)).unwrap()
    })
}
