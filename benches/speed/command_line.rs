//! What `hexwatch run` takes to load a world and make 200 moves, as the world grows.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Instant;

use crate::table::Figure::{Bytes, Seconds};
use crate::table::{Goal, row};
use crate::worlds::{World, hexwatch};

const MOVES: usize = 200;
const TENTH: &str = "a tenth of its tokens and area";

pub fn run() {
    let growth = Goal::times(1.0 / 12.0);
    let (large, small) = (play("", 5), play("--tokens 1000 --size 316", 9));
    let work = "loading the large world and making 200 moves";
    row(work, Seconds(large.0), (TENTH, Seconds(small.0)), growth);
    if let (Some(large), Some(small)) = (large.1, small.1) {
        row("its peak memory", Bytes(large), (TENTH, Bytes(small)), growth);
        let work = "the same memory, which holds every fog and 200 undo steps";
        row(work, Bytes(large), ("the limit", Bytes(500e6)), Goal::NONE.or_under(Bytes(500e6)));
    }
    let twice = Goal::times(0.5);
    for walls in [30.0, 7.0, 5.0, 3.0, 2.0, 1.0, 0.5, 0.2, 0.1, 0.01, 0.0] {
        let (time, memory) = play(&format!("--walls {walls}"), 5);
        let work = format!("loading and 200 moves with {walls}% walls");
        row(&work, Seconds(time), ("with 10%", Seconds(large.0)), twice);
        if let Some((memory, large)) = memory.zip(large.1) {
            row("its peak memory", Bytes(memory), ("with 10%", Bytes(large)), twice);
        }
    }
}

/// The seconds of the quickest run, and its peak memory where the system tells.
fn play(options: &str, runs: usize) -> (f64, Option<f64>) {
    let world = World::generate(options);
    let steps = world.steps('T').into_iter().take(MOVES);
    let script: String = steps.map(|(name, [to, _])| format!("move {name} {to}\n")).collect();
    let once = |_| {
        let (mut command, start) = (hexwatch(), Instant::now());
        command.arg("run").arg(&world.file).args(["--script", "-"]);
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect("it runs");
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        input.write_all(script.as_bytes()).expect("it reads the script");
        assert_eq!(BufReader::new(output).lines().take(MOVES).count(), MOVES);
        // It is still waiting for more commands.
        let memory = peak_memory(child.id());
        drop(input);
        assert!(child.wait().expect("it ends").success());
        (start.elapsed().as_secs_f64(), memory)
    };
    (0..runs).map(once).min_by(|a, b| a.0.total_cmp(&b.0)).expect("it ran at least once")
}

fn peak_memory(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? * 1024.0)
}
