//! Writes a game as a scene that a person can read and diff.
//!
//! A scene that came from a text is written as changes to that text, so its comments, its layout
//! and its shorthand stay wherever the game still agrees with them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::file::SceneFile;
use crate::format::document::{Document, splice, top_field};
use crate::format::prelude::*;
use crate::format::{disk, ruleset, save, text};
use crate::sim::ecs::both;

/// The text that a scene was read from, or last written as.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SceneText {
    /// A built-in scene has none.
    pub(crate) file: Option<PathBuf>,
    pub(crate) text: Arc<str>,
}

impl SceneText {
    /// Whether this is its file.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        self.file.as_deref().is_some_and(|own| disk::is_same_file(own, path))
    }

    fn folder(&self) -> Folder {
        self.file.as_deref().map(Folder::of).unwrap_or_default()
    }
}

fn has_windows_line_ends(path: &Path) -> bool {
    text::first_bytes(path, 4096).is_some_and(|start| start.windows(2).any(|pair| pair == b"\r\n"))
}

/// The title of the scene that a text is meant for, as it is written.
fn title_of(text: &str) -> Option<&str> {
    let is_scene = !save::is_save(text) && top_field(text, "maps").is_some();
    is_scene.then(|| top_field(text, "name").unwrap_or_default())
}

/// An earlier backup of a scene is a scene of the same title.
fn next_backup(path: &Path) -> PathBuf {
    let title = |file: &Path| title_of(&text::peek(file)?).map(str::to_owned);
    disk::next_backup(path, |backup| title(backup).is_some_and(|it| Some(it) == title(path)))
}

impl Scene {
    /// Whether a file is meant for a scene, sound or not.
    pub(crate) fn is_in(file: &Path) -> bool {
        text::peek(file).is_some_and(|text| title_of(&text).is_some())
    }

    /// The other files that it is made of: its rulesets and its pictures.
    pub(crate) fn parts(&self) -> Vec<PathBuf> {
        let named = |it: &SceneText| ruleset::file_named(&it.text, "ruleset", &it.folder());
        let rules = self.origin.iter().filter_map(named);
        rules.flat_map(|file| ruleset::ruleset_files(&file)).chain(self.picture_files()).collect()
    }

    /// Writes the scene, and copies its pictures beside it. What was there becomes a backup.
    pub(crate) fn write_to(&self, path: &Path) -> Result<SceneText, String> {
        let failure = |why: String| format!("{} cannot be written: {why}", path.display());
        if self.parts().iter().any(|part| disk::is_same_file(part, path)) {
            return Err(failure("it is a ruleset or a picture that the scene needs".into()));
        }
        let text = self.to_text(&Folder::of(path)).map_err(failure)?;
        let bytes =
            if has_windows_line_ends(path) { text.replace('\n', "\r\n") } else { text.clone() };
        save::copy_pictures(&self.state, &self.folder, path)
            .and_then(|()| disk::replace(path, bytes.as_bytes(), Some(&next_backup(path))))
            .map_err(|error| failure(error.to_string()))?;
        Ok(SceneText { file: Some(path.to_owned()), text: text.into() })
    }

    /// The scene as the text of a file in `folder`. No text is given that would not open.
    pub(crate) fn to_text(&self, folder: &Folder) -> Result<String, String> {
        let earlier = self.origin.as_ref().and_then(|origin| {
            Document::new("", &origin.text).read::<SceneFile>(&mut Problems::default())
        });
        let earlier = earlier.unwrap_or_default();
        let read_back = |text: &str, folder: &Folder| {
            let scene =
                Self::read("the scene", text, folder.clone()).map_err(|it| it.to_string())?;
            SceneFile::of(&scene, &earlier, folder).map(|it| it.tree())
        };
        let plain = || {
            let text = SceneFile::of(self, &earlier, folder)?.tree().to_text();
            read_back(&text, folder).map(|wanted| (text, wanted))
        };
        let Some(origin) = &self.origin else { return Ok(plain()?.0) };
        let (before, plain) = both(|| read_back(&origin.text, &origin.folder()).ok(), plain);
        let (plain, wanted) = plain?;
        if before.as_ref() == Some(&wanted) && self.parts().is_empty() {
            return Ok(origin.text.replace("\r\n", "\n"));
        }

        // Shorthand can make a small change mean more than it says, so each is read back.
        let changed = before.iter().flat_map(|before| {
            splice::DEPTHS.map(|depth| splice::changed(&origin.text, before, &wanted, depth))
        });
        let is_true = |text: &String| read_back(text, folder).is_ok_and(|read| read == wanted);
        Ok(changed.into_iter().find(is_true).unwrap_or_else(|| {
            let heading = origin.text.lines().take_while(|line| line.starts_with("//"));
            heading.flat_map(|line| [line, "\n"]).collect::<String>() + &plain
        }))
    }
}
