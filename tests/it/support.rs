//! What the tests of every subject share.

mod cases;
mod dir;
mod play;
#[cfg(feature = "serve")]
mod served;
mod stage;

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub use cases::{Tally, asked_for, for_all, now_and_then, scripts, seed, seeded};
pub use dir::{Ran, SMALL_RULES, TestDir, utf16};
pub use play::{Play, ReadTokens, file_command, journals, now, pass, reloaded, saved, terrain_for};
#[cfg(feature = "serve")]
pub use served::{Device, Served};
pub use stage::{Stage, built_in, duel};

#[track_caller]
pub fn assert_says(text: impl Display, part: &str) {
    let text = text.to_string();
    assert!(text.contains(part), "expected `{part}` in:\n{text}");
}

/// A file of the project, wherever the tests are run from.
pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Replaces each `{blank}` of a template.
pub fn fill_blanks(template: &str, mut fill: impl FnMut(&str) -> String) -> String {
    let pieces = template.split(['{', '}']).enumerate();
    pieces.map(|(at, piece)| if at % 2 == 1 { fill(piece) } else { piece.to_owned() }).collect()
}
