//! `hexwatch serve` with its console, and devices on its socket.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::TestDir;

/// Only a failing run waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Keeps a seat within its commands a second.
const PACE: Duration = Duration::from_millis(55);

pub struct Served {
    pub dir: TestDir,
    pub program: Child,
    replies: Lines<BufReader<ChildStdout>>,
    /// Its first line.
    pub greeting: Value,
}

impl Served {
    pub fn scene(text: &str) -> Self {
        let dir = TestDir::new();
        dir.write("scene.ron", text);
        Self::start(dir, "scene.ron --seed 1")
    }

    pub fn start(dir: TestDir, args: &str) -> Self {
        let (program, replies, greeting) = Self::spawn(&dir, args);
        Self { dir, program, replies, greeting }
    }

    fn spawn(dir: &TestDir, args: &str) -> (Child, Lines<BufReader<ChildStdout>>, Value) {
        let mut program = dir.program(&format!("serve --listen 127.0.0.1:0 --json {args}"));
        program.env("HEXWATCH_DATA", dir.path("data")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut program = program.stderr(Stdio::null()).spawn().unwrap();
        let mut replies = BufReader::new(program.stdout.take().unwrap()).lines();
        let greeting = serde_json::from_str(&replies.next().expect("it starts").unwrap()).unwrap();
        (program, replies, greeting)
    }

    /// Kills it, if it is still running, and starts it in the same folder.
    pub fn restart(&mut self, args: &str) {
        self.kill();
        (self.program, self.replies, self.greeting) = Self::spawn(&self.dir, args);
    }

    fn kill(&mut self) {
        self.program.kill().ok();
        self.program.wait().ok();
    }

    pub fn gm(&mut self, line: &str) -> Value {
        writeln!(self.program.stdin.as_ref().unwrap(), "{line}").unwrap();
        serde_json::from_str(&self.replies.next().expect("it answers").unwrap()).unwrap()
    }

    /// Gives commands that must be accepted, and returns the last reply.
    #[track_caller]
    pub fn ok(&mut self, lines: &str) -> Value {
        let replies = Vec::from_iter(lines.lines().map(|line| self.gm(line)));
        assert!(replies.iter().all(|reply| reply["ok"] == true), "{lines}: {replies:?}");
        replies.last().cloned().unwrap_or_default()
    }

    pub fn turn(&mut self) -> i64 {
        self.ok("view")["view"]["turn"].as_i64().unwrap()
    }

    pub fn address(&self) -> &str {
        self.greeting["listening"].as_str().unwrap()
    }

    /// That of a player, or of `tv`.
    pub fn key(&mut self, guest: &str) -> String {
        let links = self.ok("links");
        let link = if guest == "tv" { &links["tv"] } else { &links["links"][guest] };
        link.as_str().expect(guest).split_once('#').unwrap().1.into()
    }

    /// A device that has its first view.
    pub fn join(&mut self, player: &str) -> Device {
        let key = self.key(player);
        let mut device = Device::with_key(self.address(), &key);
        device.next().unwrap();
        device
    }

    pub fn watch(&mut self) -> Device {
        self.join("tv")
    }

    /// The status, the headers and the body.
    pub fn get(&self, path: &str, header: &str) -> (u16, String, Vec<u8>) {
        let (mut stream, mut response) = (TcpStream::connect(self.address()).unwrap(), Vec::new());
        let header = if header.is_empty() { String::new() } else { format!("{header}\r\n") };
        write!(stream, "GET {path} HTTP/1.1\r\nHost: game\r\nConnection: close\r\n{header}\r\n")
            .unwrap();
        stream.read_to_end(&mut response).unwrap();
        let body =
            response.split_off(response.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(response).unwrap();
        (head[9..12].parse().unwrap(), head, body)
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        self.kill();
    }
}

pub struct Device {
    pub socket: WebSocket<TcpStream>,
    /// Every text that it has been sent, but for the answers to its beats.
    pub heard: Vec<String>,
    /// The `view` and the `table`, with every patch applied.
    shown: Value,
    given: (u64, Option<Instant>),
}

impl Device {
    /// It has shown no key yet.
    pub fn connect(address: &str) -> Self {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).and_then(|()| stream.set_nodelay(true)).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{address}/ws"), stream).unwrap();
        Self { socket, heard: Vec::new(), shown: Value::Null, given: (0, None) }
    }

    pub fn with_key(address: &str, key: &str) -> Self {
        let mut device = Self::connect(address);
        device.send(json!({"key": key}));
        device
    }

    pub fn send(&mut self, text: impl ToString) {
        self.socket.send(Message::text(text.to_string())).unwrap();
    }

    /// The next message, or else the reason for which the socket was closed.
    pub fn next(&mut self) -> Result<Value, String> {
        let start = Instant::now();
        let text = loop {
            assert!(start.elapsed() < PATIENCE, "only pings come");
            match self.socket.read().map_err(|error| error.to_string())? {
                Message::Text(text) => break text,
                Message::Close(frame) => {
                    return Err(frame.map(|it| it.reason.to_string()).unwrap_or_default());
                }
                _ => {}
            }
        };
        let message: Value = serde_json::from_str(&text).unwrap();
        if message.get("view").is_some() {
            self.shown = message.clone();
        }
        message.get("patch").into_iter().for_each(|patch| apply(&mut self.shown, patch));
        self.heard.extend(message.get("beat").is_none().then(|| text.to_string()));
        Ok(message)
    }

    /// Reads on to the end.
    pub fn reason_for_closing(&mut self) -> String {
        std::iter::repeat_with(|| self.next()).find_map(Result::err).unwrap()
    }

    pub fn until(&mut self, is_it: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.next().unwrap()).find(is_it).unwrap()
    }

    pub fn give(&mut self, line: &str) -> Value {
        thread::sleep(
            self.given.1.map_or(Duration::ZERO, |then| PACE.saturating_sub(then.elapsed())),
        );
        let id = self.given.0 + 1;
        self.send(json!({"id": id, "command": line}));
        let reply = self.until(|message| message["id"] == id)["reply"].take();
        self.given = (id, Some(Instant::now()));
        reply
    }

    #[track_caller]
    pub fn ok(&mut self, line: &str) -> Value {
        let reply = self.give(line);
        assert_eq!(reply["ok"], true, "{line}: {reply}");
        reply
    }

    /// Once it has read all that it has been sent so far.
    pub fn shown(&mut self) -> Value {
        self.send(json!({"beat": true}));
        self.until(|message| message.get("beat").is_some());
        self.shown.clone()
    }

    /// Reads on until what it is shown is so.
    pub fn wait_until(&mut self, holds: impl Fn(&Value) -> bool) -> Value {
        while !holds(&self.shown) {
            self.next().unwrap();
        }
        self.shown.clone()
    }

    pub fn transcript(mut self) -> Vec<String> {
        self.shown();
        self.heard
    }
}

/// A patch, as docs/devices.md describes it.
fn apply(value: &mut Value, patch: &Value) {
    let Some(changes) = patch.as_object() else { return *value = patch[0].clone() };
    if let Value::Array(items) = value {
        items.drain(..patch["skip"].as_u64().unwrap_or(0) as usize);
        items.resize(patch["length"].as_u64().map_or(items.len(), |it| it as usize), Value::Null);
    }
    for (key, change) in changes {
        match (&mut *value, key.parse::<usize>()) {
            (Value::Array(items), Ok(at)) => apply(&mut items[at], change),
            (Value::Object(members), _) if *change == json!([]) => _ = members.remove(key),
            (Value::Object(members), _) => apply(members.entry(key).or_insert(Value::Null), change),
            _ => {}
        }
    }
}
