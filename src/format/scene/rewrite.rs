//! Writes a game as a scene that a person can read and diff.
//!
//! A scene that came from a text is written as changes to that text, so its comments, its layout
//! and its shorthand stay wherever the game still agrees with them.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Scene, file::SceneFile};
use crate::format::{
    Folder, Problems,
    disk::{self, backup_of},
    document::{Document, splice},
    save, text,
};

/// The text that a scene was read from, or last written as.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Origin {
    /// A built-in scene has none.
    pub(crate) file: Option<PathBuf>,
    pub(crate) text: Arc<str>,
}

impl Origin {
    fn folder(&self) -> Folder {
        self.file.as_deref().map(Folder::of).unwrap_or_default()
    }
}

fn has_windows_line_ends(path: &Path) -> bool {
    text::first_bytes(path, 4096).is_some_and(|start| start.windows(2).any(|pair| pair == b"\r\n"))
}

impl Scene {
    /// Writes the scene, and copies its pictures beside it. What was there becomes a backup.
    pub(crate) fn write_to(&self, path: &Path) -> Result<Origin, String> {
        let failure = |why: String| format!("{} cannot be written: {why}", path.display());
        let text = self.to_text(&Folder::of(path)).map_err(failure)?;
        let bytes =
            if has_windows_line_ends(path) { text.replace('\n', "\r\n") } else { text.clone() };
        save::copy_pictures(&self.state, &self.folder, path)
            .and_then(|()| disk::replace(path, bytes.as_bytes(), Some(&backup_of(path))))
            .map_err(|error| failure(error.to_string()))?;
        Ok(Origin { file: Some(path.to_owned()), text: text.into() })
    }

    /// The scene as the text of a file in `folder`. No text is given that would not open.
    pub(crate) fn to_text(&self, folder: &Folder) -> Result<String, String> {
        let earlier = self.origin.as_ref().and_then(|origin| {
            Document::new("", &origin.text).read::<SceneFile>(&mut Problems::default())
        });
        let earlier = earlier.unwrap_or_default();
        let read_back = |text: &str, folder: &Folder| {
            let scene = Self::read("the scene", text, folder.clone());
            SceneFile::of(&scene.map_err(|it| it.to_string())?, &earlier, folder)
                .map(|it| it.tree())
        };
        let plain = SceneFile::of(self, &earlier, folder)?.tree().to_text();
        let wanted = read_back(&plain, folder)?;
        let Some(origin) = &self.origin else { return Ok(plain) };

        // Shorthand can make a small change mean more than it says, so each is read back.
        let before = read_back(&origin.text, &origin.folder()).ok();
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
