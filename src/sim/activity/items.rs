//! Commands that give, hand over and use items.

use bevy::prelude::*;

use crate::{
    rules::inventory::{Inventory, Item},
    sim::{
        command::{
            Access::{Gm, Owner},
            Args, Planned, Refusal, Verb, change,
        },
        effects::grant_ready,
        ruleset::Rules,
        tokens::TokenRef,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "item TOKEN ITEM N",
        summary: "Sets how many of an item the token carries.",
        access: Gm,
        plan: set_count,
    },
    Verb {
        usage: "hand TOKEN ITEM N OTHER",
        summary: "Hands items to a token beside this one.",
        access: Owner,
        plan: hand,
    },
    Verb {
        usage: "use TOKEN ITEM",
        summary: "Uses up an item that gives an effect: lights a torch.",
        access: Owner,
        plan: use_up,
    },
];

fn read_item<'w>(world: &'w World, args: &mut Args) -> Result<&'w Item, Refusal> {
    Ok(world.resource::<Rules>().item(&args.name("the item")?)?)
}

/// How many the token will have left once it has parted with `count`.
fn left_after(token: TokenRef, item: &Item, count: u32) -> Result<u32, Refusal> {
    token.check_standing()?;
    let has = token.carries(&item.id);
    has.checked_sub(count).ok_or_else(|| {
        Refusal::NotNow(match has {
            0 => format!("{} has no {}", token.name, item.id),
            _ => format!("{} has only {}", token.name, token.rules().amount(&item.id, has)),
        })
    })
}

fn set_count(world: &World, args: &mut Args) -> Planned {
    let (token, item) = (args.token(world)?.handle(), read_item(world, args)?.id.clone());
    let count = args.small_count("the number")?;
    change(move |world| token.edit::<Inventory>(world).set(&item, count))
}

fn hand(world: &World, args: &mut Args) -> Planned {
    let (giver, item) = (args.token(world)?, read_item(world, args)?);
    let count = args.small_count("the number")?;
    let (name, here) = (args.word("the other token")?, giver.position());
    if *giver.name == name.into() {
        return Err(format!("{} has it already", giver.name).into());
    }
    // The same words whether or not there is such a token, so that trying names reveals nothing.
    let taker = TokenRef::named(world, name)
        .ok()
        .filter(|taker| giver.sees(*taker) && here.hex.distance_to(taker.position().hex) <= 1);
    let taker =
        taker.ok_or_else(|| Refusal::NotNow(format!("{} sees no {name} beside it", giver.name)))?;
    let left = left_after(giver, item, count)?;
    let held = taker.carries(&item.id).checked_add(count);
    let held = held.ok_or_else(|| format!("{} has no room for more {}", taker.name, item.id))?;
    let told = format!("hands {} to {}", giver.rules().amount(&item.id, count), taker.name);
    let (giver, taker, item) = (giver.handle(), taker.handle(), item.id.clone());
    change(move |world| {
        giver.edit::<Inventory>(world).set(&item, left);
        taker.edit::<Inventory>(world).set(&item, held);
        giver.log(world, told);
    })
}

fn use_up(world: &World, args: &mut Args) -> Planned {
    let (token, item) = (args.token(world)?, read_item(world, args)?);
    let effect =
        item.grants.clone().ok_or_else(|| format!("{} does nothing by itself", item.id))?;
    let (left, token, item) = (left_after(token, item, 1)?, token.handle(), item.id.clone());
    change(move |world| {
        token.edit::<Inventory>(world).set(&item, left);
        grant_ready(world, token, &effect);
    })
}
