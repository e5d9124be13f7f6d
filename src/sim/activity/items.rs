//! Commands that give, hand over and use items.

use bevy::prelude::*;

use crate::rules::inventory::Item;
use crate::rules::names::did_you_mean;
use crate::sim::effects::grant_ready;
use crate::sim::prelude::*;

commands! {
    /// Sets how many of an item the token carries.
    SetItem: Gm, "item TOKEN ITEM N" => set_count {
        token: Ident = token(),
        item: Ident = name("the item"),
        count: u32 = count("the number"),
    }
    /// Hands items to a token beside this one.
    Hand: Owner(token), "hand TOKEN ITEM N OTHER" => hand {
        token: Ident = token(),
        item: Ident = name("the item"),
        count: u32 = count("the number"),
        to: Ident = word("the other token"),
    }
    /// Uses up an item that gives an effect: lights a torch.
    UseItem: Owner(token), "use TOKEN ITEM" => use_up { token: Ident = token(), item: Ident = name("the item") }
}

/// An item that the token is to part with. A player learns of no item that it lacks.
fn carried<'w>(token: TokenRef<'w>, name: Ident, issuer: &Viewer) -> Result<&'w Item, Refusal> {
    if issuer.is_gm() {
        return Ok(token.rules().item(&name)?);
    }
    token.rules().item(&name).ok().filter(|item| token.carries(&item.id) > 0).ok_or_else(|| {
        let carried = token.get::<Inventory>().iter().map(|(_, stack)| stack.item.as_str());
        let hint = did_you_mean(name.as_str(), carried);
        Refusal::NotNow(format!("{} has no {name}{hint}", token.name))
    })
}

/// How many the token will have left once it has parted with `count`.
fn left_after(token: TokenRef, item: &Item, count: u32) -> Result<u32, Refusal> {
    token.check_standing()?;
    match token.carries(&item.id) {
        has if has >= count => Ok(has - count),
        0 => not_now(format!("{} has no {}", token.name, item.id)),
        has => not_now(format!("{} has only {}", token.name, token.rules().amount(&item.id, has))),
    }
}

fn set_count(SetItem { token, item, count }: SetItem, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let (item, token) = (token.rules().item(&item)?.id.clone(), token.handle());
    change(move |world| token.edit::<Inventory>(world).set(&item, count))
}

fn hand(Hand { token, item, count, to: name }: Hand, world: &World, issuer: &Viewer) -> Planned {
    let giver = TokenRef::named(world, token)?;
    let (item, here) = (carried(giver, item, issuer)?, giver.position());
    if *giver.name == name {
        return invalid(format!("{} has it already", giver.name));
    }
    // The same words whether or not there is such a token, so that trying names reveals nothing.
    let is_beside =
        |it: &TokenRef| here.hex.distance_to(it.hex()) <= 1 && it.is_within_touch(here.elevation);
    let Some(taker) = issuer.seen_as(&[giver], &name).filter(is_beside) else {
        return not_now(format!("{} sees no {name} beside it", giver.name));
    };
    let left = left_after(giver, item, count)?;
    let held = taker.carries(&item.id).checked_add(count);
    let held = held.ok_or_else(|| format!("{name} has no room for more {}", item.id))?;
    let amount = giver.rules().amount(&item.id, count);
    let told =
        giver.news_of(taker, "someone", |who| format!("{} hands {amount} to {who}.", giver.name));
    let (giver, taker, item) = (giver.handle(), taker.handle(), item.id.clone());
    change(move |world| {
        giver.edit::<Inventory>(world).set(&item, left);
        taker.edit::<Inventory>(world).set(&item, held);
        giver.tell(world, told);
    })
}

fn use_up(UseItem { token, item }: UseItem, world: &World, issuer: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let item = carried(token, item, issuer)?;
    let effect =
        item.grants.clone().ok_or_else(|| format!("{} does nothing by itself", item.id))?;
    let (left, token, item) = (left_after(token, item, 1)?, token.handle(), item.id.clone());
    change(move |world| {
        token.edit::<Inventory>(world).set(&item, left);
        grant_ready(world, token, &effect);
    })
}
