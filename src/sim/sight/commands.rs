//! Commands that ask about sight, which run the ladder with none of the sight systems' short cuts.

use bevy::prelude::*;
use serde::Serialize;

use super::{MapOptics, explain, subject};
use crate::rules::names::did_you_mean;
use crate::rules::sight::{Pair, Reason, Settings, Subject, Verdict};
use crate::sim::maps::map_or;
use crate::sim::party::PartyRef;
use crate::sim::prelude::*;

commands! {
    /// Replies with the stored flag, the reason and the explanation.
    AskSight: Gm, "sight OBSERVER TARGET" => sight { observer: Ident = token(), target: Ident = token() }
    /// Replies with in_view, remembered or unexplored.
    AskFog: Owner(token), "fog TOKEN [on MAP] COL,ROW" => fog {
        token: Ident = token(),
        map: Option<Ident> = on_map(),
        at: Cell = cell(),
    }
}

#[derive(Serialize)]
struct SightReply {
    sight: Sight,
    reason: Reason,
    explanation: String,
    image: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    grade: Option<String>,
}

#[derive(Serialize)]
struct FogReply {
    fog: FogState,
}

fn sight(AskSight { observer, target }: AskSight, world: &World, _: &Viewer) -> Planned {
    let (observer, target) = (TokenRef::named(world, observer)?, TokenRef::named(world, target)?);
    let sight = if observer.id == target.id { Sight::Seen } else { observer.sight_of(target) };
    let why = explain(observer, target);
    let (explanation, Verdict { reason, image, .. }) = (why.to_string(), why.verdict);
    answer(SightReply { sight, reason, explanation, image, grade: why.grade })
}

fn fog(AskFog { token, map, at }: AskFog, world: &World, issuer: &Viewer) -> Planned {
    let token = TokenRef::named(world, token)?;
    if let Some(name) = map.as_ref().filter(|_| !issuer.is_gm()) {
        let known = world.resource::<Maps>().iter().filter(|(id, _)| issuer.knows_map(world, *id));
        let known = Vec::from_iter(known.map(|(_, map)| map.id.as_str()));
        if !known.iter().any(|known| name.is(known)) {
            return invalid(format!(
                "unknown map \"{name}\"{}",
                did_you_mean(name.as_str(), known)
            ));
        }
    }
    let (map, shown) = map_or(world, map, token.map_id())?;
    let hex = shown.grid.locate(at)?;
    let fog = token.get::<Fog>();
    // A player is told of the party's map, which is wrong while it is lost.
    let party = PartyRef::with(token).filter(|party| party.map == map);
    let state = match party.filter(|_| !issuer.is_gm()) {
        None => fog.state(map, hex),
        Some(party) if !party.known_tiles().get(hex).is_known() => FogState::Unexplored,
        Some(party) if party.is_told_lost() => FogState::Remembered,
        Some(party) => fog.state(map, hex - party.error()).max(FogState::Remembered),
    };
    answer(FogReply { fog: state })
}

/// Judges pairs of tokens one at a time, walking each line hex by hex.
///
/// [`SightFlags`](super::SightFlags) and [`Fog`](super::Fog) hold the same answers ready. This is
/// what they are tested and timed against, and it also gives each verdict's reason.
pub struct PlainSight<'w> {
    tokens: Vec<Subject<'w>>,
    optics: &'w MapOptics,
    rules: &'w Rules,
    settings: &'w Settings,
}

impl<'w> PlainSight<'w> {
    /// None if the world has no sight.
    pub fn new(world: &'w World) -> Option<Self> {
        Some(Self {
            optics: world.get_resource()?,
            rules: world.get_resource()?,
            settings: world.get_resource()?,
            tokens: TokenRef::all(world).map(subject).collect(),
        })
    }

    /// An observer's verdict on every other token, in the order of their ids.
    pub fn verdicts(&self, observer: TokenId) -> impl Iterator<Item = (TokenId, Verdict)> {
        self.find(observer).into_iter().flat_map(move |observer| {
            let others = self.tokens.iter().filter(move |target| target.id != observer.id);
            others.map(move |target| (target.id, self.pair(observer, *target).judge()))
        })
    }

    /// Whether a hex of a local map is an observer's own, or one of its precise senses reaches it.
    pub fn has_in_view(&self, observer: TokenId, map: MapId, hex: Hex) -> bool {
        self.find(observer).filter(|it| it.position.map == map).is_some_and(|observer| {
            let mut position = *observer.position;
            position.hex = hex;
            let pair = self.pair(observer, Subject { position: &position, ..observer });
            hex == observer.position.hex && !observer.senses.is_down || pair.is_reached_precisely()
        })
    }

    fn find(&self, id: TokenId) -> Option<Subject<'w>> {
        self.tokens.binary_search_by_key(&id, |token| token.id).ok().map(|at| self.tokens[at])
    }

    fn pair<'a>(&'a self, observer: Subject<'a>, target: Subject<'a>) -> Pair<'a> {
        let optics = self.optics.get(observer.position.map);
        let (rules, settings) = (&self.rules.sight, self.settings);
        Pair { observer, target, lines: None, optics, rules, settings }
    }
}
