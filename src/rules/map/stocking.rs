//! The tables from which a wilderness is stocked, and an entry of the key is made up.

use std::sync::LazyLock;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Found, Site};
use crate::rules::creature::Response;
use crate::rules::dice::{DiceExpr, Die, FaceSource};
use crate::rules::inventory::Stack;
use crate::rules::is_default;
use crate::rules::prelude::*;
use crate::rules::ruleset::read_built_in;

macro_rules! stocking {
    ($($(#[doc = $doc:literal])* $list:ident: $entry:ty,)+) => {
        /// For a list that is empty, the one in `assets/stocking.ron` is used.
        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct Stocking {
            $(#[serde(skip_serializing_if = "Vec::is_empty")] $list: Vec<$entry>,)+
        }

        impl Stocking {
            $($(#[doc = $doc])*
            pub(crate) fn $list(&self) -> &[$entry] {
                if self.$list.is_empty() { &BUILT_IN.$list } else { &self.$list }
            })+
        }
    };
}

stocking! {
    /// The first halves of names.
    starts: String,
    town_endings: String,
    /// Each with the truth behind it.
    towns: (String, String),
    ruins: Ruin,
    lairs: Folk,
    travellers: Folk,
    treasures: Vec<Stack>,
    sayings: String,
    places: Place,
    /// Each with the truth behind it.
    signs: (String, String),
}

static BUILT_IN: LazyLock<Stocking> =
    LazyLock::new(|| read_built_in(include_str!("../../../assets/stocking.ron")));

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Ruin {
    pub(crate) kind: String,
    pub(crate) icon: Option<String>,
    pub(crate) seen_from: Option<u32>,
    pub(crate) guards: Vec<Ident>,
    pub(crate) looks: Vec<String>,
}

/// A kind of band, with its lair if it has one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Folk {
    pub(crate) kind: String,
    pub(crate) creature: Ident,
    pub(crate) number: DiceExpr,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) icon: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) range: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) by_night: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) fire: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) on_sight: Response,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) seen: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    title: String,
    icon: String,
    text: String,
    #[serde(default)]
    is_afloat: bool,
}

pub(super) fn pick<'a, T>(choices: &'a [T], dice: &mut impl FaceSource) -> Option<&'a T> {
    let die = Die::new(choices.len().try_into().ok()?).ok()?;
    choices.get(dice.face(die) as usize - 1)
}

/// One of those that have been used least.
pub(super) fn pick_fresh<'a, T>(
    choices: &'a [T],
    uses: impl Fn(&T) -> usize,
    dice: &mut impl FaceSource,
) -> Option<&'a T> {
    pick(&choices.iter().min_set_by_key(|it| uses(it)), dice).copied()
}

/// A sign of something going on, and the truth behind it, that a map has had least.
pub(super) fn fresh_sign(
    map: &HexMap,
    rules: &Ruleset,
    dice: &mut impl FaceSource,
) -> (String, String) {
    let uses =
        |(_, truth): &(String, String)| map.sites.iter().filter(|site| site.note == *truth).count();
    pick_fresh(rules.stocking.signs(), uses, dice).cloned().unwrap_or_default()
}

/// A landmark for a hex, as unlike the map's others as the tables allow.
pub(crate) fn improvise(
    map: &HexMap,
    rules: &Ruleset,
    hex: Hex,
    dice: &mut impl FaceSource,
) -> Site {
    let is_water = rules.terrain_of(map.tiles.get(hex)).is_some_and(|it| it.pattern.is_water());
    let uses = |place: &Place| match place.is_afloat == is_water {
        true => map.sites.iter().filter(|site| site.title() == place.title).count(),
        false => usize::MAX,
    };
    let place =
        pick_fresh(rules.stocking.places(), uses, dice).expect("the built-in list is not empty");
    let (sign, note) = fresh_sign(map, rules, dice);
    let title = if Ident::from(place.title.as_str()).is_empty() { "Place" } else { &place.title };
    let mut names = [title.to_owned()]
        .into_iter()
        .chain((2..).map(|number| format!("{title} {number}")))
        .map(Ident::from);
    let name = names.find(|name| map.site(name).is_none()).unwrap_or_default();
    Site {
        title: Some(place.title.clone()).filter(|title| title != name.as_str()),
        icon: place.icon.clone(),
        text: format!("{} {sign}", place.text),
        note,
        found: Some(Found::Landmark),
        seen_from: None,
        ..Site::new(name, hex)
    }
}
