//! The fields of a scene, and the game that they make.

use std::sync::Arc;

use super::{
    Hint, Scene, hint,
    map::{self, MapFile},
    party::{self, PartyFile},
    quest,
    token::{self, TokenFile},
    without::Without,
};
use crate::{
    format::{
        Folder, Problems,
        ruleset::{self, Clash, USUAL, with_rules},
        version,
    },
    rules::{
        Ruleset,
        findings::{Findings, FieldPath},
        limits::Limit,
        quest::Quest,
        sight::Settings,
        time::TimeOfDay,
    },
    sim::{clock::Clock, snapshot::State},
};

with_rules! {
    pub(super) struct SceneFile {
        pub(super) version: Option<u32>,
        pub(super) name: String,
        pub(super) ruleset: Option<String>,
        pub(super) settings: Settings,
        pub(super) starts_at: Option<TimeOfDay>,
        pub(super) without: Without,
        ..Layer,
        pub(super) quest: Quest,
        pub(super) maps: Vec<MapFile>,
        pub(super) tokens: Vec<TokenFile>,
        pub(super) party: Option<PartyFile>,
        pub(super) hints: Vec<Hint>,
    }
}

impl SceneFile {
    /// The faults of the ruleset that it names go into `problems`, and its own into `findings`.
    pub(super) fn build(
        mut self,
        folder: Folder,
        problems: &mut Problems,
        findings: &mut Findings,
    ) -> Option<Scene> {
        version::check(self.version, findings);
        let rules = self.rules(&folder, problems, findings)?;
        let mut state = State {
            clock: Clock::opening_at(self.starts_at.unwrap_or(rules.daylight.dawn)),
            rules: Arc::new(rules),
            settings: self.settings,
            quest: self.quest,
            ..State::default()
        };
        if self.maps.is_empty() {
            let most = Limit::MAPS.max;
            findings.error(FieldPath::top("maps"), format!("a scene has from 1 to {most} maps, not 0"));
        }
        map::add_all(&self.maps, &mut state, &folder, findings)?;
        token::add_all(self.tokens, &mut state, &folder, findings)?;
        state.party = party::build(self.party, &mut state, findings);
        quest::check(&state, findings);
        hint::check_all(&self.hints, &state.tokens, findings);
        Some(Scene { hints: self.hints, ..Scene::of(self.name, state, folder) })
    }

    fn rules(
        &mut self,
        folder: &Folder,
        problems: &mut Problems,
        findings: &mut Findings,
    ) -> Option<Ruleset> {
        let named = ruleset::named(self.ruleset.as_deref().unwrap_or(USUAL), folder, problems, 0);
        let mut rules = match findings.accept(FieldPath::top("ruleset"), named) {
            Some(rules) => rules?,
            // The rest of the scene is still worth checking.
            None => ruleset::named(USUAL, folder, problems, 0).ok()??,
        };
        self.without.take_from(&mut rules);
        self.take_layer().lay_over(&mut rules, Clash::Refuse, findings);
        self.without.check(&rules, findings);
        Some(rules)
    }
}
