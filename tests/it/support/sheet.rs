//! Reads what `show` and the log say of a token.

use hexwatch::prelude::*;
use serde_json::Value;

use super::Play;

pub trait Sheet: Play {
    #[track_caller]
    fn show(&mut self, token: &str) -> Value {
        self.ok(&format!("show {token:?}"))
    }

    /// The work and its moves left, such as `fletch 700`, or `idle`.
    fn work(&mut self, token: &str) -> String {
        describe(&self.show(token)["activity"])
    }

    fn backlog(&mut self, token: &str) -> Vec<String> {
        self.show(token)["backlog"].as_array().unwrap().iter().map(describe).collect()
    }

    fn stat(&mut self, token: &str, path: &str) -> i64 {
        self.show(token)["stats"][path].as_i64().unwrap_or(0)
    }

    fn carried(&mut self, token: &str, item: &str) -> i64 {
        self.show(token)["inventory"][item].as_i64().unwrap_or(0)
    }

    /// The names of its effects, with spaces between.
    fn effects(&mut self, token: &str) -> String {
        joined(&self.show(token)["effects"], "name")
    }

    /// The kinds of reason in its open question, with spaces between.
    fn causes(&mut self, token: &str) -> String {
        joined(&self.show(token)["question"]["reasons"], "cause")
    }

    /// The reasons of its open question, in words.
    fn reasons(&mut self, token: &str) -> String {
        joined(&self.show(token)["question"]["reasons"], "text")
    }

    fn log(&self, viewer: &str) -> String {
        self.view_as(viewer).log.iter().map(|line| format!("{}\n", line.text)).collect()
    }
}

impl Sheet for Game {}

fn describe(work: &Value) -> String {
    work["id"].as_str().map_or("idle".into(), |id| format!("{id} {}", work["moves_left"]))
}

fn joined(list: &Value, key: &str) -> String {
    let entries = list.as_array().into_iter().flatten();
    entries.map(|entry| entry[key].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}
