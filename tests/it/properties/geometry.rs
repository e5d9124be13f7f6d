//! Lines of sight and the ring scan, against the rule as the manual states it.

use std::collections::HashSet;

use hexwatch::rules::hex::{Grid, Hex, HexSet, Orientation, Walls, field_of_view, line_is_clear};
use proptest::collection::vec;
use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use crate::support::seeded;

const RADIUS: u32 = 12;

/// An origin, and from none to half of the hexes around it as walls.
fn terrain() -> impl Strategy<Value = (Hex, HashSet<Hex>)> {
    let draws = vec(0..100, Hex::range_count(RADIUS) as usize);
    (-500..500, -500..500, prop_oneof![0..15, 0..50], draws).prop_map(|(x, y, percent, draws)| {
        let origin = Hex::new(x, y);
        let walls = origin.range(RADIUS).zip(draws).filter(|(_, draw)| *draw < percent);
        (origin, walls.map(|(hex, _)| hex).collect())
    })
}

/// The textbook hex line in floating point, which shares nothing with the code under test.
fn nudged_line(from: Hex, to: Hex, nudge: f64) -> impl Iterator<Item = Hex> {
    let (steps, way) = (from.distance_to(to), to - from);
    (1..steps).map(move |step| {
        let along = |length| f64::from(length) * f64::from(step) / f64::from(steps);
        let (x, y) = (along(way.x) + nudge, along(way.y) + 2.0 * nudge);
        let [dx, dy, dz] = [x, y, -x - y].map(|exact| (exact.round() - exact).abs());
        let [x, y, z] = [x, y, -x - y].map(|exact| exact.round() as i32);
        from + match () {
            () if dx > dy && dx > dz => Hex::new(-y - z, y),
            () if dy > dz => Hex::new(x, -x - z),
            () => Hex::new(x, y),
        }
    })
}

fn by_the_two_line_rule(from: Hex, to: Hex, walls: &HashSet<Hex>) -> bool {
    [1e-6, -1e-6].iter().any(|nudge| nudged_line(from, to, *nudge).all(|hex| !walls.contains(&hex)))
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_line_is_the_same_in_both_directions_and_follows_the_two_line_rule((origin, walls) in terrain()) {
        let blocks = |hex| walls.contains(&hex);
        for hex in origin.range(RADIUS) {
            let expected = by_the_two_line_rule(origin, hex, &walls);
            prop_assert_eq!(line_is_clear(origin, hex, blocks), expected, "out to {:?}", hex);
            prop_assert_eq!(line_is_clear(hex, origin, blocks), expected, "back from {:?}", hex);
        }
    }

    #[test]
    fn the_ring_scan_visits_once_each_hex_that_the_two_line_rule_allows((origin, walls) in terrain()) {
        let mut scanned = Vec::new();
        field_of_view(origin, RADIUS, |hex| walls.contains(&hex), |hex| scanned.push(hex.to_array()));
        let allowed = origin.range(RADIUS).filter(|hex| by_the_two_line_rule(origin, *hex, &walls));
        let mut allowed: Vec<_> = allowed.map(|hex| hex.to_array()).collect();
        scanned.sort();
        allowed.sort();
        prop_assert_eq!(scanned, allowed);
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_map_scanned_by_words_and_tables_shows_each_hex_with_a_clear_line(
        (width, height, is_flat) in (1..130_u16, 1..90_u16, any::<bool>()),
        per_mille in prop_oneof![0..10_u64, 0..80_u64, 0..400_u64],
        radius in prop_oneof![0..45_u32, Just(u32::MAX)],
        seed in any::<u64>(),
    ) {
        let orientation = if is_flat { Orientation::Flat } else { Orientation::Pointy };
        let grid = Grid { width, height, orientation, ..Grid::default() };
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let walls: HexSet = grid.hexes().filter(|_| rng.next_u64() % 1000 < per_mille).collect();
        let origin = grid.hexes().nth(rng.next_u32() as usize % grid.hexes().count()).unwrap();
        let is_in_view = |hex: &Hex| {
            origin.unsigned_distance_to(*hex) <= radius && line_is_clear(origin, *hex, |it| walls.contains(it) || !grid.contains(it))
        };
        let scanned = Walls::new(grid, walls.iter()).field_of_view(origin, radius);
        let expected: Vec<Hex> = grid.hexes().filter(is_in_view).collect();
        prop_assert_eq!(expected.iter().find(|hex| !scanned.contains(**hex)), None);
        prop_assert_eq!(scanned.len(), expected.len());
    }
}

#[test]
fn each_wall_alone_hides_the_same_hexes_by_table_as_by_beams() {
    let grid = Grid { width: 70, height: 70, ..Grid::default() };
    let origin = grid.hex((35, 35).into()).unwrap();
    for wall in origin.range(30).filter(|hex| *hex != origin && hex.y >= origin.y) {
        let by_table = Walls::new(grid, [wall]).field_of_view(origin, 31);
        let mut by_beams = 0;
        field_of_view(origin, 31, |hex| hex == wall, |_| by_beams += 1);
        assert_eq!(by_table.len(), by_beams, "{:?}", wall - origin);
    }
}
