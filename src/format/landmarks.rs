//! A map's roads, rivers, sites and labels, as a scene writes them.

use hexx::OffsetHexMode;
use serde::Deserialize;

use crate::rules::{
    findings::{Findings, Spot},
    hex::{Cell, Hex},
    inventory::Stack,
    landmarks::{Label, Site, Way},
    limits::Limit,
    map::HexMap,
    names::Ident,
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SiteFile {
    name: Ident,
    at: Cell,
    icon: Option<String>,
    seen_from: Option<u32>,
    inside: Option<(Ident, Cell)>,
    #[serde(default)]
    loot: Vec<Stack>,
    #[serde(default)]
    known: bool,
    #[serde(default)]
    note: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LabelFile {
    text: String,
    at: Cell,
}

/// Each way runs straight from one of its positions to the next, and may end a hex off the map.
pub(super) fn lay_ways(
    map: &mut HexMap,
    way: Way,
    lines: &[Vec<Cell>],
    spot: &Spot,
    findings: &mut Findings,
) {
    let (grid, mut length) = (map.grid, 0);
    for (at, line) in lines.iter().enumerate() {
        let spot = spot.at(at);
        if line.len() < 2 {
            findings.error(spot.clone(), "it needs two positions at least");
        }
        let locate = |(at, cell): (usize, &Cell)| {
            if !grid.holds(*cell, 1) {
                return findings.accept(spot.at(at), grid.locate(*cell));
            }
            let offset = [cell.col, cell.row];
            Some(Hex::from_offset_coordinates(offset, OffsetHexMode::Odd, grid.orientation.into()))
        };
        let corners: Vec<Hex> = line.iter().enumerate().filter_map(locate).collect();
        for pair in corners.windows(2) {
            length += pair[0].unsigned_distance_to(pair[1]) as usize;
            if findings.accept(spot.clone(), Limit::WAY_HEXES.check(length)).is_none() {
                return;
            }
            map.link_line(way, pair[0], pair[1]);
        }
    }
}

pub(super) fn place_sites(
    map: &mut HexMap,
    sites: &[SiteFile],
    spot: &Spot,
    findings: &mut Findings,
) {
    if findings.accept(spot.clone(), Limit::SITES.check(sites.len())).is_none() {
        return;
    }
    for (at, site) in sites.iter().enumerate() {
        let spot = spot.at(at);
        if map.sites.iter().any(|other| other.name == site.name) {
            findings.error(spot.at("name"), format!("duplicate name \"{}\"", site.name));
        }
        if let Some(hex) = findings.accept(spot.at("at"), map.grid.locate(site.at)) {
            map.sites.push(Site {
                name: site.name.clone(),
                hex,
                icon: site.icon.clone().unwrap_or_else(|| "map-pin".into()),
                seen_from: site.seen_from,
                known: site.known,
                inside: site.inside.clone(),
                loot: site.loot.clone(),
                note: site.note.clone(),
            });
        }
    }
}

pub(super) fn place_labels(
    map: &mut HexMap,
    labels: &[LabelFile],
    spot: &Spot,
    findings: &mut Findings,
) {
    for (at, label) in labels.iter().enumerate() {
        if let Some(hex) = findings.accept(spot.at(at).at("at"), map.grid.locate(label.at)) {
            map.labels.push(Label { text: label.text.clone(), hex });
        }
    }
}
