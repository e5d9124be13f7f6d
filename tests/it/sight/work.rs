//! Sight is worked out only where something changed.

use hexwatch::{prelude::*, sim::sight::SightWork};

use crate::support::{Play, Stage};

fn game() -> Game {
    let stage = Stage::corridor("........").pair(2).token("Owl", (4, 0), r#"stats: {"hp": 5}"#);
    stage.token("Rat", (6, 0), "").start()
}

/// The pairs judged and the views scanned.
fn work_of(game: &mut Game, deed: impl FnOnce(&mut Game)) -> (u64, u64) {
    let before = *game.world().resource::<SightWork>();
    deed(game);
    let after = game.world().resource::<SightWork>();
    (after.pairs_judged - before.pairs_judged, after.views_scanned - before.views_scanned)
}

#[test]
fn an_idle_frame_does_no_sight_work() {
    let mut game = game();
    game.ok("grant Scout Torch\nmove Scout 1,0\nterrain 3,0 wall");
    assert_eq!(work_of(&mut game, |game| (0..3).for_each(|_| game.app_mut().update())), (0, 0));
}

#[test]
fn a_wound_and_a_quiet_turn_do_no_sight_work() {
    assert_eq!(work_of(&mut game(), |game| drop(game.ok("hurt Owl 1\ntick 1"))), (0, 0));
}

#[test]
fn a_step_rescans_one_view_and_judges_only_the_walkers_pairs() {
    assert_eq!(work_of(&mut game(), |game| drop(game.ok("move Scout 1,0"))), (6, 1));
}

#[test]
fn a_door_has_only_the_pairs_across_it_judged_again() {
    let mut game = game();
    game.ok("terrain 5,0 door");
    // The rat, behind it, and each of the other three, both ways.
    assert_eq!(work_of(&mut game, |game| drop(game.ok("terrain 5,0 \"open door\""))), (6, 4));
}

#[test]
fn a_component_written_by_another_system_is_picked_up_in_the_next_frame() {
    let mut game = game();
    let roster = game.world().resource::<Roster>();
    let wolf = roster.entity(roster.id("Wolf").unwrap()).unwrap();
    let mut effects = game.app_mut().world_mut().get_mut::<ActiveEffects>(wolf).unwrap();
    effects.0.push(ActiveEffect::new("Invisible", Vec::new()));
    game.app_mut().update();
    assert_eq!(game.sight("Scout", "Wolf"), "unseen concealed");
}
