//! A creature's attacks.

pub(super) struct StatblockAttack {
    pub(super) bonus: i64,
    pub(super) damage: Damage,
    /// In feet, if it is shot or thrown.
    pub(super) range: Option<i64>,
}

#[derive(Default)]
pub(super) struct Damage {
    pub(super) dice: i64,
    pub(super) sides: i64,
    pub(super) bonus: i64,
}

impl Damage {
    /// The first dice and the plain numbers of a formula such as `1d6 + 2 + @mod`.
    pub(super) fn parse(formula: &str, modifier: i64) -> Option<Self> {
        let (mut damage, mut is_read) = (Self::default(), false);
        let formula = formula.to_lowercase().replace(' ', "").replace('-', "+-");
        for term in formula.split('+').map(|term| term.split('[').next().unwrap_or(term)) {
            let number = |text: &str| text.parse::<i16>().ok().map(i64::from);
            let dice = term.split_once('d').and_then(|(count, sides)| {
                Some((if count.is_empty() { 1 } else { number(count)? }, number(sides)?))
            });
            match (dice.filter(|(count, sides)| *count > 0 && *sides > 0), number(term)) {
                (Some(dice), _) if damage.dice == 0 => (damage.dice, damage.sides) = dice,
                (_, Some(bonus)) => damage.bonus += bonus,
                _ if term == "@mod" => damage.bonus += modifier,
                _ => continue,
            }
            is_read = true;
        }
        is_read.then_some(damage)
    }

    pub(super) fn twice_the_mean(&self) -> i64 {
        self.dice.saturating_mul(self.sides + 1).saturating_add(2 * self.bonus)
    }
}
