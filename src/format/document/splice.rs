//! Changes a text only where its meaning has changed.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    outline::{Node, Outline},
    tree::Tree,
};
use crate::rules::names::essence;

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
        let children: Vec<Node> = self.outline.children(node).collect();
        let can_enter = depth > 0 && before.head == after.head && !children.is_empty();
        let keys = can_enter.then(|| self.keys(&children, before, after)).flatten();
        keys.and_then(|keys| self.members(node, &children, keys, (before, after), depth - 1))
            .unwrap_or_else(|| after.laid_out(self.indent_of(node)))
    }

    /// Members are matched by key, or else by name, or else by their places.
    fn keys(&self, children: &[Node], before: &Tree, after: &Tree) -> Option<MemberKeys> {
        let by = |in_text: &dyn Fn(Node) -> Option<String>,
                  own: &dyn Fn(&Tree) -> Option<String>| {
            let of = |tree: &Tree| tree.members.iter().map(own).collect::<Option<Vec<_>>>();
            Some([
                children.iter().copied().map(in_text).collect::<Option<_>>()?,
                of(before)?,
                of(after)?,
            ])
        };
        // A field's name may be in any letter case, but a legend's symbol may not.
        let folded =
            |key: &str| if key.starts_with('\'') { key.into() } else { key.to_lowercase() };
        let keyed = by(&|it| self.outline.key(it).map(folded), &|it| it.key.as_deref().map(folded));
        let named = || by(&|it| self.outline.name(it).map(essence), &|it| it.name().map(essence));
        let numbered = || {
            let is_alike = [before, after].iter().all(|it| it.members.len() == children.len());
            is_alike
                .then(|| [(); 3].map(|()| (0..children.len()).map(|at| at.to_string()).collect()))
        };
        keyed.or_else(|| named().filter(keeps_order)).or_else(numbered)
    }

    /// None if nothing of what was written is left.
    fn members(
        &self,
        node: Node,
        children: &[Node],
        [in_text, of_before, of_after]: MemberKeys,
        (before, after): (&Tree, &Tree),
        depth: usize,
    ) -> Option<String> {
        let old: BTreeMap<_, _> = of_before.iter().zip(&before.members).collect();
        let new: BTreeMap<_, _> = of_after.iter().zip(&after.members).collect();
        let (span, last) = (|node| self.outline.span(node), *children.last()?);
        let mut text = self.text[span(node).start..span(children[0]).start].to_owned();
        let mut is_first = true;
        for (at, (key, &child)) in in_text.iter().zip(children).enumerate() {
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
