//! The questions that halt the clock, and their answers.

use bevy::prelude::*;
use serde::Serialize;

use super::{Job, Workers, lifecycle, steps::Draft, workers};
use crate::{
    rules::{
        activity::{Activity, Cause, Interruption},
        names::Ident,
        quest::Quest,
        token::TokenId,
    },
    sim::{
        clock::Upkeep,
        command::{Access, Args, Planned, Refusal, Verb, change},
        tokens::{TokenHandle, TokenRef},
        travel::{PartyRef, news},
        viewer::Viewer,
    },
};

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
        let reasons = job
            .work
            .interruptions()
            .iter()
            .map(|it| it.as_read_by(viewer.reader(token.world)))
            .collect();
        Some(Self {
            asker: token.id,
            is_partys: false,
            token: token.name.clone(),
            phrase: job.def.question(),
            reasons,
        })
    }

    fn of_party(world: &World, viewer: &Viewer) -> Option<Self> {
        PartyRef::find(world)?.question(viewer)
    }

    /// Whether it is this viewer's to read and to answer.
    fn is_for(&self, viewer: &Viewer, world: &World) -> bool {
        match PartyRef::find(world).filter(|_| self.is_partys) {
            Some(party) => party.witnesses().any(|member| viewer.plays(member)),
            None => TokenRef::of(world, self.asker).is_some_and(|token| viewer.plays(token)),
        }
    }

    /// Every open question as the GM reads it, in the order in which they are answered.
    #[cfg(feature = "gui")]
    pub(crate) fn all(world: &World) -> Vec<Self> {
        Self::open_for(world, &Viewer::Gm)
    }

    /// Whether the clock waits for this viewer: for an answer, or at the end of the game.
    pub(crate) fn is_any_for(world: &World, viewer: &Viewer) -> bool {
        let is_over = || {
            world
                .get_resource::<Quest>()
                .and_then(|it| it.ending.as_ref())
                .is_some_and(|it| !it.is_read)
        };
        world.resource::<Upkeep>().halted.is_some()
            && (viewer.is_gm() || is_over() || !Self::open_for(world, viewer).is_empty())
    }

    /// Those that are this viewer's, in the words that the viewer may have.
    pub(crate) fn open_for(world: &World, viewer: &Viewer) -> Vec<Self> {
        if world.resource::<Upkeep>().halted.is_none() {
            return Vec::new();
        }
        let all = Self::of_party(world, viewer).into_iter().chain(
            TokenRef::whose(world, |_: &Activity| true)
                .into_iter()
                .filter_map(|it| Self::of(it, viewer)),
        );
        all.filter(|question| question.is_for(viewer, world)).collect()
    }
}

pub(super) fn halt_clock(world: &mut World, query: &mut Workers<'static>) {
    let first =
        workers(world, query).into_iter().find_map(|it| Question::of(it.read(world), &Viewer::Gm));
    world.resource_mut::<Upkeep>().halted =
        Question::of_party(world, &Viewer::Gm).or(first).map(|question| {
            format!(
                "{} asks \"{}\"; answer stop, continue or ignore",
                question.token, question.phrase
            )
        });
}

pub(super) const VERBS: &[Verb] = &[Verb {
    usage: "answer stop|continue|ignore [TOKEN|all]",
    summary: "Answers your first open question, that token's, or all of yours.",
    access: Access::Anyone,
    plan: answer,
}];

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

fn answer(world: &World, args: &mut Args) -> Planned {
    use Answer::{Continue, Ignore, Stop};
    let answer =
        args.choice("the answer", [("stop", Stop), ("continue", Continue), ("ignore", Ignore)])?;
    let mut questions = Question::open_for(world, args.issuer);
    let named = args.peek().map(Ident::from);
    match named {
        None => questions.truncate(1),
        Some(name) if questions.iter().any(|question| question.token == name) => {
            args.word("the token")?;
            questions.retain(|question| question.token == name);
        }
        Some(_) if args.keyword("all") => {}
        Some(name) => return Err(Refusal::NotNow(format!("{name} has no open question"))),
    }
    if questions.is_empty() {
        return Err(Refusal::NotNow("no question is open".into()));
    }
    let mut askers = Vec::new();
    let issuer = args.issuer.clone();
    let is_partys = questions.extract_if(.., |question| question.is_partys).count() > 0;
    for token in questions.iter().filter_map(|question| TokenRef::of(world, question.asker)) {
        if answer != Stop {
            check_can_go_on(token)?;
        }
        askers.push(token.handle());
    }
    change(move |world| {
        askers.into_iter().for_each(|token| settle_question(world, token, answer));
        if is_partys {
            news::answer(world, answer, &issuer);
        }
    })
}

/// An obstacle is looked at afresh, as someone may have lit a torch since.
fn check_can_go_on(token: TokenRef) -> Result<(), Refusal> {
    let Some(job) = Job::current(token) else { return Ok(()) };
    if job.work.interruptions().iter().all(|reason| reason.cause != Cause::Obstacle) {
        return Ok(());
    }
    job.check_needs().and_then(|()| Draft::next_turn(job).map(drop)).map_err(|lack| {
        Refusal::NotNow(format!("{}'s work can only be set aside: {lack}", token.name))
    })
}

fn settle_question(world: &mut World, token: TokenHandle, answer: Answer) {
    if answer == Answer::Stop {
        return lifecycle::set_aside(world, token);
    }
    let mut work = token.edit::<Activity>(world);
    let reasons = std::mem::take(&mut work.vigil.get_or_insert_default().asking);
    if answer == Answer::Ignore {
        mute(&mut work.muted, &reasons);
    }
}

pub(crate) fn mute(muted: &mut Vec<Cause>, reasons: &[Interruption]) {
    for reason in reasons {
        if reason.cause != Cause::Obstacle && !muted.contains(&reason.cause) {
            muted.push(reason.cause);
        }
    }
}
