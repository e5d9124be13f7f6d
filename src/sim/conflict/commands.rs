//! Orders for tokens, and the GM's say over creatures.

use bevy::prelude::*;

use crate::{
    rules::{
        creature::{Mind, Order},
        hex::Cell,
        limits::Limit,
        names,
    },
    sim::{
        activity::lifecycle,
        command::{
            Access::{Anyone, Gm},
            Args, Planned, Refusal, Verb, change,
        },
        ruleset::Rules,
        tokens::{TokenHandle, TokenRef, handles},
        travel::{PartyRef, news::withdraw_encounter_question},
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "go TOKEN|party COL,ROW",
        summary: "Orders a walk, made at the token's own rate as the clock runs.",
        access: Anyone,
        plan: go,
    },
    Verb {
        usage: "attack TOKEN|party [TARGET|COL,ROW]",
        summary: "Orders an attack on each turn: on that token, on what is sensed there, or on the nearest foe.",
        access: Anyone,
        plan: attack,
    },
    Verb {
        usage: "hold TOKEN|party",
        summary: "Takes back any order.",
        access: Anyone,
        plan: hold,
    },
    Verb {
        usage: "behave TOKEN BEHAVIOUR|none [COL,ROW…]",
        summary: "Makes a token act by itself from where it stands, patrolling through any positions.",
        access: Gm,
        plan: behave,
    },
    Verb {
        usage: "control TOKEN true|false",
        summary: "Takes a creature over, so that it waits for orders, or lets it go.",
        access: Gm,
        plan: control,
    },
];

/// Reads `TOKEN|party` into tokens that are the issuer's, standing, and together on a local map.
fn ordered<'w>(world: &'w World, args: &mut Args) -> Result<Vec<TokenRef<'w>>, Refusal> {
    let not_yours = || Refusal::Forbidden("that is not one of your tokens".into());
    let name = args.word("the token")?;
    let tokens: Vec<TokenRef> = match (TokenRef::named(world, name), PartyRef::find(world)) {
        (Ok(token), _) => vec![token],
        (Err(_), Some(party)) if names::matches(name, "party") => party.standing().collect(),
        (Err(why), _) => return Err(if args.issuer.is_gm() { why.into() } else { not_yours() }),
    };
    let why = match tokens.first() {
        _ if !tokens.iter().all(|token| args.issuer.plays(*token)) => return Err(not_yours()),
        None => "nobody in the party is standing".into(),
        Some(first) if first.is_down() => format!("{} is at 0 hp", first.name),
        Some(first) if first.map().is_overland() => "orders are for local maps".into(),
        Some(first) if tokens.iter().any(|it| it.position().map != first.position().map) => {
            "the party is not all on one map".into()
        }
        Some(_) => return Ok(tokens),
    };
    Err(Refusal::NotNow(why))
}

pub(crate) fn give_order(world: &mut World, tokens: &[TokenHandle], order: Order) {
    for &token in tokens {
        lifecycle::set_aside(world, token);
        world.entity_mut(token.entity).insert(order);
    }
}

fn issue(tokens: Vec<TokenRef>, order: Order) -> Planned {
    tokens.iter().try_for_each(|token| lifecycle::check_free(*token, None))?;
    let tokens = handles(tokens);
    change(move |world| {
        withdraw_encounter_question(world, &tokens);
        give_order(world, &tokens, order);
    })
}

fn go(world: &World, args: &mut Args) -> Planned {
    let tokens = ordered(world, args)?;
    let hex = args.hex(tokens[0].map().grid)?;
    issue(tokens, Order::Go(hex))
}

fn attack(world: &World, args: &mut Args) -> Planned {
    let tokens = ordered(world, args)?;
    let lookouts = tokens[0].companions();
    if args.is_empty() {
        if lookouts.clone().flat_map(TokenRef::perceived_foes).next().is_none() {
            return Err(Refusal::NotNow("no foe is seen or sensed".into()));
        }
        return issue(tokens, Order::Attack(None));
    }
    let word = args.word("the target")?;
    let hex = word.parse::<Cell>().ok().and_then(|cell| tokens[0].map().grid.hex(cell));
    let is_meant = |other: &TokenRef| match hex {
        Some(hex) => other.position().hex == hex && lookouts.clone().any(|it| it.perceives(*other)),
        None => *other.name == word.into() && lookouts.clone().any(|it| it.sees(*other)),
    };
    let is_fair =
        |other: &TokenRef| !other.is_down() && lookouts.clone().all(|it| it.id != other.id);
    let target = TokenRef::all(world).filter(is_meant).find(is_fair);
    let target = target.ok_or_else(|| Refusal::NotNow(format!("there is no {word} to attack")))?;
    issue(tokens, Order::Attack(Some(target.id)))
}

fn hold(world: &World, args: &mut Args) -> Planned {
    let entities: Vec<Entity> = ordered(world, args)?.iter().map(|token| token.entity).collect();
    change(move |world| {
        for entity in entities {
            world.entity_mut(entity).remove::<Order>();
        }
    })
}

fn behave(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let entity = token.entity;
    if args.keyword("none") {
        return change(move |world| {
            world.entity_mut(entity).remove::<Mind>();
        });
    }
    let behaviours = &world.resource::<Rules>().behaviours;
    let behaviour = names::find(behaviours, "behaviour", &args.name("the behaviour")?)?;
    let mut patrol = Vec::new();
    while !args.is_empty() {
        patrol.push(args.hex(token.map().grid)?);
    }
    Limit::WAYPOINTS.check(patrol.len())?;
    let mind = Mind::new(behaviour.id.clone(), token.position().hex, patrol, token.get());
    change(move |world| {
        world.entity_mut(entity).insert(mind);
    })
}

fn control(world: &World, args: &mut Args) -> Planned {
    let (token, is_on) = (args.token(world)?, args.switch()?);
    if token.try_get::<Mind>().is_none() {
        return Err(Refusal::NotNow(format!("{} does not act by itself", token.name)));
    }
    let token = token.handle();
    change(move |world| {
        token.edit::<Mind>(world).is_taken_over = is_on;
        world.entity_mut(token.entity).remove::<Order>();
    })
}
