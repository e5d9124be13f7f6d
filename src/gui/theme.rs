//! The palette, the fonts and the look of the panels.

use bevy_egui::egui::{self, Color32, CornerRadius, FontFamily, FontId, Stroke, TextStyle, vec2};

use crate::rules::sight::Sight;
use crate::rules::token::Disposition;

/// What lies beyond the map, and in the unexplored. `local.wgsl` fades to the same.
pub(crate) const VOID: Color32 = Color32::from_rgb(11, 13, 20);
pub(crate) const PANEL: Color32 = Color32::from_rgb(23, 26, 36);
pub(crate) const CARD: Color32 = Color32::from_rgb(33, 37, 50);
pub(crate) const LINE: Color32 = Color32::from_rgb(56, 62, 80);
pub(crate) const TEXT: Color32 = Color32::from_rgb(232, 227, 214);
pub(crate) const FAINT: Color32 = Color32::from_rgb(160, 163, 175);
pub(crate) const GOLD: Color32 = Color32::from_rgb(240, 190, 98);
pub(crate) const GOOD: Color32 = Color32::from_rgb(120, 208, 170);
pub(crate) const BAD: Color32 = Color32::from_rgb(240, 120, 104);
pub(crate) const SKY: Color32 = Color32::from_rgb(122, 190, 245);
/// What only the GM knows.
pub(crate) const SECRET: Color32 = Color32::from_rgb(196, 160, 250);
/// The colours of an overland map.
pub(crate) const PAPER: Color32 = Color32::from_rgb(243, 232, 202);
pub(crate) const INK: Color32 = Color32::from_rgb(46, 34, 26);
pub(crate) const RED_INK: Color32 = Color32::from_rgb(140, 44, 30);

pub(crate) fn to_bevy(colour: Color32) -> bevy::color::Color {
    bevy::color::Color::srgb_u8(colour.r(), colour.g(), colour.b())
}

pub(crate) fn disposition(disposition: Disposition) -> (Color32, &'static str) {
    match disposition {
        Disposition::Friendly => (SKY, "Friendly"),
        Disposition::Neutral => (Color32::from_rgb(214, 208, 180), "Neutral"),
        Disposition::Hostile => (BAD, "Hostile"),
    }
}

pub(crate) fn sight(sight: Sight) -> (Color32, &'static str) {
    use egui_phosphor::regular::{EYE, MINUS, QUESTION};
    match sight {
        Sight::Seen => (GOOD, EYE),
        Sight::Sensed => (GOLD, QUESTION),
        Sight::Unseen => (FAINT, MINUS),
    }
}

pub(crate) fn health(share: f32) -> Color32 {
    match share {
        ..0.34 => BAD,
        ..0.67 => GOLD,
        _ => GOOD,
    }
}

/// The solid icons that stand for tokens.
pub(crate) fn solid_icons(size: f32) -> FontId {
    FontId::new(size, solid_family())
}

/// The size of lettering that scales with the map. Whole points keep the fonts' atlas small, and
/// egui panics on a size of 0.
pub(crate) fn font_size(points: f32) -> f32 {
    points.round().max(1.0)
}

fn solid_family() -> FontFamily {
    FontFamily::Name("solid".into())
}

/// Adds the icon fonts to those there are, and says whether they are ready: new fonts arrive only
/// with the next frame.
pub(crate) fn add_icons(ctx: &egui::Context) -> bool {
    if ctx.fonts(|fonts| fonts.definitions().families.contains_key(&solid_family())) {
        return true;
    }
    let mut fonts = ctx.fonts(|fonts| fonts.definitions().clone());
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    fonts.font_data.insert("solid".into(), egui_phosphor::Variant::Fill.font_data().into());
    let text_fonts = fonts.families[&FontFamily::Proportional].iter().cloned();
    let solid = ["solid".into()].into_iter().chain(text_fonts).collect();
    fonts.families.insert(solid_family(), solid);
    ctx.set_fonts(fonts);
    ctx.request_repaint();
    false
}

/// Sets the theme up, and says whether it is ready.
pub(crate) fn install(ctx: &egui::Context) -> bool {
    if add_icons(ctx) {
        return true;
    }
    // The scale is a setting.
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.set_theme(egui::Theme::Dark);
    // On a machine that draws slowly, a press and its release can be frames and seconds apart.
    ctx.options_mut(|options| options.input_options.max_click_duration = 5.0);
    ctx.all_styles_mut(style);
    false
}

pub(crate) fn style(style: &mut egui::Style) {
    let sizes = [
        (TextStyle::Heading, 19.0),
        (TextStyle::Body, 14.5),
        (TextStyle::Button, 14.5),
        (TextStyle::Small, 12.0),
    ];
    style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
    style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(7.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    // `cargo run` is a debug build, in which egui would flash red outlines as day cards scroll by.
    #[cfg(debug_assertions)]
    {
        style.debug.warn_if_rect_changes_id = false;
    }
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color, visuals.faint_bg_color) =
        (PANEL, PANEL, VOID, CARD);
    (visuals.window_stroke, visuals.window_corner_radius) =
        (Stroke::new(1.0, LINE), CornerRadius::same(8));
    (visuals.selection.bg_fill, visuals.selection.stroke) =
        (Color32::from_rgb(84, 66, 34), Stroke::new(1.0, GOLD));
    (visuals.weak_text_color, visuals.warn_fg_color, visuals.error_fg_color) =
        (Some(FAINT), GOLD, BAD);
    // A blinking cursor would keep frames coming for as long as a field has the keyboard.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    let raised = Color32::from_rgb(44, 49, 66);
    for (state, fill) in [
        (&mut widgets.noninteractive, PANEL),
        (&mut widgets.inactive, raised),
        (&mut widgets.hovered, LINE),
        (&mut widgets.active, LINE),
        (&mut widgets.open, CARD),
    ] {
        (state.bg_fill, state.weak_bg_fill, state.fg_stroke.color, state.corner_radius) =
            (fill, fill, TEXT, CornerRadius::same(5));
    }
    // An empty checkbox has only its fill to show it.
    widgets.inactive.bg_fill = Color32::from_rgb(70, 77, 100);
}
