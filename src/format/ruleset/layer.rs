//! What one file says about the rules: its fields, laying that over other rules, and working it out
//! from the difference.
//!
//! A ruleset, a scene and a patch all have these fields beside their own. `#[serde(flatten)]` would
//! lose the line of each fault and let unknown fields through, so a macro writes them out.

use std::collections::{HashMap, HashSet};

use crate::format::document::Tree;
use crate::format::prelude::*;
use crate::rules::journey::{JourneyChanges, JourneyRules};
use crate::rules::montage::Pace;
use crate::rules::sight::{CatalogEntry, Kind};

/// Calls the macro `$then` with the list. Each field has a namesake in `Ruleset`. Senses, conditions
/// and travel are laid over the rules in ways of their own, and are not in it.
macro_rules! rule_fields {
    ($then:path $(, $($input:tt)*)?) => {
        $then! {
            // Each takes the place of the earlier one as a whole, but for the journey's.
            figures {
                sight: $crate::rules::sight::SightRules;
                daylight: $crate::rules::light::Daylight;
                work: $crate::rules::activity::WorkRules;
                journey: $crate::rules::journey::JourneyChanges;
                conflict: $crate::rules::creature::ConflictRules;
                calendar: $crate::rules::calendar::Calendar;
                stocking: $crate::rules::map::stocking::Stocking;
            }
            // Each with what messages call an entry, and the `Limit` on its length.
            lists {
                terrain: $crate::rules::map::Terrain, "terrain", ENTRIES;
                zones: $crate::rules::map::Zone, "zone", ENTRIES;
                effects: $crate::rules::effect::EffectDef, "effect", ENTRIES;
                items: $crate::rules::inventory::Item, "item", ENTRIES;
                recipes: $crate::rules::inventory::Recipe, "recipe", ENTRIES;
                activities: $crate::rules::activity::ActivityDef, "activity", ENTRIES;
                behaviours: $crate::rules::creature::Behaviour, "behaviour", ENTRIES;
                creatures: $crate::rules::creature::Creature, "creature", CREATURES;
                scenery: $crate::rules::map::scenery::Scenery, "scenery", ENTRIES;
                weather_chains: $crate::rules::journey::weather_chain::WeatherChain, "weather chain", ENTRIES;
            }
            $($($input)*)?
        }
    };
}
pub(in crate::format) use rule_fields;

/// Declares a struct that has the fields of a `Layer` where it says `..Layer`. It gets `take_layer`,
/// which moves them out, and `of_layer`, which leaves its own fields at their defaults.
macro_rules! with_rules {
    (
        figures { $($figure:ident: $Figure:ty;)+ }
        lists { $($list:ident: $Entry:ty, $noun:literal, $limit:ident;)+ }
        $(#[$meta:meta])*
        $vis:vis struct $Name:ident {
            $($(#[$before_meta:meta])* $before_vis:vis $before:ident: $Before:ty,)*
            ..Layer,
            $($(#[$after_meta:meta])* $after_vis:vis $after:ident: $After:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Default, serde::Serialize, serde::Deserialize)]
        #[serde(default, deny_unknown_fields)]
        $vis struct $Name {
            $($(#[$before_meta])* $before_vis $before: $Before,)*
            $(
                #[serde(skip_serializing_if = "Option::is_none")]
                pub(crate) $figure: Option<$Figure>,
            )+
            #[serde(skip_serializing_if = "Vec::is_empty")]
            pub(crate) senses: Vec<$crate::rules::sight::CatalogEntry>,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            pub(crate) conditions: Vec<$crate::rules::sight::CatalogEntry>,
            $(
                #[serde(skip_serializing_if = "Vec::is_empty")]
                pub(crate) $list: Vec<$Entry>,
            )+
            #[serde(skip_serializing_if = "Option::is_none")]
            pub(crate) travel: Option<$crate::rules::montage::TravelRules>,
            $($(#[$after_meta])* $after_vis $after: $After,)*
        }

        impl $Name {
            pub(in crate::format) fn take_layer(&mut self) -> $crate::format::ruleset::Layer {
                $crate::format::ruleset::Layer {
                    $($figure: self.$figure.take(),)+
                    senses: std::mem::take(&mut self.senses),
                    conditions: std::mem::take(&mut self.conditions),
                    $($list: std::mem::take(&mut self.$list),)+
                    travel: self.travel.take(),
                }
            }

            pub(in crate::format) fn of_layer(layer: $crate::format::ruleset::Layer) -> Self {
                Self {
                    $($figure: layer.$figure,)+
                    senses: layer.senses,
                    conditions: layer.conditions,
                    $($list: layer.$list,)+
                    travel: layer.travel,
                    ..Self::default()
                }
            }
        }
    };
    ($(#[$meta:meta])* $vis:vis struct $($rest:tt)+) => {
        $crate::format::ruleset::rule_fields!(with_rules, $(#[$meta])* $vis struct $($rest)+);
    };
}
pub(in crate::format) use with_rules;

/// What a layer's sense or condition does to an earlier one of the same id.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Clash {
    Replace,
    Refuse,
}

/// What a file says of a section of the rules.
trait Figure<Section>: Sized {
    fn lay_on(&self, section: &mut Section);
    fn difference(base: &Section, own: &Section) -> Option<Self>;
}

impl<T: Clone + PartialEq> Figure<T> for T {
    fn lay_on(&self, section: &mut T) {
        section.clone_from(self);
    }

    fn difference(base: &T, own: &T) -> Option<T> {
        changed(base, own)
    }
}

impl Figure<JourneyRules> for JourneyChanges {
    fn lay_on(&self, section: &mut JourneyRules) {
        self.apply(section);
    }

    fn difference(base: &JourneyRules, own: &JourneyRules) -> Option<Self> {
        (own != base && !own.is_absent()).then(|| Self::between(base, own))
    }
}

/// Declares `Layer`, with the methods that do the same to each figure or list.
macro_rules! layer {
    (
        figures { $($figure:ident: $Figure:ty;)+ }
        lists { $($list:ident: $Entry:ty, $noun:literal, $limit:ident;)+ }
    ) => {
        /// The rules that a ruleset, a scene or a patch adds to those below it.
        #[derive(Default)]
        pub(in crate::format) struct Layer {
            $(pub(crate) $figure: Option<$Figure>,)+
            pub(crate) senses: Vec<CatalogEntry>,
            pub(crate) conditions: Vec<CatalogEntry>,
            $(pub(crate) $list: Vec<$Entry>,)+
            pub(crate) travel: Option<TravelRules>,
        }

        impl Layer {
            /// What `rules` has that `base` has not.
            pub(in crate::format) fn between(base: &Ruleset, rules: &Ruleset) -> Self {
                Self {
                    $($figure: Figure::difference(&base.$figure, &rules.$figure),)+
                    senses: added_to_catalog(base, rules, Kind::Sense),
                    conditions: added_to_catalog(base, rules, Kind::Condition),
                    $($list: added(&base.$list, &rules.$list),)+
                    travel: added_to_travel(&base.travel, &rules.travel),
                }
            }

            /// The names of the figures that it gives.
            pub(in crate::format) fn figures(&self) -> impl Iterator<Item = &'static str> + use<> {
                [$(self.$figure.as_ref().map(|_| stringify!($figure))),+].into_iter().flatten()
            }

            /// An entry of one of its fields in words, such as `the creature "Wolf"`.
            pub(super) fn describe(&self, field: &str, at: usize) -> Option<String> {
                let (noun, name) = match field {
                    "senses" => ("sense", self.senses.get(at)?.label().as_str()),
                    "conditions" => ("condition", self.conditions.get(at)?.label().as_str()),
                    $(stringify!($list) => ($noun, self.$list.get(at)?.id().as_str()),)+
                    "travel" => ("terrain", self.travel.as_ref()?.terrain.get(at)?.id.as_str()),
                    _ => return None,
                };
                Some(format!("the {noun} \"{name}\""))
            }

            /// Drops what can be left out from the entries of a file that has a layer's fields.
            pub(in crate::format) fn omit_defaults(file: &mut Tree) {
                file.omit_defaults::<CatalogEntry>(&["senses", "conditions"]);
                $(file.omit_defaults::<$Entry>(&[stringify!($list)]);)+
                file.omit_defaults::<TravelRules>(&["travel"]);
                file.omit_defaults::<$crate::rules::calendar::Calendar>(&["calendar"]);
                let nested = ["creatures.effects", "activities.holds", "journey.exhaustion"];
                file.omit_defaults::<EffectDef>(&nested);
            }

            fn check_lengths(&self, findings: &mut Findings) -> Option<()> {
                for (_, field, entries) in self.catalog_lists() {
                    findings.accept(FieldPath::top(field), Limit::ENTRIES.check(entries.len()))?;
                }
                $(findings.accept(FieldPath::top(stringify!($list)), Limit::$limit.check(self.$list.len()))?;)+
                Some(())
            }

            fn merge_figures_and_lists(&self, rules: &mut Ruleset, findings: &mut Findings) {
                $(self.$figure.iter().for_each(|figure| Figure::lay_on(figure, &mut rules.$figure));)+
                $(merge(&mut rules.$list, &self.$list, stringify!($list), findings);)+
            }
        }
    };
}

rule_fields!(layer);

impl Layer {
    /// Makes it part of the rules, and then checks what it names.
    pub(in crate::format) fn lay_over(
        &self,
        rules: &mut Ruleset,
        clash: Clash,
        findings: &mut Findings,
    ) {
        if self.check_lengths(findings).is_none() {
            return;
        }
        let first = self.journey.as_ref().filter(|_| rules.journey.is_absent());
        if let Some(field) = first.and_then(JourneyChanges::first_missing) {
            let why = format!("missing field `{field}`; or write extends: \"dnd5e\"");
            return findings.error(FieldPath::top("journey"), why);
        }
        self.merge_catalog(rules, clash, findings);
        self.merge_figures_and_lists(rules, findings);
        self.merge_travel(&mut rules.travel, findings);
        self.check(rules, findings);
    }

    pub(super) fn catalog_lists(&self) -> [(Kind, &'static str, &[CatalogEntry]); 2] {
        [(Kind::Sense, "senses", &self.senses), (Kind::Condition, "conditions", &self.conditions)]
    }

    fn merge_catalog(&self, rules: &mut Ruleset, clash: Clash, findings: &mut Findings) {
        for (kind, field, entries) in self.catalog_lists() {
            if clash == Clash::Replace {
                entries.iter().for_each(|entry| drop(rules.catalog.unregister(kind, &entry.id)));
            }
            for (at, entry) in entries.iter().enumerate() {
                let registered = rules.catalog.register(kind, entry.clone());
                findings.accept(FieldPath::top(field).at(at), registered);
            }
        }
    }

    fn merge_travel(&self, below: &mut TravelRules, findings: &mut Findings) {
        let Some(travel) = &self.travel else { return };
        findings.add_under(&FieldPath::top("travel"), travel.problems_over(below));
        below.merge(travel.clone());
    }
}

/// Adds a layer's entries to a list; one whose id an earlier layer has replaces that one in place.
fn merge<T: Named + Clone>(list: &mut Vec<T>, entries: &[T], field: &str, findings: &mut Findings) {
    let earlier: HashMap<_, _> = list.iter().map(|entry| entry.id().key()).zip(0..).collect();
    let mut met = HashSet::new();
    for (at, entry) in entries.iter().enumerate() {
        let id = entry.id();
        if id.is_empty() {
            findings.error(FieldPath::top(field).at(at), "the entry has no id or name");
        } else if !met.insert(id.key()) {
            findings.error(FieldPath::top(field).at(at), format!("duplicate name \"{id}\""));
        } else if let Some(&place) = earlier.get(&id.key()) {
            list[place] = entry.clone();
        } else {
            list.push(entry.clone());
        }
    }
}

fn changed<T: Clone + PartialEq>(base: &T, own: &T) -> Option<T> {
    (own != base).then(|| own.clone())
}

fn added<T: Clone + PartialEq>(base: &[T], own: &[T]) -> Vec<T> {
    own.iter().filter(|entry| !base.contains(entry)).cloned().collect()
}

fn added_to_catalog(base: &Ruleset, rules: &Ruleset, kind: Kind) -> Vec<CatalogEntry> {
    let entries = |rules: &Ruleset| {
        let of_kind = rules.catalog.iter().filter(|(own, _)| *own == kind);
        Vec::from_iter(of_kind.map(|(_, entry)| entry.clone()))
    };
    added(&entries(base), &entries(rules))
}

fn added_to_travel(base: &TravelRules, own: &TravelRules) -> Option<TravelRules> {
    let dropped = base.paces.iter().filter(|pace| own.pace(&pace.id).is_err());
    let dropped = dropped.map(|pace| Pace { percent: 0, ..pace.clone() });
    let changes = TravelRules {
        checks: added(&base.checks, &own.checks),
        hex_miles: changed(&base.hex_miles, &own.hex_miles).flatten(),
        directions: changed(&base.directions, &own.directions).unwrap_or_default(),
        weather: changed(&base.weather, &own.weather).unwrap_or_default(),
        checks_per_day: changed(&base.checks_per_day, &own.checks_per_day).flatten(),
        speeds: added(&base.speeds, &own.speeds),
        paces: added(&base.paces, &own.paces).into_iter().chain(dropped).collect(),
        terrain: added(&base.terrain, &own.terrain),
        tables: added(&base.tables, &own.tables),
    };
    changed(&TravelRules::default(), &changes)
}
