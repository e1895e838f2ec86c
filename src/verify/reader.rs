//! Walks a text's tokens, and hands its moves and its other lines to `Lists`.

use std::mem::take;

use super::lead::{Lead, is_broken_item};
use super::learn::Samples;
use super::list::Place;
use super::list::Strength::{self, Final, Labelled, Unmarked};
use super::lists::Lists;
use super::records::{next_triple, position_end};
use super::rows::{Header, row};
use super::rules::Rules;
use super::spelling::{move_at, offers_choice};
use super::tokens::{Token::*, Tokens};
use super::written::{Found, Wording, Written};

/// How much text is turned into tokens at a time. They take many times its room.
pub(super) const WINDOW: usize = 24 << 10;

/// A move must lie within this many bytes, so none is looked for so near a window's end.
const MARGIN: usize = 1 << 10;

#[derive(Default)]
struct Line {
    /// The token at which the line begins, or goes on after a move or a mark.
    start: usize,
    last_move: Option<Written>,
    has_move_in_prose: bool,
    /// The token at which a comment, a quotation or a position begins.
    text_end: Option<usize>,
    in_comment: bool,
}

#[derive(Default)]
pub(super) struct Reader {
    pub lists: Lists,
    /// `None` once wordings are no longer learned.
    pub samples: Option<Samples>,
    pub place: Place,
    pub tokens_since_move: usize,
    line: Line,
    header: Option<Header>,
    is_thinking: bool,
    /// Within an answer's tags: whether they hold a move.
    tags: Option<bool>,
    /// Within a list that has a label or a box: how many brackets are open.
    depth: Option<u32>,
}

impl Reader {
    /// Each member of a JSON body is read afresh.
    pub fn go_to(&mut self, line: u64, member: u32) {
        if member != self.place.member {
            self.place = Place {
                passage: self.place.passage,
                member,
                ..Place::default()
            };
            (self.header, self.is_thinking, self.tags, self.depth) = Default::default();
        }
        self.place.line = line;
    }

    /// Reads whole windows of `text`, or all of it if it `is_last`, and tells how many bytes.
    pub fn read(&mut self, text: &str, is_last: bool, rules: &Rules) -> usize {
        let (mut done, none) = (0, Tokens::of(""));
        while text.len() - done > WINDOW {
            // A stream of triples is taken straight from its bytes.
            if !is_last
                && (self.tokens_since_move, rules.patterns.len()) == (0, 0)
                && self
                    .line
                    .last_move
                    .is_some_and(|last| last.wording == Wording::Bracket(3))
                && let Some((next, len, starts_line)) = next_triple(&text.as_bytes()[done..])
            {
                self.place.line += u64::from(starts_line);
                self.lists
                    .add_move(next, self.place, none.phrase(0..0), rules);
                done += len;
                continue;
            }
            let end = (0..=done + WINDOW)
                .rfind(|&end| text.is_char_boundary(end))
                .unwrap_or(done);
            let (tokens, mut at) = (Tokens::of(&text[done..end]), 0);
            // Reading stops between two lines or two moves, unless those are far apart.
            let margin = |at, line: &Line| if at == line.start { 2 * MARGIN } else { MARGIN };
            while tokens.spans[at].start < WINDOW - margin(at, &self.line) {
                at = self.step(&tokens, at, rules);
            }
            if at > self.line.start {
                self.end_line(&tokens, at, rules);
            }
            done += if at == 0 {
                tokens.spans[0].start
            } else {
                tokens.end_before(at)
            };
            (self.line.start, self.line.text_end) = (0, self.line.text_end.and(Some(0)));
        }
        if !is_last {
            return done;
        }
        let (tokens, mut at) = (Tokens::of(&text[done..]), 0);
        while at < tokens.all.len() {
            at = self.step(&tokens, at, rules);
        }
        self.line.start = 0;
        text.len()
    }

    /// Reads what starts at token `at`, and tells where to go on.
    fn step(&mut self, tokens: &Tokens, at: usize, rules: &Rules) -> usize {
        if tokens.all[at] == Newline {
            self.end_line(tokens, at, rules);
            self.line = Line {
                start: at + 1,
                ..Line::default()
            };
            self.place.line += 1;
            return at + 1;
        }
        let is_read = !self.line.in_comment && !self.is_thinking;
        if is_read && let Some(found) = self.find_pattern(tokens, at, rules) {
            return self.take(found, tokens, at, rules);
        }
        let has_spellings = is_read && rules.options.template.is_none();
        if has_spellings && let Some(end) = self.spell(tokens, at, rules) {
            return end;
        }
        self.tokens_since_move += 1;
        self.read_mark(tokens, at)
    }

    fn end_line(&mut self, tokens: &Tokens, end: usize, rules: &Rules) {
        if self.line.last_move.is_some() || self.is_thinking {
            return;
        }
        let header = Header::of(tokens.phrase(self.line.start..end));
        let end = if header.is_some() {
            self.line.start
        } else {
            self.line.text_end.unwrap_or(end)
        };
        self.header = header.or(self.header.take());
        let line = tokens.phrase(self.line.start..end);
        self.samples
            .iter_mut()
            .for_each(|samples| samples.add(line, &rules.pegs));
        self.lists.add_line(self.place, line, rules);
    }

    fn find_pattern(&self, tokens: &Tokens, at: usize, rules: &Rules) -> Option<Found> {
        rules.patterns.iter().zip(0..).find_map(|(pattern, index)| {
            let last_step = self
                .lists
                .open
                .as_ref()
                .and_then(|list| list.last.numbers[0]);
            let fit = |start| pattern.fit(tokens.text, start, &rules.pegs, last_step.unwrap_or(0));
            // A pattern may begin with what is no token, such as a quote.
            let (gap, start) = (tokens.end_before(at), tokens.spans[at].start);
            let (mut written, end) = fit(start).or_else(|| (gap < start).then(|| fit(gap))?)?;
            let (lead, end) = (
                Lead::of(tokens, self.line.start..at),
                tokens.at_byte(at + 1, end),
            );
            (written.wording, written.is_set_off) = (Wording::Pattern(index), lead.has_words);
            written.is_unclear |= offers_choice(tokens, end, &rules.pegs);
            // Two numbers in prose may be part of a date.
            let is_doubtful = lead.in_prose && written.from.is_number() && !written.is_directed;
            (!is_doubtful).then_some((written, end))
        })
    }

    /// Reads what a known spelling finds, which is a move unless it is a drawing or within prose.
    fn spell(&mut self, tokens: &Tokens, at: usize, rules: &Rules) -> Option<usize> {
        let (start, last_move, pegs) = (self.line.start, self.line.last_move, &rules.pegs);
        if let Some(end) = position_end(tokens, at, pegs) {
            self.line.text_end = self.line.text_end.or(Some(at).filter(|_| at > start + 2));
            return Some(end);
        }
        let row = || {
            (at == start && last_move.is_none())
                .then(|| row(tokens, at, self.header.as_ref(), pegs))?
        };
        let Some((mut written, end)) = move_at(tokens, at, pegs).or_else(row) else {
            if last_move.is_some() && is_broken_item(&tokens.all[start..at], tokens.from(at)) {
                self.lists.add_unread(self.place);
            }
            return None;
        };
        let lead = Lead::of(tokens, start..at);
        let starts_run = || move_at(tokens, end, pegs).is_some_and(|(next, _)| !next.is_bare());
        match last_move {
            _ if lead.labels_stack(&tokens.all[start..at], &written) => {}
            Some(last) if lead.in_prose || last.wording != written.wording => {
                let is_aside = written.echoes(&last) || written.is_bare() && !last.is_bare();
                if !is_aside && !written.is_stack() {
                    self.lists.add_unread(self.place);
                }
            }
            None if lead.in_prose && !starts_run() => {
                self.line.has_move_in_prose = !matches!(tokens.all[start..at], [.., Many | Disks]);
            }
            _ => {
                lead.add_to(&mut written);
                self.take((written, end), tokens, at, rules);
            }
        }
        Some(end)
    }

    fn take(&mut self, (written, end): Found, tokens: &Tokens, at: usize, rules: &Rules) -> usize {
        if written.is_unclear || self.line.has_move_in_prose {
            self.lists.add_unread(self.place);
        }
        if !written.is_unclear {
            self.lists.add_move(
                written,
                self.place,
                tokens.phrase(self.line.start..end),
                rules,
            );
        }
        self.place.line += tokens.all[at..end]
            .iter()
            .filter(|&&it| it == Newline)
            .count() as u64;
        let in_comment = written.is_unclear;
        self.line = Line {
            start: end,
            last_move: Some(written),
            in_comment,
            ..Line::default()
        };
        self.tokens_since_move = 0;
        match &mut self.tags {
            Some(has_move) => *has_move = true,
            // A list has the mark of its first move.
            None => self.place.strength = Unmarked,
        }
        end
    }

    /// Reads a token that is no part of a move. It may begin or end a list, a fence or a comment.
    fn read_mark(&mut self, tokens: &Tokens, at: usize) -> usize {
        let (line, depth, rest) = (&mut self.line, self.depth, tokens.from(at));
        let lead = || Lead::of(tokens, line.start..at);
        let previous = if at > 0 { tokens.all[at - 1] } else { Newline };
        match rest {
            // A comment on a line of its own may be a heading in Markdown.
            [mark, ..] if line.in_comment && line.last_move.is_some() && *mark != CloseAnswer => {}
            [OpenAnswer, ..] => {
                self.tags = Some(false);
                self.begin_passage(Final, None, at);
            }
            [tag @ (CloseAnswer | CloseThinking), ..] => {
                // What was meant as the answer holds no move, or the moves above were thinking.
                let is_total = matches!(
                    tokens.all[..at],
                    [.., OpenAnswer] | [.., OpenAnswer, Number(_)]
                );
                let is_empty = self.tags.take() == Some(false) && !is_total;
                if is_empty || *tag == CloseThinking && !take(&mut self.is_thinking) {
                    self.lists.add_unread(Place {
                        strength: Final,
                        ..self.place
                    });
                }
                self.begin_passage(Unmarked, None, at);
            }
            [FinalAnswer, ..] => self.begin_passage(Final, None, at),
            // Dots that close a line of prose, or a move, leave nothing out.
            [Ellipsis, Newline | Word, ..] if line.last_move.is_some() && at == line.start => {}
            [Ellipsis, ..] if !lead().in_prose => self.begin_passage(Unmarked, None, at),
            _ if line.in_comment => {}
            [OpenThinking, ..] => self.is_thinking = true,
            [Boxed, ..] => self.begin_passage(Final, Some(0), at),
            [MovesLabel, Mark('['), ..] | [MovesLabel, Newline, Mark('['), ..] => {
                let strength = if self.tags.is_some() {
                    Final
                } else {
                    self.place.strength
                };
                self.begin_passage(strength.max(Labelled), Some(0), at);
            }
            [Mark(']' | '}'), ..] if depth == Some(1) => {
                // A list that is the final answer holds no move.
                if (rest[0], self.place.strength, self.tags) == (Mark(']'), Final, None) {
                    self.lists.add_unread(self.place);
                }
                self.begin_passage(Unmarked, None, at);
            }
            [Mark('[' | '{'), ..] => self.depth = depth.map(|depth| depth + 1),
            [Mark(']' | '}'), ..] => self.depth = depth.map(|depth| depth.saturating_sub(1)),
            [Fence, ..] => {
                self.place.fence = self.place.fence.xor(Some(self.place.line));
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
                let len = quoted
                    .iter()
                    .take_while(|it| !matches!(it, Mark('`') | Newline))
                    .count();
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
        self.place = Place {
            passage: self.place.passage.wrapping_add(1),
            strength,
            ..self.place
        };
        let (start, in_comment) = (at + 1, self.line.in_comment);
        let text_end = in_comment.then_some(start);
        (self.line, self.depth) = (
            Line {
                start,
                in_comment,
                text_end,
                ..Line::default()
            },
            depth,
        );
    }
}
