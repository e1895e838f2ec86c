//! Sorts a body's moves into lists.

use std::mem::{replace, take};
use std::ops::Range;

use super::choice::Choice;
use super::likeness::{Outline, is_no_single_move};
use super::list::{Gap, List};
use super::reader::Event;
use super::rules::Rules;
use super::tokens::Token::{Arrow, Mark, To};
use super::tokens::Tokens;
use super::written::{Place, Written};

#[derive(Default)]
pub(super) struct Lists {
    pub choice: Choice,
    pub open: Option<List>,
    /// What has come since the last move.
    pub gap: Gap,
    /// The last line of the gap. It has no outline if it is known to be an unread move.
    above: Option<(Place, Option<Outline>)>,
    /// A move of the open list, to tell what looks like one.
    model: Outline,
    is_set_off: bool,
}

impl Lists {
    pub fn take(&mut self, event: Event, place: Place, rules: &Rules) {
        let is_elsewhere = self.open.as_ref().is_some_and(|it| it.place.member != place.member);
        match event {
            _ if self.choice.is_full() => {}
            Event::Move(written, tokens, line) => self.add_move(written, tokens, line, rules),
            // Another member of a JSON body is not between this one's moves.
            _ if is_elsewhere => {}
            Event::Line(tokens, line) => self.add_line(place, tokens, line, rules),
            Event::Unread => {
                self.gap.add_unread(place, true);
                self.above = Some((place, None));
            }
        }
    }

    fn add_line(&mut self, place: Place, tokens: &Tokens, line: Range<usize>, rules: &Rules) {
        self.is_set_off = true;
        let (all, pegs) = (&tokens.all[line.clone()], &rules.pegs);
        if all.iter().all(|it| matches!(it, Mark(',' | ';' | '[' | ']' | '(' | ')' | '{' | '}'))) {
            return;
        }
        let is_heading = matches!(all, [.., last, Mark(':' | '?')] if ![Arrow, To].contains(last));
        let is_prose = is_heading || is_no_single_move(all) || rules.options.template.is_some();
        let outline = if is_prose { Outline::default() } else { Outline::of(tokens, line, pegs) };
        match self.open.iter().any(|list| outline.looks_like(&self.model, list.last.from, pegs)) {
            true => self.gap.add_unread(place, !self.gap.has_prose),
            false => self.gap.has_prose = true,
        }
        self.gap.add_line(place.line);
        self.above = Some((place, Some(outline)));
    }

    fn add_move(&mut self, mut next: Written, tokens: &Tokens, line: Range<usize>, rules: &Rules) {
        if self.open.as_ref().is_some_and(|list| list.is_aside(&next, self.is_set_off)) {
            self.gap.asides += 1;
            return self.gap.add_line(next.place.line);
        }
        // What looks like a prompt may be a title, as in `Goal: A -> C`. So may `A to C:`.
        let lacks_disk = |last: &Written| last.disk.is_some() && next.disk.is_none();
        let is_title = next.is_set_off && self.open.iter().any(|list| lacks_disk(&list.last));
        next.is_set_off |= replace(&mut self.is_set_off, next.is_set_off);
        self.is_set_off |= tokens.all[line.end] == Mark(':');
        let above = self.above.take();
        if let Some(list) = self.open.as_mut().filter(|list| list.goes_on_with(&next)) {
            list.skip(take(&mut self.gap));
            list.unread.extend(is_title.then_some(next.place.line));
            return list.push(next, rules);
        }
        self.close(rules);
        self.model = Outline::of(tokens, line, &rules.pegs);
        let list = self.open.insert(List::new(next, rules));
        if let Some((above, outline)) = above
            && (above.passage, above.fence) == (next.place.passage, next.place.fence)
            && outline.is_none_or(|it| it.looks_like(&self.model, next.from, &rules.pegs))
        {
            list.unread.push(above.line);
        }
        self.gap = Gap::default();
    }

    pub fn close(&mut self, rules: &Rules) {
        if let Some(list) = self.open.take() {
            self.choice.add(list, &self.gap, rules);
        }
    }
}
