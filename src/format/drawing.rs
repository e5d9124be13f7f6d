//! The mark on the pictures that Hexwatch draws, by which it knows those that it may replace.

use std::path::Path;

use super::text;

/// A PNG's signature and header, which nothing may come before.
const HEADER: usize = 33;
/// A whole PNG chunk: its length, kind, keyword, text and checksum.
const MARK: &[u8] = b"\0\0\0\x11tEXtSoftware\0Hexwatch\x7a\x16\x54\xda";

/// A PNG file with the mark.
#[cfg_attr(not(feature = "gui"), allow(dead_code))]
pub(crate) fn marked(png: &[u8]) -> Vec<u8> {
    let (header, rest) = png.split_at(HEADER);
    [header, MARK, rest].concat()
}

/// Whether a file is a picture that Hexwatch drew.
pub(crate) fn is_in(file: &Path) -> bool {
    let start = text::first_bytes(file, (HEADER + MARK.len()) as u64);
    start.is_some_and(|start| start.ends_with(MARK))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mark_is_a_sound_chunk_that_is_found_again() {
        let (body, checksum) = MARK[4..].split_at(MARK.len() - 8);
        let mut crc = flate2::Crc::new();
        crc.update(body);
        assert_eq!(
            (usize::from(MARK[3]), checksum),
            (body.len() - 4, &crc.sum().to_be_bytes()[..])
        );

        let (png, file) = ([7; 80], tempfile::NamedTempFile::new().unwrap());
        for (bytes, is_ours) in [(png.to_vec(), false), (marked(&png), true)] {
            std::fs::write(&file, bytes).unwrap();
            assert_eq!(is_in(file.path()), is_ours);
        }
    }
}
