//! Lets one extension trait serve both `App` and `World`, and keeps others from implementing it.

use bevy::prelude::*;

pub trait HasWorld {
    fn the_world(&mut self) -> &mut World;
}

impl HasWorld for World {
    fn the_world(&mut self) -> &mut World {
        self
    }
}

impl HasWorld for App {
    fn the_world(&mut self) -> &mut World {
        self.world_mut()
    }
}
