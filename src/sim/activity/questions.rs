//! Interrupts workers with what they themselves perceive: the questions that halt the clock, and
//! their answers.

use Answer::{Continue, Ignore, Stop};
use bevy::prelude::*;
use serde::Serialize;

use super::steps::StepTrial;
use super::{ActivityChange, Job, Workers, lifecycle, workers};
use crate::rules::activity::{Awareness, Interruption, Nearness};
use crate::rules::journey::Mode;
use crate::rules::names;
use crate::rules::names::sentence;
use crate::rules::wording::{News, Reader};
use crate::sim::clock::{Halt, is_halted};
use crate::sim::dice::{Dice, Redo};
use crate::sim::party::{PartyRef, as_party, party_mut};
use crate::sim::prelude::*;
use crate::sim::sight::suspected_foes;
use crate::sim::tokens::handle::wanted_of;

pub(super) fn look_around(world: &mut World, query: &mut Workers) {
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
        let hint = suspected_foes(token).pop();
        if let Some((_, sense)) = hint.filter(|_| !before.suspects) {
            let text = format!("{} tells {} that something is near", sense, token.name);
            news.push(Interruption::new(Cause::FoeNoticed, text));
        }
        let mut awareness =
            Awareness { foes: default(), suspects: hint.is_some(), hp, asking: before.asking };
        for (foe, sight) in token.perceived_foes() {
            let hexes = token.hex().unsigned_distance_to(foe.hex());
            let near = if hexes <= self.rules().work.near { Nearness::Near } else { Nearness::Far };
            let known = before.foes.get(&foe.id).copied();
            if known.is_none() {
                let away = token.map().grid.scale.length(hexes);
                let how = if sight == Sight::Seen { "sees" } else { "senses" };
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

/// An open question, as a player is shown it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Question {
    #[serde(skip)]
    pub(crate) asker: TokenId,
    /// The party asks as one, through its navigator.
    #[serde(skip)]
    pub(crate) is_partys: bool,
    pub(crate) token: Ident,
    pub(crate) phrase: String,
    pub(crate) reasons: Vec<Interruption>,
}

impl Question {
    pub(crate) fn of(token: TokenRef, viewer: &Viewer) -> Option<Self> {
        let job = Job::current(token).filter(|job| job.work.is_asking())?;
        let reader = viewer.reader(token.world);
        let reasons = job.work.interruptions().iter().map(|it| it.as_read_by(reader)).collect();
        let (asker, phrase) = (token.id, job.def.question());
        Some(Self { asker, is_partys: false, token: token.name.clone(), phrase, reasons })
    }

    pub(crate) fn of_party(party: PartyRef, viewer: &Viewer) -> Option<Self> {
        party.asking.first()?;
        let asker = party.guide().or(party.members().next())?.id;
        let phrase = match party.mode {
            _ if party.parley.is_some() => "What do you do?",
            Mode::Travelling => "Stop travelling?",
            _ => "Stop and see to it?",
        };
        let (token, reasons) = (party.label().into(), party.reasons_for(viewer));
        Some(Self { asker, is_partys: true, token, phrase: phrase.into(), reasons })
    }

    /// The party that asks it, if one does.
    pub(crate) fn party<'w>(&self, world: &'w World) -> Option<PartyRef<'w>> {
        PartyRef::with(TokenRef::of(world, self.asker).filter(|_| self.is_partys)?)
    }

    /// Whether it is this viewer's to read and to answer.
    fn is_for(&self, viewer: &Viewer, world: &World) -> bool {
        match self.party(world) {
            Some(party) => party.witnesses().any(|member| viewer.plays(member)),
            None => TokenRef::of(world, self.asker).is_some_and(|token| viewer.plays(token)),
        }
    }

    /// Those that are this viewer's, in the viewer's words and in the order in which they are answered.
    pub(crate) fn open_for(world: &World, viewer: &Viewer) -> Vec<Self> {
        if !is_halted(world) {
            return Vec::new();
        }
        let workers = TokenRef::whose(world, |_: &Activity| true);
        let own = workers.into_iter().filter_map(|worker| Self::of(worker, viewer));
        let all = PartyRef::all(world).filter_map(|party| Self::of_party(party, viewer)).chain(own);
        all.filter(|question| question.is_for(viewer, world)).collect()
    }
}

pub(super) fn halt_clock(world: &mut World, query: &mut Workers) {
    let first =
        workers(world, query).into_iter().find_map(|it| Question::of(it.read(world), &Viewer::Gm));
    let why = PartyRef::all(world)
        .find_map(|it| Question::of_party(it, &Viewer::Gm))
        .or(first)
        .map(|question| {
            format!(
                "{} asks \"{}\"; answer stop, continue or ignore",
                question.token, question.phrase
            )
        });
    let is_held = why.is_none() && PartyRef::all(world).any(|it| !it.rulings.is_empty());
    let wanted = world.resource::<Dice>().typed.wanted.as_ref();
    *world.resource_mut() = if let Some(wanted) = wanted {
        let why = format!("{0} waits for its dice: roll {0} FACE… gives them", wanted.purpose);
        Halt::for_dice(why, wanted.redo == Some(Redo::Turn), |world, viewer| {
            wanted_of(world, viewer).is_some() || !Question::open_for(world, viewer).is_empty()
        })
    } else if is_held {
        Halt::for_ruling()
    } else {
        Halt::new(why, |world, viewer| !Question::open_for(world, viewer).is_empty())
    };
}

commands! {
    /// Answers your first open question, that token's, or all of yours.
    GiveAnswer: Anyone, "answer stop|continue|ignore [TOKEN|all]" => give_answer {
        answer: Answer = choice("the answer", [("stop", Stop), ("continue", Continue), ("ignore", Ignore)]),
        whose: Option<Ident> = token().optional(),
    }
}

impl GiveAnswer {
    pub(crate) fn to_all(answer: Answer) -> Self {
        Self { answer, whose: Some("all".into()) }
    }
}

/// What the party does when its question is answered with [`Answer::Stop`], which travel says.
#[derive(Resource)]
pub(crate) struct OnPartyStop(pub(crate) fn(&mut World, &Viewer));

/// An answer to the question that an interruption opens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
pub enum Answer {
    /// Sets the work, or the journey, aside.
    Stop,
    /// Goes on.
    Continue,
    /// Goes on, and is not asked about that kind of thing again.
    Ignore,
}

fn give_answer(command: GiveAnswer, world: &World, issuer: &Viewer) -> Planned {
    let GiveAnswer { answer, whose } = command;
    let mut questions = Question::open_for(world, issuer);
    match whose {
        None => questions.truncate(1),
        Some(name) if questions.iter().any(|question| question.token == name) => {
            questions.retain(|question| question.token == name);
        }
        Some(name) if name.is("all") => {}
        Some(name) => return not_now(format!("{name} has no open question")),
    }
    if questions.is_empty() {
        return not_now("no question is open");
    }
    let mut askers = Vec::new();
    let issuer = issuer.clone();
    let parties = Vec::from_iter(
        questions.extract_if(.., |it| it.is_partys).filter_map(|it| Some(it.party(world)?.id)),
    );
    for token in questions.iter().filter_map(|question| TokenRef::of(world, question.asker)) {
        if answer != Stop {
            check_can_go_on(token)?;
        }
        askers.push(token.handle());
    }
    change(move |world| {
        askers.into_iter().for_each(|token| settle_question(world, token, answer));
        for party in parties {
            as_party(world, party, |world| settle_party_question(world, answer, &issuer));
        }
    })
}

/// An obstacle is looked at afresh, as someone may have lit a torch since.
fn check_can_go_on(token: TokenRef) -> Result<(), Refusal> {
    let Some(job) = Job::current(token) else { return Ok(()) };
    if job.work.interruptions().iter().all(|reason| reason.cause != Cause::Obstacle) {
        return Ok(());
    }
    job.check_needs().and_then(|()| StepTrial::next_turn(job).map(drop)).map_err(|lack| {
        Refusal::NotNow(format!("{}'s work can only be set aside: {lack}", token.name))
    })
}

fn settle_question(world: &mut World, token: TokenHandle, answer: Answer) {
    if answer == Answer::Stop {
        return lifecycle::set_aside(world, token);
    }
    let mut work = token.edit::<Activity>(world);
    let reasons = std::mem::take(&mut work.awareness.get_or_insert_default().asking);
    if answer == Answer::Ignore {
        mute(&mut work.muted, &reasons);
    }
}

fn settle_party_question(world: &mut World, answer: Answer, issuer: &Viewer) {
    let party = &mut *party_mut(world);
    let reasons = std::mem::take(&mut party.asking);
    match answer {
        Continue => {}
        Ignore => mute(&mut party.muted, &reasons),
        Stop => world.resource::<OnPartyStop>().0(world, issuer),
    }
}

fn mute(muted: &mut Vec<Cause>, reasons: &[Interruption]) {
    for reason in reasons {
        if reason.cause != Cause::Obstacle && !muted.contains(&reason.cause) {
            muted.push(reason.cause);
        }
    }
}
