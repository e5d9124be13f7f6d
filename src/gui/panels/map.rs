//! The window's own map, which also shows what is selected and what a click would do.

use bevy_egui::egui::Mesh;
use overlay::describe;

use super::prelude::*;
use crate::gui::editor::{EditTool, Editor};
use crate::gui::icons::Emblem;
use crate::gui::map::overlay::journey::RoutePreview;
use crate::gui::map::overlay::{add_hexagon, journey, lamps, lettering, tag, tokens};
use crate::gui::map::{MapCamera, MapDisplay, overlay};
use crate::gui::play::FogBrush;
use crate::gui::play::walk::{WalkPlan, Walking};
use crate::gui::theme::{BAD, GOLD, SKY, TEXT, VOID};
use crate::rules::creature::Mind;
use crate::sim::sight::{Fog, FogState};

pub(crate) fn paint(painter: &Painter, cx: &UiContext) {
    let (display, editor) = (&*cx.display, cx.world.resource::<Editor>());
    let (camera, hovered) = (&display.camera, cx.hovered_hex());
    overlay::paint_numbers(painter, display);
    // With anything in hand, a click neither walks nor plots a route.
    let is_brushing = cx.world.resource::<FogBrush>().known.is_some();
    let has_free_hands = !is_brushing && !editor.is_on && cx.tools.creature_in_hand().is_none();
    let aimed = hovered.filter(|_| has_free_hands && cx.selection.menu.is_none());
    let preview =
        aimed.filter(|_| !cx.session.is_playing()).and_then(|hex| route_preview(painter, cx, hex));
    journey::paint_ways(painter, display, preview.as_ref());
    super::proposals::paint_routes(painter, cx);
    lettering::paint(painter, display, cx.rules());
    veil(painter, cx);
    lamps(painter, display);
    let outlines = cx.tools.outlines_sight && cx.viewer().is_gm();
    let outlined = cx.actor().filter(|_| outlines);
    if let Some(token) = outlined {
        outline_view(painter, camera, token.get());
    }
    if let Some(hex) = hovered.filter(|_| is_brushing) {
        let colour = if cx.tools.brush.conceals { BAD } else { GOLD };
        ring(painter, camera, hex, cx.tools.brush.radius, colour);
    } else if let Some(hex) = cx.selection.menu.map(|menu| menu.hex).or(hovered) {
        let edge = Stroke::new(1.5, TEXT.gamma_multiply(0.7));
        painter.add(Shape::closed_line(camera.outline(hex, 0.95), edge));
    }
    let plan = cx.world.resource::<Walking>().plan.as_ref().filter(|it| it.is_current(cx));
    let plan = plan.filter(|plan| {
        let is_free = display.view.seen_at(plan.goal).next().is_none();
        plan.is_sure && Some(plan.goal) == aimed && is_free && display.walk.is_none()
    });
    let aimed = aimed.filter(|_| !cx.session.is_playing());

    plan.inspect(|plan| path(painter, display, plan));
    journey::paint(painter, display, preview);
    tokens::paint(painter, display, tokens::Emphasis { selected: cx.selection.token, outlined });
    plan.inspect(|plan| cost(painter, display, plan));
    if let Some((creature, hex)) = cx.tools.creature_in_hand().zip(hovered) {
        return ghost(painter, cx, creature, hex);
    }
    if editor.is_on {
        edit_mode(painter, cx, editor, hovered);
    } else {
        overlay::goals(painter, display);
        aimed.inspect(|hex| order_preview(painter, cx, *hex));
    }
    super::proposals::paint_pings(painter, cx);
    overlay::paint_notes(painter, display, hovered);
    if let Some(hex) = hovered {
        let corner = camera.frame.left_top() + vec2(10.0, 10.0);
        tag(painter, corner, Align2::LEFT_TOP, &describe(display, cx.rules(), hex), 13.5, TEXT);
    }
}

/// The creature that a click would place.
fn ghost(painter: &Painter, cx: &UiContext, creature: &Ident, hex: Hex) {
    let kind = names::get(&cx.rules().creatures, creature);
    let (centre, radius) = (cx.display.camera.centre(hex), cx.display.camera.radius * 0.72);
    let ring = Stroke::new(2.0, theme::disposition(cx.tools.side()).0);
    painter.circle(centre, radius, VOID.gamma_multiply(0.7), ring);
    let (img, name) = (kind.and_then(|it| it.img.as_deref()), creature.as_str());
    Emblem { img, name, folder: &cx.display.folder }.paint(painter, centre, radius * 0.85, TEXT);
    tag(painter, centre + vec2(0.0, radius + 3.0), Align2::CENTER_TOP, name, 13.0, TEXT);
}

fn outline_view(painter: &Painter, camera: &MapCamera, fog: &Fog) {
    let near = camera.frame.expand(camera.radius);
    for hex in fog.in_view.iter().filter(|hex| near.contains(camera.centre(*hex))) {
        for (step, ends) in camera.layout.edges() {
            if !fog.in_view.contains(hex + step) {
                let ends = ends.map(|end| camera.centre(hex) + end * camera.radius);
                painter.line_segment(ends, Stroke::new(2.5, GOLD));
            }
        }
    }
}

fn edit_mode(painter: &Painter, cx: &UiContext, editor: &Editor, hovered: Option<Hex>) {
    let (camera, tool) = (&cx.display.camera, editor.tool(cx));
    if let Some(hex) = cx.selection.hex {
        ring(painter, camera, hex, 0, SKY);
    }
    if let Some(stroke) = editor.stroke {
        let grid = cx.grid();
        let floor = camera.hexes(grid).take_while(|_| tool == EditTool::Room && !camera.is_far());
        let floor = floor.filter(|hex| stroke.encloses(grid.cell(*hex), grid));
        let walls = stroke.walls(tool, grid).into_iter().map(|hex| (hex, GOLD.gamma_multiply(0.7)));
        for (hex, colour) in walls.chain(floor.map(|hex| (hex, TEXT.gamma_multiply(0.25)))) {
            painter.add(Shape::convex_polygon(camera.outline(hex, 0.94), colour, Stroke::NONE));
        }
        if tool == EditTool::Select && stroke.start != stroke.last {
            let ends = [stroke.start, stroke.last].map(|hex| camera.centre(hex));
            painter.extend(Shape::dashed_line(&ends, Stroke::new(3.0, GOLD), 8.0, 5.0));
        }
    }
    patrol(painter, cx);
    if let Some(hex) = hovered.filter(|_| tool != EditTool::Select || editor.stroke.is_some()) {
        let radius = if tool.is_broad() { editor.radius } else { 0 };
        ring(painter, camera, hex, radius, if editor.erases { BAD } else { GOLD });
    }
}

fn patrol(painter: &Painter, cx: &UiContext) {
    let Some(mind) = cx.actor().and_then(|token| token.try_get::<Mind>()) else { return };
    let stops = mind.patrol.iter().map(|hex| cx.display.camera.centre(*hex));
    let round: Vec<_> = stops.clone().chain(stops.clone().take(1)).collect();
    painter.extend(Shape::dashed_line(&round, Stroke::new(2.5, GOLD), 7.0, 5.0));
    for (number, stop) in (1..).zip(stops) {
        tag(painter, stop, Align2::CENTER_CENTER, &format!("{number}"), 14.0, GOLD);
    }
}

/// On the GM's own map, shades what is not known to whoever the brush paints for.
fn veil(painter: &Painter, cx: &UiContext) {
    let (camera, grid) = (&cx.display.camera, cx.grid());
    let known = cx.world.resource::<FogBrush>().known.as_ref();
    let Some(known) = known.filter(|_| cx.viewer().is_gm()) else { return };
    // From afar, one hex stands for several.
    let stride = (MapCamera::MIN_DRAWN / camera.radius).ceil().max(1.0) as i32;
    let (low, high) = camera.block(stride as f32);
    let every = move |from: i32, to: i32| {
        (from.div_euclid(stride)..=to / stride).map(move |it| it * stride)
    };
    let hexes =
        every(low.y, high.y).flat_map(|y| every(low.x, high.x).map(move |x| Hex::new(x, y)));
    let near = camera.frame.expand(camera.radius * stride as f32);
    let mut mesh = Mesh::default();
    for hex in hexes.filter(|hex| grid.contains(*hex) && near.contains(camera.centre(*hex))) {
        if known.fog(hex) == FogState::Unexplored {
            add_hexagon(&mut mesh, camera.outline(hex, stride as f32), VOID.gamma_multiply(0.8));
        }
    }
    painter.add(mesh);
}

/// The edge of the hexes within a radius.
fn ring(painter: &Painter, camera: &MapCamera, centre: Hex, radius: u32, colour: Color32) {
    for (width, colour) in [(5.0, VOID), (2.5, colour)] {
        for hex in centre.ring(radius) {
            for (step, ends) in camera.layout.edges() {
                if (hex + step).unsigned_distance_to(centre) > radius {
                    let ends = ends.map(|end| camera.centre(hex) + end * camera.radius);
                    painter.line_segment(ends, Stroke::new(width, colour));
                }
            }
        }
    }
}

/// It is kept until the pointer or the game moves.
fn route_preview(painter: &Painter, cx: &UiContext, goal: Hex) -> Option<RoutePreview> {
    let journey = cx.display.view.journey_here()?;
    if goal == journey.believed || Some(&goal) == journey.waypoints.last() {
        return None;
    }
    let made_from = (cx.display.view_count, goal, cx.pointer().adds_waypoint);
    let route = cached(painter.ctx(), "route preview", made_from, || cx.route_to(goal));
    Some(RoutePreview { goal, route: Option::clone(&route)? })
}

fn order_preview(painter: &Painter, cx: &UiContext, hex: Hex) {
    let camera = &cx.display.camera;
    let Some((tokens, who)) = cx.ordered() else { return };
    let (text, colour) = if cx.is_target(hex) {
        (format!("{} {who}: attack", icon::SWORD), BAD)
    } else if cx.display.view.seen_at(hex).any(|it| !it.is_down) {
        return;
    } else {
        let leader = tokens.iter().min_by_key(|token| token.position().hex.distance_to(hex));
        let Some(leader) = leader else { return };
        let made_from = (cx.display.view_count, leader.id, hex);
        let way = cached(painter.ctx(), "way preview", made_from, || leader.way_to(hex));
        let points: Vec<_> =
            [leader.position().hex].iter().chain(way.iter()).map(|it| camera.centre(*it)).collect();
        let (spacing, radius) = (camera.radius * 0.5, (camera.radius * 0.11).max(1.5));
        painter.extend(Shape::dotted_line(&points, GOLD, spacing, radius));
        let turns = way.len().div_ceil(leader.hexes_a_turn().max(1) as usize);
        (format!("{who}: {turns} {}", if turns == 1 { "turn" } else { "turns" }), GOLD)
    };
    let above = camera.centre(hex) - vec2(0.0, camera.radius * 0.9);
    tag(painter, above, Align2::CENTER_BOTTOM, &text, 14.0, colour);
}

fn path(painter: &Painter, display: &MapDisplay, plan: &WalkPlan) {
    let (camera, view) = (&display.camera, &display.view);
    let (Some(path), Some((walker, _))) = (&plan.path, view.token(plan.walker)) else { return };
    let points: Vec<Pos2> =
        [walker.hex].iter().chain(&path.steps).map(|hex| camera.centre(*hex)).collect();
    for (width, colour) in [(0.24, VOID.gamma_multiply(0.7)), (0.11, GOLD)] {
        painter.add(Shape::line(points.clone(), Stroke::new(camera.radius * width, colour)));
        for point in &points {
            painter.circle_filled(*point, camera.radius * (width / 2.0 + 0.09), colour);
        }
    }
}

fn cost(painter: &Painter, display: &MapDisplay, plan: &WalkPlan) {
    let (camera, scale) = (&display.camera, display.view.grid.scale);
    let (text, colour) = match &plan.path {
        None => (format!("{} no way", icon::PROHIBIT), BAD),
        Some(path) if plan.opens_door && path.steps.is_empty() => {
            (format!("{} open", icon::DOOR_OPEN), GOLD)
        }
        Some(path) if plan.opens_door => {
            (format!("{}, then {} open", scale.length(path.cost), icon::DOOR_OPEN), GOLD)
        }
        Some(path) => (scale.length(path.cost).to_string(), GOLD),
    };
    // Above the goal, below it or on it: the first place that covers no token.
    let goal = camera.centre(plan.goal);
    let is_clear = |spot: &Pos2| {
        let plate = Rect::from_center_size(*spot, vec2(8.0 * text.chars().count() as f32, 18.0));
        let apart = |hex| plate.distance_to_pos(camera.centre(hex));
        let around = (plan.goal - Hex::splat(4), plan.goal + Hex::splat(4));
        display.view.tokens_in(around).all(|token| apart(token.hex) > camera.radius * 0.75)
    };
    let spots = [-1.0, 1.0].map(|side| goal + vec2(0.0, side * (camera.radius * 0.4 + 10.0)));
    let spot = spots.into_iter().find(is_clear).unwrap_or(goal);
    tag(painter, spot, Align2::CENTER_CENTER, &text, 15.0, colour);
}
