//! Moves in the caller's template, or in a wording that was learned.

use super::clauses::moves_several;
use super::item::{Disk, Finding, Form, Step, WrittenMove};
use super::lead;
use super::words::offers_choice;
use crate::verify::grammar::{Fit, Token, Wording};

/// Each fit of any of the `wordings`, from left to right. A wording is tried at each token, but
/// fits bytes, so the end of the last fit is kept both as a token and as a byte.
pub(super) fn find(line: &str, tokens: &[Token], wordings: &[Wording]) -> Vec<Finding> {
    if wordings.is_empty() {
        return Vec::new();
    }

    let mut findings = Vec::new();
    let mut done = 0;
    let mut done_bytes = 0;
    let mut at = 0;

    while at < tokens.len() {
        // A wording may begin with what is no token, such as a quote.
        let gap = at
            .checked_sub(1)
            .map_or(0, |previous| tokens[previous].end());
        let starts = [gap.max(done_bytes), tokens[at].start.max(done_bytes)];
        let Some((index, start, fit)) = first_fit(line, starts, wordings) else {
            at += 1;
            continue;
        };

        done_bytes = start + fit.len;
        let len = tokens[at..]
            .iter()
            .take_while(|token| token.start < done_bytes)
            .count();
        let lead = &tokens[done..at];
        at += len.max(1);
        done = at;

        let is_unclear = offers_choice(tokens, done);
        if !moves_several(lead) {
            let written = written(&fit, index, lead).filter(|_| !is_unclear);
            findings.push(written.map_or(Finding::Unread, Finding::Move));
        }
    }
    findings
}

/// The first wording that fits at one of two bytes: its index, that byte, and the fit.
fn first_fit(line: &str, starts: [usize; 2], wordings: &[Wording]) -> Option<(u8, usize, Fit)> {
    wordings.iter().zip(0..).find_map(|(wording, index)| {
        starts
            .iter()
            .find_map(|&start| Some((index, start, wording.fit(&line[start..])?)))
    })
}

/// `None` if the wording fits in two ways that disagree on a peg.
fn written(fit: &Fit, index: u8, lead: &[Token]) -> Option<WrittenMove> {
    let written = lead::describe([fit.from?, fit.to?], Form::Wording(index), lead, &[]);
    let step = fit.step.map_or(written.step, Step::Numbered);

    Some(WrittenMove {
        disk: fit.disk.map_or(Disk::Unnamed, Disk::named),
        step,
        opening: lead::opening(lead, lead::after_prompt(lead), step).in_wording(index),
        ..written
    })
}
