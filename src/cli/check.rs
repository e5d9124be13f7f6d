//! `hexwatch check`

use std::{io::Write, path::PathBuf};

use super::{Failure, complain, progress};
use crate::format::{Severity, check_file};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// The scene, save or ruleset
    file: PathBuf,
}

pub(super) fn run(args: &CheckArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let problems = progress::during("Checking", |_| check_file(&args.file));
    problems.iter().for_each(complain);
    let count = |severity, noun: &str| match problems
        .iter()
        .filter(|problem| problem.severity == severity)
        .count()
    {
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    };
    let (file, warnings) = (args.file.display(), count(Severity::Warning, "warning"));
    if problems.has_errors() {
        return Err(Failure::Failed(format!(
            "{file}: {}, {warnings}",
            count(Severity::Error, "error")
        )));
    }
    if problems.is_empty() {
        writeln!(out, "{file}: ok")
    } else {
        writeln!(out, "{file}: ok, with {warnings}")
    }?;
    Ok(())
}
