//! The folder that a scene is in, which is the only place that it can name files in.

use std::path::{Component, Path, PathBuf};

/// Where the files that a scene names are. A built-in scene has no folder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Folder(Option<PathBuf>);

impl Folder {
    pub(crate) fn of(file: &Path) -> Self {
        Self(file.parent().map(Path::to_owned))
    }

    /// The file that a scene means by `name`. A shared scene must not read anything else.
    pub(crate) fn find(&self, name: &str) -> Result<PathBuf, String> {
        let folder = self
            .0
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
