//! Finding one of the game's parties, and taking it in hand.

use bevy::prelude::*;

use super::PartyRef;
use crate::rules::dice::Seeded;
use crate::rules::names::did_you_mean;
use crate::sim::command::ReplyValue;
use crate::sim::dice::Dice;
use crate::sim::prelude::*;

impl<'w> PartyRef<'w> {
    /// The party in hand, or else the first.
    pub(crate) fn of(world: &'w World) -> Self {
        Self::numbered(world, world.resource::<Parties>().current())
    }

    pub(crate) fn numbered(world: &'w World, id: PartyId) -> Self {
        Self { state: &world.resource::<Parties>().all[id.0], id, world, rules: world.resource() }
    }

    /// The same, unless it has no members or the app has no travel.
    pub(crate) fn find(world: &'w World) -> Option<Self> {
        world
            .get_resource::<Parties>()
            .map(|_| Self::of(world))
            .filter(|it| !it.state.members.is_empty())
    }

    /// Those that have members.
    pub(crate) fn all(world: &'w World) -> impl Iterator<Item = Self> + Clone {
        world
            .get_resource::<Parties>()
            .into_iter()
            .flat_map(Parties::iter)
            .map(move |(id, _)| Self::numbered(world, id))
    }

    /// Those that have lost their members too.
    pub(crate) fn past_and_present(world: &'w World) -> impl Iterator<Item = Self> {
        let count = world.get_resource::<Parties>().map_or(0, |it| it.all.len());
        (0..count).map(move |at| Self::numbered(world, PartyId(at)))
    }

    /// The party in hand, if it is on a local map.
    pub(crate) fn visiting(world: &'w World) -> Option<Self> {
        Self::find(world).filter(|party| party.visit.is_some())
    }

    /// The one that a token is a member of.
    pub(crate) fn with(token: TokenRef<'w>) -> Option<Self> {
        Self::all(token.world).find(|party| party.has(token.id))
    }

    /// The same, if the token is with it on its overland map.
    pub(crate) fn around(token: TokenRef<'w>) -> Option<Self> {
        Self::with(token).filter(|party| party.map == token.map_id())
    }

    pub(crate) fn others(self) -> impl Iterator<Item = Self> + Clone {
        Self::all(self.world).filter(move |other| other.id != self.id)
    }

    /// The others that are truly in its hex, while it and they are out in the open.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = Self> {
        self.others().filter(move |it| {
            (it.map, it.hex) == (self.map, self.hex) && it.visit.is_none() && self.visit.is_none()
        })
    }

    /// What a viewer's command must say after `with` to mean this party, if anything.
    pub(crate) fn word_for(self, viewer: &Viewer) -> Option<Ident> {
        party_of(self.world, viewer)
            .filter(|usual| usual.id != self.id)
            .map(|_| self.label().into())
    }

    /// Plans a change that is made with this party in hand.
    pub(crate) fn change<R: ReplyValue>(
        self,
        execute: impl FnOnce(&mut World) -> R + 'static,
    ) -> Planned {
        let id = self.id;
        change(move |world| as_party(world, id, execute))
    }
}

/// The party in hand, or else the first.
pub(crate) fn party_mut(world: &mut World) -> Mut<'_, Party> {
    world.resource_mut::<Parties>().map_unchanged(|parties| {
        let id = parties.current();
        &mut parties.all[id.0]
    })
}

/// Does something with a party in hand.
pub(crate) fn as_party<R>(world: &mut World, id: PartyId, act: impl FnOnce(&mut World) -> R) -> R {
    let before = world.resource_mut::<Parties>().bypass_change_detection().in_hand.replace(id);
    let outcome = act(world);
    world.resource_mut::<Parties>().bypass_change_detection().in_hand = before;
    outcome
}

/// The same with a token's party, if it has one.
pub(crate) fn as_party_of<R>(
    world: &mut World,
    token: TokenId,
    act: impl FnOnce(&mut World) -> R,
) -> R {
    match TokenRef::of(world, token).and_then(PartyRef::with) {
        Some(PartyRef { id, .. }) => as_party(world, id, act),
        None => act(world),
    }
}

/// Does something with each party in hand, in turn.
pub(crate) fn each_party(world: &mut World, mut act: impl FnMut(&mut World)) {
    for id in (0..world.get_resource::<Parties>().map_or(0, |it| it.all.len())).map(PartyId) {
        if !PartyRef::numbered(world, id).state.members.is_empty() {
            as_party(world, id, &mut act);
        }
    }
}

/// A stream of the party in hand, so that no other party shifts its rolls.
pub(crate) fn party_dice<'w>(world: &'w mut World, purpose: &str) -> &'w mut Seeded {
    let id = world.resource::<Parties>().current();
    let dice = world.resource_mut::<Dice>().into_inner();
    match id {
        PartyId::FIRST if purpose == Dice::DAYS => dice.montage_stream(),
        PartyId::FIRST => dice.stream(purpose),
        PartyId(number) => dice.stream(&format!("{purpose} {number}")),
    }
}

/// Those in which a viewer plays a member. The GM has them all.
pub(crate) fn parties_of<'w>(
    world: &'w World,
    viewer: &Viewer,
) -> impl Iterator<Item = PartyRef<'w>> + Clone {
    PartyRef::all(world).filter(|party| party.members().any(|member| viewer.plays(member)))
}

/// The first of those.
pub(crate) fn party_of<'w>(world: &'w World, viewer: &Viewer) -> Option<PartyRef<'w>> {
    parties_of(world, viewer).next()
}

/// The one of those that `[with PARTY]` stands for.
pub(crate) fn chosen_party<'w>(
    world: &'w World,
    viewer: &Viewer,
    with: Option<&Ident>,
) -> Option<PartyRef<'w>> {
    parties_of(world, viewer).find(|party| with.is_none_or(|name| party.is_called(name)))
}

/// The same, or a refusal that tells a player of no party but their own.
pub(crate) fn own_party<'w>(
    world: &'w World,
    issuer: &Viewer,
    with: Option<&Ident>,
) -> Result<PartyRef<'w>, Refusal> {
    match (chosen_party(world, issuer, with), with) {
        (Some(party), _) => Ok(party),
        _ if PartyRef::all(world).next().is_none() => {
            not_now("there is no party: it takes a token on an overland map, and party join")
        }
        (_, Some(name)) if issuer.is_gm() => {
            let hint = did_you_mean(name.as_str(), PartyRef::all(world).map(|it| it.state.label()));
            invalid(format!("there is no party \"{name}\"{hint}"))
        }
        (_, Some(name)) => forbidden(format!("you have no token in a party \"{name}\"")),
        _ => forbidden("you have no token in the party"),
    }
}
