//! `hexwatch serve`

use std::net::{SocketAddr, ToSocketAddrs};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anstyle::{Ansi256Color, Style};
use bevy::prelude::World;
use itertools::Itertools;

use super::prelude::*;
use super::run::{Line, answer, lines};
use crate::game::{Campaign, History, SavedGame, campaign};
use crate::launch::fresh_seed;
use crate::serve::address::{PublicUrl, Reach, qr_code};
use crate::serve::commands::Links;
use crate::serve::invitation::{Invitation, Sitting};
use crate::serve::{Guest, Happening, Host, Waker};
use crate::session::table::Table;
use crate::session::{DataFolder, SaveManager, Session};
use crate::sim::party::PartyRef;

/// While the clock runs, or a large game is being written.
const BUSY_BEAT: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub(super) struct ServeArgs {
    /// The scene or save
    file: PathBuf,
    /// Where to listen; port 0 takes any free one [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = socket_address)]
    listen: Option<SocketAddr>,
    /// Let the phones on this machine's network join
    #[arg(long, conflicts_with = "listen")]
    lan: bool,
    /// The address of your own HTTPS proxy or tunnel, to put in the links
    #[arg(long, value_name = "URL")]
    public_url: Option<PublicUrl>,
    /// Seeds the dice of a scene [default: a new seed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start from the file, even if the last game served from it was cut short
    #[arg(long)]
    fresh: bool,
    /// Print the links as a line of JSON, and after that only the console's replies
    #[arg(long)]
    json: bool,
}

fn socket_address(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().ok().and_then(|mut all| all.next());
    found.ok_or_else(|| "it is not an address with a port, such as 127.0.0.1:4000".into())
}

enum Event {
    /// With its number.
    Typed(usize, io::Result<String>),
    FromDevice,
    Interrupted,
}

pub(super) fn run(args: ServeArgs, out: &mut dyn Write) -> Result<(), Failure> {
    let mut reach = Reach { public_url: args.public_url.clone(), ..Reach::new(args.lan) };
    if let Some(listen) = args.listen {
        (reach.interface, reach.port) = (listen.ip(), Some(listen.port()));
    }
    let (mut game, sitting) = open(&args, reach)?;
    let (world, (events, inbox)) = (game.app_mut().world_mut(), mpsc::channel());
    let (devices, signals) = (events.clone(), events.clone());
    ctrlc::set_handler(move || _ = signals.send(Event::Interrupted))
        .map_err(|it| it.to_string())?;
    let wake: Waker = Arc::new(move || _ = devices.send(Event::FromDevice));
    Host::start(world, sitting, false, wake.clone())?;
    let mut console =
        Console { is_json: args.json, invited: Vec::new(), proposals_told: 0, ruling_told: None };
    console.greet(world, out)?;
    let typed = read_console(events);
    loop {
        let event = if Host::is_busy(world) {
            inbox.recv_timeout(BUSY_BEAT).ok()
        } else {
            inbox.recv().ok()
        };
        let reply = match &event {
            Some(Event::Interrupted) => return finish(world),
            Some(Event::Typed(number, Ok(line))) => {
                Session::scope(world, |it, world| answer(it, world, line, *number))
            }
            Some(Event::Typed(line, Err(error))) => {
                Some(Line::Refused { ok: false, error: error.to_string(), line: *line })
            }
            _ => None,
        };
        Session::scope(world, Session::autosave);
        follow_load(world, &wake)?;
        Host::attend(world);
        // The players play on, even if nobody reads the console any more.
        reply.iter().flat_map(serde_json::to_string).for_each(|line| _ = writeln!(out, "{line}"));
        console.report(world, out).ok();
        if let Some(Event::Typed(..)) = event {
            typed.send(()).ok();
        }
    }
}

/// The phones must not be shown a game that they were not invited to, so it gets links of its own.
fn follow_load(world: &mut World, wake: &Waker) -> Result<(), String> {
    let host = world.resource::<Host>();
    if host.is_for(world, None) {
        return Ok(());
    }
    let reach = Reach { port: Some(host.address().port()), ..host.address().reach.clone() };
    let sitting = Sitting::new(reach, world.resource::<Campaign>().file.as_deref(), 0);
    Host::stop(world);
    Host::start(world, sitting, false, wake.clone())
}

/// The file's game, or all that was played of it if its last sitting was cut short.
fn open(args: &ServeArgs, reach: Reach) -> Result<(Game, Sitting), Failure> {
    let (scene, folder) = (open_scene(&args.file)?, DataFolder::of_user());
    let fresh = Sitting::new(reach.clone(), Some(&args.file), args.seed.unwrap_or_else(fresh_seed));
    let id = SavedGame::at(args.file.clone()).map(|save| save.id);
    let earlier = Invitation::find(folder.as_ref(), id, Some(&args.file));
    let cut_short = earlier.sitting.clone();
    let same_dice = cut_short.as_ref().filter(|_| !args.fresh && args.seed.is_none());
    let mut sitting = Sitting { seed: same_dice.map_or(fresh.seed, |it| it.seed), ..fresh };
    let (mut game, mut save) =
        (start(&scene, sitting.seed), scene.is_save().then(|| args.file.clone()));
    let recovered =
        cut_short.and_then(|it| Some((folder.as_ref()?.recover_game(it.game, it.since)?, it)));
    let is_unchanged =
        |it: &Sitting| it.milestones.contains(&game.world().resource::<History>().digest());
    match recovered {
        Some((autosave, earlier)) if !args.fresh && is_unchanged(&earlier) => {
            complain(format_args!(
                "The game of {} was cut short. It goes on where it stopped; --fresh starts over.",
                args.file.display()
            ));
            game = start(&open_scene(&autosave.path)?, 0);
            (sitting, save) =
                (Sitting { reach, file: sitting.file, ..earlier }, Some(autosave.path));
        }
        Some((autosave, _)) => {
            complain(format_args!("The game that was cut short is in {}.", autosave.path.display()))
        }
        None if save.is_none() => {
            let played = folder
                .iter()
                .flat_map(DataFolder::recent)
                .find(|it| earlier.is_for(Some(it.id), None));
            if let Some(saved) = played {
                complain(format_args!(
                    "This is a new game. The last one goes on from {}.",
                    saved.path.display()
                ));
            }
        }
        None => {}
    }
    let (world, mut session) = (game.app_mut().world_mut(), Session::new(Viewer::Gm));
    session.saves = SaveManager::new(folder);
    save.iter().for_each(|save| session.saves.opened(world, save));
    world.insert_resource(session);
    Ok((game, sitting))
}

/// Reads a line only once the last has been answered, so that a long script keeps no device waiting.
fn read_console(events: mpsc::Sender<Event>) -> mpsc::Sender<()> {
    let (answered, go_on) = mpsc::channel();
    thread::spawn(move || {
        for (number, line) in (1..).zip(lines(Path::new("-")).into_iter().flatten()) {
            // A line that is not UTF-8 is one mistake, and any other error is the end of the input.
            let is_last = line.as_ref().is_err_and(|error| error.raw_os_error().is_some());
            if events.send(Event::Typed(number, line)).is_err() || go_on.recv().is_err() || is_last
            {
                break;
            }
        }
    });
    answered
}

/// Saves to the game's own file, or else to its quick save. The last autosave has it in any case.
fn finish(world: &mut World) -> Result<(), Failure> {
    let saved = Session::scope(world, |session, world| {
        let own = world.resource::<Campaign>().file.clone();
        let saved = SaveManager::is_unsaved(world).then(|| match own {
            Some(own) if campaign::lost_by_saving(world, &own).is_none() => {
                session.saves.save(world, &own).map(|()| own)
            }
            _ => session.saves.quick_save(world),
        });
        session.close(world);
        saved
    });
    Host::stop(world);
    let latest = world
        .resource::<Session>()
        .saves
        .data_folder()
        .and_then(|it| it.autosaves().into_iter().next());
    let latest = latest.filter(|it| it.id == world.resource::<Campaign>().id);
    let path = match (saved, latest) {
        (None, _) => return Ok(()),
        (Some(Ok(path)), _) => path,
        (Some(Err(why)), Some(autosave)) => {
            complain(format_args!("warning: {why}"));
            autosave.path
        }
        (Some(Err(why)), None) => return Err(why.into()),
    };
    complain(format_args!("Saved. To go on: hexwatch serve \"{}\"", path.display()));
    Ok(())
}

/// What the GM is told unasked.
struct Console {
    is_json: bool,
    /// The links that have been printed.
    invited: Vec<String>,
    proposals_told: u32,
    ruling_told: Option<String>,
}

impl Console {
    fn greet(&mut self, world: &mut World, out: &mut dyn Write) -> io::Result<()> {
        let host = world.resource::<Host>();
        if self.is_json {
            return writeln!(out, "{}", serde_json::to_string(&Links::of(host))?);
        }
        let (address, players) = (host.address(), host.links().count() - 1);
        let advice = [
            (players == 0).then(|| "No token has an owner yet. `set TOKEN owner NAME` makes a player.".into()),
            (players == 1).then(|| "`set TOKEN owner NAME` gives a token a player and a link of its own.".into()),
            (!address.reach.is_lan() && address.reach.public_url.is_none())
                .then(|| "Only this machine can open these links. For phones, start again with --lan.".into()),
            address.own.is_empty().then(|| "This machine is on no network.".into()),
            (address.own.len() > 1).then(|| {
                let others = address.own[1..].iter().join(", ");
                format!("If a phone cannot connect, try --listen with another of this machine's addresses: {others}.")
            }),
            Some("Type the GM's commands here; `help` lists them. Ctrl+C saves and ends.".to_owned()),
        ];
        self.report(world, out)?;
        advice.into_iter().flatten().try_for_each(|line| writeln!(out, "{line}"))
    }

    fn report(&mut self, world: &mut World, out: &mut dyn Write) -> io::Result<()> {
        world
            .resource_mut::<Session>()
            .warning
            .take()
            .into_iter()
            .for_each(|it| complain(format_args!("warning: {it}")));
        for happening in world.resource_mut::<Host>().take_happenings() {
            match happening {
                Happening::Trouble(text) => complain(format_args!("warning: {text}")),
                _ if self.is_json => {}
                Happening::Joined(guest) => complain(format_args!("{guest} has joined.")),
                Happening::Left(guest) => complain(format_args!("{guest} has left.")),
                Happening::Ping(_) => {}
            }
        }
        if self.is_json {
            return Ok(());
        }
        let ruling = PartyRef::ruling(world).and_then(PartyRef::ruling_card).map(|card| card.text);
        if let Some(text) = ruling.as_ref().filter(|_| ruling != self.ruling_told) {
            complain(format_args!(
                "Only you know: {text} `ruling show`, `ruling reroll` or `ruling drop`?"
            ));
        }
        self.ruling_told = ruling;
        for it in world.resource::<Table>().proposals() {
            if it.number > self.proposals_told {
                self.proposals_told = it.number;
                complain(format_args!(
                    "{} proposes to {}. `accept {2}` or `decline {2}`?",
                    it.by, it.text, it.number
                ));
            }
        }
        for (guest, link) in world.resource::<Host>().links() {
            if !self.invited.contains(&link) {
                let code = if *guest == Guest::Tv { String::new() } else { drawn(&qr_code(&link)) };
                writeln!(out, "{guest}: {link}\n{code}")?;
                self.invited.push(link);
            }
        }
        Ok(())
    }
}

/// Two rows to a line. A camera needs dark on light, whatever the terminal's own colours are.
fn drawn(rows: &[Vec<bool>]) -> String {
    let has_colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
    let black_on_white = Ansi256Color(16).on(Ansi256Color(231));
    let style = if has_colour { black_on_white } else { Style::new() };
    let line = |pair: &[Vec<bool>]| {
        let halves = |x: usize| {
            usize::from(pair[0][x]) + 2 * usize::from(pair.get(1).is_some_and(|it| it[x]))
        };
        let blocks = String::from_iter((0..pair[0].len()).map(|x| [' ', '▀', '▄', '█'][halves(x)]));
        format!("{style}{blocks}{style:#}\n")
    };
    rows.chunks(2).map(line).collect()
}
