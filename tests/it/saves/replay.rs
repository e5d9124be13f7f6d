//! `hexwatch replay`

use super::evening_at_the_mill;
use crate::support::{Desk, Play, assert_says, duel, saved};

#[test]
fn the_first_command_that_turns_out_differently_is_named() {
    let (desk, text) = (Desk::new(), saved(&mut evening_at_the_mill()));
    for (old, new, cause) in [
        ("\"tick 5 ", "\"tick 6 ", "command 8 of 11, `tick 6`, leads to the digest"),
        ("\"open Scout", "\"open Nobody", "command 4 of 11, `open Nobody 4,1`, is refused"),
        ("name: \"Thief\"", "name: \"Thug\"", "but the game has"),
        ("\"tick 5 ", "\"save planted.ron ", "a recording cannot save"),
    ] {
        desk.write("mill.ron", text.replacen(old, new, 1));
        let ran = desk.hexwatch("replay mill.ron");
        assert_eq!(ran.code, 1);
        assert_says(ran.err, cause);
    }
    assert!(!desk.path("planted.ron").exists());
}

#[test]
fn the_list_is_a_script_of_the_commands_that_stand() {
    let (desk, mut game) = (Desk::new(), duel());
    desk.write("start.ron", saved(&mut game));
    game.ok("add \"Wolf #2\" 3,0\ntick 9\nundo\nshow Scout\ntick 2");
    desk.write("end.ron", saved(&mut game));
    let list = desk.hexwatch("replay end.ron --list").out;
    assert!(list.starts_with("add \"Wolf #2\" 3,0  # ") && list.lines().count() == 2, "{list}");

    desk.write("game.txt", &list);
    assert_says(desk.hexwatch("replay start.ron --script game.txt").out, &game.digest()[..16]);
    desk.write("game.txt", list.replace("tick 2", "tick 3"));
    assert_says(desk.hexwatch("replay start.ron --script game.txt").err, "game.txt:2: error:");
    assert_says(desk.hexwatch("replay ruin").err, "this is a scene");
}
