//! Commands that add, remove and edit tokens.

use bevy::prelude::*;

use super::{Portrait, Roster, Speed, Token, TokenRef};
use crate::{
    rules::{
        hex::Feet,
        limits::Limit,
        names::Ident,
        stats::{StatPath, Stats},
        token::{Disposition, Position, Side, SightSwitches},
    },
    sim::{
        command::{Access::Gm, Args, Planned, Refusal, Reply, Verb, change},
        log::tell_gm,
    },
};

pub(super) const VERBS: &[Verb] = &[
    Verb {
        usage: "add NAME [on MAP] COL,ROW",
        summary: "Adds a neutral token.",
        access: Gm,
        plan: add,
    },
    Verb {
        usage: "remove TOKEN",
        summary: "Takes a token out of the game.",
        access: Gm,
        plan: remove,
    },
    Verb {
        usage: "hurt TOKEN N",
        summary: "Lowers hp, to 0 at the least.",
        access: Gm,
        plan: hurt,
    },
    Verb {
        usage: "stat TOKEN PATH N|none",
        summary: "Sets or removes a stat.",
        access: Gm,
        plan: stat,
    },
    Verb {
        usage: "set TOKEN FIELD VALUE",
        summary: "Sets name, owner, disposition, elevation, speed, img, or one of the four sight switches.",
        access: Gm,
        plan: set,
    },
];

fn free_name(world: &World, args: &mut Args, own: Option<TokenRef>) -> Result<Ident, Refusal> {
    let name = args.name("the name")?;
    match world.resource::<Roster>().id(name.as_str()) {
        Some(id) if own.is_none_or(|own| own.id != id) => {
            Err(format!("there is already a token \"{name}\"").into())
        }
        _ => Ok(name),
    }
}

fn add(world: &World, args: &mut Args) -> Planned {
    let name = free_name(world, args, None)?;
    Limit::TOKENS.check(world.resource::<Roster>().iter().count() + 1)?;
    let (map, hex) = args.map_and_hex(world)?;
    change(move |world| {
        tell_gm(world, format!("{name} is added."));
        let id = world.resource::<Roster>().unused_id();
        world.spawn((Token { id, name }, Position { map, hex, ..default() }));
    })
}

fn remove(world: &World, args: &mut Args) -> Planned {
    let token = args.token(world)?;
    let (token, text) = (token.handle(), format!("{} is removed.", token.name));
    change(move |world| {
        tell_gm(world, text);
        token.retire(world);
    })
}

fn hurt(world: &World, args: &mut Args) -> Planned {
    let (token, damage) = (args.token(world)?, args.count("the damage")?);
    let Some(hp) = token.hp() else {
        return Err(Refusal::NotNow(format!(
            "{} has no hp; give it some with the command stat",
            token.name
        )));
    };
    let (token, left) = (token.handle(), hp.saturating_sub(damage).max(hp.min(0)));
    change(move |world| {
        token.set_hp(world, left);
        token.log(world, format_args!("takes {damage} damage and has {left} hp left"));
    })
}

fn stat(world: &World, args: &mut Args) -> Planned {
    let (token, path) = (args.token(world)?.handle(), args.parse::<StatPath>("the stat")?);
    let value = if args.keyword("none") { None } else { Some(args.integer("the value")?) };
    change(move |world| {
        let mut stats = token.edit::<Stats>(world);
        match value {
            Some(value) => stats.set(path.clone(), value),
            None => stats.remove(&path),
        }
        let token = token.read(world);
        let most = token
            .most_hp()
            .map(|most| most.max(1))
            .filter(|most| path == StatPath::hp() && value > Some(*most));
        let warning = most.map(|most| {
            format!("{} has {most} hp, which is its most: raise max_hp first", token.name)
        });
        Reply::of_warnings(warning.into_iter().collect())
    })
}

#[derive(Clone, Copy)]
enum Field {
    Name,
    Owner,
    Disposition,
    Elevation,
    Speed,
    Img,
    Switch(usize),
}

fn set(world: &World, args: &mut Args) -> Planned {
    use Disposition::{Friendly, Hostile, Neutral};
    let token = args.token(world)?;
    let (mut side, mut switches) = (token.get::<Side>().clone(), *token.get::<SightSwitches>());
    let plain = [
        ("name", Field::Name),
        ("owner", Field::Owner),
        ("disposition", Field::Disposition),
        ("elevation", Field::Elevation),
        ("speed", Field::Speed),
        ("img", Field::Img),
    ];
    let switched =
        switches.by_name().map(|(name, _)| name).into_iter().zip((0..).map(Field::Switch));
    match args.choice("the field", plain.into_iter().chain(switched))? {
        Field::Name => {
            insert(token, Token { id: token.id, name: free_name(world, args, Some(token))? })
        }
        Field::Owner => {
            side.owner =
                optional(args, "the owner")?.map(Ident::from).filter(|owner| !owner.is_empty());
            insert(token, side)
        }
        Field::Disposition => {
            side.disposition = args.choice(
                "the disposition",
                [("friendly", Friendly), ("neutral", Neutral), ("hostile", Hostile)],
            )?;
            insert(token, side)
        }
        Field::Elevation => insert(
            token,
            Position { elevation: Feet(args.integer("the elevation")?), ..token.position() },
        ),
        Field::Speed => insert(token, Speed(args.small_count("the speed")?)),
        Field::Img => insert(token, Portrait(optional(args, "the image")?.map(str::to_owned))),
        Field::Switch(number) => {
            *switches.by_name()[number].1 = args.switch()?;
            insert(token, switches)
        }
    }
}

/// The next word, unless it is empty or `none`.
fn optional<'a>(args: &mut Args<'a>, what: &str) -> Result<Option<&'a str>, Refusal> {
    let word = args.word(what)?.trim();
    Ok(Some(word).filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("none")))
}

fn insert(token: TokenRef, component: impl Component) -> Planned {
    let entity = token.entity;
    change(move |world| {
        world.entity_mut(entity).insert(component);
    })
}
