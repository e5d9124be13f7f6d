//! Commands that add, remove, edit and place tokens.

use bevy::prelude::*;

use super::handle::TokenHandle;
use super::players::Players;
use super::{Portrait, Roster, Speed, Token, TokenRef, UnknownAs};
use crate::rules::acquaintance::without_number;
use crate::rules::creature::Mind;
use crate::rules::names;
use crate::rules::prelude::*;
use crate::rules::token::SightSwitches;
use crate::sim::command::{
    Planned, Refusal, Warnings, change, choices, commands, invalid, not_now,
};
use crate::sim::log::tell_gm;
use crate::sim::maps::{locate, map_or};
use crate::sim::ruleset::Rules;

commands! {
    /// Adds a neutral token.
    AddToken: Gm, "add NAME [on MAP] COL,ROW" => add {
        name: Ident = name("the name"),
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
    }
    /// Takes a token out of the game.
    RemoveToken: Gm, "remove TOKEN" => remove { token: Ident = token() }
    /// Lowers hp, to 0 at the least.
    Hurt: Gm, "hurt TOKEN N" => hurt { token: Ident = token(), damage: i64 = count("the damage") }
    /// Sets or removes a stat.
    SetStat: Gm, "stat TOKEN PATH N|none" => stat {
        token: Ident = token(),
        path: StatPath = parsed("the stat"),
        value: Option<i64> = integer("the value").or_none(),
    }
    /// Sets name, owner, disposition, elevation, speed, img, unknown_as, or one of the four sight switches.
    SetToken: Gm, "set TOKEN FIELD VALUE" => set {
        token: Ident = token(),
        field: TokenField = TokenField::syntax(),
    }
    /// Tells a player, or all of them, the true name of a kind of creature.
    Identify: Gm, "identify CREATURE [PLAYER]" => identify {
        creature: Ident = name("the creature"),
        player: Option<Ident> = name("the player").optional(),
    }
    /// Puts the token there, whatever is in the way.
    Place: Gm, "place TOKEN [on MAP] COL,ROW" => place {
        token: Ident = token(),
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
    }
}

choices! {
    /// Something about a token, with its new value. An owner or an image may be empty or `none`.
    TokenField: "the field" {
        "name" => Name(Ident = name("the name")),
        "owner" => Owner(String = word("the owner")),
        "disposition" => Disposition(Disposition = disposition()),
        "elevation" => Elevation(i64 = integer("the elevation")),
        "speed" => Speed(u32 = count("the speed")),
        "img" => Img(String = word("the image")),
        "unknown_as" => UnknownAs(String = text()),
        "vision" => Vision(bool = switch()),
        "gm_hidden" => GmHidden(bool = switch()),
        "force_visible" => ForceVisible(bool = switch()),
        "use_stealth_passive" => UseStealthPassive(bool = switch()),
    }
}

fn free_name(world: &World, name: Ident, own: Option<TokenRef>) -> Result<Ident, Refusal> {
    let holder = world.resource::<Roster>().id(name.as_str());
    if holder.is_some() && holder != own.map(|own| own.id) {
        return invalid(format!("there is already a token \"{name}\""));
    }
    Ok(name)
}

fn add(AddToken { name, map, at }: AddToken, world: &World, _: &Viewer) -> Planned {
    let name = free_name(world, name, None)?;
    Limit::TOKENS.check(world.resource::<Roster>().count() + 1)?;
    let (map, hex) = locate(world, map, at)?;
    change(move |world| {
        tell_gm(world, format!("{name} is added."));
        let id = world.resource::<Roster>().unused_id();
        world.spawn((Token { id, name }, Position { map, hex, ..default() }));
    })
}

fn remove(RemoveToken { token }: RemoveToken, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let (token, text) = (token.handle(), format!("{} is removed.", token.name));
    change(move |world| {
        tell_gm(world, text);
        token.retire(world);
    })
}

/// The GM is about to take so many hit points from a token.
#[derive(Event)]
pub(crate) struct HurtByHand(pub(crate) TokenId, pub(crate) i64);

fn announce_wound(world: &mut World, token: TokenHandle, left: i64) {
    if let Some(hp) = token.read(world).hp().filter(|hp| left < *hp) {
        world.trigger(HurtByHand(token.id, hp.saturating_sub(left)));
        world.flush();
    }
}

fn hurt(Hurt { token, damage }: Hurt, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let Some(hp) = token.hp() else {
        return not_now(format!("{} has no hp; give it some with the command stat", token.name));
    };
    let (token, left) = (token.handle(), hp.saturating_sub(damage).max(hp.min(0)));
    change(move |world| {
        announce_wound(world, token, left);
        token.set_hp(world, left);
        token.log(world, format_args!("takes {damage} damage and has {left} hp left"));
    })
}

fn stat(SetStat { token, path, value }: SetStat, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?.handle();
    change(move |world| {
        if let Some(left) = value.filter(|_| path == StatPath::hp()) {
            announce_wound(world, token, left);
        }
        let mut stats = token.edit::<Stats>(world);
        match value {
            Some(value) => stats.set(path.clone(), value),
            None => stats.remove(&path),
        }
        let token = token.read(world);
        let (name, most) = (token.name, token.max_hp().map(|most| most.max(1)));
        let exceeded = most.filter(|most| path == StatPath::hp() && value > Some(*most));
        let warning = exceeded
            .map(|most| format!("{name} has {most} hp, which is its most: raise max_hp first"));
        Warnings { warnings: Vec::from_iter(warning) }
    })
}

fn set(SetToken { token, field }: SetToken, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let (side, switches) = (token.get::<Side>().clone(), *token.get::<SightSwitches>());
    match field {
        TokenField::Name(name) => {
            insert(token, Token { id: token.id, name: free_name(world, name, Some(token))? })
        }
        TokenField::Owner(owner) => {
            let owner = unless_none(&owner).map(Ident::from).filter(|owner| !owner.is_empty());
            insert(token, Side { owner, ..side })
        }
        TokenField::Disposition(disposition) => insert(token, Side { disposition, ..side }),
        TokenField::Elevation(feet) => {
            insert(token, Position { elevation: Feet(feet), ..token.position() })
        }
        TokenField::Speed(speed) => insert(token, Speed(speed)),
        TokenField::Img(img) => insert(token, Portrait(unless_none(&img).map(str::to_owned))),
        TokenField::UnknownAs(text) => {
            Limit::NAME.check(text.len())?;
            let (token, text) = (token.handle(), unless_none(&text).unwrap_or_default().to_owned());
            change(move |world| {
                token.edit::<UnknownAs>(world).0 = text;
                // So that everyone who sees it names it afresh.
                world.resource_mut::<Players>().set_changed();
            })
        }
        TokenField::Vision(vision) => insert(token, SightSwitches { vision, ..switches }),
        TokenField::GmHidden(gm_hidden) => insert(token, SightSwitches { gm_hidden, ..switches }),
        TokenField::ForceVisible(force_visible) => {
            insert(token, SightSwitches { force_visible, ..switches })
        }
        TokenField::UseStealthPassive(use_stealth_passive) => {
            insert(token, SightSwitches { use_stealth_passive, ..switches })
        }
    }
}

fn identify(Identify { creature, player }: Identify, world: &World, _: &Viewer) -> Planned {
    let kind = without_number(&creature);
    if TokenRef::all(world).all(|it| without_number(it.name) != kind) {
        names::find(&world.resource::<Rules>().creatures, "creature", &creature)?;
    }
    let all = world.resource::<Players>().iter().map(|it| it.name.clone());
    let told =
        Vec::from_iter(all.filter(|name| player.as_ref().is_none_or(|player| name == player)));
    if told.is_empty() {
        return invalid(
            player.map_or("there is no player".into(), |it| format!("there is no player \"{it}\"")),
        );
    }
    change(move |world| {
        told.iter().for_each(|it| world.resource_mut::<Players>().identify(it, &kind))
    })
}

fn unless_none(word: &str) -> Option<&str> {
    Some(word.trim()).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none"))
}

fn insert(token: TokenRef, component: impl Component) -> Planned {
    let entity = token.entity;
    change(move |world| _ = world.entity_mut(entity).insert(component))
}

fn place(Place { token, map, at }: Place, world: &World, _: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    let (id, map) = map_or(world, map, token.map_id())?;
    let position = Position { map: id, hex: map.grid.locate(at)?, ..token.position() };
    let (changes_map, token) = (id != token.map_id(), token.handle());
    change(move |world| {
        *token.edit(world) = position;
        // Its order, its post and its patrol were hexes of the last map.
        if changes_map {
            token.drop_order(world);
            if let Some(mut mind) = world.get_mut::<Mind>(token.entity) {
                mind.settle_at(position.hex);
            }
        }
    })
}
