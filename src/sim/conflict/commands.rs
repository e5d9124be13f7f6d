//! Orders for tokens, and the GM's say over creatures.

use bevy::prelude::*;

use crate::{
    rules::{
        creature::{Mind, Order},
        hex::Cell,
        limits::Limit,
        names,
        token::Position,
    },
    sim::{
        activity::lifecycle,
        command::{
            Access::{Anyone, Gm},
            Args, Planned, Refusal, Reply, Verb, change,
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
/// From a player, `party` is their own members.
fn ordered<'w>(world: &'w World, args: &mut Args) -> Result<Vec<TokenRef<'w>>, Refusal> {
    let not_yours = || Refusal::Forbidden("that is not one of your tokens".into());
    let name = args.word("the token")?;
    let (named, party) = (TokenRef::named(world, name), PartyRef::find(world));
    let is_own = |token: &TokenRef| args.issuer.plays(*token);
    let tokens: Vec<TokenRef> =
        match (named, party.filter(|party| party.members().any(|it| is_own(&it)))) {
            (Ok(token), _) if is_own(&token) => vec![token],
            (_, Some(party)) if names::matches(name, "party") => {
                party.standing().filter(is_own).collect()
            }
            (Err(why), _) if args.issuer.is_gm() => return Err(why.into()),
            _ => return Err(not_yours()),
        };
    let why = match tokens.first() {
        None if args.issuer.is_gm() => "nobody in the party is standing".into(),
        None => "none of your tokens in the party is standing".into(),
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

fn issue(tokens: Vec<TokenRef>, order: Order, warnings: Vec<String>) -> Planned {
    tokens.iter().try_for_each(|token| lifecycle::check_free(*token, None))?;
    let tokens = handles(tokens);
    change(move |world| {
        withdraw_encounter_question(world, &tokens);
        give_order(world, &tokens, order);
        Reply::of_warnings(warnings)
    })
}

fn go(world: &World, args: &mut Args) -> Planned {
    let tokens = ordered(world, args)?;
    let hex = args.hex(tokens[0].map().grid)?;
    issue(tokens, Order::Go(hex), Vec::new())
}

fn attack(world: &World, args: &mut Args) -> Planned {
    let tokens = ordered(world, args)?;
    if let Some(hidden) = tokens.iter().find(|token| token.is_gm_hidden()) {
        return Err(Refusal::NotNow(format!(
            "{} is hidden by the GM, and strikes nobody",
            hidden.name
        )));
    }
    let lookouts = Vec::from_iter(tokens[0].companions().filter(|it| args.issuer.plays(*it)));
    let (targets, order) = if args.is_empty() {
        let foes =
            Vec::from_iter(lookouts.iter().flat_map(|it| it.perceived_foes()).map(|(foe, _)| foe));
        if foes.is_empty() {
            return Err(Refusal::NotNow("no foe is seen or sensed".into()));
        }
        (foes, Order::Attack(None))
    } else {
        let target = read_target(&lookouts, args)?;
        (vec![target], Order::Attack(Some(target.id)))
    };
    let (able, unable): (Vec<_>, Vec<_>) =
        tokens.into_iter().partition(|it| targets.iter().any(|foe| it.reaches_height_of(*foe)));
    let warnings =
        Vec::from_iter(unable.iter().map(|it| format!("{} cannot reach that height", it.name)));
    if able.is_empty() {
        return Err(Refusal::NotNow(warnings.join("; ")));
    }
    issue(able, order, warnings)
}

/// Reads `TARGET|COL,ROW`. Another player's token is fair game only if the GM has made it a foe.
fn read_target<'w>(lookouts: &[TokenRef<'w>], args: &mut Args) -> Result<TokenRef<'w>, Refusal> {
    let (word, first) = (args.word("the target")?, lookouts[0]);
    let meant = match word.parse::<Cell>().ok().and_then(|cell| first.map().grid.hex(cell)) {
        Some(hex) => TokenRef::whose(first.world, |it: &Position| it.hex == hex),
        None => args.issuer.seen_as(lookouts, word).into_iter().collect(),
    };
    let is_fair = |other: &TokenRef| {
        lookouts.iter().any(|it| it.perceives(*other))
            && lookouts.iter().all(|it| it.id != other.id)
            && !other.is_down()
            && (other.is_foe_of(first) || !args.issuer.must_leave_alone(*other))
    };
    meant
        .into_iter()
        .find(is_fair)
        .ok_or_else(|| Refusal::NotNow(format!("there is no {word} to attack")))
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
