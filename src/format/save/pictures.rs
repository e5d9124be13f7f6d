//! The pictures that go with a save.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use xxhash_rust::xxh3::xxh3_128;

use crate::format::Picture;
use crate::format::disk::replace;
use crate::format::file_name;
use crate::format::folder::Pictures;
use crate::format::prelude::*;
use crate::rules::fingerprint::Fingerprint;

/// Where a save's pictures go.
#[derive(Clone, Copy)]
pub(crate) enum PictureStore<'a> {
    /// Into the save, which is then all that another machine needs.
    Inside,
    /// Under the folder that the save will be in, where all its saves share them.
    Under(&'a Path),
}

/// A picture as a save has it.
#[derive(Serialize, Deserialize)]
pub(super) enum Packed {
    Base64(String),
    File(String),
}

/// By the names that the game knows them by.
pub(super) type PackedPictures = BTreeMap<String, Packed>;

/// Every text in the state that could name a picture, alone or after the `=` of a change.
fn names_in(state: &State) -> BTreeSet<String> {
    let backgrounds = state.maps.0.iter().filter_map(|map| map.background.as_ref());
    let mut names: BTreeSet<_> = backgrounds.map(|it| it.picture.clone()).collect();
    Fingerprint::reading(state, |text| {
        let ending = text.trim().rsplit_once('.').map_or("", |(_, ending)| ending);
        if Picture::ENDINGS.iter().any(|kind| kind.eq_ignore_ascii_case(ending)) {
            let value = text.split_once('=').map(|(_, value)| value);
            names.extend(value.into_iter().chain([text]).map(|name| name.trim().to_owned()));
        }
    });
    names
}

impl Scene {
    /// The files beside it that hold its pictures.
    pub(crate) fn picture_files(&self) -> impl Iterator<Item = PathBuf> {
        names_in(&self.state).into_iter().filter_map(|name| self.folder.find(&name).ok())
    }
}

/// Whether a command may bring in a picture, which only a whole save can keep.
pub(crate) fn mentions_a_picture(command: &str) -> bool {
    let starts_with = |text: &str, kind: &str| {
        text.get(..kind.len()).is_some_and(|start| start.eq_ignore_ascii_case(kind))
    };
    let mut endings = command.split('.').skip(1);
    endings.any(|rest| Picture::ENDINGS.iter().any(|kind| starts_with(rest, kind)))
}

pub(super) fn pack(
    state: &State,
    folder: &Folder,
    store: PictureStore,
) -> io::Result<PackedPictures> {
    let mut packed = BTreeMap::new();
    for name in names_in(state) {
        let Ok(bytes) = folder.picture(&name) else { continue };
        let picture = match store {
            PictureStore::Inside => Packed::Base64(STANDARD.encode(bytes)),
            PictureStore::Under(home) => Packed::File(store_once(&bytes, &name, home)?),
        };
        packed.insert(name, picture);
    }
    Ok(packed)
}

/// Puts the game's pictures where a scene in the file `scene` will look for them.
pub(crate) fn copy_pictures(state: &State, from: &Folder, scene: &Path) -> io::Result<()> {
    let to = Folder::of(scene);
    for name in names_in(state) {
        let Ok(bytes) = from.picture(&name) else { continue };
        match to.picture(&name) {
            Ok(there) if there == bytes => {}
            Ok(_) => return Err(io::Error::other(format!("another \"{name}\" is in its folder"))),
            Err(_) => {
                let path = to.place_for(&name).map_err(io::Error::other)?;
                file_name::check(&path)?;
                path.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::File::create_new(path).and_then(|mut file| file.write_all(&bytes))?;
            }
        }
    }
    Ok(())
}

fn store_once(bytes: &[u8], name: &str, home: &Path) -> io::Result<String> {
    let kind = name.rsplit('.').next().filter(|kind| kind.chars().all(char::is_alphanumeric));
    let kind = kind.unwrap_or("picture");
    let file = format!("pictures/{:032x}.{kind}", xxh3_128(bytes));
    if !home.join(&file).is_file() {
        fs::create_dir_all(home.join("pictures"))?;
        replace(&home.join(&file), bytes, None)?;
    }
    Ok(file)
}

/// A picture that cannot be had is only a warning: an initial is drawn in its place.
pub(super) fn unpack(packed: PackedPictures, folder: Folder, findings: &mut Findings) -> Folder {
    let (mut pictures, mut files) = (Pictures::new(), BTreeMap::new());
    for (name, picture) in packed {
        let bytes = match picture {
            // However many names a file goes by, it is read once.
            Packed::File(file) => folder.find_picture(&file).and_then(|path| {
                let real = path.canonicalize().unwrap_or(path);
                files.entry(real).or_insert_with(|| folder.picture(&file)).clone()
            }),
            Packed::Base64(text) => decode(&name, &text),
        };
        match bytes {
            Ok(bytes) => drop(pictures.insert(name, bytes)),
            Err(why) => findings.warn(FieldPath::top("pictures"), why),
        }
    }
    folder.carrying(pictures)
}

fn decode(name: &str, text: &str) -> Result<Arc<[u8]>, String> {
    let name = format!("\"{name}\"");
    Picture::check_size(&name, text.trim_end_matches('=').len() as u64 * 3 / 4)?;
    STANDARD.decode(text).map(Arc::from).map_err(|error| format!("{name} is damaged: {error}"))
}
