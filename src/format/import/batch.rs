//! Several files read as one import, and what they make: a scene patch, a scene, or with no map, a
//! ruleset.

use std::collections::HashMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{DATA, Import, ImportOptions, Namer, Remarks, Vocabulary, key, map, party, table};
use crate::format::document::to_line;
use crate::format::patch::{KeyPatch, ScenePatch};
use crate::format::prelude::*;
use crate::format::ruleset::Layer;
use crate::format::{SceneText, disk, patch, ruleset, save, text};
use crate::rules::map::settlement::Rumour;
use crate::sim::prelude::*;

/// A file, and what the user says about it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct ImportSource {
    pub(crate) path: PathBuf,
    /// From a word, a tile's number, a table's name or a name in a table, to what it stands for.
    pub(crate) meanings: Vec<(String, String)>,
    /// The terrain of the file's only table.
    pub(crate) terrain: Option<String>,
}

/// What no map's file says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Staging {
    pub(crate) miles: u32,
    /// Where a new party starts on the first map, if not near its middle.
    pub(crate) start: Option<Cell>,
}

impl Default for Staging {
    fn default() -> Self {
        Self { miles: DATA.miles, start: None }
    }
}

#[derive(Default)]
pub(crate) struct Batch {
    /// In the order of the sources.
    pub(crate) files: Vec<Result<Import, Problems>>,
    /// Those that it builds on, with its creatures.
    pub(crate) rules: Ruleset,
}

impl ImportSource {
    fn read(&self, rules: &Ruleset) -> Result<Import, Problems> {
        if self.path.is_dir() {
            let mut remarks = Remarks::default();
            let content = key::read_folder(&self.path, &mut remarks)?;
            remarks.unused = self.meanings.iter().map(|(word, _)| essence(word)).collect();
            return Ok(Import { content, remarks, title: String::new() });
        }
        let bytes = File::open(&self.path).and_then(text::read_bytes);
        let bytes = bytes.map_err(|error| self.fault(format!("cannot be read: {error}")))?;
        let (meanings, terrain) = (&*self.meanings, self.terrain.as_deref());
        Import::read(&bytes, &ImportOptions { file: &self.path, rules, meanings, terrain })
    }

    pub(super) fn fault(&self, cause: String) -> Problems {
        Problems::of_file(self.path.display(), cause)
    }
}

impl Batch {
    /// Tables find the creatures of every file, in whatever order they come. `begin` is told the
    /// number of each file that is taken up.
    pub(crate) fn read(sources: &[ImportSource], game: &State, begin: impl Fn(usize)) -> Self {
        let rules = &*game.rules;
        let read = |at: usize, rules: &Ruleset| {
            begin(at);
            sources[at].read(rules)
        };
        let files = (0..sources.len()).map(|at| read(at, rules)).collect();
        let mut batch = Self { files, rules: rules.clone() };
        let creatures = batch.creatures();
        let has_creatures = !creatures.is_empty();
        batch.rules.creatures = latest(rules.creatures.iter().cloned().chain(creatures));
        for (at, (file, source)) in batch.files.iter_mut().zip(sources).enumerate() {
            if let Err(cause) = Vocabulary::check(&source.meanings, &batch.rules) {
                *file = Err(source.fault(cause));
            } else if has_creatures && file.as_ref().is_ok_and(|it| !it.tables().is_empty()) {
                *file = read(at, &batch.rules);
            }
        }
        batch.warn_of_rival_tables();
        batch.warn_of_unused_meanings(sources);
        party::warn_if_homeless(&mut batch, game);
        let has_map = !game.maps.0.is_empty() || batch.imports().any(|it| !it.maps().is_empty());
        for import in batch.files.iter_mut().flatten().filter(|_| !has_map) {
            if import.tables().iter().any(|it| !it.rumours.is_empty()) {
                import.remarks.warn("its rumours are left out, as they need a map: import them together with one, or into a scene");
            }
        }
        key::fit(&mut batch.files, sources, game);
        batch
    }

    pub(crate) fn imports(&self) -> impl Iterator<Item = &Import> {
        self.files.iter().flatten()
    }

    /// The name of its first map's file, as a title.
    pub(crate) fn map_title(&self) -> Option<String> {
        let map = self.imports().find(|it| !it.maps().is_empty())?;
        Some(names::sentence(&map.title.replace(['-', '_'], " ")))
    }

    fn creatures(&self) -> Vec<Creature> {
        latest(self.imports().flat_map(Import::creatures).cloned())
    }

    /// The command line gives every file the same meanings, and one that has a word is enough.
    fn warn_of_unused_meanings(&mut self, sources: &[ImportSource]) {
        let is_unused =
            |word: &str| self.imports().all(|it| it.remarks.unused.contains(&essence(word)));
        let meanings = sources.iter().take(1).flat_map(|source| &source.meanings);
        let unused = meanings.filter(|(word, _)| is_unused(word)).map(|(word, meaning)| {
            let unknown =
                self.imports().flat_map(|it| it.remarks.unknown.keys()).map(String::as_str);
            format!("--map {word}={meaning} matches nothing{}", did_you_mean(word, unknown))
        });
        let advice = unused.collect_vec();
        if let Some(first) = self.files.iter_mut().flatten().next() {
            first.remarks.advice.extend(advice);
        }
    }

    fn warn_of_rival_tables(&mut self) {
        let mut taken = Vec::new();
        for import in self.files.iter_mut().flatten() {
            let ids: Vec<_> = import.tables().iter().map(|it| it.table.id.clone()).collect();
            for id in ids.iter().filter(|id| taken.contains(*id)) {
                import.remarks.warn(format!("its table for {id} replaces that of an earlier file"));
            }
            taken.extend(ids);
        }
    }

    /// Its creatures and tables, and the older tables that name one of its creatures.
    pub(super) fn entries(&self) -> Layer {
        let creatures = self.creatures();
        let mut travel = TravelRules::default();
        if !creatures.is_empty() {
            travel.tables = table::relinked(&self.rules, &creatures);
        }
        for table in self.imports().flat_map(Import::tables).filter(|it| it.rumours.is_empty()) {
            put(&mut travel.tables, table.table.clone(), |a, b| names::matches(&a.id, &b.id));
            if let Some(land) = table.redirected() {
                put(&mut travel.terrain, land, |a, b| a.id == b.id);
            }
        }
        let travel = Some(travel).filter(|it| *it != TravelRules::default());
        Layer { creatures, travel, ..Layer::default() }
    }

    /// All of it, as a patch for this game.
    pub(super) fn patch(&self, game: &State, staging: Staging) -> ScenePatch {
        let mut patch = ScenePatch::of_layer(self.entries());
        let maps = self.imports().map(|it| (it.title.as_str(), it.maps()));
        map::add_to(&mut patch, maps, game, staging);
        party::add_to(&mut patch, self, game, staging);
        key::add_to(&mut patch, self.imports().flat_map(Import::entries), game);
        self.add_rumours(&mut patch, game);
        patch
    }

    /// Those that the map has already are left out.
    fn add_rumours(&self, patch: &mut ScenePatch, game: &State) {
        let own = key::keyed_map(game).filter(|_| patch.maps.is_empty());
        let Some(map) = patch.maps.first().map(|it| &it.id).or(own.map(|it| &it.id)).cloned()
        else {
            return;
        };
        let old = own.map_or(&[][..], |map| &map.rumours);
        let mut namer = Namer::avoiding(old.iter().map(|it| it.name.as_str()));
        let texts = self.imports().flat_map(Import::tables).flat_map(|it| &it.rumours).unique();
        for text in texts.filter(|text| old.iter().all(|it| it.text != **text)) {
            let rumour = Rumour {
                name: namer.unique("Rumour").into(),
                text: text.clone(),
                ..Rumour::default()
            };
            patch
                .key
                .get_or_insert_with(|| KeyPatch { map: map.clone(), ..KeyPatch::default() })
                .rumours
                .push(rumour);
        }
    }

    /// The base with all of this laid over it, and the patch that does so.
    pub(crate) fn scene(&self, base: &Base, staging: Staging) -> Result<(Scene, String), Problems> {
        let (mut scene, patch) = (base.scene.clone(), self.patch(base.game(), staging).to_text());
        (scene.state, _) = patch::lay("the import", &patch, scene.state, &scene.folder)?;
        party::enlist(&mut scene.state, base.game());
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

/// Each takes the place of an earlier one of its name.
fn latest(creatures: impl Iterator<Item = Creature>) -> Vec<Creature> {
    let (mut all, mut places) = (Vec::new(), HashMap::new());
    for creature in creatures {
        let at = *places.entry(creature.id.key()).or_insert(all.len());
        match all.get_mut(at) {
            Some(earlier) => *earlier = creature,
            None => all.push(creature),
        }
    }
    all
}

/// Replaces the entry that is the same thing, or else adds it.
fn put<T>(list: &mut Vec<T>, entry: T, is_same: impl Fn(&T, &T) -> bool) {
    match list.iter_mut().find(|other| is_same(other, &entry)) {
        Some(place) => *place = entry,
        None => list.push(entry),
    }
}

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
        Self::named(ruleset::FOR_NEW_MAPS, Folder::default())
            .expect("the built-in rules are tested")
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
