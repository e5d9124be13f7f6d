//! A damaged file is refused, or gives something that `check` accepts.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use super::{creatures, maps, tables};
use crate::support::Desk;

const SCRAPS: [&str; 20] = [
    "",
    "0",
    "00",
    "-",
    "–",
    "9999",
    "99999999999",
    "-1",
    "d",
    "+",
    ".",
    ",",
    "|",
    "\n",
    "\"",
    "\\",
    "é",
    "[[",
    "null",
    "1e308",
];

/// `FUZZ_ROUNDS` asks for a longer run.
#[test]
fn no_damage_causes_a_panic_or_an_unsound_file() {
    let rounds = std::env::var("FUZZ_ROUNDS").map_or(8, |rounds| rounds.parse().unwrap());
    let (desk, mut rng) = (Desk::new(), StdRng::seed_from_u64(7));
    let texts = [maps::VALE, tables::BY_TERRAIN, tables::NOTES, &maps::tmx(maps::CSV_LAYER)]
        .map(String::from);
    let json =
        [creatures::monsters(), creatures::scout(), tables::roll_table()].map(|it| it.to_string());
    for sound in texts.iter().chain(&json).cycle().take(7 * rounds) {
        let mut pieces: Vec<&str> = sound.split_inclusive(|c: char| !c.is_alphanumeric()).collect();
        let mut damaged = String::new();
        for _ in 0..rng.random_range(0..2) {
            pieces.remove(rng.random_range(0..pieces.len()));
        }
        for piece in &pieces {
            // The mark after a word stays, so that most damage gets past the syntax.
            let is_hit = rng.random_range(0..pieces.len()) < 3;
            damaged += if is_hit { SCRAPS[rng.random_range(0..SCRAPS.len())] } else { "" };
            damaged += piece.trim_start_matches(|c: char| is_hit && c.is_alphanumeric());
        }
        desk.write("input", &damaged);
        let ran = desk.hexwatch("import input -o out.ron --force");
        let verdict = if ran.code == 0 { desk.hexwatch("check out.ron") } else { ran };
        assert!(
            verdict.code == 0 || verdict.err.starts_with("input: error: "),
            "{damaged}\n{verdict:?}"
        );
    }
}
