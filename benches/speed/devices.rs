//! What a step costs the players' devices, over real sockets on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Stdio};
use std::thread;
use std::time::Duration;

use hexwatch::prelude::*;
use serde_json::{Value, json};
use tempfile::TempDir;
use tungstenite::{Message, WebSocket};

use crate::table::Figure::{Bytes, Seconds};
use crate::table::{Goal, row};
use crate::timing::{best_of, seconds};
use crate::worlds::{World, hexwatch};

const DEVICES: usize = 8;
const STEPS: usize = 100;
/// Keeps the seat within its commands a second.
const PACE: Duration = Duration::from_millis(55);

pub fn run() {
    let folder = TempDir::new().expect("there is a temporary folder");
    let (mut program, mut devices) = eight_players_in_the_ruin(folder.path());
    let whole = devices.iter_mut().map(|it| next_text(it).len()).max().unwrap_or(0);
    let mut largest = 0;
    let step = |id: usize| {
        let command = json!({"id": id, "command": format!("move Wizard {},8", 5 + id % 2)});
        seconds(|| {
            devices[0].send(Message::text(command.to_string())).expect("it is connected");
            largest = devices.iter_mut().map(|it| next_text(it).len()).fold(largest, usize::max);
            next_text(&mut devices[0])
        })
    };
    let (taken, bare) = (percentile_95(step), bare_round_trip(folder.path()));
    program.kill().and_then(|()| program.wait()).expect("it ends");
    let baseline = ("a line synced to disk and echoed to 8 sockets", Seconds(bare));
    let work = "a step in the ruin reaching 8 players' devices, 95th percentile";
    row(work, Seconds(taken), baseline, Goal::NONE.or_under(Seconds(0.1)));
    let (size, goal) = (Bytes(largest as f64), Goal::NONE.or_under(Bytes(4e3)));
    row("the most that one is sent for it", size, ("its whole view", Bytes(whole as f64)), goal);

    let [large, small] = ["", "--tokens 1000 --size 316"].map(view_among);
    let baseline = ("a tenth of its tokens and area", Seconds(small));
    row("a seat's view in the large world", Seconds(large), baseline, Goal::times(0.5));
}

/// Each has a seat, and so a view, of their own. The first plays the Wizard.
fn eight_players_in_the_ruin(data: &Path) -> (Child, Vec<WebSocket<TcpStream>>) {
    let mut program = hexwatch();
    program.args(["serve", "ruin", "--listen", "127.0.0.1:0", "--seed", "1", "--json"]);
    program.env("HEXWATCH_DATA", data).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut program = program.spawn().expect("it runs");
    let guest = |at| format!("add Guest{at} 4,{}\nset Guest{at} owner p{at}\n", 6 + at % 4);
    let script =
        format!("set Wizard owner p0\n{}links\n", String::from_iter((1..DEVICES).map(guest)));
    program.stdin.take().expect("it is piped").write_all(script.as_bytes()).expect("it reads");
    let mut replies = BufReader::new(program.stdout.take().expect("it is piped")).lines();
    let links = replies.nth(script.lines().count()).expect("it answers").expect("it is text");
    let links: Value = serde_json::from_str(&links).expect("it is JSON");
    let join = |at| {
        let address = links["listening"].as_str().expect("it listens");
        let key = links["links"][format!("p{at}")].as_str().and_then(|it| it.split('#').nth(1));
        let stream = TcpStream::connect(address).expect("it listens");
        stream.set_nodelay(true).expect("it is connected");
        let (mut socket, _) =
            tungstenite::client(format!("ws://{address}/ws"), stream).expect("it upgrades");
        socket.send(Message::text(json!({"key": key}).to_string())).expect("it is connected");
        socket
    };
    (program, (0..DEVICES).map(join).collect())
}

fn next_text(device: &mut WebSocket<TcpStream>) -> String {
    let mut messages = std::iter::repeat_with(|| device.read().expect("it is connected"));
    messages.find(Message::is_text).map(|it| it.to_string()).unwrap_or_default()
}

fn percentile_95(mut timed: impl FnMut(usize) -> f64) -> f64 {
    let mut times = Vec::from_iter((0..STEPS).inspect(|_| thread::sleep(PACE)).map(&mut timed));
    times.sort_by(f64::total_cmp);
    times[STEPS * 95 / 100 - 1]
}

/// The least that any server which loses no command could take.
fn bare_round_trip(folder: &Path) -> f64 {
    let listener = TcpListener::bind("127.0.0.1:0").expect("loopback has a free port");
    let pair = |_| {
        let near = TcpStream::connect(listener.local_addr()?)?;
        let (far, _) = listener.accept()?;
        near.set_nodelay(true).and(far.set_nodelay(true)).map(|()| (near, far))
    };
    let (mut near, mut far): (Vec<_>, Vec<_>) =
        (0..DEVICES).map(pair).collect::<std::io::Result<_>>().expect("they connect");
    let mut file = std::fs::File::create(folder.join("bare.txt")).expect("the folder is writable");
    thread::spawn(move || -> std::io::Result<()> {
        let mut line = [0; 64];
        loop {
            far[0].read_exact(&mut line)?;
            file.write_all(&line).and_then(|()| file.sync_data())?;
            far.iter_mut().try_for_each(|it| it.write_all(&line))?;
        }
    });
    percentile_95(|_| {
        seconds(|| {
            near[0].write_all(&[0; 64]).expect("it is connected");
            near.iter_mut().for_each(|it| it.read_exact(&mut [0; 64]).expect("it is echoed"));
        })
    })
}

/// The mean over some tokens, each in turn a player's only one.
fn view_among(options: &str) -> f64 {
    let world = World::generate(options);
    let (mut game, tokens) = (world.start(), world.steps('T'));
    let view = |game: &mut Game| {
        game.run("as solo view").ok().and_then(|it| serde_json::to_string(&it).ok())
    };
    let times = tokens.iter().take(20).map(|(name, _)| {
        game.run(&format!("set {name} owner solo")).expect("there is such a token");
        let time = best_of(9, || seconds(|| view(&mut game).expect("it has a view")));
        game.run("undo").expect("that was a step");
        time
    });
    times.sum::<f64>() / 20.0
}
