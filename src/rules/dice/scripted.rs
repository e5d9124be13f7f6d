//! Dice whose faces are chosen in advance.

use std::collections::BTreeMap;

use super::{DiceError, Die, FaceSource, Seeded};

/// A list of faces for each die, looping for ever. A die with no script is thrown by the fallback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scripted {
    scripts: BTreeMap<Die, Script>,
    fallback: Seeded,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Script {
    /// Never empty once it is in use.
    faces: Vec<u32>,
    next: usize,
}

impl Scripted {
    /// Dice with no scripts yet.
    pub fn new(fallback: Seeded) -> Self {
        Self { scripts: BTreeMap::new(), fallback }
    }

    /// Adds faces to the end of a die's script. There must be some, and the die must have them all.
    pub fn with(
        mut self,
        die: Die,
        faces: impl IntoIterator<Item = u32>,
    ) -> Result<Self, DiceError> {
        let faces: Vec<u32> = faces.into_iter().collect();
        if faces.is_empty() {
            return Err(DiceError::EmptyScript(die));
        }
        if let Some(&face) = faces.iter().find(|&&face| !die.has_face(face)) {
            return Err(DiceError::NoSuchFace { die, face });
        }
        self.scripts.entry(die).or_default().faces.extend(faces);
        Ok(self)
    }
}

impl FaceSource for Scripted {
    fn face(&mut self, die: Die) -> u32 {
        let Some(script) = self.scripts.get_mut(&die) else {
            return self.fallback.face(die);
        };
        let face = script.faces[script.next];
        script.next = (script.next + 1) % script.faces.len();
        face
    }
}
