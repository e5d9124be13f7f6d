//! Reads scenes and rulesets, and reports every problem in them with its file and line.

mod document;
mod folder;
mod landmarks;
mod map;
mod outline;
mod problem;
mod ruleset;
mod scene;
pub(crate) mod text;
mod token;

pub(crate) use folder::{Folder, is_picture};
pub use problem::{Problem, Problems};
pub use ruleset::read_ruleset;
pub(crate) use scene::Hint;
pub use scene::Scene;

pub use crate::rules::findings::Severity;

/// The version of the scene and ruleset formats.
const VERSION: u32 = 1;

/// Checks a scene or a ruleset, whichever the file holds.
pub(crate) fn check_file(path: &std::path::Path) -> Problems {
    let is_ruleset = text::read_file(path).is_ok_and(|text| {
        let outline = outline::Outline::of(&text);
        let has = |field| outline.top_value(field).is_some();
        !has("maps") && !has("tokens") && !has("ruleset") && (has("extends") || has("sight"))
    });
    let outcome = if is_ruleset {
        read_ruleset(&path.to_string_lossy()).map(|(_, warnings)| warnings)
    } else {
        Scene::open(path).map(|scene| scene.warnings().clone())
    };
    outcome.unwrap_or_else(|problems| problems)
}
