//! The travel montage: its days, its rules as data, and its subcommand.

mod command;
mod days;
mod rules;
