//! The party and its journey as plain data.

use bevy::prelude::*;
use serde::Serialize;

use crate::game::journey::{
    DayCard, JourneyTotals, JourneyView, MemberView, QuestView, TownView, VisitReport,
};
use crate::rules::journey::{Mode, SHIFTS};
use crate::rules::montage::procedure::NAVIGATION;
use crate::rules::montage::{Pace, TravelRules};
use crate::rules::prose::{Paragraph, paragraphs};
use crate::rules::time::TimeOfDay;
use crate::sim::prelude::*;
use crate::sim::travel::parley::Approach;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PartyData {
    name: Ident,
    /// What the seat's commands must say after `with` to mean it.
    with: Option<Ident>,
    /// The other parties in its hex.
    company: Vec<Ident>,
    /// What it can do about those whom it has met: the word after `parley`, and a label.
    parley: Vec<(&'static str, &'static str)>,
    /// It knows of tracks here.
    tracks: bool,
    map: Ident,
    mode: Mode,
    marching: bool,
    believed: Cell,
    lost: bool,
    /// For the GM, and at the end of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    truth: Option<TruthData>,
    navigator: Option<Ident>,
    members: Vec<MemberView>,
    pace: String,
    paces: Vec<PaceData>,
    speed: String,
    /// How far it gets in open country, such as `24 miles a day`.
    daily: String,
    /// What it carries and what holds it back, in a few sentences.
    load: Vec<String>,
    /// The rules have a check for getting lost, and the navigator's skill counts in it.
    navigates: bool,
    fire: bool,
    /// When each shift of the night begins.
    shifts: [TimeOfDay; SHIFTS],
    /// None if they are not counted.
    supplies: Option<SuppliesData>,
    weather: Option<WeatherData>,
    waypoints: Vec<Cell>,
    route: Vec<Cell>,
    trail: Vec<Cell>,
    /// The local map that it is on.
    visit: Option<VisitReport>,
    /// Those here that can be entered.
    sites: Vec<String>,
    /// The settlement that it has stopped in.
    town: Option<TownView>,
    /// Oldest first.
    rumours: Vec<Vec<Paragraph>>,
    quest: QuestView,
    /// Only while the end of the game is being read.
    totals: Option<JourneyTotals>,
    days: Vec<DayData>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TruthData {
    at: Cell,
    trail: Vec<Cell>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PaceData {
    id: String,
    about: String,
}

/// Rations, and how many days they last.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SuppliesData {
    food: u64,
    food_days: u64,
    water: u64,
    water_days: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WeatherData {
    label: String,
    icon: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DayData {
    day: i64,
    hexes: u32,
    lost: bool,
    weather: Vec<WeatherData>,
    narration: String,
}

impl WeatherData {
    fn named(name: &str, rules: &TravelRules) -> Option<Self> {
        let weather = rules.weather.iter().find(|it| it.name == name)?;
        Some(Self { label: weather.label().to_string(), icon: weather.icon.clone() })
    }
}

impl PartyData {
    pub(super) fn new(world: &World, journey: JourneyView) -> Self {
        let HexMap { id, grid, .. } = world.resource::<Maps>().get(journey.map);
        let (party, rules) = (journey.party, &world.resource::<Rules>().travel);
        let truth = |hex| TruthData { at: grid.cell(hex), trail: grid.cells(&journey.true_trail) };
        let pace = |it: &Pace| PaceData { id: it.id.clone(), about: it.describe() };
        let day = |it: DayCard| DayData {
            day: it.index,
            hexes: it.hexes,
            lost: it.navigation.is_some_and(|check| check.lost),
            weather: it
                .weather
                .iter()
                .filter_map(|it| WeatherData::named(&it.name, rules))
                .collect(),
            narration: it.narration,
        };
        Self {
            name: journey.name,
            with: journey.with,
            company: journey.company,
            parley: Approach::WORDS
                .iter()
                .filter(|(_, it)| journey.parley.contains(it))
                .map(|(word, it)| (*word, it.label()))
                .collect(),
            tracks: journey.has_tracks,
            map: id.clone(),
            mode: journey.mode,
            marching: party.is_marching,
            believed: grid.cell(journey.believed),
            lost: journey.is_lost,
            truth: journey.truth.map(truth),
            navigator: party.navigator().map(|guide| guide.name.clone()),
            supplies: party.switches.supplies.then(|| SuppliesData {
                food: party.food,
                food_days: party.days_on(party.food),
                water: party.water,
                water_days: party.days_of_water(),
            }),
            members: party.members,
            pace: party.pace,
            paces: rules.paces.iter().map(pace).collect(),
            speed: party.speed,
            daily: party.daily,
            load: party.load,
            navigates: rules.own_check(NAVIGATION).is_of_skill(),
            fire: party.switches.fire,
            shifts: party.shifts.map(|start| world.resource::<Clock>().at(start).time_of_day()),
            weather: journey.weather.and_then(|name| WeatherData::named(&name, rules)),
            waypoints: grid.cells(&journey.waypoints),
            route: grid.cells(&journey.route),
            trail: grid.cells(&journey.trail),
            visit: journey.visit.map(|visit| VisitReport::new(&visit, party.is_beset)),
            sites: journey.doorways,
            town: journey.town,
            rumours: journey.rumours.iter().map(|text| paragraphs(text)).collect(),
            quest: journey.quest,
            totals: journey.totals,
            days: journey.days.into_iter().map(day).collect(),
        }
    }
}
