//! Orders for tokens, and the GM's say over creatures.

use bevy::prelude::*;
use itertools::Itertools;

use crate::rules::names;
use crate::sim::activity::lifecycle;
use crate::sim::command::Warnings;
use crate::sim::command::syntax::{self, Syntax};
use crate::sim::party::chosen_party;
use crate::sim::party::news::withdraw_encounter_question;
use crate::sim::prelude::*;

commands! {
    /// Orders a walk, made at the token's own rate as the clock runs.
    Go: Anyone, "go TOKEN|party COL,ROW" => go { who: Ident = token(), to: Cell = cell() }
    /// Orders an attack on each turn: on that token, on what is sensed there, or on the nearest foe.
    Attack: Anyone, "attack TOKEN|party [TARGET|COL,ROW]" => attack {
        who: Ident = token(),
        target: Option<Target> = Target::syntax().optional(),
    }
    /// Takes back any order.
    Hold: Anyone, "hold TOKEN|party" => hold { who: Ident = token() }
    /// Makes a token act by itself from where it stands, patrolling through any positions.
    Behave: Gm, "behave TOKEN BEHAVIOUR|none [COL,ROW…]" => behave {
        token: Ident = token(),
        behaviour: Option<(Ident, Vec<Cell>)> = name("the behaviour").and(cell().many()).or_none(),
    }
    /// Takes a creature over, so that it waits for orders, or lets it go.
    Control: Gm, "control TOKEN true|false" => control { token: Ident = token(), is_on: bool = switch() }
}

/// In place of a token's name, it stands for the issuer's members of the party, as does a party's name.
pub(crate) const PARTY: &str = "party";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Target {
    At(Cell),
    Named(Ident),
}

impl Target {
    fn syntax() -> Syntax<Self> {
        let read = |word: Ident| word.as_str().parse().map_or(Self::Named(word), Self::At);
        syntax::word("the target").map(read, Self::word)
    }

    fn word(&self) -> Ident {
        match self {
            Self::At(cell) => cell.to_string().into(),
            Self::Named(name) => name.clone(),
        }
    }
}

/// The tokens that `TOKEN|party` stands for: the issuer's, standing, and together on a local map.
fn ordered<'w>(
    world: &'w World,
    name: &Ident,
    issuer: &Viewer,
) -> Result<Vec<TokenRef<'w>>, Refusal> {
    let is_own = |token: &TokenRef| issuer.plays(*token);
    let tokens: Vec<TokenRef> = match (
        TokenRef::named(world, name),
        chosen_party(world, issuer, Some(name).filter(|it| !it.is(PARTY))),
    ) {
        (Ok(token), _) if is_own(&token) => vec![token],
        (_, Some(party)) => party.standing().filter(is_own).collect(),
        (Err(why), _) if issuer.is_gm() => return Err(why.into()),
        _ => return forbidden("that is not one of your tokens"),
    };
    match tokens.first() {
        None if issuer.is_gm() => not_now("nobody in the party is standing"),
        None => not_now("none of your tokens in the party is standing"),
        Some(first) if first.is_down() => not_now(format!("{} is at 0 hp", first.name)),
        Some(first) if first.map().is_overland() => not_now("orders are for local maps"),
        _ if tokens.iter().map(|it| it.map_id()).all_equal() => Ok(tokens),
        _ => not_now("the party is not all on one map"),
    }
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
        Warnings { warnings }
    })
}

fn go(Go { who, to }: Go, world: &World, issuer: &Viewer) -> Planned {
    let tokens = ordered(world, &who, issuer)?;
    let hex = tokens[0].map().grid.locate(to)?;
    issue(tokens, Order::Go(hex), Vec::new())
}

fn attack(Attack { who, target }: Attack, world: &World, issuer: &Viewer) -> Planned {
    let tokens = ordered(world, &who, issuer)?;
    if let Some(hidden) = tokens.iter().find(|token| token.is_gm_hidden()) {
        return not_now(format!("{} is hidden by the GM, and strikes nobody", hidden.name));
    }
    let lookouts = Vec::from_iter(tokens[0].companions().filter(|it| issuer.plays(*it)));
    let (targets, order) = if let Some(target) = target {
        let target = find_target(&lookouts, &target, issuer)?;
        (vec![target], Order::Attack(Some(target.id)))
    } else {
        let foes =
            Vec::from_iter(lookouts.iter().flat_map(|it| it.perceived_foes()).map(|(foe, _)| foe));
        if foes.is_empty() {
            return not_now("no foe is seen or sensed");
        }
        (foes, Order::Attack(None))
    };
    let (able, unable): (Vec<_>, Vec<_>) =
        tokens.into_iter().partition(|it| targets.iter().any(|foe| it.reaches_height_of(*foe)));
    let warnings =
        Vec::from_iter(unable.iter().map(|it| format!("{} cannot reach that height", it.name)));
    if able.is_empty() {
        return not_now(warnings.join("; "));
    }
    issue(able, order, warnings)
}

/// Another player's token is fair game only if the GM has made it a foe.
fn find_target<'w>(
    lookouts: &[TokenRef<'w>],
    target: &Target,
    issuer: &Viewer,
) -> Result<TokenRef<'w>, Refusal> {
    let (word, first) = (target.word(), lookouts[0]);
    let meant = match target {
        Target::At(cell) if let Some(hex) = first.map().grid.hex(*cell) => {
            TokenRef::whose(first.world, |it: &Position| it.hex == hex)
        }
        _ => issuer.seen_as(lookouts, &word).into_iter().collect(),
    };
    let is_fair = |other: &TokenRef| {
        lookouts.iter().any(|it| it.perceives(*other))
            && lookouts.iter().all(|it| it.id != other.id)
            && !other.is_down()
            && (other.is_foe_of(first) || !issuer.must_leave_alone(*other))
    };
    let found = meant.into_iter().find(is_fair);
    found.ok_or_else(|| Refusal::NotNow(format!("there is no {word} to attack")))
}

fn hold(Hold { who }: Hold, world: &World, issuer: &Viewer) -> Planned {
    let tokens = handles(ordered(world, &who, issuer)?);
    change(move |world| tokens.iter().for_each(|token| token.drop_order(world)))
}

fn behave(Behave { token, behaviour }: Behave, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let entity = token.entity;
    let Some((behaviour, patrol)) = behaviour else {
        return change(move |world| _ = world.entity_mut(entity).remove::<Mind>());
    };
    let behaviour = names::find(&token.rules().behaviours, "behaviour", &behaviour)?;
    let patrol = token.map().grid.locate_all(&patrol)?;
    Limit::WAYPOINTS.check(patrol.len())?;
    let mind = Mind::new(behaviour.id.clone(), token.hex(), patrol, token.get());
    change(move |world| _ = world.entity_mut(entity).insert(mind))
}

fn control(Control { token, is_on }: Control, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    if token.try_get::<Mind>().is_none() {
        return not_now(format!("{} does not act by itself", token.name));
    }
    let token = token.handle();
    change(move |world| {
        token.edit::<Mind>(world).is_taken_over = is_on;
        token.drop_order(world);
    })
}
