//! Commands that give, hand over and use items.

use bevy::prelude::*;

use crate::{
    rules::{
        inventory::{Inventory, Item},
        names::did_you_mean,
    },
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

/// Reads an item that the token is to part with. A player learns of no item that it lacks.
fn read_carried<'w>(token: TokenRef<'w>, args: &mut Args) -> Result<&'w Item, Refusal> {
    if args.issuer.is_gm() {
        return read_item(token.world, args);
    }
    let name = args.name("the item")?;
    token.rules().item(&name).ok().filter(|item| token.carries(&item.id) > 0).ok_or_else(|| {
        let carried = token.get::<Inventory>().iter().map(|(_, stack)| stack.item.as_str());
        Refusal::NotNow(format!(
            "{} has no {name}{}",
            token.name,
            did_you_mean(name.as_str(), carried)
        ))
    })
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
    let giver = args.token(world)?;
    let item = read_carried(giver, args)?;
    let count = args.small_count("the number")?;
    let (name, here) = (args.word("the other token")?, giver.position());
    if *giver.name == name.into() {
        return Err(format!("{} has it already", giver.name).into());
    }
    // The same words whether or not there is such a token, so that trying names reveals nothing.
    let is_beside = |it: &TokenRef| {
        here.hex.distance_to(it.position().hex) <= 1 && it.is_within_touch(here.elevation)
    };
    let taker = args.issuer.seen_as(&[giver], name).filter(is_beside);
    let taker =
        taker.ok_or_else(|| Refusal::NotNow(format!("{} sees no {name} beside it", giver.name)))?;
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

fn use_up(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let item = read_carried(token, args)?;
    let effect =
        item.grants.clone().ok_or_else(|| format!("{} does nothing by itself", item.id))?;
    let (left, token, item) = (left_after(token, item, 1)?, token.handle(), item.id.clone());
    change(move |world| {
        token.edit::<Inventory>(world).set(&item, left);
        grant_ready(world, token, &effect);
    })
}
