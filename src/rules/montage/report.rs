//! The kinds of check that travel rules go through: bounds, ids, references and ranges on a die.

use std::{fmt::Display, ops::RangeInclusive};

use super::{Faces, rules::HasId};
use crate::rules::{
    dice::Die,
    findings::{Findings, FieldPath},
    names,
};

/// A spot in the travel rules, and words for it in a message.
#[derive(Clone, Default)]
pub(crate) struct RulePlace {
    spot: FieldPath,
    /// The entry that the place is in, such as `terrain "hills"`.
    subject: String,
}

impl RulePlace {
    pub(super) fn field(name: &str) -> Self {
        Self::default().child(name).called(name)
    }

    pub(super) fn child(&self, step: impl Display) -> Self {
        Self { spot: self.spot.at(step), subject: self.subject.clone() }
    }

    pub(super) fn called(self, subject: impl Display) -> Self {
        Self { subject: subject.to_string(), ..self }
    }
}

#[derive(Default)]
pub(super) struct Report(pub(super) Findings);

impl Report {
    pub(super) fn add(&mut self, place: RulePlace, problem: impl Display) {
        self.0.error(place.spot, format!("{}: {problem}", place.subject));
    }

    /// Checks that the number in a field of `entry` is sensible.
    pub(super) fn bound(
        &mut self,
        entry: &RulePlace,
        field: &str,
        value: impl Into<i64>,
        limits: RangeInclusive<i64>,
    ) {
        let value = value.into();
        if !limits.contains(&value) {
            let (least, most) = limits.into_inner();
            let problem = format!("{field} is {value}, and must be from {least} to {most}");
            self.add(entry.child(field), problem);
        }
    }

    /// Checks the ids of a list that will be merged into `base`, and each entry with `check`.
    pub(super) fn entries<T: HasId>(
        &mut self,
        field: &str,
        entries: &[T],
        base: &[T],
        mut check: impl FnMut(&mut Self, &RulePlace, &T),
    ) {
        for (index, entry) in entries.iter().enumerate() {
            let id = entry.id();
            let place = RulePlace::field(field).child(index).called(format!("{} {id:?}", T::KIND));
            // Names are looked up loosely, so two that differ only in spelling would hide each other.
            let mut rivals =
                entries[..index].iter().chain(base.iter().filter(|replaced| replaced.id() != id));
            if id.trim().is_empty() {
                self.add(place.child("id"), "the id is blank");
            } else if let Some(rival) = rivals.find(|rival| names::matches(rival.id(), id)) {
                let problem = format!("there is already a {} {:?}", T::KIND, rival.id());
                self.add(place.child("id"), problem);
            }
            check(self, &place, entry);
        }
    }

    /// Checks that `id` is exactly that of an entry in one of the lists.
    pub(super) fn reference<T: HasId>(&mut self, place: RulePlace, id: &str, lists: [&[T]; 2]) {
        let known = || lists.into_iter().flatten().map(HasId::id);
        if !known().any(|known| known == id) {
            let hint = names::did_you_mean(id, known());
            self.add(place, format!("unknown {} {id:?}{hint}", T::KIND));
        }
    }

    /// Checks that a range runs upwards and is on the die, and says whether it is.
    pub(super) fn range(&mut self, place: RulePlace, range: Faces, die: Die) -> bool {
        let Faces(first, last) = range;
        let sound = die.has_face(first) && die.has_face(last) && first <= last;
        if first > last {
            self.add(place, format!("the range {range} runs backwards"));
        } else if !sound {
            self.add(place, format!("the range {range} does not fit a {die}"));
        }
        sound
    }

    /// Checks that the ranges of the rows of `list` hold each face of the die exactly once.
    pub(super) fn coverage(&mut self, list: &RulePlace, ranges: impl Iterator<Item = Faces>, die: Die) {
        let mut holders: Vec<Option<Faces>> = vec![None; die.sides() as usize];
        for (index, range) in ranges.enumerate() {
            let row = list.child(index);
            let sound = self.range(row.clone(), range, die);
            // An unsound range still holds what it can, so that one slip is reported once.
            let held = (1..).zip(&mut holders).filter(|(face, _)| range.contains(*face));
            let overlapped = held.fold(None, |found, (_, holder)| found.or(holder.replace(range)));
            if let Some(other) = overlapped.filter(|_| sound) {
                self.add(row, format!("the range {range} overlaps {other}"));
            }
        }
        let mut first = 1;
        for run in holders.chunk_by(|a, b| a.is_some() == b.is_some()) {
            let next = first + run.len() as u32;
            if run[0].is_none() {
                let gap = Faces(first, next - 1);
                self.add(list.clone(), format!("no range holds {gap} of the {die}"));
            }
            first = next;
        }
    }
}
