//! A view's map as inline SVG.

use bevy::math::{Rect, Vec2};
use hexx::HexLayout;
use itertools::Itertools;

use super::escape_html;
use crate::game::View;
use crate::rules::map::{Links, Pattern};
use crate::rules::prelude::*;

/// From a hex's centre to its corners. `page.css` has its widths in the same unit.
const RADIUS: f32 = 20.0;
/// A larger map is cut down to the hexes this near to the party.
const REACH: u32 = 60;
/// However little is known, so many hexes fit across the picture.
const MIN_HEXES: Vec2 = Vec2::new(18.0, 9.0);

/// The drawings of [`drawing`], each about its hex's centre.
const DRAWINGS: [(&str, &str); 7] = [
    ("tree", "M-6 7v-4m-4 0l4-10 4 10zM6 8v-4m-4 0l4-10 4 10z"),
    ("palm", "M0 9q2-7 0-13m-8 3q4-6 8-3q4-3 8 3M-6-9q5 0 6 5q1-5 6-5"),
    ("reed", "M-9 6h18M-4 3l-2-7M0 3v-10M4 3l2-7"),
    ("hill", "M-12 4q6-12 13 0M1 0q6-8 11 5"),
    ("peak", "M-12 8l9-18 9 18M3 1l4-7 6 14M-3-10l1 9"),
    ("wave", "M-8 0q2 3 4 0q2 3 4 0q2 3 4 0q2 3 4 0"),
    ("tuft", "M-3 3l-2-4M0 3v-5M3 3l2-4"),
];

fn drawing(pattern: Pattern) -> Option<&'static str> {
    Some(match pattern {
        Pattern::Forest => "tree",
        Pattern::Jungle => "palm",
        Pattern::Marsh => "reed",
        Pattern::Hills | Pattern::Dunes => "hill",
        Pattern::Mountains | Pattern::Peaks => "peak",
        Pattern::Meadow => "tuft",
        _ if pattern.is_water() => "wave",
        _ => return None,
    })
}

struct SvgMap<'a> {
    view: &'a View,
    layout: HexLayout,
    tiles: Vec<(Hex, Tile)>,
}

/// Empty if the view knows no hex.
pub(super) fn figure(view: &View, rules: &Ruleset) -> String {
    let svg = SvgMap::new(view);
    let Some(frame) = svg.frame() else { return String::new() };
    let (Vec2 { x, y }, size) = (frame.min, frame.size());
    let ways = [svg.way("river", |tile| tile.river), svg.way("road", |tile| tile.road)];
    let (trails, key) = svg.trails();
    let body = [svg.ground(rules), ways.concat(), trails, svg.marks(), svg.tokens()].concat();
    format!(
        "<figure>\n<svg role=\"img\" aria-label=\"The map\" viewBox=\"{x:.0} {y:.0} {:.0} {:.0}\">\n\
         {body}</svg>\n<figcaption>{} to the hex.{key}</figcaption>\n</figure>\n",
        size.x,
        size.y,
        view.grid.scale.length(1),
    )
}

impl<'a> SvgMap<'a> {
    fn new(view: &'a View) -> Self {
        let orientation = view.grid.orientation.into();
        let layout = HexLayout { orientation, origin: Vec2::ZERO, scale: Vec2::splat(RADIUS) };
        let own = view.seen().find(|(_, it)| it.is_own).map(|(token, _)| token.hex);
        let middle = view.journey_here().map(|it| it.believed).or(own).unwrap_or_default();
        let is_near = |hex: Hex| hex.unsigned_distance_to(middle) <= REACH;
        let tiles = view.tiles.iter().filter(|(hex, tile)| tile.is_known() && is_near(*hex));
        Self { view, layout, tiles: tiles.collect() }
    }

    fn centre(&self, hex: Hex) -> Vec2 {
        self.layout.hex_to_world_pos(hex)
    }

    /// The attributes that put an element a little below a hex's centre.
    fn at(&self, hex: Hex, below: f32) -> String {
        let Vec2 { x, y } = self.centre(hex);
        format!("x=\"{x:.1}\" y=\"{:.1}\"", y + below)
    }

    fn frame(&self) -> Option<Rect> {
        let spots = self.tiles.iter().map(|(hex, _)| self.centre(*hex));
        let known = spots.map(|at| Rect::from_corners(at, at)).reduce(|a, b| a.union(b))?;
        let size = (known.size() + 4.0 * RADIUS).max(MIN_HEXES * 1.6 * RADIUS);
        Some(Rect::from_center_size(known.center(), size))
    }

    fn ground(&self, rules: &Ruleset) -> String {
        // Two maps on one page may differ in orientation.
        let shape = format!("hex-{:?}", self.view.grid.orientation);
        let corners = points(self.layout.hex_corners(Hex::ZERO));
        let shapes =
            DRAWINGS.map(|(id, path)| format!("<path id=\"{id}\" d=\"{path}\"/>")).concat();
        let (mut hexes, mut drawings) = (String::new(), String::new());
        for (hex, tile) in &self.tiles {
            let Some(terrain) = rules.terrain_of(*tile) else { continue };
            let ([red, green, blue], at) = (terrain.colour.0, self.at(*hex, 0.0));
            hexes += &format!(
                "<use href=\"#{shape}\" {at} fill=\"#{red:02x}{green:02x}{blue:02x}\">\
                 <title>{} {}</title></use>\n",
                self.view.hex_name(*hex),
                escape_html(terrain.id.as_str()),
            );
            if let Some(id) = drawing(terrain.pattern) {
                drawings += &format!("<use href=\"#{id}\" {at}/>\n");
            }
        }
        format!(
            "<defs><polygon id=\"{shape}\" points=\"{corners}\"/>{shapes}</defs>\n\
             <g class=\"ground\">\n{hexes}</g>\n<g class=\"drawings\">\n{drawings}</g>\n"
        )
    }

    /// Each hex has its half of every link, so none runs into the unexplored.
    fn way(&self, class: &str, links: fn(Tile) -> Links) -> String {
        let halves = self.tiles.iter().flat_map(|&(hex, tile)| {
            let from = self.centre(hex);
            let half = move |step| points([from, from.midpoint(self.centre(hex + step))]);
            links(tile).steps().map(move |step| format!("M{}", half(step)))
        });
        format!("<path class=\"{class}\" d=\"{}\"/>\n", halves.collect::<String>())
    }

    /// With the words that explain them.
    fn trails(&self) -> (String, &'static str) {
        let Some(journey) = self.view.journey_here().filter(|it| it.trail.len() > 1) else {
            return Default::default();
        };
        let line = |class, hexes: &[Hex], aside: f32| {
            let points = points(hexes.iter().map(|hex| self.centre(*hex) + aside));
            format!("<polyline class=\"{class}\" points=\"{points}\"/>\n")
        };
        let believed = line("trail", &journey.trail, 0.0);
        if journey.true_trail.is_empty() || journey.true_trail == journey.trail {
            return (believed, " The dots are the party's trail.");
        }
        let key = " The red line is where the party went, and the dots where it thought it did.";
        (line("truth", &journey.true_trail, 3.0) + &believed, key)
    }

    fn disc(&self, hex: Hex, radius: f32, attributes: &str) -> String {
        let Vec2 { x, y } = self.centre(hex);
        format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"{radius}\" {attributes}/>")
    }

    fn text(&self, hex: Hex, below: f32, class: &str, text: &str) -> String {
        format!("<text class=\"{class}\" {}>{}</text>\n", self.at(hex, below), escape_html(text))
    }

    fn marks(&self) -> String {
        let marks = self.view.marks.iter().map(|mark| match mark.icon {
            Some(_) => {
                self.disc(mark.hex, 5.0, "class=\"site\"")
                    + &self.text(mark.hex, -12.0, "place", &mark.name)
            }
            None => self.text(mark.hex, 4.0, "label", &mark.name),
        });
        marks.collect()
    }

    fn tokens(&self) -> String {
        const FRIENDLY: &str = "#7abef5";
        let marker = |hex, colour, name: &str| {
            self.disc(hex, 8.0, &format!("class=\"token\" fill=\"{colour}\""))
                + &self.text(hex, 21.0, "name", name)
        };
        let journey = self.view.journey_here();
        let party =
            journey.map(|it| marker(it.truth.unwrap_or(it.believed), FRIENDLY, "The party"));
        let others = self.view.tokens.iter().filter_map(|token| {
            let Some(it) = &token.identity else { return Some(marker(token.hex, "#f0be62", "?")) };
            let colour = match it.disposition {
                Disposition::Friendly => FRIENDLY,
                Disposition::Neutral => "#d6d0b4",
                Disposition::Hostile => "#f07868",
            };
            let is_apart = journey.is_none_or(|journey| !journey.party.has(it.id));
            is_apart.then(|| marker(token.hex, colour, it.name.as_str()))
        });
        others.chain(party).collect()
    }
}

fn points(points: impl IntoIterator<Item = Vec2>) -> String {
    points.into_iter().map(|Vec2 { x, y }| format!("{x:.1},{y:.1}")).join(" ")
}
