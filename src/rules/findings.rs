//! Faults found in data, each with the path of fields and list positions that leads to it.

use std::fmt::Display;

/// How bad a problem is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The file cannot be used.
    Error,
    /// The file works, but probably not as its author meant.
    Warning,
}

/// The way from the top of a file to one value in it.
#[derive(Clone, Debug, Default)]
pub(crate) struct FieldPath(pub(crate) Vec<String>);

impl FieldPath {
    pub(crate) fn top(field: &str) -> Self {
        Self(vec![field.to_owned()])
    }

    /// One field or list position further in.
    pub(crate) fn at(&self, step: impl Display) -> Self {
        Self([&self.0[..], &[step.to_string()]].concat())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub(crate) severity: Severity,
    pub(crate) spot: FieldPath,
    pub(crate) message: String,
}

#[derive(Debug, Default)]
pub(crate) struct Findings(pub(crate) Vec<Finding>);

impl Findings {
    pub(crate) fn error(&mut self, spot: FieldPath, message: impl Display) {
        self.0.push(Finding { severity: Severity::Error, spot, message: message.to_string() });
    }

    pub(crate) fn warn(&mut self, spot: FieldPath, message: impl Display) {
        self.0.push(Finding { severity: Severity::Warning, spot, message: message.to_string() });
    }

    /// Takes in what was found in the value at a spot.
    pub(crate) fn add_under(&mut self, spot: &FieldPath, inner: Self) {
        for finding in inner.0 {
            let spot = FieldPath([&spot.0[..], &finding.spot.0].concat());
            self.0.push(Finding { spot, ..finding });
        }
    }

    /// The value, or nothing after recording why not.
    pub(crate) fn accept<T>(
        &mut self,
        spot: FieldPath,
        result: Result<T, impl Display>,
    ) -> Option<T> {
        result.map_err(|error| self.error(spot, error)).ok()
    }
}
