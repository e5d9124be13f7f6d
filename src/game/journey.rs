//! The journey as one viewer may know it.

use bevy::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::Viewer;
use crate::{
    rules::{
        MapId,
        hex::{Cell, Hex},
        journey::{Footprint, JourneyDay, Locale, Mode, Outlook},
        montage::{EncounterCheck, NavigationCheck, WeatherCheck},
        quest::Quest,
        token::TokenId,
    },
    sim::{
        command::{Access, Args, Plan, Planned, Refusal, Reply, Verb},
        travel::PartyRef,
    },
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct JourneyView {
    pub(crate) map: MapId,
    pub(crate) members: Vec<TokenId>,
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
    pub(crate) locale: Option<Locale>,
    /// The sites here that can be entered.
    pub(crate) doorways: Vec<String>,
    pub(crate) quest: Quest,
    /// The latest days, oldest first.
    pub(crate) days: Vec<DayCard>,
}

/// As much of a day as has been played, with the keys of a montage's day.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct DayCard {
    pub(crate) index: u32,
    /// Left out for players, unless they are told when they are lost.
    pub(crate) navigation: Option<NavigationCheck>,
    pub(crate) encounters: Vec<EncounterCheck>,
    pub(crate) weather: Vec<WeatherCheck>,
    pub(crate) hexes: u32,
    pub(crate) narration: String,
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
        let quest = world.get_resource::<Quest>().cloned().unwrap_or_default();
        // The end of the game tells all.
        let is_gm = viewer.is_gm() || quest.ending.as_ref().is_some_and(|ending| !ending.is_read);
        let drawn = |it: &Footprint| if it.is_corrected && !is_gm { it.hex } else { it.believed };
        let mut trail: Vec<Hex> = party.trail.iter().map(drawn).collect();
        trail.dedup();
        let mut days: Vec<_> = cards(party, viewer).rev().take(CARDS_IN_VIEW).collect();
        days.reverse();
        Some(Self {
            map: party.map,
            members: party.state.members.clone(),
            mode: party.mode,
            believed: party.believed(),
            truth: is_gm.then_some(party.hex),
            is_lost: party.is_told_lost() || is_gm && party.astray.is_some(),
            waypoints: party.waypoints.clone(),
            route: party.route.clone(),
            trail,
            true_trail: party.trail.iter().filter(|_| is_gm).map(|print| print.hex).collect(),
            weather: party.weather().map(|weather| weather.name.clone()),
            locale: party.locale.clone(),
            doorways: party.doorways().map(|(site, _)| site.name.to_string()).collect(),
            quest,
            days,
        })
    }
}

pub(super) fn party_of<'w>(world: &'w World, viewer: &Viewer) -> Option<PartyRef<'w>> {
    PartyRef::find(world).filter(|party| party.members().any(|member| viewer.plays(member)))
}

pub(crate) fn cards<'w>(
    party: PartyRef<'w>,
    viewer: &Viewer,
) -> impl DoubleEndedIterator<Item = DayCard> + use<'w> {
    let knows_navigation = viewer.is_gm() || party.switches.tell_lost;
    // When encounters are played out, the dice would tell of those that nobody noticed.
    let knows_checks = viewer.is_gm() || !party.switches.play_encounters;
    party.state.days().map(move |day| DayCard {
        index: day.index,
        navigation: day.navigation.clone().filter(|_| knows_navigation),
        encounters: day
            .encounters
            .iter()
            .take(day.checks_made)
            .filter(|_| knows_checks)
            .map(|(_, it)| it.clone())
            .collect(),
        weather: day.weather.iter().take(day.watches_begun).cloned().collect(),
        hexes: day.hexes,
        narration: narrate(party, day, knows_navigation),
    })
}

fn narrate(party: PartyRef, day: &JourneyDay, knows_navigation: bool) -> String {
    let travel = &party.rules.travel;
    let ground = day.navigation.as_ref().map_or("in camp".into(), |check| {
        let hexes = match day.hexes {
            0 => "under way".into(),
            1 => "1 hex".into(),
            hexes => format!("{hexes} hexes"),
        };
        let speed = travel.speed(&check.speed).map_or("", |speed| &speed.phrase);
        let pace = travel.pace(&check.pace).map_or("", |pace| &pace.phrase);
        [hexes.as_str(), speed, pace].join(" ").trim_end().to_owned()
    });
    let mut sentences = vec![format!("Day {}: {ground}.", day.index)];
    sentences.extend(day.notes.iter().cloned());
    let drift = day.navigation.as_ref().and_then(|check| check.direction.as_ref());
    sentences.extend(drift.filter(|_| knows_navigation).map(|way| format!("Lost, heading {way}.")));
    sentences.join(" ")
}

impl Outlook {
    /// What a forecast of the party's way through `waypoints` rests on: for the GM the true map,
    /// and for anyone else the party's. With no waypoints, it is for the party's own route.
    pub fn new(world: &World, viewer: &Viewer, waypoints: &[Cell]) -> Result<Self, Refusal> {
        let party = party_of(world, viewer).ok_or_else(no_party)?;
        let grid = party.overland().grid;
        let waypoints = match waypoints {
            [] => party.waypoints.clone(),
            cells => cells.iter().map(|cell| grid.locate(*cell)).collect::<Result<_, _>>()?,
        };
        crate::rules::limits::Limit::WAYPOINTS.check(waypoints.len())?;
        let (tiles, from) = match viewer {
            Viewer::Gm => (party.overland().tiles.clone(), party.hex),
            _ => (party.chart(), party.believed()),
        };
        let route = party.country(&tiles)?.route(from, &waypoints).map_err(Refusal::NotNow)?;
        if route.is_empty() {
            return Err(Refusal::NotNow("there is no route to forecast: say where to".into()));
        }
        Ok(Self {
            rules: party.rules.0.clone(),
            grid,
            tiles,
            speed: party.speed()?.clone(),
            navigator: party.guidance(),
            percent: party.percent(),
            mouths: party.standing().count() as u32,
            from,
            waypoints,
            route,
        })
    }
}

fn no_party() -> Refusal {
    Refusal::NotNow("there is no party of yours on an overland map".into())
}

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "journey",
        summary: "Replies with where the party is, its route, its supplies and each day so far.",
        access: Access::Anyone,
        plan: journey,
    },
    Verb {
        usage: "forecast [COL,ROW…]",
        summary: "Replies with the odds of a route at each pace.",
        access: Access::Anyone,
        plan: forecast,
    },
];

fn journey(world: &World, args: &mut Args) -> Planned {
    let known = party_of(world, args.issuer).zip(JourneyView::new(world, args.issuer));
    let (party, view) = known.ok_or_else(no_party)?;
    let grid = party.overland().grid;
    let cells = |hexes: &[Hex]| hexes.iter().map(|hex| grid.cell(*hex)).collect::<Vec<_>>();
    let is_withheld = view.is_lost && view.truth.is_none();
    let reply = Reply::default()
        .with("mode", view.mode)
        .with("at", (!is_withheld).then(|| grid.cell(view.truth.unwrap_or(view.believed))))
        .with("believed", grid.cell(view.believed))
        .with("lost", view.is_lost)
        .with("members", party.members().map(|member| member.name).collect::<Vec<_>>())
        .with("navigator", party.guide().map(|guide| guide.name))
        .with("pace", &party.state.pace)
        .with("speed", &party.state.speed)
        .with("route", cells(&view.route))
        .with("trail", cells(&view.trail))
        .with("true_trail", cells(&view.true_trail))
        .with("weather", view.weather)
        .with("food", party.stock(&party.rules.journey.food))
        .with("water", party.stock(&party.rules.journey.water))
        .with("question", party.question())
        .with("locale", view.locale.map(|locale| describe(party, locale)))
        .with("sites", view.doorways)
        .with("goals_met", view.quest.goals_met)
        .with("ending", view.quest.ending.map(|it| json!({"won": it.is_won, "text": it.text})))
        .with("days", cards(party, args.issuer).collect::<Vec<_>>());
    Ok(Plan::Answer(reply))
}

fn describe(party: PartyRef, Locale { name, encounter, .. }: Locale) -> serde_json::Value {
    let (ours, theirs) = encounter.map(|it| (it.ours, it.theirs)).unzip();
    json!({
        "name": name,
        "noticed": ours.as_ref().map(|it| it.has_noticed),
        "was_noticed": theirs.as_ref().map(|it| it.has_noticed),
        "why": ours.into_iter().chain(theirs).map(|it| it.why).collect::<Vec<_>>(),
        "beset": party.is_beset(),
    })
}

fn forecast(world: &World, args: &mut Args) -> Planned {
    let grid = party_of(world, args.issuer).ok_or_else(no_party)?.overland().grid;
    let mut waypoints = Vec::new();
    while !args.is_empty() {
        waypoints.push(grid.cell(args.hex(grid)?));
    }
    let forecast = Outlook::new(world, args.issuer, &waypoints)?.forecast();
    let reply = Reply::default().with("hexes", forecast.hexes).with("trips", forecast.trips);
    Ok(Plan::Answer(reply.with("paces", forecast.paces)))
}
