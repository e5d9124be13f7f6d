//! Picture files: what they are and how large, told from their content and without decoding them.

use std::{fs, io::Cursor, path::Path, sync::Arc};

use imagesize::ImageType;
use xxhash_rust::xxh3::xxh3_64;

use super::{text, wording::slug};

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
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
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
