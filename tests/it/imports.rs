//! `hexwatch import`, on files in other tools' formats.

pub mod bestiaries;
pub mod creatures;
mod files;
mod foundry;
mod keys;
pub mod maps;
mod table_rows;
pub mod tables;
pub mod worldographer;

use hexwatch::Scene;
use hexwatch::prelude::*;
use serde_json::Value;

use crate::support::TestDir;

/// What an import gave.
struct Imported {
    report: Value,
    text: String,
}

/// Imports a file as `out.ron`, which `check` must find nothing wrong with.
#[track_caller]
fn import_on(dir: &TestDir, content: impl AsRef<[u8]>, flags: &str) -> Imported {
    dir.write("input", content);
    let ran = dir.hexwatch(&format!("import input -o out.ron --json --force {flags}"));
    assert_eq!(ran.code, 0, "{ran:?}");
    let text = std::fs::read_to_string(dir.path("out.ron")).unwrap();
    let checked = dir.hexwatch("check out.ron");
    assert_eq!(checked.out, "out.ron: ok\n", "{checked:?}\n{text}");
    Imported { report: ran.replies().remove(0), text }
}

#[track_caller]
fn import(content: impl AsRef<[u8]>) -> Imported {
    import_on(&TestDir::new(), content, "")
}

/// The message for a file that must be refused, with nothing written.
#[track_caller]
fn refusal(content: impl AsRef<[u8]>, flags: &str) -> String {
    let dir = TestDir::new();
    dir.write("input", content);
    let ran = dir.hexwatch(&format!("import input -o out.ron {flags}"));
    assert_eq!(ran.code, 1, "{ran:?}");
    assert!(!dir.path("out.ron").exists());
    ran.err
}

/// Checks some stats of the only creature in a file. `damage` is its mean in a turn.
#[track_caller]
fn assert_figures(content: impl ToString, expected: Value) {
    let text = import(content.to_string()).text;
    let stat = |path: &str| {
        let (_, after) = text.split_once(&format!("\"{path}\": "))?;
        after.split([',', '}', '\n']).next()?.parse::<f64>().ok()
    };
    let damage = || {
        Some(stat("attack.dice")? * (stat("attack.sides")? + 1.0) / 2.0 + stat("attack.damage")?)
    };
    for (path, value) in expected.as_object().unwrap() {
        let found = if path == "damage" { damage() } else { stat(path) };
        assert_eq!(found, value.as_f64(), "{path} in {text}");
    }
}

impl Imported {
    fn game(&self) -> Game {
        Game::new(&Scene::parse("out.ron", &self.text).unwrap(), 1)
    }
}
