//! What the GM gives the players: their screen, the brush and their journal.

use bevy::prelude::{KeyCode, MouseButton};
use bevy_egui::egui::{Context, Event, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use tempfile::TempDir;

use super::YARD;
use super::rig::{Rig, written};
use crate::game::{History, Viewer};
use crate::gui::files::FileAction;
use crate::gui::map::MapDisplay;
use crate::gui::panels;
use crate::gui::players_screen::PlayersScreen;
use crate::rules::hex::Cell;
use crate::sim::sight::FogState;

impl Rig {
    fn screen(&self) -> &MapDisplay {
        &self.get::<PlayersScreen>().display
    }

    /// Draws the players' screen, with a frame for each event, and gives what is written on it.
    pub(super) fn watch(&mut self, events: impl IntoIterator<Item = Event>) -> String {
        let (ctx, mut text) = (Context::default(), String::new());
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(960.0, 540.0)));
        for event in [None, None, None].into_iter().chain(events.into_iter().map(Some)) {
            let input =
                RawInput { screen_rect, events: Vec::from_iter(event), ..Default::default() };
            let world = self.world_mut();
            text = written(&ctx.run_ui(input, |ui| panels::draw_players_screen(ui, world)).shapes)
                .join("\n");
            self.frames(1);
        }
        text
    }

    fn players_fog(&self, cell: (i32, i32)) -> FogState {
        let view = &self.screen().view;
        view.fog(view.grid.hex(Cell::from(cell)).unwrap())
    }
}

fn with_screen(scene: &str) -> Rig {
    let mut rig = Rig::gm(scene);
    rig.press(KeyCode::F2);
    rig
}

#[test]
fn the_screen_has_the_view_that_the_gm_previews_and_no_secret() {
    let mut rig = with_screen(YARD);
    rig.run("start Scout search at 2,2");
    rig.run("hurt Scout 1");
    let text = rig.watch([]);
    for shown in ["Scout", "Guard", "Day 1", "Stop searching?"] {
        assert!(text.contains(shown), "{shown} is not in:\n{text}");
    }
    for secret in ["Sneak", "Bandit", "Matrix", "Set aside"] {
        assert!(!text.contains(secret), "{secret} is in:\n{text}");
    }
    assert_ne!(rig.display().view, rig.screen().view);
    rig.press(KeyCode::KeyV);
    assert_eq!(rig.display().view, rig.screen().view);
    rig.answer("The players' screen");
    assert!(!rig.has::<PlayersScreen>());
}

#[test]
fn the_screen_has_its_own_camera_and_follows_the_players_to_another_map() {
    let mut rig = with_screen(&YARD.replace("    )],", r#"), (id: "cave", rows: ["..."])],"#));
    let (pos, button, modifiers) = (pos2(400.0, 300.0), PointerButton::Primary, Default::default());
    let press = Event::PointerButton { pos, button, pressed: true, modifiers };
    rig.watch([Event::PointerMoved(pos), press, Event::PointerMoved(pos + vec2(60.0, 0.0))]);
    assert!(!rig.screen().camera.is_fitted() && rig.display().camera.is_fitted());
    rig.run("place Scout on cave 1,0");
    assert_eq!((rig.screen().view.grid.width, rig.display().view.grid.width), (3, 9));
    assert!(rig.screen().camera.is_fitted());
}

#[test]
fn with_no_player_the_screen_shows_nothing() {
    let mut rig = with_screen(YARD);
    rig.run("set Scout owner none");
    assert!(rig.screen().view.tokens.is_empty());
    assert_eq!(rig.players_fog((1, 2)), FogState::Unexplored);
    rig.press_quickly(&[KeyCode::F2, KeyCode::F1, KeyCode::F2]);
    rig.assert_shows("No token has an owner");
}

#[test]
fn a_drag_of_the_brush_paints_every_hex_on_the_way_as_one_step() {
    let mut rig = with_screen(YARD);
    rig.click_hex((1, 2));
    rig.press(KeyCode::KeyX);
    let (from, to) = (rig.centre((7, 4)), rig.centre((7, 2)));
    rig.point_at(from);
    rig.button(from, MouseButton::Left, true);
    rig.point_at(to);
    rig.button(to, MouseButton::Left, false);
    rig.frames(3);
    let column =
        |rig: &Rig| [1, 2, 3, 4].map(|row| rig.players_fog((7, row)) == FogState::Remembered);
    assert_eq!(column(&rig), [false, true, true, true]);
    assert_eq!(rig.world().resource::<History>().done().len(), 1);
    assert!(rig.display().camera.is_fitted() && rig.place_of("Scout") == (1, 2));

    rig.answer("Conceal");
    rig.click_hex((7, 3));
    rig.frames(2);
    assert_eq!(column(&rig), [false, true, false, true]);
    rig.chord(KeyCode::KeyZ);
    rig.chord(KeyCode::KeyZ);
    assert_eq!(column(&rig), [false; 4]);
}

#[test]
fn a_player_can_export_only_their_own_journal() {
    let mut rig = Rig::seated(YARD, Some("red"));
    rig.answer("Game");
    rig.answer("Export the journal");
    rig.assert_hides("GM: Markdown");
    rig.answer("Player red: a page");
    rig.assert_shows("the-yard-journal.html");

    let folder = TempDir::new().unwrap();
    let page = folder.path().join("yard.html");
    rig.run_file_action(FileAction::ExportTo(Viewer::Player("red".into()), page.clone()));
    let page = std::fs::read_to_string(page).unwrap();
    assert!(page.contains("Guard") && !page.contains("Bandit"));
}

#[test]
fn the_screen_has_the_weather_in_words() {
    let mut rig = Rig::on_file("expedition");
    rig.press(KeyCode::F2);
    rig.run("route 9,3");
    rig.run("travel for 0");
    let text = rig.watch([]);
    assert!(text.contains(" rain") || text.contains("Clear skies"), "{text}");
}
