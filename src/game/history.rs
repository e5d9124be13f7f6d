//! Undo and redo, and the record of the commands that stand.

mod mirror;
mod step_name;

use std::collections::VecDeque;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::{replace, swap};

use bevy::prelude::*;
pub(super) use mirror::plugin;
use mirror::{GameDiff, Mirror};
use serde::Serialize;
pub(crate) use step_name::StepName;

use super::Revision;
use crate::format::save::{Record, RecordEntry, ShortDigest};
use crate::rules::viewer::Viewer;
use crate::sim::clock::Clock;
use crate::sim::command::{Command, Planned, Refusal, commands, manage};
use crate::sim::log;
use crate::sim::log::Log;
use crate::sim::snapshot::State;

const MAX_STEPS: usize = 10_000;
const MAX_BYTES: usize = 128 << 20;
/// A longer record starts over, so that saving stays quick.
const MAX_COMMANDS: usize = 200_000;
const MAX_RECORD_BYTES: usize = 64 << 20;
/// About what a line of the log or of the record takes, besides its text.
const BYTES_A_LINE: usize = 128;

/// Names one drag of a number or one run of the clock: something that people undo as a whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gesture(u64);

impl Gesture {
    /// `key` must differ from one gesture to the next: the time at which it began will do.
    pub(crate) fn of(key: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        Self(hasher.finish())
    }
}

#[derive(Resource, Default)]
pub(crate) struct History {
    mirror: Mirror,
    record: Record,
    /// The length of its commands together.
    record_bytes: usize,
    /// Oldest first.
    done: VecDeque<UndoStep>,
    /// The next to redo is last.
    undone: Vec<UndoStep>,
    /// What the steps in `done` take.
    bytes: usize,
    /// The gesture that the latest step is still open to.
    gesture: Option<Gesture>,
}

struct UndoStep {
    name: StepName,
    /// The way to the other side of this step.
    patch: GameDiff,
    trace: StepTrace,
    bytes: usize,
}

/// What a step did to the record and the log.
enum StepTrace {
    Added(Vec<RecordEntry>, Vec<log::LogEntry>),
    /// Those of the other side of a load.
    Replaced(Box<(Record, Log)>),
}

impl History {
    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    /// The digest after the latest command.
    pub(crate) fn digest(&self) -> ShortDigest {
        self.mirror.digest().into()
    }

    /// The steps that can be undone, oldest first.
    pub(crate) fn done(&self) -> impl DoubleEndedIterator<Item = &StepName> + ExactSizeIterator {
        self.done.iter().map(|step| &step.name)
    }

    /// The steps that can be redone, the next one first.
    pub(crate) fn undone(&self) -> impl DoubleEndedIterator<Item = &StepName> + ExactSizeIterator {
        self.undone.iter().rev().map(|step| &step.name)
    }

    /// Notices what Rust code has changed without a command. No step leads back across that.
    fn sync(&mut self, world: &mut World) {
        let expected = self.mirror.digest();
        self.mirror.catch_up(world);
        if self.mirror.digest() != expected {
            (self.done, self.undone, self.bytes, self.gesture) = default();
        }
        self.keep_record_true(world);
    }

    fn keep_record_true(&mut self, world: &World) {
        let is_full =
            self.record.commands.len() >= MAX_COMMANDS || self.record_bytes > MAX_RECORD_BYTES;
        if is_full || !self.record.ends_at(self.digest()) {
            (self.record, self.record_bytes) =
                (Record::starting(self.digest(), State::of(world)), 0);
        }
    }

    fn push(&mut self, name: StepName, patch: GameDiff, trace: StepTrace) {
        let (commands, lines) = match &trace {
            StepTrace::Added(commands, lines) => (commands, lines),
            StepTrace::Replaced(other) => (&other.0.commands, &other.1.entries),
        };
        let texts = length_of(commands) + lines.iter().map(|it| it.text.len()).sum::<usize>();
        let overhead = (commands.len() + lines.len()) * BYTES_A_LINE;
        let bytes =
            self.mirror.bytes_of(&patch) + overhead + texts + name.label.len() + name.title.len();
        self.bytes += bytes;
        self.done.push_back(UndoStep { name, patch, trace, bytes });
        // However large the latest step is, it can be undone.
        while self.done.len() > MAX_STEPS || (self.bytes > MAX_BYTES && self.done.len() > 1) {
            self.bytes -= self.done.pop_front().map_or(0, |oldest| oldest.bytes);
        }
    }

    fn pop(&mut self) -> Option<UndoStep> {
        self.done.pop_back().inspect(|step| self.bytes -= step.bytes)
    }

    /// Takes the game to the other side of a step, and returns the step that leads back.
    fn cross(&mut self, world: &mut World, mut step: UndoStep, way: Direction) -> UndoStep {
        let (mut log, record) = (world.resource_mut::<Log>(), &mut self.record);
        match (&mut step.trace, way) {
            (StepTrace::Replaced(other), _) => {
                swap(record, &mut other.0);
                swap(&mut *log, &mut other.1);
                self.record_bytes = length_of(&record.commands);
            }
            (StepTrace::Added(commands, lines), Direction::Undo) => {
                record.commands.truncate(record.commands.len().saturating_sub(commands.len()));
                log.take_back(lines.len());
                self.record_bytes = self.record_bytes.saturating_sub(length_of(commands));
            }
            (StepTrace::Added(commands, lines), Direction::Redo) => {
                record.commands.extend_from_slice(commands);
                self.record_bytes += length_of(commands);
                lines.iter().for_each(|line| log.push(line.clone()));
            }
        }
        step.patch.apply(world);
        step.patch = self.mirror.catch_up(world);
        self.keep_record_true(world);
        step
    }

    fn travel(&mut self, world: &mut World, way: Direction) -> Option<StepName> {
        let step = if way == Direction::Undo { self.pop() } else { self.undone.pop() }?;
        let step = self.cross(world, step, way);
        let name = step.name.clone();
        match way {
            Direction::Undo => self.undone.push(step),
            Direction::Redo => self.push(step.name, step.patch, step.trace),
        }
        self.gesture = None;
        Some(name)
    }
}

fn length_of(commands: &[RecordEntry]) -> usize {
    commands.iter().map(|entry| entry.command.len()).sum()
}

/// Lends out the history, having brought it up to date with the world.
pub(super) fn with<R>(world: &mut World, act: impl FnOnce(&mut World, &mut History) -> R) -> R {
    world.resource_scope(|world, mut history: Mut<History>| {
        history.sync(world);
        act(world, &mut history)
    })
}

/// Carries out a command as a step of its own, or as more of its gesture's step.
pub(super) fn as_step<R>(
    world: &mut World,
    command: &Command,
    gesture: Option<Gesture>,
    execute: impl FnOnce(&mut World) -> R,
) -> R {
    with(world, |world, history| {
        let written = world.resource::<Log>().entries.len();
        let mut began = world.resource::<Clock>().now();
        let outcome = execute(world);
        world.resource_mut::<Revision>().0 += 1;

        let mut patch = history.mirror.catch_up(world);
        let entry = RecordEntry { command: command.to_string(), digest: Some(history.digest()) };
        let (mut commands, mut lines, mut label) = (Vec::new(), Vec::new(), command.label());
        if replace(&mut history.gesture, gesture) == gesture
            && gesture.is_some()
            && let Some(UndoStep {
                patch: earlier,
                trace: StepTrace::Added(given, logged),
                name,
                ..
            }) = history.pop()
        {
            let later = replace(&mut patch, earlier);
            patch.absorb(later);
            label += &format!(" (and {} before it)", given.len());
            (commands, lines, began) = (given, logged, name.began);
        }
        lines.extend_from_slice(&world.resource::<Log>().entries[written..]);
        history.record_bytes += entry.command.len();
        commands.push(entry.clone());
        history.record.commands.push(entry);
        history.undone.clear();
        let name = StepName::new(world, label, began, &lines);
        history.push(name, patch, StepTrace::Added(commands, lines));
        outcome
    })
}

/// Puts another state in the world, with its log. `record` is given the digest that it settles
/// on. With a `label` this is a step; with none, the history starts over.
pub(super) fn replace_game(
    world: &mut World,
    (state, log): (State, Log),
    record: impl FnOnce(ShortDigest) -> Record,
    label: Option<String>,
) {
    with(world, |world, history| {
        let log = replace(&mut *world.resource_mut::<Log>(), log);
        state.restore(world);
        world.resource_mut::<Revision>().0 += 1;
        let patch = history.mirror.catch_up(world);
        let record = record(history.digest());
        history.record_bytes = length_of(&record.commands);
        let trace = StepTrace::Replaced(Box::new((replace(&mut history.record, record), log)));
        history.keep_record_true(world);
        (history.undone, history.gesture) = default();
        match label {
            Some(label) => history.push(
                StepName::new(world, label, world.resource::<Clock>().now(), &[]),
                patch,
                trace,
            ),
            None => (history.done, history.bytes) = default(),
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Undo,
    Redo,
}

commands! {
    /// Takes back the last command that changed the game, or the last N.
    Undo: Gm, "undo [N]" => undo { steps: Option<i64> = count("the number of steps").optional() }
    /// Does again what was undone, with the same dice.
    Redo: Gm, "redo [N]" => redo { steps: Option<i64> = count("the number of steps").optional() }
}

/// The labels of the steps that were undone or redone.
#[derive(Serialize)]
pub(crate) struct Retraced {
    steps: Vec<String>,
    /// That of the last of them.
    #[serde(skip)]
    pub(crate) title: String,
}

fn undo(Undo { steps }: Undo, world: &World, _: &Viewer) -> Planned {
    plan_travel(world, steps.unwrap_or(1), Direction::Undo)
}

fn redo(Redo { steps }: Redo, world: &World, _: &Viewer) -> Planned {
    plan_travel(world, steps.unwrap_or(1), Direction::Redo)
}

fn plan_travel(world: &World, count: i64, way: Direction) -> Planned {
    // It is out of the world while a command is being carried out.
    let busy = || Refusal::NotNow("another command is under way".into());
    let history = world.get_resource::<History>().ok_or_else(busy)?;
    let (verb, available) = match way {
        Direction::Undo => ("undo", history.done.len()),
        Direction::Redo => ("redo", history.undone.len()),
    };

    let nothing = move || Refusal::NotNow(format!("there is nothing to {verb}"));
    if available == 0 {
        return Err(nothing());
    }
    if !(1..=available as i64).contains(&count) {
        return Err(format!("{verb} can go from 1 to {available} steps now, not {count}").into());
    }
    manage(move |world| {
        let steps: Option<Vec<StepName>> =
            with(world, |world, history| (0..count).map(|_| history.travel(world, way)).collect());
        world.resource_mut::<Revision>().0 += 1;
        let steps = steps.ok_or_else(nothing)?;
        let title = steps.last().map(|it| it.title.clone()).unwrap_or_default();
        Ok(Retraced { steps: steps.into_iter().map(|it| it.label).collect(), title })
    })
}
