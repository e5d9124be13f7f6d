//! Commands that send the party somewhere, halt it and camp it.

use bevy::prelude::*;

use super::{
    PartyRef, party_mut, road,
    route::{Course, set_course},
};
use crate::{
    rules::{
        hex::{Cell, Hex},
        journey::{Mode, Party},
        limits::Limit,
        time::Turns,
    },
    sim::{
        activity::questions::Question,
        clock::{Clock, advance_while, ensure_running, settle},
        command::{Access::Anyone, Args, Planned, Refusal, Reply, Verb, change},
        viewer::Viewer,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "route [COL,ROW…]",
        summary: "Plots the party's way through these waypoints, by its own map. With none, clears it.",
        access: Anyone,
        plan: route,
    },
    Verb {
        usage: "travel [COL,ROW…] [for DAYS]",
        summary: "Sets out or goes on, until the party arrives, must decide, or has seen that many dawns.",
        access: Anyone,
        plan: travel,
    },
    Verb {
        usage: "halt",
        summary: "Sets the journey aside, and keeps its route.",
        access: Anyone,
        plan: halt,
    },
    Verb {
        usage: "camp",
        summary: "Camps here until dawn, or until the party must decide.",
        access: Anyone,
        plan: camp,
    },
];

/// How many days `travel` goes on for, unless it is told.
const USUAL_DAYS: i64 = 365;

/// The party, if the issuer has a say in it.
pub(crate) fn own_party<'w>(world: &'w World, args: &Args) -> Result<PartyRef<'w>, Refusal> {
    let none = || {
        Refusal::NotNow(
            "there is no party: it takes a token on an overland map, and party join".into(),
        )
    };
    let party = PartyRef::find(world).ok_or_else(none)?;
    if party.members().any(|member| args.issuer.plays(member)) {
        Ok(party)
    } else {
        Err(Refusal::Forbidden("you have no token in the party".into()))
    }
}

fn read_course(party: PartyRef, args: &mut Args) -> Result<Course, Refusal> {
    let mut waypoints = Vec::new();
    while args.has_word_before("for") {
        waypoints.push(args.hex(party.overland().grid)?);
    }
    Limit::WAYPOINTS.check(waypoints.len())?;
    let route = party.plot_for(args.issuer, party.speed()?, &waypoints).map_err(Refusal::NotNow)?;
    Ok(Course { waypoints, route })
}

fn route(world: &World, args: &mut Args) -> Planned {
    let party = own_party(world, args)?;
    let course = read_course(party, args)?;
    let cells: Vec<Cell> = course.route.iter().map(|hex| party.cell(*hex)).collect();
    change(move |world| {
        set_course(world, course);
        Reply::default().with("route", cells)
    })
}

fn travel(world: &World, args: &mut Args) -> Planned {
    let party = own_party(world, args)?;
    let is_new = args.has_word_before("for");
    let mut course = read_course(party, args)?;
    let days = if args.keyword("for") { args.count("the number of days")? } else { USUAL_DAYS };
    Limit::JOURNEY_DAYS.check(days.try_into().unwrap_or(usize::MAX))?;
    ensure_running(world, args.issuer)?;
    party.check_afloat()?;
    party.check_present()?;
    if party.is_daytime() {
        party.check_others_free(args.issuer)?;
        party.check_free()?;
    }
    if !is_new {
        course = Course { waypoints: party.waypoints.clone(), route: party.route.clone() };
    }
    if course.route.is_empty() {
        let why = if is_new {
            "the party is there already"
        } else {
            "the party has no route: say where to"
        };
        return Err(Refusal::NotNow(why.into()));
    }
    let end = party.timetable().dawn.plus(Turns(days * Turns::DAY.0));
    let (goal, issuer) = (course.route.last().copied(), args.issuer.clone());
    change(move |world| {
        set_course(world, course);
        if world.resource::<Party>().mode != Mode::Travelling {
            road::put_work_down(world);
            road::set_out(world);
        }
        settle(world);
        let turns_left =
            advance_while(world, end, |world| world.resource::<Party>().mode == Mode::Travelling);
        report(world, &issuer, goal).with_some("turns_left", turns_left)
    })
}

fn report(world: &World, issuer: &Viewer, goal: Option<Hex>) -> Reply {
    let party = PartyRef::of(world);
    Reply::default()
        .with("turn", world.resource::<Clock>().now())
        .with("at", party.cell(party.believed()))
        .with("arrived", party.route.is_empty() && goal == Some(party.believed()))
        .with("asking", Question::is_any_for(world, issuer))
        .with("reasons", party.reasons_for(issuer))
}

fn halt(world: &World, args: &mut Args) -> Planned {
    if own_party(world, args)?.mode == Mode::Halted {
        return Err(Refusal::NotNow("the party is halted already".into()));
    }
    change(road::halt)
}

fn camp(world: &World, args: &mut Args) -> Planned {
    let party = own_party(world, args)?;
    ensure_running(world, args.issuer)?;
    party.check_present()?;
    let (dawn, issuer) = (party.timetable().next_dawn(), args.issuer.clone());
    let sleepers =
        party.sleepers().filter(|it| party.mode == Mode::Halted && issuer.must_leave_alone(*it));
    let sleeping_in = Vec::from_iter(sleepers.map(|member| member.id));
    change(move |world| {
        if world.resource::<Party>().mode != Mode::Camping {
            road::halt(world);
            let party = &mut *party_mut(world);
            (party.mode, party.is_in_the_wild, party.sleeping_in) =
                (Mode::Camping, true, sleeping_in);
        }
        settle(world);
        let turns_left =
            advance_while(world, dawn, |world| world.resource::<Party>().mode == Mode::Camping);
        report(world, &issuer, None).with_some("turns_left", turns_left)
    })
}
