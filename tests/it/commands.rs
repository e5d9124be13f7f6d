//! The command language: its words, what each command does, and what it refuses.

mod define;
mod edits;
mod movement;
mod refusals;
mod reveal;
mod words;
