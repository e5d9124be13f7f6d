//! A RON value as a tree of words, which can lose its defaults and be laid out in lines.

use serde::Serialize;

use super::{
    outline::{Node, Outline},
    to_line,
};

const WIDTH: usize = 100;
const INDENT: usize = 4;

/// A field, a list item or a map entry.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) struct Tree {
    pub(super) key: Option<String>,
    /// All of the value if it has no members, or else up to its opening bracket.
    pub(super) head: String,
    pub(super) members: Vec<Tree>,
}

impl Tree {
    pub(in crate::format) fn of(value: &impl Serialize) -> Self {
        Self::read(&Outline::of(&to_line(value)), Node::WHOLE)
    }

    fn read(outline: &Outline, node: Node) -> Self {
        let (value, key) = (outline.value(node), outline.key(node).map(str::to_owned));
        let mut members: Vec<_> =
            outline.children(node).map(|it| Self::read(outline, it)).collect();
        let head = match value.find(['(', '[', '{']).filter(|_| !members.is_empty()) {
            Some(bracket) => value[..=bracket].to_owned(),
            None => plain_apostrophes(value),
        };
        members.retain(|member| member.key.is_none() || member.head != "None");
        Self { key, head, members }
    }

    /// Drops the fields that have their defaults, in every `T` that these dotted paths lead to.
    pub(in crate::format) fn omit_defaults<T: Default + Serialize>(&mut self, paths: &[&str]) {
        let usual = Self::of(&T::default());
        paths.iter().for_each(|path| self.omit(path, &usual));
    }

    fn omit(&mut self, path: &str, usual: &Self) {
        let (step, rest) = path.split_once('.').unwrap_or((path, ""));
        if self.head == "[" {
            self.members.iter_mut().for_each(|item| item.omit(path, usual));
        } else if path.is_empty() {
            // A position is never implied, not even the first.
            self.members.retain(|field| field.is("at") || !usual.members.contains(field));
        } else if let Some(field) = self.members.iter_mut().find(|field| field.is(step)) {
            field.omit(rest, usual);
        }
    }

    fn is(&self, key: &str) -> bool {
        self.key.as_deref() == Some(key)
    }

    /// What a list's entry is called.
    pub(super) fn name(&self) -> Option<&str> {
        let field = |key| self.members.iter().find(|field| field.is(key));
        Some(field("id").or_else(|| field("name"))?.head.trim_matches('"'))
    }

    /// A whole file, with a line for each of its fields.
    pub(in crate::format) fn to_text(&self) -> String {
        let line = |field: &Self| format!("{:INDENT$}{},\n", "", field.laid_out(INDENT));
        format!("(\n{})\n", self.members.iter().map(line).collect::<String>())
    }

    /// With its key, for a line that is indented so far.
    pub(super) fn laid_out(&self, indent: usize) -> String {
        let is_picture = self.is("rows");
        let line = (!is_picture).then(|| self.on_one_line(WIDTH.saturating_sub(indent))).flatten();
        if let Some(line) = line.filter(|_| !self.has_entries() || self.members.len() == 1) {
            return line;
        }
        let (inner, flows) = (indent + INDENT, !is_picture && !self.has_entries());
        let (mut text, mut room) = (self.opening(), 0);
        for member in &self.members {
            let written = member.laid_out(inner);
            let is_word = flows && !written.contains('\n');
            if is_word && written.len() + 2 <= room {
                text += &format!(" {written},");
                room -= written.len() + 2;
            } else {
                text += &format!("\n{:inner$}{written},", "");
                room = if is_word { WIDTH.saturating_sub(inner + written.len() + 1) } else { 0 };
            }
        }
        format!("{text}\n{:indent$}{}", "", self.closing())
    }

    /// Whether it lists things that each deserve a line, as positions and names do not.
    fn has_entries(&self) -> bool {
        let is_entry = |item: &Self| {
            item.head == "[" || item.members.first().is_some_and(|field| field.key.is_some())
        };
        self.head == "[" && self.members.iter().any(is_entry)
    }

    fn on_one_line(&self, room: usize) -> Option<String> {
        let mut line = self.opening();
        for (at, member) in self.members.iter().enumerate() {
            line += if at == 0 { "" } else { ", " };
            line += &member.on_one_line(room).filter(|_| !member.is("rows"))?;
            if line.len() + 2 > room {
                return None;
            }
        }
        Some(line + self.closing())
    }

    fn opening(&self) -> String {
        self.key.iter().flat_map(|key| [key, ": "]).chain([&*self.head]).collect()
    }

    fn closing(&self) -> &'static str {
        match self.head.chars().last() {
            Some('(') => ")",
            Some('[') => "]",
            Some('{') => "}",
            _ => "",
        }
    }
}

/// `ron` escapes an apostrophe in a string, which needs none.
fn plain_apostrophes(word: &str) -> String {
    if !word.starts_with('"') {
        return word.to_owned();
    }
    word.split(r"\\").map(|part| part.replace(r"\'", "'")).collect::<Vec<_>>().join(r"\\")
}
