//! Imported encounter tables: the terrain of each, its entries, and the names that no creature has.

use bevy_egui::egui::{
    Button, ComboBox, Frame, Label, Margin, Panel, RichText, ScrollArea, Ui, vec2,
};
use egui_phosphor::regular as icon;

use crate::{
    format::import::{NO_TERRAIN, ImportSource, D100Table, lands, link_for},
    gui::{
        icons,
        import::Unknowns,
        panels::widgets::{at_left, at_right, caption, named, pickers, sentence},
        theme,
    },
    rules::{Ruleset, montage::EncounterEntry, names},
};

const ROW: f32 = 24.0;

pub(super) fn show(
    ui: &mut Ui,
    rules: &Ruleset,
    tables: &[D100Table],
    unknowns: &Unknowns,
    source: &mut ImportSource,
) {
    if !unknowns.words.is_empty() {
        let side = Frame::NONE.inner_margin(Margin { left: 10, bottom: 6, ..Margin::ZERO });
        let panel = Panel::right("import names").frame(side).resizable(false).exact_size(290.0);
        panel.show_inside(ui, |ui| strangers(ui, rules, unknowns, source));
    }
    let rows = tables.iter().flat_map(|table| {
        [None].into_iter().chain(table.table.entries.iter().map(Some)).map(move |row| (table, row))
    });
    let rows: Vec<_> = rows.collect();
    ui.spacing_mut().item_spacing.y = 2.0;
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, rows.len(), |ui, range| {
        for &(table, row) in &rows[range] {
            ui.horizontal(|ui| {
                ui.set_height(ROW);
                match row {
                    None => head(ui, rules, table, source),
                    Some(row) => entry(ui, rules, row),
                }
            });
        }
    });
}

fn head(ui: &mut Ui, rules: &Ruleset, table: &D100Table, source: &mut ImportSource) {
    ui.painter().rect_filled(
        ui.available_rect_before_wrap().with_max_y(ui.cursor().top() + ROW),
        5,
        theme::CARD,
    );
    at_right(ui, |ui| {
        ui.add_space(12.0);
        let land = table.land.as_ref().map(|land| land.id.as_str());
        let text = land.map_or_else(
            || RichText::new("Choose a terrain").color(theme::GOLD),
            |it| sentence(it).into(),
        );
        let list =
            ComboBox::from_id_salt(&table.name).selected_text(text).width(140.0).height(400.0);
        let shown = list.show_ui(ui, |ui| {
            let travelled = lands(rules)
                .filter(|it| rules.travel.land(it).is_ok_and(|it| !it.speeds.is_empty()));
            for choice in travelled.map(Some).chain([None]) {
                if ui
                    .selectable_label(choice == land, sentence(choice.unwrap_or("no terrain yet")))
                    .clicked()
                {
                    source.define(&table.name, Some(choice.unwrap_or(NO_TERRAIN)));
                }
            }
        });
        named(shown.response, &format!("The terrain of {}", table.name));
        ui.weak("rolled in");
        at_left(ui, |ui| {
            ui.add_space(6.0);
            ui.add(Label::new(RichText::new(&table.name).color(theme::GOLD)).truncate());
        });
    });
}

fn entry(ui: &mut Ui, rules: &Ruleset, entry: &EncounterEntry) {
    ui.add_sized(
        vec2(52.0, ROW),
        Label::new(RichText::new(entry.range.to_string()).small().weak()),
    );
    ui.add_sized(vec2(52.0, ROW), Label::new(entry.number.to_string()));
    match names::position(&rules.creatures, &entry.kind().into()) {
        Some(at) => {
            let glyph = icons::inline(rules.creatures[at].img.as_deref());
            ui.colored_label(theme::GOOD, format!("{glyph} {}", entry.creature))
        }
        None => ui.label(format!("{} {}", icon::QUESTION, entry.creature)),
    };
    ui.add(Label::new(RichText::new(&entry.doing).weak()).truncate());
}

fn strangers(ui: &mut Ui, rules: &Ruleset, unknowns: &Unknowns, source: &mut ImportSource) {
    ui.label(caption("Not in the bestiary"));
    let help = format!(
        "Link them, or import their creatures now or later. Until then they have the figures of {}.",
        rules.conflict.stand_in
    );
    ui.label(RichText::new(help).size(13.0).weak());
    let names: Vec<_> = unknowns.words.keys().collect();
    ScrollArea::vertical().id_salt("names").auto_shrink(false).show_rows(
        ui,
        ROW,
        names.len(),
        |ui, range| {
            for name in &names[range] {
                ui.push_id(name, |ui| {
                    ui.horizontal(|ui| at_right(ui, |ui| link(ui, rules, name, source)))
                });
            }
        },
    );
}

fn link(ui: &mut Ui, rules: &Ruleset, name: &str, source: &mut ImportSource) {
    ui.add_space(10.0);
    let linked = source.meaning(name).map(str::to_owned);
    let text = linked.as_deref().map_or_else(|| RichText::new("Link to…").weak(), RichText::new);
    let button =
        ui.add_sized([116.0, ROW], Button::new(text).right_text(icon::CARET_DOWN).truncate());
    let button = named(button, &format!("Link {name}"));
    if let Some(creature) = pickers::creature_menu(&button, rules) {
        let is_known = names::position(&rules.creatures, &creature.as_str().into()).is_some();
        source.define(name, is_known.then_some(&creature));
    }
    if linked.is_some() {
        if named(ui.small_button(icon::LINK_BREAK), &format!("Unlink {name}")).clicked() {
            source.define(name, None);
        }
    } else if let Some(likely) = link_for(name, rules)
        && named(ui.small_button(icon::LINK), &format!("Take it for {likely}")).clicked()
    {
        source.define(name, Some(likely));
    }
    at_left(ui, |ui| {
        ui.add(Label::new(name).truncate());
    });
}
