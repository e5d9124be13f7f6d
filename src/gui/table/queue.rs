//! The commands that wait their turn, and what the table does with each one's answer.

use std::io::Write;

use bevy::prelude::*;

use super::Table;
use crate::{
    game::{self, Campaign, Gesture},
    gui::walk::Stroll,
    sim::command::Command,
};

/// How a command was given.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    Panel,
    Console,
    Gesture(Gesture),
}

impl Table {
    /// The command is carried out at the start of the next frame.
    pub(in crate::gui) fn issue(&mut self, command: Command) {
        self.queue.push((command, Origin::Panel));
        self.is_stirred = true;
    }

    /// Like [`Self::issue`]. Commands that follow each other in one gesture are undone together.
    pub(in crate::gui) fn issue_in(&mut self, gesture: Gesture, command: Command) {
        self.queue.push((command, Origin::Gesture(gesture)));
        self.is_stirred = true;
    }

    pub(in crate::gui) fn queued(&self) -> usize {
        self.queue.len()
    }

    pub(in crate::gui) fn issue_typed(&mut self, line: &str) {
        match Command::parse(line) {
            Ok(command) => self.queue.extend(command.map(|command| (command, Origin::Console))),
            Err(refusal) => self.transcript.push((line.to_owned(), Err(refusal))),
        }
        self.is_stirred = true;
    }

    pub(super) fn echo(&self, line: impl std::fmt::Display) {
        if self.source.echo {
            writeln!(std::io::stdout(), "{line}").ok();
        }
    }

    pub(super) fn carry_out(&mut self, world: &mut World, command: &Command, origin: Origin) {
        let is_typed = origin == Origin::Console;
        let gesture = if let Origin::Gesture(gesture) = origin { Some(gesture) } else { None };
        let played = world.resource::<Campaign>().id;
        let start = self.actor(world).map(|actor| (actor.id, actor.position().hex));
        let outcome = game::apply_in(gesture, world, command, &self.seat);
        self.autosave(world);
        self.source.title.clone_from(&world.resource::<Campaign>().name);
        if world.resource::<Campaign>().id != played {
            self.follow_load(world);
        }
        // Going on is the only thing, besides the run itself, that leaves the clock playing.
        let goes_on =
            command.verb == "answer" && command.words.first().is_some_and(|it| it != "stop");
        if outcome.is_err() || !(goes_on || gesture.is_some()) {
            self.playback = None;
        }
        if outcome.is_ok()
            && origin == Origin::Panel
            && ["start", "resume"].contains(&&*command.verb)
        {
            self.play_new_work();
        }
        match &outcome {
            Ok(reply) => {
                self.echo(command);
                if let Some(step) =
                    reply.get("steps").and_then(|it| it.as_array()?.last()?.as_str())
                {
                    self.stroll = None;
                    self.reassure(format!("{}: {step}", command.verb));
                }
                if let Some(stroll) =
                    start.and_then(|(id, from)| Stroll::after(world, id, from, reply))
                {
                    self.stroll = Some(stroll);
                }
                if let Some(warning) =
                    reply.get("warnings").and_then(|warnings| warnings[0].as_str())
                {
                    self.tell(warning);
                }
            }
            Err(refusal) if !is_typed => self.tell(refusal),
            Err(_) => {}
        }
        if is_typed {
            self.transcript.push((command.to_string(), outcome));
        }
    }
}
