//! How far one sees across an overland map.

use super::Lands;
use crate::rules::{
    Ruleset,
    hex::{Feet, Hex, HexSet, line_is_clear},
    light::Light,
    map::{HexMap, Label, Mark, Site},
    montage::Land,
};

/// What limits sight, besides the land.
#[derive(Clone, Copy)]
pub(crate) struct Visibility {
    pub(crate) sky: Light,
    /// How far the weather lets one see.
    pub(crate) haze: Option<Feet>,
    pub(crate) is_blinded: bool,
}

impl Visibility {
    /// What is left of a range in hexes that holds in clear daylight.
    fn limit(self, map: &HexMap, range: u32) -> u32 {
        let range = match self.sky {
            _ if self.is_blinded => 0,
            Light::Bright => range,
            Light::Dim => range.div_ceil(2),
            Light::Dark | Light::MagicalDark => 0,
        };
        self.haze.map_or(range, |haze| range.min(map.grid.scale.hexes_in(haze)))
    }
}

/// The hexes in view and the marks that show, unless `origin` is not overland terrain.
///
/// The land underfoot sets the range, and ground that stands above the trees shows a hex further
/// for each step of height. A hex hides what is behind it, and no higher, from anyone lower down.
pub(crate) fn view_from(
    map: &HexMap,
    rules: &Ruleset,
    origin: Hex,
    visibility: Visibility,
) -> Option<(HexSet, Vec<Mark>)> {
    let here = rules.land_of(map.tiles.get(origin)).filter(|_| map.grid.scale.is_overland())?;
    let lands = Lands::of(rules);
    let height = |hex| lands.get(map.tiles.get(hex)).map_or(0, |land| land.height);
    let range_to = |height: u8| {
        visibility.limit(map, here.sight.saturating_add(height.saturating_sub(1).into()))
    };
    let mut in_view = HexSet::default();
    for hex in origin.range(range_to(Land::MAX_HEIGHT).min(map.grid.span())) {
        let hides = |between| {
            !map.grid.contains(between)
                || height(between) > here.height && height(between) >= height(hex)
        };
        if map.grid.contains(hex)
            && origin.unsigned_distance_to(hex) <= range_to(height(hex))
            && line_is_clear(origin, hex, hides)
        {
            in_view.insert(hex);
        }
    }
    let shows = |site: &&Site| {
        let range = site.seen_from.map(|range| visibility.limit(map, range));
        range.is_some_and(|range| origin.unsigned_distance_to(site.hex) <= range)
    };
    let labels = map.labels.iter().filter(|label| in_view.contains(label.hex)).map(Label::mark);
    let marks = labels.chain(map.sites.iter().filter(shows).map(Site::mark)).collect();
    Some((in_view, marks))
}
