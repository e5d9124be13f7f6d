//! Finds what is wrong with a definition before anyone starts it.

use std::collections::HashMap;

use itertools::Itertools;

use super::{ActivityDef, Basis, Ending, Need, Span, Step, Until};
use crate::rules::Ruleset;
use crate::rules::findings::{FieldPath, Findings};
use crate::rules::inventory::Recipe;
use crate::rules::names::{self, Ident, Key};
use crate::rules::sight::Kind;

/// Why a definition could never run or never end, with the field at fault.
pub(crate) fn flaw(def: &ActivityDef, has_turn_handler: bool) -> Option<(&'static str, String)> {
    let each_turn = Step::flatten(&def.on_turn);
    let ends_itself = has_turn_handler
        || each_turn.iter().any(|step| matches!(step, Step::Finish | Step::Stop))
        || def.ends.as_ref().is_some_and(|ending| match ending.until() {
            Until::Arrival => def.needs.contains(&Need::Route),
            until => brings_about(&def.on_turn, until),
        });
    let (field, cause) = match def.based_on {
        _ if def.moves.0 < 0 => ("moves", format!("moves cannot be {}", def.moves.0)),
        Basis::Neither if !ends_itself && def.ends.is_some() => {
            ("ends", "it could never end: no step of on_turn brings that about".into())
        }
        Basis::Neither if !ends_itself => (
            "based_on",
            "it could never end: work based on Neither needs ends, or Finish or Stop in on_turn"
                .into(),
        ),
        Basis::Speed | Basis::Neither if def.lasts.is_some() => {
            ("lasts", "only work based on Time can last a span".into())
        }
        _ if matches!(def.lasts, Some(Span::For(turns)) if turns.0 < 1) => {
            ("lasts", "a span is at least 1 turn".into())
        }
        _ => return None,
    };
    Some((field, cause))
}

/// Whether these steps, or those of an [`Step::Every`] among them, on balance bring an ending nearer.
fn brings_about(steps: &[Step], until: &Until) -> bool {
    let gain = |step: &Step| match (until, step) {
        (Until::NoneNearby(wanted), Step::DoNearby(deed)) if wanted == deed => 1,
        (Until::Reaches(wanted, _), Step::Add(path, amount)) if wanted == path => (*amount).into(),
        (Until::RunsOut(wanted), Step::Take(item, count)) if wanted == item => (*count).into(),
        (Until::RunsOut(wanted), Step::Give(item, count)) if wanted == item => -i128::from(*count),
        _ => 0,
    };
    let repeats = |step: &Step| matches!(step, Step::Every(_, inner) if brings_about(inner, until));
    steps.iter().map(gain).sum::<i128>() > 0 || steps.iter().any(repeats)
}

pub(crate) fn check(
    def: &ActivityDef,
    rules: &Ruleset,
    follow_ups: &FollowUps,
    spot: &FieldPath,
    findings: &mut Findings,
) {
    if let Some((field, cause)) = flaw(def, false) {
        findings.error(spot.at(field), cause);
    }
    let leads_back = follow_ups.leading_to(&def.id);
    for (field, steps) in [("on_turn", &def.on_turn), ("on_finish", &def.on_finish)] {
        for (at, outer) in steps.iter().enumerate() {
            for step in Step::flatten([outer]) {
                let outcome = check_step(step, field, def, rules).and_then(|()| match step {
                    Step::Start(next) if leads_back(next) => {
                        Err(format!("it could never end: \"{next}\" leads back to \"{}\"", def.id))
                    }
                    _ => Ok(()),
                });
                findings.accept(spot.at(field).at(at), outcome);
            }
        }
    }
    let ending = match def.ends.as_ref().map(Ending::until) {
        Some(Until::RunsOut(item)) => rules.item(item).map(drop),
        Some(Until::NoneNearby(deed)) => check_deed(deed, rules),
        _ => Ok(()),
    };
    findings.accept(spot.at("ends"), ending);
    for (at, need) in def.needs.iter().enumerate() {
        let outcome = match need {
            Need::Item(item) => rules.item(item).map(drop),
            Need::HexTo(deed) => check_deed(deed, rules),
            _ => Ok(()),
        };
        findings.accept(spot.at("needs").at(at), outcome);
    }
}

fn check_step(step: &Step, field: &str, def: &ActivityDef, rules: &Ruleset) -> Result<(), String> {
    match step {
        Step::Give(item, _) | Step::Take(item, _) => rules.item(item).map(drop),
        Step::Grant(effect) => rules.ready_effect(effect).map(drop),
        Step::Do(_) | Step::Spot(_) if !def.is_placed() => {
            Err("this step works on a placement, so needs must have Hex or HexTo".into())
        }
        Step::Do(deed) | Step::DoNearby(deed) => check_deed(deed, rules),
        Step::RollInto(_, id) if !matches!(rules.catalog.find(id), Some((Kind::Condition, _))) => {
            let hint = names::did_you_mean(id.as_str(), rules.catalog.names());
            Err(format!("unknown condition \"{id}\"{hint}"))
        }
        Step::Every(..) if field == "on_finish" => Err("Every belongs in on_turn".into()),
        Step::Every(period, _) if period.0 < 1 => Err("a period is at least 1 turn".into()),
        Step::Start(_) if field == "on_turn" => Err("Start belongs in on_finish".into()),
        Step::Start(next) => names::find(&rules.activities, "follow-up", next).map(drop),
        _ => Ok(()),
    }
}

fn check_deed(deed: &Ident, rules: &Ruleset) -> Result<(), String> {
    if rules.terrain.iter().any(|terrain| terrain.after(deed).is_some()) {
        return Ok(());
    }
    let deeds = rules.terrain.iter().flat_map(|terrain| terrain.becomes.keys());
    let hint = names::did_you_mean(deed.as_str(), deeds.map(String::as_str));
    Err(format!("no terrain takes the deed \"{deed}\"{hint}"))
}

/// Which activities start which when they finish, by their places in the rules.
pub(crate) struct FollowUps {
    places: HashMap<Key, usize>,
    started_by: Vec<Vec<usize>>,
}

impl FollowUps {
    pub(crate) fn of(rules: &Ruleset) -> Self {
        let places: HashMap<_, _> =
            rules.activities.iter().map(|it| it.id.key()).zip(0..).collect();
        let mut started_by = vec![Vec::new(); rules.activities.len()];
        for (at, def) in rules.activities.iter().enumerate() {
            let started = def.on_finish.iter().filter_map(|step| match step {
                Step::Start(next) => places.get(&next.key()),
                _ => None,
            });
            started.unique().for_each(|next| started_by[*next].push(at));
        }
        Self { places, started_by }
    }

    /// Tells whether an activity is the goal, or starts it in the end.
    fn leading_to(&self, goal: &Ident) -> impl Fn(&Ident) -> bool {
        let mut leads = vec![false; self.started_by.len()];
        let mut waiting = Vec::from_iter(self.places.get(&goal.key()).copied());
        while let Some(at) = waiting.pop() {
            if !std::mem::replace(&mut leads[at], true) {
                waiting.extend(&self.started_by[at]);
            }
        }
        move |id| self.places.get(&id.key()).is_some_and(|at| leads[*at])
    }
}

pub(crate) fn check_recipe(
    recipe: &Recipe,
    rules: &Ruleset,
    spot: &FieldPath,
    findings: &mut Findings,
) {
    if recipe.moves.0 < 0 {
        findings.error(spot.at("moves"), format!("moves cannot be {}", recipe.moves.0));
    }
    if recipe.stock.is_empty() {
        findings.error(spot.at("stock"), "a recipe needs one kind of stock at least");
    }
    for (at, item) in recipe.stock.iter().enumerate() {
        findings.accept(spot.at("stock").at(at), rules.item(item));
    }
    for (field, stacks) in [("takes", &recipe.takes), ("gives", &recipe.gives)] {
        for (at, stack) in stacks.iter().enumerate() {
            findings.accept(spot.at(field).at(at), rules.item(&stack.item));
        }
    }
}
