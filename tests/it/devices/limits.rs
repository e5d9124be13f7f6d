//! A slow, flooding or garbled device is told why, and the others play on.

use tungstenite::Message;

use super::*;

#[test]
fn a_garbled_message_is_answered_with_the_form_that_it_should_have() {
    let mut served = served();
    let mut red = served.join("red");
    for text in
        ["", "move Scout 1,0", "{", "[]", "null", r#"{"command": "view"}"#, &"[".repeat(9_000)]
    {
        red.send(text);
        assert_says(&red.next().unwrap()["error"], "a message is JSON text");
    }
    red.socket.send(Message::binary(vec![0xff; 9])).unwrap();
    assert_says(&red.next().unwrap()["error"], "a message is JSON text");
    red.send(json!({"id": "a", "command": 7}));
    assert_eq!(red.until(|message| message["id"] == "a")["reply"]["ok"], false);
    for (line, cause) in [
        ("", "no command"),
        ("move \"Scout", "never closed"),
        ("tick 9223372036854775807", "at most"),
    ] {
        assert_says(&red.give(line)["error"], cause);
    }
    red.ok("pin party 1,0 \"one\nline \u{1b}[2J\"");
    assert_eq!(red.shown()["view"]["maps"][0]["pins"][0]["text"], "one line  [2J");
}

#[test]
fn a_message_past_the_limit_closes_its_own_socket() {
    let mut served = served();
    let mut blue = served.join("blue");
    for size in [17 << 10, 900 << 10] {
        let mut red = served.join("red");
        red.send("a".repeat(size));
        assert_says(red.reason_for_closing(), "16 KB");
    }
    blue.ok("move Porter 1,4");
}

#[test]
fn a_flood_is_refused_and_no_other_seat_is() {
    let mut served = served();
    let [mut red, mut blue] = ["red", "blue"].map(|player| served.join(player));
    (0..400).for_each(|id| red.send(json!({"id": id, "command": "show Scout"})));
    blue.ok("move Porter 1,4");
    let replies = Vec::from_iter((0..400).map(|id| red.until(|it| it["id"] == id)["reply"].take()));
    assert!(replies[..20].iter().all(|reply| reply["ok"] == true));
    assert!(replies.iter().any(|reply| reply["error"].to_string().contains("20 a second")));
}

#[test]
fn a_socket_with_no_key_is_closed() {
    let served = served();
    assert_says(Device::connect(served.address()).next().unwrap_err(), "within 5 seconds");
}

#[test]
fn sockets_with_no_key_keep_no_player_out() {
    let mut served = served();
    let _crowd = Vec::from_iter((0..70).map(|_| Device::connect(served.address())));
    served.join("red").ok("view");
}

#[test]
fn one_seat_cannot_take_every_connection() {
    let mut served = served();
    let mut crowd = Vec::from_iter((0..64).map(|_| served.join("red")));
    let key = served.key("red");
    assert_says(Device::with_key(served.address(), &key).next().unwrap_err(), "64 connections");
    served.join("blue").ok("move Porter 1,4");
    assert_says(crowd[0].reason_for_closing(), "64 connections");
    crowd[1].ok("view");
}

#[test]
fn a_device_that_stops_reading_is_dropped_and_comes_back_to_the_present() {
    let mut served = served();
    let (_asleep, title) = (served.join("red"), "a".repeat(90_000));
    // The title is in the view, so each new one is that many bytes.
    let is_dropped = (0..5_000)
        .any(|round| served.ok(&format!("title {round}{title}\nlinks"))["connected"] == json!([]));
    assert!(is_dropped);
    served.ok("title Now");
    assert_eq!(served.join("red").shown()["view"]["title"], "Now");
}
