//! The title screen: a column of choices, over a map.

use bevy_egui::egui::{CursorIcon, Mesh};

use crate::gui::import::open_import;
use crate::gui::map::{Layout, overlay};
use crate::gui::new_map::NewMap;
use crate::gui::panels::controls::selected_on_entry;
use crate::gui::panels::dialogs::cover_window;
use crate::gui::panels::dialogs::settings::SettingsDialog;
use crate::gui::panels::layout::Panels;
use crate::gui::panels::prelude::*;
use crate::gui::pictures::alignment::Alignment;
use crate::gui::theme::{CARD, GOLD, TEXT, VOID};
use crate::gui::title::{Backdrop, Offer, Title};
use crate::launch::fresh_seed;

const COLUMN: f32 = 400.0;
const MARGIN: f32 = 44.0;

enum TitleChoice {
    Resume,
    Settings,
    NewMap,
    Import,
    Run(FileAction),
}

pub(crate) fn show(ui: &mut Ui, cx: &mut UiContext, title: &mut Title, panels: &mut Panels) {
    let is_covered = cover_window(cx.world) || cx.world.contains_resource::<Alignment>();
    let whole = ui.max_rect();
    cx.display.camera.frame = whole;
    redraw_if(cx.world, paint_backdrop(ui, &mut title.backdrop));

    let column = Rect::from_min_size(whole.min + vec2(MARGIN, 0.0), vec2(COLUMN, whole.height()));
    let mut choices = Vec::new();
    ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
        // It is centred by its height in the last frame.
        let height = ui.data(|data| data.get_temp("title height".into())).unwrap_or(0.0_f32);
        let shown = filling_scroll().show(ui, |ui| {
            ui.add_space(((whole.height() - height) * 0.45).max(12.0));
            ui.vertical(|ui| menu(ui, title, &mut choices)).response.rect.height()
        });
        redraw_if(cx.world, shown.inner != height);
        ui.data_mut(|data| data.insert_temp("title height".into(), shown.inner));
    });
    let pressed = |key| !is_covered && ui.input(|input| input.key_pressed(key));
    if pressed(Key::Escape) && title.can_resume {
        choices.push(TitleChoice::Resume);
    }
    match choices.into_iter().next().filter(|_| !is_covered) {
        Some(TitleChoice::Resume) => cx.close::<Title>(),
        Some(TitleChoice::Settings) => cx.open(SettingsDialog::default()),
        Some(TitleChoice::NewMap) => cx.open(NewMap::default()),
        Some(TitleChoice::Import) => cx.defer(|world| _ = open_import(world)),
        Some(TitleChoice::Run(action)) => cx.request(action),
        None => return,
    }
    panels.have_keyboard = true;
}

fn menu(ui: &mut Ui, title: &mut Title, choices: &mut Vec<TitleChoice>) {
    wordmark(ui);
    ui.add_space(22.0);
    let going_on = match &title.latest {
        _ if title.can_resume => {
            Some(("Back to the game".into(), String::new(), TitleChoice::Resume))
        }
        Some(game) => {
            let name: String = game.name.chars().take(26).collect();
            let open = TitleChoice::Run(FileAction::Open(game.path.clone()));
            Some((format!("Continue  {name}"), game.age(), open))
        }
        None => None,
    };
    let is_first_game = going_on.is_none();
    if let Some((label, age, choice)) = going_on {
        let button = large(format!("{}  {label}", icon::PLAY), true, ui.available_width());
        let age = RichText::new(age).color(VOID);
        choices.extend((ui.add(button.right_text(age)).clicked() || enter(ui)).then_some(choice));
        ui.add_space(16.0);
    }
    let seed = seed_row(ui, &mut title.seed);
    ui.add_enabled_ui(seed.is_some(), |ui| {
        for (scene, offer) in title.scenes.iter().enumerate() {
            let seat =
                if scene == 0 { demo(ui, offer, is_first_game) } else { other_scene(ui, offer) };
            let start = seat.zip(seed).map(|(seat, seed)| FileAction::Start { scene, seed, seat });
            choices.extend(start.map(TitleChoice::Run));
            if scene == 0 && title.scenes.len() > 1 {
                ui.add_space(16.0);
                ui.label(caption("Other scenes"));
            }
        }
    });
    ui.add_space(16.0);
    ui.horizontal_wrapped(|ui| {
        for (glyph, label, choice) in [
            (icon::MAGIC_WAND, "New map…", TitleChoice::NewMap),
            (icon::FOLDER_OPEN, "Open a file…", TitleChoice::Run(FileAction::Browse)),
            (icon::TRAY_ARROW_DOWN, "Import…", TitleChoice::Import),
            (icon::GEAR, "Settings", TitleChoice::Settings),
            (icon::SIGN_OUT, "Quit", TitleChoice::Run(FileAction::Quit)),
        ] {
            let button = Button::new(format!("{glyph}  {label}")).frame_when_inactive(false);
            choices.extend(ui.add(button).clicked().then_some(choice));
        }
    });
}

fn wordmark(ui: &mut Ui) {
    ui.horizontal(|ui| {
        let (seal, _) = ui.allocate_exact_size(vec2(70.0, 66.0), Sense::hover());
        let centre = seal.left_center() + vec2(31.0, 0.0);
        for (radius, width) in [(30.0, 2.5), (25.0, 1.0)] {
            let corners = Layout::default().corners().map(|corner| centre + corner * radius);
            ui.painter().add(Shape::closed_line(corners.to_vec(), Stroke::new(width, GOLD)));
        }
        let font = FontId::proportional(30.0);
        ui.painter().text(centre, Align2::CENTER_CENTER, icon::EYE, font, GOLD);
        ui.label(RichText::new("HEXWATCH").size(50.0).color(TEXT).extra_letter_spacing(6.0));
    });
    let motto = "A hexcrawl in which everyone sees for themselves.";
    ui.label(RichText::new(motto).size(16.5).italics().color(theme::FAINT));
}

/// None while what is typed is no seed.
fn seed_row(ui: &mut Ui, text: &mut String) -> Option<u64> {
    let seed = text.trim().parse().ok();
    ui.horizontal(|ui| {
        ui.label(caption("New game"));
        at_right(ui, |ui| {
            if named(ui.button(icon::DICE_FIVE), "Roll another seed").clicked() {
                *text = fresh_seed().to_string();
            }
            let field = TextEdit::singleline(text).char_limit(20).background_color(CARD);
            let field = selected_on_entry(ui.add(field.desired_width(84.0)));
            let label = match seed {
                Some(_) => ui.weak("Seed"),
                None => ui.colored_label(theme::BAD, "A seed is a whole number"),
            };
            field.labelled_by(label.id).on_hover_text("The same seed rolls the same dice");
        });
    });
    seed
}

/// The name of a seat as `--as` would give it, or None for the GM's.
type Seat = Option<String>;
const GM: Seat = None;

const AS_PARTY: &str = "You know only what the party perceives";
const AS_GM: &str = "You see everything, and have the GM's tools and the players' screen";

fn demo(ui: &mut Ui, offer: &Offer, is_foremost: bool) -> Option<Seat> {
    let mut seat = None;
    plate(ui, 14, |ui| {
        ui.label(RichText::new(&offer.title).size(23.0));
        ui.weak(&offer.blurb);
        ui.add_space(6.0);
        ui.columns_const(|[party, gm]| {
            let width = party.available_width();
            let play = large(format!("{}  Play the party", icon::USERS_THREE), is_foremost, width);
            if offer.player.is_some()
                && (party.add(play).on_hover_text(AS_PARTY).clicked()
                    || is_foremost && enter(party))
            {
                seat = Some(offer.player.clone());
            }
            let run = large(format!("{}  Run it as GM", icon::CROWN_SIMPLE), false, width);
            if gm.add(run).on_hover_text(AS_GM).clicked() {
                seat = Some(GM);
            }
        });
    });
    seat
}

fn other_scene(ui: &mut Ui, offer: &Offer) -> Option<Seat> {
    let mut seat = None;
    plate(ui, 7, |ui| {
        ui.horizontal(|ui| {
            ui.add_space(7.0);
            ui.label(RichText::new(&offer.title).size(16.0)).on_hover_text(&offer.blurb);
            at_right(ui, |ui| {
                let name = |how| format!("{} as {how}", offer.title);
                if named(ui.button(format!("{} GM", icon::CROWN_SIMPLE)), &name("GM")).clicked() {
                    seat = Some(GM);
                }
                let party = format!("{} Party", icon::USERS_THREE);
                if offer.player.is_some() && named(ui.button(party), &name("the party")).clicked() {
                    seat = Some(offer.player.clone());
                }
            });
        });
    });
    seat
}

fn plate(ui: &mut Ui, margin: i8, show: impl FnOnce(&mut Ui)) {
    let frame = Frame::NONE.fill(theme::PANEL).stroke(Stroke::new(1.0, CARD));
    frame.corner_radius(8).inner_margin(margin).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.visuals_mut().interact_cursor = Some(CursorIcon::PointingHand);
        show(ui);
    });
}

/// The foremost button is the one that Enter presses.
fn large(label: String, is_foremost: bool, width: f32) -> Button<'static> {
    let ink = if is_foremost { Color32::BLACK } else { TEXT };
    let text = RichText::new(format!("  {label}")).size(17.0).color(ink);
    let button = Button::new(text).min_size(Vec2::new(width, 40.0));
    if is_foremost { button.fill(GOLD) } else { button }
}

/// Whether Enter was pressed, and not for a button that has been tabbed to.
fn enter(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|it| it.focused().is_none())
}

/// Over this width the dark of the column gives way to the map.
const DUSK: f32 = 130.0;

/// Says whether the picture has moved.
fn paint_backdrop(ui: &Ui, Backdrop { display, rules }: &mut Backdrop) -> bool {
    let (whole, edge) = (ui.max_rect(), ui.max_rect().left() + COLUMN + 1.7 * MARGIN);
    let has_moved = display.camera.set_frame(whole.with_min_x(edge - 20.0));
    display.camera.cover(display.view.grid);
    overlay::paint(ui.painter(), display, rules);

    let mut shade = Mesh::default();
    let steps = (0..=12_u8).map(|step| f32::from(step) / 12.0);
    let fading = steps.map(|part| (edge + DUSK * part, 1.0 - part.powi(2) * (3.0 - 2.0 * part)));
    for (at, (x, opacity)) in (0..).zip([(whole.left(), 1.0)].into_iter().chain(fading)) {
        for y in [whole.top(), whole.bottom()] {
            shade.colored_vertex(pos2(x, y), VOID.gamma_multiply(opacity));
        }
        if at > 0 {
            shade.add_triangle(2 * at - 2, 2 * at - 1, 2 * at);
            shade.add_triangle(2 * at - 1, 2 * at, 2 * at + 1);
        }
    }
    ui.painter().add(shade);
    has_moved
}
