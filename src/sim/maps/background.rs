//! The command that lays a picture under a map.

use bevy::prelude::*;

use super::edit_map;
use crate::{
    rules::map::background::Background,
    sim::command::{Access::Gm, Args, Planned, Refusal, Verb, change},
};

pub(super) const VERBS: &[Verb] = &[Verb {
    usage: "background [on MAP] PICTURE X,Y ACROSS,DOWN|none",
    summary: "Lays a picture under a map: the pixel of hex 0,0, and the pixels to the next column and row.",
    access: Gm,
    plan: background,
}];

fn background(world: &World, args: &mut Args) -> Planned {
    let (map, _) = args.on_map(world)?;
    let background = if args.keyword("none") {
        None
    } else {
        let picture = args.word("the picture")?.trim().to_owned();
        let (origin, step) = (pixels(args, "the origin")?, pixels(args, "the step")?);
        Some(Background { picture, origin, step })
    };
    background.iter().try_for_each(Background::check)?;
    change(move |world| edit_map(world, map, |map| map.background = background))
}

fn pixels(args: &mut Args, what: &str) -> Result<(f32, f32), Refusal> {
    let text = args.pair(what, what)?;
    let pair = text.trim_matches(['(', ')']).split_once(',');
    pair.and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()))
        .ok_or_else(|| format!("{what} is two numbers such as 40,46.2, not \"{text}\"").into())
}
