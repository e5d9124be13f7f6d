//! The file that montages are appended to.

use std::{fs::File, io::Write, path::Path};

use super::table::HEADINGS;
use crate::format::{disk, text};

/// Appends to a new or empty file or to a log of montages, and to any other only if forced.
pub(super) fn append(path: &Path, text: &str, force: bool) -> Result<(), String> {
    let file = path.display();
    if !force && disk::is_taken(path) && !is_log(path) {
        return Err(format!("{file} is not a log of montages; --force appends to it anyway"));
    }
    let log = File::options().create(true).append(true).open(path);
    log.and_then(|mut log| log.write_all(text.as_bytes()))
        .map_err(|error| format!("cannot write {file}: {error}"))
}

/// Whether it begins as a montage does in any format. In UTF-16 it does not: UTF-8 would spoil it.
fn is_log(path: &Path) -> bool {
    let start = text::first_bytes(path, 4096).unwrap_or_default();
    let start = String::from_utf8_lossy(&start);
    let Some(line) = start.trim_start_matches('\u{feff}').trim_start().lines().next() else {
        return true;
    };
    let has_key = |key| line.starts_with('{') && line.contains(&format!("\"{key}\":"));
    let words: Vec<_> = line.split_whitespace().collect();
    let is_narration = matches!(words[..], ["Day" | "Days", days, hexes, unit, ..]
        if days.ends_with(':') && hexes.parse::<u64>().is_ok() && unit.starts_with("hex"));
    has_key("startedLost") || has_key("dayNum") || words == HEADINGS || is_narration
}
