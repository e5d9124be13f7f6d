//! What the window remembers from one run to the next, and the file that it is kept in.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use std::{env, fs, io};

use bevy::prelude::*;
use ron::ser::PrettyConfig;
use serde::{Deserialize, Serialize};

use super::keys::Keys;
use super::notice::Notice;
use super::redraw::Redraw;
use super::tools::Tools;
use crate::format::{disk, text};
use crate::session::Session;

/// In points. The panels need this much, so a larger scale waits for a larger window.
pub(crate) const MIN_WINDOW: Vec2 = Vec2::new(960.0, 540.0);
/// A drag changes the layout in every frame.
const BETWEEN_WRITES: Duration = Duration::from_secs(1);

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) scale_percent: u16,
    pub(crate) hex_numbers: bool,
    pub(crate) hears_first: HearsFirst,
    pub(crate) scrolling: Scrolling,
    pub(crate) keys: Keys,
    pub(crate) layout: Arrangement,
    /// The guides that have been skipped or read to the end, by their scene's title.
    pub(crate) guides_done: BTreeSet<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Arrangement {
    pub(crate) window: (u32, u32),
    /// The width or the height of each panel that can be resized.
    pub(crate) panels: BTreeMap<String, u16>,
    /// The titles of the open tools.
    pub(crate) tools: Vec<String>,
}

/// When what the game rolls waits for the GM.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum HearsFirst {
    /// While the players' screen is open, or they are invited.
    #[default]
    WithPlayers,
    Always,
    Never,
}

/// What scrolling does to a map. Not every mouse can be told from a trackpad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Scrolling {
    /// A wheel zooms, and two fingers pan.
    #[default]
    ByDevice,
    Zooms,
    Pans,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            scale_percent: 100,
            hex_numbers: false,
            hears_first: default(),
            scrolling: default(),
            keys: default(),
            layout: default(),
            guides_done: default(),
        }
    }
}

impl Default for Arrangement {
    fn default() -> Self {
        Self { window: (1280, 720), panels: default(), tools: default() }
    }
}

/// The settings file. An app without this resource, as in a test, keeps nothing.
#[derive(Resource)]
pub(crate) struct SettingsFile {
    path: PathBuf,
    pub(crate) kept: Preferences,
    /// Why the file could not be used.
    fault: Option<String>,
    written: Option<Instant>,
    is_failing: bool,
}

impl SettingsFile {
    /// In the folder that `HEXWATCH_CONFIG` names, or else in the platform's own.
    pub(crate) fn of_user() -> Option<Self> {
        let named = env::var_os("HEXWATCH_CONFIG").filter(|folder| !folder.is_empty());
        let usual =
            || Some(directories::ProjectDirs::from("", "", "Hexwatch")?.config_dir().into());
        named.map(PathBuf::from).or_else(usual).map(|folder| Self::open(&folder))
    }

    pub(crate) fn open(folder: &Path) -> Self {
        let path = folder.join("settings.ron");
        let read = match text::read_file(&path) {
            Ok(text) => ron::from_str(&text).map_err(|error| error.to_string()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(default()),
            Err(error) => Err(error.to_string()),
        };
        let fault = read.as_ref().err().map(|cause| {
            let cause: String = cause.chars().take(120).collect();
            let aside = disk::next_backup(&path, |_| false);
            let is_aside = path.is_file() && fs::rename(&path, &aside).is_ok();
            let name = aside.file_name().unwrap_or_default().display();
            let comfort = if is_aside { format!(" It is kept as {name}.") } else { String::new() };
            format!("The usual settings are in use: {} ({cause}).{comfort}", path.display())
        });
        Self { path, kept: read.unwrap_or_default(), fault, written: None, is_failing: false }
    }

    /// Hands the window its preferences, and from then on keeps them.
    pub(crate) fn install(mut self, world: &mut World) {
        let seat = world.resource::<Session>().seat();
        world.insert_resource(Tools::reopening(&self.kept.layout.tools, seat));
        world.insert_resource(self.kept.clone());
        if let Some(fault) = self.fault.take() {
            world.insert_resource(Notice { seconds_left: 12.0, ..Notice::warning(fault) });
        }
        world.insert_resource(self);
    }

    fn write(&self) -> io::Result<()> {
        let text = ron::ser::to_string_pretty(&self.kept, PrettyConfig::default());
        fs::create_dir_all(self.path.parent().unwrap_or(&self.path))?;
        disk::replace(&self.path, text.map_err(io::Error::other)?.as_bytes(), None)
    }
}

pub(crate) fn keep(
    mut commands: Commands,
    (mut preferences, tools, redraw): (ResMut<Preferences>, Res<Tools>, Res<Redraw>),
    store: Option<ResMut<SettingsFile>>,
    mut exits: MessageReader<AppExit>,
) {
    preferences.layout.tools = tools.open.iter().map(|it| it.about().title.into()).collect();
    let is_leaving = exits.read().count() > 0;
    let Some(mut store) = store.filter(|store| store.kept != *preferences) else { return };
    if !is_leaving && store.written.is_some_and(|then| then.elapsed() < BETWEEN_WRITES) {
        return redraw.request_if(true);
    }
    (store.kept, store.written) = (preferences.clone(), Some(Instant::now()));
    let failure = store.write().err();
    let was_failing = std::mem::replace(&mut store.is_failing, failure.is_some());
    if let Some(error) = failure.filter(|_| !was_failing) {
        let warning = format!("The settings cannot be kept in {}: {error}", store.path.display());
        commands.insert_resource(Notice::warning(warning));
    }
}
