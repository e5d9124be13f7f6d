//! Commands that send the party somewhere, halt it and camp it.

use bevy::prelude::*;
use serde::Serialize;

use super::road;
use super::route::{PlannedRoute, set_course};
use crate::rules::activity::Interruption;
use crate::rules::journey::Mode;
use crate::sim::clock::{advance_while, ensure_running, settle, waits_for};
use crate::sim::log::quietly;
use crate::sim::party::news::tell;
use crate::sim::party::{PartyRef, own_party, parties_of, party_mut};
use crate::sim::prelude::*;

commands! {
    /// Plots the party's way through these waypoints, by its own map. With none, clears it.
    PlotRoute: Anyone, "route [with PARTY] [COL,ROW…]" => route(with) { waypoints: Vec<Cell> = cell().many() }
    /// Sets out or goes on, until the party arrives, must decide, or has seen that many dawns.
    SetOut: Anyone, "travel [with PARTY] [COL,ROW…] [for DAYS]" => travel(with) {
        waypoints: Vec<Cell> = cell().repeated(0, |word| !word.eq_ignore_ascii_case("for")),
        days: Option<i64> = count("the number of days").after("for"),
    }
    /// Sets the journey aside, and keeps its route.
    HaltParty: Anyone, "halt [with PARTY]" => halt(with) {}
    /// Camps here until dawn, or until the party must decide.
    Camp: Anyone, "camp [with PARTY]" => camp(with) {}
}

impl SetOut {
    /// Along the route that the party has.
    pub(crate) fn onward(days: Option<i64>) -> Self {
        Self { waypoints: Vec::new(), days }
    }
}

#[derive(Serialize)]
struct Plotted {
    route: Vec<Cell>,
}

/// The reply of `travel` and of `camp`.
#[derive(Serialize)]
pub(crate) struct Travelled {
    turn: Turn,
    at: Cell,
    arrived: bool,
    asking: bool,
    reasons: Vec<Interruption>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) turns_left: Option<Turns>,
    #[serde(skip)]
    pub(crate) is_camp: bool,
    /// What going on must say after `with`.
    #[serde(skip)]
    pub(crate) with: Option<Ident>,
}

/// How many days `travel` goes on for, unless it is told.
const USUAL_DAYS: i64 = 365;

fn plot(party: PartyRef, cells: &[Cell], issuer: &Viewer) -> Result<PlannedRoute, Refusal> {
    let waypoints = party.overland().grid.locate_all(cells)?;
    Limit::WAYPOINTS.check(waypoints.len())?;
    let route = party.plot_for(issuer, party.speed()?, &waypoints).map_err(Refusal::NotNow)?;
    Ok(PlannedRoute { waypoints, route })
}

fn route(
    PlotRoute { waypoints }: PlotRoute,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let party = own_party(world, issuer, with)?;
    let course = plot(party, &waypoints, issuer)?;
    let route = party.overland().grid.cells(&course.route);
    party.change(move |world| {
        set_course(world, course);
        Plotted { route }
    })
}

fn travel(
    SetOut { waypoints, days }: SetOut,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let (party, days) = (own_party(world, issuer, with)?, days.unwrap_or(USUAL_DAYS));
    let (is_new, mut course) = (!waypoints.is_empty(), plot(party, &waypoints, issuer)?);
    Limit::JOURNEY_DAYS.check(days.try_into().unwrap_or(usize::MAX))?;
    ensure_running(world, issuer)?;
    party.check_can_move()?;
    party.check_present()?;
    if party.is_daytime() {
        party.check_others_free(issuer)?;
        party.check_free()?;
    }
    if !is_new {
        course = PlannedRoute { waypoints: party.waypoints.clone(), route: party.route.clone() };
    }
    if course.route.is_empty() && is_new {
        return not_now("the party is there already");
    } else if course.route.is_empty() {
        return not_now("the party has no route: say where to");
    }
    let end = party.timetable().dawn.plus(Turns(days * Turns::DAY.0));
    let (goal, issuer) = (course.route.last().copied(), issuer.clone());
    party.change(move |world| {
        set_course(world, course);
        if PartyRef::of(world).state.mode != Mode::Travelling {
            road::put_work_down(world);
            road::set_out(world);
        }
        settle(world);
        let turns_left =
            advance_while(world, end, |world| PartyRef::of(world).state.mode == Mode::Travelling);
        Travelled::new(world, &issuer, goal, turns_left)
    })
}

impl Travelled {
    /// A party with no `goal` has camped.
    fn new(world: &World, issuer: &Viewer, goal: Option<Hex>, turns_left: Option<Turns>) -> Self {
        let party = PartyRef::of(world);
        Self {
            turn: party.clock().now(),
            at: party.cell(party.believed()),
            arrived: party.route.is_empty() && goal == Some(party.believed()),
            asking: waits_for(world, issuer),
            reasons: parties_of(world, issuer).flat_map(|it| it.reasons_for(issuer)).collect(),
            turns_left,
            is_camp: goal.is_none(),
            with: party.word_for(issuer),
        }
    }
}

fn halt(_: HaltParty, world: &World, issuer: &Viewer, with: Option<&Ident>) -> Planned {
    let party = own_party(world, issuer, with)?;
    if party.mode == Mode::Halted {
        return not_now("the party is halted already");
    }
    party.change(road::halt)
}

fn camp(_: Camp, world: &World, issuer: &Viewer, with: Option<&Ident>) -> Planned {
    let party = own_party(world, issuer, with)?;
    ensure_running(world, issuer)?;
    party.check_present()?;
    let (dawn, issuer) = (party.timetable().next_dawn(), issuer.clone());
    let sleepers =
        party.sleepers().filter(|it| party.mode == Mode::Halted && issuer.must_leave_alone(*it));
    let sleeping_in = Vec::from_iter(sleepers.map(|member| member.id));
    party.change(move |world| {
        if PartyRef::of(world).state.mode != Mode::Camping {
            quietly(world, road::halt);
            tell(world, "The party makes camp.");
            let party = &mut *party_mut(world);
            (party.mode, party.is_in_the_wild, party.sleeping_in) =
                (Mode::Camping, true, sleeping_in);
        }
        settle(world);
        let turns_left =
            advance_while(world, dawn, |world| PartyRef::of(world).state.mode == Mode::Camping);
        Travelled::new(world, &issuer, None, turns_left)
    })
}
