//! Who does what until when, as far as one viewer's own tokens can tell.

use crate::sim::activity::Job;
use crate::sim::prelude::*;

/// A token's work, or one of its effects that will run out.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Engagement {
    pub(crate) token: TokenId,
    pub(crate) who: Ident,
    pub(crate) what: String,
    pub(crate) img: Option<String>,
    /// None if nobody can tell.
    pub(crate) until: Option<Turn>,
    /// Only work has any.
    pub(crate) progress: Option<WorkProgress>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WorkProgress {
    pub(crate) percent: Option<u8>,
    pub(crate) is_asking: bool,
}

/// In the order of the tokens, each with its work first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Agenda(pub(crate) Vec<Engagement>);

impl Agenda {
    pub(super) fn of(tokens: &[TokenRef]) -> Self {
        let mut entries = Vec::new();
        for &token in tokens {
            let now = token.world.resource::<Clock>().now();
            let entry = |what, img: &Option<String>, until, progress| {
                let (who, img) = (token.name.clone(), img.clone());
                Engagement { token: token.id, who, what, img, until, progress }
            };
            entries.extend(Job::current(token).map(|job| {
                let until = job.time_left().map(|left| now.plus(left));
                let progress =
                    WorkProgress { percent: job.percent_done(), is_asking: job.work.is_asking() };
                entry(job.describe(), &job.def.img, until, Some(progress))
            }));
            let timed = token.get::<ActiveEffects>().0.iter().filter(|it| it.ends.is_some());
            entries.extend(timed.map(|it| entry(it.name.to_string(), &it.img, it.ends, None)));
        }
        Self(entries)
    }

    /// Works out the entries of these tokens afresh.
    pub(super) fn renew(&mut self, tokens: &[TokenRef]) {
        for token in tokens {
            let start = self.0.partition_point(|entry| entry.token < token.id);
            let end = self.0.partition_point(|entry| entry.token <= token.id);
            self.0.splice(start..end, Self::of(&[*token]).0);
        }
    }

    pub(crate) fn work_of(&self, token: TokenId) -> Option<(&Engagement, WorkProgress)> {
        let first = self.0.get(self.0.partition_point(|entry| entry.token < token))?;
        Some((first, first.progress.filter(|_| first.token == token)?))
    }

    /// The next thing to end, and how long until it does.
    pub(crate) fn next(&self, now: Turn) -> Option<(&Engagement, Turns)> {
        let waits = self.0.iter().filter_map(|entry| Some((entry, entry.until?.since(now))));
        waits.min_by_key(|(_, wait)| *wait)
    }
}
