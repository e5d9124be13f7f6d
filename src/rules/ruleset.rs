//! Everything that a game's rules say, gathered from its ruleset and its scene.

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::activity::{ActivityDef, WorkRules};
use super::calendar::Calendar;
use super::creature::{Behaviour, ConflictRules, Creature};
use super::inventory::{Item, Recipe};
use super::journey::JourneyRules;
use super::journey::weather_chain::WeatherChain;
use super::light::Daylight;
use super::map::scenery::Scenery;
use super::map::stocking::Stocking;
use super::map::{Terrain, TerrainId, Zone, ZoneSet};
use super::montage::TravelRules;
use super::prelude::*;
use super::sight::{Catalog, SightRules};
use super::{is_default, names};

/// The rules of one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ruleset {
    pub(crate) name: String,
    pub(crate) sight: SightRules,
    pub(crate) daylight: Daylight,
    pub(crate) catalog: Catalog,
    pub(crate) terrain: Vec<Terrain>,
    pub(crate) zones: Vec<Zone>,
    /// Ready effects with the usual figures.
    pub(crate) effects: Vec<EffectDef>,
    pub(crate) work: WorkRules,
    pub(crate) items: Vec<Item>,
    pub(crate) recipes: Vec<Recipe>,
    pub(crate) activities: Vec<ActivityDef>,
    pub(crate) travel: TravelRules,
    #[serde(default, skip_serializing_if = "JourneyRules::is_absent")]
    pub(crate) journey: JourneyRules,
    #[serde(default, skip_serializing_if = "ConflictRules::is_absent")]
    pub(crate) conflict: ConflictRules,
    #[serde(default)]
    pub(crate) behaviours: Vec<Behaviour>,
    #[serde(default)]
    pub(crate) creatures: Vec<Creature>,
    #[serde(default)]
    pub(crate) scenery: Vec<Scenery>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) calendar: Calendar,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) stocking: Stocking,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) weather_chains: Vec<WeatherChain>,
}

impl Ruleset {
    /// The senses and conditions.
    pub fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    /// Speeds, paces, weather, overland terrain and encounter tables.
    pub fn travel(&self) -> &TravelRules {
        &self.travel
    }

    pub(crate) fn terrain_of(&self, tile: Tile) -> Option<&Terrain> {
        self.terrain.get(tile.terrain.position()?)
    }

    pub(crate) fn terrain_id(&self, name: &Ident) -> Result<TerrainId, String> {
        names::find(&self.terrain, "terrain", name)?;
        let id = names::position(&self.terrain, name).and_then(TerrainId::from_position);
        let most = TerrainId::CAPACITY;
        id.ok_or_else(|| format!("a game can have {most} kinds of terrain at most"))
    }

    /// What a tile's terrain turns into when `deed` is done to it.
    pub(crate) fn terrain_after(&self, tile: Tile, deed: &Ident) -> Option<TerrainId> {
        self.terrain_id(self.terrain_of(tile)?.after(deed)?).ok()
    }

    /// What a door turns into when it is opened. None for any other tile.
    pub(crate) fn opened(&self, tile: Tile) -> Option<TerrainId> {
        self.terrain_after(tile, &"open".into())
    }

    /// Whether a tile is known, and can be stood on.
    pub(crate) fn is_open(&self, tile: Tile) -> bool {
        self.terrain_of(tile).is_some_and(|terrain| !terrain.solid)
    }

    /// A tile as everyone but the GM takes it to be.
    pub(crate) fn disguised(&self, tile: Tile) -> Tile {
        let looks_like = self.terrain_of(tile).and_then(|terrain| terrain.looks_like.as_ref());
        let disguise = looks_like.and_then(|name| self.terrain_id(name).ok());
        Tile { terrain: disguise.unwrap_or(tile.terrain), ..tile }
    }

    pub(crate) fn zone_set(&self, name: &Ident) -> Result<ZoneSet, String> {
        names::find(&self.zones, "zone", name)?;
        Ok(ZoneSet::select(&self.zones, |zone| zone.id == *name))
    }

    /// The zones laid over a tile, and its terrain's own.
    pub(crate) fn zones_of(&self, tile: Tile) -> ZoneSet {
        let own =
            self.terrain_of(tile).and_then(|terrain| self.zone_set(terrain.zone.as_ref()?).ok());
        tile.zones | own.unwrap_or_default()
    }

    /// The light that a zone on the tile puts in place of all other.
    pub(crate) fn forced_light(&self, tile: Tile) -> Option<Light> {
        self.zones_of(tile).of(&self.zones).filter_map(|zone| zone.light).max()
    }

    pub(crate) fn ready_effect(&self, name: &Ident) -> Result<&EffectDef, String> {
        names::find(&self.effects, "ready effect", name)
    }

    pub(crate) fn item(&self, name: &Ident) -> Result<&Item, String> {
        names::find(&self.items, "item", name)
    }

    pub(crate) fn activity(&self, name: &Ident) -> Result<&ActivityDef, String> {
        names::find(&self.activities, "activity", name)
    }

    /// Whether the senses or the conditions of a token with these effects depend on a stat.
    pub(crate) fn sight_reads(&self, path: &StatPath, effects: &ActiveEffects) -> bool {
        let in_catalog =
            self.catalog.iter().flat_map(|(_, it)| it.path.iter().chain(&it.range_path));
        let passives = [&self.sight.passive_perception, &self.sight.passive_stealth];
        in_catalog.chain(passives).chain(effects.stats_read()).any(|read| read == path)
    }

    /// The figure that the game uses for a token that lacks a stat.
    #[cfg_attr(not(feature = "gui"), allow(dead_code))]
    pub(crate) fn usual_stat(&self, path: &StatPath) -> i64 {
        let is_passive =
            [&self.sight.passive_perception, &self.sight.passive_stealth].contains(&path);
        self.conflict
            .usual
            .get(path)
            .or(is_passive.then_some(self.sight.passive_default))
            .unwrap_or(0)
    }

    /// A token's stats with its effects added.
    pub(crate) fn live_stats(&self, own: &Stats, effects: &ActiveEffects) -> Stats {
        let passives = [&self.sight.passive_perception, &self.sight.passive_stealth];
        effects.applied_to(own, |path| {
            if passives.contains(&path) { self.sight.passive_default } else { 0 }
        })
    }
}

macro_rules! named_by {
    ($($kind:ident.$field:ident),*) => {$(
        impl Named for $kind {
            fn id(&self) -> &Ident {
                &self.$field
            }
        }
    )*};
}

named_by!(ActivityDef.id, Behaviour.id, Creature.id, EffectDef.name, HexMap.id);
named_by!(Item.id, Recipe.id, Scenery.id, Terrain.id, WeatherChain.id, Zone.id);

/// Reads a file of `assets` that is part of the program.
pub(super) fn read_built_in<T: DeserializeOwned>(text: &str) -> T {
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(text).expect("the built-in files are read by tests")
}
