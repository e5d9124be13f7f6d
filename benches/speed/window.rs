//! What a frame of the real window takes on its main thread, in the large world beside a small one.
//!
//! It needs a display and xdotool, and `HEXWATCH` must name a build that has the window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{env, fs, thread};

use crate::table::Figure::Seconds;
use crate::table::{Goal, row};
use crate::worlds::World;

const FRAMES: usize = 30;
const STEPS: usize = 12;
const PATIENCE: Duration = Duration::from_secs(120);

pub fn run() {
    let Ok(program) = env::var("HEXWATCH") else {
        return eprintln!("the window is left out, as HEXWATCH names no program");
    };
    let [large, small] =
        ["", "--tokens 100 --size 100"].map(|it| measure(&program, &World::generate(it)));
    let rows = [
        ("panning over all of the large world", 0.004),
        ("panning close up", 0.004),
        ("a frame with a step", 0.008),
    ];
    for (at, (work, most)) in rows.into_iter().enumerate() {
        let baseline = ("a hundredth of its size", Seconds(small[at]));
        row(work, Seconds(large[at]), baseline, Goal::NONE.or_under(Seconds(most)));
    }
}

fn measure(program: &str, world: &World) -> [f64; 3] {
    let window = Window::open(program, world);
    let afar = window.pan();
    (0..40).for_each(|_| xdotool("click 4"));
    let close = window.pan();
    xdotool("key t");
    thread::sleep(Duration::from_secs(2));
    let steps = world.steps('T').into_iter().take(STEPS).map(|(name, [to, _])| {
        let typed = Command::new("xdotool").args(["type", &format!("move {name} {to}")]).status();
        assert!(typed.is_ok_and(|it| it.success()));
        thread::sleep(Duration::from_secs(1));
        xdotool("key Return");
        window.next(|line| line.starts_with("move").then_some(()));
        window.frame()
    });
    [afar, close, median(steps)]
}

struct Window {
    program: Child,
    /// The commands that it echoes, among the times of its frames.
    lines: Receiver<String>,
}

impl Window {
    fn open(program: &str, world: &World) -> Self {
        let (reader, writer) = std::io::pipe().expect("there is a pipe");
        let program = Command::new(program)
            .args(["play", "--echo"])
            .arg(&world.file)
            .envs(["HEXWATCH_DATA", "HEXWATCH_CONFIG"].map(|it| (it, world.folder.path())))
            // A software rasteriser would otherwise take every core from the main thread.
            .envs([("RUST_LOG", "off,hexwatch::gui::timings=trace"), ("LP_NUM_THREADS", "1")])
            .env("NO_COLOR", "1")
            .stdout(writer.try_clone().expect("a pipe can be shared"))
            .stderr(writer)
            .spawn()
            .expect("HEXWATCH names a program");
        let (send, lines) = mpsc::channel();
        let mut said = BufReader::new(reader).lines().map_while(Result::ok);
        thread::spawn(move || said.try_for_each(|line| send.send(line)));
        let window = Self { program, lines };
        window.next(|line| line.contains("first frame").then_some(()));
        window.hold_back_the_rasteriser();
        let search =
            format!("search --sync --onlyvisible --all --pid {} --name .", window.program.id());
        xdotool(&format!("{search} windowfocus --sync mousemove --window %1 640 360"));
        // The first autosave is over by then.
        thread::sleep(Duration::from_secs(5));
        window
    }

    /// On two cores it would otherwise take turns of 4 ms with the main thread, in mid-frame.
    fn hold_back_the_rasteriser(&self) {
        let threads = fs::read_dir(format!("/proc/{}/task", self.program.id()));
        for thread in threads.into_iter().flatten().flatten() {
            let name = fs::read_to_string(thread.path().join("comm")).unwrap_or_default();
            if name.starts_with("llvmpipe") {
                let mut idle = Command::new("chrt");
                let status = idle.args(["--idle", "--pid", "0"]).arg(thread.file_name()).status();
                assert!(status.is_ok_and(|it| it.success()));
            }
        }
    }

    fn next<T>(&self, read: impl Fn(&str) -> Option<T>) -> T {
        let lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        lines.filter_map(|line| read(&line)).next().expect("the window answers")
    }

    fn frame(&self) -> f64 {
        self.next(|line| line.split_once(" frame: ")?.1.split_once(" µs")?.0.parse::<f64>().ok())
            / 1e6
    }

    fn pan(&self) -> f64 {
        thread::sleep(Duration::from_secs(2));
        xdotool("mousedown 1");
        self.lines.try_iter().for_each(drop);
        let time = median((0..FRAMES).map(|frame| {
            xdotool(if frame < FRAMES / 2 {
                "mousemove_relative 12 4"
            } else {
                "mousemove_relative -- -12 -4"
            });
            self.frame()
        }));
        xdotool("mouseup 1");
        time
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        drop(self.program.kill().and_then(|()| self.program.wait()));
    }
}

fn xdotool(words: &str) {
    let output = Command::new("xdotool").args(words.split(' ')).output().expect("there is xdotool");
    assert!(output.status.success(), "xdotool {words}: {output:?}");
}

fn median(times: impl Iterator<Item = f64>) -> f64 {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}
