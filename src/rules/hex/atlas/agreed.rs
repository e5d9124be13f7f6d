//! The hexes on which an atlas agrees with another, as a short text.
//!
//! It has a word `X,Y:RUNS` for each page. The runs are the numbers of hexes that are left out and
//! put in by turns, row after row. With no runs, it is all that the other knows of the page.

use std::{fmt::Write, sync::Arc};

use super::{Atlas, HexSet, Leaf, Page, PageId, Shared};
use crate::rules::hex::ones;

/// A number is written in fives of bits, highest first. Each but the last is from the second half.
const DIGITS: &[u8; 64] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_";

impl<T: Copy + Default + Eq> Atlas<T> {
    /// The text of the hexes on which it agrees with `truth`, and an atlas of the rest.
    pub(crate) fn split(&self, truth: &Self) -> (String, Self) {
        let (mut text, mut rest) = (String::new(), Vec::new());
        for leaf in self.0.iter() {
            let truth = truth.leaf(leaf.id);
            let agreed = truth.map_or(Page::EMPTY, |truth| leaf.known.without(&leaf.unlike(truth)));
            if !agreed.is_empty() {
                let space = if text.is_empty() { "" } else { " " };
                write!(text, "{space}{},{}:", leaf.id.0, leaf.id.1).ok();
                if truth.is_some_and(|truth| *truth.known != agreed) {
                    write_runs(&agreed, &mut text);
                }
            }
            if agreed != *leaf.known {
                rest.push(Leaf { known: Arc::new(leaf.known.without(&agreed)), ..leaf.clone() });
            }
        }
        (text, Self(Shared::new(rest)))
    }

    /// Undoes [`Self::split`].
    pub(crate) fn join(&mut self, text: &str, truth: &Self) -> Result<(), String> {
        let mut agreed = HexSet::default();
        for word in text.split_whitespace() {
            let page = word.split_once(':').and_then(|(id, runs)| {
                let (x, y) = id.split_once(',')?;
                let leaf = truth.leaf(PageId(x.parse().ok()?, y.parse().ok()?))?;
                let hexes =
                    if runs.is_empty() { leaf.known.clone() } else { Arc::new(read_runs(runs)?) };
                hexes.is_within(&leaf.known).then_some((leaf.id, hexes))
            });
            let (id, hexes) =
                page.ok_or_else(|| format!("\"{word:.20}\" is no part of the map"))?;
            agreed.add_page(id, hexes);
        }
        self.copy_from(truth, &agreed);
        Ok(())
    }
}

fn write_runs(page: &Page, text: &mut String) {
    let (mut was_in, mut start) = (0, 0);
    for (row, hexes) in page.0.iter().enumerate() {
        for end in ones(hexes ^ (hexes << 1 | was_in)).map(|bit| row * 64 + bit as usize) {
            let run = end - std::mem::replace(&mut start, end);
            let leading = [run >> 10, run >> 5].into_iter().filter(|high| *high > 0);
            let digits = leading.map(|high| 32 + high % 32).chain([run % 32]);
            text.extend(digits.map(|digit| char::from(DIGITS[digit])));
        }
        was_in = hexes >> 63;
    }
}

fn read_runs(text: &str) -> Option<Page> {
    // First the hexes at which a run starts, and then those after an odd number of them.
    let (mut page, mut at, mut run) = (Page::EMPTY, 0, 0);
    for symbol in text.bytes() {
        let digit = DIGITS.iter().position(|digit| *digit == symbol)?;
        run = Some(run * 32 + digit % 32).filter(|run| at + run < Page::AREA)?;
        if digit < 32 {
            at += std::mem::take(&mut run);
            page.0[at / 64] ^= 1 << (at % 64);
        }
    }
    let mut is_in = false;
    for row in &mut page.0 {
        *row = [1, 2, 4, 8, 16, 32]
            .into_iter()
            .fold(*row ^ u64::from(is_in), |row, by| row ^ row << by);
        is_in = *row >> 63 == 1;
    }
    Some(page)
}
