//! The import dialog: the files on the left, what one of them holds on the right, and where it all
//! goes below.

mod footer;
mod map;
mod tables;

use bevy_egui::egui::{
    self, Button, Frame, Key, Label, Margin, Modal, Panel, Popup, RichText, ScrollArea, Sense,
    Stroke, Ui, UiBuilder, vec2,
};
use egui_file_dialog::DialogState;
use egui_phosphor::regular as icon;

use super::{
    Desk, bestiary,
    file_questions::dialog_in,
    widgets::{at_left, at_right, caption, named, sentence},
};
use crate::{
    format::{
        Folder, Problems,
        import::{Content, Import, Source, counted},
    },
    gui::{
        files::Errand,
        import::{Importer, Target},
        theme,
    },
};

const KINDS: [(&str, &str, &str); 4] = [
    (icon::MAP_TRIFOLD, "Maps", "Text Mapper, and Tiled's hexagonal maps"),
    (icon::PAW_PRINT, "Creatures", "5e-database JSON, and Foundry dnd5e actors"),
    (icon::DICE_FIVE, "Encounter tables", "CSV, Markdown, numbered lists, and Foundry RollTables"),
    (icon::IMAGE, "Pictures", "PNG, JPEG and WebP, as a map's background"),
];

enum Verdict {
    Import,
    Cancel,
}

pub(super) fn show(ctx: &egui::Context, desk: &mut Desk) {
    let (files, lining) = (&desk.table.files, &desk.table.pictures.lining);
    let is_covered = files.question.is_some() || files.dialog.is_some() || lining.is_some();
    let open_title = desk.table.source.title.clone();
    let Some(importer) = desk.table.files.importer.as_deref_mut().filter(|_| !is_covered) else {
        return;
    };
    if let Some(picker) = &mut importer.picker {
        let picked = match picker.update(ctx).state().clone() {
            DialogState::Open => return,
            DialogState::PickedMultiple(paths) => paths,
            _ => Vec::new(),
        };
        (importer.picker, desk.table.is_stirred) = (None, true);
        return picked.into_iter().for_each(|path| desk.table.take_file(path));
    }
    let (before, had_menu) = (importer.request.clone(), Popup::is_any_open(ctx));
    let frame = Frame::popup(&ctx.global_style()).inner_margin(16);
    let shown = Modal::new("import".into()).frame(frame).show(ctx, |ui| {
        if importer.request.sources.is_empty() {
            return invitation(ui, importer);
        }
        let size = (ctx.content_rect().size() - vec2(64.0, 64.0)).min(vec2(1080.0, 640.0));
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        contents(&mut ui.new_child(UiBuilder::new().max_rect(rect)), importer, &open_title)
    });
    desk.table.is_stirred |= importer.request != before || importer.picker.is_some();
    let escapes = !had_menu && ctx.input(|input| input.key_pressed(Key::Escape));
    match shown.inner.or(escapes.then_some(Verdict::Cancel)) {
        Some(Verdict::Cancel) => (desk.table.files.importer, desk.table.is_stirred) = (None, true),
        Some(Verdict::Import) if before.target == Target::Open => {
            desk.table.send(Errand::Confirmed(Box::new(Errand::Import)));
        }
        Some(Verdict::Import) => desk.table.send(Errand::Import),
        None => {}
    }
}

fn title(ui: &mut Ui) {
    ui.label(RichText::new("Import").size(20.0).color(theme::GOLD));
}

fn browse(importer: &mut Importer) {
    let last = importer.request.sources.last().and_then(|source| source.path.parent());
    let folder = last.map(ToOwned::to_owned).or_else(|| std::env::current_dir().ok());
    let mut picker = dialog_in(folder.unwrap_or_default()).title("Import one file or several");
    picker.pick_multiple();
    importer.picker = Some(picker);
}

/// What the dialog shows until it has a file.
fn invitation(ui: &mut Ui, importer: &mut Importer) -> Option<Verdict> {
    ui.set_width(540.0);
    title(ui);
    let well = Frame::NONE.fill(theme::VOID).stroke(Stroke::new(1.0, theme::LINE));
    well.corner_radius(8).inner_margin(22).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(icon::TRAY_ARROW_DOWN).size(40.0).color(theme::FAINT));
            ui.label(RichText::new("Drop your files on this window").size(17.0));
            ui.weak("A map, its monsters and its tables can come in together.");
            ui.add_space(8.0);
            if ui.add(footer::foremost("Choose files…")).clicked() {
                browse(importer);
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
    cancel.clicked().then_some(Verdict::Cancel)
}

fn contents(ui: &mut Ui, importer: &mut Importer, open_title: &str) -> Option<Verdict> {
    let foot = Frame::NONE.inner_margin(Margin { top: 10, ..Margin::ZERO });
    let footer = Panel::bottom("import footer").frame(foot);
    let verdict = footer.show_inside(ui, |ui| footer::show(ui, importer, open_title)).inner;
    let side = Frame::NONE.inner_margin(Margin { right: 12, bottom: 8, ..Margin::ZERO });
    let list = Panel::left("import files").frame(side).resizable(false).exact_size(232.0);
    list.show_inside(ui, |ui| {
        title(ui);
        ScrollArea::vertical().show(ui, |ui| files(ui, importer));
    });
    let page = Frame::NONE.inner_margin(Margin { left: 14, bottom: 8, ..Margin::ZERO });
    page.show(ui, |ui| ui.push_id(importer.shown, |ui| preview(ui, importer)));
    verdict
}

fn read<'a>(importer: &'a Importer, source: &Source) -> Option<&'a Result<Import, Problems>> {
    let preview = importer.preview.as_ref()?;
    preview.batch.files.get(preview.place_of(source)?)
}

fn files(ui: &mut Ui, importer: &mut Importer) {
    let (mut chosen, mut removed) = (importer.shown, None);
    for (at, source) in importer.request.sources.iter().enumerate() {
        let (glyph, colour, gist) = match read(importer, source) {
            None => (icon::HOURGLASS, theme::FAINT, "Reading…".into()),
            Some(Err(_)) => (icon::WARNING, theme::BAD, "Cannot be imported".into()),
            Some(Ok(import)) => {
                let kind = match import.content {
                    Content::Maps(_) => KINDS[0],
                    Content::Creatures(_) => KINDS[1],
                    Content::Tables(_) => KINDS[2],
                };
                (
                    kind.0,
                    theme::FAINT,
                    import.summary().lines().next().unwrap_or_default().to_owned(),
                )
            }
        };
        let name = source.path.file_name().unwrap_or_default().display().to_string();
        let edge = Stroke::new(1.0, if at == importer.shown { theme::GOLD } else { theme::CARD });
        let card = Frame::NONE.fill(theme::CARD).stroke(edge).corner_radius(6).inner_margin(7);
        let shown = ui.scope_builder(UiBuilder::new().id_salt(at).sense(Sense::click()), |ui| {
            card.show(ui, |ui| {
                ui.horizontal(|ui| {
                    at_right(ui, |ui| {
                        let remove = ui.add(Button::new(icon::X).frame_when_inactive(false));
                        if named(remove, &format!("Leave out {name}")).clicked() {
                            removed = Some(at);
                        }
                        at_left(ui, |ui| {
                            ui.add(Label::new(format!("{glyph}  {name}")).truncate());
                        });
                    });
                });
                ui.label(RichText::new(gist).size(13.0).color(colour));
            });
        });
        chosen = if shown.response.clicked() { at } else { chosen };
    }
    if let Some(at) = removed {
        importer.request.sources.remove(at);
        importer.request.staging.start = None;
    }
    importer.shown = chosen.min(importer.request.sources.len().saturating_sub(1));
    if ui.button(format!("{}  Add files…", icon::PLUS)).clicked() {
        browse(importer);
    }
    ui.label(RichText::new("or drop them on the window").small().weak());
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
    let (rules, riddles) = (&preview.batch.rules, &preview.riddles[at]);
    match &import.content {
        Content::Maps(_) => map::show(ui, (preview, at), source, &mut request.staging),
        Content::Creatures(creatures) => {
            bestiary::list(ui, (rules, &Folder::default()), creatures, None);
        }
        Content::Tables(tables) => tables::show(ui, rules, tables, riddles, source),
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
                const MOST_SHOWN: usize = 200;
                let shown = warnings.iter().take(MOST_SHOWN).map(|it| RichText::new(sentence(it)));
                ui.vertical(|ui| shown.for_each(|it| drop(ui.label(it.size(13.0).weak()))));
            });
        });
    });
}

impl Source {
    fn meaning(&self, word: &str) -> Option<&str> {
        self.meanings.iter().find(|(own, _)| own == word).map(|(_, meaning)| meaning.as_str())
    }

    fn define(&mut self, word: &str, meaning: Option<&str>) {
        self.meanings.retain(|(own, _)| own != word);
        self.meanings.extend(meaning.map(|meaning| (word.to_owned(), meaning.to_owned())));
    }
}
