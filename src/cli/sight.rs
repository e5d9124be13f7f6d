//! `hexwatch sight`

use std::io::BufWriter;

use itertools::Itertools;
use serde_json::json;

use super::prelude::*;
use crate::sim::sight::explain;
use crate::sim::tokens::TokenRef;

#[derive(clap::Args)]
pub(super) struct SightArgs {
    /// The scene or save
    file: PathBuf,
    /// Only this observer
    #[arg(long, value_name = "NAME")]
    from: Option<String>,
    /// Only this target
    #[arg(long, value_name = "NAME")]
    to: Option<String>,
    /// Print an array of {observer, target, sight, reason, explanation, image}
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: &SightArgs) -> Result<(), Failure> {
    let game = start(&open_scene(&args.file)?, 0);
    let chosen = |name: &Option<String>| match name {
        Some(name) => TokenRef::named(game.world(), name).map(|token| vec![token]),
        None => Ok(TokenRef::all(game.world()).collect()),
    };
    let (observers, targets) = (chosen(&args.from)?, chosen(&args.to)?);
    let is_one_pair = args.from.is_some() && args.to.is_some();
    let pairs = observers.iter().copied().cartesian_product(targets.iter().copied());
    let is_wanted =
        |(observer, target): &Pair| observer.id != target.id || (is_one_pair && !args.json);
    Ok(terminal::while_printing("Pairs", |bar| {
        bar.set_length(observers.len() as u64 * targets.len() as u64);
        let pairs = bar.wrap_iter(pairs).filter(is_wanted);
        if args.json { print_json(pairs) } else { print_text(pairs, is_one_pair) }
    })?)
}

type Pair<'w> = (TokenRef<'w>, TokenRef<'w>);

fn print_json<'w>(pairs: impl Iterator<Item = Pair<'w>>) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout());
    write!(out, "[")?;
    for (number, (observer, target)) in pairs.enumerate() {
        let why = explain(observer, target);
        let row = json!({
            "observer": observer.name,
            "target": target.name,
            "sight": why.verdict.sight,
            "reason": why.verdict.reason,
            "explanation": why.to_string(),
            "image": why.verdict.image,
        });
        write!(out, "{}\n  {row}", if number == 0 { "" } else { "," })?;
    }
    writeln!(out, "\n]")?;
    out.flush()
}

/// One pair gets every step; many get the step that decided.
fn print_text<'w>(pairs: impl Iterator<Item = Pair<'w>>, in_full: bool) -> io::Result<()> {
    let mut out = BufWriter::new(anstream::stdout());
    for (observer, target) in pairs {
        let why = explain(observer, target);
        let (sight, reason) = (terminal::paint_sight(why.verdict.sight), &why.verdict.reason);
        writeln!(out, "{} → {}: {sight} ({reason})", observer.name, target.name)?;
        if in_full {
            for step in &why.steps {
                writeln!(out, "  {}. {}", step.number, step.text)?;
            }
        } else {
            writeln!(out, "    {}", why.gist())?;
        }
    }
    out.flush()
}
