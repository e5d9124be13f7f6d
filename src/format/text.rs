//! Turns a user's file into text, which is UTF-8 or what its byte-order mark says.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{DecoderResult, UTF_8};

use super::Location;

pub(super) const MAX_MEGABYTES: u64 = 64;

/// Where some bytes stop being text.
#[derive(Debug, thiserror::Error)]
#[error("line {} is not UTF-8 text; save it as UTF-8", .0.line)]
pub(crate) struct NotText(pub(crate) Location);

impl From<NotText> for io::Error {
    fn from(fault: NotText) -> Self {
        Self::new(io::ErrorKind::InvalidData, fault)
    }
}

/// Everything that a reader gives, up to the limit on a file's size.
pub(crate) fn read_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    read_up_to(reader, MAX_MEGABYTES)
}

fn read_up_to(reader: impl Read, megabytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    check_size(reader.take((megabytes << 20) + 1).read_to_end(&mut bytes)? as u64, megabytes)?;
    Ok(bytes)
}

pub(super) fn check_size(bytes: u64, megabytes: u64) -> io::Result<()> {
    if bytes > megabytes << 20 {
        return Err(io::Error::other(format!("it is larger than {megabytes} MB")));
    }
    Ok(())
}

/// The text, with `\n` line ends.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, NotText> {
    let mut decoder = UTF_8.new_decoder();
    let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
    let mut text = String::with_capacity(room.unwrap_or_default());
    let (outcome, _) = decoder.decode_to_string_without_replacement(bytes, &mut text, true);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    // No text has a zero in it, though one is valid UTF-8.
    let fault = text.find('\0').or((outcome != DecoderResult::InputEmpty).then_some(text.len()));
    fault.map(|at| NotText(Location::after(&text[..at]))).map_or(Ok(text), Err)
}

/// The start of an ordinary file, good only for telling its kind: it may end in half a character.
pub(crate) fn opening(path: &Path, bytes: u64) -> Option<String> {
    Some(UTF_8.decode(&first_bytes(path, bytes)?).0.into_owned())
}

/// The start of an ordinary file. A pipe is left unread.
pub(crate) fn first_bytes(path: &Path, most: u64) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path))?.ok()?.take(most).read_to_end(&mut start).ok()?;
    Some(start)
}

pub(crate) fn read_file(path: &Path) -> io::Result<String> {
    read_file_up_to(path, |_| MAX_MEGABYTES)
}

/// The text of an ordinary file, if it can be had. A pipe is left unread.
pub(super) fn peek(path: &Path) -> Option<String> {
    path.is_file().then(|| read_file(path).ok())?
}

/// Reads a file whose limit in megabytes depends on how it begins.
pub(super) fn read_file_up_to(path: &Path, limit: impl Fn(&str) -> u64) -> io::Result<String> {
    let (file, mut start) = (File::open(path)?, Vec::new());
    (&file).take(1024).read_to_end(&mut start)?;
    let megabytes = limit(&UTF_8.decode(&start).0);
    check_size(file.metadata()?.len(), megabytes)?;
    Ok(decode(&read_up_to(start.chain(file), megabytes)?)?)
}
