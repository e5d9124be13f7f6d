//! Maps: what the readers of each format draw, and how that is fitted to our grid.

mod layout;
pub(super) mod text_mapper;
pub(super) mod tiled;
pub(super) mod worldographer;
mod writing;
pub(super) mod xml;

use std::collections::BTreeMap;

use hexx::OffsetHexMode;
use layout::PixelLayout;
pub(super) use writing::{add_to, cell};

use super::{Content, DATA, Reading, Remarks, Vocabulary};
use crate::format::prelude::*;

/// A column and a row.
type At = [i32; 2];

/// The most hexes in all of a file's maps, counting the empty ones between the others.
const MAX_HEXES: usize = 4_000_000;

/// A map in its own tool's coordinates, until [`finish`] moves it to ours.
#[derive(Default)]
pub(crate) struct RawMap {
    orientation: Orientation,
    /// The even columns, or rows, are the ones that are shifted. On our grid the odd ones are.
    shifts_even: bool,
    /// Its size from `0,0`, if its tool keeps one that empty hexes are part of.
    frame: Option<At>,
    /// Its ways step as Text Mapper's do, and not straight.
    steps_greedily: bool,
    pub(super) size: At,
    /// The number of its top left hex, if its tool numbers them.
    pub(super) numbered_from: Option<Cell>,
    /// Where a new party starts, unless the user chooses.
    pub(super) start: At,
    /// The terrain of each hex that is not empty, if any of its words is known.
    pub(super) hexes: BTreeMap<At, Option<String>>,
    /// How many of those were empty in the file.
    pub(super) hexes_added: usize,
    sites: Vec<Site>,
    labels: Vec<(At, String)>,
    /// For the GM, by hex.
    notes: BTreeMap<At, String>,
    /// The hexes that have each unknown word or tile.
    pub(crate) strangers: BTreeMap<String, Vec<At>>,
    ways: Vec<(Way, Vec<At>)>,
    pub(super) labels_read: usize,
    pub(super) paths_read: usize,
    /// Each of Tiled's tile layers, and how many tiles it has.
    pub(super) layers: Vec<(String, usize)>,
}

#[derive(Default)]
struct Site {
    name: String,
    /// Its name is only that of its kind.
    is_unnamed: bool,
    at: At,
    icon: Option<&'static str>,
    /// For the GM.
    note: String,
    /// It is an entry of the map's key.
    is_keyed: bool,
    /// The players learn of it only from the GM.
    is_secret: bool,
}

pub(super) fn finish(mut maps: Vec<RawMap>, words: &Vocabulary, remarks: &mut Remarks) -> Reading {
    maps.retain(|map| !map.hexes.is_empty());
    if maps.is_empty() {
        return Err("the map has no hexes".into());
    }
    Vocabulary::land(words.rules, &DATA.usual)?;
    let mut area = 0;
    for map in &mut maps {
        map.fit(remarks)?;
        area += map.area();
        if area > MAX_HEXES {
            return Err(format!("the map spreads over more than {MAX_HEXES} hexes"));
        }
        map.choose_start(words.rules, remarks);
    }
    if maps.len() > 1 {
        remarks.warn("each level is a map of its own, and no way leads from one to another");
    }
    for (word, hexes) in maps.iter().flat_map(|map| &map.strangers) {
        *remarks.unknown.entry(word.clone()).or_default() += hexes.len();
    }
    if !remarks.unknown.is_empty() {
        let unknown = remarks.unknown.iter().map(|(word, count)| format!("{word} ×{count}"));
        let (unknown, usual) = (some_of(unknown), &DATA.usual);
        remarks.advice.push(format!(
            "unknown words or tiles: {unknown}. A hex with no other is {usual}; choose with \
             --map WORD=TERRAIN"
        ));
    }
    Ok(Content::Maps(maps))
}

impl RawMap {
    fn area(&self) -> usize {
        self.size[0] as usize * self.size[1] as usize
    }

    /// The axis whose every other line is shifted.
    fn staggered_axis(&self) -> usize {
        usize::from(self.orientation == Orientation::Pointy)
    }

    fn is_in_frame(&self, at: At) -> bool {
        self.frame.is_none_or(|size| holds(size, at, 0))
    }

    /// One that the players must not see is a note.
    fn add_label(&mut self, at: At, text: String, is_secret: bool) {
        self.labels_read += 1;
        if is_secret {
            let note = self.notes.entry(at).or_default();
            *note += &if note.is_empty() { text } else { format!("; {text}") };
        } else {
            self.labels.push((at, text));
        }
    }

    /// None for an empty hex.
    fn terrain_at(&self, at: At) -> Option<&str> {
        self.hexes.get(&at).map(|terrain| terrain.as_deref().unwrap_or(&DATA.usual))
    }

    fn hex(&self, at: At) -> Hex {
        Hex::from_offset_coordinates(at, OffsetHexMode::Odd, self.orientation.into())
    }

    fn at(&self, hex: Hex) -> At {
        hex.to_offset_coordinates(OffsetHexMode::Odd, self.orientation.into())
    }

    /// Every hex of a way that runs straight from each of its points to the next.
    fn steps_along(&self, points: &[At]) -> Vec<At> {
        let lines = points.windows(2).flat_map(|pair| self.hex(pair[0]).line_to(self.hex(pair[1])));
        lines.map(|hex| self.at(hex)).dedup().collect()
    }

    /// Moves the map to the corner of our grid, so that every hex keeps its neighbours.
    fn fit(&mut self, remarks: &mut Remarks) -> Result<(), String> {
        let corners =
            self.frame.into_iter().flat_map(|[width, height]| [[0, 0], [width - 1, height - 1]]);
        let along =
            |axis: usize| self.hexes.keys().copied().chain(corners.clone()).map(move |at| at[axis]);
        let mut origin = [0, 1].map(|axis| along(axis).min().unwrap_or(0));
        let staggered = self.staggered_axis();
        if (origin[staggered] % 2 == 0) == self.shifts_even {
            origin[staggered] -= 1;
        }
        let size = [0, 1].map(|axis| along(axis).max().unwrap_or(0) - origin[axis] + 1);
        Limit::MAP_SIDE.check(size[0].max(size[1]) as usize)?;
        self.size = size;
        self.numbered_from = self.numbered_from.map(|_| writing::cell(origin));

        let moved = |at: At| [at[0] - origin[0], at[1] - origin[1]];
        let hexes = std::mem::take(&mut self.hexes);
        self.hexes = hexes.into_iter().map(|(at, terrain)| (moved(at), terrain)).collect();
        self.notes = self.notes.iter().map(|(at, note)| (moved(*at), note.clone())).collect();
        self.strangers.values_mut().flatten().for_each(|at| *at = moved(*at));
        let mut off_map = Vec::new();
        let mut place = |at: &mut At, name: &str| {
            *at = moved(*at);
            let is_on_map = holds(size, *at, 0);
            off_map.extend((!is_on_map).then(|| format!("\"{name}\"")));
            is_on_map
        };
        self.sites.retain_mut(|site| place(&mut site.at, &site.name));
        self.labels.retain_mut(|(at, text)| place(at, text));
        self.notes.retain(|at, note| {
            holds(size, *at, 0) || {
                off_map.push(format!("\"{note}\""));
                false
            }
        });
        if !off_map.is_empty() {
            remarks.warn(format!("skipped, for being off the map: {}", some_of(off_map)));
        }
        Limit::SITES.check(self.sites.len())?;
        self.ways.iter_mut().flat_map(|(_, points)| points).for_each(|at| *at = moved(*at));
        self.clip_ways(remarks)
    }

    /// Keeps the stretches of each way that are on the map, or one hex off it.
    fn clip_ways(&mut self, remarks: &mut Remarks) -> Result<(), String> {
        let (size, mut length) = (self.size, 0);
        for (way, mut points) in std::mem::take(&mut self.ways) {
            for pair in points.windows(2) {
                length += self.hex(pair[0]).unsigned_distance_to(self.hex(pair[1])) as usize;
                Limit::WAY_HEXES.check(length)?;
            }
            if self.steps_greedily {
                points = text_mapper::steps(&points, self.staggered_axis());
            }
            let steps = self.steps_along(&points);
            let before = self.ways.len();
            if steps.len() > 1 && points.iter().all(|at| holds(size, *at, 1)) {
                self.ways.push((way, points));
            } else {
                let stretches = steps.split(|at| !holds(size, *at, 1)).filter(|it| it.len() > 1);
                self.ways.extend(stretches.map(|stretch| (way, stretch.to_vec())));
            }
            if self.ways.len() == before {
                remarks.warn("a road or a river that crosses no hex of the map was skipped");
            }
        }
        Ok(())
    }
}

fn holds(size: At, at: At, margin: i32) -> bool {
    (0..2).all(|axis| (-margin..size[axis] + margin).contains(&at[axis]))
}
