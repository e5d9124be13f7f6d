//! The attack roll. Sight is what tilts it: the unseen have advantage, and the blind disadvantage.

use bevy::prelude::*;

use crate::{
    rules::{
        dice::{DiceExpr, Die, FaceSource, RollOptions, roll},
        names::{Ident, sentence},
        sight::Conditions,
        token::{Side, TokenId},
        wording::{News, own_of},
    },
    sim::{
        dice::dice_of,
        effects::remove_conditions,
        log::report,
        ruleset::Rules,
        tokens::{TokenHandle, TokenRef},
    },
};

/// Strikes the foe if the attacker perceives it and is in range.
pub(super) fn strike_if_able(world: &mut World, attacker: TokenHandle, foe: TokenId) {
    let (striker, rules) = (attacker.read(world), world.resource::<Rules>().clone());
    let Some(target) = TokenRef::of(world, foe).filter(|target| {
        striker.perceives(*target) && striker.can_reach(*target) && !striker.is_gm_hidden()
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
    // A creature's blows come from its victim's dice, which do not depend on how many creatures there are.
    let is_victims = target.is_owned() && !striker.is_owned();
    let target = target.handle();
    let dice = if is_victims {
        dice_of(world, target, "attacked")
    } else {
        dice_of(world, attacker, "attack")
    };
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
    tell(world, attacker, target, tilt, |striker, struck, tilt| {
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

/// A blow by or at a player's token is told to each player who is in it or sees either side, with
/// only the names that their own tokens can see.
fn tell(
    world: &mut World,
    attacker: TokenHandle,
    target: TokenHandle,
    tilt: &str,
    line: impl Fn(&str, &str, &str) -> String,
) {
    let pair @ [striker, struck] = [attacker, target].map(|token| token.read(world));
    let knows = |witness: TokenRef, token: TokenRef| witness.id == token.id || witness.sees(token);
    let mut witnesses = Vec::new();
    if striker.is_owned() || struck.is_owned() {
        witnesses = TokenRef::whose(world, |side: &Side| side.owner.is_some());
        witnesses.retain(|witness| knows(*witness, striker) || knows(*witness, struck));
    }
    let mut news =
        News::new(String::new(), line(striker.name.as_str(), struck.name.as_str(), tilt));
    for player in witnesses.iter().filter_map(|witness| witness.owner()) {
        if own_of(&news.others.by_player, Some(player)).is_none() {
            let [by, at] = pair.map(|token| {
                let is_seen =
                    witnesses.iter().any(|it| it.owner() == Some(player) && knows(*it, token));
                if is_seen { token.name_for(Some(player)) } else { "something".into() }
            });
            // What tilts a blow is the striker's to know.
            let tilt = if striker.owner() == Some(player) { tilt } else { "" };
            news.others.by_player.push((player.clone(), line(by.as_str(), at.as_str(), tilt)));
        }
    }
    let witnesses = Vec::from_iter(witnesses.iter().map(|witness| witness.id));
    report(world, &witnesses, &news);
}
