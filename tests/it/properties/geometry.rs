//! Lines of sight and the ring scan, against the rule as the manual states it.

use std::collections::HashSet;

use hexwatch::rules::hex::{Hex, field_of_view, line_is_clear};
use proptest::{collection::vec, prelude::*};

use super::seeded;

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
    #![proptest_config(seeded(128))]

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
