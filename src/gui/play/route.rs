//! What a click means on the party's overland map.

use bevy::prelude::World;

use crate::{game::Route, gui::WindowState, rules::hex::Hex, sim::command::Command};

impl WindowState {
    /// The route that a click would plot.
    pub(crate) fn route_to(&self, world: &World, hex: Hex) -> Option<Result<Route, String>> {
        let waypoints =
            self.display.view.journey_here()?.waypoints_with(hex, self.pointer.adds_waypoint);
        Route::through(world, &self.seat, &waypoints)
    }

    pub(crate) fn plot_to(&mut self, world: &World, hex: Hex) {
        let Some(journey) = self.display.view.journey_here() else { return };
        let waypoints = journey.waypoints_with(hex, self.pointer.adds_waypoint);
        let route =
            Command::new("route").with_all(waypoints.iter().map(|it| self.grid().cell(*it)));
        let gesture = self.new_gesture("plot");
        if let Some(Ok(Route { new_speed: Some(speed), .. })) = self.route_to(world, hex) {
            // The old route goes first, as it may be no use at the new speed.
            self.issue_in(gesture, Command::new("route"));
            self.issue_in(gesture, Route::speed_command(&speed));
        }
        self.issue_in(gesture, route);
        self.playback.pause();
        self.panels.shows_token = false;
    }
}
