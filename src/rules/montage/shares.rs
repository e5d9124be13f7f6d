//! Shares the faces of the d100 out among a table's entries, as they come, go and change.

use super::{EncounterEntry, EncounterTable, Faces, TABLE_DIE};

/// Each weight gets one face, and each further face goes to the one that is furthest from its due.
pub(crate) fn apportion(weights: &[f64], faces: u32) -> Vec<u32> {
    let (total, mut shares) = (weights.iter().sum::<f64>(), vec![1; weights.len()]);
    for _ in weights.len()..faces as usize {
        let owed = |at: &usize| weights[*at] / total * f64::from(faces) - f64::from(shares[*at]);
        if let Some(at) = (0..shares.len()).rev().max_by(|a, b| owed(a).total_cmp(&owed(b))) {
            shares[at] += 1;
        }
    }
    shares
}

impl EncounterEntry {
    /// One creature, on no face yet.
    pub(crate) fn of(creature: &str) -> Self {
        let number = "1".parse().expect("a number is a dice expression");
        Self {
            range: Faces(0, 0),
            creature: creature.to_owned(),
            like: None,
            number,
            doing: String::new(),
            seen: String::new(),
        }
    }

    /// How many faces bring it.
    pub(crate) fn chance(&self) -> u32 {
        self.range.1.saturating_sub(self.range.0) + 1
    }
}

#[cfg_attr(not(feature = "gui"), allow(dead_code))]
impl EncounterTable {
    /// Every entry needs a face of its own.
    pub(crate) fn has_room(&self) -> bool {
        self.entries.len() < TABLE_DIE.sides() as usize
    }

    /// The most faces that one entry can have.
    pub(crate) fn greatest_chance(&self) -> u32 {
        (TABLE_DIE.sides() + 1).saturating_sub(self.entries.len() as u32).max(1)
    }

    /// The new entry is as likely as the average one, at the cost of all others alike.
    pub(crate) fn add(&mut self, entry: EncounterEntry) {
        self.entries.push(entry);
        self.set_chance(self.entries.len() - 1, TABLE_DIE.sides() / self.entries.len() as u32);
    }

    pub(crate) fn remove(&mut self, at: usize) {
        self.entries.remove(at);
        self.lay_out(&apportion(&self.weights(), TABLE_DIE.sides()));
    }

    /// The other entries share the rest in their old proportions.
    pub(crate) fn set_chance(&mut self, at: usize, faces: u32) {
        let mut others = self.weights();
        others.remove(at);
        let faces = if others.is_empty() { TABLE_DIE.sides() } else { faces };
        let faces = faces.clamp(1, self.greatest_chance());
        let mut shares = apportion(&others, TABLE_DIE.sides() - faces);
        shares.insert(at, faces);
        self.lay_out(&shares);
    }

    /// Gives the entries these numbers of faces, one after another from 1.
    pub(crate) fn lay_out(&mut self, shares: &[u32]) {
        let mut last = 0;
        for (entry, faces) in self.entries.iter_mut().zip(shares) {
            entry.range = Faces(last + 1, last + faces);
            last += faces;
        }
    }

    fn weights(&self) -> Vec<f64> {
        self.entries.iter().map(|entry| entry.chance().into()).collect()
    }
}
