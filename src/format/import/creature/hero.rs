//! A player's character: the creature that it is, and what it carries.

use serde_json::json;

use crate::format::import::DATA;
use crate::format::import::vocabulary::singulars;
use crate::format::prelude::*;
use crate::rules::inventory::{Item, Stack};

#[derive(Clone, Default)]
pub(crate) struct Hero {
    pub(in crate::format::import) creature: Creature,
    /// What it has left, if that is stated.
    pub(in crate::format::import) hit_points: Option<i64>,
    pub(super) gear: Vec<Gear>,
    /// In the least of the coins.
    pub(super) wealth: i64,
}

impl Hero {
    /// Unhurt, and with an empty pack.
    pub(in crate::format::import) fn of(creature: Creature) -> Self {
        Self { creature, ..Self::default() }
    }
}

#[derive(Clone)]
pub(super) struct Gear {
    pub(super) name: String,
    pub(super) count: u32,
    pub(super) pounds: f64,
}

/// The hero's pack. What the rules have no item for is added to `new`.
pub(in crate::format::import) fn outfit(
    hero: &Hero,
    rules: &Ruleset,
    new: &mut Vec<Item>,
) -> Vec<Stack> {
    let stack = |gear: &Gear| {
        // `Rations (1 day)` are rations.
        let bare = gear.name.split('(').next().unwrap_or_default();
        let forms =
            Vec::from_iter(singulars(&essence(bare)).chain([essence(&gear.name)]).map(Ident::from));
        let own = rules.items.iter().find(|it| forms.contains(&it.id)).map(|it| it.id.clone());
        let item = own.unwrap_or_else(|| Ident::from(gear.name.as_str()));
        if rules.item(&item).is_err() && new.iter().all(|it| it.id != item) {
            new.push(serde_json::from_value(json!({"id": item, "weight": gear.pounds})).ok()?);
        }
        Some(Stack { item, count: gear.count })
    };
    hero.gear.iter().chain(&purse(hero.wealth, rules)).filter_map(stack).collect()
}

/// All its coins, changed into those that the ruleset's prices are in.
fn purse(wealth: i64, rules: &Ruleset) -> Option<Gear> {
    let money = rules.journey.trade.as_ref().map(|trade| &trade.money);
    let coin = DATA
        .coins
        .iter()
        .find(|coin| money.is_some_and(|it| it.is(&coin.name)))
        .or(DATA.coins.first())?;
    let name = money.map_or(coin.name.clone(), ToString::to_string);
    let count = u32::try_from(wealth / coin.worth).unwrap_or(u32::MAX);
    (count > 0).then_some(Gear { name, count, pounds: 0.0 })
}
