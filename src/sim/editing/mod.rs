//! The commands that make and change maps. They reach into every subject that remembers a hex.

mod atlas;
mod ground;
mod marks;
mod reshaping;

use bevy::prelude::*;

use super::{command::Verbs, locale::LocalePlugin, quest::QuestPlugin, require};

#[derive(Default)]
pub(crate) struct EditingPlugin;

impl Plugin for EditingPlugin {
    fn build(&self, app: &mut App) {
        require::<LocalePlugin>(app);
        require::<QuestPlugin>(app);
        for verbs in [atlas::VERBS, reshaping::VERBS, ground::VERBS, marks::VERBS] {
            Verbs::add(app, verbs);
        }
    }
}
