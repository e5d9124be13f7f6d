//! The commands that make and change maps. They reach into every subject that remembers a hex.

mod checks;
mod generate;
mod ground;
mod labels;
mod maps;
mod removal;
mod resize;
mod sites;

use bevy::prelude::*;

use super::{command::Verbs, locale::LocalePlugin, quest::QuestPlugin, require};

#[derive(Default)]
pub(crate) struct EditingPlugin;

impl Plugin for EditingPlugin {
    fn build(&self, app: &mut App) {
        require::<LocalePlugin>(app);
        require::<QuestPlugin>(app);
        let whole_maps = [maps::VERBS, generate::VERBS, resize::VERBS, removal::VERBS];
        for verbs in whole_maps.into_iter().chain([ground::VERBS, labels::VERBS, sites::VERBS]) {
            Verbs::add(app, verbs);
        }
    }
}
