//! A hero's character sheet, for the GM to fill in.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::format::is_picture;
use crate::game::Gesture;
use crate::gui::panels::controls::selected_on_entry;
use crate::gui::panels::prelude::*;
use crate::gui::panels::work;
use crate::rules::activity::Step;
use crate::rules::effect::{Change, Meaning};
use crate::rules::sight::{CatalogEntry, Grant, Kind};
use crate::sim::command::ListEntry;
use crate::sim::effects::{GrantEffect, RemoveEffect, RewriteEffect};
use crate::sim::tokens::Portrait;
use crate::sim::tokens::commands::{RemoveToken, SetStat, SetToken, TokenField};

const FEET: RangeInclusive<i64> = 0..=10_000;
const SCORE: RangeInclusive<i64> = 0..=100;
const MODIFIER: RangeInclusive<i64> = -100..=100;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, hero: OwnToken) {
    ui.spacing_mut().interact_size.x = 34.0;
    egui::Grid::new("sheet").num_columns(2).min_col_width(74.0).show(ui, |ui| {
        identity(ui, cx, hero);
        health(ui, cx, hero);
        if !cx.rules().conflict.is_absent() {
            fighting(ui, cx, hero);
        }
    });
    ui.label(caption("Skills"));
    egui::Grid::new("skills").num_columns(4).min_col_width(0.0).show(ui, |ui| {
        let skills = skills(cx.rules());
        for pair in skills.chunks(2) {
            for (name, path) in pair {
                let label = ui.label(RichText::new(*name).size(13.0));
                let passive =
                    skills.iter().find(|(other, _)| other.strip_prefix("Passive ") == Some(name));
                skill(ui, cx, hero, path, passive.map(|it| it.1)).labelled_by(label.id);
            }
            ui.end_row();
        }
    });
    ui.label(caption("Senses"));
    for effect in &cx.rules().effects {
        let grant = Grant::of(&effect.starting(Turn(0)), &cx.rules().catalog);
        let is_lasting_sense =
            |it: &Grant| it.kind == Kind::Sense && !it.entry.blinded && effect.duration.is_none();
        grant.filter(is_lasting_sense).inspect(|it| sense(ui, cx, hero, effect, &it.entry));
    }
    ui.label(caption("Pack"));
    work::inventory(ui, cx, hero);
}

fn identity(ui: &mut Ui, cx: &mut UiContext, hero: OwnToken) {
    let set = |field| SetToken { token: hero.name.clone(), field };
    let label = ui.label("Name");
    ui.horizontal(|ui| {
        let name = cx.text(ui, hero.name.as_str(), "", |it| set(TokenField::Name(it.into())));
        selected_on_entry(name).labelled_by(label.id);
        named(
            cx.button(ui, icon::TRASH, RemoveToken { token: hero.name.clone() }),
            "Remove this hero",
        );
    });
    ui.end_row();
    let player = hero.owner().map_or("", Ident::as_str);
    field_row(ui, "Player", |ui| {
        selected_on_entry(cx.text(ui, player, "Nobody", |it| set(TokenField::Owner(it))))
            .on_hover_text("Each player has a view, and a phone, of their own")
    });
    let label = ui.label("Portrait");
    ui.horizontal(|ui| {
        let icon = hero.get::<Portrait>().0.clone().filter(|img| !is_picture(img));
        let mut chosen = icon.clone();
        icon_picker(ui, &mut chosen).labelled_by(label.id);
        if chosen != icon {
            cx.issue(set(TokenField::Img(chosen.unwrap_or_else(|| "none".into()))));
        }
        if named(ui.button(icon::IMAGE), "Choose a picture").clicked() {
            cx.pick_file(Purpose::Portrait(hero.name.clone()));
        }
    });
    ui.end_row();
}

fn setting(hero: OwnToken, path: &StatPath, value: Option<i64>) -> SetStat {
    SetStat { token: hero.name.clone(), path: path.clone(), value }
}

/// A stat that the hero lacks shows the figure that the game would use.
fn stat(
    ui: &mut Ui,
    cx: &mut UiContext,
    hero: OwnToken,
    path: &StatPath,
    range: RangeInclusive<i64>,
) -> Response {
    let value = hero.get::<Stats>().get(path).unwrap_or_else(|| cx.rules().usual_stat(path));
    cx.number(ui, value, range, |value| setting(hero, path, Some(value)))
}

/// Its passive score, if it has one, rises and falls with it.
fn skill(
    ui: &mut Ui,
    cx: &mut UiContext,
    hero: OwnToken,
    path: &StatPath,
    passive: Option<&StatPath>,
) -> Response {
    let rules = cx.rules();
    let value = |path| hero.get::<Stats>().get(path).unwrap_or_else(|| rules.usual_stat(path));
    let mut new = value(path);
    let response = ui.add(number_field(&mut new, MODIFIER));
    if response.changed() {
        let (gesture, rise) = (gesture(ui, hero), new.saturating_sub(value(path)));
        for path in [path].into_iter().chain(passive) {
            cx.issue_in(gesture, setting(hero, path, Some(value(path).saturating_add(rise))));
        }
    }
    response
}

fn number_field(value: &mut i64, range: RangeInclusive<i64>) -> DragValue<'_> {
    DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(0.2)
        .update_while_editing(false)
}

/// A whole drag is one undo step.
fn gesture(ui: &Ui, hero: OwnToken) -> Gesture {
    Gesture::of((
        hero.id,
        ui.input(|input| input.pointer.press_start_time().unwrap_or(input.time)).to_bits(),
    ))
}

fn health(ui: &mut Ui, cx: &mut UiContext, hero: OwnToken) {
    let (label, most) = (ui.label("Hit points"), hero.get::<Stats>().get(&StatPath::max_hp()));
    ui.horizontal(|ui| {
        stat(ui, cx, hero, &StatPath::hp(), 0..=most.unwrap_or(100_000)).labelled_by(label.id);
        ui.weak("of");
        let mut new = most.or(hero.hp()).unwrap_or(0);
        let field = ui.add(number_field(&mut new, 1..=100_000));
        if named(field, "Most hit points").changed() {
            // One who is unhurt stays so.
            let paths = [
                Some(StatPath::max_hp()),
                (most.is_none() || hero.hp() == most).then(StatPath::hp),
            ];
            let gesture = gesture(ui, hero);
            paths
                .iter()
                .flatten()
                .for_each(|path| cx.issue_in(gesture, setting(hero, path, Some(new))));
        }
    });
    ui.end_row();
}

fn fighting(ui: &mut Ui, cx: &mut UiContext, hero: OwnToken) {
    let rules = &cx.rules().conflict;
    field_row(ui, "Armour class", |ui| stat(ui, cx, hero, &rules.armour, SCORE));
    let mut row = |ui: &mut Ui, label, parts: &[(&StatPath, RangeInclusive<i64>, &str, &str)]| {
        ui.label(label);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (path, range, name, after) in parts {
                named(stat(ui, cx, hero, path, range.clone()), name);
                ui.weak(*after);
            }
        });
        ui.end_row();
    };
    row(
        ui,
        "Attack",
        &[
            (&rules.to_hit, MODIFIER, "Bonus to hit", "to hit, at"),
            (&rules.range, FEET, "Range. At 0 it strikes only a neighbour", "ft"),
        ],
    );
    row(
        ui,
        "Damage",
        &[
            (&rules.dice, SCORE, "Number of dice", "d"),
            (&rules.sides, 1..=100, "Sides of a die", "+"),
            (&rules.damage, MODIFIER, "Bonus to damage", ""),
        ],
    );
    row(ui, "Speed", &[(&rules.movement, FEET, "Feet a turn", "ft")]);
}

/// The stats that the rules roll for a hero, each once.
fn skills(rules: &Ruleset) -> Vec<(&'static str, &StatPath)> {
    let (sight, journey) = (&rules.sight, &rules.journey);
    let of = |read: fn(&Step) -> Option<&StatPath>| {
        rules.activities.iter().flat_map(|def| def.steps()).find_map(read)
    };
    let all = [
        ("Perception", of(|step| if let Step::Spot(path) = step { Some(path) } else { None })),
        ("Passive Perception", Some(&sight.passive_perception)),
        ("Stealth", of(|step| if let Step::RollInto(path, _) = step { Some(path) } else { None })),
        ("Passive Stealth", Some(&sight.passive_stealth)),
        ("Survival", Some(&journey.navigation)),
        ("Constitution save", Some(&journey.weather_save)),
        ("Foraging", of(|step| if let Step::Forage(path, _) = step { Some(path) } else { None })),
    ];
    let known = all
        .into_iter()
        .filter_map(|(name, path)| Some((name, path.filter(|it| !it.as_str().is_empty())?)));
    known.unique_by(|(_, path)| path.as_str()).collect()
}

/// A hero has a sense by this `ready` effect, or by the stat of its range, as an import gives it.
fn sense(ui: &mut Ui, cx: &mut UiContext, hero: OwnToken, ready: &EffectDef, entry: &CatalogEntry) {
    let own = hero.get::<ActiveEffects>().0.iter().find(|it| it.name == ready.name);
    let path = entry.range_path.as_ref().filter(|path| hero.get::<Stats>().get(path) > Some(0));
    let (token, effect) = (hero.name.clone(), ListEntry::Named(ready.name.clone()));
    ui.horizontal(|ui| {
        let label = format!("{}  {}", icons::inline(entry.img.as_deref()), ready.name);
        cx.switch(ui, label, own.is_some() || path.is_some(), |is_on| match path {
            _ if is_on => AnyCommand::from(GrantEffect {
                token: token.clone(),
                effect: ready.name.clone(),
                lasts: None,
            }),
            Some(path) if own.is_none() => setting(hero, path, None).into(),
            _ => RemoveEffect { token: token.clone(), effect: effect.clone() }.into(),
        });
        let range = own.and_then(|own| Some((own, own.changes.iter().find_map(distance)?)));
        if range.is_none() && path.is_none() {
            return;
        }
        at_right(ui, |ui| {
            ui.weak("ft");
            let field =
                match (range, path) {
                    (Some((own, Feet(feet))), _) => cx.number(ui, feet, FEET, |feet| {
                        RewriteEffect { token, old: effect, new: with_range(own, feet) }
                    }),
                    (_, Some(path)) => stat(ui, cx, hero, path, FEET),
                    _ => return,
                };
            named(field, &format!("Range of {}", ready.name));
        });
    });
}

fn distance(change: &Change) -> Option<Feet> {
    if let Meaning::Distance(feet) = change.meaning() { Some(*feet) } else { None }
}

fn with_range(effect: &ActiveEffect, feet: i64) -> EffectDef {
    let others = effect.changes.iter().filter(|it| distance(it).is_none()).cloned();
    let changes = others.chain(format!("ATCV.conditionDistance = {feet}").parse().ok()).collect();
    EffectDef { name: effect.name.clone(), changes, light: effect.light, ..EffectDef::default() }
}
