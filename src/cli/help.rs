//! The examples at the end of each `--help`, and `hexwatch completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;
use super::prelude::*;

/// Each is a call, which starts with its subcommand, and what it does. Tests run them in this order.
const EXAMPLES: &[(&str, &str)] = &[
    ("new valley", "a small campaign in valley.ron"),
    ("new coast --from overland", "a copy of a built-in scene"),
    ("play valley.ron", "run it as GM"),
    ("play ruin --as party", "a built-in scene, from a player's seat"),
    #[cfg(feature = "serve")]
    ("serve expedition --lan", "print a code for each player's phone"),
    #[cfg(feature = "serve")]
    ("serve game.ron --public-url https://example.org/game/", "behind your own proxy"),
    ("render overland -o coast.png", "the whole map"),
    ("render ruin --as party -o handout.png", "only what the players know"),
    ("sight ruin --from Burrower --to Owl", "why one token misses another"),
    ("sight ruin --json", "every pair, for another program"),
    ("check valley.ron", "every problem, with its line"),
    ("import monsters.json -o bestiary.ron", "creatures, as a ruleset"),
    ("import map.txt monsters.json wilds.csv -o vale.ron", "all three as one hexcrawl"),
    ("generate wilderness --seed 3 -o wilds.ron", "a country from a seed"),
    ("generate large-world --tokens 50 --size 40 -o crowd.ron", "a scene to measure speed with"),
    ("run valley.ron --seed 7 --script moves.txt", "a command a line; `help` lists them"),
    ("replay game.ron", "check that a save follows from its commands"),
    ("replay game.ron --list", "print those commands"),
    ("journal game.ron --as party -o journal.html", "a page for the players"),
    ("montage --terrain jungle --numdays 10", "days of travel, with no map"),
    ("montage --pace slow --modifier 5 --format narrate", "as a line of prose"),
    ("forecast overland 13,10", "the odds of a route at each pace"),
    ("completions bash", "for ~/.bashrc: source <(hexwatch completions bash)"),
];

/// The program's own help has the first example of each of these.
const FIRST_STEPS: [&str; 4] = ["new", "play", "sight", "montage"];

#[derive(clap::Args)]
pub(super) struct CompletionsArgs {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub(super) fn completions(args: &CompletionsArgs, out: &mut dyn Write) -> Result<(), Failure> {
    // The generator panics if it cannot write, as when a pipe closes.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "hexwatch", &mut script);
    Ok(out.write_all(&script)?)
}

/// The command line, with its examples.
pub(super) fn command() -> clap::Command {
    let first_steps = FIRST_STEPS.into_iter().filter_map(|name| examples_of(name).next());
    Cli::command().after_help(listed(first_steps)).mut_subcommands(|subcommand| {
        let examples = listed(examples_of(subcommand.get_name()));
        subcommand.after_help(examples)
    })
}

type Example = &'static (&'static str, &'static str);

fn examples_of(subcommand: &str) -> impl Iterator<Item = Example> + Clone {
    EXAMPLES.iter().filter(move |(call, _)| call.split(' ').next() == Some(subcommand))
}

fn listed(examples: impl Iterator<Item = Example> + Clone) -> String {
    let heading = anstyle::Style::new().bold().underline();
    let width = examples.clone().map(|(call, _)| call.len()).max().unwrap_or(0);
    let lines = examples.map(|(call, does)| format!("\n  hexwatch {call:width$}  # {does}"));
    format!("{heading}Examples:{heading:#}{}", lines.collect::<String>())
}

#[test]
fn every_example_is_a_right_call_even_those_that_need_a_window() {
    for (call, _) in EXAMPLES {
        let words = ["hexwatch"].into_iter().chain(call.split(' '));
        command().try_get_matches_from(words).unwrap_or_else(|error| panic!("{call}: {error}"));
    }
}
