//! A piece of a scene, which is laid over a game that is under way.

mod removal;

use std::{collections::BTreeSet, sync::Arc};

pub(crate) use removal::{Subject, without};
use serde::{Deserialize, Serialize};

use super::{
    Folder, Problems, Severity, cast,
    document::Document,
    map::MapFile,
    party::{self, PartyFile},
    ruleset::{Clash, Layer},
    token::{Context, TokenFile},
};
use crate::{
    rules::{
        Ruleset,
        activity::ActivityDef,
        creature::{Behaviour, Creature},
        effect::EffectDef,
        findings::{Findings, Spot},
        inventory::{Item, Recipe},
        limits::Limit,
        map::{Terrain, Zone, scenery::Scenery},
        montage::TravelRules,
        names,
        sight::CatalogEntry,
        time::Turn,
        token::TokenId,
    },
    sim::snapshot::{State, TokenState},
};

/// Entries of the rules, each of which replaces the one of its id, and new maps and tokens.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Piece {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) senses: Vec<CatalogEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) conditions: Vec<CatalogEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) terrain: Vec<Terrain>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) zones: Vec<Zone>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) effects: Vec<EffectDef>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) items: Vec<Item>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) recipes: Vec<Recipe>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) activities: Vec<ActivityDef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) travel: Option<TravelRules>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) behaviours: Vec<Behaviour>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) creatures: Vec<Creature>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) scenery: Vec<Scenery>,
    #[serde(skip_serializing)]
    maps: Vec<MapFile>,
    #[serde(skip_serializing)]
    tokens: Vec<TokenFile>,
    #[serde(skip_serializing)]
    party: Option<PartyFile>,
}

/// The game with the piece in `text` laid over it, and any warnings. Problems call it `name`.
pub(crate) fn lay(
    (name, text): (&str, &str),
    game: State,
    folder: &Folder,
) -> Result<(State, Problems), Problems> {
    let (mut problems, mut findings) = (Problems::default(), Findings::default());
    let mut document = Document::new(name, text);
    let piece = document.read::<Piece>(&mut problems);
    let laid = piece.and_then(|piece| piece.lay_over(game, folder, &mut findings));
    document.report(findings, &mut problems);
    problems.around(laid)
}

impl Piece {
    pub(crate) fn with(fill: impl FnOnce(&mut Self)) -> Self {
        let mut piece = Self::default();
        fill(&mut piece);
        piece
    }

    /// Its entries of the rules as text, followed by any other `fields` of a scene.
    pub(crate) fn text_with(&self, fields: &str) -> String {
        let entries = ron::to_string(self).expect("RON can hold every entry of the rules");
        let entries = &entries[1..entries.len() - 1];
        let comma = if entries.is_empty() || fields.is_empty() { "" } else { "," };
        format!("({entries}{comma}{fields})")
    }

    fn lay_over(self, mut game: State, folder: &Folder, findings: &mut Findings) -> Option<State> {
        let Self { senses, conditions, terrain, zones, effects, items, recipes, .. } = self;
        let Self { activities, travel, behaviours, creatures, scenery, .. } = self;
        let layer = Layer {
            senses,
            conditions,
            terrain,
            zones,
            effects,
            items,
            recipes,
            activities,
            travel,
            behaviours,
            creatures,
            scenery,
            ..Layer::default()
        };
        amend(&mut game, layer, findings);
        add_maps(&mut game, &self.maps, findings)?;
        add_tokens(&mut game, self.tokens, folder, findings)?;
        if self.party.is_some() && !game.party.members.is_empty() {
            findings.error(Spot::top("party"), "the game has a party already");
        } else if self.party.is_some() {
            let setting = (&*game.rules, &game.maps);
            game.party = party::build(self.party, setting, &mut game.tokens, findings);
        }
        Some(game)
    }
}

fn amend(game: &mut State, layer: Layer, findings: &mut Findings) {
    for (at, def) in layer.activities.iter().enumerate() {
        let is_changed = game.rules.activity(&def.id).is_ok_and(|old| old != def);
        if let Some(worker) = game.tokens.iter().find(|it| is_changed && it.has_work(&def.id)) {
            let why = format!("{} has begun this work, so it cannot change", worker.token.name);
            findings.error(Spot::top("activities").at(at), why);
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
        for (user, fault) in removal::new_faults(&game.rules, &rules, Severity::Error) {
            findings.error(Spot::default(), format!("{user} would not work: {fault}"));
        }
    }
    game.rules = Arc::new(rules);
}

fn add_maps(game: &mut State, written: &[MapFile], findings: &mut Findings) -> Option<()> {
    if written.is_empty() {
        return Some(());
    }
    findings.accept(Spot::top("maps"), Limit::MAPS.check(game.maps.0.len() + written.len()))?;
    // An encounter's map has to be the last one.
    if game.party.locale.as_ref().is_some_and(|locale| locale.encounter.is_some()) {
        findings.error(Spot::top("maps"), "a map cannot be added during an encounter");
    }
    for (at, written) in written.iter().enumerate() {
        let spot = Spot::top("maps").at(at);
        let mut map = written.build(&game.rules, &spot, findings);
        if names::position(&game.maps.0, &map.id).is_some() {
            findings.error(spot.at("id"), format!("there is already a map \"{}\"", map.id));
        }
        map.lamps.iter_mut().for_each(|lamp| start_now(&mut lamp.ends, game.clock.now()));
        game.maps.0.push(map);
    }
    cast::check_sites(&game.maps, &game.rules, findings);
    Some(())
}

fn add_tokens(
    game: &mut State,
    written: Vec<TokenFile>,
    folder: &Folder,
    findings: &mut Findings,
) -> Option<()> {
    findings.accept(Spot::top("tokens"), Limit::TOKENS.check(game.tokens.len() + written.len()))?;
    let mut names: BTreeSet<_> = game.tokens.iter().map(|it| it.token.name.key()).collect();
    // A scene that has just been read has not counted its tokens yet.
    let after_last = game.tokens.iter().map(|it| it.token.id.0 + 1).max().unwrap_or(0);
    let ids = (game.next_token.0.max(after_last)..).map(TokenId);
    let context = Context { rules: &game.rules, maps: &game.maps, folder };
    for ((at, token), id) in written.into_iter().enumerate().zip(ids) {
        let (spot, name) = (Spot::top("tokens").at(at), &token.name);
        if name.is_empty() {
            findings.error(spot.at("name"), "the name needs a letter or a digit");
        } else if !names.insert(name.key()) {
            findings.error(spot.at("name"), format!("there is already a token \"{name}\""));
        }
        let mut token = token.build(id, &context, &spot, findings);
        token.effects.0.iter_mut().for_each(|it| start_now(&mut it.ends, game.clock.now()));
        game.tokens.push(token);
    }
    Some(())
}

/// A scene's durations count from turn 0.
fn start_now(end: &mut Option<Turn>, now: Turn) {
    *end = end.map(|end| now.plus(end.since(Turn(0))));
}

impl TokenState {
    fn has_work(&self, id: &names::Ident) -> bool {
        self.activity.iter().chain(self.backlog.iter()).any(|work| work.id == *id)
    }
}
