//! The dialog for a new map, with a picture of how it will be.

use std::sync::Arc;

use itertools::Itertools;

use super::modal;
use crate::format::FOR_NEW_MAPS;
use crate::game::{Blueprint, Hero};
use crate::gui::editor::Editor;
use crate::gui::new_map::{MapJob, NewMap, make_map};
use crate::gui::panels::prelude::*;
use crate::gui::panels::widgets::thumbnail::Thumbnail;
use crate::gui::title::Title;
use crate::launch::fresh_seed;
use crate::rules::map::wilderness::Wilderness;

/// A larger map is made by a command, or by extending this one.
const LONGEST_SIDE: u16 = 500;

pub(crate) fn show(ctx: &egui::Context, cx: &mut UiContext, NewMap(plan): &mut NewMap) {
    let shown = modal(ctx, "A new map", 700.0, |ui| {
        kinds(ui, plan);
        ui.add_space(6.0);
        ui.horizontal_top(|ui| {
            ui.allocate_ui(vec2(270.0, 0.0), |ui| {
                ui.set_width(270.0);
                egui::Grid::new("blueprint")
                    .num_columns(2)
                    .show(ui, |ui| fields(ui, plan, cx.rules()));
            });
            preview(ui, plan, cx.rules());
        });
        if plan.grid.scale.is_overland() {
            party(ui, plan);
        }
        ui.add_space(10.0);
        right_row(ui, |ui| buttons(ui, cx, plan))
    });
    if shown.inner || shown.should_close() {
        cx.close::<NewMap>();
    }
}

fn kinds(ui: &mut Ui, plan: &mut Blueprint) {
    let wild = Blueprint::wilderness(plan.wilderness.map_or_else(fresh_seed, |it| it.seed));
    let kinds = [
        (icon::MAGIC_WAND, "Generated wilderness", wild.clone()),
        (icon::MAP_TRIFOLD, "Blank overland map", Blueprint { wilderness: None, ..wild }),
        (icon::DOOR, "Local map", Blueprint::local()),
    ];
    let kind = |plan: &Blueprint| (plan.grid.scale.is_overland(), plan.wilderness.is_some());
    ui.horizontal(|ui| {
        for (glyph, name, usual) in kinds {
            let is_chosen = kind(&usual) == kind(plan);
            let button = Button::new(format!("{glyph}  {name}")).selected(is_chosen);
            if ui.add(button).clicked() && !is_chosen {
                *plan = Blueprint {
                    heroes: plan.heroes.clone(),
                    counts_supplies: plan.counts_supplies,
                    ruleset: plan.ruleset.clone(),
                    ..usual
                };
            }
        }
    });
}

fn fields(ui: &mut Ui, plan: &mut Blueprint, rules: &Ruleset) {
    field_row(ui, "Name", |ui| ui.add(TextEdit::singleline(&mut plan.name).desired_width(160.0)));
    for (label, side) in [("Columns", &mut plan.grid.width), ("Rows", &mut plan.grid.height)] {
        field_row(ui, label, |ui| ui.add(DragValue::new(side).range(1..=LONGEST_SIDE).speed(0.2)));
    }
    let is_overland = plan.grid.scale.is_overland();
    let (Scale::Feet(size) | Scale::Miles(size)) = &mut plan.grid.scale;
    let label = if is_overland { "Miles a hex" } else { "Feet a hex" };
    field_row(ui, label, |ui| ui.add(DragValue::new(size).range(1..=1_000).speed(0.1)));
    field_row(ui, "Rules", |ui| ruleset(ui, &mut plan.ruleset));
    ui.label("Hexes");
    let tops = [(Orientation::Flat, "Flat top"), (Orientation::Pointy, "Pointy top")];
    either(ui, &mut plan.grid.orientation, tops);
    ui.end_row();
    if let Some(wanted) = &mut plan.wilderness {
        return wilderness(ui, wanted);
    }
    ui.label("Terrain");
    ComboBox::from_id_salt("terrain").selected_text(sentence(&plan.terrain)).show_ui(ui, |ui| {
        let suited =
            rules.terrain.iter().filter(|it| rules.land_called(it).is_some() == is_overland);
        for id in suited.map(|terrain| terrain.id.as_str()) {
            ui.selectable_value(&mut plan.terrain, id.to_owned(), sentence(id));
        }
    });
    ui.end_row();
}

/// Each with its name for people, and what travel is like under it.
const RULESETS: [(&str, &str, &str); 4] = [
    (FOR_NEW_MAPS, "5e", "18, 24 or 30 miles a day, and a Survival check to keep the way"),
    ("dnd5e", "5e, a hex a day", "10 miles a day, and a Survival check to keep the way"),
    ("classic", "Classic", "Miles by speed and load, chances in six, and a day of rest in seven"),
    ("pf2e", "PF2e", "Activities a day by speed, flat checks, and no getting lost"),
];

fn ruleset(ui: &mut Ui, chosen: &mut Option<String>) -> Response {
    let (own, name, about) =
        RULESETS.into_iter().find(|(id, ..)| chosen.as_deref() == Some(id)).unwrap_or(RULESETS[0]);
    let list = ComboBox::from_id_salt("ruleset").selected_text(name).show_ui(ui, |ui| {
        for (id, name, about) in RULESETS {
            if ui.selectable_label(id == own, name).on_hover_text(about).clicked() {
                *chosen = Some(id.into());
            }
        }
    });
    list.response
        .on_hover_text(format!("{about}. A map that is added to this scene has the scene's rules"))
}

const MAX_HEROES: usize = 12;

fn party(ui: &mut Ui, plan: &mut Blueprint) {
    ui.separator();
    ui.horizontal(|ui| {
        ui.label(caption("The party"));
        ui.label(footnote(
            "Each player gets a phone of their own. The rest is on each hero's sheet.",
        ));
        at_right(ui, |ui| {
            let add = ui.add_enabled(
                plan.heroes.len() < MAX_HEROES,
                Button::new(format!("{} Hero", icon::PLUS)),
            );
            plan.heroes.extend(add.clicked().then(Hero::default));
        });
    });
    ScrollArea::vertical().max_height(84.0).stick_to_bottom(true).show(ui, |ui| {
        for (first, pair) in (1..).step_by(2).zip(plan.heroes.chunks_mut(2)) {
            ui.horizontal(|ui| {
                for (number, Hero { name, player }) in (first..).zip(pair) {
                    for (text, hint) in
                        [(name, format!("Hero {number}")), (player, format!("Player {number}"))]
                    {
                        let field = ui.add(
                            TextEdit::singleline(text)
                                .hint_text(&hint)
                                .char_limit(40)
                                .desired_width(156.0),
                        );
                        field
                            .widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, &hint));
                    }
                    ui.add_space(18.0);
                }
            });
        }
    });
    ui.checkbox(&mut plan.counts_supplies, "Count food and water");
}

/// Why a new scene cannot be made of it.
fn obstacle(plan: &Blueprint) -> Option<String> {
    let twin = plan
        .party()
        .into_iter()
        .duplicates_by(|it| essence(&it.name))
        .next()
        .filter(|_| plan.grid.scale.is_overland());
    let nameless = essence(&plan.name).is_empty().then(|| "The map needs a name".into());
    nameless.or(twin.map(|it| format!("Two heroes are called {}", it.name)))
}

/// Three rows of a grid.
pub(crate) fn wilderness(ui: &mut Ui, wanted: &mut Wilderness) {
    let label = ui.label("Seed");
    ui.horizontal(|ui| {
        ui.add(DragValue::new(&mut wanted.seed).range(0..=u32::MAX)).labelled_by(label.id);
        if named(ui.button(icon::DICE_FIVE), "Roll another wilderness").clicked() {
            wanted.seed = fresh_seed();
        }
    });
    ui.end_row();
    ui.label("Climate");
    let chosen = Wilderness::climates().nth(wanted.climate).map(sentence).unwrap_or_default();
    ComboBox::from_id_salt("climate").selected_text(chosen).show_ui(ui, |ui| {
        for (at, climate) in Wilderness::climates().enumerate() {
            ui.selectable_value(&mut wanted.climate, at, sentence(climate));
        }
    });
    ui.end_row();
    let sea = Slider::new(&mut wanted.sea, 0..=Wilderness::MAX_SEA).suffix("%");
    field_row(ui, "Sea", |ui| ui.add(sea));
}

/// Says whether the dialog is done with.
fn buttons(ui: &mut Ui, cx: &mut UiContext, plan: &Blueprint) -> bool {
    let obstacle = obstacle(plan);
    let start = ui.add_enabled(obstacle.is_none(), main_button("Start a new scene"));
    if start.on_disabled_hover_text(obstacle.unwrap_or_default()).clicked() {
        cx.request(FileAction::Create(plan.clone()));
        return true;
    }
    if cx.is_gm() && !cx.world.contains_resource::<Title>() {
        let commands = plan.commands();
        let add = Button::new("Add to this scene");
        if cx.checked_button(ui, add, commands[0].clone()).1.is_some() {
            make_map(cx, plan.name.as_str().into(), plan.grid, commands);
            let wanted = plan.wilderness;
            cx.edit(move |editor: &mut Editor| editor.wilderness = wanted);
            return true;
        }
    }
    ui.button("Cancel").clicked()
}

fn preview(ui: &mut Ui, plan: &Blueprint, rules: &Ruleset) {
    // The party is not in the picture.
    let plan =
        &Blueprint { heroes: Vec::new(), counts_supplies: false, ruleset: None, ..plan.clone() };
    type Made = Option<(Blueprint, Option<Arc<HexMap>>)>;
    let map = remembered(ui, "new map's preview", |_, kept: &mut Made| {
        let is_small = !MapJob::is_needed_for(plan.grid);
        kept.take_if(|(made, _)| made != plan);
        let make = || is_small.then(|| plan.map(rules).ok()).flatten().map(Arc::new);
        kept.get_or_insert_with(|| (plan.clone(), make())).1.clone()
    });
    ui.allocate_ui(vec2(ui.available_width(), 270.0), |ui| match &map {
        Some(map) => {
            Thumbnail { map, rules, party: None, is_singled_out: false }
                .show(ui, std::iter::empty());
        }
        None => drop(ui.centered_and_justified(|ui| ui.weak("Too large to preview"))),
    });
}

pub(super) fn show_job(ctx: &egui::Context, cx: &mut UiContext, job: &mut MapJob) {
    let (width, height) = (job.grid.width, job.grid.height);
    let shown = modal(ctx, "Making the map…", 420.0, |ui| {
        let row = ui.horizontal(|ui| {
            ui.spinner();
            ui.label(format!("{width} by {height} hexes. It may take some seconds."));
            job.is_in_background() && at_right(ui, |ui| ui.button("Cancel")).clicked()
        });
        row.inner
    });
    if shown.inner {
        cx.close::<MapJob>();
    }
}
