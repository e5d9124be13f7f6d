//! A window on a great many tokens draws only those in sight.

use bevy::prelude::*;

use super::rig::{Rig, written};
use crate::gui::selection::Selection;

const COUNT: usize = 400;

/// Each token has a cell of its own in a honeycomb of walls, along a map far wider than the window.
fn crowd() -> Rig {
    let (wall, cells) = ("#".repeat(3 * COUNT), "#.#".repeat(COUNT));
    let tokens = (0..COUNT).map(|at| format!(r#"(name: "T{at}", at: ({}, 1))"#, 3 * at + 1));
    let tokens = tokens.collect::<Vec<_>>().join(",");
    Rig::gm(&format!(r#"(maps: [(rows: [{wall:?}, {cells:?}, {wall:?}])], tokens: [{tokens}])"#))
}

fn names_written(rig: &Rig) -> usize {
    let texts = written(&rig.harness.output().shapes);
    texts
        .iter()
        .filter(|it| it.strip_prefix('T').is_some_and(|it| it.parse::<u32>().is_ok()))
        .count()
}

#[test]
fn the_map_the_lists_and_the_matrix_write_only_the_names_in_sight() {
    let mut rig = crowd();
    assert!(rig.display().camera.is_far());
    rig.act(|cx| cx.display.camera.zoom(80.0, cx.display.camera.frame.center()));
    rig.assert_shows("T200");
    rig.press(KeyCode::KeyM);
    rig.press(KeyCode::KeyI);
    rig.answer("View as");
    assert!((40..COUNT / 2).contains(&names_written(&rig)), "{} names", names_written(&rig));
}

#[test]
fn a_token_is_found_where_it_has_been_moved_to() {
    let mut rig = crowd();
    rig.run("place T7 601,1");
    rig.run("place T200 22,1");
    rig.act(|cx| cx.display.camera.zoom(80.0, cx.display.camera.frame.center()));
    rig.click_hex((601, 1));
    assert_eq!(rig.get::<Selection>().token, Some(rig.token("T7").id));
}

#[test]
fn a_key_opens_the_frame_times() {
    let mut rig = Rig::gm(super::YARD);
    rig.press(KeyCode::F4);
    rig.assert_shows("The whole frame");
    rig.press(KeyCode::F4);
    rig.assert_hides("The whole frame");
}
