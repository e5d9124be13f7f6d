//! The commands that wait their turn, and what the window does with each one's answer.

use std::io::Write;

use bevy::prelude::*;

use crate::{
    game::{self, Campaign, Gesture},
    gui::{WindowState, map::WalkAnimation},
    rules::names::listed,
    sim::command::{Command, Refusal, Reply},
};

#[derive(Default)]
pub(crate) struct CommandQueue {
    waiting: Vec<(Command, Origin)>,
    /// What was typed in the console, with each answer.
    pub(crate) transcript: Vec<(String, Result<Reply, Refusal>)>,
}

/// How a command was given.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Panel,
    Console,
    Gesture(Gesture),
}

impl WindowState {
    /// The command is carried out at the start of the next frame.
    pub(crate) fn issue(&mut self, command: Command) {
        self.commands.waiting.push((command, Origin::Panel));
        self.wants_frames = true;
    }

    /// Like [`Self::issue`]. Commands that follow each other in one gesture are undone together.
    pub(crate) fn issue_in(&mut self, gesture: Gesture, command: Command) {
        self.commands.waiting.push((command, Origin::Gesture(gesture)));
        self.wants_frames = true;
    }

    /// A gesture that is not the same as any before the last change to the game.
    pub(crate) fn new_gesture(&self, kind: &str) -> Gesture {
        Gesture::of((kind, self.display.view_count))
    }

    /// Says why the game would refuse a command of this seat's.
    pub(crate) fn check(&self, world: &World, command: &Command) -> Result<(), Refusal> {
        game::check(world, command, &self.seat)
    }

    pub(crate) fn queued(&self) -> usize {
        self.commands.waiting.len()
    }

    pub(crate) fn issue_typed(&mut self, line: &str) {
        match Command::parse(line) {
            Ok(command) => {
                self.commands.waiting.extend(command.map(|command| (command, Origin::Console)))
            }
            Err(refusal) => self.commands.transcript.push((line.to_owned(), Err(refusal))),
        }
        self.wants_frames = true;
    }

    pub(super) fn echo(&self, line: impl std::fmt::Display) {
        if self.source.echoes {
            writeln!(std::io::stdout(), "{line}").ok();
        }
    }

    pub(super) fn run_commands(&mut self, world: &mut World) {
        for (command, origin) in std::mem::take(&mut self.commands.waiting) {
            self.carry_out(world, &command, origin);
        }
    }

    /// For a command whose outcome is needed before the next frame.
    pub(crate) fn apply_now(
        &mut self,
        world: &mut World,
        command: &Command,
        gesture: Option<Gesture>,
    ) -> Result<Reply, Refusal> {
        let outcome = game::apply_in(gesture, world, command, &self.seat);
        self.autosave(world);
        outcome.inspect(|_| self.echo(command))
    }

    fn carry_out(&mut self, world: &mut World, command: &Command, origin: Origin) {
        let gesture = if let Origin::Gesture(gesture) = origin { Some(gesture) } else { None };
        let played = world.resource::<Campaign>().id;
        let start = self.actor(world).map(|actor| (actor.id, actor.position().hex));
        let outcome = self.apply_now(world, command, gesture);
        self.source.title.clone_from(&world.resource::<Campaign>().name);
        if world.resource::<Campaign>().id != played {
            self.follow_load(world);
        }
        match &outcome {
            Ok(reply) => {
                self.steer_playback(command, origin);
                command.sequel(reply).into_iter().for_each(|rest| self.play_sequel(rest));
                self.show_reply(command, reply);
                let walk =
                    start.and_then(|(id, from)| WalkAnimation::after(world, id, from, reply));
                self.display.walk = walk.or(self.display.walk.take());
            }
            Err(refusal) => {
                self.playback.pause();
                if origin != Origin::Console {
                    self.warn(refusal);
                }
            }
        }
        if origin == Origin::Console {
            self.commands.transcript.push((command.to_string(), outcome));
        }
    }

    /// Going on is the only thing, besides the run itself, that leaves the clock playing.
    fn steer_playback(&mut self, command: &Command, origin: Origin) {
        let goes_on =
            command.verb == "answer" && command.words.first().is_some_and(|it| it != "stop");
        if !goes_on && !matches!(origin, Origin::Gesture(_)) {
            self.playback.pause();
        }
        if origin == Origin::Panel && ["start", "resume"].contains(&&*command.verb) {
            self.play_new_work();
        }
    }

    /// Says which step was undone or redone, and passes a warning on.
    fn show_reply(&mut self, command: &Command, reply: &Reply) {
        if let Some(step) = reply.get("steps").and_then(|it| it.as_array()?.last()?.as_str()) {
            self.display.walk = None;
            self.inform(format!("{}: {step}", command.verb));
        }
        if let Some(names) = reply.get("waiting_for").and_then(|it| it.as_array()) {
            let names = Vec::from_iter(names.iter().filter_map(|name| name.as_str()));
            self.warn(format!("The party waits for {}", listed(&names)));
        }
        if let Some(warning) = reply.get("warnings").and_then(|warnings| warnings[0].as_str()) {
            self.warn(warning);
        }
    }
}
