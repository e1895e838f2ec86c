//! Sorts a body's moves into lists, and notes which of its other lines may be moves too.

use std::mem::{replace, take};

use super::candidate::Candidate;
use super::likeness::Outline;
use super::list::{List, Place, Strength};
use super::outcome::MOST_LINES;
use super::rules::Rules;
use super::tokens::{Phrase, Token::Mark};
use super::written::Written;

/// No more lists than this, and no more of their moves, are kept to be compared.
const MOST_LISTS: usize = 1000;
const MOST_MOVES: usize = 128 << 10;

/// The lines since the last move.
#[derive(Default)]
pub(super) struct Gap {
    /// Those that look like moves.
    pub unread: Vec<u64>,
    /// How many are not blank or a comment, and the first of those.
    lines: u64,
    first_line: Option<u64>,
    last: Option<(Place, Outline)>,
    has_prose: bool,
    /// How many drawings and echoes read as moves.
    asides: u64,
}

#[derive(Default)]
pub(super) struct Lists {
    pub closed: Vec<Candidate>,
    pub open: Option<List>,
    pub begun: usize,
    /// Whether there were too many, so that only the first ones and the last are known.
    pub is_full: bool,
    pub gap: Gap,
    /// Whether a member of a JSON body is an empty list of moves.
    pub has_empty_list: bool,
    /// A move of the open list, to tell what looks like one.
    model: Outline,
    is_set_off: bool,
}

impl Lists {
    pub fn add_line(&mut self, place: Place, line: Phrase, rules: &Rules) {
        // Another member of a JSON body is not between this one's moves.
        if self
            .open
            .as_ref()
            .is_some_and(|list| list.place.member != place.member)
        {
            return;
        }
        self.is_set_off = true;
        let is_blank = |it: &_| matches!(it, Mark(',' | ';' | '[' | ']' | '(' | ')' | '{' | '}'));
        if !line.all().iter().all(is_blank) {
            self.note(place, Outline::of_other(line, rules), rules);
        }
    }

    fn note(&mut self, place: Place, outline: Outline, rules: &Rules) {
        let gap = &mut self.gap;
        (gap.lines, gap.first_line) = (gap.lines + 1, gap.first_line.or(Some(place.line)));
        match &self.open {
            Some(list) if outline.looks_like(&self.model, list.last.from, rules) => {
                let is_near = outline.is_beside(&self.model, place.line.abs_diff(list.last.line));
                self.mark_unread(place, is_near && !self.gap.has_prose);
            }
            Some(list) if place.strength > list.place.strength && outline.sends_disk() => {
                self.mark_unread(place, true);
            }
            _ => gap.has_prose = true,
        }
        self.gap.last = Some((place, outline));
    }

    /// Takes a move that cannot be read for certain.
    pub fn add_unread(&mut self, place: Place) {
        self.mark_unread(place, true);
        self.gap.last = Some((place, Outline::unread()));
    }

    /// The line counts against the open list if more of that follows, or if it `is_beside` its end.
    fn mark_unread(&mut self, place: Place, is_beside: bool) {
        let counts = |list: &List| {
            let is_open = place.is_with(list.place) || list.place.strength == Strength::Unmarked;
            let is_in_answer = place.strength >= list.place.strength.max(Strength::Labelled);
            if is_open && place.strength <= list.place.strength {
                is_beside
            } else {
                is_in_answer
            }
        };
        let unread = match &mut self.open {
            Some(list) if counts(list) => &mut list.unread,
            _ => &mut self.gap.unread,
        };
        unread.extend((unread.len() < MOST_LINES).then_some(place.line));
    }

    /// The `phrase` is the move with what leads up to it.
    pub fn add_move(&mut self, mut next: Written, place: Place, phrase: Phrase, rules: &Rules) {
        next.line = place.line;
        let open = self.open.as_ref().filter(|list| place.is_with(list.place));
        if open.is_some_and(|list| list.is_aside(&next, self.is_set_off)) {
            self.gap.asides += 1;
            // More of them than a drawing has rows may be a list.
            let may_be_list = self.gap.asides > 2 * u64::from(rules.start.disks());
            let outline = if may_be_list {
                Outline::unread()
            } else {
                Outline::default()
            };
            self.gap.has_prose &= !may_be_list;
            return self.note(place, outline, rules);
        }
        // What looks like a prompt may be a title, as in `Goal: A -> C`. So may `A to C:`.
        let may_be_title = next.is_set_off && next.disk.is_none();
        next.is_set_off |= replace(&mut self.is_set_off, next.is_set_off);
        self.is_set_off |= phrase.tokens.all[phrase.end] == Mark(':');
        let gap = take(&mut self.gap);
        match &mut self.open {
            Some(list) if list.goes_on_with(&next, place) => {
                let reading = &mut list.reading;
                reading.skipped_lines += gap.lines;
                reading.first_skipped_line = reading.first_skipped_line.or(gap.first_line);
                list.has_asides |= gap.asides > 0;
                list.unread.extend(gap.unread);
                list.unread
                    .extend((may_be_title && list.last.disk.is_some()).then_some(next.line));
                list.unread.truncate(MOST_LINES);
                list.push(next, rules);
            }
            _ => self.begin(
                List::new(next, place, rules),
                gap,
                Outline::of(phrase, rules),
                rules,
            ),
        }
    }

    fn begin(&mut self, mut list: List, gap: Gap, model: Outline, rules: &Rules) {
        if let Some((above, outline)) = gap.last
            && above.is_with(list.place)
            && above.fence == list.place.fence
            && outline.looks_like(&model, list.last.from, rules)
            && outline.is_beside(&model, list.place.line.abs_diff(above.line))
        {
            list.unread.push(above.line);
        }
        let moves_kept = || {
            self.closed
                .iter()
                .map(|it| it.replay.trail.len())
                .sum::<usize>()
        };
        self.is_full = self.is_full || self.closed.len() >= MOST_LISTS || moves_kept() > MOST_MOVES;
        if !self.is_full {
            self.close(rules);
        }
        (self.open, self.model, self.begun) = (Some(list), model, self.begun + 1);
    }

    pub fn close(&mut self, rules: &Rules) {
        self.closed.extend(
            self.open
                .take()
                .into_iter()
                .flat_map(|it| Candidate::all_in(it, rules)),
        );
    }
}
