//! Writes a scene of any size, to measure Hexwatch with.

use std::fmt;

use crate::rules::dice::{Die, FaceSource, Seeded};
use crate::rules::prelude::*;

/// Tokens with mixed senses and conditions, scattered among walls, doors and lamps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LargeWorld {
    pub(crate) tokens: u32,
    /// Hexes along each side.
    pub(crate) size: u32,
    /// The hexes in a hundred that block sight.
    pub(crate) walls: f64,
    pub(crate) light: Ambient,
    pub(crate) seed: u64,
}

/// Ready effects, each with the tokens in a hundred that have it.
const EFFECTS: [(&str, u32); 11] = [
    ("Darkvision", 40),
    ("Hearing", 30),
    ("Blindsight", 5),
    ("Tremorsense", 5),
    ("Devil's sight", 5),
    ("See invisibility", 5),
    ("True seeing", 2),
    ("Blindness", 2),
    ("Hiding", 15),
    ("Invisibility", 8),
    ("Torch", 5),
];
/// The first tokens belong to a player, and stand near the middle.
const PARTY: u32 = 4;
const WALLS_A_DOOR: u32 = 20;
const TOKENS_A_LAMP: u32 = 20;

struct Draws(Seeded);

impl Draws {
    fn below(&mut self, bound: u32) -> u32 {
        Die::new(bound).map_or(0, |die| self.0.face(die) - 1)
    }

    fn percent(&mut self, chance: u32) -> bool {
        self.below(100) < chance
    }

    /// A whole percentage takes the same draws as in [`Self::percent`].
    fn fine_percent(&mut self, chance: f64) -> bool {
        let left = chance - f64::from(self.below(100));
        left >= 1.0 || left > 0.0 && f64::from(self.below(1_000)) < left * 1_000.0
    }
}

impl LargeWorld {
    /// A position in the middle `span` columns and rows. Any wall there is taken away.
    fn clearing(&self, span: u32, rows: &mut [Vec<char>], draws: &mut Draws) -> Cell {
        let span = span.min(self.size);
        let [col, row] = [(); 2].map(|()| (self.size - span) / 2 + draws.below(span));
        rows[row as usize][col as usize] = '.';
        Cell { col: col as i32, row: row as i32 }
    }

    fn symbol(&self, draws: &mut Draws) -> char {
        match draws.fine_percent(self.walls) {
            false => '.',
            true if draws.below(WALLS_A_DOOR) == 0 => '+',
            true => '#',
        }
    }
}

fn token(number: u32, at: Cell, draws: &mut Draws) -> String {
    let side = match draws.below(3) {
        _ if number < PARTY => r#"owner: "party", disposition: Friendly"#,
        0 => "disposition: Friendly",
        1 => "disposition: Neutral",
        _ => "disposition: Hostile",
    };
    let [perception, stealth] = [(); 2].map(|()| 8 + draws.below(11));
    let stats =
        format!(r#""hp": 10, "skills.prc.passive": {perception}, "skills.ste.passive": {stealth}"#);
    let ready = EFFECTS.iter().filter(|(_, chance)| draws.percent(*chance));
    let ready: Vec<&str> = ready.map(|(name, _)| *name).collect();
    format!(r#"(name: "T{number}", at: ({at}), {side}, stats: {{{stats}}}, ready: {ready:?})"#)
}

/// The text of the scene.
impl fmt::Display for LargeWorld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let draws = &mut Draws(Seeded::new(self.seed));
        let mut rows: Vec<Vec<char>> =
            (0..self.size).map(|_| (0..self.size).map(|_| self.symbol(draws)).collect()).collect();
        let place_token = |number| {
            let span = if number < PARTY { 5 } else { self.size };
            token(number, self.clearing(span, &mut rows, draws), draws)
        };
        let tokens: Vec<String> = (0..self.tokens).map(place_token).collect();
        let place_lamp = |_| self.clearing(self.size, &mut rows, draws);
        let lamps: Vec<Cell> = (0..self.tokens / TOKENS_A_LAMP).map(place_lamp).collect();

        writeln!(f, "(\n    version: 1,\n    name: \"The large world\",\n    maps: [(")?;
        writeln!(f, "        id: \"world\",\n        light: {:?},", self.light)?;
        writeln!(f, "        legend: {{'.': \"floor\", '#': \"wall\", '+': \"door\"}},")?;
        writeln!(f, "        rows: [")?;
        for row in rows {
            writeln!(f, "            \"{}\",", String::from_iter(row))?;
        }
        writeln!(f, "        ],\n        lights: [")?;
        for (number, at) in lamps.iter().enumerate() {
            writeln!(f, "            (name: \"L{number}\", at: ({at}), bright: 20, dim: 40),")?;
        }
        writeln!(f, "        ],\n    )],\n    tokens: [")?;
        tokens.iter().try_for_each(|token| writeln!(f, "        {token},"))?;
        writeln!(f, "    ],\n)")
    }
}
