//! Buying and selling in a settlement, or with those who are met on the way.

use bevy::prelude::*;

use crate::rules::journey::Parley;
use crate::rules::map::Site;
use crate::rules::map::settlement::TradeRules;
use crate::rules::names::did_you_mean;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

commands! {
    /// Buys one of an item, or N, in the party's settlement with the token's own money.
    Buy: Owner(token), "buy TOKEN ITEM [N]" => buy {
        token: Ident = token(),
        item: Ident = name("the item"),
        count: Option<usize> = ordinal("the number").optional(),
    }
    /// Sells one of an item, or N, to the party's settlement.
    Sell: Owner(token), "sell TOKEN ITEM [N]" => sell {
        token: Ident = token(),
        item: Ident = name("the item"),
        count: Option<usize> = ordinal("the number").optional(),
    }
}

impl<'w> TokenRef<'w> {
    /// Its party, and the settlement in which it can go about.
    pub(crate) fn in_town(self) -> Result<(PartyRef<'w>, &'w Site), Refusal> {
        self.check_standing()?;
        match PartyRef::around(self).and_then(|party| Some((party, party.settlement()?))) {
            Some((party, _)) if !party.is_lodged() => not_now("the party must halt first"),
            Some(found) => Ok(found),
            None => not_now(format!("{} is not with a party in a settlement", self.name)),
        }
    }
}

/// So many of something that a settlement deals in.
struct Lot<'w> {
    rules: &'w TradeRules,
    item: &'w Ident,
    count: u32,
    price: u32,
}

/// A player learns of no item that is not on the list.
fn lot<'w>(trader: TokenRef<'w>, item: &Ident, count: Option<usize>) -> Result<Lot<'w>, Refusal> {
    let met =
        PartyRef::around(trader).filter(|it| it.parley.as_ref().is_some_and(Parley::is_helpful));
    trader.check_standing()?;
    let (party, nobody) = match met {
        Some(party) => (party, "none of them".into()),
        None => trader
            .in_town()
            .map(|(party, town)| (party, format!("nobody in {}", town.in_a_sentence())))?,
    };
    let wares = Vec::from_iter(party.wares());
    let listed = party.rules.journey.trade.as_ref().zip(wares.iter().find(|(own, _)| *own == item));
    let Some((rules, &(item, each))) = listed else {
        let hint = did_you_mean(item.as_str(), wares.iter().map(|(own, _)| own.as_str()));
        return not_now(format!("{nobody} deals in {item}{hint}"));
    };
    let count =
        u32::try_from(count.unwrap_or(1)).ok().filter(|count| each.checked_mul(*count).is_some());
    let count = count.ok_or("that is too many")?;
    Ok(Lot { rules, item, count, price: each * count })
}

fn buy(Buy { token, item, count }: Buy, world: &World, _: &Viewer) -> Planned {
    let buyer = TokenRef::named(world, token)?;
    let Lot { rules, item, count, price } = lot(buyer, &item, count)?;
    swap(buyer, (&rules.money, price), (item, count), |paid, got| format!("buys {got} for {paid}"))
}

fn sell(Sell { token, item, count }: Sell, world: &World, _: &Viewer) -> Planned {
    let seller = TokenRef::named(world, token)?;
    let Lot { rules, item, count, price } = lot(seller, &item, count)?;
    match rules.offer_for(price) {
        0 => not_now(format!("{} would fetch nothing", seller.rules().amount(item, count))),
        offer => swap(seller, (item, count), (&rules.money, offer), |sold, got| {
            format!("sells {sold} for {got}")
        }),
    }
}

fn swap(
    trader: TokenRef,
    given: (&Ident, u32),
    taken: (&Ident, u32),
    words: fn(&str, &str) -> String,
) -> Planned {
    let (amount, has) = (
        |(item, count): (&Ident, u32)| trader.rules().amount(item, count),
        trader.carries(given.0),
    );
    if has < given.1 {
        return not_now(format!("that takes {}, and {} has {has}", amount(given), trader.name));
    } else if trader.carries(taken.0).checked_add(taken.1).is_none() {
        return not_now(format!("{} has no room for more {}", trader.name, taken.0));
    }
    let (text, trader) = (words(&amount(given), &amount(taken)), trader.handle());
    let (given, left, taken, count) = (given.0.clone(), has - given.1, taken.0.clone(), taken.1);
    change(move |world| {
        trader.edit::<Inventory>(world).set(&given, left);
        trader.edit::<Inventory>(world).add(&taken, count);
        trader.log(world, text);
    })
}
