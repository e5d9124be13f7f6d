//! What the game keeps for each player: whom they have seen, and when they were with the party.

use std::sync::Arc;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::changes::Changes;
use super::{Roster, Token, TokenRef};
use crate::rules::acquaintance::{Acquaintances, Sighted, without_number};
use crate::rules::journey::CardPosition;
use crate::rules::prelude::*;
use crate::rules::sight::{Sight, SightFlags};
use crate::rules::wording::News;

/// Like the log, it tells of what has been and is no part of the digest.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Players {
    /// Everyone who has ever owned a token.
    all: Vec<Player>,
    /// Every token that has had an owner, in the order in which they got one.
    tokens: Arc<Vec<TokenId>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Player {
    pub(crate) name: Ident,
    pub(crate) acquaintances: Arc<Acquaintances>,
    /// Where in the day cards they joined the party, then left it, then joined it again, and so on.
    comings_and_goings: Vec<CardPosition>,
}

impl Player {
    /// Whether they were with the party when a note was written on its cards.
    pub(crate) fn was_there(&self, at: CardPosition) -> bool {
        self.comings_and_goings.partition_point(|change| *change <= at) % 2 == 1
    }

    /// Whether they were with it for any of a day.
    pub(crate) fn was_there_on(&self, day: usize) -> bool {
        let mut arrivals = self.comings_and_goings.iter().step_by(2);
        self.was_there(CardPosition(day, 0)) || arrivals.any(|arrival| arrival.0 == day)
    }
}

impl Players {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Player> + Clone {
        self.all.iter()
    }

    pub(crate) fn get(&self, name: &Ident) -> Option<&Player> {
        self.iter().find(|player| player.name == *name)
    }

    fn admit(&mut self, name: &Ident) -> &mut Player {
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

    /// Notes that these players, and no others, are with the party from here on.
    pub(crate) fn note_company(&mut self, present: &[&Ident], at: CardPosition) {
        present.iter().for_each(|name| _ = self.admit(name));
        for player in &mut self.all {
            if present.contains(&&player.name) != (player.comings_and_goings.len() % 2 == 1) {
                player.comings_and_goings.push(at);
            }
        }
    }

    pub(crate) fn forget_map(&mut self, map: MapId, roster: &Roster) {
        for player in &mut self.all {
            Arc::make_mut(&mut player.acquaintances)
                .forget_map(map, |id| roster.entity(id).is_some());
        }
    }
}

type Looker<'a> = (&'a Token, Ref<'a, Side>, &'a Position, Ref<'a, SightFlags>);

/// Has each player name what their tokens have come to see.
pub(crate) fn meet_tokens(
    tokens: Query<Looker>,
    (roster, changes): (Res<Roster>, Res<Changes>),
    mut players: ResMut<Players>,
) {
    let is_all_stale = players.is_changed() || roster.is_changed();
    let is_new =
        |(token, side, ..): &Looker| side.owner.is_some() && players.place_of(token.id).is_none();
    let mut new = Vec::from_iter(tokens.iter_many(&changes.side).filter(is_new).map(|it| it.0.id));
    if !new.is_empty() {
        new.sort();
        new.dedup();
        Arc::make_mut(&mut players.tokens).extend(new);
    }
    let find = |id: TokenId| tokens.get(roster.entity(id)?).ok();
    let sighted = |id| {
        let (token, side, position, _) = find(id)?;
        Some(Sighted { id, name: &token.name, position: *position, is_owned: side.owner.is_some() })
    };
    let owned = players.tokens.clone();
    let owned = owned.iter().filter_map(|id| find(*id)).filter(|it| it.1.owner.is_some());
    let mut news = Vec::<(&Ident, Vec<Sighted>)>::new();
    let stale = owned.clone().filter(|it| is_all_stale || it.1.is_changed() || it.3.is_changed());
    for (token, side, _, flags) in stale {
        let Some(owner) = &side.into_inner().owner else { continue };
        let known = players.get(owner).map(|player| &player.acquaintances);
        let seen = flags.iter().filter(|(_, it)| it.sight == Sight::Seen).map(|(id, _)| id);
        let seen = seen.chain([token.id]).filter_map(sighted);
        let strangers = seen.filter(|it| known.is_none_or(|known| known.is_news(it)));
        match news.iter_mut().find(|(player, _)| *player == owner) {
            Some((_, earlier)) => earlier.extend(strangers),
            None => news.push((owner, strangers.collect())),
        }
    }
    for (owner, strangers) in news.into_iter().filter(|(_, strangers)| !strangers.is_empty()) {
        let own = owned.clone().filter(|it| it.1.owner.as_ref() == Some(owner));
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
        let player = player.and_then(|name| self.world.resource::<Players>().get(name));
        let known = player.and_then(|player| player.acquaintances.get(self.id));
        known.map_or_else(|| without_number(self.name), |known| known.name.clone())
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

    pub(crate) fn as_sighted(self) -> Sighted<'w> {
        let Self { id, name, .. } = self;
        Sighted { id, name, position: self.position(), is_owned: self.is_owned() }
    }
}
