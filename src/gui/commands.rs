//! Has the session carry out what is queued, and shows what came of each command.

use bevy::prelude::*;

use super::context::{UiContext, run};
use super::map::WalkAnimation;
use super::notice::Notice;
use super::preferences::{HearsFirst, Preferences};
use super::selection::Selection;
use super::view::Guide;
use crate::game::Campaign;
use crate::game::history::Retraced;
use crate::rules::names::listed;
use crate::session::{GivenBy, Session};
use crate::sim::activity::commands::Started;
use crate::sim::command::{Command, Reply, Warnings};
use crate::sim::encounter::commands::Withdrawn;
use crate::sim::movement::Walked;
use crate::sim::prelude::*;
use crate::sim::travel::members::{PartyField, SetParty};
use crate::sim::travel::rulings::Ruled;

/// What was typed in the console, with each answer.
#[derive(Resource, Default)]
pub(crate) struct Transcript(pub(crate) Vec<(String, Result<Reply, Refusal>)>);

pub(crate) fn issue_typed(cx: &mut UiContext, line: &str) {
    let words = Command::parse(line).transpose();
    match words.map(|words| cx.session.parse(cx.world, &words?)) {
        Some(Ok(command)) => cx.session.issue(command, GivenBy::Console),
        Some(Err(refusal)) => {
            cx.session.pause();
            let entry = (line.trim().to_owned(), Err(refusal));
            cx.edit(|transcript: &mut Transcript| transcript.0.push(entry));
        }
        None => {}
    }
}

pub(super) fn perform_queued(world: &mut World) {
    while world.resource::<Session>().queued() > 0 {
        let played = world.resource::<Campaign>().id;
        let selected = world.resource::<Selection>().token.and_then(|id| TokenRef::of(world, id));
        let start = selected.map(|token| (token.id, token.position().hex));
        let Some(outcome) = Session::scope(world, Session::perform_next) else { break };
        run(world, |cx: &mut UiContext, transcript: &mut Transcript| {
            if cx.world.resource::<Campaign>().id != played {
                follow_load(cx);
            }
            match &outcome.result {
                Ok(reply) => show_reply(cx, &outcome.command, reply, start),
                Err(_) if outcome.given_by == GivenBy::Console => {}
                Err(refusal) => cx.warn(refusal),
            }
            if outcome.given_by == GivenBy::Console {
                transcript.0.push((outcome.command.words().to_string(), outcome.result));
            }
        });
    }
    if let Some(warning) = world.resource_mut::<Session>().warning.take() {
        world.insert_resource(Notice::warning(warning));
    }
}

/// Forgets what belonged to the last game, once the command `load` has brought another.
fn follow_load(cx: &mut UiContext) {
    cx.display.folder = cx.world.resource::<Campaign>().folder.clone();
    (cx.selection.token, cx.tools.why) = (None, None);
    cx.display.start_over();
    cx.view_as(cx.session.seat().clone());
    cx.open(Guide::default());
}

/// `start` is the selected token, and where it stood.
fn show_reply(
    cx: &mut UiContext,
    command: &AnyCommand,
    reply: &Reply,
    start: Option<(TokenId, Hex)>,
) {
    if let Some((walked, (walker, from))) = reply.typed::<Walked>().zip(start) {
        let is_on_screen = cx.actor().is_some_and(|actor| actor.id == walker);
        let walk = WalkAnimation::after(cx.world, walker, from, walked).filter(|_| is_on_screen);
        cx.display.walk = walk.or(cx.display.walk.take());
    }
    if reply.typed::<Ruled>().is_some_and(|it| it.passed) {
        cx.warn("They went by, and the party never knew");
    }
    // The window would otherwise set it back.
    if let Some(SetParty { field: PartyField::GmFirst(is_on) }) = command.get() {
        let choice = if *is_on { HearsFirst::Always } else { HearsFirst::Never };
        cx.edit(move |preferences: &mut Preferences| preferences.hears_first = choice);
    }
    if let Some(Retraced { title: step, .. }) = reply.typed() {
        cx.display.walk = None;
        cx.inform(format!("{}: {step}", command.verb().name()));
    }
    if let Some(it) = reply.typed::<Withdrawn>().filter(|it| !it.waiting_for.is_empty()) {
        let names = Vec::from_iter(it.waiting_for.iter().map(Ident::as_str));
        cx.warn(format!("The party waits for {}", listed(&names)));
    }
    let warnings = reply.typed::<Warnings>().map(|it| &it.warnings);
    let warnings = warnings.or(reply.typed::<Started>().map(|it| &it.warnings));
    warnings.and_then(|it| it.first()).into_iter().for_each(|warning| cx.warn(warning));
}
