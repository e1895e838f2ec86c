//! Moves in brackets, `[1,0,2]` or `('A','C')`, and the stacks of disks that look like them.

use std::ops::Range;

use super::item::{Disk, Finding, Form, Step, WrittenMove};
use super::lead;
use super::rows::{is_stack, move_of_values};
use crate::verify::grammar::{Kind, Pegs, Token};

/// A pair of brackets with no other within it.
struct Bracket<'a, 'b> {
    span: Range<usize>,
    /// What stands inside, without commas and words such as "peg".
    values: Vec<&'a Token<'b>>,
    is_drawing: bool,
}

pub(super) fn find(tokens: &[Token], pegs: &Pegs) -> Vec<Finding> {
    let mut findings = Vec::new();
    let mut first_form = None;
    let mut done = 0;

    for bracket in brackets(tokens, pegs) {
        if !bracket.may_be_move(tokens) {
            continue;
        }

        // All moves of a line have as many values as its first.
        match bracket.written(&tokens[done..bracket.span.start], pegs) {
            Some(written) if first_form.is_none_or(|form| form == written.form) => {
                first_form = Some(written.form);
                findings.push(Finding::Move(written));
            }
            // `[1,0,2] leaves [3,2]`
            _ if is_stack(&bracket.values) => {}
            _ => findings.push(Finding::Unread),
        }
        done = bracket.span.end;
    }
    findings
}

/// Whether the line draws a peg's disks in brackets.
pub(super) fn has_drawing(tokens: &[Token], pegs: &Pegs) -> bool {
    brackets(tokens, pegs)
        .iter()
        .any(|bracket| bracket.is_drawing)
}

/// Whether the line has a bracket that begins like a move: `[2,0,?]`.
pub(super) fn has_broken_move(tokens: &[Token], pegs: &Pegs) -> bool {
    brackets(tokens, pegs)
        .iter()
        .any(|bracket| bracket.may_be_move(tokens))
}

impl Bracket<'_, '_> {
    /// Not a drawing, a remark such as `(1 move)` or `[3]`, or the call `hanoi(1, 0, 2)`.
    fn may_be_move(&self, tokens: &[Token]) -> bool {
        let start = self.span.start;
        let is_call =
            start > 0 && tokens[start - 1].is_word() && tokens[start - 1].touches(&tokens[start]);

        let has_comma = tokens[self.span.clone()]
            .iter()
            .any(|token| token.is_symbol(","));
        let has_only_values = self.values.iter().all(|value| value.label.is_some());
        let starts_with_value = self
            .values
            .first()
            .is_some_and(|first| first.label.is_some());
        let has_values =
            starts_with_value && self.values.len() >= 2 && (has_comma || has_only_values);

        has_values && !is_call && !self.is_drawing
    }

    fn written(&self, lead: &[Token], pegs: &Pegs) -> Option<WrittenMove> {
        // Four numbers are far more often a stack than a step, a disk and two pegs.
        let count = u8::try_from(self.values.len())
            .ok()
            .filter(|&count| count <= 3)?;
        let (labels, numbers) = move_of_values(&self.values, pegs)?;

        let written = lead::describe(labels, Form::Bracket(count), lead, &[]);
        let step = match written.step {
            Step::Numbered(number) => Step::Numbered(number),
            _ => Step::Unnumbered,
        };
        Some(WrittenMove {
            disk: numbers
                .first()
                .map_or(written.disk, |&number| Disk::perhaps(number)),
            step,
            opening: lead::opening(&[], &[], step),
            ..written
        })
    }
}

fn brackets<'a, 'b>(tokens: &'a [Token<'b>], pegs: &Pegs) -> Vec<Bracket<'a, 'b>> {
    let mut brackets = Vec::new();
    let mut opening = None;

    for (at, token) in tokens.iter().enumerate() {
        if token.is_symbol("[(") {
            opening = Some(at);
        } else if token.is_symbol("])")
            && let Some(start) = opening.take()
            && tokens[start].is_symbol("[") == token.is_symbol("]")
        {
            let is_value = |token: &&Token| {
                let is_filling =
                    token.is_symbol(",") || token.is_title() || token.kind == Kind::Disk;
                token.label.is_some() || !is_filling
            };
            let values: Vec<&Token> = tokens[start + 1..at].iter().filter(is_value).collect();
            let is_drawing =
                token.is_symbol("]") && has_peg_label(&tokens[..start]) && may_be_disks(&values);
            brackets.push(Bracket {
                span: start..at + 1,
                values,
                is_drawing,
            });
        }
    }

    mark_positions(&mut brackets, pegs.given.len());
    brackets
}

/// `A:`, `Peg 0 =` or `Left:` labels a stack, where `3:` and `Move:` label a move.
fn has_peg_label(before: &[Token]) -> bool {
    match before {
        [.., title, number, colon] if number.number().is_some() => {
            colon.is_symbol(":=") && title.is_title()
        }
        [.., word, colon] => {
            let is_peg = matches!(
                word.kind,
                Kind::Letter | Kind::Word | Kind::Source | Kind::Target
            );
            colon.is_symbol(":=") && is_peg
        }
        _ => false,
    }
}

/// `[3,2], [1], []`: a bracket for each peg, and no disk twice.
fn mark_positions(brackets: &mut [Bracket], pegs: usize) {
    for end in pegs..=brackets.len() {
        let stacks = &mut brackets[end - pegs..end];
        let values: Vec<&Token> = stacks
            .iter()
            .flat_map(|stack| &stack.values)
            .copied()
            .collect();
        if may_be_disks(&values) {
            stacks.iter_mut().for_each(|stack| stack.is_drawing = true);
        }
    }
}

/// Whether they are numbers from 1 to 128, and none comes twice.
fn may_be_disks(values: &[&Token]) -> bool {
    let mut seen = 0u128;
    values.iter().all(|value| {
        let Some(disk @ 1..=128) = value.number() else {
            return false;
        };
        let bit = 1 << (disk - 1);
        let is_new = seen & bit == 0;
        seen |= bit;
        is_new
    })
}
