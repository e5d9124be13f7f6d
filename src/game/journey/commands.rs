//! Commands that ask about the journey, and what a forecast of it rests on.

use bevy::prelude::*;
use serde::Serialize;

use super::route::{is_charted, other_speeds, rough_days};
use super::{DayCard, JourneyView, TownView, latest_cards};
use crate::game::real_dice::DiceRequest;
use crate::rules::journey::{Landmark, Mode, Noticed, Outlook, Visit};
use crate::rules::map::Mark;
use crate::rules::montage::Speed;
use crate::sim::activity::questions::Question;
use crate::sim::party::{PartyRef, chosen_party, party_of};
use crate::sim::prelude::*;

impl Outlook {
    /// What a forecast of the party's way through `waypoints` rests on: for the GM the true map,
    /// and for anyone else the party's. With no waypoints, it is for the party's own route.
    pub fn new(world: &World, viewer: &Viewer, waypoints: &[Cell]) -> Result<Self, Refusal> {
        let party = party_of(world, viewer).ok_or_else(no_party)?;
        Self::at(party.speed()?, party, viewer, waypoints)
    }

    pub(crate) fn at(
        speed: &Speed,
        party: PartyRef,
        viewer: &Viewer,
        waypoints: &[Cell],
    ) -> Result<Self, Refusal> {
        let grid = party.overland().grid;
        let waypoints = match waypoints {
            [] => party.waypoints.clone(),
            cells => grid.locate_all(cells)?,
        };
        Limit::WAYPOINTS.check(waypoints.len())?;
        let chart = party.known_tiles();
        let route_on = |tiles, from| party.country_at(speed, tiles).route(from, &waypoints);
        let (tiles, from) = match viewer {
            Viewer::Gm => (party.overland().tiles.clone(), party.hex),
            _ => (chart.clone(), party.believed()),
        };
        let open_route = route_on(&tiles, from).map_err(Refusal::NotNow)?;
        if open_route.is_empty() {
            return not_now("there is no route to forecast: say where to");
        }
        let plotted = viewer.is_gm().then(|| route_on(&chart, from).ok());
        // Players are not told from how far a site shows.
        let sites = party.overland().sites.iter().filter(|_| viewer.is_gm());
        let to_be_found = sites
            .filter_map(|it| Some(Landmark { hex: it.hex, range: it.range()?, is_known: false }));
        let landmark = |mark: Mark| {
            let sites = party.overland().sites_at(mark.hex).filter(|_| viewer.is_gm());
            let range = sites.filter_map(|it| it.range()).max().unwrap_or(0);
            mark.icon.is_some().then_some(Landmark { hex: mark.hex, range, is_known: true })
        };
        Ok(Self {
            rules: party.rules.0.clone(),
            grid,
            landmarks: party.marks().into_iter().filter_map(landmark).chain(to_be_found).collect(),
            speed: speed.clone(),
            company: party.company(speed),
            is_hampered: party.is_hampered,
            weather_chain: party.weather_chain().map(|chain| {
                let kinds = &party.rules.travel.weather;
                let now = kinds.iter().position(|kind| Some(kind) == party.weather()).unwrap_or(0);
                (kinds.iter().map(|last| chain.weights(Some(last), kinds)).collect(), now)
            }),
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

commands! {
    /// Replies with where the party is, its route, its supplies and each day so far.
    AskJourney: Anyone, "journey [with PARTY]" => journey(with) {}
    /// Replies with the odds of a route at each pace.
    AskForecast: Anyone, "forecast [with PARTY] [COL,ROW…] [speed NAME]" => forecast(with) {
        waypoints: Vec<Cell> = cell().repeated(0, |word| !word.eq_ignore_ascii_case("speed")),
        speed: Option<String> = word("the speed").after("speed"),
    }
    /// Replies with the party's way through these waypoints at each speed that it could take.
    AskWays: Anyone, "ways [with PARTY] COL,ROW [COL,ROW…]" => ways(with) { waypoints: Vec<Cell> = cells() }
}

#[derive(Serialize)]
struct JourneyReport {
    name: Ident,
    /// The seat's others.
    parties: Vec<Ident>,
    /// Those in its hex.
    company: Vec<Ident>,
    date: String,
    mode: Mode,
    at: Option<Cell>,
    believed: Cell,
    lost: bool,
    members: Vec<Ident>,
    navigator: Option<Ident>,
    pace: String,
    speed: String,
    route: Vec<Cell>,
    trail: Vec<Cell>,
    true_trail: Vec<Cell>,
    weather: Option<String>,
    food: u64,
    water: u64,
    question: Option<Question>,
    /// How far it gets in open country.
    daily: String,
    load: Vec<String>,
    /// The dice that the seat is asked for.
    roll: Option<DiceRequest>,
    #[serde(rename = "locale")]
    visit: Option<VisitReport>,
    sites: Vec<String>,
    town: Option<TownView>,
    rumours: Vec<String>,
    goals_met: usize,
    ending: Option<EndingReport>,
    days: Vec<DayCard>,
}

#[derive(Serialize)]
struct EndingReport {
    won: bool,
    text: String,
}

fn journey(_: AskJourney, world: &World, issuer: &Viewer, with: Option<&Ident>) -> Planned {
    let party = chosen_party(world, issuer, with).ok_or_else(no_party)?;
    let view = JourneyView::of(party, issuer);
    let grid = party.overland().grid;

    let is_withheld = view.is_lost && view.truth.is_none();
    answer(JourneyReport {
        name: view.name,
        parties: view.others.into_iter().map(|it| it.name).collect(),
        company: view.company,
        date: party.rules.calendar.name_of(party.clock().day_in(&party.rules.daylight)),
        mode: view.mode,
        at: (!is_withheld).then(|| grid.cell(view.truth.unwrap_or(view.believed))),
        believed: grid.cell(view.believed),
        lost: view.is_lost,
        members: view.party.members.iter().map(|member| member.name.clone()).collect(),
        navigator: view.party.navigator().map(|guide| guide.name.clone()),
        pace: view.party.pace,
        speed: view.party.speed,
        route: grid.cells(&view.route),
        trail: grid.cells(&view.trail),
        true_trail: grid.cells(&view.true_trail),
        weather: view.weather,
        food: view.party.food,
        water: view.party.water,
        question: Question::of_party(party, issuer),
        daily: view.party.daily,
        load: view.party.load,
        roll: DiceRequest::of(world, issuer),
        visit: view.visit.map(|visit| VisitReport::new(&visit, view.party.is_beset)),
        sites: view.doorways,
        town: view.town,
        rumours: view.rumours,
        goals_met: view.quest.goals_met,
        ending: view.quest.ending.map(|it| EndingReport { won: it.is_won, text: it.text }),
        days: latest_cards(world, issuer, Some(party.id), usize::MAX),
    })
}

/// A local map that the party is on, under the keys of the command `journey`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(in crate::game) struct VisitReport {
    name: String,
    noticed: Option<bool>,
    was_noticed: Option<bool>,
    why: Vec<String>,
    beset: bool,
}

impl VisitReport {
    pub(in crate::game) fn new(Visit { name, encounter, .. }: &Visit, beset: bool) -> Self {
        let told = |notice: &&Noticed| !notice.why.is_empty();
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

fn forecast(
    AskForecast { waypoints, speed }: AskForecast,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let party = chosen_party(world, issuer, with).ok_or_else(no_party)?;
    let speed = party.rules.travel.speed(speed.as_ref().unwrap_or(&party.state.speed));
    answer(LazyForecast(Outlook::at(
        speed.map_err(|it| it.to_string())?,
        party,
        issuer,
        &waypoints,
    )?))
}

/// The trips are simulated only when the reply is read, which a server does on another thread.
struct LazyForecast(Outlook);

impl Serialize for LazyForecast {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.forecast().serialize(serializer)
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Ways {
    /// The one to suggest comes first: the party's own, unless its map shows a quicker.
    ways: Vec<PartyWay>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PartyWay {
    speed: String,
    /// Such as `on foot`.
    phrase: String,
    route: Vec<Cell>,
    distance: String,
}

fn ways(
    AskWays { waypoints }: AskWays,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let party = chosen_party(world, issuer, with).ok_or_else(no_party)?;
    let (grid, own, chart) = (party.overland().grid, party.speed()?, party.known_tiles());
    let waypoints = grid.locate_all(&waypoints)?;
    Limit::WAYPOINTS.check(waypoints.len())?;
    let plot = |speed| party.plot_for(issuer, speed, &waypoints).map(|steps| (speed, steps));
    let (at_own, others) = (plot(own), other_speeds(party, issuer).flat_map(plot));
    let mut ways = Vec::from_iter(at_own.iter().cloned().chain(others));
    if let (Err(why), true) = (at_own, ways.is_empty()) {
        return not_now(why);
    }
    ways.sort_by_key(|(speed, steps)| {
        (speed.id != own.id && !is_charted(steps, &chart), rough_days(party, steps, speed))
    });
    let way = |(speed, steps): (&Speed, Vec<Hex>)| PartyWay {
        speed: speed.id.clone(),
        phrase: speed.phrase.clone(),
        route: grid.cells(&steps),
        distance: grid.scale.length(steps.len() as u32).to_string(),
    };
    answer(Ways { ways: ways.into_iter().map(way).collect() })
}
