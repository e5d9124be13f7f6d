//! The journey as one viewer may know it: the party, the card of each day, and the routes that
//! could be taken.

pub(crate) mod commands;

use bevy::prelude::*;
pub(super) use commands::{VERBS, VisitReport};
use itertools::Itertools;
use serde::Serialize;

use super::plan;
use crate::rules::hex::Chunks;
use crate::rules::journey::load::Gait;
use crate::rules::journey::{
    CardPosition, Footprint, JourneyDay, Mode, Rolled, SHIFTS, Switches, Visit,
};
use crate::rules::montage::procedure::CheckMade;
use crate::rules::montage::{EncounterCheck, NavigationCheck, Speed, WeatherCheck};
use crate::rules::names::listed;
use crate::rules::quest::{Quest, QuestEnding};
use crate::sim::party::{PartyRef, parties_of, party_of};
use crate::sim::prelude::*;
use crate::sim::tokens::players::{Player, Players};
use crate::sim::travel::members::{PartyField, SetParty};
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

/// The whole journey in figures, for the end of the game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct JourneyTotals {
    pub(crate) days: u64,
    pub(crate) hexes: u64,
    pub(crate) days_lost: u64,
    pub(crate) encounters: u64,
}

impl PartyView {
    fn new(party: PartyRef, viewer: &Viewer) -> Self {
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

/// As much of a day as has been played, with the keys of a montage's day.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct DayCard {
    /// The clock's number for the day.
    pub(crate) index: i64,
    /// Left out for players, unless they are told when they are lost.
    pub(crate) navigation: Option<NavigationCheck>,
    /// The GM's alone, as they tell of creatures that nobody noticed, and what those were doing.
    pub(crate) encounters: Vec<EncounterCheck>,
    pub(crate) weather: Vec<WeatherCheck>,
    /// The GM has all those with rows, and a player the open ones.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) checks: Vec<CheckMade>,
    pub(crate) hexes: u32,
    pub(crate) narration: String,
}

/// At most so many cards, oldest first. A player has those of the days that they were with a party.
/// With a party that is `shown`, the cards of the viewer's other parties are left out.
pub(crate) fn latest_cards(
    world: &World,
    viewer: &Viewer,
    shown: Option<PartyId>,
    most: usize,
) -> Vec<DayCard> {
    let player = viewer
        .player(world)
        .and_then(|name| world.resource::<Players>().get(name))
        .filter(|_| *viewer != Viewer::Everyone);
    let own = Vec::from_iter(parties_of(world, viewer).map(|party| party.id));
    let mut cards = Vec::new();
    for party in PartyRef::past_and_present(world) {
        let is_read = match (own.contains(&party.id), shown) {
            (true, _) => shown.is_none_or(|id| id == party.id),
            (false, None) if viewer.is_gm() => true,
            (false, _) => player.is_some(),
        };
        let count = party.past.len() + usize::from(party.today.is_some());
        let days = (0..count).rev().zip(party.state.days().rev()).take_while(|_| is_read);
        let days =
            days.filter(|(at, _)| player.is_none_or(|player| player.was_there_on(party.id, *at)));
        cards.extend(
            days.take(most)
                .map(|(at, day)| ((day.dawn, party.id, at), card(party, viewer, player, at, day))),
        );
    }
    cards.sort_by_key(|(order, _)| *order);
    cards.drain(cards.len().saturating_sub(most)..).map(|(_, card)| card).collect()
}

fn card(
    party: PartyRef,
    viewer: &Viewer,
    player: Option<&Player>,
    at: usize,
    day: &JourneyDay,
) -> DayCard {
    let index = party.clock().at(day.dawn.max(Turn(0))).day_in(&party.rules.daylight);
    let navigation = day.navigation.clone().filter(|_| viewer.is_gm() || party.switches.tell_lost);
    let drift = navigation.as_ref().and_then(|check| check.direction.as_ref());
    let whose = if party.name.is_empty() { String::new() } else { format!("{}, ", party.name) };
    let mut sentences = vec![format!("Day {index}: {whose}{}.", ground_covered(party, day))];
    sentences.extend(drift.map(|way| format!("Lost, heading {way}.")));
    let notes = day.notes_for(viewer.reader(party.world)).enumerate();
    let notes = notes.filter(|(note, _)| {
        player.is_none_or(|it| it.was_there(party.id, CardPosition(at, *note)))
    });
    sentences.extend(notes.map(|(_, text)| text.clone()).filter(|text| !text.is_empty()));
    let is_told = |made: &&CheckMade| {
        viewer.is_gm() || party.rules.travel.check_called(&made.check).is_some_and(|it| it.open)
    };
    let checks = day.encounters.iter().take(day.checks_made).filter(|_| viewer.is_gm());
    DayCard {
        index,
        navigation,
        encounters: checks.map(|(_, check)| check.clone()).collect(),
        weather: day.weather.iter().take(day.watches_begun).cloned().collect(),
        checks: day.checks.iter().filter(is_told).cloned().collect(),
        hexes: day.hexes,
        narration: sentences.join(" "),
    }
}

fn ground_covered(party: PartyRef, day: &JourneyDay) -> String {
    let waiting = party.state.rulings.iter().find_map(|it| match &it.rolled {
        Rolled::Navigation(check)
            if party.today.as_ref().is_some_and(|it| it.index == day.index) =>
        {
            Some(check)
        }
        _ => None,
    });
    let (Some(check), travel) = (day.navigation.as_ref().or(waiting), &party.rules.travel) else {
        return "in camp".into();
    };
    let hexes = match day.hexes {
        0 => "under way".into(),
        1 => "1 hex".into(),
        hexes => format!("{hexes} hexes"),
    };
    let speed = travel.speed(&check.speed).map_or("", |speed| &speed.phrase);
    let pace = travel.pace(&check.pace).map_or("", |pace| &pace.phrase);
    [hexes.as_str(), speed, pace].join(" ").trim_end().to_owned()
}

/// A route that the command `route` would accept.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Route {
    pub(crate) steps: Vec<Hex>,
    /// The speed that the party must change to first, if its own cannot get there.
    pub(crate) new_speed: Option<String>,
}

impl Route {
    /// The way through these waypoints, or why `issuer` would be refused it.
    pub(crate) fn through(
        party: PartyRef,
        issuer: &Viewer,
        waypoints: &[Hex],
    ) -> Result<Self, String> {
        let at = |speed: &Speed| {
            let steps = party.plot_for(issuer, speed, waypoints)?;
            let new_speed = (speed.id != party.state.speed).then(|| speed.id.clone());
            Ok(Self { steps, new_speed })
        };
        let at_another = |why| other_speeds(party, issuer).find_map(|it| at(it).ok()).ok_or(why);
        party.speed().and_then(at).or_else(at_another)
    }

    /// Another speed, if the party's own map shows that it would make better time to its waypoints.
    pub(crate) fn quicker_speed<'w>(party: PartyRef<'w>, issuer: &Viewer) -> Option<&'w Speed> {
        party.route.first()?;
        let now = rough_days(party, &party.route, party.speed().ok()?);
        let chart = party.known_tiles();
        other_speeds(party, issuer).find(|speed| {
            let country = party.country_at(speed, &chart);
            let way = country.route(party.believed(), &party.waypoints);
            way.is_ok_and(|steps| {
                is_charted(&steps, &chart) && rough_days(party, &steps, speed) < now
            })
        })
    }

    /// The command that changes the party's speed.
    pub(crate) fn speed_command(speed: &str) -> SetParty {
        SetParty { field: PartyField::Speed(speed.into()) }
    }
}

/// Those that the party could change to now.
fn other_speeds<'w>(party: PartyRef<'w>, issuer: &Viewer) -> impl Iterator<Item = &'w Speed> {
    let others = party.rules.travel.speeds.iter().filter(move |it| it.id != party.state.speed);
    others.filter(move |it| {
        plan(
            party.world,
            &AnyCommand::from(Route::speed_command(&it.id))
                .with_party(party.word_for(issuer).as_ref()),
            issuer,
        )
        .is_ok()
    })
}

fn rough_days(party: PartyRef, steps: &[Hex], speed: &Speed) -> u64 {
    let ground = steps.len() as u64 * u64::from(speed.ground_a_hex(party.overland().grid.scale));
    (100 * ground).div_ceil(
        (u64::from(speed.ground(speed.hexes)) * u64::from(party.percent_at(speed))).max(1),
    )
}

fn is_charted(steps: &[Hex], chart: &Chunks<Tile>) -> bool {
    steps.iter().all(|hex| chart.get(*hex).is_known())
}
