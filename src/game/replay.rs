//! Plays recorded commands again, and compares each digest.

use bevy::prelude::*;

use super::apply::plan;
use super::{History, Viewer, parse, perform};
use crate::format::save::RecordEntry;
use crate::sim::command::{Command, Plan, Refusal, forbidden};

/// The first command that did not turn out as recorded.
#[derive(Debug)]
pub(crate) struct Divergence {
    /// Its place among the entries, from 0.
    pub(crate) at: usize,
    pub(crate) cause: String,
}

/// Stops at the first divergence. Returns how many commands there were.
pub(crate) fn replay<'a>(
    world: &mut World,
    entries: impl IntoIterator<Item = &'a RecordEntry>,
) -> Result<usize, Divergence> {
    let mut commands = 0;
    for (at, entry) in entries.into_iter().enumerate() {
        let diverged = |cause| Divergence { at, cause };
        let is_command = play(world, &entry.command)
            .map_err(|refusal| diverged(format!("is refused: {refusal}")))?;
        commands += usize::from(is_command);
        let digest = world.resource::<History>().digest();
        if let Some(recorded) = entry.digest.filter(|recorded| *recorded != digest) {
            return Err(diverged(format!("leads to the digest {digest}, not {recorded}")));
        }
    }
    Ok(commands)
}

fn play(world: &mut World, line: &str) -> Result<bool, Refusal> {
    let Some(command) = Command::parse(line)? else { return Ok(false) };
    let command = parse(world, &command, &Viewer::Gm)?;
    // A record may be someone else's, and must not reach any file.
    if matches!(plan(world, &command, &Viewer::Gm)?, Plan::Manage(_)) {
        return forbidden(format!("a recording cannot {}", command.verb().name()));
    }
    perform(world, &command, &Viewer::Gm, None).map(|_| true)
}
