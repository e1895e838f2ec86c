//! Sorts a body's moves into lists.

use super::choice::Choice;
use super::list::List;
use super::pegs::Pegs;
use super::reader::Event;
use super::rules::Rules;
use super::written::{Mark, Place, Written};
use crate::shorten::shorten;

/// How many events may wait before it is clear that a new list has begun.
const MOST_WAITING: usize = 24;

/// An event that was kept for later.
enum Entry {
    Move(Written, String),
    /// Without a text, the line is known to look like a move.
    Line(Option<String>),
}

pub(super) struct Lists<'a> {
    pub state: &'a mut State,
    pub pegs: &'a Pegs,
    pub rules: &'a Rules,
}

#[derive(Default)]
pub(super) struct State {
    pub choice: Choice,
    /// Past the body's first 2 MiB, only the open list may go on.
    pub is_streaming: bool,
    /// The line at which something else came.
    pub too_long_at: Option<u64>,
    pub first_unread_line: Option<u64>,
    pub open: Option<List>,
    /// All since a move in another wording, which begins a new list unless the open one goes on.
    waiting: Vec<(Entry, Place)>,
    /// The line above, if it held no move.
    above: Option<(Option<String>, Place)>,
    is_set_off: bool,
}

impl State {
    /// Keeps little enough for a long upload to hold on to.
    pub fn begin_stream(&mut self) {
        self.is_streaming = true;
        self.choice.shrink();
        if let Some(List { replay: Some(replay), held, .. }) = &mut self.open {
            replay.trail = replay.trail[..held.len()].to_vec();
        }
    }
}

impl Lists<'_> {
    pub fn take(&mut self, event: Event, place: Place) {
        match event {
            _ if self.state.choice.is_full() => {}
            Event::Move(mut written, text) => {
                written.is_set_off |= std::mem::take(&mut self.state.is_set_off);
                return self.add_move(written, text, place);
            }
            Event::Line(text) => self.add_line(Some(&shorten(text, 300)), place),
            Event::Unread => {
                self.state.first_unread_line.get_or_insert(place.line);
                self.add_line(None, place);
            }
            Event::EmptyAnswer => self.add_line(None, Place { mark: Mark::Answer, ..place }),
            Event::EndOfThinking => {
                self.close(place.line);
                self.state.choice.forget(place.member);
                self.state.above = None;
            }
            Event::Pause => {}
        }
        self.state.is_set_off = true;
    }

    fn add_line(&mut self, text: Option<&str>, place: Place) {
        if !self.state.waiting.is_empty() {
            return self.wait(Entry::Line(text.map(str::to_owned)), place);
        }
        if let Some(list) =
            self.state.open.as_mut().filter(|list| list.place.member == place.member)
        {
            list.skip(text, place, self.pegs);
        }
        // That a line is unread counts for more than what else is on it.
        if !matches!(self.state.above, Some((None, above)) if above.line == place.line) {
            self.state.above = Some((text.map(str::to_owned), place));
        }
    }

    fn add_move(&mut self, written: Written, text: &str, place: Place) {
        let Some(list) = &self.state.open else { return self.begin(written, text, place) };
        let is_elsewhere = (place.passage, place.member) != (list.place.passage, list.place.member);
        let goes_on = place.fence == list.place.fence && list.wordings.contains(&written.wording);
        if !is_elsewhere && !goes_on {
            return self.wait(Entry::Move(written, text.to_owned()), place);
        }
        if !self.state.waiting.is_empty() {
            if is_elsewhere || list.starts_again(&written) || !self.absorb_waiting(&written) {
                self.begin_waiting();
            }
            return self.add_move(written, text, place);
        }
        if is_elsewhere || list.starts_again(&written) {
            return self.begin(written, text, place);
        }
        self.push(written);
    }

    fn push(&mut self, written: Written) {
        self.state.above = None;
        if let Some(list) = &mut self.state.open {
            let had_failed = list.has_failed();
            list.push(written, !self.state.is_streaming, self.pegs, self.rules);
            // A second list in the same wording shows as an illegal move after prose.
            if self.state.is_streaming && written.is_set_off && list.has_failed() && !had_failed {
                self.state.too_long_at.get_or_insert(written.line);
            }
        }
    }

    fn begin(&mut self, written: Written, text: &str, place: Place) {
        let above = self.state.above.take();
        self.close(place.line);
        let mut list = List::new(written, &shorten(text, 300), place);
        let is_near = |above: &Place| {
            (above.passage, above.fence, above.member) == (place.passage, place.fence, place.member)
        };
        if let Some((text, above)) = above.filter(|(_, above)| is_near(above)) {
            list.skip(text.as_deref(), above, self.pegs);
        }
        self.state.open = Some(list);
        self.push(written);
    }

    fn wait(&mut self, entry: Entry, place: Place) {
        self.state.waiting.push((entry, place));
        if self.state.waiting.len() > MOST_WAITING {
            self.begin_waiting();
        }
    }

    fn waiting_moves(&self) -> impl Iterator<Item = (&Written, &Place)> {
        self.state.waiting.iter().filter_map(|(entry, place)| match entry {
            Entry::Move(written, _) => Some((written, place)),
            Entry::Line(_) => None,
        })
    }

    /// Whether the waiting moves only draw the pegs, or tell a move of the open list again.
    fn is_aside(&self, list: &List, next: &Written) -> bool {
        let is_drawing =
            |written: &Written| written.may_be_drawing() && !list.last.may_be_drawing();
        let is_echo = |written: &Written| {
            written.wording != list.last.wording
                && (written.echoes(&list.last) || written.echoes(next))
        };
        self.waiting_moves().count() <= self.rules.start.pegs().into()
            && self.waiting_moves().all(|(written, _)| is_drawing(written) || is_echo(written))
    }

    /// The open list goes on with `next`, so what waits is part of it, if it is not too much.
    fn absorb_waiting(&mut self, next: &Written) -> bool {
        let Some(list) = &self.state.open else { return false };
        let (is_aside, is_bare) = (self.is_aside(list, next), list.last.may_be_drawing());
        let fits = |(written, place): (&Written, &Place)| {
            place.fence == list.place.fence && written.may_be_drawing() == is_bare
        };
        if !is_aside && (self.waiting_moves().count() > 2 || !self.waiting_moves().all(fits)) {
            return false;
        }
        for (entry, place) in std::mem::take(&mut self.state.waiting) {
            match (entry, &mut self.state.open) {
                (Entry::Line(text), _) => self.add_line(text.as_deref(), place),
                (Entry::Move(written, _), Some(list)) if is_aside => {
                    list.ignored.extend(
                        Some(written.wording).filter(|wording| !list.ignored.contains(wording)),
                    );
                    self.add_line(Some(""), place);
                }
                // A program's base case often has a wording of its own.
                (Entry::Move(written, _), Some(list)) if written.is_directed || !is_bare => {
                    list.wordings.extend(
                        Some(written.wording).filter(|wording| !list.wordings.contains(wording)),
                    );
                    self.push(written);
                }
                (Entry::Move(..), _) => self.add_line(None, place),
            }
        }
        true
    }

    /// Begins a list with what waits, unless that is one more of the open list's asides.
    fn begin_waiting(&mut self) {
        if let Some(list) = &self.state.open
            && self.waiting_moves().all(|(written, _)| list.ignored.contains(&written.wording))
            && let last = list.last
            && self.is_aside(list, &last)
            && self.absorb_waiting(&last)
        {
            return;
        }
        for (index, (entry, place)) in
            std::mem::take(&mut self.state.waiting).into_iter().enumerate()
        {
            match entry {
                Entry::Move(written, text) if index == 0 => self.begin(written, &text, place),
                Entry::Move(written, text) => self.add_move(written, &text, place),
                Entry::Line(text) => self.add_line(text.as_deref(), place),
            }
        }
    }

    /// Ends the open list, because of something at `line`.
    fn close(&mut self, line: u64) {
        if self.state.is_streaming {
            self.state.too_long_at.get_or_insert(line);
        }
        self.finish();
    }

    pub fn finish(&mut self) {
        while !self.state.waiting.is_empty() {
            self.begin_waiting();
        }
        if let Some(list) = self.state.open.take() {
            self.state.choice.add(list, self.pegs, self.rules);
        }
    }
}
