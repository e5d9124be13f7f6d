//! Runs the binary in a folder of its own.

use std::fs::File;
use std::path::PathBuf;
use std::process;

use serde_json::Value;
use tempfile::TempDir;

/// Each file of the small rules extends the one before it.
pub const SMALL_RULES: [(&str, &str); 5] = [
    ("sight.ron", include_str!("../../../assets/rulesets/dnd5e/sight.ron")),
    ("terrain.ron", include_str!("../../../assets/rulesets/dnd5e/terrain.ron")),
    ("activities.ron", include_str!("../../../assets/rulesets/dnd5e/activities.ron")),
    ("travel.ron", include_str!("small_rules.ron")),
    ("small.ron", include_str!("../../../assets/rulesets/dnd5e/overland.ron")),
];

/// A temporary folder, which is the binary's working directory.
pub struct TestDir(TempDir);

/// What a run of the binary gave.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl TestDir {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// One in Cargo's target folder, where it is easy to find if it is kept.
    pub fn in_target(prefix: &str) -> Self {
        Self(TempDir::with_prefix_in(prefix, env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn keep(self) {
        drop(self.0.keep());
    }

    /// Adds `small.ron`: the built-in rules with few creatures and one table, for cheaper games.
    pub fn with_small_rules(self) -> Self {
        let mut start = "version:".to_owned();
        for (name, text) in SMALL_RULES {
            self.write(name, text.replacen("version:", &start, 1));
            start = format!("extends: {name:?}, version:");
        }
        self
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

    /// `hexwatch` in this folder, with arguments that are separated by spaces.
    pub fn program(&self, args: &str) -> process::Command {
        let mut program = process::Command::new(env!("CARGO_BIN_EXE_hexwatch"));
        program.args(args.split_whitespace()).current_dir(self.0.path());
        program.stdin(process::Stdio::null()).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        program
    }

    /// Runs [`Self::program`] to its end.
    pub fn hexwatch(&self, args: &str) -> Ran {
        self.hexwatch_reading(args, "")
    }

    pub fn hexwatch_reading(&self, args: &str, input: impl AsRef<[u8]>) -> Ran {
        let output = self
            .program(args)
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
