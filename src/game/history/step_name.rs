//! What a step of the history is called.

use bevy::prelude::World;

use crate::rules::names::sentence;
use crate::sim::log::LogEntry;
use crate::sim::prelude::*;

#[derive(Clone)]
pub(crate) struct StepName {
    /// Its last command, for a script.
    pub(crate) label: String,
    /// What happened in it, for people.
    pub(crate) title: String,
    pub(super) began: Turn,
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) ended: Turn,
}

impl StepName {
    /// For a step that has just ended, and has written these lines.
    pub(super) fn new(world: &World, label: String, began: Turn, lines: &[LogEntry]) -> Self {
        let ended = world.resource::<Clock>().now();
        let read = lines.iter().filter(|line| line.readers.gm);
        // What a run of the clock stopped for is the news of its last turn that nothing rolled.
        let news = read.max_by_key(|line| (line.turn, line.figures.is_empty(), line.text.len()));
        let title = match news {
            Some(line) => line.text.clone(),
            None if ended > began => format!("{} pass", ended.since(began)),
            None => deed(label.split(" (and ").next().unwrap_or_default()),
        };
        Self { label, title, began, ended }
    }
}

/// A command that wrote nothing in the log, in words.
fn deed(command: &str) -> String {
    const PHRASES: &[(&str, &str)] = &[
        ("party at", "Moved the party to"),
        ("route", "A route to"),
        ("answer stop", "Answered: stop"),
        ("answer continue", "Went on"),
        ("answer ignore", "Went on, not to be asked again"),
        ("party", "The party's"),
        ("ruling unknown_as", "The players will take it for"),
        ("ruling say", "The players will be told:"),
        ("ruling feet", "Changed the distance in feet to"),
        ("ruling number", "Changed the number to"),
        ("ruling creature", "Changed the creature to"),
        ("ruling weather", "Changed the weather to"),
        ("ruling reroll", "Rolled again"),
        ("ruling", "Ruling:"),
        ("encounter", "Rolled an encounter"),
        ("terrain", "Painted"),
        ("fill", "Filled"),
        ("add", "Added"),
        ("spawn", "Added"),
        ("remove", "Removed"),
        ("place", "Moved"),
        ("set", "Changed"),
        ("stat", "Changed"),
        ("define", "Edited"),
    ];
    let seatless = command.strip_prefix("as ").and_then(|rest| Some(rest.split_once(' ')?.1));
    let command = seatless.unwrap_or(command).replace('"', "");
    let phrased = PHRASES.iter().find_map(|(start, phrase)| {
        let rest =
            command.strip_prefix(start).filter(|rest| rest.is_empty() || rest.starts_with(' '))?;
        Some(format!("{phrase}{}", if start.starts_with("answer") { "" } else { rest }))
    });
    if command == "route" {
        "No route".into()
    } else {
        phrased.unwrap_or_else(|| sentence(&command))
    }
}
