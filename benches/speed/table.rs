//! Rows of a Markdown table.

use std::fmt;

/// A measurement. Less is better.
#[derive(Clone, Copy)]
pub enum Figure {
    Seconds(f64),
    Bytes(f64),
}

impl Figure {
    fn value(self) -> f64 {
        let (Self::Seconds(value) | Self::Bytes(value)) = self;
        value
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, unit) = match *self {
            Self::Bytes(..1e6) => (1e-3, "KB"),
            Self::Bytes(_) => (1e-6, "MB"),
            Self::Seconds(..1e-6) => (1e9, "ns"),
            Self::Seconds(..1e-3) => (1e6, "µs"),
            Self::Seconds(..1.0) => (1e3, "ms"),
            Self::Seconds(_) => (1.0, "s"),
        };
        write!(f, "{} {unit}", rounded(self.value() * scale))
    }
}

fn rounded(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 10.0))
}

pub fn heading() {
    println!("| work | takes | baseline | which takes | ratio | goal |\n|---|---|---|---|---|---|");
}

/// What a row must reach: a ratio to its baseline, a figure, or either of the two.
#[derive(Clone, Copy, Default)]
pub struct Goal {
    /// The baseline over the work.
    pub ratio: Option<f64>,
    pub under: Option<Figure>,
}

impl Goal {
    pub const NONE: Self = Self { ratio: None, under: None };

    pub fn times(ratio: f64) -> Self {
        Self { ratio: Some(ratio), under: None }
    }

    pub fn or_under(self, figure: Figure) -> Self {
        Self { under: Some(figure), ..self }
    }

    fn verdict(self, figure: Figure, ratio: f64) -> String {
        let by_ratio = self.ratio.map(|least| match least {
            1.0.. => (format!("{least}×"), ratio >= least),
            _ => (format!("1/{:.0}", 1.0 / least), ratio >= least),
        });
        let by_figure =
            self.under.map(|most| (format!("under {most}"), figure.value() < most.value()));
        let (texts, met): (Vec<_>, Vec<_>) = by_ratio.into_iter().chain(by_figure).unzip();
        match met.contains(&true) {
            _ if texts.is_empty() => String::new(),
            true => format!("{}: met", texts.join(" or ")),
            false => format!("{}: **missed**", texts.join(" or ")),
        }
    }
}

pub fn row(work: &str, figure: Figure, (baseline, theirs): (&str, Figure), goal: Goal) {
    let ratio = theirs.value() / figure.value();
    let shown =
        if ratio < 1.0 { format!("1/{}", rounded(1.0 / ratio)) } else { rounded(ratio) + "×" };
    println!(
        "| {work} | {figure} | {baseline} | {theirs} | {shown} | {} |",
        goal.verdict(figure, ratio)
    );
}
