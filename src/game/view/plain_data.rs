//! All that one seat is shown, as plain data: the reply of the command `view`.
//!
//! It is made of [`View`]s and of the seat's own sheets. Positions are columns and rows, tokens go by
//! the viewer's handles, and no id of a token or a map is in it, as those count what is hidden.

use std::collections::HashMap;

use bevy::prelude::*;
use itertools::Itertools;
use serde::Serialize;

use super::{Identity, LogLine, TokenView, View};
use crate::game::Campaign;
use crate::game::journey::{
    DayCard, JourneyTotals, JourneyView, MemberView, QuestView, VisitReport,
};
use crate::game::own_token::{Badge, TokenReport};
use crate::rules::acquaintance::Handle;
use crate::rules::creature::Mood;
use crate::rules::journey::{Mode, compass};
use crate::rules::map::background::Background;
use crate::rules::map::{Colour, Links, Pattern};
use crate::rules::time::TimeOfDay;
use crate::sim::activity::questions::Question;
use crate::sim::party::party_of;
use crate::sim::prelude::*;

#[derive(Serialize)]
pub(crate) struct SeatView {
    seat: String,
    title: String,
    turn: Turn,
    day: i64,
    time: TimeOfDay,
    /// The party's overland map, and each that one of the seat's tokens is on.
    maps: Vec<MapData>,
    /// Of the seat's own tokens.
    sheets: Vec<TokenDetails>,
    parties: Vec<PartyData>,
    questions: Vec<Question>,
    log: Vec<LogLine>,
}

#[derive(Serialize)]
struct TokenDetails {
    name: Ident,
    #[serde(flatten)]
    report: TokenReport,
}

impl SeatView {
    pub(crate) fn new(world: &World, viewer: &Viewer) -> Self {
        let (clock, rules, maps) =
            (world.resource::<Clock>(), world.resource::<Rules>(), world.resource::<Maps>());
        let own = viewer.tokens(world).map(|token| token.map_id());
        let all = maps.iter().map(|(id, _)| id).filter(|_| viewer.is_gm());
        let overland = party_of(world, viewer).map(|party| party.map);
        let shown = overland.into_iter().chain(all).chain(own).unique();
        let map_data = |id| MapData::new(&maps.get(id).id, &View::new(world, viewer, id), rules);
        let party_data = |journey: JourneyView| PartyData::new(maps.get(journey.map), journey);
        let details = |token: TokenRef| TokenDetails {
            name: token.name.clone(),
            report: TokenReport::new(token, viewer),
        };
        Self {
            seat: viewer.word(world),
            title: world.resource::<Campaign>().name.clone(),
            turn: clock.now(),
            day: clock.day_in(&rules.daylight),
            time: clock.time_of_day(),
            maps: shown.map(map_data).collect(),
            sheets: viewer.tokens(world).map(details).collect(),
            parties: JourneyView::new(world, viewer).map(party_data).into_iter().collect(),
            questions: Question::open_for(world, viewer),
            log: super::builder::latest(world, viewer),
        }
    }
}

#[derive(Serialize)]
struct MapData {
    name: Ident,
    grid: Grid,
    timed: bool,
    background: Option<Background>,
    /// Each way that a known hex looks, once.
    looks: Vec<LookData>,
    runs: Vec<HexRun>,
    /// Unexplored hexes that show as magical darkness.
    murk: Vec<Cell>,
    lights: Vec<MapPlace>,
    marks: Vec<MapPlace>,
    notes: Vec<MapPlace>,
    tokens: Vec<TokenData>,
}

/// Known hexes that follow each other in a row, each as its place among the looks.
#[derive(Serialize)]
struct HexRun {
    from: Cell,
    looks: Vec<usize>,
}

#[derive(Serialize)]
struct LookData {
    terrain: Ident,
    colour: Colour,
    pattern: Pattern,
    fog: FogState,
    /// Only for a hex in view.
    light: Option<Light>,
    zones: Vec<Ident>,
    /// The sides that each leaves by, clockwise from 0 in the north or the north-east.
    road: Vec<usize>,
    river: Vec<usize>,
}

#[derive(Serialize)]
struct MapPlace {
    at: Cell,
    name: String,
    icon: Option<String>,
}

impl MapData {
    fn new(name: &Ident, view: &View, rules: &Ruleset) -> Self {
        let cell = |hex| view.grid.cell(hex);
        let place = |hex, name: &str, icon| MapPlace { at: cell(hex), name: name.into(), icon };
        let (looks, runs) = ground(view, rules);
        let mut tokens = Vec::from_iter(view.tokens.iter().map(|it| TokenData::new(it, view)));
        tokens.sort_by_key(|token| (token.seen.is_none(), token.seen.as_ref().map(|it| it.handle)));
        Self {
            name: name.clone(),
            grid: view.grid,
            timed: view.is_timed,
            background: view.background.clone(),
            looks,
            runs,
            murk: view.murk.iter().map(cell).collect(),
            lights: view.lamps.iter().map(|(hex, name)| place(*hex, name.as_str(), None)).collect(),
            marks: view.marks.iter().map(|it| place(it.hex, &it.name, it.icon.clone())).collect(),
            notes: view.notes.iter().map(|it| place(it.hex, &it.text, None)).collect(),
            tokens,
        }
    }
}

fn ground(view: &View, rules: &Ruleset) -> (Vec<LookData>, Vec<HexRun>) {
    let known =
        view.tiles.iter().filter(|(_, tile)| tile.is_known()).map(|(hex, _)| view.grid.cell(hex));
    let (mut looks, mut numbers, mut runs) = (Vec::new(), HashMap::new(), Vec::<HexRun>::new());
    for (row, col) in known.map(|cell| (cell.row, cell.col)).sorted_unstable() {
        let (cell, hex) = (Cell { col, row }, view.grid.unbounded(Cell { col, row }));
        let (tile, fog) = (Tile { revision: 0, ..view.tiles.get(hex) }, view.fog(hex));
        let Some(terrain) = rules.terrain_of(tile) else { continue };
        let light = (fog == FogState::InView).then(|| view.light(hex, rules));
        let number = *numbers.entry((tile, fog, light.map(|it| it as u8))).or_insert_with(|| {
            let sides = |links: Links| {
                compass(view.grid.orientation).into_iter().positions(|it| links.runs(it)).collect()
            };
            looks.push(LookData {
                terrain: terrain.id.clone(),
                colour: terrain.colour,
                pattern: terrain.pattern,
                fog,
                light,
                zones: rules.zones_of(tile).of(&rules.zones).map(|zone| zone.id.clone()).collect(),
                road: sides(tile.road),
                river: sides(tile.river),
            });
            looks.len() - 1
        });
        let end_of = |run: &HexRun| (run.from.row, run.from.col + run.looks.len() as i32);
        match runs.last_mut().filter(|run| end_of(run) == (row, col)) {
            Some(run) => run.looks.push(number),
            None => runs.push(HexRun { from: cell, looks: vec![number] }),
        }
    }
    (looks, runs)
}

#[derive(Serialize)]
struct TokenData {
    at: Cell,
    image: Option<String>,
    /// A token that is only sensed has none of it.
    #[serde(flatten)]
    seen: Option<SeenData>,
}

#[derive(Serialize)]
struct SeenData {
    handle: Handle,
    name: Ident,
    disposition: Disposition,
    elevation: Feet,
    own: bool,
    down: bool,
    health: Option<u8>,
    mood: Mood,
    badges: Vec<Badge>,
    order: Option<OrderData>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    gm_hidden: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum OrderData {
    Go(Cell),
    /// With its target, if that is seen.
    Attack(Option<Handle>),
    Leave,
}

impl TokenData {
    fn new(token: &TokenView, view: &View) -> Self {
        let order = |order| match order {
            Order::Go(hex) => OrderData::Go(view.grid.cell(hex)),
            Order::Attack(target) => {
                OrderData::Attack(target.and_then(|id| view.token(id)).map(|(_, it)| it.handle))
            }
            Order::Leave => OrderData::Leave,
        };
        let seen = |it: &Identity| SeenData {
            handle: it.handle,
            name: it.name.clone(),
            disposition: it.disposition,
            elevation: it.elevation,
            own: it.is_own,
            down: it.is_down,
            health: it.health,
            mood: it.mood,
            badges: it.badges.clone(),
            order: it.order.map(order),
            gm_hidden: it.is_gm_hidden,
        };
        let (at, image) = (view.grid.cell(token.hex), token.image.clone());
        Self { at, image, seen: token.identity.as_ref().map(seen) }
    }
}

#[derive(Serialize)]
struct PartyData {
    map: Ident,
    mode: Mode,
    marching: bool,
    believed: Cell,
    lost: bool,
    /// For the GM, and at the end of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    truth: Option<Truth>,
    navigator: Option<Ident>,
    members: Vec<MemberView>,
    pace: String,
    speed: String,
    fire: bool,
    /// None if they are not counted.
    food: Option<u64>,
    water: Option<u64>,
    weather: Option<String>,
    waypoints: Vec<Cell>,
    route: Vec<Cell>,
    trail: Vec<Cell>,
    #[serde(rename = "locale")]
    visit: Option<VisitReport>,
    /// Those here that can be entered.
    sites: Vec<String>,
    quest: QuestView,
    totals: Option<JourneyTotals>,
    days: Vec<DayCard>,
}

#[derive(Serialize)]
struct Truth {
    at: Cell,
    trail: Vec<Cell>,
}

impl PartyData {
    fn new(HexMap { id, grid, .. }: &HexMap, journey: JourneyView) -> Self {
        let party = journey.party;
        let truth = |hex| Truth { at: grid.cell(hex), trail: grid.cells(&journey.true_trail) };
        Self {
            map: id.clone(),
            mode: journey.mode,
            marching: party.is_marching,
            believed: grid.cell(journey.believed),
            lost: journey.is_lost,
            truth: journey.truth.map(truth),
            navigator: party.navigator().map(|guide| guide.name.clone()),
            members: party.members,
            pace: party.pace,
            speed: party.speed,
            fire: party.switches.fire,
            food: party.switches.supplies.then_some(party.food),
            water: party.switches.supplies.then_some(party.water),
            weather: journey.weather,
            waypoints: grid.cells(&journey.waypoints),
            route: grid.cells(&journey.route),
            trail: grid.cells(&journey.trail),
            visit: journey.visit.map(|visit| VisitReport::new(&visit, party.is_beset)),
            sites: journey.doorways,
            quest: journey.quest,
            totals: journey.totals,
            days: journey.days,
        }
    }
}
