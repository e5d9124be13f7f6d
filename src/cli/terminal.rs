//! What a subcommand shows in a terminal: its output, its progress, and why it failed.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::path::Path;
use std::process::ExitCode;
use std::sync::mpsc;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;
use std::{io, thread};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use itertools::Itertools;

use crate::format::{Problems, disk};
use crate::rules::sight::Sight;
use crate::sim::command::Refusal;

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

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self::Failed(message)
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
    let lines = message.to_string().lines().map(paint_severity).join("\n");
    writeln!(anstream::stderr(), "{lines}").ok();
}

/// Refuses an output that exists, unless the user has said `--force`.
pub(super) fn check_free(output: &Path, force: bool) -> Result<(), Failure> {
    if output.exists() && !force {
        return Err(Failure::Failed(format!("{} exists; --force replaces it", output.display())));
    }
    Ok(())
}

/// Refuses an output that is one of the inputs, which not even `--force` replaces.
pub(super) fn check_apart(
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<(), Failure> {
    if inputs.into_iter().any(|input| disk::is_same_file(input.as_ref(), output)) {
        let output = output.display();
        return Err(Failure::Usage(format!("{output}: the command would replace its own input")));
    }
    Ok(())
}

/// What a scene in `output` calls another file, if that is in or below its folder.
pub(super) fn name_from(output: &Path, file: &Path) -> Option<String> {
    let folder = output.with_file_name(".").canonicalize().ok()?;
    Some(file.canonicalize().ok()?.strip_prefix(folder).ok()?.to_str()?.replace('\\', "/"))
}

// Shows that long work is under way. Quick work, and a standard error that is no terminal, get nothing.

const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

/// Does the work behind a spinner, which becomes a bar if the work gives it a length.
pub(super) fn during<T>(doing: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    during_if(true, doing, work)
}

/// For work that prints as it goes. On a terminal its own lines show how far it is.
pub(super) fn while_printing<T>(doing: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    during_if(!io::stdout().is_terminal(), doing, work)
}

fn during_if<T>(is_wanted: bool, doing: &'static str, work: impl FnOnce(&ProgressBar) -> T) -> T {
    let bar = &ProgressBar::hidden().with_message(doing);
    if !is_wanted || !io::stderr().is_terminal() {
        return work(bar);
    }
    thread::scope(|scope| {
        let (_is_working, ended) = mpsc::channel::<()>();
        scope.spawn(move || {
            let goes_on = |wait| ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if goes_on(PATIENCE) {
                bar.set_style(style(bar.length().is_some()));
                bar.set_draw_target(ProgressDrawTarget::stderr());
                while goes_on(REDRAW) {
                    bar.tick();
                }
                bar.finish_and_clear();
            }
        });
        work(bar)
    })
}

fn style(has_length: bool) -> ProgressStyle {
    let (bar, spinner) =
        ("{msg} {bar:30} {human_pos} of {human_len}", "{spinner} {msg}, {elapsed}");
    let template = if has_length { bar } else { spinner };
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner())
}

// Colour. `anstream` takes it out again for a pipe, a file, or anyone who sets `NO_COLOR`.

const ERROR: Style = AnsiColor::Red.on_default().bold();
const WARNING: Style = AnsiColor::Yellow.on_default().bold();

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(super) fn paint_sight(sight: Sight) -> String {
    let style = match sight {
        Sight::Seen => AnsiColor::Green.on_default(),
        Sight::Sensed => AnsiColor::Yellow.on_default(),
        Sight::Unseen => Style::new().dimmed(),
    };
    paint(style, sight)
}

/// Picks out the `error` or `warning` of a line such as `yard.ron:3:7: error: …`.
fn paint_severity(line: &str) -> String {
    let found = [("error", ERROR), ("warning", WARNING)]
        .into_iter()
        .filter_map(|(word, style)| Some((line.split_once(&format!(": {word}: "))?, word, style)))
        .min_by_key(|((place, _), ..)| place.len());
    let Some(((place, cause), word, style)) = found else { return line.to_owned() };
    format!("{place}: {}: {cause}", paint(style, word))
}
