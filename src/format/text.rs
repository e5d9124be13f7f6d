//! Turns a user's file into text, whatever editor saved it.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

const MOST_MEGABYTES: u64 = 64;

/// Everything that a reader gives, up to the limit on a file's size.
pub(crate) fn read_bytes(reader: impl Read) -> io::Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), MOST_MEGABYTES << 20);
    if reader.take(limit + 1).read_to_end(&mut bytes)? as u64 > limit {
        return Err(io::Error::other(format!("it is larger than {MOST_MEGABYTES} MB")));
    }
    Ok(bytes)
}

/// UTF-8, or UTF-16 by its byte-order mark, or else Windows-1252; with `\n` line ends.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let unmarked =
        if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
    unmarked.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

pub(crate) fn read_file(path: &Path) -> io::Result<String> {
    Ok(decode(&read_bytes(File::open(path)?)?))
}
