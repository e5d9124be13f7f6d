//! Serves the window's game to the players' phones.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use super::notice::Notice;
use super::opening::GameSource;
use super::redraw::redraw_if;
use crate::format::save::ShortDigest;
use crate::game::Campaign;
use crate::serve::address::Reach;
use crate::serve::invitation::{Invitation, Sitting};
use crate::serve::{Happening, Host};
use crate::session::Session;
use crate::session::table::{Ping, Table};

pub(crate) const PING_SECONDS: f32 = 4.0;

/// The panel with the codes, while it is open.
#[derive(Resource, Default)]
pub(crate) struct InvitePanel;

/// Those on the map, each with its age in seconds.
#[derive(Resource, Default)]
pub(crate) struct Pings(pub(crate) Vec<(Ping, f32)>);

/// Opens the panel, and starts the server if it is not running.
pub(crate) fn invite(world: &mut World) {
    if !world.contains_resource::<Host>() {
        serve(world, Reach::new(false));
    }
    world.insert_resource(InvitePanel);
}

/// Starts the server, or starts it again with another reach.
pub(crate) fn serve(world: &mut World, reach: Reach) {
    let is_paused = world.get_resource::<Table>().is_some_and(|table| table.is_paused);
    if let Err(why) = try_serving(world, reach, is_paused) {
        world.insert_resource(Notice::warning(why));
    }
}

fn try_serving(world: &mut World, reach: Reach, is_paused: bool) -> Result<(), String> {
    Host::stop(world);
    let proxy = world.get_resource::<EventLoopProxyWrapper>().map(|it| (**it).clone());
    let wake = move || proxy.iter().for_each(|proxy| _ = proxy.send_event(WinitUserEvent::WakeUp));
    let source = world.resource::<GameSource>();
    let sitting = Sitting { is_paused, ..Sitting::new(reach, source.file.as_deref(), source.seed) };
    Host::start(world, sitting, true, Arc::new(wake))
}

/// `game` is the one that was open at the last frame.
pub(super) fn attend(world: &mut World, mut game: Local<Option<ShortDigest>>) {
    let id = world.resource::<Campaign>().id;
    let is_gm = world.resource::<Session>().seat().is_gm();
    if game.replace(id) != Some(id) || !is_gm {
        follow_to_another_game(world, is_gm);
    }
    let was_asked = Host::attend(world);
    let happenings = world.get_resource_mut::<Host>().map(|mut host| host.take_happenings());
    let seconds = world.resource::<Time<Real>>().delta_secs().min(0.25);
    world.resource_mut::<Pings>().0.retain_mut(|(_, age)| {
        *age += seconds;
        *age < PING_SECONDS
    });
    for happening in happenings.into_iter().flatten() {
        match happening {
            Happening::Joined(guest) => {
                world.insert_resource(Notice::success(format!("{guest} has joined")))
            }
            Happening::Left(_) => {}
            Happening::Ping(ping) => world.resource_mut::<Pings>().0.push((ping, 0.0)),
            Happening::Trouble(text) => world.insert_resource(Notice::warning(text)),
        }
    }
    redraw_if(world, was_asked || Host::is_busy(world) || !world.resource::<Pings>().0.is_empty());
}

/// The phones must not be shown a game that they were not invited to. One that was being served
/// when the program was killed is served again.
fn follow_to_another_game(world: &mut World, is_gm: bool) {
    let file = world.resource::<GameSource>().file.clone();
    // The command `load` leaves the source as it was.
    let file = file.filter(|_| world.resource::<Campaign>().file.is_none());
    if world
        .get_resource::<Host>()
        .is_some_and(|host| !is_gm || !host.is_for(world, file.as_deref()))
    {
        Host::stop(world);
        world.insert_resource(Notice::warning(
            "This is another game, so the players' links are closed",
        ));
    }
    if is_gm && !world.contains_resource::<Host>() {
        let (folder, id) =
            (world.resource::<Session>().saves.data_folder(), world.resource::<Campaign>().id);
        let cut_short = Invitation::find(folder, Some(id), None).sitting.filter(|it| it.game == id);
        // If its port is taken, it is still being served by another program.
        if cut_short
            .is_some_and(|sitting| try_serving(world, sitting.reach, sitting.is_paused).is_ok())
        {
            world.insert_resource(Notice::success("The players' links work again"));
        }
    }
}
