//! What one file says of the journey: any of its fields, each in place of the earlier value.

use serde::{Deserialize, Serialize};

use super::load::Pounds;
use super::{BandRules, Easing, JourneyRules, ReactionRules, SHIFTS, TradeRules};
use crate::rules::prelude::*;

macro_rules! changes {
    (needed { $($needed:ident: $Needed:ty,)+ } other { $($other:ident: $Other:ty,)+ }) => {
        changes!($($needed: $Needed,)+ $($other: $Other,)+);

        impl JourneyChanges {
            /// The first that it lacks of the fields that the first rules of a journey must have.
            pub(crate) fn first_missing(&self) -> Option<&'static str> {
                [$(self.$needed.is_none().then_some(stringify!($needed))),+].into_iter().flatten().next()
            }
        }
    };
    ($($field:ident: $Field:ty,)+) => {
        #[derive(Clone, Default, Serialize, Deserialize)]
        #[serde(rename = "JourneyRules", default, deny_unknown_fields)]
        pub(crate) struct JourneyChanges {
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$Field>,)+
        }

        impl JourneyChanges {
            pub(crate) fn apply(&self, rules: &mut JourneyRules) {
                $(self.$field.iter().for_each(|value| rules.$field.clone_from(value));)+
            }

            pub(crate) fn between(base: &JourneyRules, own: &JourneyRules) -> Self {
                // No pattern has `..`, so a new field of the rules cannot be forgotten here.
                let JourneyRules { $($field),+ } = own;
                Self { $($field: (base.is_absent() || base.$field != *$field).then(|| $field.clone()),)+ }
            }
        }
    };
}

changes! {
    needed {
        activity: Ident,
        navigation: StatPath,
        navigation_advantage: StatPath,
        weather_save: StatPath,
        save_disadvantage: StatPath,
        shelter: StatPath,
        pointy_directions: Vec<String>,
        road: Easing,
        river: Easing,
        uncharted: String,
        boat: Ident,
        food: Ident,
        water: Ident,
        waterskin: u32,
        sleep: Turns,
        rota: Vec<[Ident; SHIFTS]>,
        fire: Radiance,
        exhaustion_stat: StatPath,
        exhaustion: Vec<EffectDef>,
    }
    other {
        low_supplies: Option<u32>,
        trade: Option<TradeRules>,
        reactions: ReactionRules,
        bands: BandRules,
        load: Vec<(Pounds, u32)>,
        counts_load: bool,
        rest_after: u32,
        search: Option<Ident>,
    }
}
