//! Commands, the one way to change a game: a read-only check, then the change.
//!
//! A subject lists its commands as `Verb`s. A verb's `plan` function gets the world read-only and
//! either refuses or returns the change to make, so a refused command cannot have changed anything.

mod args;
mod words;

pub(crate) use args::{Args, numbered_or};
use bevy::prelude::*;
use serde::Serialize;
pub use words::Command;

use crate::rules::names::{self, did_you_mean};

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
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Reply(serde_json::Map<String, serde_json::Value>);

impl Reply {
    /// One value of the reply.
    pub fn get(&self, key: &str) -> Option<&serde_json::Value> {
        self.0.get(key)
    }

    /// It is empty if there are none.
    pub(crate) fn of_warnings(warnings: Vec<String>) -> Self {
        Self::default().with_some("warnings", Some(warnings).filter(|it| !it.is_empty()))
    }

    /// The keys of a struct.
    pub(crate) fn of(fields: &impl Serialize) -> Self {
        match serde_json::to_value(fields) {
            Ok(serde_json::Value::Object(keys)) => Self(keys),
            _ => Self::default(),
        }
    }

    /// With no value, the key is left out.
    pub(crate) fn with_some(self, key: &str, value: Option<impl Serialize>) -> Self {
        value.into_iter().fold(self, |reply, value| reply.with(key, value))
    }

    pub(crate) fn with(mut self, key: &str, value: impl Serialize) -> Self {
        self.0.insert(key.to_owned(), serde_json::to_value(value).unwrap_or_default());
        self
    }
}

impl From<()> for Reply {
    fn from((): ()) -> Self {
        Self::default()
    }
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

pub(crate) fn change<R: Into<Reply>>(execute: impl FnOnce(&mut World) -> R + 'static) -> Planned {
    Ok(Plan::Change(Box::new(|world| execute(world).into())))
}

/// Who may give a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Gm,
    /// Also the player who owns the token that it names first.
    Owner,
    Anyone,
}

/// One command of the language.
#[derive(Clone, Copy)]
pub(crate) struct Verb {
    /// The name, then the arguments, as the manual writes them.
    pub(crate) usage: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) access: Access,
    pub(crate) plan: fn(&World, &mut Args) -> Planned,
}

impl Verb {
    pub(crate) fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }
}

/// Every command that the app's plugins have added.
#[derive(Resource, Default)]
pub(crate) struct Verbs(pub(crate) Vec<Verb>);

impl Verbs {
    pub(crate) fn add(app: &mut App, verbs: &[Verb]) {
        app.world_mut().get_resource_or_init::<Self>().0.extend(verbs);
    }

    pub(crate) fn find(&self, name: &str) -> Result<&Verb, Refusal> {
        self.0.iter().find(|verb| names::matches(verb.name(), name)).ok_or_else(|| {
            let hint = did_you_mean(name, self.0.iter().map(Verb::name));
            let hint = if hint.is_empty() { "; \"help\" lists the commands".into() } else { hint };
            Refusal::Malformed(format!("unknown command \"{name}\"{hint}"))
        })
    }
}
