//! The import dialog: the files on the left, what one of them holds on the right, and where it all
//! goes below.

mod contents;

use bevy_egui::egui::{Modal, Popup};

use super::heading;
use crate::format::Folder;
use crate::format::import::{Content, Import};
use crate::format::problem::counted;
use crate::gui::import::{ImportTarget, Importer};
use crate::gui::panels::prelude::*;
use crate::gui::panels::tools::bestiary;

const KINDS: [(&str, &str, &str); 5] = [
    (icon::MAP_TRIFOLD, "Maps", "Text Mapper, Tiled and Worldographer"),
    (icon::PAW_PRINT, "Creatures", "Foundry, 5etools, Open5e, Homebrewery, and other statblocks"),
    (
        icon::DICE_FIVE,
        "Encounter tables",
        "CSV, Markdown, lists, Hex Describe and Foundry RollTables",
    ),
    (icon::KEY, "Hex keys", "Markdown, text, CSV, or a folder with a file for each hex"),
    (icon::IMAGE, "Pictures", "PNG, JPEG and WebP, as a map's background"),
];

enum Verdict {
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
    match shown.inner.or(escapes.then_some(Verdict::Cancel)) {
        Some(Verdict::Browse) => cx.pick_file(Purpose::Import),
        Some(Verdict::Cancel) => cx.close::<Importer>(),
        Some(Verdict::Import) if before.target == ImportTarget::Open => {
            cx.request(FileAction::Confirmed(Box::new(FileAction::Import)));
        }
        Some(Verdict::Import) => cx.request(FileAction::Import),
        None => {}
    }
}

/// What the dialog shows until it has a file.
fn invitation(ui: &mut Ui) -> Option<Verdict> {
    ui.set_width(540.0);
    heading(ui, "Import");
    let mut verdict = None;
    let well = Frame::NONE.fill(theme::VOID).stroke(Stroke::new(1.0, theme::LINE));
    well.corner_radius(8).inner_margin(22).show(ui, |ui| {
        ui.vertical_centered(|ui| {
            ui.label(RichText::new(icon::TRAY_ARROW_DOWN).size(40.0).color(theme::FAINT));
            ui.label(RichText::new("Drop your files on this window").size(17.0));
            ui.weak("A map, its key, its monsters and its tables can come in together.");
            ui.add_space(8.0);
            if ui.add(foremost("Choose files…")).clicked() {
                verdict = Some(Verdict::Browse);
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
    let cancel = right_row(ui, |ui| ui.button("Cancel"));
    cancel.clicked().then_some(Verdict::Cancel).or(verdict)
}

fn contents(ui: &mut Ui, importer: &mut Importer, open_title: &str) -> Option<Verdict> {
    let foot = Frame::NONE.inner_margin(Margin { top: 10, ..Margin::ZERO });
    let bottom = Panel::bottom("import footer").frame(foot);
    let verdict = bottom.show_inside(ui, |ui| footer(ui, importer, open_title)).inner;
    let side = Frame::NONE.inner_margin(Margin { right: 12, bottom: 8, ..Margin::ZERO });
    let list = Panel::left("import files").frame(side).resizable(false).exact_size(232.0);
    let list = list.show_inside(ui, |ui| {
        heading(ui, "Import");
        ScrollArea::vertical().show(ui, |ui| file_list(ui, importer)).inner
    });
    let page = Frame::NONE.inner_margin(Margin { left: 14, bottom: 8, ..Margin::ZERO });
    page.show(ui, |ui| ui.push_id(importer.shown, |ui| preview(ui, importer)));
    verdict.or(list.inner)
}

fn preview(ui: &mut Ui, importer: &mut Importer) {
    let Importer { request, preview, shown, .. } = importer;
    let Some(source) = request.sources.get_mut(*shown) else { return };
    let read = preview.as_ref().and_then(|it| Some((it, it.place_of(source)?)));
    let Some((preview, at)) = read else {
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
        Content::Maps(_) => contents::show_map(ui, preview, at, source, &mut request.staging),
        Content::Creatures(creatures, _) => {
            bestiary::list(ui, rules, &Folder::default(), creatures, None);
        }
        Content::Tables(tables) => contents::show_tables(ui, rules, tables, unknowns, source),
        Content::Key(key) => contents::show_key(ui, &key.entries),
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
            truncated(ui, lines.collect::<Vec<_>>().join("  ·  "));
        });
        ui.horizontal_top(|ui| {
            let count = counted(warnings.len(), "remark", "remarks");
            ui.label(caption(if warnings.is_empty() { "Nothing was skipped" } else { &count }));
            filling_scroll().show(ui, |ui| {
                const MAX_SHOWN: usize = 200;
                let shown = warnings.iter().take(MAX_SHOWN).map(|it| RichText::new(sentence(it)));
                ui.vertical(|ui| shown.for_each(|it| drop(ui.label(it.size(13.0).weak()))));
            });
        });
    });
}

fn file_list(ui: &mut Ui, importer: &mut Importer) -> Option<Verdict> {
    let (mut chosen, mut removed) = (importer.shown, None);
    for (at, source) in importer.request.sources.iter().enumerate() {
        let read =
            importer.preview.as_ref().and_then(|it| it.batch.files.get(it.place_of(source)?));
        let (glyph, colour, gist) = match read {
            None => (icon::HOURGLASS, theme::FAINT, "Reading…".into()),
            Some(Err(_)) => (icon::WARNING, theme::BAD, "Cannot be imported".into()),
            Some(Ok(import)) => {
                let (glyph, ..) = match import.content {
                    Content::Maps(_) => KINDS[0],
                    Content::Creatures(..) => KINDS[1],
                    Content::Tables(_) => KINDS[2],
                    Content::Key(_) => KINDS[3],
                };
                let summary = import.summary();
                (glyph, theme::FAINT, summary.lines().next().unwrap_or_default().to_owned())
            }
        };
        let name = source.path.file_name().unwrap_or_default().display().to_string();
        let edge = Stroke::new(1.0, if at == importer.shown { theme::GOLD } else { theme::CARD });
        let card = Frame::NONE.fill(theme::CARD).stroke(edge).corner_radius(6).inner_margin(7);
        let shown = ui.scope_builder(UiBuilder::new().id_salt(at).sense(Sense::click()), |ui| {
            card.show(ui, |ui| {
                right_row(ui, |ui| {
                    let remove = ui.add(Button::new(icon::X).frame_when_inactive(false));
                    if named(remove, &format!("Leave out {name}")).clicked() {
                        removed = Some(at);
                    }
                    at_left(ui, |ui| truncated(ui, format!("{glyph}  {name}")));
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
    let add = ui.button(format!("{}  Add files…", icon::PLUS));
    ui.label(footnote("or drop them on the window"));
    add.clicked().then_some(Verdict::Browse)
}

fn foremost(label: &str) -> Button<'static> {
    main_button(RichText::new(label).size(15.5)).min_size(vec2(0.0, 30.0))
}

fn footer(ui: &mut Ui, importer: &mut Importer, open_title: &str) -> Option<Verdict> {
    ui.horizontal(|ui| target(ui, importer, open_title));
    let obstacle = obstacle(importer);
    let is_added = importer.request.target == ImportTarget::Open;
    let label = if is_added { "Add to the game" } else { "Start the scene" };
    let buttons = |ui: &mut Ui| {
        let is_ready = importer.is_current() && obstacle.is_none();
        let mut verdict =
            ui.add_enabled(is_ready, foremost(label)).clicked().then_some(Verdict::Import);
        if ui.add(Button::new("Cancel").min_size(vec2(0.0, 30.0))).clicked() {
            verdict = Some(Verdict::Cancel);
        }
        ui.add_space(10.0);
        if let Some((share, words)) = importer.reading.as_ref().map(|it| it.progress()) {
            let bar = ProgressBar::new(share).fill(theme::GOLD);
            ui.add(bar.desired_width(140.0).desired_height(8.0));
            truncated(ui, RichText::new(words).weak());
        } else if let Some(obstacle) = &obstacle {
            truncated(ui, gold(sentence(obstacle)));
        }
        verdict
    };
    ui.allocate_ui(vec2(ui.available_width(), 30.0), |ui| at_right(ui, buttons)).inner
}

fn target(ui: &mut Ui, importer: &mut Importer, open_title: &str) {
    let target = &mut importer.request.target;
    let was = *target;
    if importer.can_add {
        let title = if open_title.is_empty() { "the open game" } else { open_title };
        let radio = ui.radio_value(target, ImportTarget::Open, format!("Add to {title:.30}"));
        radio.on_hover_text("One step of undo takes it all back");
        ui.add_space(10.0);
        let is_new = *target != ImportTarget::Open;
        if ui.radio(is_new, "Make a new scene").clicked() && !is_new {
            *target = ImportTarget::New;
        }
    } else {
        ui.label("The new scene is called");
    }
    if *target != ImportTarget::Open {
        let usual = importer.preview.as_ref().and_then(|it| it.batch.map_title());
        let name = TextEdit::singleline(&mut importer.name)
            .hint_text(usual.unwrap_or_else(|| "Its name".into()));
        named(ui.add(name.desired_width(200.0).char_limit(80)), "The scene's name");
        let mut keeps = *target == ImportTarget::NewWithOpenRules;
        let label = "with the open game's creatures and tables";
        if importer.can_add && ui.checkbox(&mut keeps, label).changed() {
            *target = if keeps { ImportTarget::NewWithOpenRules } else { ImportTarget::New };
        }
    }
    importer.has_chosen_target |= *target != was;
}

/// Why the import cannot be carried out as it stands.
fn obstacle(importer: &Importer) -> Option<String> {
    let preview = importer.preview.as_ref()?;
    if preview.batch.files.iter().any(Result::is_err) {
        return Some("leave out the file that cannot be imported".into());
    }
    if importer.request.target != ImportTarget::Open && preview.batch.map_title().is_none() {
        return Some("a new scene needs a map: add one to the files".into());
    }
    preview.outcome.as_ref().err().cloned()
}
