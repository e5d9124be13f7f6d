//! What an import makes: a scene, or with no map, a ruleset.

use std::{path::Path, sync::Arc};

use super::{Batch, Staging};
use crate::{
    format::{Folder, SceneText, Problems, Scene, disk, document::to_line, patch, ruleset, save},
    rules::Ruleset,
    sim::{clock::Clock, snapshot::State},
};

/// What an import builds on: a scene, or only rules.
#[derive(Clone)]
pub(crate) struct Base {
    /// It has no map if it is only rules.
    scene: Scene,
    /// What a written ruleset extends.
    ruleset: String,
}

impl Base {
    /// A built-in ruleset, or a file in or below `folder`.
    pub(crate) fn named(name: &str, folder: Folder) -> Result<Self, String> {
        let mut problems = Problems::default();
        // The output will be one layer more.
        let rules = ruleset::named(name, &folder, &mut problems, 1)?;
        let (rules, _) = problems.into_result(rules).map_err(|problems| problems.to_string())?;
        let mut base = Self::of_rules(Arc::new(rules), folder);
        let text = format!("(ruleset: {})", to_line(&name)).into();
        (base.scene.origin, base.ruleset) = (Some(SceneText { file: None, text }), name.to_owned());
        Ok(base)
    }

    #[cfg(any(feature = "gui", test))]
    pub(crate) fn usual() -> Self {
        Self::named(ruleset::USUAL, Folder::default()).expect("the built-in rules are tested")
    }

    pub(crate) fn of_rules(rules: Arc<Ruleset>, folder: Folder) -> Self {
        let clock = Clock::opening_at(rules.daylight.dawn);
        Self::of_scene(Scene::of(String::new(), State { rules, clock, ..State::default() }, folder))
    }

    pub(crate) fn of_scene(scene: Scene) -> Self {
        Self { scene, ruleset: ruleset::USUAL.into() }
    }

    pub(crate) fn game(&self) -> &State {
        &self.scene.state
    }
}

impl Batch {
    /// The base with all of this laid over it, and the patch that does so.
    pub(crate) fn scene(&self, base: &Base, staging: Staging) -> Result<(Scene, String), Problems> {
        let (mut scene, patch) = (base.scene.clone(), self.patch(base.game(), staging).to_text());
        (scene.state, _) = patch::lay("the import", &patch, scene.state, &scene.folder)?;
        if base.game().maps.0.is_empty() {
            scene.name = self.map_title().unwrap_or_default();
        }
        Ok((scene, patch))
    }

    /// Writes the whole file, or nothing.
    pub(crate) fn write(&self, base: &Base, staging: Staging, path: &Path) -> Result<(), String> {
        let (scene, _) = self.scene(base, staging).map_err(|problems| problems.to_string())?;
        let text = if scene.state.maps.0.is_empty() {
            ruleset::to_text(&base.ruleset, self.entries())
        } else {
            scene.to_text(&Folder::of(path))?
        };
        save::copy_pictures(&scene.state, &scene.folder, path)
            .and_then(|()| disk::replace(path, text.as_bytes(), None))
            .map_err(|error| error.to_string())
    }
}
