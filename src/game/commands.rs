//! Commands that read across subjects, and the one that speaks from another seat.

use bevy::prelude::*;
use serde::Serialize;

use super::own_token::TokenReport;
use super::view::{SeatView, TvView};
use super::{Revision, parse, plan};
use crate::sim::command::{Access, Command, manage};
use crate::sim::prelude::*;
use crate::sim::snapshot::State;

commands! {
    /// Replies with the turn and the token's position, stats, effects and work.
    Show: Owner(token), "show TOKEN" => show { token: Ident = token() }
    /// Replies with all that this seat is shown.
    AskView: Anyone, "view" => view {}
    /// Gives one command from that seat, and replies as that seat is answered.
    AsSeat: Gm, "as PLAYER COMMAND…" => from_seat {
        seat: String = word("the player"),
        command: Command = word("the command").and(word("a word").many()).map(
            |(verb, words)| Command { verb, words },
            |command| (command.verb.clone(), command.words.clone()),
        ),
    }
    /// Has the TV show what the players know together, only what all of them know, or one's view.
    SetTv: Gm, "tv everyone|common|PLAYER" => set_tv { whose: Ident = name("whose view") }
    /// Replies with a hash of the whole game, dice included, without the log.
    AskDigest: Gm, "digest" => digest {}
    /// Lists the commands that this seat may give, or describes one.
    AskHelp: Anyone, "help [COMMAND]" => help { verb: Option<String> = word("the command").optional() }
}

#[derive(Serialize)]
struct Shown {
    turn: Turn,
    #[serde(flatten)]
    report: TokenReport,
}

#[derive(Serialize)]
struct Viewed {
    view: SeatView,
}

#[derive(Serialize)]
struct Digest {
    digest: String,
}

#[derive(Serialize)]
pub(crate) struct Help {
    pub(crate) help: Vec<&'static str>,
}

fn show(Show { token }: Show, world: &World, issuer: &Viewer) -> Planned {
    let report = TokenReport::new(TokenRef::named(world, token)?, issuer);
    answer(Shown { turn: world.resource::<Clock>().now(), report })
}

fn view(_: AskView, world: &World, issuer: &Viewer) -> Planned {
    answer(Viewed { view: SeatView::new(world, issuer) })
}

fn from_seat(AsSeat { seat, command }: AsSeat, world: &World, _: &Viewer) -> Planned {
    let seat = Viewer::named(world, &seat)?;
    let command = parse(world, &command, &seat)?;
    if command.get::<AsSeat>().is_some() {
        let usage = AsSeat::VERB.usage;
        return Err(Refusal::Malformed(format!("one \"as\" is enough; usage: {usage}")));
    }
    plan(world, &command, &seat)
}

fn set_tv(SetTv { whose }: SetTv, world: &World, _: &Viewer) -> Planned {
    let choice = match whose {
        name if Viewer::players(world).contains(&Viewer::Player(name.clone())) => {
            TvView::Player(name)
        }
        name if name.is("everyone") => TvView::Everyone,
        name if name.is("common") => TvView::Common,
        name => return invalid(format!("\"{name}\" is not everyone, common or a player")),
    };
    manage(|world| {
        world.insert_resource(choice);
        world.resource_mut::<Revision>().advance();
        Ok(())
    })
}

fn digest(_: AskDigest, world: &World, _: &Viewer) -> Planned {
    answer(Digest { digest: State::of(world).digest().to_string() })
}

fn help(AskHelp { verb }: AskHelp, world: &World, issuer: &Viewer) -> Planned {
    let verbs = world.resource::<Verbs>();
    let allowed = verbs.0.iter().filter(|verb| issuer.is_gm() || verb.access != Access::Gm);
    let help = match verb {
        Some(name) => verbs.find(&name).map(|verb| vec![verb.usage, verb.summary])?,
        None => allowed.map(|verb| verb.usage).collect(),
    };
    answer(Help { help })
}
