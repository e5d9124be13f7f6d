//! Backgrounds, token art, hex numbers and prints.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{self, vec2};
use tempfile::TempDir;

use super::YARD;
use super::rig::Rig;
use crate::format::Scene;
use crate::game::{Campaign, Game, History, View};
use crate::gui::context::{UiContext, run};
use crate::gui::files::FileAction;
use crate::gui::pictures::alignment::{Alignment, Destination};
use crate::gui::pictures::print::{PageLayout, Print, PrintOptions};
use crate::gui::pictures::{give_portrait, open_picture};
use crate::rules::prelude::*;
use crate::sim::command::Command;
use crate::sim::party::PartyRef;
use crate::sim::sight::FogState;
use crate::sim::tokens::Portrait;
use crate::sim::tokens::viewer::pool_memory;

/// A picture of 1200 by 900 pixels, in a folder of its own.
fn picture() -> (TempDir, PathBuf) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("The Isle.png");
    image::GrayImage::new(1200, 900).save(&path).unwrap();
    (folder, path)
}

impl Rig {
    fn alignment(&self) -> &Alignment {
        self.get()
    }

    fn click_pixel(&mut self, pixel: egui::Vec2) {
        let (frame, size) =
            (self.widget("The picture and its grid").rect(), self.alignment().size());
        let zoom = (frame.size() / size).min_elem() * 0.98;
        self.click_at(frame.center() + (pixel - size / 2.0) * zoom, MouseButton::Left);
    }
}

#[test]
fn two_clicks_give_the_size_and_the_orientation_of_a_new_scene() {
    let (_folder, path) = picture();
    for (second, orientation, size) in [
        (vec2(50.0, 150.0), Orientation::Flat, (13, 9)),
        (vec2(136.6, 100.0), Orientation::Flat, (13, 9)),
        (vec2(150.0, 50.0), Orientation::Pointy, (12, 10)),
    ] {
        let mut rig = Rig::gm(YARD);
        rig.act(|cx| open_picture(cx, Destination::NewScene, &path));
        rig.click_pixel(vec2(50.0, 50.0));
        rig.click_pixel(second);
        rig.answer("Make the scene");
        let Grid { width, height, orientation: found, .. } = rig.display().view.grid;
        assert_eq!((found, (width, height)), (orientation, size));
        let background = rig.display().view.background.clone().unwrap();
        assert!((egui::Vec2::from(background.origin) - vec2(50.0, 50.0)).length() < 0.5);
        assert!(rig.display().folder.checked(&background.picture).is_ok());
        rig.assert_shows("The Isle");
    }
}

#[test]
fn further_pins_mend_a_careless_start_and_find_the_stretch() {
    let ((_folder, path), mut rig) = (picture(), Rig::gm(YARD));
    let truth = |col: u8, row: u8| {
        vec2(
            40.0 + 50.0 * f32::from(col),
            30.0 + 62.0 * (f32::from(row) + f32::from(col % 2) / 2.0),
        )
    };
    rig.act(|cx| open_picture(cx, Destination::NewScene, &path));
    for pin in [truth(0, 0), truth(0, 1) + vec2(1.0, -1.5), truth(4, 3), truth(21, 12)] {
        rig.world_mut().resource_mut::<Alignment>().pin(pin);
    }
    let background = &rig.alignment().background;
    assert!(
        (egui::Vec2::from(background.step) - vec2(50.0, 62.0)).length() < 0.2,
        "{background:?}"
    );
    assert!((egui::Vec2::from(background.origin) - truth(0, 0)).length() < 1.0, "{background:?}");
}

#[test]
fn a_new_map_is_one_step_and_its_picture_outlives_the_file() {
    let ((folder, path), mut rig) = (picture(), Rig::gm(YARD));
    rig.act(|cx| open_picture(cx, Destination::NewScene, &path));
    for label in ["Has none", "A new map", "Add the map"] {
        rig.answer(label);
    }
    assert_eq!((rig.display().map, rig.display().view.grid.width), (MapId(1), 30));
    assert_eq!(rig.get::<History>().done().len(), 1);
    rig.act(|cx| give_portrait(cx, &"Scout".into(), &path));
    drop(folder);

    let name = rig.display().view.background.clone().unwrap().picture;
    assert_eq!(rig.token("Scout").get::<Portrait>().0.as_ref(), Some(&name));
    let elsewhere = TempDir::new().unwrap();
    let save = elsewhere.path().join("game.ron");
    rig.run_file_action(FileAction::SaveTo(save.clone()));
    assert_eq!(Scene::open(save).unwrap().folder.checked(&name).unwrap().size, [1200, 900]);
}

#[test]
fn a_picture_of_the_other_orientation_or_no_picture_at_all_is_refused_with_the_reason() {
    let ((folder, path), mut rig) = (picture(), Rig::gm(YARD));
    rig.act(|cx| open_picture(cx, Destination::OpenMap, &path));
    rig.click_pixel(vec2(50.0, 50.0));
    rig.click_pixel(vec2(150.0, 50.0));
    let mut why = String::new();
    run(rig.world_mut(), |cx: &mut UiContext, it: &mut Alignment| why = it.check(cx).unwrap_err());
    assert!(why.contains("flat-topped"), "{why}");

    let notes = folder.path().join("notes.png");
    std::fs::write(&notes, "only some words in a file").unwrap();
    rig.act(|cx| open_picture(cx, Destination::NewScene, &notes));
    rig.assert_shows("it is not a PNG, JPEG or WebP picture");
    assert!(rig.get::<Campaign>().saved.is_some());
}

#[test]
fn hex_numbers_count_from_one_and_are_only_on_known_ground() {
    let mut rig = Rig::seated(YARD, Some("red"));
    rig.assert_hides("0203");
    rig.press(KeyCode::KeyH);
    rig.point_at(rig.centre((3, 4)));
    rig.frames(1);
    rig.assert_shows("0203");
    rig.assert_shows("0405  ·  3,4");
    rig.assert_hides("0903");
}

#[test]
fn a_players_print_is_made_of_their_view_alone() {
    let mut rig = Rig::gm(YARD);
    let viewer = Viewer::named(rig.world(), "red").unwrap();
    let options =
        PrintOptions { viewer, map: MapId(0), has_numbers: true, has_tokens: true, width: None };
    let mut print = None;
    rig.act(|cx| print = Some(Print::new(cx, &options, "map.png".as_ref())));
    let print = print.unwrap();
    let view = &print.display.view;
    assert_eq!(view.fog(view.grid.hex((8, 2).into()).unwrap()), FogState::Unexplored);
    assert_eq!(view.seen().map(|(_, it)| it.name.as_str()).collect::<Vec<_>>(), ["Scout", "Guard"]);
    assert_eq!((&*print.title, &*print.subtitle), ("The yard", "The players' map"));
}

#[test]
fn a_sheet_holds_its_whole_map_at_any_shape() {
    for (width, height) in [(1, 1), (30, 20), (1, 4_000), (4_000, 1), (4_000, 4_000)] {
        for asked in [None, Some(64), Some(8_192)] {
            let page = PageLayout::of(Grid { width, height, ..default() }, asked);
            let paper = egui::Vec2::from(page.pixels.as_vec2().to_array()) / page.zoom;
            assert!(egui::Rect::from_min_size(egui::Pos2::ZERO, paper).contains_rect(page.map));
            assert!(page.pixels.max_element() <= 10_000);
        }
    }
}

#[test]
fn a_lost_party_is_shown_only_the_parts_of_the_picture_that_it_has_seen() {
    let rows = vec![format!("{:?}", ".".repeat(24)); 24].join(",");
    let scene = format!(
        r#"(maps: [(scale: Miles(6), legend: {{'.': "jungle"}}, rows: [{rows}],
            background: (picture: "a.png", origin: (5, 5), step: (9, 9)))],
        tokens: [(name: "Guide", at: (12, 12), owner: "red", stats: {{"hp": 9, "skills.sur.mod": -100}})],
        party: (supplies: false))"#
    );
    let mut misplaced = 0;
    for seed in 0..6 {
        let mut game = Game::new(&Scene::parse("scene", &scene).unwrap(), seed);
        game.apply(&Command::parse("travel 22,12 for 4").unwrap().unwrap()).unwrap();
        let (world, party) = (game.world(), PartyRef::find(game.world()).unwrap());
        let view = View::new(world, &Viewer::named(world, "red").unwrap(), MapId(0));
        let seen = pool_memory(party.members(), MapId(0));
        let shown = view.tiles.iter().filter_map(|(hex, _)| Some((hex, view.pictured_on(hex)?)));
        let shown: Vec<(Hex, Hex)> = shown.collect();
        assert!(shown.iter().all(|(_, source)| seen.get(*source).is_known()), "seed {seed}");
        misplaced += shown.iter().filter(|(hex, source)| hex != source).count();
    }
    assert!(misplaced > 0);
}
