//! Turns a user's file into text, whatever editor saved it.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

pub(super) const MOST_MEGABYTES: u64 = 64;

/// Everything that a reader gives, up to the limit on a file's size.
pub(crate) fn read_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    read_up_to(reader, MOST_MEGABYTES)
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

/// UTF-8, or UTF-16 by its byte-order mark, or else Windows-1252; with `\n` line ends.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let unmarked =
        if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    let text = unmarked.decode(bytes).0;
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into_owned()
    }
}

/// The start of an ordinary file. A pipe is left unread.
pub(super) fn first_bytes(path: &Path, most: u64) -> Option<Vec<u8>> {
    let mut start = Vec::new();
    path.is_file().then(|| File::open(path))?.ok()?.take(most).read_to_end(&mut start).ok()?;
    Some(start)
}

pub(crate) fn read_file(path: &Path) -> io::Result<String> {
    read_file_up_to(path, |_| MOST_MEGABYTES)
}

/// Reads a file whose limit in megabytes depends on how it begins.
pub(super) fn read_file_up_to(path: &Path, limit: impl Fn(&str) -> u64) -> io::Result<String> {
    let (file, mut start) = (File::open(path)?, Vec::new());
    (&file).take(1024).read_to_end(&mut start)?;
    let (opening, bytes) = (decode(&start), file.metadata()?.len());
    let megabytes = limit(&opening);
    check_size(bytes, megabytes)?;
    // A small file is read all the same, so that the line of a stray character can be named.
    let is_binary = |c: &char| ('\u{1}'..' ').contains(c) && !c.is_whitespace();
    if bytes > 1 << 20 && opening.chars().filter(is_binary).count() > 32 {
        return Err(io::Error::other("it is not text"));
    }
    Ok(decode(&read_up_to(start.chain(file), megabytes)?))
}
