//! Checks that what a layer names is in the rules once the layer is part of them.

use super::Layer;
use crate::format::prelude::*;
use crate::rules::montage::Happening;
use crate::rules::montage::procedure::Outcome;
use crate::rules::sight::{CatalogEntry, Kind};
use crate::rules::{activity, effect};

impl Layer {
    pub(super) fn check(&self, rules: &Ruleset, findings: &mut Findings) {
        for (field, flaw) in flaws(rules) {
            findings.error(FieldPath::top(field), flaw);
        }
        self.check_creatures(rules, findings);
        self.check_work(rules, findings);
        self.check_sight(rules, findings);
        self.check_ground(rules, findings);
        self.check_tables(rules, findings);
        self.calendar.iter().for_each(|it| it.check(&FieldPath::top("calendar"), findings));
        for (at, chain) in self.weather_chains.iter().enumerate() {
            chain.check(rules, &FieldPath::top("weather_chains").at(at), findings);
        }
        self.check_checks(rules, findings);
        if self.journey.is_some() {
            rules.journey.check(rules, &FieldPath::top("journey"), findings);
        }
    }

    fn check_checks(&self, rules: &Ruleset, findings: &mut Findings) {
        for (at, check) in self.travel.iter().flat_map(|it| &it.checks).enumerate() {
            let spot = FieldPath::top("travel").at("checks").at(at).at("rows");
            for (at, row) in check.rows.iter().enumerate() {
                if let Outcome::Gain(item, _) | Outcome::Lose(item, _) = &row.brings {
                    findings.accept(spot.at(at), rules.item(item));
                }
            }
        }
    }

    fn check_tables(&self, rules: &Ruleset, findings: &mut Findings) {
        for (at, table) in self.travel.iter().flat_map(|it| &it.tables).enumerate() {
            let spot = FieldPath::top("travel").at("tables").at(at);
            for name in &table.when.terrain {
                findings.accept(spot.at("when").at("terrain"), rules.travel.land(name.as_str()));
            }
            let is_unknown =
                |name: &&Ident| rules.calendar.seasons.iter().all(|it| it.name != **name);
            if let Some(name) = table.when.season.as_ref().filter(is_unknown) {
                findings.warn(
                    spot.at("when").at("season"),
                    format!("the calendar has no season \"{name}\", so this is never rolled"),
                );
            }
            for (at, entry) in table.entries.iter().enumerate() {
                let Some(Happening::Find { loot, .. }) = &entry.brings else { continue };
                findings.accept(
                    spot.at("entries").at(at),
                    loot.iter().try_for_each(|it| rules.item(&it.item).map(drop)),
                );
            }
        }
    }

    fn check_creatures(&self, rules: &Ruleset, findings: &mut Findings) {
        for (at, creature) in self.creatures.iter().enumerate() {
            let spot = FieldPath::top("creatures").at(at);
            if let Some(behaviour) = &creature.behaviour {
                let known = names::find(&rules.behaviours, "behaviour", behaviour);
                findings.accept(spot.at("behaviour"), known);
            }
            for (at, name) in creature.ready.iter().enumerate() {
                findings.accept(spot.at("ready").at(at), rules.ready_effect(name));
            }
            for (at, effect) in creature.effects.iter().enumerate() {
                let spot = spot.at("effects").at(at);
                check_effect(effect, rules, Some(&creature.stats), &spot, findings);
            }
        }
        for (at, scenery) in self.scenery.iter().enumerate() {
            let spot = FieldPath::top("scenery").at(at);
            let ground = names::find(&rules.terrain, "terrain", &scenery.ground);
            if findings.accept(spot.at("ground"), ground).is_some_and(|ground| ground.solid) {
                let why = format!("{} cannot be walked on", scenery.ground);
                findings.error(spot.at("ground"), why);
            }
            let features = scenery.features.iter().chain(&scenery.in_rain).map(|(name, _)| name);
            for name in features.chain(&scenery.stream).chain(&scenery.road) {
                findings.accept(spot.clone(), rules.terrain_id(name));
            }
        }
        if let Some(conflict) = &self.conflict {
            let spot = FieldPath::top("conflict").at("stand_in");
            findings.accept(spot, names::find(&rules.creatures, "creature", &conflict.stand_in));
        }
    }

    fn check_sight(&self, rules: &Ruleset, findings: &mut Findings) {
        for (kind, field, entries) in self.catalog_lists() {
            for (at, entry) in entries.iter().enumerate() {
                let spot = FieldPath::top(field).at(at);
                if kind == Kind::Condition && entry.falls_to_any_sense() {
                    let why = format!("\"{}\" {}", entry.label(), effect::DEFENCELESS);
                    findings.warn(spot.clone(), why);
                }
                let CatalogEntry { targets, sources, voids, .. } = entry;
                for (list, names) in [("targets", targets), ("sources", sources), ("voids", voids)]
                {
                    for at in names.iter().positions(|name| rules.catalog.find(name).is_none()) {
                        let hint = did_you_mean(names[at].as_str(), rules.catalog.names());
                        let why = format!("\"{}\" is not in the catalog{hint}", names[at]);
                        findings.warn(spot.at(list).at(at), why);
                    }
                }
            }
        }
        for (at, effect) in self.effects.iter().enumerate() {
            check_effect(effect, rules, None, &FieldPath::top("effects").at(at), findings);
        }
    }

    fn check_work(&self, rules: &Ruleset, findings: &mut Findings) {
        for (at, item) in self.items.iter().enumerate() {
            for land in item.carrier.iter().flat_map(|it| &it.shuns) {
                findings.accept(
                    FieldPath::top("items").at(at).at("carrier"),
                    rules.travel.land(land.as_str()),
                );
            }
            let Some(effect) = &item.grants else { continue };
            let spot = FieldPath::top("items").at(at).at("grants");
            findings.accept(spot, rules.ready_effect(effect));
        }
        for (at, recipe) in self.recipes.iter().enumerate() {
            let spot = FieldPath::top("recipes").at(at);
            activity::problems::check_recipe(recipe, rules, &spot, findings);
        }
        let follow_ups = activity::problems::FollowUps::of(rules);
        for (at, def) in self.activities.iter().enumerate() {
            let spot = FieldPath::top("activities").at(at);
            activity::problems::check(def, rules, &follow_ups, &spot, findings);
            for (at, effect) in def.holds.iter().enumerate() {
                check_effect(effect, rules, None, &spot.at("holds").at(at), findings);
            }
        }
    }

    fn check_ground(&self, rules: &Ruleset, findings: &mut Findings) {
        for (at, terrain) in self.terrain.iter().enumerate() {
            let spot = FieldPath::top("terrain").at(at);
            let becomes = terrain.becomes.values().map(|name| ("becomes", name));
            let looks_like = terrain.looks_like.iter().map(|name| ("looks_like", name));
            for (field, name) in becomes.chain(looks_like) {
                findings.accept(spot.at(field), rules.terrain_id(name));
            }
            if let Some(zone) = &terrain.zone {
                findings.accept(spot.at("zone"), rules.zone_set(zone));
            }
            if let Some(land) = &terrain.land {
                findings.accept(spot.at("land"), rules.travel.land(land.as_str()));
            }
        }
        for (at, zone) in self.zones.iter().enumerate() {
            let Some(lent) = &zone.lends else { continue };
            if !matches!(rules.catalog.find(lent), Some((Kind::Condition, _))) {
                let hint = did_you_mean(lent.as_str(), rules.catalog.names());
                let why = format!("unknown condition \"{lent}\"{hint}");
                findings.error(FieldPath::top("zones").at(at).at("lends"), why);
            }
        }
    }
}

/// What no game can be played with, whichever layer it came from: the field, and what is wrong.
pub(in crate::format) fn flaws(rules: &Ruleset) -> Vec<(&'static str, String)> {
    let mut flaws = Vec::new();
    let innate = &rules.sight.innate;
    if !matches!(rules.catalog.find(innate), Some((Kind::Sense, _))) {
        let rule = "sight.innate must name one of the senses";
        let cause = if innate.is_empty() {
            format!("{rule}; or write extends: \"dnd5e\"")
        } else {
            format!("{rule}, and \"{innate}\" is not in the catalog")
        };
        flaws.push(("sight", cause));
    }
    flaws.extend(rules.daylight.check().err().map(|cause| ("daylight", cause.into())));
    for (field, count, most) in [
        ("terrain", rules.terrain.len(), TerrainId::CAPACITY),
        ("zones", rules.zones.len(), ZoneSet::CAPACITY),
    ] {
        let cause =
            || format!("there are {count} kinds of {field}, and a game can have {most} at most");
        flaws.extend((count > most).then(|| (field, cause())));
    }
    flaws
}

/// `stats` are those of the effect's bearer, if it has one.
pub(in crate::format) fn check_effect(
    effect: &EffectDef,
    rules: &Ruleset,
    stats: Option<&Stats>,
    spot: &FieldPath,
    findings: &mut Findings,
) {
    if let Some(duration) = effect.duration.filter(|duration| duration.0 <= 0) {
        let why = format!("a duration is at least 1 turn, not {}", duration.0);
        findings.error(spot.at("duration"), why);
    }
    if findings.accept(spot.at("changes"), Limit::CHANGES.check(effect.changes.len())).is_none() {
        return;
    }
    for (change, warning) in effect::warnings(&effect.starting(Turn(0)), &rules.catalog, stats) {
        findings.warn(change.map_or(spot.clone(), |at| spot.at("changes").at(at)), warning);
    }
}
