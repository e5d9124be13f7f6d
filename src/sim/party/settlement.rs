//! The settlement that the party is in, and what it has heard.

use super::PartyRef;
use crate::rules::journey::Mode;
use crate::rules::map::settlement::Prices;
use crate::rules::map::{Mark, Site};
use crate::rules::prelude::*;

impl<'w> PartyRef<'w> {
    /// That of its hex, if it has found one there.
    pub(crate) fn settlement(self) -> Option<&'w Site> {
        self.overland()
            .sites_at(self.hex)
            .find(|site| site.settlement.is_some() && self.has_charted(site))
    }

    /// Whether it has stopped in a settlement, and so has a roof.
    pub(crate) fn is_lodged(self) -> bool {
        (self.mode != Mode::Travelling || !self.is_daytime()) && self.settlement().is_some()
    }

    /// The prices of those whom it has met, if they will trade, or else of its settlement.
    pub(crate) fn price_list(self) -> Option<&'w Prices> {
        let (journey, town) =
            (&self.rules.journey, self.settlement().and_then(|it| it.settlement.as_ref()));
        match &self.state.parley {
            Some(parley) if parley.is_helpful() => {
                journey.trade.as_ref().and(Some(&journey.reactions.prices))
            }
            _ => Some(journey.trade.as_ref()?.prices_of(town.filter(|_| self.is_lodged())?)),
        }
    }

    /// What it can buy and sell now, each with its price.
    pub(crate) fn wares(self) -> impl Iterator<Item = (&'w Ident, u32)> {
        self.price_list()
            .into_iter()
            .flatten()
            .filter_map(move |(item, price)| Some((&self.rules.item(item).ok()?.id, *price)))
    }

    /// The marks of the rumours that it has heard, each with its text. One goes once the party has
    /// found what was behind it.
    pub(crate) fn rumoured_places(self) -> impl Iterator<Item = (Mark, &'w str)> {
        let map = self.overland();
        let is_settled = move |name| {
            map.rumour(name).and_then(|it| it.subject(map)).is_some_and(|it| self.has_charted(it))
        };
        let open = self.state.heard.iter().filter(move |it| !is_settled(&it.name));
        open.filter_map(|it| Some((it.mark()?, it.text.as_str())))
    }

    /// Whether it has listened for rumours today.
    pub(crate) fn has_gossiped(self) -> bool {
        self.gossiped == Some(self.timetable().dawn)
    }
}
