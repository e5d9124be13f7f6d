//! One of the seat's own tokens as plain data: its wounds, senses, effects, pack and work.

use serde::Serialize;

use super::{Art, Image};
use crate::game::journey::HitPoints;
use crate::rules::activity::Backlog;
use crate::rules::sight::{Conditions, Grant, Origin, Senses};
use crate::sim::activity::Job;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;
use crate::sim::tokens::Portrait;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SheetData {
    name: Ident,
    image: Option<Image>,
    map: Ident,
    at: Cell,
    down: bool,
    hit_points: Option<HitPoints>,
    armour: i64,
    passive_perception: i64,
    senses: Vec<TraitData>,
    effects: Vec<TraitData>,
    pack: Vec<ItemData>,
    work: Option<WorkData>,
    /// Work that is set aside, oldest first.
    backlog: Vec<WorkData>,
}

/// A sense with its range, or an effect with the time that it has left.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TraitData {
    name: Ident,
    image: Option<Image>,
    detail: Option<String>,
    works: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ItemData {
    item: Ident,
    image: Option<Image>,
    count: u32,
    unit: String,
    usable: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WorkData {
    text: String,
    image: Option<Image>,
    percent: Option<u8>,
    time_left: Option<String>,
    stalled: Option<String>,
    /// It is the token's part in the party's travel.
    journey: bool,
}

impl SheetData {
    pub(super) fn new(token: TokenRef, viewer: &Viewer, art: &mut Art) -> Self {
        let believed = PartyRef::around(token).filter(|_| !viewer.is_gm()).map(|it| it.believed());
        Self {
            name: token.name.clone(),
            image: art.show(&token.get::<Portrait>().0),
            map: token.map().id.clone(),
            at: token.map().grid.cell(believed.unwrap_or(token.hex())),
            down: token.is_down(),
            hit_points: token
                .hp()
                .map(|left| HitPoints { left, max: token.max_hp().unwrap_or(left) }),
            armour: token.fighting_stat(&token.rules().conflict.armour),
            passive_perception: token.get::<Senses>().passive_perception,
            senses: senses(token, art),
            effects: effects(token, art),
            pack: pack(token, art),
            work: token.try_get().map(|work| WorkData::new(token, work, art)),
            backlog: token
                .get::<Backlog>()
                .iter()
                .map(|it| WorkData::new(token, it, art))
                .collect(),
        }
    }
}

fn senses(token: TokenRef, art: &mut Art) -> Vec<TraitData> {
    let senses = token.get::<Senses>();
    Vec::from_iter(senses.iter().map(|sense| TraitData {
        name: sense.name.clone(),
        image: art.show(&sense.img),
        detail: sense.range.map(|range| range.to_string()),
        works: senses.working().any(|working| working == sense),
    }))
}

/// An effect that only gives a sense for good is among the senses already.
fn effects(token: TokenRef, art: &mut Art) -> Vec<TraitData> {
    let (now, senses) = (token.world.resource::<Clock>().now(), token.get::<Senses>());
    let is_sense =
        |it: &ActiveEffect| it.ends.is_none() && senses.iter().any(|own| own.name == it.name);
    let own = token.get::<ActiveEffects>().0.iter().filter(|it| !is_sense(it));
    let mut effects = Vec::from_iter(own.map(|effect| {
        let of_catalog = || Grant::of(effect, &token.rules().catalog)?.entry.img;
        TraitData {
            name: effect.name.clone(),
            image: art.show(&effect.img.clone().or_else(of_catalog)),
            detail: effect.ends.map(|end| format!("{} left", end.since(now))),
            works: !effect.disabled,
        }
    }));
    let conditions = token.get::<Conditions>().iter();
    let lent = conditions.filter(|it| matches!(it.origin, Origin::Zone(_) | Origin::Stat(_)));
    effects.extend(lent.map(|it| TraitData {
        name: it.name.clone(),
        image: art.show(&it.img),
        detail: None,
        works: true,
    }));
    effects
}

fn pack(token: TokenRef, art: &mut Art) -> Vec<ItemData> {
    Vec::from_iter(token.get::<Inventory>().iter().map(|(_, stack)| {
        let item = token.rules().item(&stack.item).ok();
        ItemData {
            item: stack.item.clone(),
            image: item.and_then(|item| art.show(&item.img)),
            count: stack.count,
            unit: item.map(|item| item.unit.clone()).unwrap_or_default(),
            usable: item.is_some_and(|item| item.grants.is_some()),
        }
    }))
}

impl WorkData {
    fn new(token: TokenRef, work: &Activity, art: &mut Art) -> Self {
        let job = Job::new(token, work).ok();
        Self {
            text: job.map_or_else(|| work.id.to_string(), Job::describe),
            image: job.and_then(|job| art.show(&job.def.img)),
            percent: job.and_then(Job::percent_done),
            time_left: job.and_then(Job::time_left).map(|left| left.to_string()),
            stalled: job.and_then(Job::stall),
            journey: work.id == token.rules().journey.activity,
        }
    }
}
