//! Picture files: what they are and how large, told from their content and without decoding them;
//! their pixels; and the mark on those that Hexwatch draws.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use imagesize::ImageType;
use xxhash_rust::xxh3::xxh3_64;

use super::problem::slug;
use super::text;

const MAX_MEGABYTES: u64 = 100;
const LONGEST_SIDE: usize = 16_384;
const MAX_MEGAPIXELS: usize = 100;

/// A PNG, JPEG or WebP file that is within the limits.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub(crate) bytes: Arc<[u8]>,
    /// In pixels, once it is the right way up.
    pub(crate) size: [u32; 2],
    /// How a camera says that it was held, from 1 to 8.
    #[cfg_attr(not(feature = "serve"), allow(dead_code))]
    pub(crate) exif_orientation: u8,
    ending: &'static str,
}

impl Picture {
    pub(crate) const ENDINGS: [&str; 4] = ["png", "jpg", "jpeg", "webp"];

    /// Whether a file is meant for a picture, by its first bytes. A pipe is left unread.
    pub(crate) fn is_in(file: &Path) -> bool {
        text::first_bytes(file, 16).is_some_and(|start| ending_of(&start).is_some())
    }

    pub(crate) fn open(path: &Path) -> Result<Self, String> {
        let unreadable = |error| format!("it cannot be read: {error}");
        let file = path.metadata().map_err(unreadable)?;
        if !file.is_file() {
            return Err("it is not an ordinary file".into());
        }
        Self::check_size("it", file.len())?;
        Self::read(fs::read(path).map_err(unreadable)?.into())
    }

    /// Refuses a file of too many bytes, which the message calls `name`.
    pub(super) fn check_size(name: &str, bytes: u64) -> Result<(), String> {
        if bytes > MAX_MEGABYTES << 20 {
            return Err(format!("{name} is larger than {MAX_MEGABYTES} MB"));
        }
        Ok(())
    }

    pub(crate) fn read(bytes: Arc<[u8]>) -> Result<Self, String> {
        let ending = ending_of(&bytes).ok_or("it is not a PNG, JPEG or WebP picture")?;
        let size = imagesize::blob_size(&bytes).ok().filter(|it| it.width.min(it.height) > 0);
        let imagesize::ImageSize { width, height } = size.ok_or("the picture is damaged")?;
        if width.max(height) > LONGEST_SIDE || width * height > MAX_MEGAPIXELS * 1_000_000 {
            return Err(format!(
                "it is {width} by {height} pixels, and a picture can be {LONGEST_SIDE} a side \
                 and {MAX_MEGAPIXELS} megapixels at most"
            ));
        }
        let exif_orientation = exif_orientation(&bytes).unwrap_or(1);
        let size = if exif_orientation > 4 { [height, width] } else { [width, height] };
        Ok(Self { bytes, size: size.map(|side| side as u32), exif_orientation, ending })
    }

    /// A name like that of `original`, which no other picture has and every file system allows.
    pub(crate) fn name_after(&self, original: &Path) -> String {
        let mut stem = slug(&original.file_stem().unwrap_or_default().to_string_lossy());
        stem.extend((!stem.is_empty()).then_some('-'));
        format!("pictures/{stem}{:08x}.{}", xxh3_64(&self.bytes) as u32, self.ending)
    }
}

#[cfg(feature = "serve")]
impl Picture {
    /// Its pixels, the right way up.
    pub(crate) fn decode(&self) -> Result<image::DynamicImage, String> {
        let mut decoded = image::load_from_memory(&self.bytes)
            .map_err(|error| format!("the picture is damaged ({error})"))?;
        if let Some(orientation) = image::metadata::Orientation::from_exif(self.exif_orientation) {
            decoded.apply_orientation(orientation);
        }
        Ok(decoded)
    }

    /// Its middle square, small enough for a token.
    pub(crate) fn for_token(&self) -> Result<image::RgbaImage, String> {
        const SIDE: u32 = 192;
        let whole = self.decode()?;
        let side = whole.width().min(whole.height());
        let square =
            whole.crop_imm((whole.width() - side) / 2, (whole.height() - side) / 2, side, side);
        Ok(square.thumbnail_exact(SIDE, SIDE).into_rgba8())
    }
}

fn ending_of(bytes: &[u8]) -> Option<&'static str> {
    match imagesize::image_type(bytes).ok()? {
        ImageType::Png => Some("png"),
        ImageType::Jpeg => Some("jpg"),
        ImageType::Webp => Some("webp"),
        _ => None,
    }
}

fn exif_orientation(bytes: &[u8]) -> Option<u8> {
    let exif = exif::Reader::new().read_from_container(&mut Cursor::new(bytes)).ok()?;
    let value = exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)?;
    u8::try_from(value).ok().filter(|value| (1..=8).contains(value))
}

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
