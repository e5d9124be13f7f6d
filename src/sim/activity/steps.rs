//! Tries a list of steps on a copy of the token's numbers. Only a draft in which all ran is kept.

use bevy::prelude::{DetectChangesMut, World};

use super::{Flow, Job, consequences::Consequence};
use crate::{
    rules::{
        activity::{Account, Activity, Ending, Ledger, Step},
        inventory::{Inventory, Recipe},
        names::Ident,
        stats::{StatPath, Stats},
        time::Turns,
    },
    sim::tokens::{TokenHandle, TokenRef},
};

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
    let change = ledger.stats.get(&hp).zip(token.read(world).get::<Stats>().get(&hp));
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
        let (ledger, consequences) = (ledger_of(job.token), Vec::new());
        Self {
            job,
            outcome: StepEffects { ledger, consequences, flow: Flow::Continue, follow_up: None },
        }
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
                self.outcome.consequences.push(Consequence::Tell(format!(
                    "gains {}",
                    self.job.rules().amount(item, *count)
                )));
            }
        }
        Ok(())
    }

    pub(super) fn run(&mut self, step: &Step) -> Result<(), String> {
        if let Some((account, amount)) = Account::changed_by(step, &self.job.work.params) {
            return self.post(&account, amount);
        }
        let (job, outcome) = (self.job, &mut self.outcome);
        let placed = job.work.params.placement.map(|place| place.hex);
        match step {
            Step::Add(..) | Step::Give(..) | Step::Take(..) => {}
            Step::Learn(_) => return Err(NO_SUBJECT.into()),
            Step::Craft => return self.craft(),
            Step::Heal(percent) => self.heal(*percent),
            Step::Grant(effect) => outcome.consequences.push(Consequence::Grant(effect.clone())),
            Step::Do(deed) => {
                outcome.consequences.extend(placed.map(|hex| Consequence::Alter(hex, deed.clone())))
            }
            Step::DoNearby(deed) => {
                let is_done =
                    |hex| outcome.consequences.contains(&Consequence::Alter(hex, deed.clone()));
                let hex = job.nearby(deed).find(|hex| !is_done(*hex));
                let hex = hex.ok_or_else(|| format!("there is nothing to {deed} nearby"))?;
                outcome.consequences.push(Consequence::Alter(hex, deed.clone()));
            }
            Step::RollInto(stat, id) => {
                outcome.consequences.push(Consequence::RollInto(stat.clone(), id.clone()))
            }
            Step::Spot(stat) => {
                outcome.consequences.extend(placed.map(|hex| Consequence::Spot(stat.clone(), hex)))
            }
            Step::Every(period, steps) if job.turns_to_next(*period) == Turns::ONE => {
                return self.run_all(steps);
            }
            Step::Every(..) => {}
            Step::Forage(stat, haul) => {
                outcome.consequences.push(Consequence::Forage(stat.clone(), haul.clone()))
            }
            Step::Explore => outcome.consequences.push(Consequence::Explore),
            Step::Start(next) => outcome.follow_up = Some(next.clone()),
            // Of the two, the first to run decides.
            Step::Finish if outcome.flow == Flow::Continue => outcome.flow = Flow::Finish,
            Step::Stop if outcome.flow == Flow::Continue => outcome.flow = Flow::Stop,
            Step::Finish | Step::Stop => {}
        }
        Ok(())
    }

    fn post(&mut self, account: &Account, amount: i128) -> Result<(), String> {
        self.outcome
            .ledger
            .post(account, amount)
            .map_err(|overrun| overrun.describe(self.job.rules()))
    }

    fn craft(&mut self) -> Result<(), String> {
        let recipe = self.job.recipe().ok_or("it needs a recipe: add recipe NAME")?;

        let stock =
            self.job.work.params.slot.and_then(|slot| self.outcome.ledger.inventory.at(slot));
        let Some(stock) = stock.filter(|stack| recipe.stock.contains(&stack.item)) else {
            let kinds: Vec<&str> = recipe.stock.iter().map(Ident::as_str).collect();
            return Err(format!("it takes {}", kinds.join(" or ")));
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
            let made = self.job.rules().amount(&stack.item, count);
            self.outcome.consequences.push(Consequence::Tell(format!("gains {made}")));
        }
        Ok(())
    }

    fn heal(&mut self, percent: u8) {
        let stats = &mut self.outcome.ledger.stats;
        let (Some(hp), Some(most)) = (stats.get(&StatPath::hp()), self.job.token.max_hp()) else {
            return;
        };
        let share = most.saturating_mul(percent.into()).saturating_add(99) / 100;
        let healed = hp.saturating_add(share).min(most);
        if healed > hp {
            stats.set(StatPath::hp(), healed);
            self.outcome.consequences.push(Consequence::Tell(format!("heals to {healed} hp")));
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
