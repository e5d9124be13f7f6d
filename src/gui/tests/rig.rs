//! Runs the window's frames in a test.

use std::path::Path;
use std::time::Duration;

use bevy::app::MainScheduleOrder;
use bevy::ecs::schedule::ScheduleLabel;
use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_egui::egui;
use bevy_egui::egui::epaint::{ClippedShape, TextShape};
use bevy_egui::egui::{Event, PointerButton, Pos2, Shape, Ui};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use leafwing_input_manager::prelude::Buttonlike;

use crate::format::Scene;
use crate::game;
use crate::gui::app::add_state;
use crate::gui::context::{UiContext, run};
use crate::gui::map::MapDisplay;
use crate::gui::panels;
use crate::launch::Opening;
use crate::rules::sight::Sight;
use crate::sim::command::{Command, Reply};
use crate::sim::prelude::*;
use crate::sim::sight::SightFlags;

/// A window of 1280 by 720, in which each frame takes a tenth of a second.
pub(super) struct Rig {
    pub(super) harness: Harness<'static, App>,
}

/// A frame of the app, with the panels drawn where bevy_egui would draw them.
fn run_frame(ui: &mut Ui, app: &mut App) {
    let world = app.world_mut();
    for schedule in world.resource::<MainScheduleOrder>().labels.clone() {
        if schedule == PostUpdate.intern() {
            panels::draw(ui, world);
        }
        world.try_run_schedule(schedule).ok();
    }
}

fn texts(shape: &Shape) -> Vec<&TextShape> {
    match shape {
        Shape::Text(text) => vec![text],
        Shape::Vec(shapes) => shapes.iter().flat_map(texts).collect(),
        _ => Vec::new(),
    }
}

/// Each piece of text that a frame drew.
pub(super) fn written(shapes: &[ClippedShape]) -> Vec<String> {
    let all = shapes.iter().flat_map(|clipped| texts(&clipped.shape));
    all.map(|text| text.galley.text().to_owned()).collect()
}

impl Rig {
    /// The GM's window on a scene's text.
    pub(super) fn gm(scene: &str) -> Self {
        Self::seated(scene, None)
    }

    pub(super) fn seated(scene: &str, seat: Option<&str>) -> Self {
        let scene = Scene::parse("scene", scene).unwrap_or_else(|problems| panic!("{problems}"));
        Self::open(Opening { seat: seat.map(str::to_owned), ..Self::opening(Ok(scene)) })
    }

    /// The GM's window on a file, which may be faulty, or on a built-in scene.
    pub(super) fn on_file(path: impl AsRef<Path>) -> Self {
        let file = Some(path.as_ref().to_owned());
        Self::open(Opening { file, ..Self::opening(Scene::open(path)) })
    }

    fn opening(scene: Result<Scene, crate::format::Problems>) -> Opening {
        Opening { file: None, scene, seat: None, seed: 1, echo: false }
    }

    /// The GM's window, with something done to its world before the first frame.
    pub(super) fn prepared(scene: &str, prepare: impl FnOnce(&mut World)) -> Self {
        Self::open_after(Self::opening(Scene::parse("scene", scene)), prepare)
    }

    fn open(opening: Opening) -> Self {
        Self::open_after(opening, |_| ())
    }

    fn open_after(opening: Opening, prepare: impl FnOnce(&mut World)) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, InputPlugin));
        app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)));
        add_state(&mut app, opening);
        prepare(app.world_mut());
        app.finish();
        app.update();
        let builder = Harness::builder().with_size([1280.0, 720.0]).with_step_dt(0.1);
        let mut rig = Self { harness: builder.build_ui_state(run_frame, app) };
        rig.frames(4);
        rig
    }

    pub(super) fn frames(&mut self, count: usize) {
        self.harness.run_steps(count);
    }

    /// Runs frames until something holds. Frames are short, and other threads may have work to do.
    #[track_caller]
    pub(super) fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..5_000 {
            if holds(self) {
                return self.frames(3);
            }
            self.frames(1);
            std::thread::sleep(Duration::from_millis(2));
        }
        panic!("it never came to that:\n{}", self.text());
    }

    pub(super) fn world(&self) -> &World {
        self.harness.state().world()
    }

    pub(super) fn world_mut(&mut self) -> &mut World {
        self.harness.state_mut().world_mut()
    }

    pub(super) fn get<R: Resource>(&self) -> &R {
        self.world().resource()
    }

    pub(super) fn has<R: Resource>(&self) -> bool {
        self.world().contains_resource::<R>()
    }

    pub(super) fn display(&self) -> &MapDisplay {
        self.get()
    }

    /// Does what a panel could, and lets it take effect.
    pub(super) fn act(&mut self, act: impl FnOnce(&mut UiContext)) {
        run(self.world_mut(), act);
        self.frames(4);
    }

    pub(super) fn token(&self, name: &str) -> TokenRef<'_> {
        TokenRef::named(self.world(), name).unwrap()
    }

    pub(super) fn place_of(&self, name: &str) -> (i32, i32) {
        let token = self.token(name);
        token.map().grid.cell(token.position().hex).into()
    }

    pub(super) fn sight(&self, observer: &str, target: &str) -> Sight {
        self.token(observer).get::<SightFlags>().sight(self.token(target).id)
    }

    /// Sets something up with a command of the GM's, whoever is seated.
    pub(super) fn run(&mut self, line: &str) -> Reply {
        let command = Command::parse(line).unwrap().unwrap();
        let reply = game::apply(self.harness.state_mut().world_mut(), &command, &Viewer::Gm);
        self.frames(2);
        reply.unwrap_or_else(|refusal| panic!("{line}: {refusal}"))
    }

    /// The widget with this label, or else the first whose label contains it.
    #[track_caller]
    pub(super) fn widget<'a>(&'a self, label: &'a str) -> Node<'a> {
        let is_control = |node: &Node| node.accesskit_node().role() != egui::accesskit::Role::Label;
        let mut found: Vec<Node> = self.harness.query_all_by_label(label).collect();
        found.extend(self.harness.query_all_by_label_contains(label));
        let best = found.iter().find(|node| is_control(node)).or(found.first()).copied();
        best.unwrap_or_else(|| panic!("nothing is labelled {label:?} in:\n{}", self.text()))
    }

    /// Everything that is written in the window or told to a screen reader, a line for each piece.
    pub(super) fn text(&self) -> String {
        let mut lines = written(&self.harness.output().shapes);
        for node in self.harness.query_all(By::new()).map(|node| node.accesskit_node()) {
            lines.extend(node.label().into_iter().chain(node.value()));
        }
        lines.join("\n")
    }

    /// Wherever just these words can be read without scrolling, after any icon.
    pub(super) fn places_of(&self, words: &str) -> Vec<Pos2> {
        let mut places = Vec::new();
        for ClippedShape { clip_rect, shape } in &self.harness.output().shapes {
            for text in texts(shape) {
                let own = text.galley.text().trim_start_matches(|it: char| !it.is_alphanumeric());
                let at = text.visual_bounding_rect().center();
                if own.split_whitespace().eq(words.split_whitespace()) && clip_rect.contains(at) {
                    places.push(at);
                }
            }
        }
        places
    }

    #[track_caller]
    pub(super) fn assert_shows(&self, words: &str) {
        assert!(self.text().contains(words), "{words:?} is not in:\n{}", self.text());
    }

    #[track_caller]
    pub(super) fn assert_hides(&self, words: &str) {
        assert!(!self.text().contains(words), "{words:?} is in:\n{}", self.text());
    }
}

// Clicks and keys. Each goes both to egui and to leafwing, as in the real window.

pub(super) const COMMAND: KeyCode =
    if cfg!(target_os = "macos") { KeyCode::SuperLeft } else { KeyCode::ControlLeft };

impl Rig {
    /// Scrolls to a widget and clicks it. One frame follows the release.
    #[track_caller]
    pub(crate) fn click(&mut self, label: &str) {
        self.widget(label).scroll_to_me();
        self.frames(3);
        self.click_at(self.widget(label).rect().center(), MouseButton::Left);
    }

    pub(crate) fn centre(&self, cell: (i32, i32)) -> Pos2 {
        self.display().camera.centre(self.display().view.grid.hex(Cell::from(cell)).unwrap())
    }

    pub(crate) fn click_hex(&mut self, cell: (i32, i32)) {
        self.click_at(self.centre(cell), MouseButton::Left);
    }

    pub(crate) fn click_at(&mut self, at: Pos2, button: MouseButton) {
        self.point_at(at);
        self.button(at, button, true);
        self.button(at, button, false);
        self.frames(1);
    }

    pub(crate) fn point_at(&mut self, at: Pos2) {
        self.send([Event::PointerMoved(at)]);
    }

    pub(crate) fn button(&mut self, pos: Pos2, button: MouseButton, pressed: bool) {
        self.feed(button, pressed);
        let button = match button {
            MouseButton::Right => PointerButton::Secondary,
            MouseButton::Middle => PointerButton::Middle,
            _ => PointerButton::Primary,
        };
        self.send([Event::PointerButton { pos, button, pressed, modifiers: default() }]);
    }

    /// Presses a key and lets it go. A letter is also typed.
    pub(crate) fn press(&mut self, code: KeyCode) {
        self.press_quickly(&[code]);
    }

    /// Presses each key a frame after the one before.
    pub(crate) fn press_quickly(&mut self, codes: &[KeyCode]) {
        for &code in codes {
            self.key(code, true);
            self.frames(1);
            self.key(code, false);
        }
        self.frames(3);
    }

    fn key(&mut self, code: KeyCode, pressed: bool) {
        self.feed(code, pressed);
        let name = format!("{code:?}");
        let letter = name.strip_prefix("Key");
        let key = egui::Key::from_name(letter.unwrap_or(&name)).map(|key| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: default(),
        });
        let text = letter.filter(|_| pressed).map(|letter| Event::Text(letter.to_lowercase()));
        self.harness.input_mut().events.extend(key.into_iter().chain(text));
    }

    /// Presses a key with Ctrl, and lets Ctrl go first.
    pub(crate) fn chord(&mut self, code: KeyCode) {
        for (key, pressed) in [(COMMAND, true), (code, true), (COMMAND, false), (code, false)] {
            self.feed(key, pressed);
            self.frames(1);
        }
        self.frames(2);
    }

    /// Presses a key with Ctrl, and lets both go within that frame.
    pub(crate) fn quick_chord(&mut self, code: KeyCode) {
        self.feed(COMMAND, true);
        self.frames(1);
        for (key, pressed) in [(code, true), (code, false), (COMMAND, false)] {
            self.feed(key, pressed);
        }
        self.frames(4);
    }

    /// Types over whatever is in the field that has the keyboard.
    pub(crate) fn type_text(&mut self, text: &str) {
        self.harness.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        self.frames(1);
        self.send([Event::Text(text.to_owned())]);
        self.frames(1);
    }

    pub(super) fn feed(&mut self, button: impl Buttonlike, pressed: bool) {
        let world = self.world_mut();
        if pressed { button.press(world) } else { button.release(world) }
    }

    pub(crate) fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.frames(1);
    }
}
