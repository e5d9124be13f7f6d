//! The contents of `assets/wilderness.ron`, which says what each field means.

use std::{collections::BTreeMap, sync::LazyLock};

use serde::Deserialize;

use crate::rules::ruleset::read_built_in;

pub(super) static TABLES: LazyLock<Tables> =
    LazyLock::new(|| read_built_in(include_str!("../../../../assets/wilderness.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Tables {
    pub(super) sea: u8,
    pub(super) grain: i32,
    pub(super) hexes_per_river: usize,
    pub(super) hexes_per_town: usize,
    pub(super) hexes_per_ruin: usize,
    pub(super) springs_above: u8,
    pub(super) water: Water,
    pub(super) shore_below: u8,
    pub(super) climates: Vec<Climate>,
    pub(super) starts: Vec<String>,
    pub(super) towns: Vec<String>,
    pub(super) town_icon: String,
    pub(super) ruins: Vec<Ruin>,
    pub(super) regions: BTreeMap<String, String>,
    pub(super) hexes_per_region: usize,
    pub(super) elbow_room: u32,
    pub(super) longest_road: u32,
    pub(super) most_of_a_kind: usize,
}

#[derive(Deserialize)]
pub(super) struct Water {
    pub(super) sea: String,
    pub(super) lake: String,
    pub(super) shore: String,
}

#[derive(Deserialize)]
pub(super) struct Climate {
    pub(super) id: String,
    pub(super) bands: Vec<Band>,
}

#[derive(Deserialize)]
pub(super) struct Band {
    /// The least that a hex of this terrain has, of both.
    pub(super) height: u8,
    pub(super) wetness: u8,
    pub(super) terrain: String,
}

#[derive(Deserialize)]
pub(super) struct Ruin {
    pub(super) kind: String,
    pub(super) icon: String,
    pub(super) seen_from: Option<u32>,
}
