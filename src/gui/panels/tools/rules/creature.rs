//! The forms of a creature and of a behaviour.

use std::ops::RangeInclusive;

use super::edit;
use super::effect;
use crate::format::patch::ScenePatch;
use crate::format::ruleset::removal::RuleList;
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::form::{
    any_of, choice, heading, number, optional, parsed, row, text, tick,
};
use crate::rules::creature::{Behaviour, Creature, Response as Reaction};

const FEET: RangeInclusive<i64> = 0..=10_000;
const MODIFIER: RangeInclusive<i64> = -100..=100;

fn patch(creature: Creature) -> ScenePatch {
    ScenePatch::with(|patch| patch.creatures.push(creature))
}

/// With no model, it starts as the creature that stands in for unknown ones.
pub(super) fn fresh(rules: &Ruleset, id: Ident, model: &Ident) -> ScenePatch {
    let called = |id: &Ident| rules.creatures.iter().find(|it| it.id == *id);
    let model = called(model).or(called(&rules.conflict.stand_in));
    patch(Creature { id, ..model.cloned().unwrap_or_default() })
}

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    let rules = cx.rules();
    let Ok(current) = names::find(&rules.creatures, "creature", id) else { return };
    edit(ui, cx, RuleList::Creature, id, current, patch, |ui, it| form(ui, rules, it));
}

/// The stats of a creature, and which of them have had a field.
struct StatsForm<'a> {
    stats: &'a mut Stats,
    shown: Vec<StatPath>,
    rules: &'a Ruleset,
}

impl StatsForm<'_> {
    /// A stat that the creature lacks shows the figure that the game would use.
    fn field(
        &mut self,
        ui: &mut Ui,
        path: &StatPath,
        range: RangeInclusive<i64>,
        unit: &str,
    ) -> Response {
        let mut value = self.stats.get(path).unwrap_or_else(|| self.rules.usual_stat(path));
        let response = number(ui, &mut value, range, unit);
        if response.changed() {
            self.stats.set(path.clone(), value);
        }
        self.shown.push(path.clone());
        response
    }
}

fn form(ui: &mut Ui, rules: &Ruleset, creature: &mut Creature) {
    row(ui, "Icon", |ui| icon_picker(ui, &mut creature.img));
    row(ui, "Taken for", |ui| {
        text(ui, &mut creature.unknown_as, "such as: a hunched shape")
            .on_hover_text("Its name for the players, until you tell them what it is")
    });
    row(ui, "Behaviour", |ui| {
        let known =
            rules.behaviours.iter().map(|it| (Some(it.id.clone()), sentence(it.id.as_str())));
        choice(ui, &mut creature.behaviour, known.chain([(None, "None: the GM moves it".into())]))
    });
    row(ui, "Its reaction", |ui| {
        number(ui, &mut creature.reaction, -20..=20, "")
            .on_hover_text("Added to the roll when it meets a party. Higher is friendlier")
    });
    tick(ui, &mut creature.speaks, "It can be talked with");
    let mut stats = StatsForm { stats: &mut creature.stats, shown: vec![StatPath::hp()], rules };
    row(ui, "Hit points", |ui| {
        let response = stats.field(ui, &StatPath::max_hp(), 1..=100_000, "");
        if let Some(most) = stats.stats.get(&StatPath::max_hp()).filter(|_| response.changed()) {
            stats.stats.set(StatPath::hp(), most);
        }
        response
    });
    if !rules.conflict.is_absent() {
        fighting(ui, &mut stats);
    }
    row(ui, "Flies at", |ui| number(ui, &mut creature.elevation.0, FEET, " ft up"));

    heading(ui, "Senses");
    let sight = &rules.sight;
    row(ui, "Passive Perception", |ui| stats.field(ui, &sight.passive_perception, 0..=100, ""));
    row(ui, "Passive Stealth", |ui| stats.field(ui, &sight.passive_stealth, 0..=100, ""));
    for (_, sense) in rules.catalog.iter() {
        if let Some(path) = &sense.range_path {
            row(ui, sense.label().as_str(), |ui| stats.field(ui, path, FEET, " ft"));
        }
    }
    let shown = stats.shown;

    heading(ui, "Effects");
    row(ui, "Starts with", |ui| {
        any_of(ui, &mut creature.ready, rules.effects.iter().map(|it| (it.name.clone(), &it.name)))
    });
    effect::list(ui, rules, &mut creature.effects);
    closed_section(ui, "Other stats", |ui| other_stats(ui, &mut creature.stats, &shown));
}

fn fighting(ui: &mut Ui, stats: &mut StatsForm) {
    let conflict = &stats.rules.conflict;
    row(ui, "Armour class", |ui| stats.field(ui, &conflict.armour, 0..=100, ""));
    row(ui, "Attack", |ui| {
        let response = stats.field(ui, &conflict.to_hit, MODIFIER, "");
        ui.weak("to hit, for");
        stats.field(ui, &conflict.dice, 0..=100, "");
        ui.weak("d");
        stats.field(ui, &conflict.sides, 1..=100, "");
        ui.weak("+");
        stats.field(ui, &conflict.damage, MODIFIER, "");
        response
    });
    row(ui, "Range", |ui| {
        let range = stats.field(ui, &conflict.range, FEET, " ft");
        range.on_hover_text("At 0 it strikes only a neighbour")
    });
    row(ui, "Walks", |ui| stats.field(ui, &conflict.movement, FEET, " ft a turn"));
}

fn other_stats(ui: &mut Ui, stats: &mut Stats, shown: &[StatPath]) {
    for (path, mut value) in stats.clone().iter().filter(|(path, _)| !shown.contains(path)) {
        ui.horizontal(|ui| {
            if named(ui.button(icon::X), &format!("Remove {path}")).clicked() {
                stats.remove(path);
            }
            if number(ui, &mut value, -100_000..=100_000, "").changed() {
                stats.set(path.clone(), value);
            }
            ui.label(path.as_str());
        });
    }
    remembered(ui, "new stat", |ui, path: &mut StatPath| {
        ui.horizontal(|ui| {
            parsed(ui, path, "skills.ath.mod", 180.0);
            if ui.button("Add this stat").clicked() && !path.as_str().is_empty() {
                stats.set(path.clone(), stats.get(path).unwrap_or(0));
                *path = StatPath::default();
            }
        });
    });
}

fn behaviour_patch(behaviour: Behaviour) -> ScenePatch {
    ScenePatch::with(|patch| patch.behaviours.push(behaviour))
}

pub(super) fn fresh_behaviour(rules: &Ruleset, id: Ident, model: &Ident) -> ScenePatch {
    let model = rules.behaviours.iter().find(|it| it.id == *model);
    behaviour_patch(Behaviour { id, ..model.cloned().unwrap_or_default() })
}

pub(super) fn show_behaviour(ui: &mut Ui, cx: &mut UiContext, id: &Ident) {
    const REACTIONS: [(Reaction, &str); 4] = [
        (Reaction::Ignore, "ignores it"),
        (Reaction::Investigate, "goes to look"),
        (Reaction::Chase, "chases it"),
        (Reaction::Flee, "flees"),
    ];
    let Ok(current) = names::find(&cx.rules().behaviours, "behaviour", id) else { return };
    let hexes = |ui: &mut Ui, count: &mut u32| number(ui, count, 0..=1_000, " hexes");
    edit(ui, cx, RuleList::Behaviour, id, current, behaviour_patch, |ui, it| {
        row(ui, "Seeing a foe, it", |ui| choice(ui, &mut it.on_seen, REACTIONS));
        row(ui, "Sensing one, it", |ui| choice(ui, &mut it.on_sensed, REACTIONS));
        row(ui, "Until it is hurt", |ui| {
            optional(ui, &mut it.within, 6, "it ignores foes beyond", hexes)
        });
        row(ui, "Its territory", |ui| {
            optional(ui, &mut it.leash, 12, "ends the chase after", hexes)
        });
        row(ui, "Searches for", |ui| number(ui, &mut it.patience, 0..=1_000, " turns"));
        row(ui, "Flees below", |ui| {
            number(ui, &mut it.flees_below, 0..=100, "% of its hit points")
        });
        tick(ui, &mut it.opens_doors, "It opens doors");
    });
}
