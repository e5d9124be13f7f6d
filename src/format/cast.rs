//! Checks what creatures, scenery and a quest refer to.

use super::ruleset::{Layer, check_effect};
use crate::{
    rules::{
        Ruleset,
        findings::{Findings, Spot},
        journey::Party,
        names::{self, Ident, did_you_mean},
        quest::{Circumstance, Quest},
    },
    sim::maps::Maps,
};

impl Layer {
    pub(super) fn check_cast(&self, rules: &Ruleset, findings: &mut Findings) {
        for (at, creature) in self.creatures.iter().enumerate() {
            let spot = Spot::top("creatures").at(at);
            if let Some(behaviour) = &creature.behaviour {
                findings.accept(
                    spot.at("behaviour"),
                    names::find(&rules.behaviours, "behaviour", behaviour),
                );
            }
            for (at, name) in creature.ready.iter().enumerate() {
                findings.accept(spot.at("ready").at(at), rules.ready_effect(name));
            }
            for (at, effect) in creature.effects.iter().enumerate() {
                check_effect(
                    effect,
                    rules,
                    Some(&creature.stats),
                    &spot.at("effects").at(at),
                    findings,
                );
            }
        }
        for (at, scenery) in self.scenery.iter().enumerate() {
            let spot = Spot::top("scenery").at(at);
            let ground = findings
                .accept(spot.at("ground"), names::find(&rules.terrain, "terrain", &scenery.ground));
            if ground.is_some_and(|ground| ground.solid) {
                findings
                    .error(spot.at("ground"), format!("{} cannot be walked on", scenery.ground));
            }
            let features = scenery.features.iter().chain(&scenery.in_rain).map(|(name, _)| name);
            for name in features.chain(&scenery.stream) {
                findings.accept(spot.clone(), rules.terrain_id(name));
            }
        }
        if let Some(conflict) = &self.conflict {
            let spot = Spot::top("conflict").at("stand_in");
            findings.accept(spot, names::find(&rules.creatures, "creature", &conflict.stand_in));
        }
    }
}

pub(super) fn check_sites(maps: &Maps, rules: &Ruleset, findings: &mut Findings) {
    for (id, map) in maps.iter() {
        for (at, site) in map.sites.iter().enumerate() {
            let spot = Spot::top("maps").at(id.0).at("sites").at(at);
            for stack in &site.loot {
                findings.accept(spot.at("loot"), rules.item(&stack.item));
            }
            let Some((name, entrance)) = &site.inside else { continue };
            let inside = names::find(&maps.0, "map", name).and_then(|inside| {
                match inside.grid.scale.is_overland() {
                    true => {
                        Err(format!("the map \"{name}\" is overland, and a site's must be local"))
                    }
                    false => inside.grid.locate(*entrance),
                }
            });
            findings.accept(spot.at("inside"), inside);
        }
    }
}

pub(super) fn check_quest(
    quest: &Quest,
    (rules, maps, party): (&Ruleset, &Maps, &Party),
    findings: &mut Findings,
) {
    if !quest.goals.is_empty() && party.members.is_empty() {
        findings.error(Spot::top("quest"), "a quest needs a party");
    }
    let sites = &maps.get(party.map).sites;
    let site = |name: &Ident| match sites.iter().any(|site| site.name == *name) {
        true => Ok(()),
        false => {
            let hint = did_you_mean(name.as_str(), sites.iter().map(|site| site.name.as_str()));
            Err(format!("the party's map has no site \"{name}\"{hint}"))
        }
    };
    for (field, clauses) in [("goals", &quest.goals), ("perils", &quest.perils)] {
        for (at, clause) in clauses.iter().enumerate() {
            let verdict = match &clause.when {
                Circumstance::Finds(name) | Circumstance::At(name) => site(name),
                Circumstance::Carries(item) | Circumstance::Loses(item) => {
                    rules.item(item).map(drop)
                }
                _ => Ok(()),
            };
            findings.accept(Spot::top("quest").at(field).at(at).at("when"), verdict);
        }
    }
}
