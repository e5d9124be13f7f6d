//! The GM's commands about links.

use bevy::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value};

use super::protocol::Closing;
use super::{Guest, Host};
use crate::sim::command::manage;
use crate::sim::prelude::*;

commands! {
    /// Replies with each player's link and the TV's, and with who is connected.
    AskLinks: Gm, "links" => links {}
    /// Sends the devices of a player, or the TV, away and makes a new link. The old one stops working.
    Revoke: Gm, "revoke PLAYER|tv" => revoke { who: Ident = name("the player") }
}

#[derive(Serialize)]
pub(crate) struct Links {
    links: Map<String, Value>,
    tv: Option<String>,
    listening: String,
    connected: Vec<String>,
}

impl Links {
    pub(crate) fn of(host: &Host) -> Self {
        let of_player =
            |(guest, link): (&Guest, String)| Some((guest.player()?.to_string(), link.into()));
        let players = host.guests.iter().filter(|it| **it != Guest::Tv);
        Self {
            links: host.links().filter_map(of_player).collect(),
            tv: host.links().find(|(guest, _)| **guest == Guest::Tv).map(|(_, link)| link),
            listening: host.address().listening.to_string(),
            connected: players.filter(|it| host.devices_of(it) > 0).map(Guest::to_string).collect(),
        }
    }
}

fn host(world: &World) -> Result<&Host, Refusal> {
    world.get_resource().ok_or_else(|| Refusal::NotNow("no players are invited".into()))
}

fn links(_: AskLinks, world: &World, _: &Viewer) -> Planned {
    answer(Links::of(host(world)?))
}

fn revoke(Revoke { who }: Revoke, world: &World, _: &Viewer) -> Planned {
    let guest = match Guest::Player(who.clone()) {
        player if host(world)?.invitation.key_of(&player).is_some() => player,
        _ if who.is("tv") => Guest::Tv,
        _ => return invalid(format!("there is no link for \"{who}\"")),
    };
    manage(move |world| Ok(world.resource_mut::<Host>().revoke(&guest)))
}

impl Host {
    pub(crate) fn revoke(&mut self, guest: &Guest) -> Links {
        self.seats
            .iter_mut()
            .filter(|it| it.guest == *guest)
            .for_each(|it| it.close(Closing::Revoked));
        let written = self.invitation.revoke(guest);
        self.note_trouble(written);
        Links::of(self)
    }
}
