//! The messages on a socket. `web/protocol.d.ts` is made from these types.

use axum::extract::ws::{CloseFrame, Utf8Bytes, close_code};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::sim::command::Reply;
use crate::sim::prelude::*;

#[derive(Deserialize)]
pub(super) struct Greeting {
    pub(super) key: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub(super) enum ClientMessage {
    Command {
        id: Value,
        command: String,
    },
    /// A page cannot see the socket's own pings, so it asks whether the server is still there.
    Beat {
        beat: bool,
    },
    Unclear {
        id: Value,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub(super) enum ServerMessage<'a> {
    Whole {
        #[cfg_attr(test, ts(as = "crate::game::view::SeatView"))]
        view: &'a Value,
        #[cfg_attr(test, ts(as = "crate::session::table::TableView"))]
        table: &'a Value,
    },
    /// Changes to those two.
    Patch {
        #[cfg_attr(test, ts(type = "unknown"))]
        patch: Value,
    },
    Reply {
        #[cfg_attr(test, ts(type = "number"))]
        id: Value,
        #[cfg_attr(test, ts(type = "{ ok: boolean, error?: string, proposal?: number }"))]
        reply: Value,
    },
    Ping {
        ping: PingData,
    },
    Notice {
        notice: String,
    },
    Beat {
        beat: bool,
    },
    /// The answer to a message that could not be read.
    Garbled {
        error: &'a str,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PingData {
    pub(super) by: String,
    pub(super) map: Ident,
    pub(super) at: Cell,
}

impl ServerMessage<'_> {
    pub(super) fn text(&self) -> Utf8Bytes {
        serde_json::to_string(self).unwrap_or_default().into()
    }
}

/// As `hexwatch run` prints it.
pub(super) fn reply_of(result: Result<Reply, Refusal>) -> Value {
    match result {
        Ok(reply) => [("ok".to_owned(), true.into())]
            .into_iter()
            .chain(reply.json().clone())
            .collect::<serde_json::Map<_, _>>()
            .into(),
        Err(refusal) => json!({"ok": false, "error": refusal.to_string()}),
    }
}

/// Why a socket is closed.
#[derive(Clone, Copy, Debug)]
pub(super) enum Closing {
    WrongKey,
    Revoked,
    NoKeyInTime,
    TooLong,
    Broken,
    Full,
    NotReading,
    Ended,
}

/// The page does not try again after this code.
const KEY_IS_NO_GOOD: u16 = 4001;

impl From<Closing> for CloseFrame {
    fn from(why: Closing) -> Self {
        let (code, reason) = match why {
            Closing::WrongKey => (KEY_IS_NO_GOOD, "the first message must hold a key to this game"),
            Closing::Revoked => (KEY_IS_NO_GOOD, "the GM has revoked this key"),
            Closing::NoKeyInTime => (close_code::POLICY, "no key came within 5 seconds"),
            Closing::TooLong => (close_code::SIZE, "a message can be 16 KB at most"),
            Closing::Broken => (close_code::PROTOCOL, "that was no WebSocket message in UTF-8"),
            Closing::Full => (close_code::AGAIN, "there can be 64 connections at most"),
            Closing::NotReading => (close_code::AGAIN, "this device has stopped reading"),
            Closing::Ended => (close_code::AWAY, "the GM has stopped the game"),
        };
        Self { code, reason: reason.into() }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ts_rs::{Config, TS, TypeVisitor};

    use super::*;
    use crate::game::journal::JournalPages;
    use crate::game::journey::commands::Ways;
    use crate::game::offers::Options;
    use crate::rules::journey::Forecast;

    struct Declarations(Config, BTreeMap<String, String>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            if T::output_path().is_some() && !self.1.contains_key(&T::ident(&self.0)) {
                self.1.insert(T::ident(&self.0), format!("export {}\n", T::decl(&self.0)));
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_pages_types_are_those_that_it_is_sent() {
        let mut all = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
        all.visit::<ServerMessage>();
        all.visit::<Options>();
        all.visit::<Ways>();
        all.visit::<Forecast>();
        all.visit::<JournalPages>();
        let lines = all.1.values().flat_map(|it| it.lines()).map(str::trim_end);
        let heading = "// Made from the Rust types by the test in src/serve/protocol.rs.\n";
        let text = lines
            .filter(|it| !it.is_empty())
            .fold(heading.to_owned(), |all, line| all + line + "\n");
        if text != include_str!("../../web/protocol.d.ts") {
            let fresh = std::env::temp_dir().join("protocol.d.ts");
            std::fs::write(&fresh, text).unwrap();
            panic!("the types have changed: copy {} to web/protocol.d.ts", fresh.display());
        }
    }
}
