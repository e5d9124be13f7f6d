//! Checks that what a layer names is in the rules once the layer is part of them.

use super::Layer;
use crate::rules::{
    Ruleset, activity,
    effect::{EffectDef, lint},
    findings::{Findings, Spot},
    limits::Limit,
    map::{TerrainId, ZoneSet},
    names::did_you_mean,
    sight::Kind,
    stats::Stats,
    time::Turn,
};

impl Layer {
    pub(super) fn check_sight(&self, rules: &Ruleset, findings: &mut Findings) {
        if !matches!(rules.catalog.find(&rules.sight.innate), Some((Kind::Sense, _))) {
            findings.error(
                Spot::top("sight"),
                "sight.innate must name one of the senses; or write extends: \"dnd5e\"",
            );
        }
        if !rules.daylight.changes().is_sorted() {
            findings.error(
                Spot::top("daylight"),
                "first_light, dawn, dusk and nightfall must come in that order",
            );
        }
        for (kind, field, entries) in self.catalog_lists() {
            for (at, entry) in entries.iter().enumerate() {
                let spot = Spot::top(field).at(at);
                if kind == Kind::Condition && entry.falls_to_any_sense() {
                    findings
                        .warn(spot.clone(), format!("\"{}\" {}", entry.label(), lint::DEFENCELESS));
                }
                for (list, names) in [
                    ("targets", &entry.targets),
                    ("sources", &entry.sources),
                    ("voids", &entry.voids),
                ] {
                    for (at, name) in names
                        .iter()
                        .enumerate()
                        .filter(|(_, name)| rules.catalog.find(name).is_none())
                    {
                        let hint = did_you_mean(name.as_str(), rules.catalog.names());
                        findings.warn(
                            spot.at(list).at(at),
                            format!("\"{name}\" is not in the catalog{hint}"),
                        );
                    }
                }
            }
        }
        for (at, effect) in self.effects.iter().enumerate() {
            check_effect(effect, rules, None, &Spot::top("effects").at(at), findings);
        }
    }

    pub(super) fn check_work(&self, rules: &Ruleset, findings: &mut Findings) {
        for (at, item) in self.items.iter().enumerate() {
            if let Some(effect) = &item.grants {
                findings.accept(Spot::top("items").at(at).at("grants"), rules.ready_effect(effect));
            }
        }
        for (at, recipe) in self.recipes.iter().enumerate() {
            activity::problems::check_recipe(recipe, rules, &Spot::top("recipes").at(at), findings);
        }
        for (at, def) in self.activities.iter().enumerate() {
            let spot = Spot::top("activities").at(at);
            activity::problems::check(def, rules, &spot, findings);
            for (at, effect) in def.holds.iter().enumerate() {
                check_effect(effect, rules, None, &spot.at("holds").at(at), findings);
            }
        }
    }

    pub(super) fn check_ground(&self, rules: &Ruleset, findings: &mut Findings) {
        for (field, count, most) in [
            ("terrain", rules.terrain.len(), TerrainId::CAPACITY),
            ("zones", rules.zones.len(), ZoneSet::CAPACITY),
        ] {
            if count > most {
                findings.error(
                    Spot::top(field),
                    format!("there are {count} kinds, and a game can have {most} at most"),
                );
            }
        }
        for (at, terrain) in self.terrain.iter().enumerate() {
            let spot = Spot::top("terrain").at(at);
            let others = terrain.becomes.values().map(|name| ("becomes", name));
            for (field, name) in
                others.chain(terrain.looks_like.iter().map(|name| ("looks_like", name)))
            {
                findings.accept(spot.at(field), rules.terrain_id(name));
            }
            if let Some(zone) = &terrain.zone {
                findings.accept(spot.at("zone"), rules.zone_set(zone));
            }
        }
        for (at, lent) in
            self.zones.iter().enumerate().filter_map(|(at, zone)| Some((at, zone.lends.as_ref()?)))
        {
            if !matches!(rules.catalog.find(lent), Some((Kind::Condition, _))) {
                let hint = did_you_mean(lent.as_str(), rules.catalog.names());
                findings.error(
                    Spot::top("zones").at(at).at("lends"),
                    format!("unknown condition \"{lent}\"{hint}"),
                );
            }
        }
    }
}

/// `stats` are those of the effect's bearer, if it has one.
pub(in crate::format) fn check_effect(
    effect: &EffectDef,
    rules: &Ruleset,
    stats: Option<&Stats>,
    spot: &Spot,
    findings: &mut Findings,
) {
    if let Some(duration) = effect.duration.filter(|duration| duration.0 <= 0) {
        findings.error(
            spot.at("duration"),
            format!("a duration is at least 1 turn, not {}", duration.0),
        );
    }
    if findings.accept(spot.at("changes"), Limit::CHANGES.check(effect.changes.len())).is_none() {
        return;
    }
    for (change, warning) in lint::warnings(&effect.starting(Turn(0)), &rules.catalog, stats) {
        findings.warn(change.map_or(spot.clone(), |at| spot.at("changes").at(at)), warning);
    }
}
