//! A scene patch, which is laid over a game that is under way.

use std::collections::HashMap;
use std::sync::Arc;

use super::file::check_quest;
use super::{LabelFile, MapFile, PartyFile, TokenFile, map, party, token};
use crate::format::document::{Document, to_line};
use crate::format::prelude::*;
use crate::format::ruleset::removal::new_faults;
pub(crate) use crate::format::ruleset::removal::without;
use crate::format::ruleset::{Clash, Layer, with_rules};
use crate::format::version;
use crate::rules::map::Label;
use crate::rules::map::key::HexNumbers;
use crate::rules::map::settlement::Rumour;
use crate::rules::quest::Quest;

with_rules! {
    /// Entries of the rules, each of which replaces the one of its id, and new maps and tokens.
    pub(crate) struct ScenePatch {
        #[serde(skip_serializing_if = "Option::is_none")]
        pub(in crate::format) version: Option<u32>,
        ..Layer,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub(in crate::format) maps: Vec<MapFile>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        pub(in crate::format) tokens: Vec<TokenFile>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub(in crate::format) party: Option<PartyFile>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub(in crate::format) key: Option<KeyPatch>,
        #[serde(skip_serializing_if = "Option::is_none")]
        pub(crate) quest: Option<Quest>,
    }
}

/// Sites, notes and rumours for a map that is there. A site or a rumour replaces the one of its name.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::format) struct KeyPatch {
    pub(crate) map: Ident,
    pub(crate) sites: Vec<SiteDef>,
    pub(crate) notes: Vec<LabelFile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) rumours: Vec<Rumour>,
}

impl KeyPatch {
    fn lay(self, game: &mut State, findings: &mut Findings) -> Option<()> {
        let spot = FieldPath::top("key");
        let mut map =
            findings.accept(spot.at("map"), names::find(&game.maps.0, "map", &self.map))?.clone();
        let mut places: HashMap<_, _> =
            map.sites.iter().map(|site| site.name.key()).zip(0..).collect();
        for (at, site) in self.sites.iter().enumerate() {
            let spot = spot.at("sites").at(at);
            let site = site.placed_on(findings.accept(spot.at("at"), map.grid.locate(site.at))?);
            map::check_site(&site, map.grid, game, &spot, findings);
            let place = *places.entry(site.name.key()).or_insert(map.sites.len());
            match map.sites.get_mut(place) {
                Some(old) => *old = site,
                None => map.sites.push(site),
            }
        }
        if self.sites.iter().any(|site| site.imported.is_some()) {
            map.numbered_from.get_or_insert(HexNumbers::USUAL_FIRST);
        }
        findings.accept(spot.at("sites"), Limit::SITES.check(map.sites.len()))?;
        for (at, LabelFile { text, at: cell }) in self.notes.into_iter().enumerate() {
            let note = Label {
                text,
                hex: findings.accept(spot.at("notes").at(at), map.grid.locate(cell))?,
            };
            map.notes.extend((!map.notes.contains(&note)).then_some(note));
        }
        findings.accept(spot.at("rumours"), Limit::RUMOURS.check(self.rumours.len()))?;
        for (at, rumour) in self.rumours.into_iter().enumerate() {
            findings.accept(
                spot.at("rumours").at(at),
                (!rumour.name.is_empty()).then_some(()).ok_or("a rumour needs a name"),
            )?;
            map.rumours.retain(|old| old.name != rumour.name);
            map.rumours.push(rumour);
        }
        findings.accept(spot.at("rumours"), Limit::RUMOURS.check(map.rumours.len()))?;
        let place = names::position(&game.maps.0, &self.map)?;
        game.maps.0[place] = map;
        Some(())
    }
}

/// The game with the patch in `text` laid over it, and any warnings. Problems call it `name`.
pub(crate) fn lay(name: &str, text: &str, game: State, folder: &Folder) -> Checked<State> {
    let (mut problems, mut findings) = (Problems::default(), Findings::default());
    let mut document = Document::new(name, text);
    let patch = document.read::<ScenePatch>(&mut problems);
    let laid = patch.and_then(|patch| patch.lay(game, folder, &mut findings));
    document.report(findings, &mut problems);
    problems.into_result(laid)
}

impl ScenePatch {
    #[cfg(feature = "gui")]
    pub(crate) fn with(fill: impl FnOnce(&mut Self)) -> Self {
        let mut patch = Self::default();
        fill(&mut patch);
        patch
    }

    /// One token that takes after a creature of the rules.
    pub(crate) fn of_token(
        name: &str,
        creature: &Ident,
        map: &Ident,
        at: Cell,
        disposition: Disposition,
    ) -> Self {
        let (name, creature, map) = (name.into(), Some(creature.clone()), Some(map.clone()));
        let token = TokenFile { name, creature, map, at, disposition, ..TokenFile::default() };
        Self { tokens: vec![token], ..Self::default() }
    }

    /// On one line, as `define` takes it.
    pub(crate) fn to_text(&self) -> String {
        to_line(self)
    }

    fn lay(mut self, mut game: State, folder: &Folder, findings: &mut Findings) -> Option<State> {
        version::check(self.version, findings);
        amend(&mut game, &self.take_layer(), findings);
        // An encounter's map has to be the last one.
        if game.all_parties().any(|party| party.is_in_encounter()) && !self.maps.is_empty() {
            findings.error(FieldPath::top("maps"), "a map cannot be added during an encounter");
        }
        map::add_all(&self.maps, &mut game, folder, findings)?;
        self.key.map_or(Some(()), |key| key.lay(&mut game, findings))?;
        token::add_all(self.tokens, &mut game, folder, findings)?;
        if self.party.is_some() && game.first_party().is_some() {
            findings.error(FieldPath::top("party"), "the game has a party already");
        } else if self.party.is_some() {
            game.party = party::build(self.party, FieldPath::top("party"), &mut game, findings);
        }
        if let Some(quest) = self.quest {
            // The goals that have been met stay met, as far as they are the same.
            let same = quest
                .goals
                .iter()
                .zip(&game.quest.goals)
                .take_while(|(new, old)| new.when == old.when);
            let goals_met = same.count().min(game.quest.goals_met);
            let ending =
                game.quest.ending.take().filter(|it| !it.is_won || goals_met == quest.goals.len());
            game.quest = Quest { goals_met, ending, ..quest };
            check_quest(&game, findings);
        }
        Some(game)
    }
}

fn amend(game: &mut State, layer: &Layer, findings: &mut Findings) {
    for figure in layer.figures().filter(|figure| !["calendar", "stocking"].contains(figure)) {
        let why =
            format!("{figure} cannot change in a game that is under way; set it in the scene");
        findings.error(FieldPath::top(figure), why);
    }
    for (at, def) in layer.activities.iter().enumerate() {
        let is_changed = game.rules.activity(&def.id).is_ok_and(|old| old != def);
        if let Some(worker) = game.tokens.iter().find(|it| is_changed && it.has_work(&def.id)) {
            let why = format!("{} has begun this work, so it cannot change", worker.token.name);
            findings.error(FieldPath::top("activities").at(at), why);
        }
    }
    let mut rules = Ruleset::clone(&game.rules);
    layer.lay_over(&mut rules, Clash::Replace, findings);
    rules.catalog.keep_order_of(&game.rules.catalog);
    if rules == *game.rules {
        return;
    }
    // An entry that is sound itself may no longer be what another one needs.
    if findings.0.iter().all(|finding| finding.severity != Severity::Error) {
        for fault in new_faults(&game.rules, &rules, Severity::Error) {
            let why = format!("{} would not work: {}", fault.entry, fault.cause);
            findings.error(FieldPath::default(), why);
        }
    }
    game.rules = Arc::new(rules);
}
