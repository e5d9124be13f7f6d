//! The lines of a script, from a file or from standard input.

use std::{
    io::{self, BufRead, Read},
    iter,
    path::Path,
};

use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;

use crate::{format::text, rules::limits::Limit, sim::command::Command};

type Lines = Box<dyn Iterator<Item = io::Result<String>>>;

pub(super) fn is_standard_input(script: &Path) -> bool {
    script.as_os_str() == "-"
}

/// Standard input is read line by line, so that another program can hold a dialogue.
pub(super) fn lines(script: &Path) -> io::Result<Lines> {
    let whole = if is_standard_input(script) {
        let mut input = io::stdin().lock();
        let is_utf16 =
            Encoding::for_bom(input.fill_buf()?).is_some_and(|(marked, _)| marked != UTF_8);
        if !is_utf16 {
            let mut given = 0;
            let lines =
                iter::from_fn(move || next_line(&mut input).transpose()).map(move |bytes| {
                    let text = text::decode(&bytes?).map_err(|mut fault| {
                        fault.0.line += given;
                        fault
                    });
                    // A lone carriage return ends a line too.
                    let lines = split(&text?);
                    given += lines.len();
                    Ok(lines)
                });
            return Ok(Box::new(lines.flatten_ok()));
        }
        text::decode(&text::read_bytes(input)?)?
    } else {
        text::read_file(script)?
    };
    Ok(Box::new(split(&whole).into_iter().map(Ok)))
}

/// Of a line that is too long to be a command, only enough is kept to have it refused.
fn next_line(input: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    input.take(2 * Limit::COMMAND.max as u64).read_until(b'\n', &mut line)?;
    let most = Command::limit_of(&line).most;
    if line.len() < most && !line.ends_with(b"\n") && most > Limit::COMMAND.max {
        input.take(most as u64).read_until(b'\n', &mut line)?;
    }
    if line.len() > most && !line.ends_with(b"\n") {
        input.skip_until(b'\n')?;
        // The cut may have gone through a character.
        line = String::from_utf8_lossy(&line).into_owned().into();
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}

fn split(text: &str) -> Vec<String> {
    text.lines().map(String::from).collect()
}
