//! The folder that a scene is in, which is the only place that it can name files in.

use std::collections::BTreeMap;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use xxhash_rust::xxh3::xxh3_64;

use super::Picture;

/// The contents of picture files, by the names that a game knows them by.
pub(super) type Pictures = BTreeMap<String, Arc<[u8]>>;

/// Where the files that a scene names are. A built-in scene has no folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folder {
    path: Option<PathBuf>,
    /// The pictures that came in a save or have been adopted since. Clones share them.
    carried: Arc<Mutex<BTreeMap<String, Carried>>>,
}

#[derive(Clone, Debug)]
struct Carried {
    bytes: Arc<[u8]>,
    hash: u64,
}

impl Carried {
    fn of(bytes: Arc<[u8]>) -> Self {
        Self { hash: xxh3_64(&bytes), bytes }
    }
}

impl Folder {
    pub(crate) fn of(file: &Path) -> Self {
        Self { path: file.parent().map(Path::to_owned), ..Self::default() }
    }

    pub(super) fn carrying(self, pictures: Pictures) -> Self {
        let carried = pictures.into_iter().map(|(name, bytes)| (name, Carried::of(bytes)));
        Self { carried: Arc::new(Mutex::new(carried.collect())), ..self }
    }

    fn carried(&self) -> MutexGuard<'_, BTreeMap<String, Carried>> {
        self.carried.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes in a picture from anywhere, and returns the name that commands can give it by. It is
    /// written out with any save or scene that uses it.
    pub(crate) fn adopt(&self, picture: &Picture, original: &Path) -> String {
        let name = picture.name_after(original);
        self.carried().insert(name.clone(), Carried::of(picture.bytes.clone()));
        name
    }

    /// Carries what another folder carries, too.
    pub(crate) fn take_in(&self, other: &Self) {
        let pictures = other.carried().clone();
        self.carried().extend(pictures);
    }

    /// Differs between different pictures, even if two folders call them by one name.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn key_of(&self, name: &str) -> u64 {
        self.carried().get(name.trim()).map(|carried| carried.hash).unwrap_or_else(|| {
            let mut hasher = DefaultHasher::new();
            (&self.path, name).hash(&mut hasher);
            hasher.finish()
        })
    }

    /// The contents of the picture that a game means by `name`.
    pub(crate) fn picture(&self, name: &str) -> Result<Arc<[u8]>, String> {
        if let Some(carried) = self.carried().get(name.trim()) {
            return Ok(carried.bytes.clone());
        }
        let bytes = fs::read(self.find_picture(name)?);
        Ok(bytes.map_err(|error| format!("\"{name}\" cannot be read: {error}"))?.into())
    }

    /// Like [`Self::picture`], for one that is of a known kind and within the limits.
    pub(crate) fn checked(&self, name: &str) -> Result<Picture, String> {
        Picture::read(self.picture(name)?).map_err(|why| format!("\"{name}\": {why}"))
    }

    pub(super) fn find_picture(&self, name: &str) -> Result<PathBuf, String> {
        let path = self.find(name)?;
        Picture::check_size(&format!("\"{name}\""), path.metadata().map_or(0, |file| file.len()))?;
        Ok(path)
    }

    /// Where a file of this name would be, which is never outside the folder.
    pub(super) fn place_for(&self, name: &str) -> Result<PathBuf, String> {
        let Some(folder) = &self.path else {
            return Err(format!("\"{name}\" is a file, and this scene is not in a folder"));
        };
        let relative = PathBuf::from(name.trim().replace('\\', "/"));
        let stays_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
        if !relative.components().all(stays_inside) {
            return Err(outside(name));
        }
        Ok(folder.join(relative))
    }

    /// The file that a scene means by `name`. A shared scene must not read anything else.
    pub(super) fn find(&self, name: &str) -> Result<PathBuf, String> {
        let (path, folder) = (self.place_for(name)?, self.place_for(".")?);
        let real = path.canonicalize().ok().filter(|real| real.is_file());
        let real = real.ok_or_else(|| format!("there is no file \"{name}\" beside the scene"))?;
        let is_inside = folder.canonicalize().is_ok_and(|folder| real.starts_with(folder));
        if is_inside { Ok(path) } else { Err(outside(name)) }
    }
}

fn outside(name: &str) -> String {
    format!("\"{name}\" is outside the scene's folder")
}

/// Whether an `img` names a picture file rather than an icon.
pub(crate) fn is_picture(img: &str) -> bool {
    img.contains(['.', '/', '\\'])
}
