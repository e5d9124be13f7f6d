//! Builds small scenes.

use std::fmt::Write;

use hexwatch::Scene;
use hexwatch::format::Problems;
use hexwatch::prelude::*;

use super::TestDir;

const LEGEND: &str = r#"{'.': "floor", '#': "wall", '+': "door", 'L': "locked door",
    'S': "secret door", '_': "hall", '*': "thicket", '~': "shallows", 'w': "water"}"#;

/// A scene in the making. Its first map is `yard`, in bright light, with hexes of 5 feet.
#[derive(Clone, Default)]
pub struct Stage {
    top: String,
    map: String,
    other_maps: String,
    tokens: String,
}

impl Stage {
    /// Flat-topped hexes, in the symbols of [`LEGEND`].
    pub fn rows(rows: &[&str]) -> Self {
        Self::default().map(&format!("legend: {LEGEND}, rows: {rows:?}"))
    }

    /// One straight line of hexes, so that column N is N hexes from column 0.
    pub fn corridor(row: &str) -> Self {
        Self::rows(&[row]).map("orientation: Pointy")
    }

    /// Adds fields to the scene.
    pub fn with(mut self, fields: &str) -> Self {
        writeln!(self.top, "{fields},").unwrap();
        self
    }

    /// Adds fields to the first map.
    pub fn map(mut self, fields: &str) -> Self {
        writeln!(self.map, "{fields},").unwrap();
        self
    }

    /// Adds a map with these fields.
    pub fn other_map(mut self, fields: &str) -> Self {
        writeln!(self.other_maps, "({fields}),").unwrap();
        self
    }

    /// Adds a token, with any further fields.
    pub fn token(mut self, name: &str, at: (i32, i32), fields: &str) -> Self {
        writeln!(self.tokens, "(name: {name:?}, at: {at:?}, {fields}),").unwrap();
        self
    }

    /// Adds `Scout` at 0,0 and `Wolf` in the same row.
    pub fn pair(self, wolf_column: i32) -> Self {
        self.token("Scout", (0, 0), "").token("Wolf", (wolf_column, 0), "")
    }

    pub fn text(&self) -> String {
        let Self { top, map, other_maps, tokens } = self;
        format!("(\n{top}maps: [(id: \"yard\", {map}), {other_maps}],\ntokens: [\n{tokens}],\n)")
    }

    pub fn parse(&self) -> Result<Scene, Problems> {
        Scene::parse("stage.ron", &self.text())
    }

    #[track_caller]
    pub fn scene(&self) -> Scene {
        self.parse().unwrap_or_else(|problems| panic!("{problems}\n{}", self.text()))
    }

    /// The text, for a desk [that has the small rules](TestDir::with_small_rules).
    pub fn small_text(&self) -> String {
        self.clone().with(r#"ruleset: "small.ron""#).text()
    }

    /// The scene under the small rules.
    #[track_caller]
    pub fn small(&self) -> Scene {
        let dir = TestDir::new().with_small_rules();
        Scene::open(dir.write("stage.ron", self.small_text())).unwrap_or_else(|it| panic!("{it}"))
    }

    #[track_caller]
    pub fn start(&self) -> Game {
        Game::new(&self.scene(), 1)
    }
}

/// Scout and Wolf, 20 feet apart in an open corridor.
pub fn duel() -> Game {
    Stage::corridor(&".".repeat(16)).pair(4).start()
}

/// A game of one of the scenes that ship with the program.
pub fn built_in(name: &str, seed: u64) -> Game {
    Game::new(&Scene::open(name).unwrap(), seed)
}
