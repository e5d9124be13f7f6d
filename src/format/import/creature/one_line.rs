//! Classic stat blocks on one line: `Name: AC 7 [12], HD 2 (9hp), Att 1 × bite (1d6), THAC0 18`.

use super::attack::{Attack, Round};
use super::check_count;
use super::formula::Sum;
use super::statblock::{MOVEMENTS, Statblock, feet_in, fraction_in, number_in, plain};
use crate::format::import::{DATA, pattern};
use crate::format::prelude::*;

/// A block may have been wrapped over so many more lines.
const WRAPS: usize = 3;

pub(in crate::format::import) fn read(text: &str) -> Result<Vec<Statblock>, String> {
    let armour = pattern!(r"(?i)(?:^|[^a-z])(ac)[*_:.\s]*[-−–]?[0-9]");
    if !armour.is_match(text) {
        return Ok(Vec::new());
    }
    let lines = Vec::from_iter(text.lines().map(str::trim));
    check_count(lines.iter().filter(|line| armour.is_match(line)).count())?;
    let block = |at: usize| {
        let (before, figures) = lines[at].split_at(armour.captures(lines[at])?.get(1)?.start());
        let wrapped = lines[at + 1..]
            .iter()
            .take(WRAPS)
            .take_while(|it| !it.is_empty() && !armour.is_match(it));
        let figures = plain(&[figures].iter().chain(wrapped).join(" "));
        let above = lines[..at].iter().rev().take(WRAPS).find(|it| !it.is_empty());
        let name = [Some(&before), above]
            .into_iter()
            .flatten()
            .map(|it| name_in(it))
            .find(|it| !it.is_empty());
        statblock(name.unwrap_or_default(), &figures)
    };
    Ok((0..lines.len()).filter_map(block).collect())
}

/// Takes `Orc` out of `3. **Orc** (2d4):`.
fn name_in(text: &str) -> String {
    let text = pattern!(r#"\([^)]*\)|[*_"]"#).replace_all(text, "");
    one_line(
        text.trim_start_matches(|c: char| !c.is_alphabetic())
            .trim_end_matches(|c: char| !c.is_alphanumeric()),
    )
}

/// The text from one of these labels up to the next label.
fn field<'a>(figures: &'a str, names: &[&str]) -> Option<&'a str> {
    let labels = pattern!(
        r"(?:^|[^a-z(])(ac|hd|att|atk|attacks?|dmg|dam|damage|thac0|thaco|ab|mv|move|sv|save|ml|al|xp|na|tt)\b[:. ]*"
    );
    let mut found = labels.captures_iter(figures).skip_while(|it| !names.contains(&&it[1]));
    let start = found.next()?.get(0)?.end();
    Some(
        &figures
            [start..found.next().and_then(|it| it.get(1)).map_or(figures.len(), |it| it.start())],
    )
}

/// The figure in brackets, which counts upwards, or else the one before it turned round.
fn ascending(text: &str) -> Option<i64> {
    match text.split_once('[') {
        Some((_, inside)) => number_in(inside),
        None => Some(DATA.classic.descending_from - number_in(text)?),
    }
}

fn statblock(name: String, figures: &str) -> Option<Statblock> {
    let (armour, hit_dice) = (field(figures, &["ac"])?, field(figures, &["hd"])?);
    let mut statblock = Statblock { name, ..Statblock::default() };
    // No descending armour is worse than 10.
    let is_ascending = !armour.contains('[') && number_in(armour) > Some(10);
    statblock.set("ac", if is_ascending { number_in(armour) } else { ascending(armour) });
    let stated =
        pattern!("[0-9]+ ?hp").find(hit_dice).or(pattern!(r"\bhp:? ?[0-9]+").find(figures));
    statblock
        .set_hit_points(stated.map_or_else(|| hit_points(hit_dice), |it| number_in(it.as_str())));
    read_movement(field(figures, &["mv", "move"]).unwrap_or_default(), &mut statblock);

    let bonus = field(figures, &["thac0", "thaco"]).and_then(ascending);
    let bonus = bonus.or_else(|| number_in(field(figures, &["ab"])?)).unwrap_or_else(|| {
        statblock.warn("no THAC0, so nothing is added to hit");
        0
    });
    let attacks = field(figures, &["att", "atk", "attack", "attacks"]).unwrap_or_default();
    read_attacks(attacks, bonus, &mut statblock);
    if statblock.attacks.is_empty() {
        read_damage(
            attacks,
            field(figures, &["dmg", "dam", "damage"]).unwrap_or_default(),
            bonus,
            &mut statblock,
        );
    }
    Some(statblock)
}

/// Reads `3+1`, `½` or `2d8`.
fn hit_points(hit_dice: &str) -> Option<i64> {
    let found = pattern!(r"^([0-9½/]+)(d[0-9]+)? ?([-+] ?[0-9]+)?").captures(hit_dice)?;
    let rolled = match found.get(2) {
        Some(sides) => {
            Sum::parse(&format!("{}{}", &found[1], sides.as_str()))?.twice_the_mean() / 2
        }
        None => (fraction_in(&found[1])? * DATA.classic.hit_die) as i64,
    };
    Some((rolled + found.get(3).and_then(|it| number_in(it.as_str())).unwrap_or(0)).max(1))
}

/// Reads `90' (30') / 180' (60') flying`.
fn read_movement(text: &str, statblock: &mut Statblock) {
    let speeds = text.split(['/', ',', ';']).filter(|it| it.contains(|c: char| c.is_ascii_digit()));
    let kind = |speed: &str| MOVEMENTS.into_iter().find(|it| speed.contains(it)).unwrap_or("walk");
    for speed in speeds.unique_by(|speed| kind(speed)) {
        let feet = speed.split_once('(').and_then(|(_, inside)| feet_in(inside)).or_else(|| {
            statblock.warn(
                "no speed in parentheses, so the one given is taken for a turn's, and divided",
            );
            Some(feet_in(speed)? / DATA.classic.exploring_speed)
        });
        statblock.set_movement(kind(speed), feet);
    }
}

/// Reads `2 × claw (1d3), 1 × bite (1d6) or 1 × spit (1d8)`.
fn read_attacks(text: &str, bonus: i64, statblock: &mut Statblock) {
    let mut round = Round::new();
    for found in pattern!(r"(\bor )?\[?(?:([0-9]{1,2}) ?(?:×|x\b)? ?)?([a-z][a-z' -]*)\(([^)]*)\)")
        .captures_iter(text)
        .take(20)
    {
        if found.get(1).is_some() {
            statblock.rounds.push(std::mem::take(&mut round));
        }
        let Some(damage) = damage_in(&found[4]).filter(|_| !found[3].contains("breath")) else {
            continue;
        };
        let times = found.get(2).and_then(|it| number_in(it.as_str())).unwrap_or(1);
        round.push((statblock.attacks.len(), times));
        statblock.attacks.push(Attack { bonus, damage, ..Attack::default() });
    }
    statblock.rounds.push(round);
}

/// Reads the older `#Att 2, Dmg 1-6` and `Dmg 1d3/1d3/1d6`.
fn read_damage(attacks: &str, text: &str, bonus: i64, statblock: &mut Statblock) {
    let blows = text.split('/').take(20).filter_map(damage_in);
    statblock.attacks = blows.map(|damage| Attack { bonus, damage, ..Attack::default() }).collect();
    let times =
        number_in(attacks).filter(|it| statblock.attacks.len() == 1 && (1..=100).contains(it));
    statblock
        .rounds
        .push((0..statblock.attacks.len()).map(|at| (at, times.unwrap_or(1))).collect());
}

/// Reads `1d6 + poison`, `2-8` or `1hp`.
fn damage_in(text: &str) -> Option<Sum> {
    let found =
        pattern!(r"[0-9]*d[0-9]+(?: ?[-+] ?[0-9]+(?:d[0-9]+)?)?|^([0-9]{1,3})(?:-([0-9]{1,3}))?")
            .captures(text.trim())?;
    let [least, most] = [1, 2].map(|at| found.get(at).and_then(|it| number_in(it.as_str())));
    match least.zip(most).filter(|(least, most)| least < most) {
        Some((least, most)) => {
            Some(Sum { dice: vec![(1, most - least + 1)], plus: (least - 1) as f64 })
        }
        None => Sum::parse(&found[0]),
    }
}
