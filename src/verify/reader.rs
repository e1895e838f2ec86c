//! Walks a text's tokens, and reports its moves, its other lines and where each stands.

use std::mem::take;
use std::ops::Range;

use super::lead::{Lead, is_broken_item, is_labelled_stack};
use super::pegs::Pegs;
use super::rows::{Header, row_at};
use super::rules::Rules;
use super::spelling::{move_at, next_triple, offers_choice, position_end};
use super::tokens::Token::*;
use super::tokens::Tokens;
use super::written::Strength::{self, Final, Labelled, Unmarked};
use super::written::{Found, Place, Wording, Written};

/// How much text is turned into tokens at a time. They take many times its room.
pub(super) const WINDOW: usize = 24 << 10;

/// A move must lie within this many bytes, so none is looked for so near a window's end.
const MARGIN: usize = 1 << 10;

pub(super) enum Event<'a> {
    Move(Written, &'a Tokens<'a>, Range<usize>),
    /// A line without a move. It has no tokens if it is blank or a comment.
    Line(&'a Tokens<'a>, Range<usize>),
    /// A move that cannot be read for certain.
    Unread,
}

pub(super) type Listener<'a> = &'a mut dyn FnMut(Event, Place);

#[derive(Default)]
struct Line {
    /// The token at which the line begins, or goes on after a move or a mark.
    start: usize,
    last_move: Option<Written>,
    has_move_in_prose: bool,
    /// The token at which a comment, a quotation, a header or a position begins.
    text_end: Option<usize>,
    in_comment: bool,
}

#[derive(Default)]
pub(super) struct Reader {
    pub place: Place,
    pub tokens_since_move: usize,
    line: Line,
    header: Option<Header>,
    last_step: u32,
    fences: u32,
    is_thinking: bool,
    /// Only a text of over 2 MiB is read by the shortcut for triples.
    is_long: bool,
    /// Within an answer's tags: whether they hold a move.
    tags: Option<bool>,
    /// Within a list that has a label or a box: how many brackets are open.
    depth: Option<u32>,
}

impl Reader {
    /// Each member of a JSON body is read afresh.
    pub fn go_to(&mut self, line: u64, member: u32) {
        if member != self.place.member {
            let place = Place { passage: self.place.passage, member, ..Place::default() };
            *self = Reader { place, ..Reader::default() };
        }
        self.place.line = line;
    }

    /// Reads whole windows of `text`, or all of it if it `is_last`, and tells how many bytes.
    pub fn read(&mut self, text: &str, is_last: bool, rules: &Rules, to: Listener) -> usize {
        let (mut done, none) = (0, Tokens::of(""));
        self.is_long |= text.len() > 2 << 20;
        while text.len() - done > WINDOW {
            if matches!(self.line.last_move, Some(Written { wording: Wording::Triple, .. }))
                && self.is_long
                && self.tokens_since_move == 0
                && rules.patterns.is_empty()
                && let Some((mut next, len, starts_line)) = next_triple(&text.as_bytes()[done..])
            {
                self.place.line += u64::from(starts_line);
                (next.place, done) = (self.place, done + len);
                to(Event::Move(next, &none, 0..0), self.place);
                continue;
            }
            let end = (0..=done + WINDOW).rfind(|&end| text.is_char_boundary(end)).unwrap_or(done);
            let (tokens, mut at) = (Tokens::of(&text[done..end]), 0);
            // Reading stops between two lines or two moves, unless those are far apart.
            let margin = |at, line: &Line| if at == line.start { 2 * MARGIN } else { MARGIN };
            while tokens.spans[at].start < WINDOW - margin(at, &self.line) {
                at = self.step(&tokens, at, rules, to);
            }
            if at > self.line.start {
                self.report_line(&tokens, at, to);
            }
            done += if at == 0 { tokens.spans[0].start } else { tokens.end_before(at) };
            (self.line.start, self.line.text_end) = (0, self.line.text_end.and(Some(0)));
        }
        if is_last {
            let (tokens, mut at) = (Tokens::of(&text[done..]), 0);
            while at < tokens.all.len() {
                at = self.step(&tokens, at, rules, to);
            }
            (self.line.start, done) = (0, text.len());
        }
        done
    }

    fn report_line(&self, tokens: &Tokens, end: usize, to: Listener) {
        if self.line.last_move.is_none() && !self.is_thinking {
            to(Event::Line(tokens, self.line.start..self.line.text_end.unwrap_or(end)), self.place);
        }
    }

    /// Reads what starts at token `at`, and tells where to go on.
    fn step(&mut self, tokens: &Tokens, at: usize, rules: &Rules, to: Listener) -> usize {
        if tokens.all[at] == Newline {
            self.report_line(tokens, at, to);
            self.line = Line { start: at + 1, ..Line::default() };
            self.place.line += 1;
            return at + 1;
        }
        let is_read = !self.line.in_comment && !self.is_thinking;
        if is_read && let Some(found) = self.find_pattern(tokens, at, rules) {
            return self.take(found, tokens, at, to);
        }
        let has_spellings = is_read && rules.options.template.is_none();
        if has_spellings && let Some(end) = self.spell(tokens, at, &rules.pegs, to) {
            return end;
        }
        self.tokens_since_move += 1;
        self.read_mark(tokens, at, to)
    }

    fn find_pattern(&self, tokens: &Tokens, at: usize, rules: &Rules) -> Option<Found> {
        rules.patterns.iter().zip(0..).find_map(|(pattern, index)| {
            // A pattern may begin with what is no token, such as a quote.
            let (gap, start) = (tokens.end_before(at), tokens.spans[at].start);
            let fit = |start| pattern.fit(tokens.text, start, &rules.pegs, self.last_step);
            let (mut written, end) = fit(start).or_else(|| (gap < start).then(|| fit(gap))?)?;
            let end = tokens.at_byte(at + 1, end);
            written.wording = Wording::Pattern(index);
            written.is_unclear |= offers_choice(tokens, end, &rules.pegs);
            let lead = Lead::of(tokens, self.line.start, at);
            written.is_set_off = lead.has_words;
            // Two numbers in prose may be part of a date.
            let is_doubtful = lead.in_prose && written.from.is_number() && !written.is_directed;
            (!is_doubtful).then_some((written, end))
        })
    }

    /// Reads what a known spelling finds, which is a move unless it is a drawing or within prose.
    fn spell(&mut self, tokens: &Tokens, at: usize, pegs: &Pegs, to: Listener) -> Option<usize> {
        let (start, last_move) = (self.line.start, self.line.last_move.as_ref());
        if let Some(end) = position_end(tokens, at, pegs) {
            self.line.text_end = self.line.text_end.or(Some(at).filter(|_| at > start + 2));
            return Some(end);
        }
        let (may_be_row, header) = (at == start && last_move.is_none(), self.header);
        let row = || may_be_row.then(|| row_at(tokens, at, &mut self.header, pegs))?;
        let Some((mut written, end)) = move_at(tokens, at, pegs).or_else(row) else {
            if self.header != header {
                self.line.text_end = Some(at);
            } else if last_move.is_some() && is_broken_item(&tokens.all[start..at], tokens.from(at))
            {
                to(Event::Unread, self.place);
            }
            return None;
        };
        let lead = Lead::of(tokens, start, at);
        let starts_run = || move_at(tokens, end, pegs).is_some_and(|(next, _)| !next.is_bare());
        match last_move {
            _ if lead.has_words && is_labelled_stack(&tokens.all[start..at], &written) => {}
            Some(last) if lead.in_prose || last.wording != written.wording => {
                let is_aside = written.echoes(last) || written.is_bare() && !last.is_bare();
                if !is_aside && !written.is_stack() {
                    to(Event::Unread, self.place);
                }
            }
            None if lead.in_prose && !starts_run() => {
                self.line.has_move_in_prose = !tokens.all[start..at].ends_with(&[Many]);
            }
            _ => {
                lead.add_to(&mut written);
                self.take((written, end), tokens, at, to);
            }
        }
        Some(end)
    }

    fn take(&mut self, found: Found, tokens: &Tokens, at: usize, to: Listener) -> usize {
        let (mut written, end) = found;
        if written.is_unclear || self.line.has_move_in_prose {
            to(Event::Unread, self.place);
        }
        (written.place, self.last_step) = (self.place, written.numbers[0].unwrap_or(0));
        if !written.is_unclear {
            to(Event::Move(written, tokens, self.line.start..end), self.place);
        }
        self.place.line += tokens.all[at..end].iter().filter(|&&it| it == Newline).count() as u64;
        let in_comment = written.is_unclear;
        self.line = Line { start: end, last_move: Some(written), in_comment, ..Line::default() };
        self.tokens_since_move = 0;
        match &mut self.tags {
            Some(has_move) => *has_move = true,
            // A list has the mark of its first move.
            None => self.place.strength = Unmarked,
        }
        end
    }

    /// Reads a token that is no part of a move. It may begin or end a list, a fence or a comment.
    fn read_mark(&mut self, tokens: &Tokens, at: usize, to: Listener) -> usize {
        let (line, depth, rest) = (&mut self.line, self.depth, tokens.from(at));
        let lead = || Lead::of(tokens, line.start, at);
        let previous = if at > 0 { tokens.all[at - 1] } else { Newline };
        match rest {
            [OpenThinking, ..] => self.is_thinking = true,
            [OpenAnswer, ..] => {
                self.tags = Some(false);
                self.begin_passage(Final, None, at);
            }
            [tag @ (CloseAnswer | CloseThinking), ..] => {
                // What was meant as the answer holds no move, or the moves above were thinking.
                let is_empty = self.tags.take() == Some(false) && previous != OpenAnswer;
                if is_empty || *tag == CloseThinking && !take(&mut self.is_thinking) {
                    to(Event::Unread, Place { strength: Final, ..self.place });
                }
                self.begin_passage(Unmarked, None, at);
            }
            [FinalAnswer, ..] => self.begin_passage(Final, None, at),
            // Dots that close a line of prose, or a move, leave nothing out.
            [Ellipsis, Newline, ..] if line.last_move.is_some() && tokens.touches_previous(at) => {}
            [Ellipsis, ..] if !lead().in_prose => self.begin_passage(Unmarked, None, at),
            _ if line.in_comment => {}
            [Boxed, ..] => self.begin_passage(Final, Some(0), at),
            [MovesLabel, Mark('['), ..] | [MovesLabel, Newline, Mark('['), ..] => {
                self.begin_passage(self.place.strength.max(Labelled), Some(0), at);
            }
            [Mark(']' | '}'), ..] if depth == Some(1) => self.begin_passage(Unmarked, None, at),
            [Mark('[' | '{'), ..] => self.depth = depth.map(|depth| depth + 1),
            [Mark(']' | '}'), ..] => self.depth = depth.map(|depth| depth.saturating_sub(1)),
            [Fence, ..] => {
                self.fences = self.fences.wrapping_add(1);
                self.place.fence = if self.place.fence == 0 { self.fences } else { 0 };
                // The name of a language may follow.
                line.start = at + 1 + usize::from(matches!(rest, [_, Word, Newline, ..]));
                (self.header, line.text_end) = (None, None);
                return line.start;
            }
            // Neither `#1` nor `Enter # of disks` has a comment.
            [Comment, Number(_), ..] if tokens.touches_previous(at + 1) => {}
            [Comment, ..] if previous.is_word() && line.last_move.is_none() => {}
            [Comment, ..] => (line.in_comment, line.text_end) = (true, line.text_end.or(Some(at))),
            // What a sentence quotes is dropped.
            [Mark('`'), quoted @ ..] => {
                let len = quoted.iter().take_while(|it| !matches!(it, Mark('`') | Newline)).count();
                if let [Mark('`'), next, ..] = quoted[len..]
                    && (lead().in_prose || lead().has_words && next.is_word())
                {
                    line.text_end = line.text_end.or(Some(at).filter(|_| len > 1));
                    return at + len + 2;
                }
            }
            _ => {}
        }
        at + 1
    }

    /// Ends any list at token `at`. The next one has a mark of this `strength`.
    fn begin_passage(&mut self, strength: Strength, depth: Option<u32>, at: usize) {
        self.is_thinking &= strength == Unmarked;
        let is_in_tags = self.tags.is_some() && strength == Labelled;
        self.place.strength = if is_in_tags { Final } else { strength };
        (self.place.passage, self.depth) = (self.place.passage.wrapping_add(1), depth);
        let in_comment = self.line.in_comment;
        let text_end = in_comment.then_some(at + 1);
        self.line = Line { start: at + 1, in_comment, text_end, ..Line::default() };
    }
}
