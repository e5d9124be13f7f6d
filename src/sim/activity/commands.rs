//! Commands that start, end and resume work.

use bevy::prelude::*;
use serde::Serialize;

use super::Job;
use super::lifecycle::{self, check_free, check_possible, prepare, refreshed};
use crate::rules::activity::{ActivityDef, Backlog, Params, Placement, Span};
use crate::rules::names;
use crate::sim::command::ListEntry;
use crate::sim::command::syntax::Syntax;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

commands! {
    /// Starts work, or resumes the same work from the backlog.
    Start: Owner(token), "start TOKEN ACTIVITY [at COL,ROW] [for TURNS|until dawn] [recipe NAME|index N] [slot N] [name NAME] [numbers N…] [strings TEXT…]" => start {
        token: Ident = token(),
        activity: Ident = name("the activity"),
        parameters: Vec<Parameter> = Parameter::list(),
    }
    /// Sets the work aside with its progress, or drops it if it is not suspendable.
    Cancel: Owner(token), "cancel TOKEN" => cancel { token: Ident = token() }
    /// Ends the work at once, with no result and no backlog.
    Stop: Owner(token), "stop TOKEN" => stop { token: Ident = token() }
    /// Takes up the newest backlog entry, the newest of that kind, or the Nth.
    Resume: Owner(token), "resume TOKEN [ACTIVITY|@N]" => resume {
        token: Ident = token(),
        entry: Option<ListEntry> = parsed("the entry").optional(),
    }
    /// Drops a backlog entry.
    Forget: Owner(token), "forget TOKEN [ACTIVITY|@N]" => forget {
        token: Ident = token(),
        entry: Option<ListEntry> = parsed("the entry").optional(),
    }
}

choices! {
    /// One of the things that work is started with.
    Parameter: "the parameter" {
        "at" => At(Cell = cell()),
        "for" => For(Turns = turns()),
        "until" => Until(Span = choice("the end", [("dawn", Span::UntilDawn)])),
        "recipe" => Recipe(Ident = name("the recipe")),
        "index" => Index(usize = ordinal("the index")),
        "slot" => Slot(usize = ordinal("the inventory position")),
        "name" => Name(Ident = name("the name")),
        "numbers" => Numbers(Vec<i64> = integer("a number").repeated(1, |it| it.parse::<i64>().is_ok())),
        "strings" => Strings(Vec<String> = word("a string").many()),
    }
}

impl Parameter {
    pub(crate) fn list() -> Syntax<Vec<Self>> {
        Self::syntax()
            .repeated(0, |word| Self::KEYWORDS.iter().any(|it| word.eq_ignore_ascii_case(it)))
    }
}

#[derive(Serialize)]
pub(crate) struct Started {
    turns: Option<Turns>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) warnings: Vec<String>,
}

fn start(Start { token, activity, parameters }: Start, world: &World, issuer: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    take_up(token, Activity::meant_by(token, &activity, &parameters)?, issuer)
}

impl Activity {
    /// The work that a `start` command would take up.
    pub(crate) fn meant_by(
        token: TokenRef,
        id: &Ident,
        given: &[Parameter],
    ) -> Result<Self, Refusal> {
        let def = token.rules().activity(id)?;
        Ok(prepare(token, def, params_of(token, def, given)?))
    }
}

fn params_of(token: TokenRef, def: &ActivityDef, given: &[Parameter]) -> Result<Params, Refusal> {
    let (recipes, mut params) = (&token.rules().recipes, Params::default());
    for parameter in given.iter().cloned() {
        match parameter {
            Parameter::At(cell) => {
                token.check_local()?;
                let hex = token.map().grid.locate(cell)?;
                params.placement = Some(Placement { map: token.map_id(), hex });
            }
            Parameter::For(Turns(turns)) if turns.checked_mul(Moves::PER_TURN.0).is_none() => {
                return invalid(format!("{turns} turns from now is past the end of the clock"));
            }
            Parameter::For(turns) => params.span = Some(Span::For(turns)),
            Parameter::Until(span) => params.span = Some(span),
            Parameter::Recipe(name) => {
                names::find(recipes, "recipe", &name)?;
                params.index = names::position(recipes, &name).map(|at| at + 1);
            }
            Parameter::Index(index) => params.index = Some(index),
            Parameter::Slot(slot) => params.slot = Some(slot),
            Parameter::Name(name) => params.name = Some(name),
            Parameter::Numbers(numbers) => params.numbers = numbers,
            Parameter::Strings(strings) => params.strings = strings,
        }
    }
    if params.span.is_some() && def.lasts.is_none() {
        return invalid(format!("{} takes as long as it takes", def.id));
    }
    if def.crafts() {
        match (params.index, params.numbers.first()) {
            (Some(index), _) if index > recipes.len() => {
                return invalid(format!("there is no recipe {index}, only {}", recipes.len()));
            }
            (_, Some(..=0)) => return invalid("the number of batches is at least 1"),
            (_, None) => params.numbers.push(1),
            _ => {}
        }
    }
    Ok(params)
}

fn take_up(token: TokenRef, work: Activity, issuer: &Viewer) -> Planned {
    let current = Job::current(token).filter(|job| job.def.abortable);
    if let Some(job) = current.filter(|job| job.work.is_same_work(&work)) {
        let reply = Started { turns: job.time_left(), warnings: Vec::new() };
        return change(move |_| reply);
    }
    check_free(token, Some(&work))?;
    let job = Job::new(token, &work)?;
    if !issuer.is_gm() {
        token.check_standing()?;
        job.check_known_to(issuer).map_err(|lack| job.cannot_start(lack))?;
    }
    if let Some(party) = PartyRef::around(token).filter(|it| work.id == it.rules.journey.activity) {
        party.check_others_free(issuer)?;
    }
    check_possible(token, &work)?;
    let reply = Started { turns: job.time_left(), warnings: Vec::from_iter(job.stall()) };
    let token = token.handle();
    change(move |world| {
        lifecycle::begin(world, token, work);
        reply
    })
}

fn worker(world: &World, name: Ident) -> Result<TokenRef<'_>, Refusal> {
    let token = TokenRef::named(world, name)?;
    let idle = || Refusal::NotNow(format!("{} is not working", token.name));
    token.try_get::<Activity>().map(|_| token).ok_or_else(idle)
}

fn cancel(Cancel { token }: Cancel, world: &World, _: &Viewer) -> Planned {
    let token = worker(world, token)?;
    check_free(token, None)?;
    let token = token.handle();
    change(move |world| lifecycle::set_aside(world, token))
}

fn stop(Stop { token }: Stop, world: &World, issuer: &Viewer) -> Planned {
    let token = worker(world, token)?;
    if !issuer.is_gm() && Job::current(token).is_some_and(|job| !job.def.abortable) {
        return forbidden("only the GM can stop work that cannot be cancelled");
    }
    let token = token.handle();
    change(move |world| lifecycle::stop(world, token))
}

/// A position in the token's backlog.
fn which_entry(token: TokenRef, entry: Option<ListEntry>) -> Result<usize, Refusal> {
    let entries = &token.get::<Backlog>().0;
    let Some(word) = entry else {
        let empty = || Refusal::NotNow(format!("{} has set nothing aside", token.name));
        return entries.len().checked_sub(1).ok_or_else(empty);
    };
    let found = word.find(entries.len(), |id| entries.iter().rposition(|entry| entry.id == *id));
    Ok(found.ok_or_else(|| format!("{}'s backlog has no \"{word}\"", token.name))?)
}

fn resume(Resume { token, entry }: Resume, world: &World, issuer: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let entry = token.get::<Backlog>().0[which_entry(token, entry)?].clone();
    take_up(token, refreshed(token, entry), issuer)
}

fn forget(Forget { token, entry }: Forget, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let (at, token) = (which_entry(token, entry)?, token.handle());
    change(move |world| drop(token.edit::<Backlog>(world).0.remove(at)))
}
