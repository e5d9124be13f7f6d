//! `hexwatch check`

use super::prelude::*;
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
    let remark = if problems.is_empty() { String::new() } else { format!(", with {warnings}") };
    Ok(writeln!(out, "{file}: ok{remark}")?)
}
