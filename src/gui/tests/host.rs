//! The panels in a host's app.

use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::rig::written;
use crate::gui::{Inspector, InspectorPlugin, panels};
use crate::plugins::{HexMapsMut, MapDef};
use crate::sim::prelude::*;

#[test]
fn the_panels_follow_the_hosts_tokens_and_leave_its_style_alone() {
    let mut app = App::new();
    app.add_plugins(InspectorPlugin);
    let set_up = |mut commands: Commands, mut maps: HexMapsMut| {
        let yard = maps.add(MapDef::from_fn("yard", (6, 2), |_| "floor")).unwrap();
        [("Scout", 0), ("Wolf", 3)]
            .map(|(name, col)| commands.spawn((Token::new(name), yard.at((col, 0)).unwrap())).id())
    };
    let [scout, wolf] = app.world_mut().run_system_once(set_up).unwrap();
    app.world_mut().resource_mut::<Inspector>().selected = Some(wolf);
    let frame = |ui: &mut bevy_egui::egui::Ui, app: &mut App| {
        app.update();
        panels::draw_in_host(ui.ctx(), app.world_mut());
    };
    let mut harness = Harness::builder().with_size([900.0, 700.0]).build_ui_state(frame, app);
    let shows = |harness: &mut Harness<App>, text: &str| {
        harness.run_steps(4);
        written(&harness.output().shapes).iter().any(|written| written.contains(text))
    };
    assert!(shows(&mut harness, "3,0"));
    let world = harness.state_mut().world_mut();
    let beside = *world.get::<Position>(scout).unwrap();
    world.entity_mut(wolf).insert(beside);
    assert!(shows(&mut harness, "0,0"));

    harness.get_by_label("Matrix").click();
    assert!(shows(&mut harness, "Each row is an observer"));
    harness.get_by_label("Scout to Wolf: seen").click();
    assert!(shows(&mut harness, "looks for"));
    harness.state_mut().world_mut().despawn(wolf);
    assert!(!shows(&mut harness, "Wolf"));
    assert_eq!(harness.state().world().resource::<Inspector>().selected, None);
    assert_ne!(harness.ctx.global_style().visuals.panel_fill, crate::gui::theme::PANEL);
}
