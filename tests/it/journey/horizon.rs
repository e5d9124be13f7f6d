//! What is seen across an overland map.

use super::{HOUR, Trek, journey, line};
use crate::support::{Play, Sheet, assert_says};

#[test]
fn the_range_comes_from_the_land_underfoot_and_the_height_of_what_is_seen() {
    for (row, fog) in [
        ("........", "VVV?????"),
        ("f.......", "VV??????"),
        ("h.......", "VVVV????"),
        ("M.......", "VVVVV???"),
        (".f......", "VV??????"),
        ("Mf......", "VVVVV???"),
        (".f.M....", "VV?V????"),
        ("....AA..", "VVV?V???"),
    ] {
        assert_eq!(Trek::over(&[row]).start().fog_row("Guide"), fog, "{row}");
    }
}

#[test]
fn dusk_halves_the_range_and_night_or_heavy_rain_leave_one_hex() {
    let mut game = Trek::over(&["....."]).start();
    game.ok(&format!("tick {}", 12 * HOUR));
    assert_eq!(game.fog_row("Guide"), "VVr??");
    game.ok(&format!("tick {HOUR}"));
    assert_eq!(game.fog_row("Guide"), "Vrr??");

    let weather = Some(r#"(range: (1, 20), name: "heavy", sight_feet: 150)"#);
    let mut game = Trek { weather, ..Trek::over(&["......"]) }.start();
    game.ok("travel 4,0");
    assert_eq!(game.fog_row("Guide"), "rrrrV?");
}

#[test]
fn a_token_beyond_the_horizon_is_unseen_and_interrupts_only_as_it_comes_into_view() {
    let mut game = line().stage().token("Ogre", (6, 0), "disposition: Hostile").start();
    assert_eq!(game.sight("Guide", "Ogre"), "unseen out_of_reach");
    assert_eq!(game.ok("travel 9,0")["at"][0], 4);
    assert_says(game.reasons("Guide"), "sees Ogre, 20 mi away");
    assert_eq!(game.causes("Porter"), "alarm");
}

#[test]
fn a_tall_landmark_shows_from_afar_and_other_sites_only_to_a_search() {
    let bare = line().start().view_as("red");
    let view_with = |map| Trek { map, ..line() }.start().view_as("red");
    assert!(
        view_with(r#"orientation: Pointy, sites: [(name: "Spire", at: (6, 0), seen_from: 6)]"#)
            != bare
    );
    assert!(
        view_with(r#"orientation: Pointy, sites: [(name: "Spire", at: (6, 0), seen_from: 5)]"#)
            == bare
    );

    let map = r#"orientation: Pointy, sites: [(name: "Cache", at: (0, 0))]"#;
    let mut game = Trek { map, ..line() }.start();
    assert!(game.view_as("red") == bare);
    game.ok(&format!("start Porter explore\ntick {}", 4 * HOUR));
    assert_says(&journey(&mut game, "red")["days"][0]["narration"], "Porter finds Cache.");
}
