//! The folder that a scene is in, which is the only place that it can name files in.

use std::{
    collections::BTreeMap,
    fs,
    hash::Hash,
    path::{Component, Path, PathBuf},
    sync::Arc,
};

use xxhash_rust::xxh3::xxh3_64_with_seed;

pub(super) const MOST_PICTURE_MEGABYTES: usize = 16;

/// The contents of picture files, by the names that a game knows them by.
pub(super) type Pictures = BTreeMap<String, Arc<[u8]>>;

/// Where the files that a scene names are. A built-in scene has no folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folder {
    path: Option<PathBuf>,
    /// The pictures that came in a save.
    carried: Arc<Pictures>,
    /// A hash of those.
    stamp: u64,
}

impl Folder {
    pub(crate) fn of(file: &Path) -> Self {
        Self { path: file.parent().map(Path::to_owned), ..Self::default() }
    }

    pub(super) fn carrying(self, pictures: Pictures) -> Self {
        let stamp = pictures.values().fold(0, |stamp, bytes| xxh3_64_with_seed(bytes, stamp));
        Self { carried: Arc::new(pictures), stamp, ..self }
    }

    /// Differs between two folders in which one name may mean different pictures.
    pub(crate) fn key(&self) -> impl Hash {
        (&self.path, self.stamp)
    }

    /// The contents of the picture that a game means by `name`.
    pub(crate) fn picture(&self, name: &str) -> Result<Arc<[u8]>, String> {
        if let Some(bytes) = self.carried.get(name.trim()) {
            return Ok(bytes.clone());
        }
        let bytes = fs::read(self.find_picture(name)?);
        Ok(bytes.map_err(|error| format!("\"{name}\" cannot be read: {error}"))?.into())
    }

    pub(super) fn find_picture(&self, name: &str) -> Result<PathBuf, String> {
        let path = self.find(name)?;
        if path.metadata().is_ok_and(|file| file.len() > (MOST_PICTURE_MEGABYTES as u64) << 20) {
            return Err(format!("\"{name}\" is larger than {MOST_PICTURE_MEGABYTES} MB"));
        }
        Ok(path)
    }

    /// The file that a scene means by `name`. A shared scene must not read anything else.
    pub(super) fn find(&self, name: &str) -> Result<PathBuf, String> {
        let folder = self
            .path
            .as_ref()
            .ok_or_else(|| format!("\"{name}\" is a file, and this scene is not in a folder"))?;
        let relative = PathBuf::from(name.trim().replace('\\', "/"));
        let outside = || format!("\"{name}\" is outside the scene's folder");
        if !relative
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
        {
            return Err(outside());
        }
        let path = folder.join(relative);
        let real = path.canonicalize().ok().filter(|real| real.is_file());
        let real = real.ok_or_else(|| format!("there is no file \"{name}\" beside the scene"))?;
        let is_inside =
            folder.join(".").canonicalize().is_ok_and(|folder| real.starts_with(folder));
        if is_inside { Ok(path) } else { Err(outside()) }
    }
}

/// Whether an `img` names a picture file rather than an icon.
pub(crate) fn is_picture(img: &str) -> bool {
    img.contains(['.', '/', '\\'])
}
