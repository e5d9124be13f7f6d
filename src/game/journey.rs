//! The journey as one viewer may know it.

pub(crate) mod cards;
mod commands;
pub(crate) mod party;
pub(crate) mod routes;

use bevy::prelude::*;
pub(crate) use cards::{DayCard, latest_cards};
pub(super) use commands::{VisitReport, VERBS};
pub(crate) use party::{MemberView, PartyView, JourneyTotals};
use serde::Serialize;

use super::Viewer;
use crate::{
    rules::{
        MapId,
        hex::Hex,
        journey::{Footprint, Visit, Mode},
        quest::{QuestEnding, Quest},
    },
    sim::party::PartyRef,
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JourneyView {
    pub(crate) map: MapId,
    pub(crate) party: PartyView,
    pub(crate) mode: Mode,
    /// Where the party thinks it is, or last knew that it was.
    pub(crate) believed: Hex,
    /// Only for the GM.
    pub(crate) truth: Option<Hex>,
    /// False if the viewer is not to know.
    pub(crate) is_lost: bool,
    pub(crate) waypoints: Vec<Hex>,
    pub(crate) route: Vec<Hex>,
    /// The trail as the party has drawn it, and for the GM as it was walked.
    pub(crate) trail: Vec<Hex>,
    pub(crate) true_trail: Vec<Hex>,
    pub(crate) weather: Option<String>,
    pub(crate) visit: Option<Visit>,
    /// The sites here that can be entered.
    pub(crate) doorways: Vec<String>,
    pub(crate) quest: QuestView,
    /// Only while the end of the game is being read.
    pub(crate) totals: Option<JourneyTotals>,
    /// The latest days, oldest first.
    pub(crate) days: Vec<DayCard>,
}

/// The quest without what would give its course away: its perils, its later goals and its victory.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub(crate) struct QuestView {
    /// A player has those that are met, and the next.
    pub(crate) goals: Vec<String>,
    pub(crate) goals_met: usize,
    pub(crate) ending: Option<QuestEnding>,
}

impl QuestView {
    fn new(quest: &Quest, tells_all: bool) -> Self {
        let known = quest.goals.iter().take(if tells_all {
            usize::MAX
        } else {
            quest.goals_met.saturating_add(1)
        });
        Self {
            goals: known.map(|goal| goal.text.clone()).collect(),
            goals_met: quest.goals_met,
            ending: quest.ending.clone(),
        }
    }
}

const CARDS_IN_VIEW: usize = 60;

impl JourneyView {
    /// The waypoints of a route to `hex`: that one alone, or that one after those there are.
    pub(crate) fn waypoints_with(&self, hex: Hex, keeps_others: bool) -> Vec<Hex> {
        self.waypoints.iter().copied().filter(|_| keeps_others).chain([hex]).collect()
    }

    /// None unless the viewer is the GM or plays a member.
    pub(crate) fn new(world: &World, viewer: &Viewer) -> Option<Self> {
        let party = party_of(world, viewer)?;
        let quest = world.get_resource::<Quest>();
        // The end of the game tells all.
        let is_over = quest.and_then(|it| it.ending.as_ref()).is_some_and(|ending| !ending.is_read);
        let is_gm = viewer.is_gm() || is_over;
        let drawn = |it: &Footprint| if it.is_corrected && !is_gm { it.hex } else { it.believed };
        let mut trail: Vec<Hex> = party.trail.iter().map(drawn).collect();
        trail.dedup();

        Some(Self {
            map: party.map,
            party: PartyView::new(party, viewer),
            mode: party.mode,
            believed: party.believed(),
            truth: is_gm.then_some(party.hex),
            is_lost: party.is_told_lost() || is_gm && party.astray.is_some(),
            waypoints: party.waypoints.clone(),
            route: party.route.clone(),
            trail,
            true_trail: party.trail.iter().filter(|_| is_gm).map(|print| print.hex).collect(),
            weather: party.weather().map(|weather| weather.name.clone()),
            visit: party.visit_for(viewer),
            doorways: party.doorways().map(|(site, _)| site.name.to_string()).collect(),
            quest: quest.map(|quest| QuestView::new(quest, is_gm)).unwrap_or_default(),
            totals: is_over.then(|| JourneyTotals::of(party)),
            days: latest_cards(world, viewer, CARDS_IN_VIEW),
        })
    }
}

pub(super) fn party_of<'w>(world: &'w World, viewer: &Viewer) -> Option<PartyRef<'w>> {
    PartyRef::find(world).filter(|party| party.members().any(|member| viewer.plays(member)))
}
