//! Commands as values: how a subject declares them, and how words become one.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use bevy::prelude::*;

use super::syntax::Words;
use super::{Command, Planned, Refusal, invalid};
use crate::rules::names::{self, Ident, did_you_mean};
use crate::rules::viewer::Viewer;

/// Declares a struct for each command, and lists them all in `VERBS` for [`Verbs::add`].
///
/// Each has its summary for `help`; who may give it, with the field that names an owner's token;
/// its usage; the function that plans it; and its arguments, each with its syntax. With `(with)`
/// after the function, it takes `[with PARTY]` first, and the function is given that name too.
macro_rules! commands {
    ($(
        $(#[doc = $summary:literal])+
        $name:ident: $access:ident $(($owned:ident))?, $usage:literal => $plan:ident $(($with:ident))? {
            $($field:ident: $type:ty = $syntax:expr),* $(,)?
        }
    )+) => {
        pub(crate) const VERBS: &[&$crate::sim::command::Verb] = &[$($name::VERB),+];

        $(
            $(#[doc = $summary])+
            #[derive(Clone, Debug, PartialEq)]
            pub(crate) struct $name { $(pub(crate) $field: $type),* }

            #[allow(unused_imports, unused_variables, unused_mut)] // Some have no arguments.
            const _: () = {
                use $crate::sim::command::{Access, Planned, TypedCommand, Verb, syntax::*};

                impl $name {
                    pub(crate) const VERB: &Verb = &Verb {
                        usage: $usage,
                        summary: concat!($($summary),+).trim_ascii(),
                        access: Access::$access,
                        takes_party: !concat!($(stringify!($with))?).is_empty(),
                        read: |words| Ok(Self { $($field: $syntax.read(words)?),* }.into()),
                    };
                }

                impl TypedCommand for $name {
                    fn verb(&self) -> &'static Verb { Self::VERB }

                    fn arguments(&self) -> Vec<String> {
                        let mut line = Vec::new();
                        $($syntax.write(&self.$field, &mut line);)*
                        line
                    }

                    fn owned_token(&self) -> Option<&$crate::rules::names::Ident> {
                        None $(.or(Some(&self.$owned)))?
                    }

                    fn equals(&self, other: &dyn std::any::Any) -> bool {
                        other.downcast_ref() == Some(self)
                    }

                    fn plan(&self, world: &World, issuer: &Viewer, party: Option<&$crate::rules::names::Ident>) -> Planned {
                        $plan(self.clone(), world, issuer $(, { let $with = party; $with })?)
                    }
                }
            };
        )+
    };
}

/// Declares an enum for an argument that starts with one of a few keywords, with its `syntax()`.
macro_rules! choices {
    (
        $(#[doc = $doc:literal])+
        $name:ident: $what:literal {
            $($keyword:literal => $variant:ident $(($type:ty = $syntax:expr))?),+ $(,)?
        }
    ) => {
        $(#[doc = $doc])+
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum $name { $($variant $(($type))?),+ }

        const _: () = {
            use $crate::sim::command::syntax::*;

            impl $name {
                const KEYWORDS: &[&str] = &[$($keyword),+];

                pub(crate) fn syntax() -> Syntax<Self> {
                    Syntax::new(
                        |words| Ok(match Self::KEYWORDS[words.one_of($what, Self::KEYWORDS)?] {
                            $($keyword => Self::$variant $(($syntax.read(words)?))?,)+
                            _ => unreachable!("each keyword has its arm"),
                        }),
                        |choice, line| {$(
                            line.extend(matches!(choice, Self::$variant { .. }).then(|| $keyword.into()));
                            $(if let Self::$variant(value) = choice { $syntax.write(value, line); })?
                        )+},
                    )
                }
            }
        };
    };
}

pub(crate) use choices;
pub(crate) use commands;

/// Who may give a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Gm,
    /// Also the player who owns its [token](TypedCommand::owned_token), which is its first argument.
    Owner,
    Anyone,
}

/// One kind of command, as the language knows it.
pub(crate) struct Verb {
    /// The name, then the arguments, as the manual writes them.
    pub(crate) usage: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) access: Access,
    pub(crate) takes_party: bool,
    pub(crate) read: fn(&mut Words) -> Result<AnyCommand, Refusal>,
}

impl Verb {
    pub(crate) fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    /// The command that a line with this verb stands for.
    pub(crate) fn parse(&self, line: &Command) -> Result<AnyCommand, Refusal> {
        let mut words = Words { rest: &line.words, usage: self.usage };
        let names_party = self.takes_party && words.rest.len() > 1 && words.keyword("with");
        let party = names_party.then(|| words.take("the party")).transpose()?.map(Ident::from);
        let command = (self.read)(&mut words)?;
        match words.peek() {
            Some(word) => Err(words.malformed(&format!("\"{word}\" is not expected here"))),
            None => Ok(AnyCommand { as_written: Some(line.clone()), party, ..command }),
        }
    }
}

/// Every kind of command that the app's plugins have added.
#[derive(Resource, Default)]
pub(crate) struct Verbs(pub(crate) Vec<&'static Verb>);

impl Verbs {
    pub(crate) fn add(app: &mut App, verbs: &[&'static Verb]) {
        app.world_mut().get_resource_or_init::<Self>().0.extend(verbs);
    }

    /// Adds those that it lacks, to a game that is running.
    #[cfg_attr(not(feature = "serve"), allow(dead_code))]
    pub(crate) fn include(&mut self, verbs: &[&'static Verb]) {
        self.0.retain(|own| verbs.iter().all(|verb| verb.usage != own.usage));
        self.0.extend(verbs);
    }

    pub(crate) fn find(&self, name: &str) -> Result<&'static Verb, Refusal> {
        let (essence, mut verbs) = (names::essence(name), self.0.iter().copied());
        verbs.find(|verb| verb.name() == essence).ok_or_else(|| {
            let hint = did_you_mean(name, self.0.iter().map(|verb| verb.name()));
            let hint = if hint.is_empty() { "; \"help\" lists the commands".into() } else { hint };
            Refusal::Malformed(format!("unknown command \"{name}\"{hint}"))
        })
    }
}

/// What [`commands!`] gives each of its structs.
pub(crate) trait TypedCommand: Any + Debug + Send + Sync {
    fn verb(&self) -> &'static Verb;

    fn arguments(&self) -> Vec<String>;

    /// The token that a player must own to give it.
    fn owned_token(&self) -> Option<&Ident>;

    fn equals(&self, other: &dyn Any) -> bool;

    /// Refuses it, or says what it will do. A player's goes by what that player knows.
    fn plan(&self, world: &World, issuer: &Viewer, party: Option<&Ident>) -> Planned;

    fn words(&self) -> Command {
        Command::new(self.verb().name()).with_all(self.arguments())
    }
}

/// A command of any kind.
#[derive(Clone, Debug, Deref)]
pub(crate) struct AnyCommand {
    #[deref]
    value: Arc<dyn TypedCommand>,
    /// The record keeps a user's own spelling.
    as_written: Option<Command>,
    /// Its `[with PARTY]`.
    pub(crate) party: Option<Ident>,
}

impl AnyCommand {
    /// The command itself, if it is a `C`.
    pub(crate) fn get<C: TypedCommand>(&self) -> Option<&C> {
        (&*self.value as &dyn Any).downcast_ref()
    }

    pub(crate) fn words(&self) -> Command {
        let with = self.party.iter().flat_map(|name| ["with", name.as_str()]);
        self.as_written.clone().unwrap_or_else(|| {
            Command::new(self.verb().name()).with_all(with).with_all(self.arguments())
        })
    }

    /// The same for this party, if it is one for a party and names none.
    pub(crate) fn with_party(self, party: Option<&Ident>) -> Self {
        match party.filter(|_| self.verb().takes_party && self.party.is_none()) {
            Some(name) => Self { party: Some(name.clone()), as_written: None, ..self },
            None => self,
        }
    }

    /// The command as it will be read from the record, which is the one to carry out. A value that no
    /// words stand for, such as an empty name, is refused.
    pub(crate) fn as_recorded(&self) -> Result<Arc<dyn TypedCommand>, Refusal> {
        if self.as_written.is_some() {
            return Ok(self.value.clone());
        }
        let recorded = self.verb().parse(&self.words())?;
        if !self.equals(&*recorded.value) {
            return invalid(format!("`{}` would be read as another command", self.words()));
        }
        Ok(recorded.value)
    }
}

impl<C: TypedCommand> From<C> for AnyCommand {
    fn from(command: C) -> Self {
        Self { value: Arc::new(command), as_written: None, party: None }
    }
}
