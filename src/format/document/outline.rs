//! Where each field and list item of a RON text is, and whether its shape is within the limits.
//! `ron` reads the values.

use std::collections::HashSet;
use std::ops::Range;

use super::Document;
use crate::format::{Location, Problem};

const MAX_NESTING: isize = 32;
/// The most words and marks in a scene or a ruleset.
pub(super) const MAX_TOKENS: usize = 4_000_000;

/// The words, quoted texts and marks of a RON text, without its comments and attributes.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = text[at..].trim_start();
            let start = text.len() - rest.len();
            let through = |from: usize, end: &str| {
                rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len())
            };
            let is_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
            let hashes =
                rest.strip_prefix('r').map(|raw| raw.len() - raw.trim_start_matches('#').len());
            let (length, is_token) = match rest.chars().next()? {
                '/' if rest.starts_with("//") => (through(0, "\n"), false),
                '/' if rest.starts_with("/*") => (through(2, "*/"), false),
                '#' if rest.starts_with("#!") => (through(0, "]"), false),
                'r' if let Some(hashes) =
                    hashes.filter(|hashes| rest[1 + hashes..].starts_with('"')) =>
                {
                    (through(hashes + 2, &format!("\"{}", "#".repeat(hashes))), true)
                }
                quote @ ('"' | '\'') => (quoted_length(rest, quote), true),
                c if is_word(c) => (rest.find(|c| !is_word(c)).unwrap_or(rest.len()), true),
                c => (c.len_utf8(), true),
            };
            at = start + length;
            if is_token {
                return Some(start..at);
            }
        }
    })
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let end = text.char_indices().skip(1).find(|(_, c)| {
        let closes = *c == quote && !is_escaped;
        is_escaped = *c == '\\' && !is_escaped;
        closes
    });
    end.map_or(text.len(), |(at, _)| at + 1)
}

/// Each field of the outermost brackets, with the first word of its value. It reads only as far
/// as it is asked to, and keeps nothing.
pub(in crate::format) fn top_fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut depth, mut before, mut has_opened) = (0_isize, ["", ""], false);
    let fields = tokens(text).take(MAX_TOKENS).enumerate().map_while(move |(count, token)| {
        let word = &text[token];
        let field = (depth == 1 && before[1] == ":").then_some((before[0], word));
        depth += nesting_change(word);
        before = [before[1], word];
        has_opened |= depth > 0;
        // The brackets may follow a name, and a text that has none by then is not RON.
        (depth <= MAX_NESTING && (has_opened || count < 8)).then_some(field)
    });
    fields.flatten()
}

pub(in crate::format) fn top_field<'a>(text: &'a str, field: &str) -> Option<&'a str> {
    top_fields(text).find(|(name, _)| name.eq_ignore_ascii_case(field)).map(|(_, value)| value)
}

fn nesting_change(word: &str) -> isize {
    match word {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// A field, a list item, a map entry, or the whole text.
#[derive(Debug, Default)]
struct Member {
    /// From the key to the end of the value.
    span: Range<usize>,
    /// The colon after the key, if there is a key.
    colon: Option<usize>,
    parent: Option<usize>,
    children: Vec<usize>,
}

pub(super) struct Outline<'a> {
    text: &'a str,
    /// In the order in which they start; the first is the whole text.
    members: Vec<Member>,
    line_starts: Vec<usize>,
}

/// Names one member of an [`Outline`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Node(usize);

impl Node {
    pub(super) const WHOLE: Self = Self(0);
}

impl<'a> Outline<'a> {
    /// Never fails: text that is not RON gives a poor outline, and `ron` says what is wrong.
    pub(super) fn of(text: &'a str) -> Self {
        let mut members = vec![Member::default()];
        let (mut holder, mut current) = (None::<usize>, None::<usize>);
        for token in tokens(text) {
            match (&text[token.clone()], holder) {
                (",", Some(_)) => current = None,
                (")" | "]" | "}", Some(closed)) => {
                    members[closed].span.end = token.end;
                    (holder, current) = (members[closed].parent, Some(closed));
                }
                (word, _) => {
                    let at = *current.get_or_insert_with(|| {
                        let at = holder.map_or(0, |_| members.len());
                        if let Some(parent) = holder {
                            members.push(Member { parent: holder, ..Member::default() });
                            members[parent].children.push(at);
                        }
                        members[at].span.start = token.start;
                        at
                    });
                    members[at].span.end = token.end;
                    match word {
                        ":" => drop(members[at].colon.get_or_insert(token.start)),
                        "(" | "[" | "{" => (holder, current) = (Some(at), None),
                        _ => {}
                    }
                }
            }
        }
        let line_starts =
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        Self { text, members, line_starts }
    }

    pub(super) fn span(&self, node: Node) -> Range<usize> {
        self.members[node.0].span.clone()
    }

    pub(super) fn parent(&self, node: Node) -> Option<Node> {
        self.members[node.0].parent.map(Node)
    }

    pub(super) fn key(&self, node: Node) -> Option<&'a str> {
        let member = &self.members[node.0];
        Some(self.text[member.span.start..member.colon?].trim())
    }

    pub(super) fn value(&self, node: Node) -> &'a str {
        let member = &self.members[node.0];
        self.text[member.colon.map_or(member.span.start, |colon| colon + 1)..member.span.end].trim()
    }

    pub(super) fn children(&self, node: Node) -> impl Iterator<Item = Node> {
        self.members[node.0].children.iter().copied().map(Node)
    }

    pub(super) fn child(&self, node: Node, step: &str) -> Option<Node> {
        let numbered =
            step.parse().ok().and_then(|at: usize| self.members[node.0].children.get(at));
        let is_step = |key| unquoted(key).eq_ignore_ascii_case(step);
        let keyed = || self.children(node).find(|child| self.key(*child).is_some_and(is_step));
        numbered.copied().map(Node).filter(|child| self.key(*child).is_none()).or_else(keyed)
    }

    /// The member that the steps lead to, or the last one on the way that the text has.
    pub(super) fn find(&self, steps: &[String]) -> Node {
        let step_in = |node, step: &String| self.child(node, step).ok_or(node);
        steps.iter().try_fold(Node::WHOLE, step_in).unwrap_or_else(|last| last)
    }

    /// The innermost member that holds the byte at `offset`.
    pub(super) fn at(&self, offset: usize) -> Node {
        let started = self.members.partition_point(|member| member.span.start <= offset);
        let mut node = Node(started.saturating_sub(1));
        while let Some(parent) = self.parent(node).filter(|_| self.span(node).end <= offset) {
            node = parent;
        }
        node
    }

    /// A member, then its parent, and so on outwards.
    pub(super) fn around(&self, node: Node) -> impl Iterator<Item = Node> {
        std::iter::successors(Some(node), |node| self.parent(*node))
    }

    /// What an entry is called. Only one word counts, as a comma or a quote may be missing.
    pub(super) fn name(&self, entry: Node) -> Option<&'a str> {
        let value = self.value(self.child(entry, "id").or_else(|| self.child(entry, "name"))?);
        let name = unquoted(&value[tokens(value).next()?]);
        Some(name).filter(|name| name.contains(char::is_alphanumeric) && !name.contains('\n'))
    }

    /// Each member whose key an earlier one beside it has.
    pub(super) fn repeated_keys(&self) -> impl Iterator<Item = (Node, &'a str)> {
        let mut met = HashSet::new();
        let keyed = (0..self.members.len()).filter_map(|at| Some((Node(at), self.key(Node(at))?)));
        keyed.filter(move |(node, key)| !met.insert((self.members[node.0].parent, *key)))
    }

    /// The named entries around a member, outermost first: `token "Scout", effect "Hide"`.
    pub(super) fn within(&self, node: Node) -> Option<String> {
        let describe = |entry| {
            let (list, name) = (self.key(self.parent(entry)?)?, self.name(entry)?);
            Some(match list.strip_suffix("ies") {
                Some(stem) => format!("{stem}y \"{name}\""),
                None => format!("{} \"{name}\"", list.trim_end_matches('s')),
            })
        };
        let entries = self.around(node).filter(|entry| self.key(*entry).is_none());
        let mut named: Vec<String> = entries.filter_map(describe).collect();
        named.reverse();
        (!named.is_empty()).then(|| named.join(", "))
    }

    /// The line and column of a byte.
    pub(super) fn position(&self, offset: usize) -> Location {
        let line = self.line_starts.partition_point(|start| *start <= offset);
        Location { line, column: self.text[self.line_starts[line - 1]..offset].chars().count() + 1 }
    }

    /// The byte at a line and column.
    pub(super) fn offset(&self, line: usize, column: usize) -> usize {
        let end = self.text.len();
        let start = self.line_starts.get(line.saturating_sub(1)).copied().unwrap_or(end);
        let found = self.text[start..].char_indices().nth(column.saturating_sub(1));
        found.map_or(end, |(at, _)| start + at)
    }
}

fn unquoted(text: &str) -> &str {
    text.trim_matches(['"', '\''])
}

impl Document {
    /// Finds a text that is too deep or too long to outline, without outlining it.
    pub(super) fn excess(&self, max_tokens: usize) -> Option<Problem> {
        let mut depth = 0;
        tokens(&self.text).enumerate().find_map(|(count, token)| {
            depth = (depth + nesting_change(&self.text[token.clone()])).max(0);
            let message = if depth > MAX_NESTING {
                format!("brackets can be nested {MAX_NESTING} deep at most")
            } else if count >= max_tokens {
                format!("a file can hold {max_tokens} words and marks at most")
            } else {
                return None;
            };
            let position = Some(Location::after(&self.text[..token.start]));
            Some(Problem { position, ..self.file_problem(message) })
        })
    }
}
