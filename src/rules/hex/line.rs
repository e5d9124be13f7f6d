//! Line of sight between two hexes.

use hexx::Hex;

/// Whether one of the two hex lines between the centres, one nudged to each side, has no
/// blocking hex strictly between its ends. The answer is the same in both directions.
pub fn line_is_clear(from: Hex, to: Hex, blocks: impl Fn(Hex) -> bool) -> bool {
    let rings = from.distance_to(to);
    let found = (0..6).map(sextant).find_map(|(outward, along)| {
        let rest = to - from - outward * rings;
        (along * rest.length() == rest && rest.length() <= rings)
            .then(|| (outward, along, rest.length()))
    });
    let Some((outward, along, offset)) = found else { return true };
    // The line crosses ring `r` at `offset * r / rings`; the nudge decides how a half rounds.
    let is_clear = |nudge: i64| {
        (1..rings).all(|ring| {
            let twice = 2 * i64::from(offset) * i64::from(ring) + i64::from(rings) - nudge;
            let place = (twice / (2 * i64::from(rings))) as i32;
            !blocks(from + outward * ring + along * place)
        })
    };
    is_clear(0) || is_clear(1)
}

/// The step out along the edge of one of the six wedges around a hex, and the step along a ring
/// inside it. Hex `i` of ring `r` is `outward * r + along * i`.
fn sextant(number: usize) -> (Hex, Hex) {
    (Hex::NEIGHBORS_COORDS[number], Hex::NEIGHBORS_COORDS[(number + 2) % 6])
}
