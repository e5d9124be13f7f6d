//! Who perceives whom, and what each token knows of the map.

mod catalog;
mod contests;
mod effects;
mod fog;
mod ladder;
mod light;
mod view;
