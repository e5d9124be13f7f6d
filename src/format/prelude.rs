//! What most readers and writers of files need. It includes the prelude of `rules`.

pub(super) use itertools::Itertools;
pub(super) use serde::{Deserialize, Serialize};

pub(super) use super::problem::{Checked, counted, one_line, some_of};
pub(super) use super::{Folder, Problem, Problems, Scene, Severity};
pub(super) use crate::rules::creature::Creature;
pub(super) use crate::rules::findings::{FieldPath, Finding, Findings};
pub(super) use crate::rules::map::landmarks::SiteDef;
pub(super) use crate::rules::map::{Lamp, TerrainId, Way, ZoneSet};
pub(super) use crate::rules::montage::{Land, Travel, TravelRules};
pub(super) use crate::rules::names::{self, did_you_mean, essence, sentence};
pub(super) use crate::rules::prelude::*;
pub(super) use crate::sim::snapshot::State;
pub(super) use crate::sim::tokens::TokenState;
