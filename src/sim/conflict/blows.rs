//! The attack roll. Sight is what tilts it: the unseen have advantage, and the blind disadvantage.

use bevy::prelude::*;

use crate::{
    rules::{
        dice::{DiceExpr, Die, FaceSource, RollOptions, roll},
        names::{Ident, sentence},
        sight::Conditions,
        token::TokenId,
    },
    sim::{
        dice::Dice,
        effects::remove_conditions,
        log::{Audience, record},
        ruleset::Rules,
        tokens::{TokenHandle, TokenRef},
        travel::PartyRef,
    },
};

/// Strikes the foe if the attacker perceives it and is in range.
pub(super) fn strike_if_able(world: &mut World, attacker: TokenHandle, foe: TokenId) {
    let (striker, rules) = (attacker.read(world), world.resource::<Rules>().clone());
    let Some(target) = TokenRef::of(world, foe).filter(|target| {
        striker.perceives(*target)
            && striker.can_reach(striker.position().hex, target.position().hex)
    }) else {
        return;
    };
    let stat = |path| striker.fighting_stat(path);
    let conflict = &rules.conflict;
    let options = RollOptions {
        advantage: !target.sees(striker),
        disadvantage: !striker.sees(target) || stat(&conflict.disadvantage) > 0,
        ..default()
    };
    let (to_hit, armour, bonus) =
        (stat(&conflict.to_hit), target.fighting_stat(&conflict.armour), stat(&conflict.damage));
    let count = stat(&conflict.dice).clamp(0, DiceExpr::MAX_DICE.into());
    let die = Die::new(stat(&conflict.sides).clamp(1, DiceExpr::MAX_NUMBER.into()) as u32)
        .unwrap_or(Die::D4);
    let target = target.handle();

    let mut dice = world.resource_mut::<Dice>();
    let dice = dice.stream("attack", Some(attacker.id));
    let face = roll(Die::D20, options.clone(), dice).roll;
    let total = to_hit.saturating_add(face.into());
    let is_hit = face == Die::D20.sides() || face > 1 && total >= armour;
    let damage = is_hit
        .then(|| (0..count).fold(bonus, |sum, _| sum.saturating_add(dice.face(die).into())).max(1));
    let tilt = match (options.advantage, options.disadvantage) {
        (true, false) => ", unseen",
        (false, true) => ", with disadvantage",
        _ => "",
    };
    let hp = target.read(world).hp();
    let left = hp.zip(damage).map(|(hp, damage)| hp.saturating_sub(damage).max(0));
    tell(world, attacker, target, |striker, struck| {
        let fall =
            if left == Some(0) { format!(" {} falls.", sentence(struck)) } else { String::new() };
        match damage {
            Some(damage) => {
                format!("{} hits {struck} for {damage} ({total}{tilt}).{fall}", sentence(striker))
            }
            None => format!("{} misses {struck} ({total}{tilt}).", sentence(striker)),
        }
    });
    left.into_iter().for_each(|left| target.set_hp(world, left));
    give_away(world, attacker);
}

/// Ends a token's hiding or sneaking. What no keen eye would pierce, such as invisibility, stays.
pub(crate) fn give_away(world: &mut World, token: TokenHandle) {
    let conditions = token.read(world).get::<Conditions>().iter();
    let concealments = conditions.filter(|it| it.passive_perception.is_some());
    let concealments: Vec<Ident> = concealments.map(|it| it.id.clone()).collect();
    if !concealments.is_empty() {
        remove_conditions(world, token, &concealments);
    }
}

/// Each player in it gets the line with only the names that their side can see.
fn tell(
    world: &mut World,
    attacker: TokenHandle,
    target: TokenHandle,
    line: impl Fn(&str, &str) -> String,
) {
    let pair = [attacker, target].map(|token| token.read(world));
    let whole = line(pair[0].name.as_str(), pair[1].name.as_str());
    let mut lines: Vec<(Audience, String)> = Vec::new();
    for reader in pair.into_iter().filter(|token| token.is_owned()) {
        let is_seen =
            |token: TokenRef| reader.companions().any(|it| it.id == token.id || it.sees(token));
        let [striker, struck] =
            pair.map(|token| if is_seen(token) { token.name.as_str() } else { "something" });
        // A line for the party outlasts the member that it is about.
        let is_member = PartyRef::find(world).is_some_and(|it| it.has(reader.id));
        let text = line(striker, struck);
        let audience = match is_member {
            true if text == whole => Audience::Party,
            true => Audience::PartyAlone,
            false if text == whole => Audience::Token(reader.id),
            false => Audience::TokenAlone(reader.id),
        };
        let line = (audience, text);
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    if lines.iter().all(|(_, text)| *text != whole) {
        lines.push((Audience::Gm, whole));
    }
    lines.into_iter().for_each(|(audience, text)| record(world, audience, text));
}
