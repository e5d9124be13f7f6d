//! Reads scenes, saves and rulesets, and reports every problem in them with its file and line.

pub(crate) mod disk;
mod document;
pub(crate) mod file_name;
mod folder;
pub(crate) mod import;
pub(crate) mod large_world;
pub(crate) mod picture;
mod prelude;
pub(crate) mod problem;
pub(crate) mod ruleset;
pub(crate) mod save;
mod scene;
pub(crate) mod text;
mod version;

pub(crate) use document::to_line;
pub(crate) use folder::{Folder, is_picture};
pub(crate) use picture::Picture;
pub use problem::{Location, Problem, Problems};
pub use ruleset::read_ruleset;
pub(crate) use ruleset::{FOR_NEW_MAPS, extend_ruleset, ruleset_files};
pub(crate) use scene::Hint;
pub use scene::Scene;
pub(crate) use scene::{BUILT_IN_SCENES, SceneText, patch};

pub use crate::rules::findings::Severity;

/// Checks a scene, a save or a ruleset, whichever the file holds.
pub(crate) fn check_file(path: &std::path::Path) -> Problems {
    let is_built_in = ruleset::built_in_names().any(|it| path.as_os_str().eq_ignore_ascii_case(it));
    // A pipe can be read only once, and is taken for a scene.
    let is_ruleset = text::peek(path).map_or(is_built_in, |text| {
        let has = |field| document::top_field(&text, field).is_some();
        !has("maps") && !has("tokens") && !has("ruleset") && (has("extends") || has("sight"))
    });
    let outcome = if is_ruleset {
        read_ruleset(&path.to_string_lossy()).map(|(_, warnings)| warnings)
    } else {
        Scene::open(path).map(|scene| scene.warnings().clone())
    };
    outcome.unwrap_or_else(|problems| problems)
}
