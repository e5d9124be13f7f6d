//! The dialogs that are open.

use crate::{
    game::Blueprint,
    gui::{
        editor::MapJob,
        files::{FilePicker, FileQuestion},
        import::Importer,
        input::Action,
        pictures::{Alignment, PrintOptions},
    },
};

/// Each of these is there while it is open.
#[derive(Default)]
pub(crate) struct Dialogs {
    pub(crate) picker: Option<FilePicker>,
    pub(crate) question: Option<FileQuestion>,
    pub(crate) import: Option<Box<Importer>>,
    pub(crate) settings: Option<Settings>,
    pub(crate) new_map: Option<Blueprint>,
    pub(crate) map_job: Option<MapJob>,
    /// These two leave the rest of the window usable.
    pub(crate) alignment: Option<Box<Alignment>>,
    pub(crate) export: Option<PrintOptions>,
}

#[derive(Default)]
pub(crate) struct Settings {
    /// The action that the next key is for.
    pub(crate) rebinding: Option<Action>,
}

impl Dialogs {
    /// Whether one of them has the keyboard and the pointer.
    pub(crate) fn cover_window(&self) -> bool {
        self.picker.is_some()
            || self.question.is_some()
            || self.import.is_some()
            || self.settings.is_some()
            || self.new_map.is_some()
            || self.map_job.is_some()
    }
}
