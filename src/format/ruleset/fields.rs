//! The one list of what a file can say about the rules.
//!
//! A ruleset, a scene and a patch all have these fields beside their own. `#[serde(flatten)]` would
//! lose the line of each fault and let unknown fields through, so a macro writes them out.

/// Calls the macro `$then` with the list. Each field has a namesake in `Ruleset`. Senses, conditions
/// and travel are laid over the rules in ways of their own, and are not in it.
macro_rules! rule_fields {
    ($then:path $(, $($input:tt)*)?) => {
        $then! {
            // Each takes the place of the earlier one as a whole.
            figures {
                sight: $crate::rules::sight::SightRules;
                daylight: $crate::rules::light::Daylight;
                work: $crate::rules::activity::WorkRules;
                journey: $crate::rules::journey::JourneyRules;
                conflict: $crate::rules::creature::ConflictRules;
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
            }
            $($($input)*)?
        }
    };
}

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

pub(in crate::format) use rule_fields;
pub(in crate::format) use with_rules;
