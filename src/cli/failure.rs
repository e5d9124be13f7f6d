//! Why a subcommand failed, and how the user is told.

use std::{
    fmt::Display,
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use itertools::Itertools;

use super::colour;
use crate::{format::Problems, sim::command::Refusal};

pub(super) enum Failure {
    /// A wrong call.
    Usage(String),
    Failed(String),
    Io(io::Error),
}

impl Failure {
    pub(super) fn in_file(file: &Path, cause: impl Display) -> Self {
        Self::Failed(format!("{}: error: {cause}", file.display()))
    }

    pub(super) fn unreadable(file: &Path, error: io::Error) -> Self {
        Problems::unreadable(file.display(), error).into()
    }

    pub(super) fn unwritable(file: &Path, error: impl Display) -> Self {
        Self::in_file(file, format_args!("cannot be written: {error}"))
    }

    /// Tells the user, and gives the status to exit with.
    pub(super) fn report(self) -> ExitCode {
        let (message, code) = match self {
            Self::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Io(error) => (error.to_string(), 1),
            Self::Failed(message) => (message, 1),
            Self::Usage(message) => (message, 2),
        };
        complain(message);
        ExitCode::from(code)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

impl From<Problems> for Failure {
    fn from(problems: Problems) -> Self {
        Self::Failed(problems.to_string())
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::Failed(refusal.to_string())
    }
}

/// Writes to standard error. If that is closed, there is nobody left to tell.
pub(super) fn complain(message: impl Display) {
    let lines = message.to_string().lines().map(colour::severity).join("\n");
    writeln!(anstream::stderr(), "{lines}").ok();
}
