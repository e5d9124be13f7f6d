//! What an import makes: a scene, or with no map, a ruleset.

use std::{path::Path, sync::Arc};

use serde::Serialize;

use super::{Batch, Staging, writing::quoted};
use crate::{
    format::{
        Folder, Origin, Problems, Scene, piece, ruleset, save, version::VERSION, write::Tree,
    },
    rules::{Ruleset, creature::Creature, effect::EffectDef, montage::TravelRules},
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

#[derive(Serialize)]
struct RulesetFile<'a> {
    version: u32,
    extends: &'a str,
    travel: Option<TravelRules>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    creatures: Vec<Creature>,
}

impl Base {
    /// A built-in ruleset, or a file in or below `folder`.
    pub(crate) fn named(name: &str, folder: Folder) -> Result<Self, String> {
        let mut problems = Problems::default();
        // The output will be one layer more.
        let rules = ruleset::named(name, &folder, &mut problems, 1)?;
        let (rules, _) = problems.around(rules).map_err(|problems| problems.to_string())?;
        let mut base = Self::of_rules(Arc::new(rules), folder);
        let text = format!("(ruleset: {})", quoted(name)).into();
        (base.scene.origin, base.ruleset) = (Some(Origin { file: None, text }), name.to_owned());
        Ok(base)
    }

    pub(crate) fn usual() -> Self {
        Self::named(ruleset::USUAL, Folder::default()).expect("the built-in rules are tested")
    }

    pub(crate) fn of_rules(rules: Arc<Ruleset>, folder: Folder) -> Self {
        let clock = Clock::opening_at(rules.daylight.dawn);
        Self::of_scene(Scene {
            name: String::new(),
            hints: Vec::new(),
            folder,
            state: State { rules, clock, ..State::default() },
            past: None,
            origin: None,
            warnings: Problems::default(),
        })
    }

    pub(crate) fn of_scene(scene: Scene) -> Self {
        Self { scene, ruleset: ruleset::USUAL.into() }
    }

    pub(crate) fn game(&self) -> &State {
        &self.scene.state
    }
}

impl Batch {
    /// The base with all of this laid over it, and the piece that does so.
    pub(crate) fn scene(&self, base: &Base, staging: Staging) -> Result<(Scene, String), Problems> {
        let (mut scene, piece) = (base.scene.clone(), self.piece(base.game(), staging));
        (scene.state, _) = piece::lay(("the import", &piece), scene.state, &scene.folder)?;
        if base.game().maps.0.is_empty() {
            scene.name = self.map_title().unwrap_or_default();
        }
        Ok((scene, piece))
    }

    /// Writes the whole file, or nothing.
    pub(crate) fn write(&self, base: &Base, staging: Staging, path: &Path) -> Result<(), String> {
        let (scene, _) = self.scene(base, staging).map_err(|problems| problems.to_string())?;
        let text = match scene.state.maps.0.is_empty() {
            true => self.ruleset_text(&base.ruleset)?,
            false => scene.to_text(&Folder::of(path))?,
        };
        save::copy_pictures(&scene.state, &scene.folder, path)
            .and_then(|()| save::replace(path, text.as_bytes(), None))
            .map_err(|error| error.to_string())
    }

    fn ruleset_text(&self, extends: &str) -> Result<String, String> {
        let piece::Piece { travel, creatures, .. } = self.entries();
        let mut tree = Tree::of(&RulesetFile { version: VERSION, extends, travel, creatures })?;
        tree.omit("travel", &Tree::of(&TravelRules::default())?);
        tree.omit("creatures", &Tree::of(&Creature::default())?);
        tree.omit("creatures.effects", &Tree::of(&EffectDef::default())?);
        Ok(tree.to_text())
    }
}
