//! The party's members and its standing orders, as one viewer may know them.

use serde::Serialize;

use crate::{
    game::Viewer,
    rules::{
        journey::{JourneyDay, SHIFTS, Switches},
        names::Ident,
        stats::{StatPath, Stats},
        time::Turn,
        token::TokenId,
    },
    sim::{party::PartyRef, tokens::TokenRef},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PartyView {
    pub(crate) members: Vec<MemberView>,
    navigator: Option<TokenId>,
    pub(crate) pace: String,
    pub(crate) speed: String,
    pub(crate) switches: Switches,
    /// It is on the road, and not in camp for the night.
    pub(crate) is_marching: bool,
    /// A foe that it perceives is giving chase.
    pub(crate) is_beset: bool,
    /// What the members who are at hand have between them.
    pub(crate) food: u64,
    pub(crate) water: u64,
    /// When each shift of the night begins.
    pub(crate) shifts: [Turn; SHIFTS],
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct MemberView {
    #[serde(skip)]
    pub(crate) id: TokenId,
    pub(crate) name: Ident,
    pub(crate) is_standing: bool,
    /// Its modifier to navigation checks.
    pub(crate) navigation: i64,
    /// Its activity in each shift of the night.
    pub(crate) duties: [Option<Ident>; SHIFTS],
    /// These two are only for whoever plays it.
    pub(crate) hit_points: Option<HitPoints>,
    pub(crate) exhaustion: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct HitPoints {
    pub(crate) left: i64,
    pub(crate) max: i64,
}

/// The whole journey in figures, for the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct JourneyTotals {
    pub(crate) days: u64,
    pub(crate) hexes: u64,
    pub(crate) days_lost: u64,
    pub(crate) encounters: u64,
}

impl PartyView {
    pub(super) fn new(party: PartyRef, viewer: &Viewer) -> Self {
        let at_hand = party.members().filter(|member| is_at_hand(party, *member, viewer));
        let stock = |item| at_hand.clone().map(|member| u64::from(member.carries(item))).sum();
        let guides = at_hand.clone().filter(|member| !member.is_down());
        Self {
            members: party
                .members()
                .filter(|it| viewer.plays(*it) || !it.is_gm_hidden())
                .map(|it| MemberView::new(party, it, viewer))
                .collect(),
            navigator: guides
                .max_by_key(|member| party.merit_as_guide(*member))
                .map(|guide| guide.id),
            pace: party.state.pace.clone(),
            speed: party.state.speed.clone(),
            switches: party.switches,
            is_marching: party.is_marching,
            is_beset: party.seems_beset_to(viewer),
            food: stock(&party.rules.journey.food),
            water: stock(&party.rules.journey.water),
            shifts: std::array::from_fn(|shift| party.timetable().shift_start(shift)),
        }
    }

    pub(crate) fn has(&self, id: TokenId) -> bool {
        self.members.iter().any(|member| member.id == id)
    }

    pub(crate) fn standing(&self) -> impl Iterator<Item = &MemberView> {
        self.members.iter().filter(|member| member.is_standing)
    }

    pub(crate) fn navigator(&self) -> Option<&MemberView> {
        self.members.iter().find(|member| Some(member.id) == self.navigator)
    }

    /// How long so many rations last those who are standing.
    pub(crate) fn days_on(&self, rations: u64) -> u64 {
        rations / self.standing().count().max(1) as u64
    }
}

/// On the road the members are all together. On a local map, a player has word of only their own.
fn is_at_hand(party: PartyRef, member: TokenRef, viewer: &Viewer) -> bool {
    let is_there = |it: TokenRef| it.position().map == party.map && party.visit.is_none();
    viewer.plays(member) || is_there(member) && party.witnesses().any(|own| viewer.plays(own))
}

impl MemberView {
    fn new(party: PartyRef, member: TokenRef, viewer: &Viewer) -> Self {
        let (stats, is_own) = (member.get::<Stats>(), viewer.plays(member));
        let hit_points = stats.get(&StatPath::hp()).zip(member.max_hp()).filter(|_| is_own);
        let is_at_hand = is_at_hand(party, member, viewer);
        let duty = |shift| party.duty(member.id, shift).map(|duty| duty.activity.clone());
        Self {
            id: member.id,
            name: member.name.clone(),
            is_standing: !(stats.is_down()
                && (is_at_hand || viewer.tokens(party.world).any(|own| own.sees(member)))),
            navigation: if is_at_hand { member.stat(&party.rules.journey.navigation) } else { 0 },
            duties: std::array::from_fn(duty),
            hit_points: hit_points.map(|(left, max)| HitPoints { left, max }),
            exhaustion: is_own.then(|| party.exhaustion(member)),
        }
    }
}

impl HitPoints {
    /// From 0 to 1.
    pub(crate) fn share(self) -> f32 {
        self.left as f32 / self.max.max(1) as f32
    }
}

impl JourneyTotals {
    pub(super) fn of(party: PartyRef) -> Self {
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
