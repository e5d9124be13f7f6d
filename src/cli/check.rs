//! `hexwatch check`

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, complain, terminal};
use crate::format::problem::counted;
use crate::format::{Severity, check_file};

#[derive(clap::Args)]
pub(super) struct CheckArgs {
    /// The scene, save or ruleset
    file: PathBuf,
}

pub(super) fn run(args: &CheckArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let problems = terminal::during("Checking", |_| check_file(&args.file));
    problems.iter().for_each(complain);
    let count = |severity| problems.iter().filter(|it| it.severity == severity).count();
    let file = args.file.display();
    let warnings = counted(count(Severity::Warning), "warning", "warnings");
    if problems.has_errors() {
        let errors = counted(count(Severity::Error), "error", "errors");
        return Err(Failure::Failed(format!("{file}: {errors}, {warnings}")));
    }
    if problems.is_empty() {
        writeln!(out, "{file}: ok")
    } else {
        writeln!(out, "{file}: ok, with {warnings}")
    }?;
    Ok(())
}
