//! An attack, and how all that a creature does in a turn becomes the one blow of the game.

use super::formula::Sum;
use super::statblock::{feet_in, number_in, plain};
use crate::format::import::pattern;
use crate::format::prelude::*;

#[derive(Default)]
pub(super) struct Attack {
    pub(super) name: String,
    pub(super) bonus: i64,
    pub(super) damage: Sum,
    /// In feet, if it is shot or thrown.
    pub(super) range: Option<i64>,
    /// It can be made in melee.
    pub(super) has_reach: bool,
    /// It does more damage on a failed saving throw.
    pub(super) has_rider: bool,
}

/// The attacks of one turn: each one's place in the statblock, and how often it is made.
pub(super) type Round = Vec<(usize, i64)>;

impl Attack {
    /// Reads `+4 to hit, range 80/320 ft. Hit: 5 (1d6 + 2) piercing damage plus 1d4 fire damage`.
    /// What has no roll to hit, or cannot be done every turn, is no attack.
    pub(super) fn in_prose(name: &str, text: &str) -> Option<Self> {
        let text = plain(text);
        let roll = pattern!(r"([-+] ?[0-9]+|[0-9]+) to hit|attack(?: roll)?:? ([-+] ?[0-9]+)");
        let roll = roll.captures(&text).filter(|_| !is_limited(name))?;
        let after = &text[roll.get(0)?.end()..];
        let range = pattern!(r"ranged?:? ([0-9][0-9./]* ?[a-z]*)").captures(&text);
        let range = range.and_then(|found| feet_in(&found[1]));
        Some(Self {
            name: name.into(),
            bonus: number_in(roll.get(1).or(roll.get(2))?.as_str())?,
            damage: damage_in(after),
            has_reach: range.is_none() || text.contains("reach"),
            has_rider: pattern!(r"\bdc ?[0-9][^.]*[0-9]d[0-9]").is_match(after),
            range,
        })
    }
}

pub(super) fn is_limited(name: &str) -> bool {
    let name = name.to_lowercase();
    name.contains("recharge") || name.contains("/day")
}

/// The first amount, and those that are always added to it.
fn damage_in(text: &str) -> Sum {
    let amounts = pattern!(
        r"(plus |and |\+ )?(?:(?:[0-9]+ ?\( ?)?([0-9]*d[0-9]+(?: ?[-+] ?[0-9]+(?:d[0-9]+)?)*)\)?(?:(?: [a-z]+){0,3}? damage)?|([0-9]+)(?: [a-z]+){0,3}? damage)( if| when| while)?"
    );
    let hit = text.split_once("hit:").map_or(text, |(_, hit)| hit);
    // Whatever comes after a saving throw, or in another sentence, is not the blow's.
    let end = pattern!(r"\bdc ?[0-9]|saving throw|(?:damage|\))\. ").find(hit);
    let mut damage = Sum::default();
    for (at, found) in
        amounts.captures_iter(&hit[..end.map_or(hit.len(), |it| it.end())]).take(9).enumerate()
    {
        let is_added = found.get(1).is_some() && found.get(4).is_none();
        let amount = found.get(2).or(found.get(3)).and_then(|it| Sum::parse(it.as_str()));
        damage.add(&amount.filter(|_| at == 0 || is_added).unwrap_or_default(), 1);
    }
    damage
}

/// The bonus to hit, and the dice, sides and bonus of damage, of the turn that does most harm.
pub(super) fn fold(attacks: &[Attack], rounds: &[Round]) -> Option<(i64, [i64; 3])> {
    let harm = |&(at, times): &(usize, i64)| (attacks[at].damage.twice_the_mean() * times).max(0);
    let total = |round: &Round| round.iter().map(harm).sum::<i64>();
    let singles = (0..attacks.len()).rev().map(|at| vec![(at, 1)]);
    let best =
        singles.chain(rounds.iter().cloned()).max_by_key(total).filter(|it| total(it) > 0)?;
    let (mut damage, mut bonus) = (Sum::default(), 0.0);
    for part in &best {
        damage.add(&attacks[part.0].damage, part.1);
        bonus += attacks[part.0].bonus as f64 * harm(part) as f64 / total(&best) as f64;
    }
    Some((bonus.round() as i64, as_one_roll(&damage)))
}

/// Dice of one kind and a bonus, with the same mean. The kind is the one that does most of it.
fn as_one_roll(damage: &Sum) -> [i64; 3] {
    let whole = damage.twice_the_mean();
    let shares = damage.dice.iter().map(|(count, sides)| (*sides, count * (sides + 1)));
    let shares = shares.into_grouping_map().sum();
    // Only a die with an even number of sides averages a half.
    let fitting = shares.iter().filter(|(sides, _)| whole % 2 == 0 || *sides % 2 == 0);
    let Some((&sides, _)) = fitting.max_by_key(|(sides, share)| (**share, **sides)) else {
        return [0, 1, whole / 2];
    };
    let mut dice = shares.values().sum::<i64>() / (sides + 1);
    if (whole - dice * (sides + 1)) % 2 != 0 {
        dice += if dice > 1 { -1 } else { 1 };
    }
    // The game throws each die, so a great many are put into the bonus, two at a time.
    const MOST_DICE: i64 = 100;
    let dice = dice.min(MOST_DICE - dice % 2);
    [dice, sides, (whole - dice * (sides + 1)) / 2]
}
