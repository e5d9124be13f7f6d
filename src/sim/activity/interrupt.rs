//! Interrupts workers with what they themselves perceive.

use bevy::prelude::*;

use super::{ActivityChange, Job, Workers, lifecycle, workers};
use crate::{
    rules::{
        activity::{Activity, Cause, Interruption, Nearness, Awareness},
        names::{self, sentence},
        sight::Sight,
        token::Side,
        wording::{News, Reader},
    },
    sim::tokens::TokenHandle,
};

pub(super) fn look_around(world: &mut World, query: &mut Workers<'static>) {
    let workers = workers(world, query);
    let mut alarms = Vec::new();
    for &worker in &workers {
        let job = Job::of(world, worker).filter(|job| !job.token.is_down());
        // So does work that the rules no longer define.
        let Some(job) = job else {
            lifecycle::stop(world, worker);
            continue;
        };
        if job.work.is_asking() && !job.token.is_owned() {
            lifecycle::set_aside(world, worker);
            continue;
        }
        let (awareness, mut news) = job.survey();
        if news.iter().any(|reason| !job.work.muted.contains(&reason.cause)) {
            let sleepers = workers.iter().filter_map(|other| Job::of(world, *other));
            alarms.extend(sleepers.filter_map(|sleeper| job.wakes(sleeper)));
        }
        news.extend(job.check_needs().err().map(|lack| Interruption::new(Cause::Obstacle, lack)));
        if job.work.awareness.as_ref() != Some(&awareness) {
            worker.edit::<Activity>(world).awareness = Some(awareness);
        }
        raise(world, worker, news);
    }
    for (sleeper, alarm) in alarms {
        raise(world, sleeper, vec![alarm]);
    }
}

impl Job<'_> {
    /// What the worker knows of now, and what of that is new to it.
    fn survey(self) -> (Awareness, Vec<Interruption>) {
        let (token, mut news) = (self.token, Vec::new());
        let before = self.work.awareness.clone().unwrap_or_default();
        let hp = token.hp();
        if hp.zip(before.hp).is_some_and(|(now, before)| now < before) {
            news.push(Interruption::new(Cause::Hurt, format!("{} is hurt", token.name)));
        }
        let mut awareness = Awareness { foes: default(), hp, asking: before.asking };
        for (foe, sight) in token.perceived_foes() {
            let hexes = token.position().hex.unsigned_distance_to(foe.position().hex);
            let near = if hexes <= self.rules().work.near { Nearness::Near } else { Nearness::Far };
            let known = before.foes.get(&foe.id).copied();
            if known.is_none() {
                let (away, how) = (
                    token.map().grid.scale.length(hexes),
                    if sight == Sight::Seen { "sees" } else { "senses" },
                );
                let text = token.news_of(foe, "something", |who| {
                    format!("{} {how} {who}, {away} away", token.name)
                });
                news.push(Interruption::new(Cause::FoeNoticed, text));
            }
            if near == Nearness::Near && known != Some(near) {
                let text = token.news_of(foe, "something", |who| format!("{who} is near"));
                news.push(Interruption::new(Cause::FoeNear, text));
            }
            awareness.foes.insert(foe.id, known.map_or(near, |known| known.max(near)));
        }
        // What is there when the work starts is no interruption.
        (awareness, if self.work.awareness.is_some() { news } else { Vec::new() })
    }

    /// The interruption that this worker's alarm gives another, if it reaches them.
    fn wakes(self, sleeper: Job) -> Option<(TokenHandle, Interruption)> {
        let (watcher, other) = (self.token, sleeper.token);
        let (here, there) = (watcher.position(), other.position());
        let reach = watcher.map().grid.scale.hexes_in(self.def.alarm?);
        let called = &self.work.params.strings;
        let is_reached = sleeper.def.asleep
            && other.id != watcher.id
            && !watcher.is_gm_hidden()
            && other.get::<Side>().disposition == watcher.get::<Side>().disposition
            && (called.is_empty()
                || called.iter().any(|it| names::matches(it, other.name.as_str())))
            && here.map == there.map
            && here.hex.unsigned_distance_to(there.hex) <= reach
            && watcher.has_line(here.hex, there.hex);
        let alarm = || other.news_of(watcher, "someone", |who| format!("{who} raises the alarm"));
        is_reached.then(|| (other.handle(), Interruption::new(Cause::Alarm, alarm())))
    }
}

/// Adds reasons to a worker's question. A token that nobody owns sets its work aside instead.
pub(crate) fn raise(world: &mut World, worker: TokenHandle, mut reasons: Vec<Interruption>) {
    let Some(job) = Job::of(world, worker) else { return };
    let asking = job.work.interruptions();
    let is_blocked = asking.iter().any(|reason| reason.cause == Cause::Obstacle);
    for reason in &mut reasons {
        for text in [&mut reason.text].into_iter().chain(&mut reason.others.truth) {
            *text = sentence(text) + ".";
        }
    }
    reasons.retain(|reason| match reason.cause {
        Cause::Obstacle => !is_blocked,
        cause => !job.work.muted.contains(&cause) && !asking.contains(reason),
    });
    if reasons.is_empty() {
        return;
    }
    let (is_owned, id) = (job.token.is_owned(), job.work.id.clone());
    let [told, truth] = [Reader::Player(None), Reader::Gm].map(|reader| {
        let texts: Vec<&str> = reasons.iter().map(|it| it.others.read(&it.text, reader)).collect();
        format!("{} is interrupted: {}.", job.token.name, texts.join(" ").trim_end_matches('.'))
    });
    worker.tell(world, News::new(told, truth));
    ActivityChange::Interrupted(reasons.clone()).announce(world, worker, &id);
    if is_owned {
        worker.edit::<Activity>(world).awareness.get_or_insert_default().asking.extend(reasons);
    } else {
        lifecycle::set_aside(world, worker);
    }
}
