//! Scenes from `hexwatch generate`.

use std::path::PathBuf;
use std::{fs, process};

use hexwatch::Scene;
use hexwatch::prelude::*;
use tempfile::TempDir;

pub struct World {
    pub folder: TempDir,
    pub file: PathBuf,
}

pub fn hexwatch() -> process::Command {
    process::Command::new(env!("CARGO_BIN_EXE_hexwatch"))
}

impl World {
    pub fn generate(options: &str) -> Self {
        Self::of_kind("large-world", options)
    }

    pub fn of_kind(kind: &str, options: &str) -> Self {
        let folder = TempDir::new().expect("there is a temporary folder");
        let file = folder.path().join("world.ron");
        let mut command = hexwatch();
        command.args(["generate", kind, "-o"]).arg(&file).args(options.split_whitespace());
        assert!(command.output().expect("the program runs").status.success());
        Self { folder, file }
    }

    pub fn start(&self) -> Game {
        Game::new(&Scene::open(&self.file).expect("the world is sound"), 1)
    }

    fn text(&self) -> String {
        fs::read_to_string(&self.file).expect("it was written")
    }

    /// Every position with this symbol, row by row.
    pub fn cells_of(&self, symbol: char) -> Vec<Cell> {
        let text = self.text();
        let rows = text.lines().filter_map(|line| line.trim().strip_prefix('"'));
        let cells = rows.zip(0..).flat_map(|(symbols, row)| {
            let found = symbols.chars().zip(0..).filter(move |(it, _)| *it == symbol);
            found.map(move |(_, col)| Cell { col, row })
        });
        cells.collect()
    }

    /// The tokens (`T`) or lamps (`L`) that have floor to the east: each one's name, that
    /// position and its own.
    pub fn steps(&self, initial: char) -> Vec<(String, [Cell; 2])> {
        let (text, floor) = (self.text(), self.cells_of('.'));
        let step = |line: &str| {
            let (name, rest) = line.split_once("(name: \"")?.1.split_once("\", at: (")?;
            let at: Cell = rest.split_once(')')?.0.parse().ok()?;
            floor.binary_search_by_key(&(at.row, at.col + 1), |it| (it.row, it.col)).ok()?;
            let cells = [Cell { col: at.col + 1, ..at }, at];
            name.starts_with(initial).then(|| (name.to_owned(), cells))
        };
        text.lines().filter_map(step).collect()
    }
}
