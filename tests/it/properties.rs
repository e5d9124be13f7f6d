//! What must hold for any input. The seed is fixed, so every run tries the same cases.

mod crowds;
mod editing;
mod expedition;
mod geometry;
mod incremental;
mod input;
mod saves;
pub mod script;
mod travel;
mod twins;
mod work;
