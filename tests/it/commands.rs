//! The command language: its words, what each command does, and what it refuses.

mod define;
mod edits;
mod reveal;
mod words;
