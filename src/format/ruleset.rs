//! Rulesets. Each file, and last the scene, is a layer over the ones before it.

mod checks;

use std::path::Path;

pub(super) use checks::check_effect;
use serde::Deserialize;

use super::{Folder, Problems, document::Document, text, version};
use crate::rules::{
    Ruleset,
    activity::{ActivityDef, WorkRules},
    creature::{Behaviour, ConflictRules, Creature},
    effect::EffectDef,
    findings::{Findings, Spot},
    inventory::{Item, Recipe},
    journey::JourneyRules,
    light::Daylight,
    limits::Limit,
    map::{Terrain, Zone, scenery::Scenery},
    montage::TravelRules,
    names::{self, Ident, Named, did_you_mean},
    sight::{CatalogEntry, Kind, SightRules},
};

macro_rules! embedded {
    ($($file:literal),+) => {
        &[$(($file, include_str!(concat!("../../assets/rulesets/", $file)))),+]
    };
}

/// Each built-in ruleset, as the name and text of its layers.
const BUILT_IN: [(&str, &[(&str, &str)]); 2] = [
    (
        "dnd5e",
        embedded!(
            "dnd5e/sight.ron",
            "dnd5e/terrain.ron",
            "dnd5e/activities.ron",
            "dnd5e/travel.ron",
            "dnd5e/overland.ron",
            "dnd5e/creatures.ron"
        ),
    ),
    ("pf2e", embedded!("pf2e.ron")),
];

/// The ruleset of a scene that names none.
pub(super) const USUAL: &str = "dnd5e";

/// Stops a ruleset that extends itself.
const MOST_LAYERS: usize = 8;

/// A ruleset file, or the rules that a scene adds.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Layer {
    pub(super) version: Option<u32>,
    pub(super) name: Option<String>,
    pub(super) extends: Option<String>,
    pub(super) sight: Option<SightRules>,
    pub(super) daylight: Option<Daylight>,
    pub(super) senses: Vec<CatalogEntry>,
    pub(super) conditions: Vec<CatalogEntry>,
    pub(super) terrain: Vec<Terrain>,
    pub(super) zones: Vec<Zone>,
    pub(super) effects: Vec<EffectDef>,
    pub(super) work: Option<WorkRules>,
    pub(super) items: Vec<Item>,
    pub(super) recipes: Vec<Recipe>,
    pub(super) activities: Vec<ActivityDef>,
    pub(super) travel: Option<TravelRules>,
    pub(super) journey: Option<JourneyRules>,
    pub(super) conflict: Option<ConflictRules>,
    pub(super) behaviours: Vec<Behaviour>,
    pub(super) creatures: Vec<Creature>,
    pub(super) scenery: Vec<Scenery>,
}

/// What a layer's sense or condition does to an earlier one of the same id.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clash {
    Replace,
    Refuse,
}

/// Reads a ruleset, with its warnings: `"dnd5e"`, `"pf2e"`, or the path of a file.
pub fn read_ruleset(name: &str) -> Result<(Ruleset, Problems), Problems> {
    let mut problems = Problems::default();
    let rules = match built_in(name, &mut problems, 0) {
        Some(rules) => Some(rules),
        None => from_file(Path::new(name), &mut problems, 0),
    };
    problems.around(rules)
}

/// Lays the text of a ruleset file, which problems will call `name`, over other rules.
pub(crate) fn extend_ruleset(
    below: Ruleset,
    name: &str,
    text: &str,
) -> Result<(Ruleset, Problems), Problems> {
    let mut problems = Problems::default();
    let rules = read_layer(Document::new(name, text), below, &Folder::default(), &mut problems, 0);
    problems.around(rules)
}

/// The ruleset that a file in `folder` names. `Err` is a fault of the name; `Ok(None)` means that
/// the ruleset's own faults are in `problems`.
pub(super) fn named(
    name: &str,
    folder: &Folder,
    problems: &mut Problems,
    depth: usize,
) -> Result<Option<Ruleset>, String> {
    if let Some(rules) = built_in(name, problems, depth) {
        return Ok(Some(rules));
    }
    if depth >= MOST_LAYERS {
        return Err(format!(
            "\"{name}\" extends itself, or is more than {MOST_LAYERS} rulesets deep"
        ));
    }
    let path = folder.find(name).map_err(|why| {
        let hint = did_you_mean(name, BUILT_IN.map(|(name, _)| name));
        format!("the ruleset is neither dnd5e nor pf2e, and {why}{hint}")
    })?;
    Ok(from_file(&path, problems, depth + 1))
}

pub(super) fn built_in_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.into_iter().map(|(name, _)| name)
}

fn built_in(name: &str, problems: &mut Problems, depth: usize) -> Option<Ruleset> {
    let (_, layers) = BUILT_IN.iter().find(|(own, _)| names::matches(own, name))?;
    layers.iter().try_fold(Ruleset::default(), |rules, (file, text)| {
        read_layer(Document::new(file, text), rules, &Folder::default(), problems, depth)
    })
}

fn from_file(path: &Path, problems: &mut Problems, depth: usize) -> Option<Ruleset> {
    let file = path.display().to_string();
    let text = text::read_file(path).map_err(|error| {
        problems.0.extend(Problems::of_file(&file, format!("cannot be read: {error}")).0)
    });
    read_layer(
        Document::new(&file, &text.ok()?),
        Ruleset::default(),
        &Folder::of(path),
        problems,
        depth,
    )
}

fn read_layer(
    mut document: Document,
    below: Ruleset,
    folder: &Folder,
    problems: &mut Problems,
    depth: usize,
) -> Option<Ruleset> {
    let layer: Layer = document.read(problems)?;
    let mut findings = Findings::default();
    let mut rules = match &layer.extends {
        Some(name) => {
            findings.accept(Spot::top("extends"), named(name, folder, problems, depth)).flatten()
        }
        None => Some(below),
    };
    if let Some(rules) = &mut rules {
        layer.lay_over(rules, Clash::Replace, &mut findings);
    }
    document.report(findings, problems);
    rules
}

impl Layer {
    pub(super) fn lay_over(self, rules: &mut Ruleset, clash: Clash, findings: &mut Findings) {
        if let Some(fault) = self.version.and_then(version::fault) {
            findings.error(Spot::top("version"), fault);
        }
        let lengths = [
            ("senses", self.senses.len()),
            ("conditions", self.conditions.len()),
            ("terrain", self.terrain.len()),
            ("zones", self.zones.len()),
            ("effects", self.effects.len()),
            ("items", self.items.len()),
            ("recipes", self.recipes.len()),
            ("activities", self.activities.len()),
        ];
        for (field, length) in lengths {
            if findings.accept(Spot::top(field), Limit::ENTRIES.check(length)).is_none() {
                return;
            }
        }
        rules.name = self.name.clone().unwrap_or_else(|| rules.name.clone());
        rules.sight = self.sight.clone().unwrap_or_else(|| rules.sight.clone());
        rules.daylight = self.daylight.unwrap_or(rules.daylight);
        for (kind, field, entries) in self.catalog_lists() {
            if clash == Clash::Replace {
                entries.iter().for_each(|entry| drop(rules.catalog.unregister(kind, &entry.id)));
            }
            for (at, entry) in entries.iter().enumerate() {
                findings
                    .accept(Spot::top(field).at(at), rules.catalog.register(kind, entry.clone()));
            }
        }
        merge(&mut rules.terrain, &self.terrain, "terrain", findings);
        merge(&mut rules.zones, &self.zones, "zones", findings);
        merge(&mut rules.effects, &self.effects, "effects", findings);
        rules.work = self.work.clone().unwrap_or_else(|| rules.work.clone());
        merge(&mut rules.items, &self.items, "items", findings);
        merge(&mut rules.recipes, &self.recipes, "recipes", findings);
        merge(&mut rules.activities, &self.activities, "activities", findings);
        rules.conflict = self.conflict.clone().unwrap_or_else(|| rules.conflict.clone());
        merge(&mut rules.behaviours, &self.behaviours, "behaviours", findings);
        merge(&mut rules.creatures, &self.creatures, "creatures", findings);
        merge(&mut rules.scenery, &self.scenery, "scenery", findings);
        self.check_cast(rules, findings);
        self.check_work(rules, findings);
        self.check_sight(rules, findings);
        self.check_ground(rules, findings);
        if let Some(travel) = self.travel {
            for (steps, fault) in travel.problems_over(&rules.travel) {
                findings.error(
                    steps.iter().fold(Spot::top("travel"), |spot, step| spot.at(step)),
                    fault,
                );
            }
            rules.travel.merge(travel);
        }
        for (at, land) in
            self.terrain.iter().enumerate().filter_map(|(at, it)| Some((at, it.land.as_ref()?)))
        {
            findings
                .accept(Spot::top("terrain").at(at).at("land"), rules.travel.land(land.as_str()));
        }
        if let Some(journey) = self.journey {
            journey.check(rules, &Spot::top("journey"), findings);
            rules.journey = journey;
        }
    }

    fn catalog_lists(&self) -> [(Kind, &'static str, &[CatalogEntry]); 2] {
        [(Kind::Sense, "senses", &self.senses), (Kind::Condition, "conditions", &self.conditions)]
    }
}

/// Adds a layer's entries to a list; one whose id an earlier layer has replaces that one in place.
fn merge<T: Named + Clone>(list: &mut Vec<T>, entries: &[T], field: &str, findings: &mut Findings) {
    for (at, entry) in entries.iter().enumerate() {
        let id: &Ident = entry.id();
        if id.is_empty() {
            findings.error(Spot::top(field).at(at), "the entry has no id or name");
        } else if names::position(entries, id) != Some(at) {
            findings.error(Spot::top(field).at(at), format!("duplicate name \"{id}\""));
        } else if let Some(earlier) = names::position(list, id) {
            list[earlier] = entry.clone();
        } else {
            list.push(entry.clone());
        }
    }
}
