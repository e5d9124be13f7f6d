//! Builds small scenes, plays them, and runs the binary.

use std::{
    fmt::{Display, Write},
    fs::File,
    path::PathBuf,
    process,
};

use hexwatch::{Command, Scene, format::Problems, prelude::*};
use serde_json::Value;
use tempfile::TempDir;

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

    #[track_caller]
    pub fn start(&self) -> Game {
        Game::new(&self.scene(), 1)
    }
}

/// Scout and Wolf, 20 feet apart in an open corridor.
pub fn duel() -> Game {
    Stage::corridor(&".".repeat(16)).pair(4).start()
}

/// Shorthand for driving a game as its GM.
pub trait Play {
    /// Runs commands, one a line, that must all be accepted, and gives the last reply.
    fn ok(&mut self, lines: &str) -> Value;

    /// Runs a command that must be refused and must change nothing.
    fn refused(&mut self, line: &str) -> Refusal;

    /// Runs a command as someone other than the GM.
    fn run_as(&mut self, viewer: &str, line: &str) -> Result<Reply, Refusal>;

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

#[track_caller]
pub fn assert_says(text: impl Display, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}

/// A temporary folder, which is the binary's working directory.
pub struct Desk(TempDir);

/// What a run of the binary gave.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// Runs `hexwatch` with arguments that are separated by spaces.
    pub fn hexwatch(&self, args: &str) -> Ran {
        self.hexwatch_reading(args, "")
    }

    pub fn hexwatch_reading(&self, args: &str, input: impl AsRef<[u8]>) -> Ran {
        let output = process::Command::new(env!("CARGO_BIN_EXE_hexwatch"))
            .args(args.split_whitespace())
            .current_dir(self.0.path())
            .stdin(File::open(self.write("standard-input", input)).unwrap())
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Ran { code: output.status.code().expect("no signal ends it"), out, err }
    }
}

impl Ran {
    /// Standard output, as one JSON value a line.
    pub fn replies(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A text as Windows tools save it: UTF-16 with a byte-order mark.
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}
