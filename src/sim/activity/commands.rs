//! Commands that start, end and resume work.

use bevy::prelude::*;

use super::{
    Job,
    lifecycle::{self, check_free, check_possible, prepare, refreshed},
};
use crate::{
    rules::{
        activity::{Activity, ActivityDef, Backlog, Params, Placement, Span},
        names,
        time::{Moves, Turns},
    },
    sim::{
        command::{Access::Owner, Args, Planned, Refusal, Reply, Verb, change, numbered_or},
        ruleset::Rules,
        tokens::TokenRef,
        travel::PartyRef,
        viewer::Viewer,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "start TOKEN ACTIVITY [at COL,ROW] [for TURNS|until dawn] [recipe NAME|index N] [slot N] [name NAME] [numbers N…] [strings TEXT…]",
        summary: "Starts work, or resumes the same work from the backlog.",
        access: Owner,
        plan: start,
    },
    Verb {
        usage: "cancel TOKEN",
        summary: "Sets the work aside with its progress, or drops it if it is not suspendable.",
        access: Owner,
        plan: cancel,
    },
    Verb {
        usage: "stop TOKEN",
        summary: "Ends the work at once, with no result and no backlog.",
        access: Owner,
        plan: stop,
    },
    Verb {
        usage: "resume TOKEN [ACTIVITY|@N]",
        summary: "Takes up the newest backlog entry, the newest of that kind, or the Nth.",
        access: Owner,
        plan: resume,
    },
    Verb {
        usage: "forget TOKEN [ACTIVITY|@N]",
        summary: "Drops a backlog entry.",
        access: Owner,
        plan: forget,
    },
];

fn start(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let def = world.resource::<Rules>().activity(&args.name("the activity")?)?;
    let params = read_params(token, def, args)?;
    take_up(token, prepare(token, def, params), args.issuer)
}

impl Activity {
    /// The work that the words of a `start` command would take up.
    pub(crate) fn meant_by(token: TokenRef, words: &[String]) -> Result<Self, Refusal> {
        let mut args = Args::of(words, &VERBS[0]);
        let def = token.rules().activity(&args.name("the activity")?)?;
        Ok(prepare(token, def, read_params(token, def, &mut args)?))
    }
}

fn read_params(token: TokenRef, def: &ActivityDef, args: &mut Args) -> Result<Params, Refusal> {
    let (recipes, mut params) = (&token.rules().recipes, Params::default());
    loop {
        if args.keyword("at") {
            token.check_local()?;
            let hex = args.hex(token.map().grid)?;
            params.placement = Some(Placement { map: token.position().map, hex });
        } else if let Some(span) = read_span(args)? {
            if def.lasts.is_none() {
                return Err(format!("{} takes as long as it takes", def.id).into());
            }
            params.span = Some(span);
        } else if args.keyword("recipe") {
            let name = args.name("the recipe")?;
            names::find(recipes, "recipe", &name)?;
            params.index = names::position(recipes, &name).map(|at| at + 1);
        } else if args.keyword("index") {
            params.index = Some(args.ordinal("the index")?);
        } else if args.keyword("slot") {
            params.slot = Some(args.ordinal("the inventory position")?);
        } else if args.keyword("name") {
            params.name = Some(args.name("the name")?);
        } else if args.keyword("numbers") {
            params.numbers = vec![args.integer("a number")?];
            while args.peek().is_some_and(|word| word.parse::<i64>().is_ok()) {
                params.numbers.push(args.integer("a number")?);
            }
        } else if args.keyword("strings") {
            params.strings = args.words().to_vec();
        } else {
            break;
        }
    }
    args.finish()?;
    if def.crafts() {
        match (params.index, params.numbers.first()) {
            (Some(index), _) if index > recipes.len() => {
                return Err(format!("there is no recipe {index}, only {}", recipes.len()).into());
            }
            (_, Some(..=0)) => return Err("the number of batches is at least 1".into()),
            (_, None) => params.numbers.push(1),
            _ => {}
        }
    }
    Ok(params)
}

fn read_span(args: &mut Args) -> Result<Option<Span>, Refusal> {
    if args.keyword("until") {
        return args.choice("the end", [("dawn", Some(Span::UntilDawn))]);
    }
    if !args.keyword("for") {
        return Ok(None);
    }
    let turns = args.count("the number of turns")?;
    if turns.checked_mul(Moves::PER_TURN.0).is_none() {
        return Err(format!("{turns} turns from now is past the end of the clock").into());
    }
    Ok(Some(Span::For(Turns(turns))))
}

fn take_up(token: TokenRef, work: Activity, issuer: &Viewer) -> Planned {
    let current = Job::current(token).filter(|job| job.def.abortable);
    if let Some(job) = current.filter(|job| job.work.is_same_work(&work)) {
        let reply = Reply::default().with("turns", job.time_left());
        return change(move |_| reply);
    }
    check_free(token, Some(&work))?;
    let job = Job::new(token, &work)?;
    if !issuer.is_gm() {
        token.check_standing()?;
        job.check_known_to(issuer).map_err(|lack| job.cannot_start(lack))?;
    }
    if let Some(party) =
        PartyRef::around(token).filter(|party| work.id == party.rules.journey.activity)
    {
        party.check_others_free(issuer)?;
    }
    check_possible(token, &work)?;
    let reply = Reply::default().with("turns", job.time_left());
    let reply = job.stall().into_iter().fold(reply, |reply, why| reply.with("warnings", [why]));
    let token = token.handle();
    change(move |world| {
        lifecycle::begin(world, token, work);
        reply
    })
}

fn worker<'w>(world: &'w World, args: &mut Args) -> Result<TokenRef<'w>, Refusal> {
    let token = args.token(world)?;
    let idle = || Refusal::NotNow(format!("{} is not working", token.name));
    token.try_get::<Activity>().map(|_| token).ok_or_else(idle)
}

fn cancel(world: &World, args: &mut Args) -> Planned {
    let token = worker(world, args)?;
    check_free(token, None)?;
    let token = token.handle();
    change(move |world| lifecycle::set_aside(world, token))
}

fn stop(world: &World, args: &mut Args) -> Planned {
    let token = worker(world, args)?;
    if !args.issuer.is_gm() && Job::current(token).is_some_and(|job| !job.def.abortable) {
        return Err(Refusal::Forbidden(
            "only the GM can stop work that cannot be cancelled".into(),
        ));
    }
    let token = token.handle();
    change(move |world| lifecycle::stop(world, token))
}

/// Reads `[ACTIVITY|@N]` into a position in the token's backlog.
fn which_entry(token: TokenRef, args: &mut Args) -> Result<usize, Refusal> {
    let entries = &token.get::<Backlog>().0;
    if args.is_empty() {
        let empty = || Refusal::NotNow(format!("{} has set nothing aside", token.name));
        return entries.len().checked_sub(1).ok_or_else(empty);
    }
    let word = args.word("the entry")?;
    let found = numbered_or(word, entries.len(), || {
        entries.iter().rposition(|entry| entry.id == word.into())
    });
    Ok(found.ok_or_else(|| format!("{}'s backlog has no \"{word}\"", token.name))?)
}

fn resume(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let entry = token.get::<Backlog>().0[which_entry(token, args)?].clone();
    take_up(token, refreshed(token, entry), args.issuer)
}

fn forget(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let (at, token) = (which_entry(token, args)?, token.handle());
    change(move |world| drop(token.edit::<Backlog>(world).0.remove(at)))
}
