//! The Game menu: saving, opening, the history, the journal, and the ways out.

use crate::game::History;
use crate::game::history::{Redo, Undo};
use crate::game::journal::JournalFormat;
use crate::gui::files::is_scene_in_the_making;
use crate::gui::import::open_import;
use crate::gui::invite::invite;
use crate::gui::new_map::NewMap;
use crate::gui::panels::dialogs::settings::SettingsDialog;
use crate::gui::panels::pictures;
use crate::gui::panels::prelude::*;
use crate::gui::title::show_title;
use crate::session::{DataFolder, ListedFile, SaveManager};

const WIDTH: f32 = 240.0;
const MAX_LISTED: usize = 12;

pub(super) fn show(ui: &mut Ui, cx: &mut UiContext, is_editing: bool) {
    let is_unsaved = SaveManager::is_unsaved(cx.world);
    let menu = ui.menu_button(format!("{} Game", icon::LIST), |ui| items(ui, cx, is_editing));
    if is_unsaved {
        let corner = menu.response.rect.right_top() + vec2(-3.0, 3.0);
        ui.painter().circle_filled(corner, 3.5, theme::GOLD);
    }
    if menu.inner.is_none() {
        named(menu.response, if is_unsaved { "Game (not saved)" } else { "Game" });
    }
}

/// An entry that shows the key which does the same.
fn item<'a>(cx: &UiContext, label: String, action: Action) -> Button<'a> {
    Button::new(label).shortcut_text(cx.preferences().keys.label(action))
}

fn items(ui: &mut Ui, cx: &mut UiContext, is_editing: bool) {
    ui.set_width(WIDTH);
    if ui.button(format!("{}  New map…", icon::MAGIC_WAND)).clicked() {
        cx.open(NewMap::default());
    }
    let (save, save_as) = if is_editing && is_scene_in_the_making(cx.world) {
        ("Save the scene", "Save the scene as…")
    } else {
        ("Save", "Save as…")
    };
    for (icon, label, key, action) in [
        (icon::FLOPPY_DISK, save, Action::Save, FileAction::Save),
        (icon::FILE_PLUS, save_as, Action::SaveAs, FileAction::SaveAs),
        (icon::LIGHTNING, "Quick save", Action::QuickSave, FileAction::QuickSave),
        (icon::FOLDER_OPEN, "Open…", Action::Browse, FileAction::Browse),
    ] {
        if ui.add(item(cx, format!("{icon}  {label}"), key)).clicked() {
            cx.request(action);
        }
    }
    if ui.button(format!("{}  Import…", icon::TRAY_ARROW_DOWN)).clicked() {
        cx.defer(|world| _ = open_import(world));
    }
    ui.menu_button(format!("{}  Recent", icon::BOOKS), |ui| {
        games(ui, cx, DataFolder::recent_files)
    });
    ui.menu_button(format!("{}  Autosaves", icon::LIFEBUOY), |ui| {
        games(ui, cx, |it| it.autosaves().into_iter().map(ListedFile::from).collect());
    });
    if cx.is_gm() {
        ui.separator();
        for (icon, label, action, command) in [
            (icon::ARROW_U_UP_LEFT, "Undo", Action::Undo, AnyCommand::from(Undo { steps: None })),
            (icon::ARROW_U_UP_RIGHT, "Redo", Action::Redo, Redo { steps: None }.into()),
        ] {
            cx.custom_button(ui, item(cx, format!("{icon}  {label}"), action), command);
        }
        ui.menu_button(format!("{}  History", icon::CLOCK_COUNTER_CLOCKWISE), |ui| history(ui, cx));
    }
    ui.separator();
    if cx.is_gm() && ui.button(format!("{}  Invite players", icon::QR_CODE)).clicked() {
        cx.defer(invite);
    }
    pictures::menu(ui, cx, is_editing);
    if cx.is_gm() && ui.button(format!("{}  Export as a scene…", icon::EXPORT)).clicked() {
        cx.request(FileAction::ExportScene);
    }
    ui.menu_button(format!("{}  Export the journal", icon::SCROLL), |ui| journals(ui, cx));
    if ui.add(item(cx, format!("{}  Settings", icon::GEAR), Action::Settings)).clicked() {
        cx.open(SettingsDialog::default());
    }
    ui.separator();
    if ui.button(format!("{}  Title screen", icon::HOUSE)).clicked() {
        show_title(cx);
    }
    if ui.button(format!("{}  Quit", icon::SIGN_OUT)).clicked() {
        cx.request(FileAction::Quit);
    }
}

fn journals(ui: &mut Ui, cx: &mut UiContext) {
    ui.set_width(WIDTH);
    let gm = cx.is_gm().then_some(Viewer::Gm);
    let formats =
        [(JournalFormat::Html, "a page with the map"), (JournalFormat::Markdown, "Markdown")];
    for viewer in cx.session.players().to_vec().into_iter().chain(gm) {
        for (format, kind) in formats {
            if ui.button(format!("{}: {kind}…", viewer.label(cx.world))).clicked() {
                cx.pick_file(Purpose::Journal(viewer.clone(), format));
            }
        }
    }
}

fn games(ui: &mut Ui, cx: &mut UiContext, list: fn(&DataFolder) -> Vec<ListedFile>) {
    // The disk is read as the list opens, and not for every frame that it stays open.
    let (id, pass) = (ui.id().with("games"), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<(u64, Vec<ListedFile>)>(id));
    let games = match kept {
        Some((shown, games)) if shown + 1 >= pass => games,
        _ => cx.session.saves.data_folder().map(list).unwrap_or_default(),
    };
    ui.set_width(if games.is_empty() { 90.0 } else { 460.0 });
    if games.is_empty() {
        ui.weak("None yet");
    }
    for game in games.iter().take(MAX_LISTED) {
        let file = game.path.file_stem().unwrap_or_default().display();
        let label = match &game.game_name {
            Some(name) => format!("{}  {name}  ·  {file}", icon::FLOPPY_DISK),
            None => format!("{}  Scene  ·  {file}", icon::MAP_TRIFOLD),
        };
        let label = Button::new(label).shortcut_text(&game.age);
        if ui.add(label.truncate()).on_hover_text(game.path.display().to_string()).clicked() {
            cx.request(FileAction::Open(game.path.clone()));
        }
    }
    ui.data_mut(|data| data.insert_temp(id, (pass, games)));
}

/// The latest step is on top. A click goes to the moment just after a step.
fn history(ui: &mut Ui, cx: &mut UiContext) {
    let history = cx.world.resource::<History>();
    let (undone, done) = (history.undone(), history.done());
    let (present, rows) = (undone.len(), undone.len() + done.len() + 1);
    let steps = undone.rev().chain(done.rev()).map(Some).chain([None]);
    let (clock, daylight) = (cx.display.view.clock, &cx.rules().daylight);
    ui.set_width(480.0);
    let height = ui.spacing().interact_size.y;
    ScrollArea::vertical().max_height(400.0).show_rows(ui, height, rows, |ui, shown| {
        let mut last_day = None;
        for (row, step) in steps.enumerate().skip(shown.start).take(shown.len()) {
            let title = step.map_or("Before these steps", |it| &it.title);
            let text = RichText::new(title);
            let text = if row < present { text.color(theme::FAINT).strikethrough() } else { text };
            let then = step.map(|it| clock.at(it.ended));
            let day = then.map(|it| it.day_in(daylight));
            let heading = day.filter(|_| std::mem::replace(&mut last_day, day) != day);
            let row_ui = ui.horizontal(|ui| {
                ui.add_sized(
                    [56.0, height],
                    Label::new(caption(&heading.map_or(String::new(), |day| format!("Day {day}")))),
                );
                let time = then.map(|it| it.time_of_day().to_string()).unwrap_or_default();
                ui.add_sized([36.0, height], Label::new(footnote(time)));
                ui.add(Button::selectable(row == present, text).truncate())
            });
            if row_ui.inner.clicked() && row != present {
                let steps = Some(row.abs_diff(present) as i64);
                if row < present { cx.issue(Redo { steps }) } else { cx.issue(Undo { steps }) }
            }
        }
    });
}
