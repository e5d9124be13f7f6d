//! What a scene asks of the party, and how that ends.

use bevy::prelude::{Reflect, ReflectResource, Resource};
use serde::{Deserialize, Serialize};

use super::prelude::*;

/// A scene without one has no goals, and never ends.
#[derive(Resource, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Quest {
    /// They are met in order, and the last wins the game.
    pub(crate) goals: Vec<Clause>,
    /// Any one of these loses it.
    pub(crate) perils: Vec<Clause>,
    pub(crate) victory: String,
    pub(crate) goals_met: usize,
    pub(crate) ending: Option<QuestEnding>,
}

impl Quest {
    /// The name of each site that it speaks of.
    pub(crate) fn sites_mut(&mut self) -> impl Iterator<Item = &mut Ident> {
        self.goals.iter_mut().chain(&mut self.perils).filter_map(|clause| match &mut clause.when {
            QuestCondition::Finds(site) | QuestCondition::At(site) => Some(site),
            _ => None,
        })
    }
}

#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Clause {
    pub(crate) text: String,
    pub(crate) when: QuestCondition,
}

#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
pub(crate) enum QuestCondition {
    /// The site is on the party's map.
    Finds(Ident),
    /// The party is in the site's overland hex.
    At(Ident),
    Carries(Ident),
    /// The party has had the item, by an earlier goal, and no longer does.
    Loses(Ident),
    AllFallen,
    /// Someone went without food yesterday.
    Starving,
    /// This day has begun.
    Day(i64),
}

#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct QuestEnding {
    pub(crate) is_won: bool,
    pub(crate) text: String,
    pub(crate) turn: Turn,
    /// The players have read it, and play on.
    pub(crate) is_read: bool,
}
