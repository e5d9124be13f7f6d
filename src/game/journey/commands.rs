//! Commands that ask about the journey, and what a forecast of it rests on.

use bevy::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::{JourneyView, latest_cards, party_of};
use crate::{
    game::Viewer,
    rules::{
        hex::{Cell, Hex},
        journey::{Landmark, Locale, Notice, Outlook},
        limits::Limit,
        map::Mark,
    },
    sim::command::{Access, Args, Plan, Planned, Refusal, Reply, Verb},
};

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
        Limit::WAYPOINTS.check(waypoints.len())?;
        let (chart, speed) = (party.known_tiles(), party.speed()?);
        let (tiles, from) = match viewer {
            Viewer::Gm => (party.overland().tiles.clone(), party.hex),
            _ => (chart.clone(), party.believed()),
        };
        let open_route = party.country(&tiles)?.route(from, &waypoints).map_err(Refusal::NotNow)?;
        if open_route.is_empty() {
            return Err(Refusal::NotNow("there is no route to forecast: say where to".into()));
        }
        let plotted =
            viewer.is_gm().then(|| party.country(&chart).ok()?.route(from, &waypoints).ok());
        let landmark = |mark: Mark| {
            // Players are not told from how far a site shows.
            let site = party
                .overland()
                .sites_at(mark.hex)
                .filter(|_| viewer.is_gm())
                .filter_map(|it| it.seen_from);
            let range = site.max().unwrap_or(0);
            mark.icon.is_some().then_some(Landmark { hex: mark.hex, range, is_known: true })
        };
        let to_be_found =
            party.overland().sites.iter().filter(|_| viewer.is_gm()).filter_map(|site| {
                Some(Landmark { hex: site.hex, range: site.seen_from?, is_known: false })
            });
        Ok(Self {
            rules: party.rules.0.clone(),
            grid,
            landmarks: party.marks().into_iter().filter_map(landmark).chain(to_be_found).collect(),
            speed: speed.clone(),
            company: party.company(),
            is_hampered: party.is_hampered,
            route: plotted.flatten().unwrap_or_else(|| open_route.clone()),
            tiles,
            chart,
            from,
            waypoints,
            open_route,
        })
    }
}

fn no_party() -> Refusal {
    Refusal::NotNow("there is no party of yours on an overland map".into())
}

pub(in crate::game) const VERBS: &[Verb] = &[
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
        .with("members", Vec::from_iter(view.party.members.iter().map(|member| &member.name)))
        .with("navigator", view.party.navigator().map(|guide| &guide.name))
        .with("pace", &view.party.pace)
        .with("speed", &view.party.speed)
        .with("route", cells(&view.route))
        .with("trail", cells(&view.trail))
        .with("true_trail", cells(&view.true_trail))
        .with("weather", view.weather)
        .with("food", view.party.food)
        .with("water", view.party.water)
        .with("question", party.question(args.issuer))
        .with("locale", view.locale.map(|locale| LocaleReport::new(&locale, view.party.is_beset)))
        .with("sites", view.doorways)
        .with("goals_met", view.quest.goals_met)
        .with("ending", view.quest.ending.map(|it| json!({"won": it.is_won, "text": it.text})))
        .with("days", latest_cards(world, args.issuer, usize::MAX));
    Ok(Plan::Answer(reply))
}

/// A local map that the party is on, under the keys of the command `journey`.
#[derive(Serialize)]
pub(in crate::game) struct LocaleReport {
    name: String,
    noticed: Option<bool>,
    was_noticed: Option<bool>,
    why: Vec<String>,
    beset: bool,
}

impl LocaleReport {
    pub(in crate::game) fn new(Locale { name, encounter, .. }: &Locale, beset: bool) -> Self {
        let told = |notice: &&Notice| !notice.why.is_empty();
        let (ours, theirs) = encounter.as_ref().map(|it| (&it.ours, &it.theirs)).unzip();
        Self {
            name: name.clone(),
            noticed: ours.map(|it| it.has_noticed),
            was_noticed: theirs.filter(told).map(|it| it.has_noticed),
            why: ours.into_iter().chain(theirs).filter(told).map(|it| it.why.clone()).collect(),
            beset,
        }
    }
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
