//! What a list, or a question about replacing it, says of a save on disk.

use std::path::PathBuf;
use std::time::SystemTime;

use crate::format::problem::counted;
use crate::format::save;
use crate::format::save::ShortDigest;

/// A save as a list shows it. Only its first lines have been read.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SavedGame {
    pub(crate) path: PathBuf,
    pub(crate) name: String,
    pub(crate) id: ShortDigest,
    pub(crate) written: SystemTime,
}

impl SavedGame {
    pub(crate) fn at(path: PathBuf) -> Option<Self> {
        let (name, id) = save::name_and_id(&path)?;
        Some(Self { written: path.metadata().ok()?.modified().ok()?, path, name, id })
    }

    /// How long ago it was written, such as `5 minutes ago`.
    pub(crate) fn age(&self) -> String {
        age(self.written)
    }
}

pub(crate) fn age(written: SystemTime) -> String {
    let seconds = written.elapsed().unwrap_or_default().as_secs();
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    let unit = units.into_iter().find(|(size, _)| seconds >= *size);
    unit.map_or("just now".into(), |(size, unit)| {
        counted((seconds / size) as usize, unit, &format!("{unit}s")) + " ago"
    })
}
