//! What a torrent and heavy rain do.

use hexwatch::prelude::*;

use super::{DAY, HOUR, Trek, card, journey, line, march, truth};
use crate::support::{Play, ReadTokens, assert_says, pass};

/// The built-in torrent, all day and every day.
const TORRENT: Option<&str> = Some(
    r#"(range: (1, 20), name: "torrent", sight_feet: 150, stops_montage: true, stops_boats: true,
        exhaustion: 1, save_dc: 10, navigation_disadvantage: true)"#,
);

/// The Guide always makes the save, and the Porter never does.
fn in_a_torrent(trek: Trek) -> Game {
    let mut game = Trek { weather: TORRENT, ..trek }.start();
    game.ok("stat Guide abilities.con.save 9\nstat Porter abilities.con.save -11");
    game
}

fn exhaustion(game: &mut Game) -> [i64; 2] {
    ["Guide", "Porter"].map(|member| game.stat(member, "exhaustion"))
}

#[test]
fn a_torrent_asks_and_costs_those_who_walk_on_a_level_and_another_on_a_failed_save() {
    let mut game = in_a_torrent(line());
    assert_eq!(game.ok("travel 9,0")["reasons"][0]["cause"], "weather");
    assert_eq!(exhaustion(&mut game), [0, 0]);
    game.ok("answer continue\ntick 1");
    assert_eq!(exhaustion(&mut game), [1, 2]);
    assert_eq!(game.ok("travel")["turn"], 6 * HOUR);
    assert_eq!(exhaustion(&mut game), [1, 2]);
    game.ok("answer continue\ntick 1");
    assert_eq!(exhaustion(&mut game), [2, 4]);
    assert_eq!(game.ok("answer continue all\ntravel")["turn"], 12 * HOUR);
    assert_eq!(exhaustion(&mut game), [2, 4]);
}

#[test]
fn a_party_that_stops_when_it_is_asked_is_not_tired() {
    let mut game = in_a_torrent(line());
    game.ok(&format!("travel 9,0\nanswer stop\ntick {}", 12 * HOUR));
    assert_eq!(exhaustion(&mut game), [0, 0]);
}

#[test]
fn each_watch_of_it_is_paid_for_once_however_the_party_stops_and_starts() {
    let mut game = in_a_torrent(line());
    game.ok("travel 9,0\nanswer stop\ntravel for 0\ntick 1\nhalt");
    game.ok(&format!("tick {}", 7 * HOUR));
    assert_eq!(exhaustion(&mut game), [1, 2]);
    game.ok("travel for 0\ntick 1\nhalt\ntravel for 0\ntick 1");
    assert_eq!(exhaustion(&mut game), [2, 4]);
}

#[test]
fn it_stops_boats_without_tiring_their_crew_and_hampers_the_next_navigation() {
    let map = "orientation: Pointy, rivers: [[(0, 0), (9, 0)]]";
    let mut game = in_a_torrent(Trek { map, ..line() });
    game.ok("party speed boat");
    march(&mut game, "9,0", 1);
    assert_eq!((truth(&mut game), exhaustion(&mut game)), ((0, 0), [0, 0]));
    let d20s = [1, 2].map(|day| {
        card(&mut game, day)["navigation"]["rolls"][0]["rolls"].as_array().unwrap().len()
    });
    assert_eq!(d20s, [1, 2]);
}

#[test]
fn with_exhaustion_off_it_tires_nobody() {
    let mut game = in_a_torrent(Trek { party: "supplies: false, exhaustion: false", ..line() });
    march(&mut game, "9,0", 2);
    assert_eq!((truth(&mut game), exhaustion(&mut game)), ((2, 0), [0, 0]));
}

#[test]
fn it_interrupts_work_outdoors_but_not_in_a_cave() {
    let mut game = in_a_torrent(line());
    game.ok("place Porter on cave 0,0\nstart Porter wait\nstart Guide forage\ntick 50");
    assert_eq!([game.causes("Guide"), game.causes("Porter")], ["weather", ""]);
    assert_eq!(journey(&mut game, "GM")["weather"], "torrent");
}

#[test]
fn only_those_who_made_camp_get_a_nights_sleep_in_it() {
    for (duty, level) in [("sleep", 1), ("camp", 0)] {
        let mut game = in_a_torrent(line());
        game.ok(&format!("stat Guide exhaustion 1\nduty Porter 1 {duty}\ncamp"));
        assert_says(&journey(&mut game, "GM")["question"]["reasons"][0]["text"], "torrent");
        pass(&mut game, DAY - 1, DAY);
        assert_eq!(game.stat("Guide", "exhaustion"), level, "{duty}");
    }
}

#[test]
fn heavy_rain_limits_sight_to_150_feet_on_a_local_map_under_the_sky() {
    let weather = Some(r#"(range: (1, 20), name: "heavy", sight_feet: 150)"#);
    let field = format!(
        r#"id: "field", light: Daylight, orientation: Pointy, rows: ["{}"]"#,
        ".".repeat(40)
    );
    let stage = Trek { weather, ..line() }.stage().other_map(&field);
    let mut game = stage.token("Wolf", (31, 0), r#"map: "field""#).start();
    game.ok("place Guide on field 0,0");
    assert_eq!(game.sight("Guide", "Wolf"), "seen in_view");
    game.ok("tick 1");
    assert_eq!(game.sight("Guide", "Wolf"), "unseen out_of_reach");
    game.ok("place Wolf 30,0");
    assert_eq!(game.sight("Guide", "Wolf"), "seen in_view");
}
