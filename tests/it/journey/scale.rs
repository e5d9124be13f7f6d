//! Miles, and the count of days.

use super::{DAY, HOUR, Trek, journey, line, march, truth};
use crate::support::{Play, Sheet, now};

#[test]
fn a_day_on_foot_is_ten_miles_whatever_the_scale() {
    for (miles, hexes) in [(5, 12), (6, 10), (10, 6), (20, 3)] {
        let mut game = line().start();
        game.ok(&format!("map yard miles {miles}"));
        march(&mut game, "19,0", 6);
        assert_eq!(truth(&mut game), (hexes, 0), "with hexes of {miles} miles");
    }
}

#[test]
fn a_speed_in_hexes_ignores_the_scale() {
    let mut game = line().start();
    game.ok(r#"define "(travel: (speeds: [(id: ""walk"", hexes: 1)]))""#);
    game.ok("map yard miles 5");
    march(&mut game, "19,0", 3);
    assert_eq!(truth(&mut game), (3, 0));
}

#[test]
fn the_clock_and_the_cards_agree_on_the_day_after_midnight() {
    let mut game = line().start();
    game.ok(&format!("travel 19,0 for 1\ntick {}", 20 * HOUR));
    let view = game.ok("as red view")["view"].take();
    assert_eq!((&view["day"], &view["time"]), (&2.into(), &"02:00".into()));
    assert_eq!(journey(&mut game, "red")["days"][1]["index"], 2);
}

#[test]
fn a_member_who_leaves_still_eats_and_takes_hours_over_a_hex() {
    let mut game = Trek { party: "supplies: true", ..line() }.start();
    game.ok("item Guide ration 9\nitem Guide water 9\nitem Porter ration 9\nitem Porter water 9");
    game.ok("party leave Porter\nas red move Porter 1,0");
    assert_eq!(now(&game), DAY / 2);
    game.ok(&format!("tick {}", 2 * DAY - now(&game)));
    assert_eq!(
        (game.show("Porter")["at"][0].take(), game.carried("Porter", "ration")),
        (1.into(), 7)
    );
}

#[test]
fn a_lone_step_that_is_cut_short_goes_on_from_there() {
    let mut game = Trek { encounter_dc: 1, ..line() }.start();
    game.ok("party leave Porter");
    let mut tries = 1;
    while game.ok("as red move Porter 1,0")["arrived"] == false {
        game.ok("answer continue");
        tries += 1;
    }
    assert!(tries > 1);
    assert_eq!(now(&game), DAY / 2);
}
