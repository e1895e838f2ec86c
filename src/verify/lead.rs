//! What stands before a move: a bullet, a step number and a disk, or prose that makes it no move.

use std::ops::Range;

use super::tokens::{Token, Token::*, Tokens};
use super::written::Written;

/// How far back a lead is read.
const MOST_TOKENS: usize = 24;

#[derive(Default)]
pub(super) struct Lead {
    /// Whether it ends in the middle of prose.
    pub in_prose: bool,
    /// Whether it holds a prompt, a title or other words.
    pub has_words: bool,
    numbers: [Option<u32>; 2],
    disk: Option<u32>,
}

impl Lead {
    pub fn of(tokens: &Tokens, Range { start, end }: Range<usize>) -> Lead {
        let (mut lead, mut previous, mut is_code) = (Lead::default(), Newline, false);
        for at in start.max(end.saturating_sub(MOST_TOKENS))..end {
            match (previous, tokens.all[at]) {
                (Disk, Number(disk)) if !lead.in_prose => lead.disk = Some(disk),
                (_, Number(number)) => {
                    lead.in_prose |= lead.numbers[0].is_some() && !lead.has_words;
                    lead.numbers = [lead.numbers[1], Some(number)];
                }
                (Disk, Mark(':' | '='))
                    if matches!(tokens.all[at + 1], Number(_)) && at + 1 < end =>
                {
                    continue;
                }
                (_, Mark(':' | '?') | Arrow) => lead.in_prose = false,
                (_, Mark('=')) if !matches!(tokens.all[end], Mark(_)) => lead.in_prose = false,
                (_, Mark('[' | '{')) => lead.in_prose &= is_code,
                (Mark('='), Mark('(')) if tokens.all[at + 1] == Mark('(') => lead.in_prose = false,
                // A prompt may run into a sentence.
                (_, Move) if tokens.text_of(at).starts_with('M') => lead.in_prose = false,
                (_, Comment) => continue,
                // As in `Disk 2 (blue) moves from A to C`.
                (Mark('('), Word) | (_, Moves) if lead.disk.is_some() => {}
                (Number(_), Word) if lead.disk.is_some() && tokens.all[at + 1] == Mark(':') => {}
                (_, Move | Filler | Disk) => {}
                (_, Title) if tokens.text_of(at).eq_ignore_ascii_case("the") => {}
                (_, word) if word.is_word() => {
                    is_code |= matches!(word, Many | Disks);
                    (lead.in_prose, lead.has_words, lead.disk) = (true, true, None);
                }
                _ => {}
            }
            previous = tokens.all[at];
        }
        lead
    }

    /// Gives the move the numbers that stand before it.
    pub fn add_to(&self, written: &mut Written) {
        let ([far, near], [step, own, after]) = (self.numbers, written.numbers);
        written.numbers = [step.or(own.and(near)).or(far), own.or(near), after];
        written.disk = written.disk.or(self.disk);
        written.is_set_off = self.has_words;
    }

    /// Whether `bracket` holds the disks of a peg, as in `Left: [3, 2]` and `A: [2, 3]`.
    pub fn labels_stack(&self, lead: &[Token], bracket: &Written) -> bool {
        match lead {
            [.., Mark('[' | '(')] => false,
            [.., Letter(_), Mark(':' | '=')] | [.., Title, Number(_), Mark(':')] => {
                bracket.is_bare()
            }
            _ => self.has_words && bracket.is_stack(),
        }
    }
}

/// Whether, in a list on one line, `rest` begins as a move does although it is none.
pub(super) fn is_broken_item(lead: &[Token], rest: &[Token]) -> bool {
    let begins_move = match rest {
        [Mark('[' | '(' | '{'), next, ..] => lead.len() == 1 && !matches!(next, Mark(_) | Newline),
        [From, peg, ..] | [peg, Arrow, ..] => matches!(peg, Letter(_) | Number(_) | Title),
        _ => false,
    };
    begins_move && matches!(lead, [Mark(',' | ';' | '.'), ..])
}
