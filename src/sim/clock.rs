//! The one clock, and the [`Tick`] schedule that it drives.
//!
//! Time moves in strides. Before each, every subject says when it next has something due; the
//! clock jumps to the earliest such turn. So a jump of N turns ends exactly where N single turns
//! do, and costs only what happens in it.

use bevy::ecs::schedule::{
    LogLevel, ScheduleBuildSettings, ScheduleConfigs, ScheduleLabel, SingleThreadedExecutor,
};
use bevy::ecs::system::ScheduleSystem;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::command::{Planned, Refusal, Verbs, change, commands, not_now};
use crate::rules::Ruleset;
use crate::rules::light::{Ambient, Daylight, Light};
use crate::rules::time::{TimeOfDay, Turn, Turns};
use crate::rules::viewer::Viewer;

pub(super) fn plugin(app: &mut App) {
    use TickSystems::{Advance, Custom, Expire, Plan, Settle, Work};
    add_ordered_schedule(app, Tick);
    add_ordered_schedule(app, Perceive);
    add_ordered_schedule(app, React);
    app.init_resource::<Clock>().init_resource::<Stride>().init_resource::<Effort>();
    app.init_resource::<Halt>().init_resource::<Unsettled>();
    app.register_type::<(Clock, Stride, Halt)>();
    app.configure_sets(Tick, (Plan, Advance, Work, Custom, Expire, Settle).chain());
    app.add_systems(Tick, (move_clock.in_set(Advance), settle.in_set(Settle)));
    Verbs::add(app, VERBS);
}

/// The schedule that runs once for each stride of the clock, and never by itself.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tick;

/// The parts of a stride, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TickSystems {
    /// Each subject calls [`Stride::stop_at`] with the next turn on which it has something due.
    Plan,
    /// The clock moves.
    Advance,
    /// Work is done for the turns that passed.
    Work,
    /// Empty, for systems of your own. [`Stride::turns`] says how much time has passed.
    Custom,
    /// Effects and lights run out.
    Expire,
    /// Sight is brought up to date, and then workers are interrupted.
    Settle,
}

/// Puts a system in [`TickSystems::Plan`]. The earliest turn wins, so their order is free.
pub(crate) fn planner<M>(
    system: impl IntoScheduleConfigs<ScheduleSystem, M>,
) -> ScheduleConfigs<ScheduleSystem> {
    system.in_set(TickSystems::Plan).ambiguous_with(TickSystems::Plan)
}

/// Brings sight up to date. It runs every frame, and after every command and stride.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Perceive;

/// Lets tokens act on what they now perceive. It runs after every command and stride.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct React;

/// The game's time.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Resource)]
pub struct Clock {
    now: Turn,
    /// The time of day at turn 0.
    opening: TimeOfDay,
}

impl Clock {
    /// A clock at turn 0, which is this time of day.
    pub fn opening_at(opening: TimeOfDay) -> Self {
        Self { now: Turn(0), opening }
    }

    /// The current turn.
    pub fn now(&self) -> Turn {
        self.now
    }

    /// The current time of day.
    pub fn time_of_day(&self) -> TimeOfDay {
        self.opening.after(Turns(self.now.0))
    }

    /// The day of the calendar, from 1. A new one starts at midnight.
    pub fn day(&self) -> i64 {
        let into_day = self.now.0 % Turns::DAY.0 + self.opening.since_midnight().0;
        self.now.0 / Turns::DAY.0 + into_day / Turns::DAY.0 + 1
    }

    /// The day as people are told it, on the clock, the cards and the journal alike. It runs from
    /// dawn to dawn, so that a night belongs to one day.
    pub(crate) fn day_in(&self, daylight: &Daylight) -> i64 {
        (self.day() - i64::from(self.time_of_day() < daylight.dawn)).max(1)
    }

    /// Today's hours of light. A season moves these, and not the hours that a party keeps.
    pub(crate) fn daylight(&self, rules: &Ruleset) -> Daylight {
        rules
            .calendar
            .season_on(self.day())
            .and_then(|season| season.daylight)
            .unwrap_or(rules.daylight)
    }

    /// The light of a map now. The moon counts if the sky is clear.
    pub(crate) fn light(&self, rules: &Ruleset, ambient: Ambient, is_clear: bool) -> Light {
        let light = self.daylight(rules).light(ambient, self.time_of_day());
        let is_moonlit = ambient == Ambient::Daylight
            && is_clear
            && rules.calendar.is_moonlit(self.day_in(&rules.daylight));
        if is_moonlit { light.min(Light::Dim) } else { light }
    }

    /// The dawn at which a day starts.
    pub(crate) fn start_of_day(&self, day: i64, daylight: &Daylight) -> Turn {
        let into_day = daylight.dawn.since_midnight().0 - self.opening.since_midnight().0;
        Turn((Turns::DAY * day.saturating_sub(1)).0).plus(Turns(into_day))
    }

    /// The moment that lies so many turns from now.
    pub(crate) fn after(&self, turns: Turns) -> Result<Turn, String> {
        let past_the_end = || format!("{} turns from now is past the end of the clock", turns.0);
        self.now.checked_add(turns).ok_or_else(past_the_end)
    }

    /// The same clock at another turn.
    pub(crate) fn at(self, now: Turn) -> Self {
        Self { now, ..self }
    }
}

/// The jump that the clock is making, or last made.
#[derive(Resource, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Resource)]
pub struct Stride {
    from: Turn,
    until: Turn,
    /// The next change of daylight.
    daily: Option<Turn>,
    /// Someone would act on a change of daylight. Otherwise only fog records it.
    is_daylight_watched: bool,
    /// The next turn that is lighter than this one. A darker one adds nothing to anyone's fog.
    lighter: Option<Turn>,
    /// Since this turn, nothing but such daily things has happened.
    quiet_since: Turn,
}

impl Stride {
    /// Ends the stride at this turn at the latest. A stride is never shorter than one turn.
    pub fn stop_at(&mut self, turn: Turn) {
        self.until = self.until.min(turn.max(self.from.plus(Turns::ONE)));
    }

    /// Says when daylight next changes, and when it is next lighter than now. Once a whole day has
    /// held nothing but such changes, further days can change nothing, and are passed over.
    pub(crate) fn expect_daylight(&mut self, change: Turn, lighter: Option<Turn>) {
        (self.daily, self.lighter) = (Some(change), lighter);
    }

    pub(crate) fn watch_daylight(&mut self) {
        self.is_daylight_watched = true;
    }

    /// Says that something happened that will not repeat tomorrow.
    pub(crate) fn break_routine(&mut self) {
        self.quiet_since = self.until;
    }

    /// How many turns the stride covers.
    pub fn turns(&self) -> Turns {
        self.until.since(self.from)
    }
}

/// Why the clock cannot move now. A higher subject sets it, in each round of [`React`].
#[derive(Resource, Default, Reflect)]
#[reflect(Resource)]
pub(crate) struct Halt {
    why: Option<String>,
    /// Whether it is for a player to end.
    #[reflect(ignore)]
    concerns: Option<fn(&World, &Viewer) -> bool>,
    /// It waits only for the GM to look at a roll, so what was under way is expected to go on.
    is_for_ruling: bool,
    /// The same for dice that are to be typed in, and whether a turn will pass once they are.
    for_dice: Option<bool>,
}

impl Halt {
    pub(crate) fn new(why: Option<String>, concerns: fn(&World, &Viewer) -> bool) -> Self {
        Self { why, concerns: Some(concerns), ..default() }
    }

    pub(crate) fn for_ruling() -> Self {
        let why =
            "a roll waits for you: ruling says what it is, and ruling show or ruling drop goes on";
        Self { why: Some(why.into()), is_for_ruling: true, ..default() }
    }

    pub(crate) fn for_dice(
        why: String,
        takes_a_turn: bool,
        concerns: fn(&World, &Viewer) -> bool,
    ) -> Self {
        Self { for_dice: Some(takes_a_turn), ..Self::new(Some(why), concerns) }
    }
}

pub(crate) fn is_halted(world: &World) -> bool {
    world.resource::<Halt>().why.is_some()
}

pub(crate) fn waits_for_ruling(world: &World) -> bool {
    world.resource::<Halt>().is_for_ruling
}

pub(crate) fn waits_for_dice(world: &World) -> bool {
    world.resource::<Halt>().for_dice.is_some()
}

/// Whether the clock waits for this viewer: for an answer, or at the end of the game.
pub(crate) fn waits_for(world: &World, viewer: &Viewer) -> bool {
    let concerns = world.resource::<Halt>().concerns;
    is_halted(world) && (viewer.is_gm() || concerns.is_some_and(|it| it(world, viewer)))
}

#[derive(Resource, Default)]
pub(crate) struct Unsettled(bool);

/// Has sight and reactions run once more, before the command or the stride is over.
pub(crate) fn unsettle(world: &mut World) {
    world.resource_mut::<Unsettled>().0 = true;
}

fn move_clock(mut clock: ResMut<Clock>, mut stride: ResMut<Stride>) {
    if !stride.is_daylight_watched {
        stride.daily = stride.lighter;
        stride.quiet_since = stride.from;
    }
    let due = stride.until;
    if let Some(daily) = stride.daily.filter(|daily| *daily < due) {
        let idle_days = (due.since(stride.from).0 - 1) / Turns::DAY.0;
        let is_routine = stride.from.since(stride.quiet_since) >= Turns::DAY && idle_days > 0;
        stride.until =
            if is_routine { stride.from.plus(Turns(idle_days * Turns::DAY.0)) } else { daily };
    } else {
        stride.break_routine();
    }
    clock.now = stride.until;
}

/// Brings everything derived up to date, and lets tokens react, until nothing more changes.
pub(crate) fn settle(world: &mut World) {
    loop {
        world.resource_mut::<Unsettled>().0 = false;
        world.run_schedule(Perceive);
        world.run_schedule(React);
        if !world.resource::<Unsettled>().0 {
            break;
        }
    }
}

/// False once a reaction has made sight stale. What reads sight then waits for the next round.
pub(crate) fn is_settled(unsettled: Res<Unsettled>) -> bool {
    !unsettled.0
}

/// The work that the clock has done for this command. It is counted, and not timed, so that a long
/// wait pauses on the same turn on every machine. A unit is about a microsecond.
#[derive(Resource, Default)]
pub(crate) struct Effort(pub(crate) u64);

impl Effort {
    /// One command's worth. Then it answers, so that nobody can hold the table up.
    const SLICE: u64 = 500_000;
    const A_STRIDE: u64 = 25;

    pub(crate) fn start(world: &mut World) {
        world.resource_mut::<Self>().0 = 0;
    }

    pub(crate) fn spend(world: &mut World, units: u64) {
        world.resource_mut::<Self>().0 += units;
    }
}

/// Advances the clock to `end`, or until something halts it.
#[doc(hidden)] // For the benchmarks, which time the clock without the history.
pub fn advance_to(world: &mut World, end: Turn) {
    Effort::start(world);
    while advance_while(world, end, |_| true).is_some() && !is_halted(world) {
        Effort::start(world);
    }
}

/// Gives the turns that are left, if this command has had its slice or waits for a roll.
pub(crate) fn advance_while(
    world: &mut World,
    end: Turn,
    goes_on: impl Fn(&World) -> bool,
) -> Option<Turns> {
    let start = world.resource::<Clock>().now;
    world.resource_mut::<Stride>().quiet_since = start;
    loop {
        let from = world.resource::<Clock>().now;
        let is_held = waits_for_ruling(world) || waits_for_dice(world);
        if from >= end || is_halted(world) && !is_held || !goes_on(world) {
            return None;
        } else if is_held || world.resource::<Effort>().0 >= Effort::SLICE {
            let owed = world.resource::<Halt>().for_dice.map_or(0, i64::from);
            return Some(Turns(end.since(from).0 - owed)).filter(|left| left.0 > 0);
        }
        world.get_resource::<Strider>().map_or(take_stride as fn(&mut World, Turn), |it| it.0)(
            world, end,
        );
    }
}

/// Takes the place of [`take_stride`] in a game, which may have to take one back.
#[derive(Resource)]
pub(crate) struct Strider(pub(crate) fn(&mut World, Turn));

/// Moves the clock to the next turn on which something is due, or to `end`.
pub(crate) fn take_stride(world: &mut World, end: Turn) {
    let from = world.resource::<Clock>().now;
    let mut stride = world.resource_mut::<Stride>();
    *stride = Stride { from, until: end, quiet_since: stride.quiet_since, ..default() };
    world.run_schedule(Tick);
    Effort::spend(world, Effort::A_STRIDE);
}

/// Whether a stride is under way: Bevy takes a schedule out of the world while it runs.
pub(crate) fn is_striding(world: &World) -> bool {
    !world.resource::<Schedules>().contains(Tick)
}

/// Refuses a command that needs the clock to be free.
pub(crate) fn ensure_running(world: &World, issuer: &Viewer) -> Result<(), Refusal> {
    match &world.resource::<Halt>().why {
        None if is_striding(world) => not_now("the clock is moving already"),
        None => Ok(()),
        Some(why) if issuer.is_gm() => not_now(why.clone()),
        Some(_) if waits_for_dice(world) => not_now("the clock waits for some dice to be rolled"),
        Some(_) if waits_for_ruling(world) => not_now("the clock waits for the GM"),
        // It may be that of a token which this player knows nothing of.
        Some(_) => not_now("the clock waits for a question to be answered"),
    }
}

commands! {
    /// Advances N turns, or fewer if a question opens. A long wait pauses, and replies with
    /// turns_left.
    PassTime: Anyone, "tick N" => tick { turns: Turns = turns() }
}

#[derive(Serialize)]
pub(crate) struct TimePassed {
    turn: Turn,
    asking: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) turns_left: Option<Turns>,
    /// The clock stands for someone else's question.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    waiting: bool,
}

fn tick(PassTime { turns }: PassTime, world: &World, issuer: &Viewer) -> Planned {
    let end = world.resource::<Clock>().after(turns)?;
    ensure_running(world, issuer)?;
    let issuer = issuer.clone();
    change(move |world| {
        let turns_left = advance_while(world, end, |_| true);
        let (turn, asking) = (world.resource::<Clock>().now, waits_for(world, &issuer));
        let waiting = turn < end && turns_left.is_none() && !asking;
        TimePassed { turn, asking, turns_left, waiting }
    })
}

/// Adds a schedule whose systems must have one fixed order, so that a game can be replayed.
/// A test holds ours to that; a host's systems only earn a warning.
fn add_ordered_schedule(app: &mut App, label: impl ScheduleLabel) {
    app.edit_schedule(label, |schedule| {
        let settings = ScheduleBuildSettings { ambiguity_detection: LogLevel::Warn, ..default() };
        schedule.set_build_settings(settings).set_executor(SingleThreadedExecutor::new());
    });
}
