//! How much a line that was not read looks like a move.

use super::characters::{is_edge, line_len};
use super::replay::Replay;
use super::vocabulary::Vocabulary;
use super::wording::{Kind, atoms};
use super::written::Written;

const CUES: [&str; 8] = ["from", "to", "onto", "move", ">", "→", "<", "←"];

/// What a line that was not read has in common with a move.
#[derive(Clone, Copy, Default)]
pub(super) struct Likeness {
    /// A bit for each letter and name, and for each small number.
    labels: u64,
    numbers: u16,
    /// Whether it has an arrow, or a word such as `from`.
    pub has_cue: bool,
    has_word: bool,
    /// Whether it asks, announces, or speaks of several disks.
    is_heading: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Looks {
    Unlike,
    Faintly,
    Like,
}

impl Likeness {
    /// Of the first line of `text`.
    pub fn of(text: &str, vocabulary: &Vocabulary) -> Likeness {
        let line = &text[..line_len(text)];
        if line.len() < 3 {
            return Likeness::default();
        }
        let is_heading = line.trim_end_matches([' ', '*']).ends_with([':', '?', '：', '？']);
        let mut likeness = Likeness { is_heading, ..Likeness::default() };
        for atom in atoms(line, 0, vocabulary) {
            let written = atom.span().of(line);
            // An article or a pronoun in many languages, unless the line is in small letters.
            let is_word = written == "I" || written == "a" && line.contains(char::is_uppercase);
            match atom.kind {
                Kind::Number => likeness.numbers |= 1u16.checked_shl(atom.value).unwrap_or(0),
                Kind::Label if !is_word && is_edge(line, atom.span().end) => {
                    likeness.labels |= 1 << atom.value
                }
                kind => {
                    likeness.has_word |= kind != Kind::Mark;
                    likeness.has_cue |= CUES.iter().any(|cue| written.eq_ignore_ascii_case(cue));
                    likeness.is_heading |=
                        ["disks", "discs"].iter().any(|many| written.eq_ignore_ascii_case(many));
                }
            }
        }
        likeness
    }

    /// A move names two pegs. A call or a drawing names all three, or one.
    pub fn looks(self, first_move: Written, replay: &Replay) -> Looks {
        let pegs = replay.rules.start.pegs();
        let numbers = (self.numbers & ((2 << pegs) - 1)).count_ones();
        let labels =
            self.labels & if replay.has_usual_letters() { (1 << pegs) - 1 } else { u64::MAX };
        let (is_bare, is_numbered) = (first_move.form.is_bare(), replay.is_numbered(first_move));
        let is_like = labels.count_ones() == 2 && (self.has_cue || !is_numbered)
            || is_numbered && numbers >= 2 && (self.has_cue || is_bare && !self.has_word);
        let named = if is_numbered || labels == 0 && self.has_cue && numbers >= 2 {
            numbers
        } else {
            labels.count_ones()
        };
        match (is_like && !self.is_heading, named) {
            (true, _) => Looks::Like,
            (false, 2..) if self.has_word || self.has_cue => Looks::Faintly,
            (false, 1) if self.has_cue || is_bare => Looks::Faintly,
            _ => Looks::Unlike,
        }
    }
}
