//! Writes RON for people: without its defaults, laid out, and over an old text only where the
//! meaning has changed.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde::Serialize;

use super::outline::{Node, Outline};
use super::to_line;
use crate::rules::names::essence;

const WIDTH: usize = 100;
const INDENT: usize = 4;

/// A field, a list item or a map entry.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::format) struct Tree {
    key: Option<String>,
    /// All of the value if it has no members, or else up to its opening bracket.
    head: String,
    members: Vec<Tree>,
}

impl Tree {
    pub(in crate::format) fn of(value: &impl Serialize) -> Self {
        Self::of_node(&Outline::of(&to_line(value)), Node::WHOLE)
    }

    fn of_node(outline: &Outline, node: Node) -> Self {
        let (value, key) = (outline.value(node), outline.key(node).map(str::to_owned));
        let mut members = outline.children(node).map(|it| Self::of_node(outline, it)).collect_vec();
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
    fn name(&self) -> Option<&str> {
        let field = |key| self.members.iter().find(|field| field.is(key));
        Some(field("id").or_else(|| field("name"))?.head.trim_matches('"'))
    }

    /// A whole file, with a line for each of its fields.
    pub(in crate::format) fn to_text(&self) -> String {
        let line = |field: &Self| format!("{:INDENT$}{},\n", "", field.laid_out(INDENT));
        format!("(\n{})\n", self.members.iter().map(line).collect::<String>())
    }

    /// With its key, for a line that is indented so far.
    fn laid_out(&self, indent: usize) -> String {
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
    word.split(r"\\").map(|part| part.replace(r"\'", "'")).join(r"\\")
}

/// How deep a change may reach into the text, the gentlest first: a single value; a whole token
/// or map; a whole list.
pub(in crate::format) const DEPTHS: [usize; 3] = [usize::MAX, 2, 1];

/// `text` means `before`. Returns it changed to mean `after`.
pub(in crate::format) fn changed(text: &str, before: &Tree, after: &Tree, depth: usize) -> String {
    let plain = text.replace("\r\n", "\n");
    let source = SplicedText { text: &plain, outline: Outline::of(&plain) };
    let whole = source.outline.span(Node::WHOLE);
    let body = source.member(Node::WHOLE, before, after, depth);
    [&plain[..whole.start], &body, &plain[whole.end..]].concat()
}

struct SplicedText<'a> {
    text: &'a str,
    outline: Outline<'a>,
}

/// What tells each member from its neighbours: in the text, before and after.
type MemberKeys = [Vec<String>; 3];

impl SplicedText<'_> {
    fn member(&self, node: Node, before: &Tree, after: &Tree, depth: usize) -> String {
        if before == after {
            return self.text[self.outline.span(node)].to_owned();
        }
        let can_enter = depth > 0 && before.head == after.head;
        let spliced = can_enter.then(|| self.members(node, before, after, depth - 1)).flatten();
        spliced.unwrap_or_else(|| after.laid_out(self.indent_of(node)))
    }

    /// Members are matched by key, or else by name, or else by their places.
    fn keys(&self, children: &[Node], before: &Tree, after: &Tree) -> Option<MemberKeys> {
        let by = |in_text: &dyn Fn(Node) -> Option<String>,
                  own: &dyn Fn(&Tree) -> Option<String>| {
            let of = |tree: &Tree| tree.members.iter().map(own).collect::<Option<Vec<_>>>();
            let written = children.iter().copied().map(in_text).collect::<Option<_>>()?;
            Some([written, of(before)?, of(after)?])
        };
        // A field's name may be in any letter case, but a legend's symbol may not.
        let folded =
            |key: &str| if key.starts_with('\'') { key.into() } else { key.to_lowercase() };
        let keyed = by(&|it| self.outline.key(it).map(folded), &|it| it.key.as_deref().map(folded));
        let named = || by(&|it| self.outline.name(it).map(essence), &|it| it.name().map(essence));
        let numbered = || {
            let is_alike = [before, after].iter().all(|it| it.members.len() == children.len());
            let places = |()| (0..children.len()).map(|at| at.to_string()).collect();
            is_alike.then(|| [(); 3].map(places))
        };
        keyed.or_else(|| named().filter(keeps_order)).or_else(numbered)
    }

    /// None if they cannot be matched, or nothing of what was written is left.
    fn members(&self, node: Node, before: &Tree, after: &Tree, depth: usize) -> Option<String> {
        let children: Vec<Node> = self.outline.children(node).collect();
        let (span, last) = (|node| self.outline.span(node), *children.last()?);
        let [in_text, of_before, of_after] = self.keys(&children, before, after)?;
        let old: BTreeMap<_, _> = of_before.iter().zip(&before.members).collect();
        let new: BTreeMap<_, _> = of_after.iter().zip(&after.members).collect();
        let mut text = self.text[span(node).start..span(children[0]).start].to_owned();
        let mut is_first = true;
        for (at, (key, &child)) in in_text.iter().zip(&children).enumerate() {
            let written = match (old.get(key), new.get(key)) {
                (Some(before), Some(after)) => self.member(child, before, after, depth),
                (None, Some(after)) => after.laid_out(self.indent_of(child)),
                (Some(_), None) => continue,
                (None, None) => self.text[span(child)].to_owned(),
            };
            if !std::mem::take(&mut is_first) {
                text += &self.text[span(children[at - 1]).end..span(child).start];
            }
            text += &written;
        }
        let (indent, written) = (self.indent_of(last), BTreeSet::from_iter(&in_text));
        let is_in_lines = self.text[span(node).start..span(last).start].contains('\n');
        for (key, added) in of_after.iter().zip(&after.members) {
            if !written.contains(key) && old.get(key) != Some(&added) {
                text += &if is_in_lines { format!(",\n{:indent$}", "") } else { ", ".into() };
                text += &added.laid_out(indent);
            }
        }
        (!is_first).then(|| text + &self.text[span(last).end..span(node).end])
    }

    fn indent_of(&self, node: Node) -> usize {
        let line = self.text[..self.outline.span(node).start].rsplit('\n').next();
        line.unwrap_or_default().chars().take_while(|c| c.is_whitespace()).count()
    }
}

/// Whether the entries that stay are in their old order, with the new ones after them.
fn keeps_order([_, before, after]: &MemberKeys) -> bool {
    let staying = BTreeSet::from_iter(after);
    before.iter().filter(|name| staying.contains(name)).zip(after).all(|(old, new)| old == new)
}
