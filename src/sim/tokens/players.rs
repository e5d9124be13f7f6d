//! What the game keeps for each player: whom they have seen, and when they were with the party.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::changes::{Changes, Touched};
use super::{Roster, Token, TokenRef, UnknownAs};
use crate::rules::acquaintance::{Acquaintances, Sighted, as_name, without_number};
use crate::rules::journey::{CardPosition, PartyId};
use crate::rules::names;
use crate::rules::prelude::*;
use crate::rules::sight::SightFlags;
use crate::rules::viewer::everyone;
use crate::rules::wording::News;

/// Like the log, it tells of what has been and is no part of the digest.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Players {
    /// Everyone who has ever owned a token.
    all: Vec<Player>,
    /// Every token that has had an owner, in the order in which they got one.
    tokens: Arc<Vec<TokenId>>,
    /// What they know between them.
    everyone: Player,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Player {
    pub(crate) name: Ident,
    pub(crate) acquaintances: Arc<Acquaintances>,
    /// Where in the day cards they joined the party, then left it, then joined it again, and so on.
    comings_and_goings: Vec<CardPosition>,
    /// The same for each party but the first.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    with_others: BTreeMap<PartyId, Vec<CardPosition>>,
    /// The kinds of creature that they have learnt the names of.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    identified: Vec<Ident>,
}

impl Player {
    fn times_with(&self, party: PartyId) -> &[CardPosition] {
        if party == PartyId::FIRST {
            &self.comings_and_goings
        } else {
            self.with_others.get(&party).map_or(&[], |it| it)
        }
    }

    fn is_with(&self, party: PartyId) -> bool {
        self.times_with(party).len() % 2 == 1
    }

    /// Whether they were with a party when a note was written on its cards.
    pub(crate) fn was_there(&self, party: PartyId, at: CardPosition) -> bool {
        self.times_with(party).partition_point(|change| *change <= at) % 2 == 1
    }

    /// Whether they were with it for any of a day.
    pub(crate) fn was_there_on(&self, party: PartyId, day: usize) -> bool {
        let mut arrivals = self.times_with(party).iter().step_by(2);
        self.was_there(party, CardPosition(day, 0)) || arrivals.any(|arrival| arrival.0 == day)
    }
}

impl Players {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Player> + Clone {
        self.all.iter()
    }

    pub(crate) fn get(&self, name: &Ident) -> Option<&Player> {
        self.iter().chain([&self.everyone]).find(|player| player.name == *name)
    }

    /// What a player takes a creature for, which the GM calls by this name.
    pub(crate) fn name_for<'a>(
        &self,
        player: Option<&Ident>,
        name: &'a Ident,
        unknown_as: &str,
    ) -> Cow<'a, Ident> {
        let knows = |player: &Player| player.identified.contains(&without_number(name));
        if names::essence(unknown_as).is_empty()
            || player.and_then(|it| self.get(it)).is_some_and(knows)
        {
            Cow::Borrowed(name)
        } else {
            Cow::Owned(as_name(unknown_as))
        }
    }

    pub(crate) fn identify(&mut self, player: &Ident, kind: &Ident) {
        for name in [player, everyone()] {
            let identified = &mut self.admit(name).identified;
            identified.extend((!identified.contains(kind)).then(|| kind.clone()));
        }
    }

    fn admit(&mut self, name: &Ident) -> &mut Player {
        if name == everyone() {
            return &mut self.everyone;
        }
        let at = self.all.iter().position(|player| player.name == *name).unwrap_or_else(|| {
            self.all.push(Player { name: name.clone(), ..default() });
            self.all.len() - 1
        });
        &mut self.all[at]
    }

    /// Every token that has had an owner.
    pub(super) fn tokens(&self) -> impl Iterator<Item = TokenId> {
        self.tokens.iter().copied()
    }

    /// A token's place among those that players have had, which no creature's coming or going shifts.
    pub(crate) fn place_of(&self, token: TokenId) -> Option<usize> {
        self.tokens.iter().position(|own| *own == token)
    }

    /// Whether these players, and no others, are known to be with a party.
    pub(crate) fn is_company(&self, party: PartyId, present: &[&Ident]) -> bool {
        present.iter().all(|name| self.get(name).is_some())
            && self.iter().all(|it| it.is_with(party) == present.contains(&&it.name))
    }

    /// Notes that they are from here on.
    pub(crate) fn note_company(&mut self, party: PartyId, present: &[Ident], at: CardPosition) {
        present.iter().for_each(|name| _ = self.admit(name));
        for player in
            self.all.iter_mut().filter(|it| it.is_with(party) != present.contains(&it.name))
        {
            match party {
                PartyId::FIRST => player.comings_and_goings.push(at),
                _ => player.with_others.entry(party).or_default().push(at),
            }
        }
    }

    pub(crate) fn forget_map(&mut self, map: MapId, roster: &Roster) {
        for player in self.all.iter_mut().chain([&mut self.everyone]) {
            Arc::make_mut(&mut player.acquaintances)
                .forget_map(map, |id| roster.entity(id).is_some());
        }
    }
}

type Looker<'a> = (&'a Token, &'a Side, &'a Position, Ref<'a, SightFlags>, &'a UnknownAs);

/// Has each player name what their tokens have come to see.
pub(crate) fn meet_tokens(
    tokens: Query<Looker>,
    (roster, changes): (Res<Roster>, Res<Changes>),
    disguised: Touched<UnknownAs>,
    mut players: ResMut<Players>,
    mut looked_through: Local<BTreeMap<TokenId, SightFlags>>,
) {
    let may_be_renamed = !(changes.side.is_empty() && disguised.list().is_empty());
    if may_be_renamed || players.is_changed() || roster.is_changed() {
        looked_through.clear();
    }
    let is_new =
        |(token, side, ..): &Looker| side.owner.is_some() && players.place_of(token.id).is_none();
    let mut new = Vec::from_iter(tokens.iter_many(&changes.side).filter(is_new).map(|it| it.0.id));
    if !new.is_empty() {
        new.sort();
        new.dedup();
        Arc::make_mut(&mut players.tokens).extend(new);
    }
    let find = |id: TokenId| tokens.get(roster.entity(id)?).ok();
    let sighted = |id, player: &Ident| {
        let (token, side, position, _, UnknownAs(unknown_as)) = find(id)?;
        let is_owned = side.owner.is_some();
        let name =
            players.name_for(Some(player), &token.name, if is_owned { "" } else { unknown_as });
        Some(Sighted { id, name, position: *position, is_owned })
    };
    let owned = players.tokens.clone();
    let owned = owned.iter().filter_map(|id| find(*id)).filter(|it| it.1.owner.is_some());
    let mut news = Vec::<(&Ident, Vec<Sighted>)>::new();
    for (token, side, _, flags, _) in owned.clone() {
        if !flags.is_changed() && looked_through.contains_key(&token.id) {
            continue;
        }
        let earlier =
            looked_through.insert(token.id, SightFlags::clone(&flags)).unwrap_or_default();
        for player in side.owner.iter().chain([everyone()]) {
            let known = players.get(player).map(|player| &player.acquaintances);
            let seen = flags.newly_seen(&earlier).chain([token.id]);
            let seen = seen.filter_map(|id| sighted(id, player));
            let strangers = seen.filter(|it| known.is_none_or(|known| known.is_news(it)));
            match news.iter_mut().find(|(own, _)| *own == player) {
                Some((_, earlier)) => earlier.extend(strangers),
                None => news.push((player, strangers.collect())),
            }
        }
    }
    for (owner, strangers) in news.into_iter().filter(|(_, strangers)| !strangers.is_empty()) {
        let own =
            owned.clone().filter(|it| it.1.owner.as_ref() == Some(owner) || owner == everyone());
        let reserved = own.map(|it| it.0.name.key());
        Arc::make_mut(&mut players.admit(owner).acquaintances).meet(strangers, reserved);
    }
}

impl<'w> TokenRef<'w> {
    /// What a player calls it, once they have seen it.
    pub(crate) fn name_for(self, player: Option<&Ident>) -> Ident {
        if self.is_owned() {
            return self.name.clone();
        }
        let own = player.and_then(|name| self.world.resource::<Players>().get(name));
        let known = own.and_then(|player| player.acquaintances.get(self.id));
        known.map_or_else(|| self.kind_for(player), |known| known.name.clone())
    }

    /// What a player takes it for, with no number.
    pub(crate) fn kind_for(self, player: Option<&Ident>) -> Ident {
        without_number(&self.as_sighted_by(player).name)
    }

    /// Words about another token, with the name that this one's player has for it, or the `unseen`
    /// word. The GM reads the true name.
    pub(crate) fn news_of(
        self,
        other: TokenRef,
        unseen: &str,
        words: impl Fn(&str) -> String,
    ) -> News {
        if self.sees(other) {
            News::new(words(other.name_for(self.owner()).as_str()), words(other.name.as_str()))
        } else {
            words(unseen).into()
        }
    }

    /// Whether a player takes it for what it is.
    pub(crate) fn is_known_to(self, player: Option<&Ident>) -> bool {
        matches!(self.as_sighted_by(player).name, Cow::Borrowed(_))
    }

    pub(crate) fn as_sighted_by(self, player: Option<&Ident>) -> Sighted<'w> {
        let unknown_as = if self.is_owned() { "" } else { &self.get::<UnknownAs>().0 };
        let name = self.world.resource::<Players>().name_for(player, self.name, unknown_as);
        Sighted { id: self.id, name, position: self.position(), is_owned: self.is_owned() }
    }
}
