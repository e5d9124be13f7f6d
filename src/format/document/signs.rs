//! Reads a name that lacks only a sign or a mark of the one that it refers to: `"sword1"` for
//! `"Sword +1"`. Files of version 1 may do so, as those once did not count.

use serde::de::DeserializeOwned;

use super::{Document, outline::Outline, to_line, tokens::tokens};
use crate::{
    format::{Problem, Problems, Severity},
    rules::{findings::Findings, names},
};

/// A fault can hide others, so one round may not find every such name.
const MAX_ROUNDS: usize = 8;

impl Document {
    /// Reads the text, has `build` make something of it, and reports all that is found.
    pub(in crate::format) fn build<T: DeserializeOwned, Built>(
        mut self,
        problems: &mut Problems,
        build: impl Fn(T, &mut Problems, &mut Findings) -> Option<Built>,
    ) -> Option<Built> {
        let mut rounds = 0..MAX_ROUNDS;
        loop {
            let (mut own, mut findings) = (Problems::default(), Findings::default());
            let built = self.read(&mut own).and_then(|file| build(file, &mut own, &mut findings));
            if own.has_errors() || rounds.next().is_none() || !self.respell(&findings, problems) {
                self.report(findings, &mut own);
                problems.0.append(&mut own.0);
                return built;
            }
        }
    }

    /// Puts the suggested name in the place of each such name, with a warning. False if none is.
    fn respell(&mut self, findings: &Findings, problems: &mut Problems) -> bool {
        let errors = findings.0.iter().filter(|it| it.severity == Severity::Error);
        let slips: Vec<_> =
            errors.filter_map(|it| Some((it, names::suggestion_in(&it.message)?))).collect();
        if slips.is_empty() {
            return false;
        }
        let (outline, mut edits) = (Outline::of(&self.text), Vec::new());
        for (finding, meant) in slips {
            let node = outline.find(&finding.spot.0);
            let span = outline.span(node);
            for token in tokens(&self.text[span.clone()]) {
                let token = span.start + token.start..span.start + token.end;
                let Ok(name) = ron::from_str::<String>(&self.text[token.clone()]) else { continue };
                if names::letters(&name) == names::letters(meant)
                    && !names::matches(&name, meant)
                    && finding.message.contains(&format!("\"{}\"", name.trim()))
                {
                    let why = format!("\"{name}\" is read as \"{meant}\"; write it so");
                    let problem = self.problem(&outline, node, why);
                    problems.0.push(Problem { severity: Severity::Warning, ..problem });
                    edits.push((token, to_line(&meant)));
                }
            }
        }
        edits.sort_by_key(|(span, _)| span.start);
        edits.dedup_by_key(|(span, _)| span.start);
        for (span, meant) in edits.iter().rev() {
            self.text.replace_range(span.clone(), meant);
        }
        !edits.is_empty()
    }
}
