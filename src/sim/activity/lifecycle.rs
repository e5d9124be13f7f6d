//! Taking work up and putting it down, and what a host is told of that. Every start and every end
//! of work goes through here.

use bevy::prelude::*;

use super::steps::StepTrial;
use super::turn::end_early;
use super::{Flow, Job};
use crate::rules::activity::{ActivityDef, Awareness, Backlog, Interruption, Params, Span, Until};
use crate::sim::clock::{Stride, unsettle};
use crate::sim::ecs::announce;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

/// The work that starting `def` would take up: the same work from the backlog, or else new work.
pub(crate) fn prepare(token: TokenRef, def: &ActivityDef, mut params: Params) -> Activity {
    params.span = def.lasts.map(|usual| params.span.unwrap_or(usual));
    let mut work = Activity::new(def.id.clone(), params, def.moves);
    let job = Job { token, work: &work, def };
    if let Some(recipe) = job.recipe() {
        let recipe = recipe.clone();
        work.moves = Moves(recipe.moves.0.saturating_mul(job.batches()));
        let mut stock = token.get::<Inventory>().iter();
        let first = stock.find(|(_, stack)| recipe.stock.contains(&stack.item));
        work.params.slot = work.params.slot.or(first.map(|(slot, _)| slot));
    }
    let searchers =
        PartyRef::around(token).filter(|it| it.rules.journey.search.as_ref() == Some(&def.id));
    if let Some(turns) = searchers.and_then(PartyRef::time_to_cross) {
        work.moves = Moves::PER_TURN.over(turns);
    }
    if let Some(Span::For(turns)) = work.params.span {
        work.moves = Moves::PER_TURN.over(turns);
    }
    work.moves_left = work.moves;
    let backlog = token.get::<Backlog>();
    refreshed(token, backlog.position(&work).map_or(work, |at| backlog.0[at].clone()))
}

/// Work that lasts until dawn is measured from the moment that it is taken up.
pub(super) fn refreshed(token: TokenRef, mut work: Activity) -> Activity {
    if work.params.span == Some(Span::UntilDawn) {
        let dawn = token.rules().daylight.dawn;
        work.moves =
            Moves::PER_TURN.over(token.world.resource::<Clock>().time_of_day().until(dawn));
        work.moves_left = work.moves;
    }
    work
}

/// Refuses work that the token cannot do as things stand.
pub(crate) fn check_possible(token: TokenRef, work: &Activity) -> Result<(), Refusal> {
    let job = Job::new(token, work)?;
    let refuse = |lack| job.cannot_start(lack);
    token.check_standing()?;
    job.check_needs().map_err(refuse)?;
    if let Some(ending) = job.due_ending() {
        return Err(refuse(match ending.until() {
            Until::NoneNearby(deed) => format!("there is nothing to {deed} nearby"),
            Until::Reaches(path, goal) => format!("{path} has reached {goal}"),
            Until::Arrival => "the party has arrived".into(),
            Until::RunsOut(item) => format!("there is no {item}"),
        }));
    }
    // What only the finish takes may still be found while new work is under way.
    let is_resumed = token.get::<Backlog>().position(work).is_some();
    if is_resumed {
        StepTrial::next_turn(job).map(drop).map_err(refuse)
    } else {
        StepTrial::new(job).run_all(&job.def.on_turn).map_err(refuse)
    }
}

/// Refuses to take a token from its work if the work forbids it, or if progress would be lost.
/// `next` is the work that it turns to.
pub(crate) fn check_free(token: TokenRef, next: Option<&Activity>) -> Result<(), Refusal> {
    let Some(job) = Job::current(token) else { return Ok(()) };
    let makes_room = next.is_some_and(|next| token.get::<Backlog>().position(next).is_some());
    if !job.def.abortable {
        not_now(format!("{} is {}, which cannot be cancelled", token.name, job.def.doing()))
    } else if job.def.suspendable && is_backlog_full(token) && !makes_room {
        not_now(format!("{}'s backlog is full: forget an entry, or stop this work", token.name))
    } else {
        Ok(())
    }
}

fn is_backlog_full(token: TokenRef) -> bool {
    token.get::<Backlog>().0.len() >= token.rules().work.backlog
}

/// Takes up work, after setting aside any other.
pub(crate) fn begin(world: &mut World, token: TokenHandle, work: Activity) {
    let mut backlog = token.edit::<Backlog>(world);
    let resumed = backlog.position(&work).map(|at| backlog.0.remove(at));
    set_aside(world, token);
    let Ok(job) = Job::new(token.read(world), &work) else { return };
    let (def, doing, stall) = (job.def.clone(), job.describe(), job.stall());
    let now = world.resource::<Clock>().now();
    let held =
        def.holds.iter().map(|def| ActiveEffect { held: true, ends: None, ..def.starting(now) });
    if !def.holds.is_empty() {
        token.edit::<ActiveEffects>(world).0.extend(held);
    }
    world.entity_mut(token.entity).insert(work);
    let (how, change) = match resumed {
        Some(_) => ("resumes", ActivityChange::Resumed),
        None => ("starts", ActivityChange::Started),
    };
    change.announce(world, token, &def.id);
    token.log(world, format_args!("{how} {doing}"));
    if stall.is_some() {
        token.log(world, "has a speed of 0, and makes no progress");
    }
    if def.relieves {
        relieve_companions(world, token, &def.id);
    }
    note_change_of_work(world);
}

fn relieve_companions(world: &mut World, token: TokenHandle, id: &Ident) {
    let relief = token.read(world);
    let is_relieved = |other: &TokenRef| {
        other.id != relief.id
            && other.try_get::<Activity>().is_some_and(|work| work.id == *id)
            && other.get::<Side>() == relief.get::<Side>()
            && other.map_id() == relief.map_id()
    };
    let relieved = handles(TokenRef::all(world).filter(is_relieved));
    relieved.into_iter().for_each(|other| end_early(world, other, Flow::Finish));
}

/// Removes the work and the effects that it holds, and says what it was.
fn put_down(world: &mut World, token: TokenHandle) -> Option<(Activity, String)> {
    let worker = TokenRef::of(world, token.id)?;
    let id = &worker.try_get::<Activity>()?.id;
    let doing = Job::current(worker).map_or_else(|| id.to_string(), Job::describe);
    if worker.get::<ActiveEffects>().0.iter().any(|effect| effect.held) {
        token.edit::<ActiveEffects>(world).0.retain(|effect| !effect.held);
    }
    note_change_of_work(world);
    Some((world.entity_mut(token.entity).take::<Activity>()?, doing))
}

/// Held effects have come or gone, so tomorrow will not be like today and sight may have changed.
fn note_change_of_work(world: &mut World) {
    world.resource_mut::<Stride>().break_routine();
    unsettle(world);
}

/// Cancels the work, if there is any. Its progress is kept if it is suspendable.
pub(crate) fn set_aside(world: &mut World, token: TokenHandle) {
    let is_suspendable = Job::of(world, token).is_some_and(|job| job.def.suspendable);
    let Some((work, doing)) = put_down(world, token) else { return };
    let is_kept = is_suspendable && !is_backlog_full(token.read(world));
    let change = if is_kept { ActivityChange::SetAside } else { ActivityChange::Stopped };
    change.announce(world, token, &work.id);
    if !is_suspendable {
        token.log(world, format_args!("gives up {doing}"));
    } else if !is_kept {
        token.log(world, format_args!("gives up {doing}: the backlog is full"));
    } else {
        let mut backlog = token.edit::<Backlog>(world);
        // A handler may have changed the parameters into those of an entry.
        backlog.0.retain(|entry| !entry.is_same_work(&work));
        backlog.0.push(Activity { awareness: None, ..work });
        token.log(world, format_args!("sets aside {doing}"));
    }
}

/// Ends the work with no result and no backlog.
pub(crate) fn stop(world: &mut World, token: TokenHandle) {
    if let Some((work, doing)) = put_down(world, token) {
        ActivityChange::Stopped.announce(world, token, &work.id);
        token.log(world, format_args!("stops {doing}"));
    }
}

pub(super) fn finish(world: &mut World, token: TokenHandle, follow_up: Option<Ident>) {
    let Some((done, doing)) = put_down(world, token) else { return };
    ActivityChange::Finished.announce(world, token, &done.id);
    // The night's round of sleep and watches would fill the log.
    if PartyRef::around(token.read(world)).is_none_or(|party| party.shift.is_none()) {
        token.log(world, format_args!("finishes {doing}"));
    }
    let (worker, rules) = (token.read(world), world.resource::<Rules>());
    let Some(def) = follow_up.and_then(|id| rules.activity(&id).ok()) else { return };
    let mut next = prepare(worker, def, Params { span: None, ..done.params });
    // Carried over, or a foe that appears on this very turn would count as known.
    next.awareness = done.awareness.map(|awareness| Awareness { asking: Vec::new(), ..awareness });
    match check_possible(worker, &next) {
        Ok(()) => begin(world, token, next),
        Err(refusal) => token.tell(world, format_args!("{refusal}.")),
    }
}

impl<'w> PartyRef<'w> {
    pub(crate) fn is_on_the_road(self, member: TokenRef) -> bool {
        member.try_get::<Activity>().is_some_and(|work| work.id == self.rules.journey.activity)
    }

    /// The work that a member's player has chosen: not the road, nor its duty in a shift of the night.
    pub(crate) fn own_work(self, member: TokenRef<'w>, shift: Option<usize>) -> Option<Job<'w>> {
        let duty = shift.and_then(|shift| self.duty(member.id, shift));
        Job::current(member).filter(|job| {
            !self.is_on_the_road(member) && duty.is_none_or(|it| it.activity != job.work.id)
        })
    }

    /// Refuses to take another player's token from its work.
    pub(crate) fn check_others_free(self, issuer: &Viewer) -> Result<(), Refusal> {
        let mut others = self.standing().filter(|member| issuer.must_leave_alone(*member));
        others.find_map(|member| self.own_work(member, self.shift)).map_or(Ok(()), still_at)
    }
}

pub(crate) fn still_at(Job { token, def, .. }: Job) -> Result<(), Refusal> {
    not_now(format!("{} is still {}, which is for its player to stop", token.name, def.doing()))
}

/// A token took up work, put it down or was interrupted in it.
#[derive(Message, Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub struct ActivityChanged {
    /// The worker.
    pub token: Entity,
    /// The id of the work's definition.
    pub activity: Ident,
    /// When it happened. The clock may have gone further since.
    pub turn: Turn,
    /// What happened.
    pub change: ActivityChange,
}

/// What happened to a piece of work.
#[derive(Clone, Debug, PartialEq, Reflect)]
#[non_exhaustive]
pub enum ActivityChange {
    /// It is new.
    Started,
    /// It was taken from the backlog.
    Resumed,
    /// A token with an owner now waits for an [`Answer`](super::Answer), and the clock with it.
    /// Any other sets the work aside.
    Interrupted(Vec<Interruption>),
    /// It went into the backlog, with its progress.
    SetAside,
    /// It ended with no result, and its progress is lost.
    Stopped,
    /// It ended with its result.
    Finished,
}

/// Work ends with its worker.
pub(crate) fn announce_despawn(
    despawn: On<Despawn, Activity>,
    (workers, clock): (Query<&Activity>, Res<Clock>),
    mut messages: MessageWriter<ActivityChanged>,
) {
    let (token, turn, change) = (despawn.entity, clock.now(), ActivityChange::Stopped);
    if let Ok(work) = workers.get(token) {
        messages.write(ActivityChanged { token, activity: work.id.clone(), turn, change });
    }
}

impl ActivityChange {
    pub(super) fn announce(self, world: &mut World, worker: TokenHandle, activity: &Ident) {
        let (activity, turn) = (activity.clone(), world.resource::<Clock>().now());
        announce(world, ActivityChanged { token: worker.entity, activity, turn, change: self });
    }
}
