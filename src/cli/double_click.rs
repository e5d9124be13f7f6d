//! `hexwatch` with no arguments on Windows and macOS, which is how a double click starts it.

use std::io::IsTerminal;
use std::process::ExitCode;
use std::{env, panic};

use super::prelude::*;
use super::window::{self, PlayArgs};

pub(super) fn play() -> ExitCode {
    let has_terminal = io::stderr().is_terminal();
    #[cfg(windows)]
    if has_terminal && start_without_console().is_ok() {
        return ExitCode::SUCCESS;
    }
    // Finder starts a program in `/`, where nothing can be saved.
    if env::current_dir().is_ok_and(|folder| folder == Path::new("/")) {
        env::home_dir().inspect(|home| drop(env::set_current_dir(home)));
    }
    let cause = match panic::catch_unwind(|| window::play(PlayArgs::default())) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(Failure::Failed(cause) | Failure::Usage(cause))) => cause,
        Ok(Err(Failure::Io(error))) => error.to_string(),
        Err(panic) => {
            let message = crate::launch::message_of(panic.as_ref()).unwrap_or("it gave no reason");
            format!("Hexwatch has stopped: {message}")
        }
    };
    if !has_terminal {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("Hexwatch").set_description(&cause).show();
    }
    Failure::Failed(cause).report()
}

/// The console that Windows opened closes with this process. A program that asks for no console
/// would not do: the shell neither waits for its subcommands nor shows what they print.
#[cfg(windows)]
fn start_without_console() -> io::Result<()> {
    use std::os::windows::process::CommandExt;
    use std::process::{Command, Stdio};

    const DETACHED_PROCESS: u32 = 0x8;
    let mut program = Command::new(env::current_exe()?);
    program.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    program.creation_flags(DETACHED_PROCESS).spawn().map(drop)
}
