//! The fields of a scene that starts where a game stands.

use super::{
    Hint, Scene,
    file::SceneFile,
    map::{LampFile, MapFile, ZoneFile},
    party::PartyFile,
    token::TokenFile,
    without::Without,
};
use crate::{
    format::{
        Folder, Problems,
        document::Tree,
        ruleset::{self, Layer},
        version::VERSION,
    },
    rules::{
        MapId, Ruleset, effect::EffectDef, map::landmarks::SiteDef, quest::Quest, sight::Settings,
    },
    sim::snapshot::State,
};

impl SceneFile {
    /// `earlier` has what a game does not keep: the ruleset's name, the legends and the hints.
    pub(super) fn of(scene: &Scene, earlier: &Self, folder: &Folder) -> Result<Self, String> {
        let (state, rules) = (&scene.state, &*scene.state.rules);
        let (name, base) = base(earlier.ruleset.as_deref(), rules, folder)?;
        let maps = state.maps.iter().filter(|(id, _)| !is_for_encounter(*id, state));
        Ok(Self {
            version: Some(VERSION),
            name: scene.name.clone(),
            ruleset: Some(name),
            settings: state.settings,
            starts_at: Some(state.clock.time_of_day()).filter(|time| *time != rules.daylight.dawn),
            without: Without::between(&base, rules),
            quest: Quest { goals_met: 0, ending: None, ..state.quest.clone() },
            maps: maps.map(|(_, map)| MapFile::of(map, state, &earlier.maps)).collect(),
            tokens: state.tokens.iter().filter_map(|token| TokenFile::of(token, state)).collect(),
            party: PartyFile::of(state, earlier.party.as_ref()),
            hints: earlier.hints.clone(),
            ..Self::of_layer(Layer::between(&base, rules))
        })
    }

    /// Without the fields that can be left out.
    pub(super) fn tree(&self) -> Tree {
        let mut tree = Tree::of(self);
        // The outer come first, as they are compared with defaults that have all their fields.
        tree.omit_defaults::<Self>(&[""]);
        tree.omit_defaults::<Without>(&["without"]);
        tree.omit_defaults::<Settings>(&["settings"]);
        tree.omit_defaults::<Quest>(&["quest"]);
        tree.omit_defaults::<MapFile>(&["maps"]);
        tree.omit_defaults::<ZoneFile>(&["maps.zones"]);
        tree.omit_defaults::<LampFile>(&["maps.lights"]);
        tree.omit_defaults::<SiteDef>(&["maps.sites"]);
        tree.omit_defaults::<TokenFile>(&["tokens"]);
        tree.omit_defaults::<EffectDef>(&["tokens.effects"]);
        tree.omit_defaults::<PartyFile>(&["party"]);
        tree.omit_defaults::<Hint>(&["hints"]);
        Layer::omit_defaults(&mut tree);
        tree
    }
}

/// Whether a map was made for the encounter that is open, and so is no part of the scene.
pub(super) fn is_for_encounter(map: MapId, state: &State) -> bool {
    let visit = state.party.visit.as_ref();
    visit.is_some_and(|visit| visit.encounter.is_some() && visit.map == map)
}

/// The ruleset that the scene named, if that can be had from `folder`, or else a built-in one.
fn base(
    named: Option<&str>,
    rules: &Ruleset,
    folder: &Folder,
) -> Result<(String, Ruleset), String> {
    let read = |name: &str| {
        let mut problems = Problems::default();
        let base = ruleset::named(name, folder, &mut problems, 0).ok()??;
        (!problems.has_errors()).then(|| (name.to_owned(), base))
    };
    let namesake = || ruleset::built_in_names().filter_map(read).find(|it| it.1.name == rules.name);
    let found = named.and_then(read).or_else(namesake).or_else(|| read(ruleset::USUAL));
    found.ok_or_else(|| "the built-in rules cannot be read".into())
}
