//! Commands that ask about the journey, and what a forecast of it rests on.

use bevy::prelude::*;
use serde_json::json;

use super::{JourneyView, cards, party_of};
use crate::{
    game::Viewer,
    rules::{
        hex::{Cell, Hex},
        journey::{Locale, Outlook},
        limits::Limit,
    },
    sim::{
        command::{Access, Args, Plan, Planned, Refusal, Reply, Verb},
        travel::PartyRef,
    },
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
        let (tiles, from) = match viewer {
            Viewer::Gm => (party.overland().tiles.clone(), party.hex),
            _ => (party.known_tiles(), party.believed()),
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
            fitness: party.fitness_ahead(),
            is_hampered: party.is_hampered,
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
        .with("question", party.question(args.issuer))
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
