//! Settlements: their prices, and the rumours that go round in them.

use bevy::reflect::Reflect;
use serde::{Deserialize, Serialize};

use super::{Mark, Site};
use crate::rules::is_default;
use crate::rules::prelude::*;

/// Each item with what one of it costs.
pub(crate) type Prices = Vec<(Ident, u32)>;

/// What makes a site a place to rest, to trade and to hear the news.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settlement {
    /// With none, those of the rules.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) prices: Option<Prices>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct TradeRules {
    /// The item that prices are in.
    pub(crate) money: Ident,
    /// The percentage of its price that a settlement pays for a thing.
    pub(crate) resale: u32,
    pub(crate) prices: Prices,
}

impl TradeRules {
    pub(crate) fn prices_of<'a>(&'a self, settlement: &'a Settlement) -> &'a Prices {
        settlement.prices.as_ref().unwrap_or(&self.prices)
    }

    /// What a settlement pays for things that it would sell for so much. It is never more.
    pub(crate) fn offer_for(&self, price: u32) -> u32 {
        (u64::from(price) * u64::from(self.resale.min(100)) / 100) as u32
    }
}

#[derive(Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rumour {
    /// The players read it on its mark, if it has one.
    pub(crate) name: Ident,
    /// What is said.
    pub(crate) text: String,
    /// Where it puts a mark on the players' map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) mark: Option<Cell>,
    /// The site that is behind it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) about: Option<Ident>,
    /// The only settlement that has it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) heard_in: Option<Ident>,
    /// For the GM alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) note: String,
}

impl Rumour {
    pub(crate) fn subject<'m>(&self, map: &'m HexMap) -> Option<&'m Site> {
        map.site(self.about.as_ref()?)
    }

    /// For the GM, such as "Misplaced: Old Mine is at 4,2." Empty if it points at nothing.
    pub(crate) fn truth(&self, map: &HexMap) -> String {
        match (self.subject(map), self.mark) {
            (Some(site), mark) => {
                let is_misplaced = mark.is_some_and(|mark| mark != map.grid.cell(site.hex));
                let verdict = if is_misplaced { "Misplaced" } else { "True" };
                format!("{verdict}: {} is at {}.", site.name, map.hex_name(site.hex))
            }
            (None, Some(_)) => "False: no site is behind it.".into(),
            (None, None) => String::new(),
        }
    }
}

/// A rumour as the party was told it.
#[derive(Clone, Debug, PartialEq, Reflect, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct HeardRumour {
    pub(crate) name: Ident,
    pub(crate) text: String,
    pub(crate) hex: Option<Hex>,
    /// The party has been there, or believes so, and saw nothing.
    pub(crate) is_in_vain: bool,
}

impl HeardRumour {
    /// It looks the same whether the rumour is true or not.
    pub(crate) fn mark(&self) -> Option<Mark> {
        let icon = if self.is_in_vain { "x" } else { "question-mark" };
        Some(Mark { hex: self.hex?, name: format!("{}?", self.name), icon: Some(icon.into()) })
    }
}

impl HexMap {
    pub(crate) fn rumour(&self, name: &Ident) -> Option<&Rumour> {
        self.rumours.iter().find(|rumour| rumour.name == *name)
    }
}
