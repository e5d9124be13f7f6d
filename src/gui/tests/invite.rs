use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::json;
use tungstenite::Message;

use super::YARD;
use super::rig::Rig;
use crate::format::Scene;
use crate::gui::files::use_data_folder;
use crate::gui::{invite, opening};
use crate::serve::address::Reach;
use crate::serve::{Guest, Host};
use crate::session::DataFolder;
use crate::sim::prelude::*;

pub(super) fn link(rig: &Rig, player: &str) -> String {
    let wanted = Guest::Player(player.into());
    rig.get::<Host>().links().find(|(guest, _)| **guest == wanted).unwrap().1
}

/// A phone that gives these commands. It passes on all that it hears, to the reason for its end.
pub(super) fn phone(rig: &Rig, player: &str, lines: &'static [&str]) -> Receiver<String> {
    let address = SocketAddr::from((Ipv4Addr::LOCALHOST, rig.get::<Host>().address().port()));
    let link = link(rig, player);
    let (heard, inbox) = mpsc::channel();
    thread::spawn(move || {
        let stream = TcpStream::connect(address).unwrap();
        let (mut socket, _) = tungstenite::client(format!("ws://{address}/ws"), stream).unwrap();
        let commands = (1..).zip(lines).map(|(id, line)| json!({"id": id, "command": line}));
        for message in [json!({"key": link.split_once('#').unwrap().1})].into_iter().chain(commands)
        {
            socket.send(Message::text(message.to_string())).unwrap();
        }
        while let Ok(message) = socket.read() {
            heard.send(message.to_string()).ok();
        }
    });
    inbox
}

fn inviting() -> Rig {
    let mut rig = Rig::gm(YARD);
    rig.click("Invite players");
    rig
}

#[test]
fn a_player_joins_moves_and_proposes_and_the_gm_accepts() {
    let mut rig = inviting();
    assert!(rig.get::<Host>().address().listening.ip().is_loopback());
    rig.assert_shows("Not connected");
    let _phone = phone(&rig, "red", &["move Scout 2,2", "tick 10"]);
    rig.wait_until(|rig| rig.text().contains("red proposes to let 1 min pass."));
    assert_eq!((rig.place_of("Scout"), rig.get::<Clock>().now()), ((2, 2), Turn(0)));
    rig.assert_shows("1/1");
    rig.click("Invite players");
    rig.click("Accept");
    assert_eq!(rig.get::<Clock>().now(), Turn(10));
    rig.assert_hides("proposes");
}

#[test]
fn each_hero_can_be_given_a_player_with_a_link() {
    let mut rig = Rig::on_file("expedition");
    rig.click("Invite players");
    rig.click("One player for each");
    let guests = Vec::from_iter(rig.get::<Host>().links().map(|(guest, _)| guest.to_string()));
    assert_eq!(guests, ["Ranger", "Wizard", "Warlock", "Delver", "TV"]);
}

#[test]
fn the_card_of_the_tv_says_whose_view_it_has() {
    let mut rig = Rig::on_file("expedition");
    rig.click("Invite players");
    rig.click("One player for each");
    rig.assert_shows("What the party knows");
    rig.run("tv Ranger");
    rig.assert_shows("What Ranger knows");
}

#[test]
fn the_phones_are_not_shown_the_next_game_that_the_gm_opens() {
    let mut rig = inviting();
    let heard = phone(&rig, "red", &[]);
    rig.wait_until(|rig| rig.text().contains("1/1"));
    let secret = Scene::parse("secret", &YARD.replace("Guard", "Assassin")).unwrap();
    opening::start(rig.world_mut(), secret, None, 2);
    rig.frames(2);
    assert!(!rig.has::<Host>());
    let all = String::from_iter(heard);
    assert!(all.contains("stopped the game") && !all.contains("Assassin"), "{all}");
}

#[test]
fn a_game_that_was_being_served_at_a_crash_is_served_again() {
    let data = tempfile::tempdir().unwrap();
    let open =
        || Rig::prepared(YARD, |world| use_data_folder(world, Some(DataFolder::at(data.path()))));
    let mut rig = open();
    assert!(!rig.has::<Host>());
    // Any port but the usual one, which another test may take in between.
    let reach = Reach { port: Some(0), ..Reach::new(false) };
    invite::serve(rig.world_mut(), reach);
    let first = link(&rig, "red");
    let files = std::fs::read_dir(data.path().join("invitations")).unwrap();
    let file = files.flatten().next().unwrap().path().with_extension("json");
    let at_the_crash = std::fs::read(&file).unwrap();
    drop(rig);
    assert!(!open().has::<Host>());
    std::fs::write(file, at_the_crash).unwrap();
    assert_eq!(link(&open(), "red"), first);
}

#[test]
fn a_player_at_the_window_invites_nobody() {
    Rig::seated(YARD, Some("red")).assert_hides("Invite");
}
