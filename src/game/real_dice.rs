//! Dice that people roll themselves: the commands `ask` and `roll`.
//!
//! No system waits for a die. One that is asked for and missing is thrown as usual and noted as
//! wanted. Then the command or the stride that needed it is taken back, to be done again once the
//! faces are there. The seeded dice go back with it, so it gets as far as that roll in the same way.

use bevy::prelude::*;
use itertools::Itertools;
use serde::Serialize;
use serde_json::json;

use super::{parse, plan};
use crate::rules::dice::{Die, FaceSource};
use crate::rules::montage::procedure::{NAVIGATION, Outcome, When};
use crate::rules::names::{self, did_you_mean};
use crate::sim::clock::{
    Stride, Strider, advance_while, settle, take_stride, waits_for, waits_for_dice,
};
use crate::sim::command::{Command, Plan, Reply};
use crate::sim::dice::purpose::*;
use crate::sim::dice::{Dice, Redo, TypedDice, Wanted};
use crate::sim::log::Log;
use crate::sim::prelude::*;
use crate::sim::snapshot::State;
use crate::sim::tokens::handle::wanted_of;
use crate::sim::travel::rulings::overrule;

/// The most faces that can be set in advance for one purpose.
const MAX_FACES: usize = 1_000;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Strider(stride_until_a_die_is_wanted));
    Verbs::add(app, VERBS);
}

commands! {
    /// Has the game stop and ask for the dice of that purpose, or of all, in place of rolling them.
    AskForDice: Gm, "ask PURPOSE|all true|false" => ask { purpose: Ident = name("the purpose"), is_on: bool = switch() }
    /// Gives the faces that are asked for, or with none has the game roll them. From the GM, it also
    /// overrules a roll that has not taken effect, or sets the next.
    GiveFaces: Anyone, "roll PURPOSE [FACE…]" => roll { purpose: Ident = name("the purpose"), faces: Vec<u32> = count("a face").many() }
}

/// Each purpose that these rules have a roll for, with the largest die that it can take.
pub(crate) fn purposes(rules: &Ruleset) -> Vec<(String, Die)> {
    let (travel, largest) = (&rules.travel, |dice: Vec<Die>| dice.into_iter().max());
    let checks =
        travel.all_checks().filter(|check| check.when != When::Never).filter_map(|check| {
            let amounts = check.rows.iter().filter_map(|row| match &row.brings {
                Outcome::Gain(_, amount) | Outcome::Lose(_, amount) => Some(amount),
                _ => None,
            });
            Some((
                check.id.clone(),
                check.dice.iter().chain(amounts).flat_map(|it| it.dice()).max()?,
            ))
        });
    let can_stray = travel.own_check(NAVIGATION).when != When::Never;
    let others = [
        (TABLE, travel.tables.iter().flat_map(|it| it.own_dice().dice()).max()),
        (REACTION, largest(rules.journey.reactions.dice.dice())),
        (DIRECTION, can_stray.then_some(Die::D6)),
        (PACE, travel.paces.iter().filter_map(|pace| Some(pace.hex_roll?.die)).max()),
        (FORAGE, Some(Die::D20)),
        (SKILL, Some(Die::D20)),
        (SAVE, Some(Die::D20)),
        (ATTACK, Some(Die::D20)),
        (DAMAGE, Some(Die::D100)),
    ];
    let others = others.into_iter().filter_map(|(id, die)| Some((id.to_owned(), die?)));
    checks.chain(others).unique_by(|(id, _)| id.clone()).collect()
}

fn purpose_called(world: &World, name: &Ident) -> Result<(String, Die), Refusal> {
    let all = purposes(world.resource::<Rules>());
    all.iter().find(|(id, _)| name.is(id)).cloned().ok_or_else(|| {
        let known = || all.iter().map(|(id, _)| id.as_str());
        let hint = did_you_mean(name.as_str(), known());
        format!("these rules have no roll for \"{name}\" (known: {}){hint}", known().join(", "))
            .into()
    })
}

fn typed(world: &mut World) -> &mut TypedDice {
    &mut world.resource_mut::<Dice>().into_inner().typed
}

/// A roll that the game waits for, as whoever may make it is shown it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct DiceRequest {
    pub(crate) purpose: String,
    pub(crate) about: String,
    /// The sides of each die.
    pub(crate) dice: Vec<u32>,
    /// The player whose roll it is, unless it is the GM's.
    pub(crate) player: Option<Ident>,
}

impl DiceRequest {
    pub(crate) fn of(world: &World, viewer: &Viewer) -> Option<Self> {
        let Wanted { purpose, about, dice, roller, .. } = wanted_of(world, viewer)?.clone();
        let player = roller.and_then(|id| TokenRef::of(world, id)?.owner().cloned());
        Some(Self { purpose, about, dice: dice.iter().map(|die| die.sides()).collect(), player })
    }

    /// Such as `2d6` or `d12 + d8`.
    pub(crate) fn dice_in_words(&self) -> String {
        let name = |(count, sides)| {
            if count == 1 { format!("d{sides}") } else { format!("{count}d{sides}") }
        };
        self.dice.iter().dedup_with_count().map(name).join(" + ")
    }
}

/// The reply of `roll`, and of a command that waits for its dice.
#[derive(Serialize)]
struct Rolled {
    turn: Turn,
    asking: bool,
}

impl Rolled {
    fn of(world: &World, viewer: &Viewer) -> Self {
        let turn = world.resource::<Clock>().now();
        Self { turn, asking: waits_for(world, viewer) }
    }
}

fn ask(AskForDice { purpose, is_on }: AskForDice, world: &World, _: &Viewer) -> Planned {
    let chosen = match purpose.is("all") {
        true => purposes(world.resource::<Rules>()),
        false => vec![purpose_called(world, &purpose)?],
    };
    change(move |world| {
        let (typed, chosen) = (typed(world), chosen.into_iter().map(|(id, _)| id));
        match is_on {
            true => typed.asked.extend(chosen),
            false if purpose.is("all") => typed.asked.clear(),
            false => chosen.for_each(|id| _ = typed.asked.remove(&id)),
        }
        if typed.wanted.as_ref().is_some_and(|it| !typed.asked.contains(&it.purpose)) {
            go_on(world);
        }
    })
}

fn check_faces(faces: &[u32], dice: impl IntoIterator<Item = Die>) -> Result<(), Refusal> {
    match faces.iter().zip(dice).find(|(face, die)| !die.has_face(**face)) {
        Some((face, die)) => invalid(format!("a {die} has no face {face}")),
        None => Ok(()),
    }
}

fn roll(GiveFaces { purpose, faces }: GiveFaces, world: &World, issuer: &Viewer) -> Planned {
    let request =
        DiceRequest::of(world, issuer).filter(|it| names::matches(&it.purpose, purpose.as_str()));
    let wanted = wanted_of(world, issuer).filter(|_| request.is_some()).cloned();
    let issuer = issuer.clone();
    let Some((request, wanted)) = request.zip(wanted) else {
        if !issuer.is_gm() {
            return forbidden("nobody has asked you for that roll");
        }
        let (purpose, die) = purpose_called(world, &purpose)?;
        check_faces(&faces, std::iter::repeat(die))?;
        if world.resource::<Dice>().typed.faces.get(&purpose).map_or(0, Vec::len) + faces.len()
            > MAX_FACES
        {
            return invalid(format!("{MAX_FACES} faces can be set for one purpose, at most"));
        }
        return change(move |world| {
            if faces.is_empty() {
                typed(world).faces.remove(&purpose);
            } else {
                typed(world).faces.entry(purpose.clone()).or_default().extend(faces);
                overrule(world, &purpose);
            }
            settle(world);
            Rolled::of(world, &issuer)
        });
    };
    let count = wanted.dice.len();
    if !faces.is_empty() && (faces.len() < count || faces.len() > count && !issuer.is_gm()) {
        return invalid(format!(
            "that takes {}: give a face for each die",
            request.dice_in_words()
        ));
    }
    check_faces(&faces, wanted.dice.iter().chain(wanted.dice.last().into_iter().cycle()).copied())?;
    change(move |world| {
        let dice = world.resource_mut::<Dice>().into_inner().stream("rolled on request");
        let faces = if faces.is_empty() {
            wanted.dice.iter().map(|die| dice.face(*die)).collect()
        } else {
            faces
        };
        typed(world).faces.entry(wanted.purpose).or_default().extend(faces);
        go_on(world);
        Rolled::of(world, &issuer)
    })
}

/// Does again what was taken back.
fn go_on(world: &mut World) {
    let redo = typed(world).wanted.take().and_then(|wanted| wanted.redo);
    settle(world);
    match redo {
        Some(Redo::Turn) => {
            _ = advance_while(world, world.resource::<Clock>().now().plus(Turns::ONE), |_| true)
        }
        Some(Redo::Command { seat, line }) => {
            // The game may have been edited meanwhile, so that it no longer can be done.
            let planned = Viewer::named(world, &seat).ok().and_then(|seat| {
                let command = parse(world, &Command::parse(&line).ok()??, &seat).ok()?;
                Some((plan(world, &command, &seat).ok()?, command, seat))
            });
            if let Some((Plan::Change(execute), command, seat)) = planned {
                attempt(world, &command, &seat, execute);
            }
        }
        None => {}
    }
    settle(world);
}

/// The game and the length of its log, before something that may have to be taken back.
struct Bookmark(State, usize, Stride);

impl Bookmark {
    /// None if no die can come to be wanted.
    fn of(world: &World) -> Option<Self> {
        let typed = &world.resource::<Dice>().typed;
        let may_ask = !typed.asked.is_empty() && typed.wanted.is_none();
        may_ask.then(|| {
            Self(State::of(world), world.resource::<Log>().entries.len(), *world.resource())
        })
    }

    /// Takes the game back if a die has been wanted since, and says which.
    fn go_back(&self, world: &mut World) -> Option<Wanted> {
        let wanted =
            world.resource::<Dice>().typed.wanted.clone().filter(|it| it.redo.is_none())?;
        let Self(state, lines, stride) = self;
        let is_new = |token: &TokenRef| state.tokens.iter().all(|old| old.token.id != token.id);
        for token in handles(TokenRef::all(world).filter(is_new)) {
            world.despawn(token.entity);
        }
        state.clone().lay_over(world);
        world.insert_resource(*stride);
        let mut log = world.resource_mut::<Log>();
        let written = log.entries.len().saturating_sub(*lines);
        log.take_back(written);
        Some(wanted)
    }
}

fn wait_for(world: &mut World, wanted: Wanted, redo: Redo) {
    typed(world).wanted = Some(Wanted { redo: Some(redo), ..wanted });
    settle(world);
}

/// Carries a command out, or else has it wait for the dice that it needs.
pub(super) fn attempt(
    world: &mut World,
    command: &AnyCommand,
    issuer: &Viewer,
    execute: impl FnOnce(&mut World) -> Reply,
) -> Reply {
    let before = Bookmark::of(world);
    let reply = execute(world);
    settle(world);
    let was_free = before.is_some();
    let reply = match before.and_then(|it| it.go_back(world)) {
        Some(wanted) => {
            wait_for(
                world,
                wanted,
                Redo::Command { seat: issuer.word(world), line: command.words().to_string() },
            );
            Reply::of(Rolled::of(world, issuer))
        }
        None => reply,
    };
    let is_news = was_free || command.get::<GiveFaces>().is_some();
    match DiceRequest::of(world, issuer) {
        _ if !is_news || !waits_for_dice(world) => reply,
        Some(request) => reply.and("roll", json!(request)),
        None => reply.and("waiting", true.into()),
    }
}

/// The clock stops on the turn before the roll.
fn stride_until_a_die_is_wanted(world: &mut World, end: Turn) {
    let before = Bookmark::of(world);
    take_stride(world, end);
    let eve = world.resource::<Clock>().now().plus(Turns(-1));
    let Some((mut wanted, before)) = before.and_then(|it| Some((it.go_back(world)?, it))) else {
        return;
    };
    if world.resource::<Clock>().now() < eve {
        take_stride(world, eve);
        match before.go_back(world) {
            Some(sooner) => wanted = sooner,
            None if world.resource::<Clock>().now() < eve => return,
            None => {}
        }
    }
    wait_for(world, wanted, Redo::Turn);
}
