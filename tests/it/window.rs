//! The real window, played with xdotool. It needs a display, so `.ci/run` starts it under Xvfb.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::support::Device;

/// Scout is in the middle of the map, which is small enough to be drawn at the largest fitted size.
const SCENE: &str = r#"(
    maps: [(orientation: Pointy, rows: ["......."])],
    tokens: [(name: "Wolf", at: (0, 0)), (name: "Scout", at: (3, 0), owner: "red")],
)"#;
/// The distance between two hexes at that size, in pixels.
const HEX: i32 = 97;

/// Only a failing run waits this long.
const PATIENCE: Duration = Duration::from_secs(180);

struct Window {
    program: Child,
    id: String,
    echoed: Receiver<String>,
    home: TempDir,
}

impl Window {
    fn open() -> Self {
        let home = TempDir::new().unwrap();
        std::fs::write(home.path().join("lane.ron"), SCENE).unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_hexwatch"))
            .args(["play", "lane.ron", "--echo"])
            .current_dir(home.path())
            .env("XDG_CONFIG_HOME", home.path().join("config"))
            .env("HEXWATCH_DATA", home.path().join("data"))
            .env_remove("HEXWATCH_CONFIG")
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (send, echoed) = mpsc::channel();
        let lines = BufReader::new(program.stdout.take().unwrap()).lines();
        thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| send.send(line)));
        let mut window = Self { program, id: String::new(), echoed, home };
        window.expect("# viewing as GM");

        let (search, start) =
            (format!("search --onlyvisible --pid {}", window.program.id()), Instant::now());
        while window.id.is_empty() {
            assert_eq!(window.program.try_wait().unwrap(), None, "the program ended");
            assert!(start.elapsed() < PATIENCE, "no window opened");
            thread::sleep(Duration::from_millis(250));
            window.id = xdotool(&search).lines().next().unwrap_or_default().to_owned();
        }
        xdotool(&format!("windowfocus --sync {}", window.id));
        window
    }

    /// Whether a line is echoed in time. Other lines before it are skipped.
    fn hears(&self, wanted: &str, within: Duration) -> bool {
        let end = Instant::now() + within;
        loop {
            match self.echoed.recv_timeout(end.saturating_duration_since(Instant::now())) {
                Ok(line) if line.starts_with(wanted) => return true,
                Ok(line) => println!("skipped: {line}"),
                Err(RecvTimeoutError::Timeout) => return false,
                Err(RecvTimeoutError::Disconnected) => panic!("it ended before {wanted:?}"),
            }
        }
    }

    #[track_caller]
    fn expect(&self, wanted: &str) {
        assert!(self.hears(wanted, PATIENCE), "{wanted:?} was never echoed");
    }

    /// Presses a harmless key until the window answers, and so has read all earlier input.
    fn knock(&self, key: &str, answer: &str) {
        let start = Instant::now();
        loop {
            xdotool(&format!("key {key}"));
            if self.hears(answer, Duration::from_secs(5)) {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "the window does not answer {key}");
        }
    }

    /// Waits for a few frames, in which fonts arrive and the map is fitted to its frame.
    fn settle(&self) {
        (0..3).for_each(|_| self.knock("g", "# viewing as GM"));
    }

    fn click(&self, hexes_from_middle: i32) {
        let geometry = xdotool(&format!("getwindowgeometry --shell {}", self.id));
        let half = |key| {
            geometry.lines().find_map(|line| line.strip_prefix(key)?.parse::<i32>().ok()).unwrap()
                / 2
        };
        let (x, y) = (half("WIDTH=") + hexes_from_middle * HEX, half("HEIGHT="));
        xdotool(&format!("mousemove --window {} {x} {y}", self.id));
        self.settle();
        xdotool("click 1");
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        self.program.kill().ok();
        self.program.wait().ok();
    }
}

fn xdotool(args: &str) -> String {
    let output = Command::new("xdotool").args(args.split(' ')).output();
    String::from_utf8(output.expect("xdotool is installed").stdout).unwrap()
}

#[test]
#[ignore = "needs a display, a graphics adapter and xdotool"]
fn real_window_selects_walks_and_switches_the_view() {
    let window = Window::open();
    window.knock("n", "# selected");
    // With the panels hidden, the middle of the map is the middle of the window.
    xdotool("key p");
    window.settle();
    xdotool("key Escape");

    window.click(0);
    window.expect("# selected Scout");
    window.click(2);
    window.expect("move Scout 4,0 5,0");

    xdotool("key v");
    window.expect("# viewing as Player red");
    // It steps on from where the walk ended.
    xdotool("key d");
    window.expect("move Scout 6,0");
}

#[test]
#[ignore = "needs a display, a graphics adapter and xdotool"]
fn real_window_invites_a_player_and_wakes_for_their_command() {
    let window = Window::open();
    window.settle();
    // The second button from the right.
    xdotool(&format!("mousemove --window {} 1195 18", window.id));
    window.settle();
    xdotool("click 1");
    window.settle();
    let file = std::fs::read_dir(window.home.path().join("data/invitations")).unwrap().next();
    let kept = std::fs::read(file.unwrap().unwrap().path().with_extension("json")).unwrap();
    let kept: serde_json::Value = serde_json::from_slice(&kept).unwrap();

    let mut red = Device::with_key(
        &format!("127.0.0.1:{}", kept["port"]),
        kept["keys"][0][1].as_str().unwrap(),
    );
    // Left to itself, a resting window draws once a minute, and each command takes a frame.
    thread::sleep(Duration::from_secs(6));
    red.socket.get_ref().set_read_timeout(Some(Duration::from_secs(40))).unwrap();
    red.ok("move Scout 4,0");
    window.expect("move Scout 4,0");
}
