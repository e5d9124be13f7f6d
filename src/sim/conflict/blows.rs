//! How far a token moves and strikes, and the attack roll. Sight is what tilts it: the unseen have
//! advantage, and are hard to hit.

use bevy::prelude::*;
use itertools::Itertools;

use super::fights::count_blow;

use crate::rules::dice::{DiceExpr, Die, FaceSource, RollOptions, roll};
use crate::rules::names::sentence;
use crate::rules::sight::Conditions;
use crate::rules::viewer::everyone;
use crate::rules::wording::News;
use crate::sim::dice::purpose::{ATTACK, DAMAGE};
use crate::sim::effects::remove_conditions;
use crate::sim::prelude::*;
use crate::sim::tokens::handle::{Call, dice_of, report_roll};

impl TokenRef<'_> {
    /// A stat that conflict reads, or the ruleset's usual figure with the token's effects.
    pub(crate) fn fighting_stat(self, path: &StatPath) -> i64 {
        let usual = self.rules().conflict.usual.get(path);
        let lacking = usual.filter(|_| self.get::<Stats>().get(path).is_none());
        self.stat(path).saturating_add(lacking.unwrap_or(0))
    }

    /// How many hexes of open ground it covers in a turn.
    pub(crate) fn hexes_a_turn(self) -> u32 {
        let feet = self.fighting_stat(&self.rules().conflict.movement);
        let feet = self.scaled(feet, &StatPath::speed_percent());
        self.map().grid.scale.hexes_in(Feet(feet)).clamp(u32::from(feet > 0), 1_000)
    }

    /// How many hexes away it can strike.
    pub(super) fn range(self) -> u32 {
        let range = Feet(self.fighting_stat(&self.rules().conflict.range));
        self.map().grid.scale.hexes_in(range).max(1)
    }

    /// Whether it could strike another token, once it was under or over it.
    pub(crate) fn reaches_height_of(self, other: TokenRef) -> bool {
        self.gap_to(other.position().elevation) <= self.map().grid.scale.length(self.range())
    }

    /// Whether it could strike another token from where it is.
    pub(crate) fn can_reach(self, other: TokenRef) -> bool {
        let (from, to) = (self.hex(), other.hex());
        from.unsigned_distance_to(to) <= self.range()
            && self.reaches_height_of(other)
            && self.has_line(from, to)
    }

    /// The height to which a flier dives or climbs in a turn, to get at a foe that is out of reach.
    pub(super) fn swoop_at(self, foe: TokenRef) -> Option<Feet> {
        let (Feet(own), Feet(theirs), scale) =
            (self.position().elevation, foe.position().elevation, self.map().grid.scale);
        let lacking = self.gap_to(Feet(theirs)).0 - scale.length(self.range()).0;
        let change = lacking.min(scale.length(self.hexes_a_turn()).0);
        (own > 0 && change > 0)
            .then(|| Feet(if theirs > own { own + change } else { (own - change).max(1) }))
    }
}

/// Strikes the foe if the attacker perceives it and is in range.
pub(super) fn strike_if_able(world: &mut World, attacker: TokenHandle, foe: TokenId) {
    let (striker, rules) = (attacker.read(world), world.resource::<Rules>().clone());
    let is_open =
        |it: &TokenRef| striker.perceives(*it) && striker.can_reach(*it) && !striker.is_gm_hidden();
    let Some(target) = TokenRef::of(world, foe).filter(is_open) else { return };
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
    let (roller, purpose) = if is_victims { (target, "attacked") } else { (attacker, "attack") };
    let d20s = vec![Die::D20; 1 + usize::from(options.advantage != options.disadvantage)];
    let faces = attacker.typed(world, Call(ATTACK, "to hit"), &d20s).for_both(&d20s);
    let face =
        roll(Die::D20, options.clone(), &mut faces.over(dice_of(world, roller, purpose))).roll;
    let total = to_hit.saturating_add(face.into());
    let is_hit = face == Die::D20.sides() || face > 1 && total >= armour;
    let damage = is_hit.then(|| {
        let faces = attacker.typed(world, Call(DAMAGE, "for damage"), &vec![die; count as usize]);
        let mut dice = faces.over(dice_of(world, roller, purpose));
        (0..count).fold(bonus, |sum, _| sum.saturating_add(dice.face(die).into())).max(1)
    });
    let tilt = match (options.advantage, options.disadvantage) {
        (true, false) => ", unseen",
        (false, true) => ", with disadvantage",
        _ => "",
    };
    let hp = target.read(world).hp();
    let left = hp.zip(damage).map(|(hp, damage)| hp.saturating_sub(damage).max(0));
    tell(
        world,
        attacker,
        target,
        Blow { face, total, armour, tilt, damage, fells: left == Some(0) },
    );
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

#[derive(Clone, Copy)]
struct Blow {
    face: u32,
    total: i64,
    armour: i64,
    tilt: &'static str,
    /// None for a miss.
    damage: Option<i64>,
    fells: bool,
}

impl Blow {
    /// A side that is not seen has no name.
    fn in_words(self, striker: Option<&str>, struck: Option<&str>, is_own: bool) -> String {
        let (by, at) = (sentence(striker.unwrap_or("something")), struck.unwrap_or("something"));
        match self.damage {
            _ if struck.is_none() && !is_own => format!("{by} strikes at something."),
            Some(damage) if self.fells => {
                format!("{by} hits {at} for {damage}. {} falls.", sentence(at))
            }
            Some(damage) => format!("{by} hits {at} for {damage}."),
            None => format!("{by} misses {at}."),
        }
    }

    /// The die, the bonus and the tilt are the striker's to know.
    fn own_figures(self) -> String {
        let Self { face, total, tilt, .. } = self;
        format!("{face}{:+} = {total} to hit{tilt}", total.saturating_sub(face.into()))
    }
}

/// A blow by or at a player's token is told to each player who is in it or sees either side.
fn tell(world: &mut World, attacker: TokenHandle, target: TokenHandle, blow: Blow) {
    let pair @ [striker, struck] = [attacker, target].map(|token| token.read(world));
    let knows = |witness: TokenRef, token: TokenRef| witness.id == token.id || witness.sees(token);
    let mut witnesses = Vec::new();
    if striker.is_owned() || struck.is_owned() {
        witnesses = TokenRef::owned(world);
        witnesses.retain(|witness| knows(*witness, striker) || knows(*witness, struck));
    }
    let truth = blow.in_words(Some(striker.name.as_str()), Some(struck.name.as_str()), true);
    let mut news = News::new(String::new(), truth);
    let mut figures =
        News::new(String::new(), format!("{}, against AC {}", blow.own_figures(), blow.armour));
    let mut counted = Vec::from_iter((!witnesses.is_empty()).then_some((None, true)));
    let players = witnesses.iter().filter_map(|witness| witness.owner()).unique_by(|it| it.key());
    for player in players.chain((!witnesses.is_empty()).then(everyone)) {
        let [by, at] = pair.map(|token| {
            let is_seen = witnesses.iter().any(|it| it.is_played_by(player) && knows(*it, token));
            is_seen.then(|| token.name_for(Some(player)).to_string())
        });
        let is_own = striker.is_played_by(player);
        let line = blow.in_words(by.as_deref(), at.as_deref(), is_own);
        news.others.by_player.push((player.clone(), line));
        let seen = (by.is_some() && at.is_some()).then(|| format!("{} to hit", blow.total));
        let own = if is_own { blow.own_figures() } else { seen.unwrap_or_default() };
        figures.others.by_player.push((player.clone(), own));
        counted.push((Some(player.clone()), at.is_some()));
    }
    let witnesses = Vec::from_iter(witnesses.iter().map(|witness| witness.id));
    report_roll(world, &witnesses, &news, &figures);
    for (player, sees_target) in counted {
        count_blow(
            world,
            player.as_ref(),
            sees_target.then_some(target.id),
            blow.damage.unwrap_or(0),
        );
    }
}
