//! Prints the figures of `docs/performance.md`: each piece of work beside its baseline.
//!
//! `cargo bench --no-default-features --features serve [-- GROUP…]`

mod clock;
mod command_line;
#[cfg(feature = "serve")]
mod devices;
mod expedition;
mod field_of_view;
mod forecast;
mod imports;
mod key;
mod large_world;
mod living_world;
mod montage;
mod saves;
mod table;
mod timing;
mod window;
mod worlds;

use std::process::ExitCode;

const GROUPS: &[(&str, fn())] = &[
    ("field-of-view", field_of_view::run),
    ("large-world", large_world::run),
    ("open-field", large_world::open_field),
    ("command-line", command_line::run),
    ("montage", montage::run),
    ("clock", clock::run),
    ("saves", saves::run),
    ("writing", saves::writing),
    ("expedition", expedition::run),
    ("forecast", forecast::run),
    ("key", key::run),
    ("imports", imports::run),
    ("living-world", living_world::run),
    ("window", window::run),
    #[cfg(feature = "serve")]
    ("devices", devices::run),
];

fn main() -> ExitCode {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let is_wanted = |name: &str| wanted.is_empty() || wanted.iter().any(|it| name.contains(it));
    let groups: Vec<_> = GROUPS.iter().filter(|(name, _)| is_wanted(name)).collect();
    if groups.is_empty() {
        eprintln!("the groups are {}", Vec::from_iter(GROUPS.iter().map(|it| it.0)).join(", "));
        return ExitCode::FAILURE;
    }
    table::heading();
    groups.into_iter().for_each(|(_, run)| run());
    ExitCode::SUCCESS
}
