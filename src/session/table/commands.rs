//! What is said at a table of devices. None of it is in the game's record, though what it leads to is.

use bevy::prelude::*;

use super::{ClockRequest, Ping, Proposal, Table, TableNews};
use crate::game::view::shown_map;
use crate::game::{self, Gesture, Revision};
use crate::session::playback::Purpose;
use crate::sim::activity::Job;
use crate::sim::clock::ensure_running;
use crate::sim::command::manage;
use crate::sim::encounter::commands::Leave;
use crate::sim::party::{PartyRef, own_party};
use crate::sim::prelude::*;
use crate::sim::travel::commands::{PlotRoute, SetOut};
use crate::sim::travel::members::{PartyField, SetParty};

commands! {
    /// Agrees to that proposal, or the oldest. The GM's word is enough.
    Accept: Anyone, "accept [N]" => accept { number: Option<u32> = count("the proposal").optional() }
    /// Turns down that proposal, or the oldest, or takes back your own.
    Decline: Anyone, "decline [N]" => decline { number: Option<u32> = count("the proposal").optional() }
    /// Lets the clock run until the orders or the first work are done, or there is something to decide.
    Play: Anyone, "play [with PARTY] [leave] [for TURNS]" => play(with) {
        leaves: bool = flag("leave"),
        at_most: Option<Turns> = turns().after("for"),
    }
    /// Plots any new route, and travels a day at a time until there is something to decide.
    TravelTo: Anyone, "setout [with PARTY] [COL,ROW…] [speed NAME] [pace NAME]" => set_out(with) {
        waypoints: Vec<Cell> = cell().repeated(0, |word| word.contains(',')),
        speed: Option<String> = word("the speed").after("speed"),
        pace: Option<String> = word("the pace").after("pace"),
    }
    /// Stops the clock that play or setout has set running.
    Wait: Anyone, "wait" => wait {}
    /// Shows everyone who has the map where you mean.
    SendPing: Anyone, "ping [on MAP] COL,ROW" => ping { map: Option<Ident> = on_map(), at: Cell = cell() }
    /// Has every seat wait, or lets them go on.
    Pause: Gm, "pause [true|false]" => pause { is_on: Option<bool> = switch().optional() }
}

/// Whether a command leaves the game as it is, and is for anyone to give at once.
pub(in crate::session) fn is_table_talk(command: &AnyCommand) -> bool {
    let talk = [Accept::VERB, Decline::VERB, Wait::VERB, SendPing::VERB, Pause::VERB];
    talk.iter().any(|verb| verb.usage == command.verb().usage)
}

fn table<'w>(world: &'w World, issuer: &Viewer) -> Result<&'w Table, Refusal> {
    if !issuer.is_gm() && issuer.tokens(world).next().is_none() {
        return forbidden("you have no token in the game");
    }
    world.get_resource().ok_or_else(|| Refusal::NotNow("no players are invited".into()))
}

fn edit(edit: impl FnOnce(&mut Table) + 'static) -> Planned {
    manage(|world| {
        edit(&mut world.resource_mut());
        Ok(())
    })
}

fn place_of(table: &Table, number: Option<u32>) -> Result<usize, Refusal> {
    let found =
        table.proposals.iter().position(|it| number.is_none_or(|number| it.number == number));
    found.ok_or_else(|| Refusal::NotNow("no such proposal is open".into()))
}

fn accept(Accept { number }: Accept, world: &World, issuer: &Viewer) -> Planned {
    let (at, is_gm) = (place_of(table(world, issuer)?, number)?, issuer.is_gm());
    let player = issuer.player(world).cloned();
    edit(move |table| {
        table.proposals[at].is_accepted |= is_gm;
        player.iter().for_each(|player| table.proposals[at].agree(player));
    })
}

fn decline(Decline { number }: Decline, world: &World, issuer: &Viewer) -> Planned {
    let (at, player) = (place_of(table(world, issuer)?, number)?, issuer.player(world).cloned());
    edit(move |table| {
        let Proposal { agreed, .. } = table.proposals.remove(at);
        let who = player.as_ref().map_or("The GM", Ident::as_str);
        for other in agreed.iter().filter(|other| Some(*other) != player.as_ref()) {
            table.tell(other, format!("{who} says no."));
        }
    })
}

/// Plans some commands that are undone together, and then a run of the clock.
fn run_after(
    commands: Vec<AnyCommand>,
    issuer: &Viewer,
    purpose: impl FnOnce(&World) -> Option<Purpose> + 'static,
) -> Planned {
    let seat = issuer.clone();
    manage(move |world| {
        let gesture = Some(Gesture::of(format!("{:?}", world.resource::<Revision>())));
        for command in commands {
            game::perform(world, &command, &seat, gesture)?;
        }
        world.resource_mut::<Table>().clock = purpose(world).map(|it| ClockRequest::Run(seat, it));
        Ok(())
    })
}

impl Play {
    /// Where no work of their own says how long a player needs.
    pub(super) const USUAL_TURNS: Turns = Turns(100);

    /// With an end: that of the seat's first work, so that the others know what they agree to.
    pub(super) fn bounded(&self, world: &World, seat: &Viewer) -> Self {
        let has_orders =
            self.leaves || seat.tokens(world).any(|it| it.try_get::<Order>().is_some());
        let work = seat.tokens(world).filter_map(Job::current).filter_map(Job::time_left).min();
        let needed = work.filter(|_| !has_orders).unwrap_or(Self::USUAL_TURNS);
        Self { at_most: self.at_most.or(Some(needed)), ..self.clone() }
    }
}

fn play(
    Play { leaves, at_most }: Play,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    table(world, issuer)?;
    let purpose = Purpose::WhatIsUnderWay { at_most };
    if !leaves {
        ensure_running(world, issuer)?;
        return run_after(Vec::new(), issuer, |_| Some(purpose));
    }
    let (id, leave) =
        (own_party(world, issuer, with)?.id, AnyCommand::from(Leave {}).with_party(with));
    game::plan(world, &leave, issuer)?;
    run_after(vec![leave], issuer, move |world| {
        PartyRef::numbered(world, id).visit.is_some().then_some(purpose)
    })
}

fn set_out(
    TravelTo { waypoints, speed, pace }: TravelTo,
    world: &World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Planned {
    let party = table(world, issuer).and_then(|_| own_party(world, issuer, with))?;
    let speed = party.rules.travel.speed(speed.as_ref().unwrap_or(&party.state.speed));
    let speed = speed.map_err(|why| why.to_string())?;
    let new_speed = (speed.id != party.state.speed).then(|| PartyField::Speed(speed.id.clone()));
    let new_pace = pace.filter(|pace| *pace != party.state.pace).map(PartyField::Pace);
    let changes =
        [new_speed.clone(), new_pace].into_iter().flatten().map(|field| SetParty { field });
    let mut commands = Vec::from_iter(changes.map(|it| AnyCommand::from(it).with_party(with)));
    commands.iter().try_for_each(|command| game::plan(world, command, issuer).map(drop))?;
    if new_speed.is_none() {
        game::plan(
            world,
            &AnyCommand::from(SetOut { waypoints: waypoints.clone(), days: Some(1) })
                .with_party(with),
            issuer,
        )?;
    } else {
        ensure_running(world, issuer)?;
        party.check_present()?;
        Limit::WAYPOINTS.check(waypoints.len())?;
        let goals = party.overland().grid.locate_all(&waypoints)?;
        let goals = if goals.is_empty() { &party.waypoints } else { &goals };
        if party.plot_for(issuer, speed, goals).map_err(Refusal::NotNow)?.is_empty() {
            return not_now("the party has no route: say where to");
        }
    }
    if !waypoints.is_empty() {
        // The old route goes first, as it may be no use at the new speed.
        commands.splice(0..0, new_speed.map(|_| PlotRoute { waypoints: Vec::new() }.into()));
        commands.push(PlotRoute { waypoints }.into());
    }
    // The clock runs for one party at a time, so each of several takes to the road by itself.
    commands.extend(party.others().next().map(|_| SetOut::onward(Some(0)).into()));
    let id = party.id;
    run_after(commands.into_iter().map(|it| it.with_party(with)).collect(), issuer, move |_| {
        Some(Purpose::Journey(id))
    })
}

fn wait(_: Wait, world: &World, issuer: &Viewer) -> Planned {
    table(world, issuer)?;
    edit(|table| table.clock = Some(ClockRequest::Stop))
}

fn ping(SendPing { map, at }: SendPing, world: &World, issuer: &Viewer) -> Planned {
    let (id, map) = table(world, issuer).and_then(|_| shown_map(world, issuer, map))?;
    let ping = Ping { by: issuer.word(world), map: id, hex: map.grid.locate(at)? };
    edit(|table| table.news.push(TableNews::Ping(ping)))
}

fn pause(Pause { is_on }: Pause, world: &World, issuer: &Viewer) -> Planned {
    table(world, issuer)?;
    edit(move |table| table.is_paused = is_on.unwrap_or(true))
}
