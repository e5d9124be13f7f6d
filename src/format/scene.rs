//! Scenes: the state in which a game starts.

mod file;
mod map;
mod party;
pub(crate) mod patch;
mod rewrite;
mod token;
mod without;

use std::path::Path;

pub(crate) use file::Hint;
use file::SceneFile;
pub(super) use map::{LabelFile, MapFile};
pub(super) use party::PartyFile;
pub(crate) use rewrite::SceneText;
pub(super) use token::TokenFile;

use super::document::Document;
use super::prelude::*;
use super::save::{self, Past};

/// The scenes that come with the program; the first is the demo.
pub(crate) const BUILT_IN_SCENES: [(&str, &str); 4] = [
    ("expedition", include_str!("../../scenes/expedition.ron")),
    ("sandbox", include_str!("../../scenes/sandbox.ron")),
    ("ruin", include_str!("../../scenes/ruin.ron")),
    ("overland", include_str!("../../scenes/overland.ron")),
];

/// A scene or a saved game that has been read and found sound.
///
/// ```
/// use hexwatch::Scene;
///
/// let problems = Scene::parse("yard.ron", r#"(maps: [(rows: ["..?"])])"#).unwrap_err();
/// assert!(problems.to_string().starts_with("yard.ron:1:17: error: unknown symbol '?'"));
/// assert!(Scene::open("ruin")?.warnings().is_empty());
/// # Ok::<(), hexwatch::format::Problems>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) name: String,
    pub(crate) hints: Vec<Hint>,
    pub(crate) folder: Folder,
    pub(crate) state: State,
    /// What a save has and a scene has not.
    pub(crate) past: Option<Past>,
    /// What a scene has and a save has not.
    pub(crate) origin: Option<SceneText>,
    pub(crate) warnings: Problems,
}

impl Scene {
    /// One that comes from no text, and has no past.
    pub(crate) fn of(name: String, state: State, folder: Folder) -> Self {
        let (hints, warnings) = (Vec::new(), Problems::default());
        Self { name, hints, folder, state, past: None, origin: None, warnings }
    }

    /// Reads a scene or a save. Where there is no such file, the name of a built-in scene will do.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Problems> {
        let (path, file) = (path.as_ref(), path.as_ref().display().to_string());
        let built_in = BUILT_IN_SCENES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&file));
        match (save::read_file(path), built_in) {
            (Ok(text), _) => Self::read(&file, &text, Folder::of(path))
                .map(|scene| scene.found_in(path))
                .map_err(|problems| save::offer_backup(problems, path)),
            (Err(error), _) if path.is_file() => {
                Err(save::offer_backup(Problems::unreadable(&file, error), path))
            }
            (Err(_), Some((name, text))) => Self::parse(name, text),
            (Err(error), None) => {
                Err(Problems::of_file(&file, format!("cannot be read: {error}{}", hint_for(path))))
            }
        }
    }

    fn found_in(mut self, file: &Path) -> Self {
        self.origin.iter_mut().for_each(|origin| origin.file = Some(file.to_owned()));
        self
    }

    /// Reads a scene or a save from text, which problems will call `name`. It can name no other file.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problems> {
        Self::read(name, text, Folder::default())
    }

    /// The scene that `hexwatch play` opens when it is given none.
    pub fn demo() -> Self {
        let (name, text) = BUILT_IN_SCENES[0];
        Self::parse(name, text).expect("the built-in scenes are tested")
    }

    /// Each built-in scene, the demo first, with the comment that its file opens on.
    #[cfg(feature = "gui")]
    pub(crate) fn built_in() -> impl Iterator<Item = (Self, String)> {
        BUILT_IN_SCENES.into_iter().filter_map(|(name, text)| {
            let comment = text.lines().map_while(|line| line.strip_prefix("// "));
            Some((Self::parse(name, text).ok()?, comment.collect::<Vec<_>>().join(" ")))
        })
    }

    /// The scene's title.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether this is a game under way, which has its own dice and needs no seed.
    pub fn is_save(&self) -> bool {
        self.past.is_some()
    }

    /// What works, but probably not as the scene's author meant.
    pub fn warnings(&self) -> &Problems {
        &self.warnings
    }

    pub(crate) fn read(file: &str, text: &str, folder: Folder) -> Result<Self, Problems> {
        if save::is_save(text) {
            return save::read(file, text, folder);
        }
        let mut problems = Problems::default();
        let build = |written: SceneFile, problems: &mut _, findings: &mut _| {
            written.build(folder.clone(), problems, findings)
        };
        let scene = Document::new(file, text).build(&mut problems, build);
        let origin = Some(SceneText { file: None, text: text.into() });
        problems.into_result(scene).map(|(scene, warnings)| Self { warnings, origin, ..scene })
    }
}

/// What someone may have meant by a name with no extension.
fn hint_for(name: &Path) -> String {
    let built_in = BUILT_IN_SCENES.map(|(name, _)| name).join(", ");
    match name.with_extension("ron") {
        _ if name.extension().is_some() => String::new(),
        file if file.is_file() => format!("; did you mean {}?", file.display()),
        _ => format!("; the built-in scenes are {built_in}"),
    }
}
