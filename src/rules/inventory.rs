//! What tokens carry, and what they can make of it.

use bevy::prelude::{Component, Reflect, ReflectComponent};
use serde::{Deserialize, Serialize};

use super::journey::load::{Carrier, Pounds};
use super::prelude::*;
use super::{is_default, names};

/// A kind of thing that can be carried.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Item {
    pub(crate) id: Ident,
    pub(crate) img: Option<String>,
    /// What several of it are called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) plural: Option<String>,
    /// What a count of it stands for, if not whole things.
    pub(crate) unit: String,
    /// The ready effect that using one up gives.
    pub(crate) grants: Option<Ident>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) weight: Pounds,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) carrier: Option<Carrier>,
}

impl Ruleset {
    /// So many of an item, in words: "1 torch", "3 torches", "5 gal of water", "wood ×2".
    pub(crate) fn amount(&self, id: &Ident, count: impl Into<i128>) -> String {
        match (names::get(&self.items, id), count.into()) {
            (Some(Item { unit, .. }), count) if !unit.is_empty() => {
                format!("{count} {unit} of {id}")
            }
            (_, 1) => format!("1 {id}"),
            (Some(Item { plural: Some(plural), .. }), count) => format!("{count} {plural}"),
            (_, count) => format!("{id} ×{count}"),
        }
    }

    pub(crate) fn plural(&self, item: &Ident) -> Option<&str> {
        names::get(&self.items, item)?.plural.as_deref()
    }
}

/// One batch of something that can be crafted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Recipe {
    pub(crate) id: Ident,
    pub(crate) moves: Moves,
    /// One of any of these is the main material. The work's inventory position says which.
    pub(crate) stock: Vec<Ident>,
    pub(crate) takes: Vec<Stack>,
    pub(crate) gives: Vec<Stack>,
}

/// A number of one item, written `("torch", 3)`.
#[derive(Clone, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[serde(from = "(Ident, u32)", into = "(Ident, u32)")]
#[non_exhaustive]
pub struct Stack {
    /// Which item.
    pub item: Ident,
    /// How many.
    pub count: u32,
}

impl From<(Ident, u32)> for Stack {
    fn from((item, count): (Ident, u32)) -> Self {
        Self { item, count }
    }
}

impl From<Stack> for (Ident, u32) {
    fn from(stack: Stack) -> Self {
        (stack.item, stack.count)
    }
}

/// A token's things, one stack for each item. An emptied stack stays, so that the position which
/// unfinished work remembers never comes to mean something else.
#[derive(Component, Clone, Debug, Default, PartialEq, Reflect, Serialize, Deserialize)]
#[reflect(Component)]
#[serde(transparent)]
pub struct Inventory(Vec<Stack>);

impl Inventory {
    /// How many of an item there are.
    pub fn count(&self, item: &Ident) -> u32 {
        self.0.iter().find(|stack| stack.item == *item).map_or(0, |stack| stack.count)
    }

    /// Sets how many of an item there are.
    pub fn set(&mut self, item: &Ident, count: u32) {
        match self.0.iter_mut().find(|stack| stack.item == *item) {
            Some(stack) => stack.count = count,
            None => self.0.push(Stack { item: item.clone(), count }),
        }
    }

    /// Adds as many as there is room for.
    pub fn add(&mut self, item: &Ident, count: u32) {
        self.set(item, self.count(item).saturating_add(count));
    }

    /// The stack at a position, counted from 1.
    pub fn at(&self, slot: usize) -> Option<&Stack> {
        self.0.get(slot.checked_sub(1)?)
    }

    /// The stacks that are not empty, each with its position.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &Stack)> {
        (1..).zip(&self.0).filter(|(_, stack)| stack.count > 0)
    }
}

impl<const N: usize> From<[(&str, u32); N]> for Inventory {
    fn from(stacks: [(&str, u32); N]) -> Self {
        let mut inventory = Self::default();
        stacks.into_iter().for_each(|(item, count)| inventory.add(&item.into(), count));
        inventory
    }
}
