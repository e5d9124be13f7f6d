//! The fields of a scene that starts where a game stands.

use super::{SceneFile, Without};
use crate::{
    format::{
        Folder, Problems, Scene,
        landmarks::SiteFile,
        map::{LampFile, MapFile, ZoneFile},
        party::PartyFile,
        ruleset,
        token::TokenFile,
        version::VERSION,
        write::Tree,
    },
    rules::{
        Ruleset,
        activity::ActivityDef,
        creature::{Behaviour, Creature},
        effect::EffectDef,
        inventory::{Item, Recipe},
        map::{Terrain, Zone, scenery::Scenery},
        montage::TravelRules,
        names::{self, Ident, Named},
        quest::Quest,
        sight::{CatalogEntry, Kind, Settings},
    },
};

impl SceneFile {
    /// `earlier` has what a game does not keep: the ruleset's name, the legends and the hints.
    pub(in crate::format) fn of(
        scene: &Scene,
        earlier: &Self,
        folder: &Folder,
    ) -> Result<Self, String> {
        let (state, rules) = (&scene.state, &*scene.state.rules);
        let (name, base) = base(earlier.ruleset.as_deref(), rules, folder)?;
        let map = |map| MapFile::of(map, state, &earlier.maps);
        Ok(Self {
            version: Some(VERSION),
            name: scene.name.clone(),
            ruleset: Some(name),
            settings: state.settings,
            starts_at: Some(state.clock.time_of_day()).filter(|time| *time != rules.daylight.dawn),
            quest: Quest { goals_met: 0, ending: None, ..state.quest.clone() },
            maps: state.maps.0.iter().map(map).collect(),
            tokens: state.tokens.iter().map(|token| TokenFile::of(token, state)).collect(),
            party: PartyFile::of(state, earlier.party.as_ref()),
            hints: earlier.hints.clone(),
            ..Self::rules_beyond(rules, &base)
        })
    }

    fn rules_beyond(rules: &Ruleset, base: &Ruleset) -> Self {
        let has = |rules: &Ruleset, entry| rules.catalog.iter().any(|own| own == entry);
        let catalog = |kind| {
            let added = rules.catalog.iter().filter(|it| it.0 == kind && !has(base, *it));
            added.map(|(_, entry)| entry.clone()).collect()
        };
        let (travel, usual) = (&rules.travel, &base.travel);
        let changes = TravelRules {
            directions: changed(&travel.directions, &usual.directions).unwrap_or_default(),
            weather: changed(&travel.weather, &usual.weather).unwrap_or_default(),
            checks_per_day: changed(&travel.checks_per_day, &usual.checks_per_day).flatten(),
            speeds: added(&travel.speeds, &usual.speeds),
            paces: added(&travel.paces, &usual.paces),
            terrain: added(&travel.terrain, &usual.terrain),
            tables: added(&travel.tables, &usual.tables),
        };
        let stale = base.catalog.iter().filter(|entry| !has(rules, *entry));
        let dropped = usual.tables.iter().filter(|table| travel.table(&table.id).is_err());
        Self {
            without: Without {
                catalog: stale.map(|(_, entry)| entry.id.clone()).collect(),
                effects: lacking(&rules.effects, &base.effects),
                activities: lacking(&rules.activities, &base.activities),
                behaviours: lacking(&rules.behaviours, &base.behaviours),
                creatures: lacking(&rules.creatures, &base.creatures),
                tables: dropped.map(|table| table.id.as_str().into()).collect(),
            },
            sight: changed(&rules.sight, &base.sight),
            daylight: changed(&rules.daylight, &base.daylight),
            senses: catalog(Kind::Sense),
            conditions: catalog(Kind::Condition),
            terrain: added(&rules.terrain, &base.terrain),
            zones: added(&rules.zones, &base.zones),
            effects: added(&rules.effects, &base.effects),
            work: changed(&rules.work, &base.work),
            items: added(&rules.items, &base.items),
            recipes: added(&rules.recipes, &base.recipes),
            activities: added(&rules.activities, &base.activities),
            travel: changed(&changes, &TravelRules::default()),
            journey: changed(&rules.journey, &base.journey),
            conflict: changed(&rules.conflict, &base.conflict),
            behaviours: added(&rules.behaviours, &base.behaviours),
            creatures: added(&rules.creatures, &base.creatures),
            scenery: added(&rules.scenery, &base.scenery),
            ..Self::default()
        }
    }

    /// Without the fields that can be left out.
    pub(in crate::format) fn tree(&self) -> Result<Tree, String> {
        let mut tree = Tree::of(self)?;
        // The outer come first, as they are compared with defaults that have all their fields.
        macro_rules! omit {
            ($($usual:ty => $($path:literal)+,)+) => {$(
                let usual = Tree::of(&<$usual>::default())?;
                $(tree.omit($path, &usual);)+
            )+};
        }
        omit! {
            Self => "",
            Without => "without",
            Settings => "settings",
            CatalogEntry => "senses" "conditions",
            Terrain => "terrain",
            Zone => "zones",
            Item => "items",
            Recipe => "recipes",
            ActivityDef => "activities",
            TravelRules => "travel",
            Behaviour => "behaviours",
            Creature => "creatures",
            Scenery => "scenery",
            Quest => "quest",
            MapFile => "maps",
            ZoneFile => "maps.zones",
            LampFile => "maps.lights",
            SiteFile => "maps.sites",
            TokenFile => "tokens",
            PartyFile => "party",
            super::Hint => "hints",
            EffectDef => "effects" "tokens.effects" "creatures.effects" "activities.holds"
                "journey.exhaustion",
        }
        Ok(tree)
    }
}

/// The ruleset that the scene named, if that can be had from `folder`, or else a built-in one.
fn base(
    named: Option<&str>,
    rules: &Ruleset,
    folder: &Folder,
) -> Result<(String, Ruleset), String> {
    let read = |name: &str| {
        let mut problems = Problems::default();
        let base = ruleset::named(name, folder, &mut problems, 0).ok()??;
        (!problems.has_errors()).then(|| (name.to_owned(), base))
    };
    let namesake = || ruleset::built_in_names().filter_map(read).find(|it| it.1.name == rules.name);
    let found = named.and_then(read).or_else(namesake).or_else(|| read(ruleset::USUAL));
    found.ok_or_else(|| "the built-in rules cannot be read".into())
}

fn changed<T: Clone + PartialEq>(own: &T, base: &T) -> Option<T> {
    (own != base).then(|| own.clone())
}

fn added<T: Clone + PartialEq>(own: &[T], base: &[T]) -> Vec<T> {
    own.iter().filter(|entry| !base.contains(entry)).cloned().collect()
}

fn lacking<T: Named>(own: &[T], base: &[T]) -> Vec<Ident> {
    base.iter().map(T::id).filter(|id| names::position(own, id).is_none()).cloned().collect()
}
