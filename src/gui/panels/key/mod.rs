//! The key in the window: reading an entry, and the tool that lists, searches and edits them all.

mod bands;
pub(super) mod form;
mod rumours;

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{AtomExt, TextFormat};

use super::prelude::*;
use crate::gui::tools::KeyPage;
use crate::rules::map::{Found, Site};
use crate::rules::prose;

use crate::sim::travel::key::Disclose;

const ROW: f32 = 22.0;

/// Markdown, with its bold words in white.
pub(super) fn prose(ui: &mut Ui, markdown: &str, colour: Color32) {
    for paragraph in prose::paragraphs(markdown) {
        let mut job = LayoutJob::default();
        let usual = TextFormat::simple(FontId::proportional(13.5), colour);
        paragraph
            .bullet
            .iter()
            .for_each(|bullet| job.append(&format!("{bullet} "), 6.0, usual.clone()));
        for span in &paragraph.spans {
            let color = if span.bold { Color32::WHITE } else { colour };
            job.append(
                &span.text,
                0.0,
                TextFormat { color, italics: span.italic, ..usual.clone() },
            );
        }
        wrapped(ui, job);
    }
}

/// An entry as the GM reads it in play.
pub(super) fn entry(ui: &mut Ui, cx: &mut UiContext, site: &Site) {
    let title = gold(format!("{} {}", icons::inline(Some(&site.icon)), site.name));
    name_row(ui, title, |ui| {
        if named(ui.small_button(icon::PENCIL_SIMPLE), "Edit it in the key").clicked() {
            open(cx, site);
        }
    });
    standing(ui, cx, site);
    prose(ui, &site.text, theme::TEXT);
    prose(ui, &site.note, theme::SECRET);
    links(ui, cx, site);
}

fn open(cx: &mut UiContext, site: &Site) {
    let place = cx.true_map().sites.iter().position(|own| own.name == site.name);
    place.inspect(|place| cx.tools.open_key_at(*place));
}

/// Whether the players have it, and the button that gives it to them.
fn standing(ui: &mut Ui, cx: &mut UiContext, site: &Site) {
    let party = cx.party().filter(|party| party.map == cx.display.map);
    let is_found = party
        .is_some_and(|it| if site.is_entry() { it.has_found(site) } else { it.has_charted(site) });
    let how = match site.how_found() {
        _ if is_found => "Found",
        Found::Landmark => "Not yet found",
        Found::Hidden => "Hidden",
        Found::Secret => "Secret",
    };
    let words = if site.state.is_empty() { how.into() } else { format!("{how} · {}", site.state) };
    name_row(ui, footnote(words), |ui| {
        if party.is_some() {
            let label = if is_found { "Show it again" } else { "Show the players" };
            cx.custom_button(ui, Button::new(label).small(), Disclose { site: site.name.clone() })
                .on_hover_text("Puts it on their map, and gives them its text as it now stands");
        }
    });
}

fn links(ui: &mut Ui, cx: &mut UiContext, site: &Site) {
    let map = cx.true_map();
    for (cell, hex) in site.links.iter().filter_map(|cell| Some((*cell, map.grid.hex(*cell)?))) {
        let there = map.sites_at(hex).next();
        let label =
            format!("{} {} {}", icon::LINK, map.numbers().of(cell), there.map_or("", Site::title));
        if ui.add(Button::new(label).small().truncate()).clicked() {
            cx.display.camera.reveal(hex);
            there.inspect(|there| open(cx, there));
        }
    }
}

pub(super) use bands::new_band;

pub(super) fn tool(ui: &mut Ui, cx: &mut UiContext) {
    ui.set_min_height(500.0_f32.min(ui.ctx().content_rect().height() - 140.0));
    tabs(
        ui,
        &mut cx.tools.key_page,
        [(KeyPage::Entries, "Entries"), (KeyPage::Rumours, "Rumours"), (KeyPage::Bands, "Bands")],
    );
    match cx.tools.key_page {
        KeyPage::Entries => {}
        KeyPage::Rumours => return rumours::show(ui, cx),
        KeyPage::Bands => return bands::show(ui, cx),
    }
    side_list().show_inside(ui, |ui| list(ui, cx));
    let map = cx.true_map();
    let chosen = cx.tools.entry.and_then(|at| map.sites.get(at));
    page().show(ui, |ui| match chosen {
        Some(site) => {
            _ = filling_scroll().show(ui, |ui| {
                standing(ui, cx, site);
                form::show(ui, cx, site, true);
            })
        }
        None => placeholder(
            ui,
            icon::KEY,
            "Pick an entry. To add one, right-click a hex, or drop your own key on the window.",
        ),
    });
}

fn side_list() -> Panel {
    let side = Frame::NONE.inner_margin(Margin { right: 8, ..Margin::ZERO });
    Panel::left("key's list").frame(side).resizable(false).exact_size(210.0)
}

fn page() -> Frame {
    Frame::NONE.inner_margin(Margin { left: 10, ..Margin::ZERO })
}

/// A line of the list. Says whether it was clicked.
fn row(ui: &mut Ui, is_chosen: bool, lead: &str, gist: &str) -> bool {
    let label = (footnote(lead), format!("{gist:.60}").atom_shrink(true), egui::Atom::grow());
    ui.add_sized([ui.available_width(), ROW], Button::selectable(is_chosen, label).truncate())
        .clicked()
}

fn list(ui: &mut Ui, cx: &mut UiContext) {
    let map = cx.true_map();
    Panel::bottom("key's files")
        .frame(Frame::NONE.inner_margin(Margin { top: 6, ..Margin::ZERO }))
        .show_inside(ui, |ui| {
            ui.horizontal(|ui| {
                if ui.button(format!("{} Import…", icon::TRAY_ARROW_DOWN)).clicked() {
                    cx.defer(|world| _ = crate::gui::import::open_import(world));
                }
                if ui
                    .button(format!("{} Export…", icon::EXPORT))
                    .on_hover_text("The whole key, as Markdown")
                    .clicked()
                {
                    cx.pick_file(Purpose::Key(map.id.clone()));
                }
            });
        });
    let search = remembered(ui, "key's search", |ui, search: &mut String| {
        let hint = format!("{} Search {} entries", icon::MAGNIFYING_GLASS, map.sites.len());
        named(
            ui.add(TextEdit::singleline(search).hint_text(hint).desired_width(f32::INFINITY)),
            "Search the key",
        );
        search.trim().to_owned()
    });
    let found = cached(
        ui.ctx(),
        "key's matches",
        (&search, cx.display.view_count, map.sites.len()),
        || map.search_key(&search),
    );
    if found.is_empty() && !search.is_empty() {
        ui.weak("No entry has those words.");
    }
    ui.spacing_mut().item_spacing.y = 1.0;
    filling_scroll().show_rows(ui, ROW, found.len(), |ui, rows| {
        for (at, site) in found[rows].iter().map(|at| (*at, &map.sites[*at])) {
            let gist = if site.title().is_empty() {
                prose::plain(&site.note)
            } else {
                site.title().into()
            };
            if row(
                ui,
                cx.tools.entry == Some(at),
                &map.numbers().of(map.grid.cell(site.hex)),
                &gist,
            ) {
                cx.tools.entry = Some(at);
                cx.display.camera.reveal(site.hex);
            }
        }
    });
}
