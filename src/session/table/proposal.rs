//! A command that is everyone's matter: which those are, and how each is put into words.

use std::time::Instant;

use bevy::prelude::*;
use serde::Serialize;

use super::Table;
use super::commands::{Play, TravelTo, is_table_talk};
use crate::format::save::ShortDigest;
use crate::game::Campaign;
use crate::game::pins::{PinNote, Unpin};
use crate::game::real_dice::GiveFaces;
use crate::rules::activity::{Backlog, Interruption};
use crate::rules::journey::Mode;
use crate::rules::names::listed;
use crate::sim::activity::Answer;
use crate::sim::activity::commands::{Cancel, Resume, Start, Stop};
use crate::sim::activity::questions::{GiveAnswer, Question};
use crate::sim::clock::PassTime;
use crate::sim::command::{Command, ListEntry};
use crate::sim::conflict::commands::{Attack, Go, Hold};
use crate::sim::encounter::commands::{Enter, Leave};
use crate::sim::movement::Move;
use crate::sim::party::{PartyRef, chosen_party, parties_of};
use crate::sim::prelude::*;
use crate::sim::quest::Epilogue;
use crate::sim::travel::commands::{Camp, HaltParty, PlotRoute, SetOut};
use crate::sim::travel::glimpses::Follow;
use crate::sim::travel::members::{PartyField, SetParty};
use crate::sim::travel::parley::Treat;

pub(crate) struct Proposal {
    pub(crate) number: u32,
    pub(crate) by: Ident,
    pub(super) command: AnyCommand,
    /// What follows "proposes to".
    pub(crate) text: String,
    /// The way that the party would take, by its own map.
    pub(crate) route: Vec<Hex>,
    /// Whose matter it is.
    pub(super) party: Option<PartyId>,
    /// The same, unless it is other parties' matter too.
    pub(super) concerned: Option<PartyId>,
    pub(super) agreed: Vec<Ident>,
    /// The players who have dropped out since it was made, and when.
    pub(super) absent: Vec<(Ident, Instant)>,
    /// By the GM.
    pub(super) is_accepted: bool,
    circumstances: Circumstances,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProposalData {
    number: u32,
    by: Ident,
    pub(crate) text: String,
    /// By this seat.
    agreed: bool,
    /// If it names nobody, the GM is waited for.
    waiting_for: Vec<Ident>,
    route: Vec<Cell>,
    /// The command that replies with the odds of that route.
    forecast: Option<String>,
    /// If it names one.
    pace: Option<String>,
}

/// What the players take for granted when they agree to something.
pub(super) struct Circumstances {
    game: ShortDigest,
    turn: Turn,
    /// Each party's waypoints and mode, and the map that it visits.
    parties: Vec<(PartyId, Vec<Hex>, Mode, Option<MapId>)>,
    asking: Vec<Interruption>,
}

impl Circumstances {
    pub(super) fn of(world: &World) -> Self {
        let plans = |it: PartyRef| {
            (it.id, it.waypoints.clone(), it.mode, it.visit.as_ref().map(|visit| visit.map))
        };
        Self {
            game: world.resource::<Campaign>().id,
            turn: world.resource::<Clock>().now(),
            parties: PartyRef::all(world).map(plans).collect(),
            asking: PartyRef::all(world).flat_map(|it| it.asking.clone()).collect(),
        }
    }
}

/// A command is everyone's unless it is known to touch only the seat's own tokens and no clock.
pub(super) fn is_everyones(world: &World, seat: &Viewer, command: &AnyCommand) -> bool {
    if let Some(token) = command.owned_token().and_then(|name| TokenRef::named(world, name).ok()) {
        let takes_hours = command.get::<Move>().is_some() && token.map().is_overland();
        return takes_hours || steers_the_party(token, command);
    }
    if let Some(GiveAnswer { whose, .. }) = command.get() {
        let open = Question::open_for(world, seat);
        let is_own = |name| open.iter().any(|it| it.token == name && !it.is_partys);
        return open.iter().any(|it| it.is_partys) && !whose.clone().is_some_and(is_own);
    }
    let own = [Go::VERB, Attack::VERB, Hold::VERB, PinNote::VERB, Unpin::VERB, GiveFaces::VERB];
    !is_table_talk(command) && own.iter().all(|verb| verb.usage != command.verb().usage)
}

/// The party whose own business a command is. None if it moves the clock, which is everyone's, or merges two.
pub(super) fn only_party_concerned(
    world: &World,
    seat: &Viewer,
    command: &AnyCommand,
) -> Option<PartyId> {
    if let Some(GiveAnswer { whose, .. }) = command.get() {
        let mut open = Question::open_for(world, seat)
            .into_iter()
            .filter(|it| whose.as_ref().is_none_or(|name| it.token == *name));
        return open.next()?.party(world).map(|party| party.id);
    }
    let timeless =
        [PlotRoute::VERB, HaltParty::VERB, SetParty::VERB, Treat::VERB, Follow::VERB, Enter::VERB];
    let merges = matches!(command.get(), Some(SetParty { field: PartyField::Merge(_) }));
    let is_own = !merges && timeless.iter().any(|verb| verb.usage == command.verb().usage);
    chosen_party(world, seat, command.party.as_ref()).filter(|_| is_own).map(|party| party.id)
}

/// One member who takes to the road, or leaves it, takes the others along.
fn steers_the_party(token: TokenRef, command: &AnyCommand) -> bool {
    let Some(party) = PartyRef::around(token) else { return false };
    let (travel, backlog) = (&party.rules.journey.activity, &token.get::<Backlog>().0);
    let taken_up = match (command.get::<Start>(), command.get::<Resume>()) {
        (Some(start), _) => Some(&start.activity),
        (_, Some(Resume { entry: None, .. })) => backlog.last().map(|work| &work.id),
        (_, Some(Resume { entry: Some(entry), .. })) => {
            let named = |id: &Ident| backlog.iter().rposition(|work| work.id == *id);
            ListEntry::find(entry, backlog.len(), named).map(|at| &backlog[at].id)
        }
        _ => None,
    };
    let ends_work = command.get::<Cancel>().is_some() || command.get::<Stop>().is_some();
    taken_up == Some(travel) || party.is_marching && (taken_up.is_some() || ends_work)
}

impl Proposal {
    pub(super) fn new(world: &World, number: u32, by: &Ident, command: AnyCommand) -> Self {
        let seat = Viewer::Player(by.clone());
        let party = chosen_party(world, &seat, command.party.as_ref());
        let route = party.zip(course(&command)).and_then(|(party, (waypoints, speed))| {
            let speed = party.rules.travel.speed(speed.unwrap_or(&party.state.speed)).ok()?;
            party.plot_for(&seat, speed, &party.overland().grid.locate_all(waypoints).ok()?).ok()
        });
        let leaves =
            command.get() == Some(&Play { leaves: true, at_most: Some(Play::USUAL_TURNS) });
        let is_flight = leaves && party.is_some_and(|party| party.seems_beset_to(&seat));
        Self {
            number,
            by: by.clone(),
            text: if is_flight { "flee".into() } else { wording(&command, party) },
            route: route.unwrap_or_default(),
            party: party.map(|it| it.id),
            concerned: only_party_concerned(world, &seat, &command),
            command,
            agreed: vec![by.clone()],
            absent: Vec::new(),
            is_accepted: false,
            circumstances: Circumstances::of(world),
        }
    }

    pub(super) fn is_a_journey(&self) -> bool {
        self.command.get::<TravelTo>().is_some()
    }

    /// Whoever wants to set out with their own party agrees that the clock runs for another.
    pub(super) fn go_along_with(&mut self, other: &Self, world: &World) {
        if self.is_a_journey() && other.is_a_journey() {
            let is_outside = |player: &&Ident| {
                let seat = Viewer::Player((*player).clone());
                parties_of(world, &seat).all(|party| Some(party.id) != self.party)
            };
            for player in Vec::from_iter(other.agreed.iter().filter(is_outside)) {
                self.agree(player);
            }
        }
    }

    pub(super) fn agree(&mut self, player: &Ident) {
        self.agreed.retain(|who| who != player);
        self.agreed.push(player.clone());
    }

    pub(super) fn is_same_as(
        &self,
        command: &AnyCommand,
        player: &Ident,
        party: Option<PartyId>,
    ) -> bool {
        let is_partys = command.verb().takes_party
            && command.get::<Play>().is_none_or(|play| play.leaves)
            || command.get::<GiveAnswer>().is_some();
        if is_partys && party != self.party {
            return false;
        }
        if let Some((ours, theirs)) = self.command.get::<Play>().zip(command.get::<Play>()) {
            return ours.leaves == theirs.leaves && (self.by != *player || ours == theirs);
        }
        // `answer … all` settles its giver's own questions too, which are not another's.
        let is_all = |it: &GiveAnswer| it.whose.as_ref().is_some_and(|whose| whose.is("all"));
        self.command.equals(&***command)
            && (self.by == *player || !command.get().is_some_and(is_all))
    }

    /// Takes the same command from another player. Of two runs of the clock, the shorter is agreed.
    pub(super) fn join(&mut self, player: &Ident, command: AnyCommand) {
        let span = |it: &AnyCommand| it.get::<Play>().and_then(|play| play.at_most);
        if span(&command) < span(&self.command) {
            (self.text, self.command) = (wording(&command, None), command);
        }
        self.agree(player);
    }

    pub(super) fn still_holds(&self, now: &Circumstances) -> bool {
        let then = &self.circumstances;
        // Where another party is going is nothing to one that is setting out.
        let own = self.concerned.or(self.party.filter(|_| self.is_a_journey()));
        let [before, after] = [then, now]
            .map(|it| it.parties.iter().filter(move |(id, ..)| own.is_none_or(|own| own == *id)));
        (then.game, then.turn) == (now.game, now.turn)
            && before.eq(after)
            && (then.asking == now.asking || self.command.get::<GiveAnswer>().is_none())
    }

    /// The party's plans are told only to its own players.
    pub(crate) fn shown_to(&self, world: &World, player: Option<&Ident>) -> ProposalData {
        let (table, party) =
            (world.resource::<Table>(), PartyRef::all(world).find(|it| Some(it.id) == self.party));
        let readers =
            player.map_or_else(|| Viewer::players(world), |it| vec![Viewer::Player(it.clone())]);
        let party = party.filter(|party| {
            readers.iter().all(|it| parties_of(world, it).any(|own| own.id == party.id))
        });
        let is_about_time = self.command.get::<PassTime>().is_some()
            || self.command.get::<Play>().is_some_and(|it| !it.leaves)
            || self.command.get::<Move>().is_some();
        let is_told = party.is_some() || is_about_time || player == Some(&self.by);
        let forecast = course(&self.command).filter(|_| party.is_some() && !self.route.is_empty());
        let forecast = forecast.map(|(waypoints, speed)| {
            let speed = speed.into_iter().flat_map(|speed| ["speed", speed]);
            let with =
                party.zip(readers.first()).and_then(|(party, reader)| party.word_for(reader));
            Command::new("forecast")
                .with_all(with.iter().flat_map(|name| ["with", name.as_str()]))
                .with_all(waypoints)
                .with_all(speed)
                .to_string()
        });
        ProposalData {
            number: self.number,
            by: self.by.clone(),
            text: if is_told { &self.text } else { "go on with their party's plans" }.into(),
            agreed: player.is_some_and(|player| self.agreed.contains(player)),
            waiting_for: table.awaited(world, self),
            route: party.map(|it| it.overland().grid.cells(&self.route)).unwrap_or_default(),
            pace: self
                .command
                .get::<TravelTo>()
                .filter(|_| party.is_some())
                .and_then(|it| it.pace.clone()),
            forecast,
        }
    }
}

/// The waypoints of a command that plots a route, and any speed that it names.
fn course(command: &AnyCommand) -> Option<(&[Cell], Option<&str>)> {
    let plain = command.get().map(|PlotRoute { waypoints }| waypoints);
    let plain = plain.or(command.get().map(|SetOut { waypoints, .. }| waypoints));
    let full =
        command.get().map(|TravelTo { waypoints, speed, .. }| (&waypoints[..], speed.as_deref()));
    full.or(plain.map(|waypoints| (&waypoints[..], None)))
        .filter(|(waypoints, _)| !waypoints.is_empty())
}

fn wording(command: &AnyCommand, party: Option<PartyRef>) -> String {
    let of_party = party.and_then(|party| journey_wording(command, party));
    if let Some(text) = of_party {
        text
    } else if let Some(PassTime { turns }) = command.get() {
        if *turns == Turns::ONE { "let one turn pass".into() } else { format!("let {turns} pass") }
    } else if let Some(Play { leaves, at_most }) = command.get() {
        match at_most.filter(|turns| *turns != Play::USUAL_TURNS) {
            Some(turns) if *leaves => format!("leave, and take up to {turns} over it"),
            Some(turns) => format!("let the clock run for up to {turns}"),
            None if *leaves => "leave".into(),
            None => "let the clock run".into(),
        }
    } else if let Some(GiveAnswer { answer, .. }) = command.get() {
        match answer {
            Answer::Stop => "stop here",
            Answer::Continue => "go on",
            Answer::Ignore => "go on, and not stop for such things again",
        }
        .into()
    } else if let Some(Treat { approach }) = command.get() {
        approach.label().to_lowercase()
    } else if let Some(Enter { site: Some(site) }) = command.get() {
        format!("enter {site}")
    } else {
        let fixed = [
            (Move::VERB, "let time pass for a long walk"),
            (Camp::VERB, "camp until dawn"),
            (Follow::VERB, "follow the tracks"),
            (HaltParty::VERB, "halt"),
            (Enter::VERB, "go in"),
            (Leave::VERB, "leave"),
            (Epilogue::VERB, "play on"),
            (PlotRoute::VERB, "give up the route"),
        ];
        let found = fixed.iter().find(|(verb, _)| verb.usage == command.verb().usage);
        found.map_or_else(|| command.words().to_string(), |(_, text)| (*text).into())
    }
}

fn journey_wording(command: &AnyCommand, party: PartyRef) -> Option<String> {
    let rules = &party.rules.travel;
    let pace = |id: &str| rules.pace(id).ok().map(|it| it.phrase.clone());
    let speed = |id: &str| rules.speed(id).ok().map(|it| it.phrase.clone());
    let place = |cell: &Cell| {
        let mark =
            party.marks().into_iter().find(|it| party.cell(it.hex) == *cell && it.icon.is_some());
        mark.map_or_else(|| party.overland().numbers().name(*cell), |mark| mark.name)
    };
    let goal = course(command).and_then(|(waypoints, _)| waypoints.last()).map(place);
    let travel = |manner: Vec<String>| {
        let start = goal.as_ref().map_or("travel on".into(), |goal| format!("travel to {goal}"));
        Some([vec![start], manner].concat().join(" "))
    };
    if let Some(TravelTo { pace: new_pace, speed: new_speed, .. }) = command.get() {
        let manner = [new_speed.as_deref().and_then(speed), new_pace.as_deref().and_then(pace)];
        return travel(manner.into_iter().flatten().collect());
    } else if let Some(SetOut { days, .. }) = command.get() {
        return travel(Vec::from_iter(days.map(|days| format!("for up to {}", Turns::DAY * days))));
    } else if let Some(SetParty { field }) = command.get() {
        return match field {
            PartyField::Pace(id) => Some(format!("go {}", pace(id)?)),
            PartyField::Speed(id) => Some(format!("go {}", speed(id)?)),
            PartyField::Navigator(name) => Some(format!("have {name} navigate")),
            PartyField::Split((name, members)) => Some(format!(
                "send {} off as {name}",
                listed(&Vec::from_iter(members.iter().map(Ident::as_str)))
            )),
            PartyField::Merge(name) => Some(format!("join up with {name}")),
            PartyField::Share(name) => Some(format!("let {name} copy the map")),
            PartyField::Heed => Some("stop for everything again".into()),
            PartyField::Fire(true) => Some("light a fire at night".into()),
            PartyField::Fire(false) => Some("camp with no fire".into()),
            _ => None,
        };
    }
    match command.owned_token().filter(|_| command.get::<Move>().is_none()) {
        Some(token) if party.is_marching => {
            Some(format!("halt, so that {token} can see to something"))
        }
        Some(_) => travel(Vec::new()),
        None => goal.map(|goal| format!("plot a route to {goal}")),
    }
}
