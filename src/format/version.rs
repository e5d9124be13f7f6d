//! The version of the scene, ruleset and save formats, and the way up from each older one.
//!
//! Files of every released version open for ever; `tests/formats` holds a sample of each.
//!
//! - A new field needs `#[serde(default)]`, a higher [`VERSION`] so that an older release refuses
//!   the file by name, and [`std::convert::identity`] as its step in [`UPGRADES`].
//! - If that default is blank (zero, `false`, `None` or empty), old digests stay as they are and
//!   old records replay. Any other default also needs `#[serde(skip_serializing_if)]`.
//! - A field that is renamed, moved or removed needs a step that rewrites the text. Old saves then
//!   open, and their records start over.

use super::document::top_field;
use super::prelude::*;

pub(super) const VERSION: u32 = 2;

type Upgrade = fn(String) -> String;

/// The first turns a text of version 1 into one of version 2, and so on. None may move a line.
const UPGRADES: [Upgrade; VERSION as usize - 1] = [std::convert::identity];

fn version_of(text: &str) -> Option<u32> {
    top_field(text, "version")?.parse().ok()
}

/// The text in today's format. One that states no version is of version 1.
pub(super) fn upgraded(text: String) -> String {
    upgraded_by(&UPGRADES, text)
}

fn upgraded_by(steps: &[Upgrade], text: String) -> String {
    let taken = version_of(&text).unwrap_or(1).saturating_sub(1);
    steps.iter().skip(taken as usize).fold(text, |text, step| step(text))
}

/// Checks the field `version` of a file.
pub(super) fn check(version: Option<u32>, findings: &mut Findings) {
    if let Some(fault) = version.and_then(fault) {
        findings.error(FieldPath::top("version"), fault);
    }
}

fn fault(version: u32) -> Option<String> {
    match version {
        1..=VERSION => None,
        0 => Some(format!("there is no format version 0; write version: {VERSION}")),
        _ => Some(format!(
            "format version {version} needs a newer Hexwatch; this one reads version {VERSION}"
        )),
    }
}

/// Says that a text is of a later format, and which release wrote it.
pub(super) fn fault_of(text: &str) -> Option<String> {
    let fault = fault(version_of(text).filter(|version| *version > VERSION)?)?;
    let writer = top_field(text, "saved_by").filter(|writer| writer.len() < 60);
    Some(match writer {
        Some(writer) => format!("{fault} (it was saved by {})", writer.trim_matches('"')),
        None => fault,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_takes_every_step_from_its_own_version_on() {
        let steps: [Upgrade; 2] = [|text| text + " 1to2", |text| text + " 2to3"];
        let upgraded = |text: &str| upgraded_by(&steps, text.into());
        assert_eq!(upgraded("(maps: [(version: 3)])"), "(maps: [(version: 3)]) 1to2 2to3");
        assert_eq!(upgraded("(version: 2)"), "(version: 2) 2to3");
        assert_eq!(upgraded("(version: 3)"), "(version: 3)");
    }
}
