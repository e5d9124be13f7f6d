//! Keys, and what becomes of them and of the game when the program ends.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use super::*;

#[test]
fn a_wrong_or_revoked_key_is_told_so_and_sent_nothing() {
    let mut served = served();
    let (key, mut red, mut blue) = (served.key("red"), served.join("red"), served.join("blue"));
    assert!(key.len() == 32 && key != served.key("blue"));
    served.ok("revoke red");
    assert_says(red.reason_for_closing(), "revoked");
    blue.ok("move Porter 1,4");
    served.restart("scene.ron --seed 1");
    for first in
        [json!({"key": key}), json!({"key": ""}), json!({"id": 1, "command": "view"}), json!(7)]
    {
        let mut device = Device::connect(served.address());
        device.send(first);
        assert_says(device.next().unwrap_err(), "must hold a key");
    }
    served.join("red").ok("view");
}

#[test]
fn a_killed_host_comes_back_with_the_game_and_the_same_links() {
    let dir = TestDir::new();
    dir.write("scene.ron", yard().text());
    let mut served = Served::start(dir, "scene.ron");
    served.join("red").ok("move Scout 2,0");
    served.ok("set Wolf owner green\npause");
    let (keys, digest) = (["red", "green", "tv"].map(|it| served.key(it)), served.ok("digest"));
    for _ in 0..2 {
        served.restart("scene.ron");
        assert_eq!(
            (["red", "green", "tv"].map(|it| served.key(it)), served.ok("digest")),
            (keys.clone(), digest.clone())
        );
    }
    assert_eq!(served.join("red").shown()["table"]["paused"], true);
    served.restart("scene.ron --fresh");
    assert_eq!(
        (served.key("red"), served.ok("show Scout")["at"].take()),
        (keys[0].clone(), json!([0, 0]))
    );
}

#[test]
fn a_crash_after_a_save_loses_nothing_and_a_scene_that_was_mended_starts_anew() {
    let mut served = served();
    served.ok("move Scout 1,0\nsave game.ron\nmove Porter 1,4");
    let key = served.key("red");
    served.restart("game.ron");
    assert_eq!(served.ok("show Porter")["at"], json!([1, 4]));
    served.ok("move Scout 2,0\nsave game.ron\nmove Scout 3,0");
    served.restart("game.ron");
    assert_eq!(
        (served.ok("show Scout")["at"].take(), served.key("red")),
        (json!([3, 0]), key.clone())
    );
    assert!(!fs::read_to_string(served.dir.path("game.ron")).unwrap().contains(&key));

    served.restart("scene.ron --seed 2");
    served.ok("move Scout 4,0");
    served.dir.write("scene.ron", yard().token("Imp", (2, 2), "").text());
    served.restart("scene.ron --seed 2");
    assert_eq!((served.gm("show Imp")["ok"].take(), served.key("red")), (json!(true), key));
}

#[test]
fn a_second_server_of_the_same_file_leaves_the_keys_alone() {
    let mut first = served();
    let mut second = first.dir.program("serve scene.ron --seed 1 --listen 127.0.0.1:0 --json");
    let mut second = second
        .env("HEXWATCH_DATA", first.dir.path("data"))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let its_links = BufReader::new(second.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    second.kill().and_then(|()| second.wait()).unwrap();
    let key = first.key("red");
    assert!(!its_links.contains(&key));
    first.restart("scene.ron --seed 1");
    assert_eq!(first.key("red"), key);
}

#[test]
fn another_game_that_is_loaded_has_links_of_its_own() {
    let mut served = served();
    served.dir.hexwatch_reading("run ruin --script -", "set Ranger owner red\nsave other.ron");
    let (key, mut red) = (served.key("red"), served.join("red"));
    served.ok("load other.ron");
    assert_says(red.reason_for_closing(), "stopped the game");
    assert!(red.heard.len() == 1 && served.key("red") != key);
    served.join("red").ok("show Ranger");
}

#[cfg(unix)]
#[test]
fn the_end_of_the_input_ends_nothing_and_an_interrupt_saves() {
    use std::os::unix::fs::PermissionsExt;

    let mut served = served();
    served.ok("save game.ron");
    let mut red = served.join("red");
    drop(served.program.stdin.take());
    red.ok("move Scout 2,0");
    let signal = std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", served.program.id())])
        .status();
    assert!(signal.unwrap().success());
    assert_says(red.reason_for_closing(), "stopped the game");
    assert!(served.program.wait().unwrap().success());

    let shown = served.dir.hexwatch_reading("run game.ron --script -", "show Scout").replies();
    assert_eq!(shown[0]["at"], json!([2, 0]));
    assert_eq!(
        served.dir.path("data/invitations").metadata().unwrap().permissions().mode() & 0o077,
        0
    );
    served.restart("scene.ron --seed 1");
    assert_eq!(served.ok("show Scout")["at"], json!([0, 0]), "that was no crash");
}
