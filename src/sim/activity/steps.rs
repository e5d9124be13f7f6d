//! The steps of work, and what each does. A list of them is tried on a copy of the token's numbers,
//! and carried out only if none failed.

use bevy::prelude::*;
use itertools::Itertools;

use super::{Flow, Job};
use crate::rules::activity::{Account, Ending, Ledger, Need, Step};
use crate::rules::dice::DiceExpr;
use crate::rules::inventory::Recipe;
use crate::rules::journey::Rolled;
use crate::rules::names::{listed, third_person};
use crate::rules::sight::{Condition, Conditions, Level};
use crate::sim::dice::purpose::{FORAGE, SKILL};
use crate::sim::effects::{grant_ready, remove_conditions};
use crate::sim::maps::edit_map;
use crate::sim::party::finds::find_sites;
use crate::sim::party::news::hold_for_gm;
use crate::sim::party::{PartyRef, as_party_of};
use crate::sim::prelude::*;
use crate::sim::tokens::handle::{Call, roll_check};

pub(super) const NO_SUBJECT: &str = "it needs a subject: add name NAME";

#[derive(Clone)]
pub(super) struct StepTrial<'a> {
    job: Job<'a>,
    outcome: StepEffects,
}

/// What a list of steps will do. Nothing in it can fail.
#[derive(Clone)]
pub(super) struct StepEffects {
    ledger: Ledger,
    consequences: Vec<Consequence>,
    pub(super) flow: Flow,
    pub(super) follow_up: Option<Ident>,
}

pub(super) fn ledger_of(token: TokenRef) -> Ledger {
    Ledger { stats: token.get::<Stats>().clone(), inventory: token.get::<Inventory>().clone() }
}

/// Writes only what differs, as a change of stats has the token's senses derived anew.
pub(super) fn write_ledger(world: &mut World, token: TokenHandle, ledger: Ledger) {
    let hp = StatPath::hp();
    let change = ledger.stats.get(&hp).zip(token.read(world).hp());
    // What the work itself costs is no wound.
    if let Some((now, before)) = change.filter(|(now, before)| now != before)
        && let Some(mut work) = world.get_mut::<Activity>(token.entity)
        && let Some(known) = work.awareness.as_mut().and_then(|awareness| awareness.hp.as_mut())
    {
        *known = known.saturating_add(now.saturating_sub(before));
    }
    token.edit::<Stats>(world).set_if_neq(ledger.stats);
    token.edit::<Inventory>(world).set_if_neq(ledger.inventory);
}

impl<'a> Job<'a> {
    pub(crate) fn recipe(self) -> Option<&'a Recipe> {
        let index = self.work.params.index.filter(|_| self.def.crafts())?;
        self.rules().recipes.get(index.checked_sub(1)?)
    }

    pub(crate) fn batches(self) -> i64 {
        self.work.params.numbers.first().copied().unwrap_or(1)
    }
}

impl<'a> StepTrial<'a> {
    pub(super) fn new(job: Job<'a>) -> Self {
        let (ledger, consequences, flow) = (ledger_of(job.token), Vec::new(), Flow::Continue);
        Self { job, outcome: StepEffects { ledger, consequences, flow, follow_up: None } }
    }

    /// The steps of the work's next turn. A last turn fails if the finish would.
    pub(super) fn next_turn(job: Job<'a>) -> Result<StepEffects, String> {
        let mut draft = Self::new(job);
        if let Some(ending) = job.due_ending() {
            draft.outcome.flow = flow_of(ending);
        } else {
            // Not `run_all`: what is given on every turn would flood the log.
            job.def.on_turn.iter().try_for_each(|step| draft.run(step))?;
        }
        let is_last = match draft.outcome.flow {
            Flow::Continue => job.turns_left() == Some(Turns::ONE),
            flow => flow == Flow::Finish,
        };
        if is_last {
            draft.clone().run_all(&job.def.on_finish)?;
        }
        Ok(draft.outcome)
    }

    pub(super) fn finish(job: Job<'a>) -> Result<StepEffects, String> {
        let mut draft = Self::new(job);
        draft.run_all(&job.def.on_finish)?;
        Ok(draft.outcome)
    }

    pub(super) fn run_all(&mut self, steps: &[Step]) -> Result<(), String> {
        for step in steps {
            self.run(step)?;
            if let Step::Give(item, count) = step {
                self.tell(format!("gains {}", self.job.rules().amount(item, *count)));
            }
        }
        Ok(())
    }

    pub(super) fn run(&mut self, step: &Step) -> Result<(), String> {
        use Consequence::{Alter, Explore, Forage, Grant, RollInto, Spot};
        if let Some((account, amount)) = Account::changed_by(step, &self.job.work.params) {
            return self.post(&account, amount);
        }
        let (job, outcome) = (self.job, &mut self.outcome);
        let placed = job.work.params.placement.map(|place| place.hex);
        let results = &mut outcome.consequences;
        match step {
            Step::Add(..) | Step::Give(..) | Step::Take(..) => {}
            Step::Learn(_) => return Err(NO_SUBJECT.into()),
            Step::Craft => self.craft()?,
            Step::Heal(percent) => self.heal(*percent),
            Step::Grant(effect) => results.push(Grant(effect.clone())),
            Step::Do(deed) => results.extend(placed.map(|hex| Alter(hex, deed.clone()))),
            Step::DoNearby(deed) => {
                let mut deeds = job.nearby(deed).map(|hex| Alter(hex, deed.clone()));
                let next = deeds.find(|it| !results.contains(it));
                results.push(next.ok_or_else(|| format!("there is nothing to {deed} nearby"))?);
            }
            Step::RollInto(stat, id) => results.push(RollInto(stat.clone(), id.clone())),
            Step::Spot(stat) => results.extend(placed.map(|hex| Spot(stat.clone(), hex))),
            Step::Every(period, _) if job.turns_to_next(*period) != Turns::ONE => {}
            Step::Every(_, steps) => self.run_all(steps)?,
            Step::Forage(stat, haul) => results.push(Forage(stat.clone(), haul.clone())),
            Step::Explore => results.push(Explore),
            Step::Start(next) => outcome.follow_up = Some(next.clone()),
            // Of the two, the first to run decides.
            Step::Finish if outcome.flow == Flow::Continue => outcome.flow = Flow::Finish,
            Step::Stop if outcome.flow == Flow::Continue => outcome.flow = Flow::Stop,
            Step::Finish | Step::Stop => {}
        }
        Ok(())
    }

    fn post(&mut self, account: &Account, amount: i128) -> Result<(), String> {
        self.outcome.ledger.post(account, amount).map_err(|lack| lack.describe(self.job.rules()))
    }

    fn tell(&mut self, predicate: String) {
        self.outcome.consequences.push(Consequence::Tell(predicate));
    }

    fn craft(&mut self) -> Result<(), String> {
        let recipe = self.job.recipe().ok_or("it needs a recipe: add recipe NAME")?;

        let stock = self.job.work.params.slot.and_then(|at| self.outcome.ledger.inventory.at(at));
        let Some(stock) = stock.filter(|stack| recipe.stock.contains(&stack.item)) else {
            return Err(format!("it takes {}", recipe.stock.iter().join(" or ")));
        };
        let batches = i128::from(self.job.batches());
        // A follow-up inherits numbers that nobody has checked.
        if batches < 1 {
            return Err("the number of batches is at least 1".into());
        }
        self.post(&Account::Item(stock.item.clone()), -batches)?;
        for stack in &recipe.takes {
            self.post(&Account::Item(stack.item.clone()), -batches * i128::from(stack.count))?;
        }
        for stack in &recipe.gives {
            let count = batches * i128::from(stack.count);
            self.post(&Account::Item(stack.item.clone()), count)?;
            self.tell(format!("gains {}", self.job.rules().amount(&stack.item, count)));
        }
        Ok(())
    }

    fn heal(&mut self, percent: u8) {
        let stats = &mut self.outcome.ledger.stats;
        let Some((hp, most)) = stats.get(&StatPath::hp()).zip(self.job.token.max_hp()) else {
            return;
        };
        let share = most.saturating_mul(percent.into()).saturating_add(99) / 100;
        let healed = hp.saturating_add(share).min(most);
        if healed > hp {
            stats.set(StatPath::hp(), healed);
            self.tell(format!("heals to {healed} hp"));
        }
    }
}

impl StepEffects {
    pub(super) fn carry_out(&self, world: &mut World, token: TokenHandle) {
        write_ledger(world, token, self.ledger.clone());
        self.consequences.iter().for_each(|it| it.carry_out(world, token));
    }
}

pub(super) fn flow_of(ending: &Ending) -> Flow {
    if matches!(ending, Ending::Finish(_)) { Flow::Finish } else { Flow::Stop }
}

#[derive(Clone, Debug, PartialEq)]
enum Consequence {
    /// A line for the log, after the worker's name.
    Tell(String),
    Grant(Ident),
    Alter(Hex, Ident),
    RollInto(StatPath, Ident),
    Spot(StatPath, Hex),
    Forage(StatPath, DiceExpr),
    Explore,
}

impl Consequence {
    fn carry_out(&self, world: &mut World, token: TokenHandle) {
        match self {
            Self::Tell(predicate) => token.log(world, predicate),
            Self::Grant(effect) => grant_ready(world, token, effect),
            Self::Alter(hex, deed) => alter(world, token, *hex, deed),
            Self::RollInto(modifier, condition) => roll_into(world, token, modifier, condition),
            Self::Forage(modifier, haul) => forage(world, token, modifier, haul),
            Self::Explore => explore(world, token),
            Self::Spot(modifier, hex) => spot(world, token, modifier, *hex),
        }
    }
}

fn alter(world: &mut World, token: TokenHandle, hex: Hex, deed: &Ident) {
    let (rules, worker) = (world.resource::<Rules>(), token.read(world));
    let (map, tile) = (worker.map_id(), worker.map().tiles.get(hex));
    let Some(before) = rules.terrain_of(tile) else { return };
    let Some(after) = rules.terrain_after(tile, deed) else { return };
    let cell = worker.map().hex_name(hex);
    let told = format!("{} the {} at {cell}", third_person(deed.as_str()), before.id);
    edit_map(world, map, |map| map.edit(hex, |tile| tile.terrain = after));
    token.log(world, told);
}

fn roll_into(world: &mut World, token: TokenHandle, modifier: &StatPath, condition: &Ident) {
    let Some((_, entry)) = world.resource::<Rules>().catalog.find(condition) else { return };
    let (id, name) = (entry.id.clone(), entry.label().clone());
    // A level of 0 or less would mean "none" or "unbeatable".
    let level = roll_check(world, token, modifier, Call(SKILL, &format!("to be {name}"))).max(1);
    let change = format!("ATCV.{id} = {level}").parse().into_iter().collect();
    remove_conditions(world, token, &[id]);
    let needs_cover = Job::of(world, token).is_some_and(|job| job.def.needs.contains(&Need::Cover));
    let effect = ActiveEffect { needs_cover, ..ActiveEffect::new(name.as_str(), change) };
    token.edit::<ActiveEffects>(world).0.push(effect);
    token.log_roll(world, format_args!("is {name}"), format!("rolls {level}"));
}

/// The die is rolled and logged whether or not anyone is there, so a miss tells nothing.
fn spot(world: &mut World, token: TokenHandle, modifier: &StatPath, hex: Hex) {
    let result = roll_check(world, token, modifier, Call(SKILL, "to search"));
    let searcher = token.read(world);
    let (cell, map) = (searcher.map().hex_name(hex), searcher.map_id());
    let is_there = |other: &TokenRef| {
        (other.map_id(), other.hex()) == (map, hex)
            && other.id != token.id
            && !other.is_gm_hidden()
            && other.is_within_touch(Feet(0))
    };
    let is_beaten =
        |it: &&Condition| it.passive_perception.is_some() && it.level <= Level::Rank(result);
    let beaten = |other: TokenRef| -> Vec<Ident> {
        other.get::<Conditions>().iter().filter(is_beaten).map(|it| it.id.clone()).collect()
    };
    let hiders = TokenRef::all(world).filter(is_there).map(|other| (other.handle(), beaten(other)));
    let found: Vec<_> = hiders.filter(|(_, conditions)| !conditions.is_empty()).collect();
    let news = if found.is_empty() { "nobody" } else { "someone" };
    token.log_roll(world, format_args!("finds {news} hiding at {cell}"), format!("rolls {result}"));
    for (hider, conditions) in found {
        remove_conditions(world, hider, &conditions);
    }
}

/// A check against the foraging DC. Success finds the dice plus the modifier in food, and again in water.
fn forage(world: &mut World, token: TokenHandle, modifier: &StatPath, haul: &DiceExpr) {
    let (rules, forager) = (world.resource::<Rules>().clone(), token.read(world));
    let Some(land) = rules.land_of(forager.map().tiles.get(forager.hex())) else { return };
    let (bonus, dc) = (forager.stat(modifier), land.foraging_dc);
    // Where the rules have a check of that name, its dice are other ones.
    let purpose = if rules.travel.check_called(FORAGE).is_some() { SKILL } else { FORAGE };
    let result = roll_check(world, token, modifier, Call(purpose, "to forage"));
    let figures = format!("{result} against DC {dc}");
    if result < dc.into() {
        return token.log_roll(world, "forages, and finds nothing", figures);
    }
    let found = [&rules.journey.food, &rules.journey.water].map(|item| {
        let rolled = token.roll(
            world,
            haul,
            "forage",
            Call(purpose, &format!("for the {item} that is found")),
        );
        let count = rolled.saturating_add(bonus).clamp(1, u32::MAX.into()) as u32;
        token.edit::<Inventory>(world).add(item, count);
        rules.amount(item, count)
    });
    token.log_roll(world, format_args!("forages, and finds {}", listed(&found)), figures);
}

fn explore(world: &mut World, token: TokenHandle) {
    // A search of an empty hex waits too, or the wait would tell that something is there.
    let is_partys = PartyRef::around(token.read(world)).is_some();
    let Position { map, hex, .. } = token.read(world).position();
    as_party_of(world, token.id, |world| {
        if !(is_partys && hold_for_gm(world, Rolled::Search(token.id, hex))) {
            find_sites(world, token, (map, hex), "");
        }
    });
}
