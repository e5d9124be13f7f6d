//! A party and its members, as one viewer may know them.

use bevy::prelude::*;
use itertools::Itertools;
use serde::Serialize;

use crate::rules::journey::load::Gait;
use crate::rules::journey::{SHIFTS, Switches};
use crate::rules::montage::Speed;
use crate::rules::names::listed;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PartyView {
    pub(crate) members: Vec<MemberView>,
    navigator: Option<TokenId>,
    pub(crate) pace: String,
    pub(crate) speed: String,
    pub(crate) switches: Switches,
    /// What it no longer stops for.
    pub(crate) muted: Vec<Cause>,
    /// It is on the road, and not in camp for the night.
    pub(crate) is_marching: bool,
    /// A foe that it perceives is giving chase.
    pub(crate) is_beset: bool,
    /// What the members who are at hand have between them.
    pub(crate) food: u64,
    pub(crate) water: u64,
    /// When each shift of the night begins.
    pub(crate) shifts: [Turn; SHIFTS],
    /// The rations that its beasts eat in a day.
    fodder: u64,
    /// How far it gets in open country, such as `24 miles a day`.
    pub(crate) daily: String,
    /// What it carries, where that counts, and what holds it back, in a few sentences.
    pub(crate) load: Vec<String>,
    pub(crate) counts_load: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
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
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HitPoints {
    pub(crate) left: i64,
    #[serde(rename = "most")]
    pub(crate) max: i64,
}

impl PartyView {
    pub(super) fn new(party: PartyRef, viewer: &Viewer) -> Self {
        let at_hand = party.members().filter(|member| is_at_hand(party, *member, viewer));
        let stock = |item| at_hand.clone().map(|member| u64::from(member.carries(item))).sum();
        let guides = at_hand.clone().filter(|member| !member.is_down());
        let known = party.members().filter(|it| viewer.plays(*it) || !it.is_gm_hidden());
        // These tell of every member's pack and legs.
        let speed =
            party.speed().ok().filter(|_| party.standing().all(|it| is_at_hand(party, it, viewer)));
        let percent = |speed| {
            party.percent_at(speed) * party.pace().map_or(100, |it| it.percent.into()) / 100
        };
        Self {
            fodder: speed.map_or(0, |_| party.fodder()),
            daily: speed.map(|it| it.describe(percent(it))).unwrap_or_default(),
            load: speed.map(|it| load_in_words(party, it)).unwrap_or_default(),
            counts_load: party.counts_load(),
            members: known.map(|it| MemberView::new(party, it, viewer)).collect(),
            navigator: guides.max_by_key(|it| party.merit_as_guide(*it)).map(|guide| guide.id),
            pace: party.state.pace.clone(),
            speed: party.state.speed.clone(),
            switches: party.switches,
            muted: party.muted.clone(),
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

    /// How long so many rations last those who are standing, and their beasts.
    pub(crate) fn days_on(&self, rations: u64) -> u64 {
        rations / self.fodder.saturating_add(self.standing().count().max(1) as u64)
    }

    pub(crate) fn days_of_water(&self) -> u64 {
        self.water / self.standing().count().max(1) as u64
    }
}

fn load_in_words(party: PartyRef, speed: &Speed) -> Vec<String> {
    let burden = party.burden(speed);
    let mut lines = Vec::new();
    if party.counts_load() {
        let room = (burden.room > default())
            .then(|| format!(" Beasts, boats and hirelings can take {}.", burden.room));
        lines.push(format!("The load is {}.{}", burden.load, room.unwrap_or_default()));
    }
    let gaits = Vec::from_iter(party.standing().zip(&burden.gaits));
    let is_telling = |gait: &Gait| {
        gait.feet < gait.unladen
            || speed.by_speed.is_some() && gaits.iter().any(|(_, it)| it.feet > gait.feet)
    };
    lines.extend(match (gaits.iter().min_by_key(|(_, gait)| gait.feet), &burden.laggard) {
        (Some((_, gait)), Some(carrier)) => {
            Some(format!("The {carrier} is the slowest, at {} feet.", gait.feet))
        }
        (Some((_, gait)), _) if !is_telling(gait) => None,
        (Some((_, Gait { feet: 0, .. })), _) => Some("It is too much to move.".into()),
        (slowest, _) => {
            slowest.map(|(it, gait)| format!("{} is the slowest, at {} feet.", it.name, gait.feet))
        }
    });
    lines.extend(
        burden.is_undrawn.then(|| "A cart has no beast to draw it, and so carries nothing.".into()),
    );
    let riders =
        Vec::from_iter(gaits.iter().filter(|(_, gait)| gait.rides).map(|(it, _)| it.name.as_str()));
    lines.extend((!riders.is_empty()).then(|| {
        format!("{} {}.", listed(&riders), if riders.len() == 1 { "rides" } else { "ride" })
    }));
    for (carrier, lands) in &burden.shunned.iter().chunk_by(|(_, carrier)| carrier) {
        let lands = Vec::from_iter(lands.map(|(land, _)| land.as_str()));
        lines.push(format!("The {carrier} needs a road in {}.", listed(&lands)));
    }
    let (most, marched) = (party.rules.journey.rest_after, party.days_marched);
    lines.extend((most > 0 && marched > 0).then(|| match most.saturating_sub(marched) {
        0 => "A day of rest is due.".into(),
        left => format!("A day of rest is due in {}.", Turns::DAY * left.into()),
    }));
    lines
}

/// On the road the members are all together. On a local map, a player has word of only their own.
fn is_at_hand(party: PartyRef, member: TokenRef, viewer: &Viewer) -> bool {
    let is_there = |it: TokenRef| it.map_id() == party.map && party.visit.is_none();
    viewer.plays(member) || is_there(member) && party.witnesses().any(|own| viewer.plays(own))
}

impl MemberView {
    fn new(party: PartyRef, member: TokenRef, viewer: &Viewer) -> Self {
        let is_own = viewer.plays(member);
        let hit_points = member.hp().zip(member.max_hp()).filter(|_| is_own);
        let is_at_hand = is_at_hand(party, member, viewer);
        let duty = |shift| party.duty(member.id, shift).map(|duty| duty.activity.clone());
        Self {
            id: member.id,
            name: member.name.clone(),
            is_standing: !(member.is_down()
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
