//! The import dialog: the files on the left, what one of them holds on the right, and where it all
//! goes below.

mod file_list;
mod footer;
mod map;
mod tables;

use bevy_egui::egui::{
    self, Frame, Key, Label, Margin, Modal, Panel, Popup, RichText, ScrollArea, Sense, Stroke, Ui,
    UiBuilder, vec2,
};
use egui_phosphor::regular as icon;

use super::heading;
use crate::{
    format::{
        Folder,
        import::{Content, Import},
        wording::counted,
    },
    gui::{
        context::UiContext,
        files::{FileAction, Purpose},
        import::{Importer, ImportTarget},
        panels::{
            tools::bestiary,
            widgets::{at_right, caption, sentence},
        },
        redraw::redraw_if,
        theme,
    },
};

const KINDS: [(&str, &str, &str); 4] = [
    (icon::MAP_TRIFOLD, "Maps", "Text Mapper, and Tiled's hexagonal maps"),
    (icon::PAW_PRINT, "Creatures", "5e-database JSON, and Foundry dnd5e actors"),
    (icon::DICE_FIVE, "Encounter tables", "CSV, Markdown, numbered lists, and Foundry RollTables"),
    (icon::IMAGE, "Pictures", "PNG, JPEG and WebP, as a map's background"),
];

enum Gist {
    Browse,
    Import,
    Cancel,
}

pub(super) fn show(ctx: &egui::Context, cx: &mut UiContext, importer: &mut Importer) {
    let (before, had_menu) = (importer.request.clone(), Popup::is_any_open(ctx));
    let frame = Frame::popup(&ctx.global_style()).inner_margin(16);
    let shown = Modal::new("import".into()).frame(frame).show(ctx, |ui| {
        if importer.request.sources.is_empty() {
            return invitation(ui);
        }
        let size = (ctx.content_rect().size() - vec2(64.0, 64.0)).min(vec2(1080.0, 640.0));
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        contents(&mut ui.new_child(UiBuilder::new().max_rect(rect)), importer, cx.title())
    });
    redraw_if(cx.world, importer.request != before);
    let escapes = !had_menu && ctx.input(|input| input.key_pressed(Key::Escape));
    match shown.inner.or(escapes.then_some(Gist::Cancel)) {
        Some(Gist::Browse) => cx.pick_file(Purpose::Import),
        Some(Gist::Cancel) => cx.close::<Importer>(),
        Some(Gist::Import) if before.target == ImportTarget::Open => {
            cx.request(FileAction::Confirmed(Box::new(FileAction::Import)));
        }
        Some(Gist::Import) => cx.request(FileAction::Import),
        None => {}
    }
}

/// What the dialog shows until it has a file.
fn invitation(ui: &mut Ui) -> Option<Gist> {
    ui.set_width(540.0);
    heading(ui, "Import");
    let mut verdict = None;
    let well = Frame::NONE.fill(theme::VOID).stroke(Stroke::new(1.0, theme::LINE));
    well.corner_radius(8).inner_margin(22).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(icon::TRAY_ARROW_DOWN).size(40.0).color(theme::FAINT));
            ui.label(RichText::new("Drop your files on this window").size(17.0));
            ui.weak("A map, its monsters and its tables can come in together.");
            ui.add_space(8.0);
            if ui.add(footer::foremost("Choose files…")).clicked() {
                verdict = Some(Gist::Browse);
            }
        });
    });
    ui.add_space(6.0);
    egui::Grid::new("kinds").spacing([14.0, 4.0]).show(ui, |ui| {
        for (glyph, kind, formats) in KINDS {
            ui.label(format!("{glyph}  {kind}"));
            ui.weak(formats);
            ui.end_row();
        }
    });
    let cancel = ui.horizontal(|ui| at_right(ui, |ui| ui.button("Cancel"))).inner;
    cancel.clicked().then_some(Gist::Cancel).or(verdict)
}

fn contents(ui: &mut Ui, importer: &mut Importer, open_title: &str) -> Option<Gist> {
    let foot = Frame::NONE.inner_margin(Margin { top: 10, ..Margin::ZERO });
    let footer = Panel::bottom("import footer").frame(foot);
    let verdict = footer.show_inside(ui, |ui| footer::show(ui, importer, open_title)).inner;
    let side = Frame::NONE.inner_margin(Margin { right: 12, bottom: 8, ..Margin::ZERO });
    let list = Panel::left("import files").frame(side).resizable(false).exact_size(232.0);
    let list = list.show_inside(ui, |ui| {
        heading(ui, "Import");
        ScrollArea::vertical().show(ui, |ui| file_list::show(ui, importer)).inner
    });
    let page = Frame::NONE.inner_margin(Margin { left: 14, bottom: 8, ..Margin::ZERO });
    page.show(ui, |ui| ui.push_id(importer.shown, |ui| preview(ui, importer)));
    verdict.or(list.inner)
}

fn preview(ui: &mut Ui, importer: &mut Importer) {
    let Importer { request, preview, shown, .. } = importer;
    let Some(source) = request.sources.get_mut(*shown) else { return };
    let Some((preview, at)) = preview.as_ref().and_then(|it| Some((it, it.place_of(source)?)))
    else {
        return drop(ui.centered_and_justified(|ui| ui.spinner()));
    };
    let import = match &preview.batch.files[at] {
        Ok(import) => import,
        Err(problems) => {
            ui.label(RichText::new("This file cannot be imported").heading().color(theme::BAD));
            return problems.iter().for_each(|problem| drop(ui.label(sentence(&problem.message))));
        }
    };
    report(ui, import);
    let (rules, unknowns) = (&preview.batch.rules, &preview.unknowns[at]);
    match &import.content {
        Content::Maps(_) => map::show(ui, preview, at, source, &mut request.staging),
        Content::Creatures(creatures) => {
            bestiary::list(ui, rules, &Folder::default(), creatures, None);
        }
        Content::Tables(tables) => tables::show(ui, rules, tables, unknowns, source),
    }
}

/// What was taken, and what was skipped or changed.
fn report(ui: &mut Ui, import: &Import) {
    let foot = Frame::NONE.inner_margin(Margin { top: 6, ..Margin::ZERO });
    let warnings = &import.remarks.warnings;
    let lines = warnings.len().clamp(1, 4) as f32;
    let panel = Panel::bottom("import report").frame(foot).resizable(false);
    panel.exact_size(34.0 + 22.0 * lines).show_inside(ui, |ui| {
        let summary = import.summary();
        let lines =
            summary.lines().map(str::trim).take(if import.tables().is_empty() { 9 } else { 1 });
        ui.horizontal(|ui| {
            ui.label(caption("Taken"));
            ui.add(Label::new(lines.collect::<Vec<_>>().join("  ·  ")).truncate());
        });
        ui.horizontal_top(|ui| {
            let count = counted(warnings.len(), "remark", "remarks");
            ui.label(caption(if warnings.is_empty() { "Nothing was skipped" } else { &count }));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                const MAX_SHOWN: usize = 200;
                let shown = warnings.iter().take(MAX_SHOWN).map(|it| RichText::new(sentence(it)));
                ui.vertical(|ui| shown.for_each(|it| drop(ui.label(it.size(13.0).weak()))));
            });
        });
    });
}
