//! Commands, the one way to change a game: a read-only check, then the change.
//!
//! A subject declares its commands with `commands!`. A command's `plan` function gets the world
//! read-only and either refuses or returns the change to make, so a refused command cannot have
//! changed anything. A [`Command`] is the same in words, for scripts, the console and the record.

pub(crate) mod syntax;
mod typed;
pub(crate) mod words;

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use serde::Serialize;
use serde_json::{Map, Value};
pub(crate) use syntax::ListEntry;
pub(crate) use typed::{Access, AnyCommand, TypedCommand, Verb, Verbs, choices, commands};
pub use words::Command;

/// Why a command was not carried out. The game is as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// There is no such command, or its words are not in the form that it takes.
    #[error("{0}")]
    Malformed(String),
    /// It names something that the game does not have, or a value out of range.
    #[error("{0}")]
    Invalid(String),
    /// It makes sense, but the rules do not allow it now.
    #[error("{0}")]
    NotNow(String),
    /// It is not this viewer's to give.
    #[error("{0}")]
    Forbidden(String),
    /// The file that it names cannot be read or written.
    #[error("{0}")]
    File(String),
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self::Invalid(message)
    }
}

impl From<&str> for Refusal {
    fn from(message: &str) -> Self {
        Self::Invalid(message.to_owned())
    }
}

/// What a command answers: the keys of its JSON reply.
#[derive(Clone, Default)]
pub struct Reply {
    value: Option<Arc<dyn ReplyValue>>,
    /// Made only if someone asks for it.
    json: OnceLock<Map<String, Value>>,
}

/// A struct whose fields are the keys of a reply, or `()` for none.
pub(crate) trait ReplyValue: Any + Send + Sync {
    fn to_json(&self) -> Option<Value>;
}

impl<T: Serialize + Any + Send + Sync> ReplyValue for T {
    fn to_json(&self) -> Option<Value> {
        serde_json::to_value(self).ok()
    }
}

impl Reply {
    /// One value of the reply.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.json().get(key)
    }

    pub(crate) fn of(value: impl ReplyValue) -> Self {
        Self { value: Some(Arc::new(value)), json: OnceLock::new() }
    }

    /// The same reply with one more key.
    pub(crate) fn and(self, key: &str, value: Value) -> Self {
        let mut keys = self.json().clone();
        keys.insert(key.into(), value);
        Self { json: keys.into(), ..self }
    }

    /// The reply itself, if it is a `T`.
    pub(crate) fn typed<T: Any>(&self) -> Option<&T> {
        (self.value.as_deref()? as &dyn Any).downcast_ref()
    }

    pub(crate) fn json(&self) -> &Map<String, Value> {
        self.json.get_or_init(|| match self.value.as_deref().and_then(ReplyValue::to_json) {
            Some(Value::Object(keys)) => keys,
            _ => Map::new(),
        })
    }
}

impl Serialize for Reply {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(serializer)
    }
}

impl PartialEq for Reply {
    fn eq(&self, other: &Self) -> bool {
        self.json() == other.json()
    }
}

impl fmt::Debug for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Reply").field(self.json()).finish()
    }
}

/// The reply of a command that did its work, but perhaps not as it was meant.
#[derive(Serialize)]
pub(crate) struct Warnings {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) warnings: Vec<String>,
}

/// What a command that passed its check will do.
pub(crate) enum Plan {
    Answer(Reply),
    Change(Box<dyn FnOnce(&mut World) -> Reply>),
    /// Saves, loads or undoes, which is no part of the game's record and can still fail.
    Manage(Box<Management>),
}

type Management = dyn FnOnce(&mut World) -> Result<Reply, Refusal>;

pub(crate) type Planned = Result<Plan, Refusal>;

/// Plans a reply that changes nothing.
pub(crate) fn answer(reply: impl ReplyValue) -> Planned {
    Ok(Plan::Answer(Reply::of(reply)))
}

pub(crate) fn change<R: ReplyValue>(execute: impl FnOnce(&mut World) -> R + 'static) -> Planned {
    Ok(Plan::Change(Box::new(|world| Reply::of(execute(world)))))
}

pub(crate) fn manage<R: ReplyValue>(
    execute: impl FnOnce(&mut World) -> Result<R, Refusal> + 'static,
) -> Planned {
    Ok(Plan::Manage(Box::new(|world| execute(world).map(Reply::of))))
}

/// Refuses a command that names something that the game does not have, or a value out of range.
pub(crate) fn invalid<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Invalid(why.into()))
}

/// Refuses a command that is not its issuer's to give.
pub(crate) fn forbidden<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::Forbidden(why.into()))
}

/// Refuses a command that the rules do not allow now.
pub(crate) fn not_now<T>(why: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal::NotNow(why.into()))
}
