//! `assets/import.ron`: other tools' words, and what an import has to make up.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::{
    format::document,
    rules::{creature::Creature, dice::DiceExpr, map::Terrain, montage::Land, names::Ident},
};

/// Each meaning, with its words.
type Glossary = Vec<(String, Vec<String>)>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Data {
    pub(super) terrain: Glossary,
    pub(super) backgrounds: Glossary,
    pub(super) usual: String,
    pub(super) sites: Glossary,
    pub(super) roads: Vec<String>,
    pub(super) rivers: Vec<String>,
    pub(super) miles: u32,
    pub(super) void: Void,
    pub(super) party: Vec<Creature>,
    pub(super) creatures: Vec<CreatureType>,
    pub(super) hostile_alignments: Vec<String>,
    pub(super) ready: Vec<Ident>,
    /// How many creatures each word for a group stands for.
    pub(super) groups: Vec<(DiceExpr, Vec<String>)>,
}

/// The terrain of the hexes that a map leaves empty, as it is drawn and as it is travelled.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Void {
    pub(super) terrain: Terrain,
    pub(super) land: Land,
}

/// How the creatures of a type, such as `beast`, look and behave.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CreatureType {
    pub(super) id: String,
    pub(super) icon: String,
    pub(super) behaviour: Ident,
    /// For one whose alignment is among the hostile ones.
    pub(super) if_hostile: Option<Ident>,
    /// For any other whose challenge rating is 0.
    pub(super) if_harmless: Option<Ident>,
}

pub(super) static DATA: LazyLock<Data> = LazyLock::new(|| {
    let text = include_str!("../../../assets/import.ron");
    document::dialect().from_str(text).expect("the import data is tested")
});
