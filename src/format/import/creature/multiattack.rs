//! Reads a multiattack's prose, such as `makes three attacks: one with its bite and two with its
//! claws`, as the turns that it allows.

use super::attack::{Attack, Round};
use super::formula::Sum;
use super::statblock::plain;
use crate::format::import::vocabulary::counted_word;

/// No multiattack needs more words or more sentences.
const LONGEST: usize = 200;
const MAX_SENTENCES: usize = 12;

pub(super) fn rounds(text: &str, attacks: &[Attack], heads: Option<i64>) -> Vec<Round> {
    let names = Vec::from_iter(attacks.iter().map(|it| name_of(&it.name)));
    let (text, mut rounds) = (plain(text), Vec::<Round>::new());
    for sentence in text.split(['.', ';']).filter(|it| !it.is_empty()).take(MAX_SENTENCES) {
        let words = words_of(sentence);
        let has = |word: &str| words.iter().any(|it| it == word);
        // A swap is taken to be no better than what it replaces.
        let is_swap = ["place", "replace", "instead"].into_iter().any(has);
        if is_swap && !rounds.is_empty() || has("many") && heads.is_none() {
            continue;
        }
        let reader = Sentence { attacks, names: &names, is_any_mix: has("combination") };
        let found = reader.read(&words, heads.filter(|_| has("many")));
        let is_more = has("also") || has("then") || words.first().is_some_and(|it| it == "if");
        match found.first().filter(|_| is_more && !rounds.is_empty()) {
            Some(more) => rounds.iter_mut().for_each(|round| round.extend(more)),
            None => rounds.extend(found),
        }
    }
    rounds
}

/// Reads `two`, `twice`, `2` or `1d4`.
pub(super) fn count(word: &str) -> Option<i64> {
    let rolled = || Some(Sum::parse(word)?.twice_the_mean() / 2);
    match word {
        "once" => Some(1),
        "twice" => Some(2),
        _ if word.starts_with(|c: char| c.is_ascii_digit()) => {
            rolled().filter(|it| (1..=100).contains(it))
        }
        _ => counted_word(word).map(|count| count as i64),
    }
}

/// A multiattack may say `claws` of a `Claw`, so no word keeps a last `s`.
fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.take(LONGEST).map(|word| word.trim_end_matches('s').to_lowercase()).collect()
}

fn name_of(title: &str) -> Vec<String> {
    let mut words = words_of(title.split('(').next().unwrap_or(title));
    words.retain(|word| word != "attack" && word.starts_with(char::is_alphabetic));
    words
}

/// So many attacks, each of which may be any of these.
struct Part {
    times: i64,
    choices: Vec<usize>,
}

struct Sentence<'a> {
    attacks: &'a [Attack],
    names: &'a [Vec<String>],
    is_any_mix: bool,
}

impl Sentence<'_> {
    /// A round for each of its alternatives.
    fn read(&self, words: &[String], times: Option<i64>) -> Vec<Round> {
        let place = |of: &[&str]| words.iter().position(|word| of.contains(&word.as_str()));
        // The creature's own name comes before the verb, and may be that of an attack.
        let start = place(&["make", "use", "can"]).unwrap_or(0);
        let end =
            place(&["only", "each", "place", "replace", "instead"]).filter(|end| *end > start);
        let (words, proviso) = words[start..].split_at(end.unwrap_or(words.len()) - start);
        let once = (0..proviso.len()).find_map(|at| self.named(&proviso[at..]));
        let once = once.filter(|_| proviso[0] == "only").map(|(attack, _)| attack);

        let (mut rounds, mut parts) = (Vec::new(), Vec::<Part>::new());
        // What `two melee attacks` comes to, unless the words after it say which they are.
        let mut unnamed: Option<Part> = None;
        let mut close = |parts: &mut Vec<Part>, unnamed: &mut Option<Part>| {
            let unnamed = unnamed.take().filter(|_| parts.is_empty());
            let all = parts.drain(..).chain(unnamed);
            let round: Round = all.flat_map(|part| self.hardest(&part, once)).collect();
            rounds.extend(Some(round).filter(|it| !it.is_empty()));
        };
        let (mut times, mut is_other, mut at) = (times, false, 0);
        while let Some(word) = words.get(at) {
            if let Some((attack, length)) = self.named(&words[at..]) {
                at += length;
                let after = words.get(at).filter(|it| *it == "twice" || *it == "once");
                at += usize::from(after.is_some());
                let stated = after.and_then(|it| count(it)).or(times.take());
                match parts.last_mut().filter(|_| stated.is_none() && (is_other || self.is_any_mix))
                {
                    Some(last) => last.choices.push(attack),
                    None => {
                        if is_other && after.is_some() {
                            close(&mut parts, &mut unnamed);
                        }
                        parts.push(Part { times: stated.unwrap_or(1), choices: vec![attack] });
                    }
                }
                is_other = false;
                continue;
            }
            if let Some(count) = count(word) {
                if std::mem::take(&mut is_other) {
                    close(&mut parts, &mut unnamed);
                }
                times = Some(count);
            }
            is_other |= word == "or";
            // In `two axe attacks`, the axe may be none of this creature's.
            let is_general = |it: &String| {
                count(it).is_some() || ["melee", "ranged", "weapon", "spell"].contains(&it.as_str())
            };
            let is_attack =
                word == "attack" && words[..at].last().is_some_and(is_general) || word == "twice";
            if let Some(times) = times.filter(|_| is_attack && unnamed.is_none()) {
                unnamed =
                    Some(Part { times, choices: self.of_kind(&words[at.saturating_sub(2)..at]) });
            }
            at += 1;
        }
        close(&mut parts, &mut unnamed);
        rounds
    }

    /// The attack that these words start with, and how many of them name it. `stinger` will do
    /// for a `Tail Stinger`.
    fn named(&self, words: &[String]) -> Option<(usize, usize)> {
        let names = || self.names.iter().enumerate().filter(|(_, name)| !name.is_empty());
        let whole =
            names().filter(|(_, name)| words.starts_with(name)).map(|(at, it)| (at, it.len()));
        let by_noun =
            || names().find(|(_, name)| name.last() == words.first()).map(|(at, _)| (at, 1));
        whole.rev().max_by_key(|(_, length)| *length).or_else(by_noun)
    }

    fn of_kind(&self, words: &[String]) -> Vec<usize> {
        let has = |word: &str| words.iter().any(|it| it == word);
        let fits =
            |it: &Attack| (!has("melee") || it.has_reach) && (!has("ranged") || it.range.is_some());
        (0..self.attacks.len()).filter(|at| fits(&self.attacks[*at])).collect()
    }

    /// The attack `once` may be made no more often than that.
    fn hardest(&self, part: &Part, once: Option<usize>) -> Round {
        let best = |but: Option<usize>| {
            let choices = part.choices.iter().copied().filter(|at| Some(*at) != but);
            choices.max_by_key(|at| self.attacks[*at].damage.twice_the_mean())
        };
        let uses = [(best(None), 1), (best(once), part.times - 1)];
        uses.into_iter().filter_map(|(at, times)| Some((at?, times))).collect()
    }
}
