//! The journey as one viewer may know it.

mod cards;
pub(crate) mod commands;
mod party;
mod route;

use bevy::prelude::*;
pub(crate) use cards::{DayCard, latest_cards};
pub(super) use commands::{VERBS, VisitReport};
pub(crate) use party::{HitPoints, MemberView, PartyView};
#[cfg(feature = "gui")]
pub(crate) use route::Route;
use serde::Serialize;

use crate::rules::journey::{Footprint, JourneyDay, Mode, Visit};
use crate::rules::quest::{Quest, QuestEnding};
use crate::sim::party::{PartyRef, parties_of, party_of};
use crate::sim::prelude::*;
use crate::sim::travel::parley::Approach;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JourneyView {
    pub(crate) id: PartyId,
    pub(crate) name: Ident,
    /// What the viewer's commands must say after `with` to mean this party.
    pub(crate) with: Option<Ident>,
    /// The viewer's other parties.
    pub(crate) others: Vec<OtherParty>,
    /// The parties in its hex, whoever's they are.
    pub(crate) company: Vec<Ident>,
    /// What it can do about those whom it has met.
    pub(crate) parley: Vec<Approach>,
    /// It knows of tracks here.
    pub(crate) has_tracks: bool,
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
    /// The settlement that it has stopped in.
    pub(crate) town: Option<TownView>,
    /// Markdown, oldest first.
    pub(crate) rumours: Vec<String>,
    pub(crate) quest: QuestView,
    /// Only while the end of the game is being read.
    pub(crate) totals: Option<JourneyTotals>,
    /// The latest days, oldest first.
    pub(crate) days: Vec<DayCard>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OtherParty {
    pub(crate) id: PartyId,
    pub(crate) name: Ident,
    pub(crate) map: MapId,
    /// As the viewer takes it to be.
    pub(crate) hex: Hex,
    pub(crate) route: Vec<Hex>,
    pub(crate) members: Vec<TokenId>,
}

impl OtherParty {
    fn of(party: PartyRef, viewer: &Viewer) -> Self {
        let hex = if viewer.is_gm() { party.hex } else { party.believed() };
        let route = party.route.iter().map(|step| *step + hex - party.believed()).collect();
        Self {
            id: party.id,
            name: party.label().into(),
            map: party.map,
            hex,
            route,
            members: party.state.members.clone(),
        }
    }
}

/// A settlement, or those who are met on the way and will trade.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TownView {
    pub(crate) name: String,
    pub(crate) money: Option<Ident>,
    pub(crate) wares: Vec<WareView>,
    has_gossiped: bool,
    pub(crate) is_settlement: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct WareView {
    pub(crate) item: Ident,
    pub(crate) price: u32,
    /// What the settlement pays for one.
    pub(crate) offer: u32,
}

impl TownView {
    fn of(party: PartyRef) -> Option<Self> {
        let (met, trade) = (
            party.state.parley.as_ref().filter(|it| it.is_helpful()),
            party.rules.journey.trade.as_ref(),
        );
        let site = party
            .settlement()
            .filter(|_| party.is_lodged() && party.visit.is_none() && met.is_none());
        let name =
            site.map(|site| site.mark().name).or(met.and(trade).map(|_| "Their wares".into()))?;
        let ware = |(item, price): (&Ident, u32)| {
            Some(WareView { item: item.clone(), price, offer: trade?.offer_for(price) })
        };
        Some(Self {
            name,
            is_settlement: site.is_some(),
            money: trade.and_then(|it| Some(party.rules.item(&it.money).ok()?.id.clone())),
            wares: party.wares().filter_map(ware).collect(),
            has_gossiped: party.has_gossiped(),
        })
    }
}

/// The quest without what would give its course away: its perils, its later goals and its victory.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct QuestView {
    /// A player has those that are met, and the next.
    pub(crate) goals: Vec<String>,
    pub(crate) goals_met: usize,
    pub(crate) ending: Option<QuestEnding>,
}

impl QuestView {
    fn new(quest: &Quest, tells_all: bool) -> Self {
        let known = if tells_all { usize::MAX } else { quest.goals_met.saturating_add(1) };
        Self {
            goals: quest.goals.iter().take(known).map(|goal| goal.text.clone()).collect(),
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
        party_of(world, viewer).map(|party| Self::of(party, viewer))
    }

    /// Whether a token is in one of the viewer's parties.
    #[cfg(feature = "gui")]
    pub(crate) fn has_member(&self, id: TokenId) -> bool {
        self.party.has(id)
            || self.others.iter().any(|it| it.map == self.map && it.members.contains(&id))
    }

    pub(crate) fn of(party: PartyRef, viewer: &Viewer) -> Self {
        let (world, is_there) = (party.world, party.witnesses().any(|it| viewer.plays(it)));
        let approaches = Approach::WORDS.map(|(_, approach)| approach).into_iter();
        let quest = world.get_resource::<Quest>();
        // The end of the game tells all.
        let is_over = quest.and_then(|it| it.ending.as_ref()).is_some_and(|ending| !ending.is_read);
        let is_gm = viewer.is_gm() || is_over;
        let drawn = |it: &Footprint| if it.is_corrected && !is_gm { it.hex } else { it.believed };
        let mut trail: Vec<Hex> = party.trail.iter().map(drawn).collect();
        trail.dedup();

        Self {
            id: party.id,
            name: party.label().into(),
            with: party.word_for(viewer),
            others: parties_of(world, viewer)
                .filter(|it| it.id != party.id)
                .map(|it| OtherParty::of(it, viewer))
                .collect(),
            company: party.neighbours().map(|it| it.label().into()).collect(),
            parley: approaches
                .filter(|it| {
                    is_there
                        && party.parley.as_ref().is_some_and(|parley| parley.check(*it).is_ok())
                })
                .collect(),
            has_tracks: party.freshest_tracks().is_some(),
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
            town: TownView::of(party),
            rumours: party.heard.iter().map(|it| it.text.clone()).collect(),
            quest: quest.map(|quest| QuestView::new(quest, is_gm)).unwrap_or_default(),
            totals: is_over.then(|| JourneyTotals::of(party)),
            days: latest_cards(world, viewer, Some(party.id), CARDS_IN_VIEW),
        }
    }
}

/// The whole journey in figures, for the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct JourneyTotals {
    pub(crate) days: u64,
    pub(crate) hexes: u64,
    pub(crate) days_lost: u64,
    pub(crate) encounters: u64,
}

impl JourneyTotals {
    fn of(party: PartyRef) -> Self {
        let is_lost = |day: &&JourneyDay| day.navigation.as_ref().is_some_and(|it| it.lost);
        let checks = party.days().flat_map(|day| &day.encounters);
        Self {
            days: party.days().next_back().map_or(0, |day| day.index.into()),
            hexes: party.days().map(|day| u64::from(day.hexes)).sum(),
            days_lost: party.days().filter(is_lost).count() as u64,
            encounters: checks.filter(|(_, check)| check.meeting.is_some()).count() as u64,
        }
    }
}
