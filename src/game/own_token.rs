//! All about one token, for the viewer who plays it.

use bevy::prelude::*;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::rules::activity::{Backlog, Params};
use crate::rules::creature::Mood;
use crate::rules::sight::{Conditions, Grant, Kind, Origin};
use crate::sim::activity::Job;
use crate::sim::activity::questions::Question;
use crate::sim::clock::waits_for;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

/// Access to a token that the viewer plays. There is no other way for a panel to get one.
#[derive(Clone, Copy, Deref)]
pub(crate) struct OwnToken<'w>(TokenRef<'w>);

impl<'w> OwnToken<'w> {
    pub(crate) fn open(world: &'w World, viewer: &Viewer, id: TokenId) -> Option<Self> {
        TokenRef::of(world, id).filter(|token| viewer.plays(*token)).map(Self)
    }
}

/// A small icon on a token.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Badge {
    pub(crate) name: Ident,
    pub(crate) img: Option<String>,
}

impl Badge {
    /// The badge of a temporary effect: a condition, a blinding, or anything that runs out.
    /// Passive effects have none.
    pub(crate) fn of(effect: &ActiveEffect, rules: &Ruleset) -> Option<Self> {
        let grant = Grant::of(effect, &rules.catalog);
        let is_hindrance = |grant: &Grant| grant.kind == Kind::Condition || grant.entry.blinded;
        let hinders =
            grant.as_ref().is_some_and(is_hindrance) || rules.catalog.stops_a_sense(&effect.name);
        let img = effect.img.clone().or(grant.and_then(|grant| grant.entry.img));
        (hinders || effect.ends.is_some() || effect.held)
            .then(|| Self { name: effect.name.clone(), img })
    }
}

pub(super) fn badges(token: TokenRef) -> Vec<Badge> {
    let effects = token.get::<ActiveEffects>().enabled();
    let conditions = token.get::<Conditions>().iter();
    let lent = conditions.filter(|it| matches!(it.origin, Origin::Zone(_) | Origin::Stat(_)));
    let lent = lent.map(|it| Badge { name: it.name.clone(), img: it.img.clone() });
    effects.filter_map(|effect| Badge::of(effect, token.rules())).chain(lent).collect()
}

/// What anyone who sees a token can tell. The names of its effects are the GM's.
pub(super) fn outward_badges(token: TokenRef) -> Vec<Badge> {
    let badge = |name: &str, img: &str| Badge { name: name.into(), img: Some(img.into()) };
    let catalog = &token.rules().catalog;
    let conditions =
        token.get::<Conditions>().iter().filter(|it| it.origin != Origin::PassiveStealth);
    let entries = conditions.filter_map(|condition| catalog.find(&condition.id));
    let badges = entries.map(|(_, it)| Badge { name: it.label().clone(), img: it.img.clone() });
    let mut badges = Vec::from_iter(badges.dedup());
    let has_light = token.get::<ActiveEffects>().enabled().any(|effect| effect.light.is_some());
    badges.extend(has_light.then(|| badge("Carrying a light", "flame")));
    badges.extend(token.is_asleep().then(|| badge("Asleep", "moon")));
    badges
}

/// All about a token as plain data: the reply of the command `show`.
#[derive(Serialize)]
pub(super) struct TokenReport {
    map: Ident,
    at: Cell,
    elevation: Feet,
    stats: Stats,
    effects: Vec<EffectReport>,
    inventory: Map<String, Value>,
    activity: Option<WorkReport>,
    backlog: Vec<WorkReport>,
    /// The clock waits for the viewer, for this token's sake or another's.
    asking: bool,
    question: Option<Question>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mind: Option<MindReport>,
}

#[derive(Serialize)]
struct EffectReport {
    name: Ident,
    disabled: bool,
    ends: Option<Turn>,
}

#[derive(Serialize)]
struct WorkReport {
    id: Ident,
    moves_left: Moves,
    turns_left: Option<Turns>,
    stalled: Option<String>,
    index: Option<usize>,
    slot: Option<usize>,
    name: Option<Ident>,
    numbers: Vec<i64>,
    strings: Vec<String>,
    at: Option<Cell>,
}

#[derive(Serialize)]
struct MindReport {
    behaviour: Ident,
    mood: Mood,
    belief: Option<Cell>,
}

impl TokenReport {
    pub(super) fn new(token: TokenRef, viewer: &Viewer) -> Self {
        let (position, map) = (token.position(), token.map());
        let believed = PartyRef::around(token).filter(|_| !viewer.is_gm()).map(|it| it.believed());
        let effect = |it: &ActiveEffect| EffectReport {
            name: it.name.clone(),
            disabled: it.disabled,
            ends: it.ends,
        };
        let mind = |it: &Mind| MindReport {
            behaviour: it.behaviour.clone(),
            mood: it.mood,
            belief: it.belief.map(|it| map.grid.cell(it.hex)),
        };
        let stacks = token.get::<Inventory>().iter();
        let report = |work| WorkReport::new(token, work);
        Self {
            map: map.id.clone(),
            at: map.grid.cell(believed.unwrap_or(position.hex)),
            elevation: position.elevation,
            stats: token.live_stats(),
            effects: token.get::<ActiveEffects>().0.iter().map(effect).collect(),
            inventory: stacks.map(|(_, it)| (it.item.to_string(), it.count.into())).collect(),
            activity: token.try_get().map(report),
            backlog: token.get::<Backlog>().iter().map(report).collect(),
            asking: waits_for(token.world, viewer),
            question: Question::of(token, viewer),
            mind: token.try_get().map(mind),
        }
    }
}

impl WorkReport {
    fn new(token: TokenRef, work: &Activity) -> Self {
        let (job, maps) = (Job::new(token, work).ok(), token.world.resource::<Maps>());
        let Params { index, slot, name, numbers, strings, placement, .. } = work.params.clone();
        Self {
            id: work.id.clone(),
            moves_left: work.moves_left,
            turns_left: job.and_then(Job::time_left),
            stalled: job.and_then(Job::stall),
            index,
            slot,
            name,
            numbers,
            strings,
            at: placement.map(|place| maps.get(place.map).grid.cell(place.hex)),
        }
    }
}
