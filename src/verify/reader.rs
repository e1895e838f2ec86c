//! Walks a text's tokens, and reports its moves, its other lines and where each stands.

use super::pattern::Pattern;
use super::pegs::Pegs;
use super::rows::{Header, Row};
use super::spelling::{bracket, object, offers_choice, position_end, sentence, touching};
use super::tokens::Meaning::{Disk, Filler, Many, Move, Moves};
use super::tokens::Token::{
    self, Arrow, Close, Comment, Ellipsis, Fence, Letter, Newline, Number, Open, Word,
};
use super::tokens::{Tag, Tokens};
use super::written::{Found, Label, Mark, Place, Wording, Written};

/// How much text is turned into tokens at a time. They take many times its room.
pub(super) const WINDOW: usize = 16 << 10;

/// A move must lie within this many bytes, so reading stops that far from a window's end.
const MARGIN: usize = 1 << 10;

pub(super) enum Event<'a> {
    /// With its text.
    Move(Written, &'a str),
    /// A line with something else on it.
    Line(&'a str),
    /// A blank line or a comment.
    Pause,
    /// A move that cannot be read for certain.
    Unread,
    /// An answer's tags held something, but no move.
    EmptyAnswer,
    /// All that came before was thinking.
    EndOfThinking,
}

pub(super) type Listener<'a> = &'a mut dyn FnMut(Event, Place);

/// What has been seen on the current line, since its start or its last move.
#[derive(Default)]
struct Line {
    /// The byte at which the line, or the next move's own words, begin.
    start: usize,
    is_begun: bool,
    has_text: bool,
    /// No move starts in the middle of prose.
    in_prose: bool,
    has_prose: bool,
    speaks_of_many: bool,
    has_move_in_prose: bool,
    in_comment: bool,
    in_quote: bool,
    numbers: [Option<u32>; 2],
    disk: Option<u32>,
    last: Option<Written>,
}

#[derive(Default)]
pub(super) struct Reader {
    pub patterns: Vec<Pattern>,
    /// Whether only the patterns are moves.
    pub has_template: bool,
    pub place: Place,
    pub tokens_since_move: usize,
    line: Line,
    header: Option<Header>,
    next_step: u32,
    fences: u32,
    is_thinking: bool,
    /// Within an answer's tags: whether they hold text, and whether a move.
    tags: Option<(bool, bool)>,
    /// How many brackets are open in a list that has a label or a box.
    depth: Option<u32>,
}

impl Reader {
    pub fn start_text(&mut self, line: u64, member: u32) {
        if member != self.place.member {
            (self.place.mark, self.place.fence, self.header) = (Mark::None, 0, None);
            (self.is_thinking, self.tags, self.depth) = (false, None, None);
        }
        (self.place.line, self.place.member) = (line, member);
    }

    /// Reads whole windows of `text`, or all of it if it `is_last`, and tells how many bytes.
    pub fn read(&mut self, text: &str, is_last: bool, pegs: &Pegs, listener: Listener) -> usize {
        let mut done = 0;
        while text.len() - done > WINDOW {
            let end = (0..=done + WINDOW).rfind(|&end| text.is_char_boundary(end)).unwrap_or(done);
            done += self.read_window(&Tokens::of(&text[done..end]), false, pegs, listener);
        }
        if is_last {
            done += self.read_window(&Tokens::of(&text[done..]), true, pegs, listener);
        }
        done
    }

    fn read_window(
        &mut self,
        tokens: &Tokens,
        is_last: bool,
        pegs: &Pegs,
        listener: Listener,
    ) -> usize {
        let mut at = 0;
        self.line.start = 0;
        while let Some(span) = tokens.spans.get(at) {
            // Only a long line is cut.
            let margin = if self.line.is_begun { MARGIN } else { 2 * MARGIN };
            if !is_last && span.start + margin > tokens.text.len() {
                if self.line.is_begun && self.line.last.is_none() {
                    self.report_line(&tokens.text[self.line.start..span.start], listener);
                }
                return if self.line.is_begun || self.line.start == 0 {
                    span.start
                } else {
                    self.line.start
                };
            }
            at = if tokens.all[at] == Newline {
                self.report_line(&tokens.text[self.line.start..span.start], listener);
                self.line = Line { start: span.end, ..Line::default() };
                self.place.line += 1;
                at + 1
            } else {
                let next = self.step(tokens, at, pegs, listener);
                self.line.is_begun = true;
                next
            };
        }
        tokens.text.len()
    }

    fn report_line(&self, text: &str, listener: Listener) {
        match (&self.line.last, self.line.has_text) {
            (None, true) => self.report(Event::Line(text), listener),
            (None, false) => self.report(Event::Pause, listener),
            // What looked like a prompt may be a title, as in `Goal: A -> C`.
            (Some(_), _) if self.line.has_prose => self.report(Event::Pause, listener),
            _ => {}
        }
    }

    fn report(&self, event: Event, listener: Listener) {
        if !self.is_thinking {
            listener(event, self.place);
        }
    }

    /// Reads what starts at token `at`, and tells where to go on.
    fn step(&mut self, tokens: &Tokens, at: usize, pegs: &Pegs, listener: Listener) -> usize {
        if self.line.in_quote {
            self.line.in_quote = tokens.all[at] != Token::Mark('`');
            return at + 1;
        }
        if !self.line.in_comment {
            if let Some(found) = self.find_pattern(tokens, at, pegs) {
                return self.take(tokens, found, listener);
            }
            if !self.has_template
                && let Some(next) = self.read_spelling(tokens, at, pegs, listener)
            {
                return next;
            }
        }
        self.tokens_since_move += 1;
        self.read_mark(tokens, at, listener).unwrap_or_else(|| self.read_lead(tokens, at))
    }

    fn find_pattern(&self, tokens: &Tokens, at: usize, pegs: &Pegs) -> Option<Found> {
        self.patterns.iter().zip(0..).find_map(|(pattern, index)| {
            // A pattern may begin with what is no token, such as a quote.
            let gap = at.checked_sub(1).map_or(0, |previous| tokens.spans[previous].end);
            let fit = |start: usize| {
                Some((pattern.fit(&tokens.text[start..], pegs, self.next_step.max(1))?, start))
            };
            let start = tokens.spans[at].start;
            let ((written, len, is_unclear), start) =
                fit(start).or_else(|| (gap < start).then(|| fit(gap))?)?;
            let written = Written { wording: Wording::Pattern(index), ..written };
            let end = tokens.at_byte(start + len).max(at + 1);
            let is_part_of_something =
                written.may_be_drawing() && self.line.in_prose && !self.has_template;
            let is_unclear = is_unclear || offers_choice(tokens, end, pegs);
            (!is_part_of_something).then_some(Found { written, end, is_unclear })
        })
    }

    fn read_spelling(
        &mut self,
        tokens: &Tokens,
        at: usize,
        pegs: &Pegs,
        listener: Listener,
    ) -> Option<usize> {
        if tokens.all[at] == Token::Mark('[')
            && let Some(end) = position_end(tokens, at, pegs)
        {
            self.line.has_text = true;
            return Some(end);
        }
        let line = &self.line;
        let found = match tokens.all[at] {
            Token::Mark('[' | '(') if !line.in_prose => {
                bracket(tokens, at, pegs).filter(|found| !line.labels_stack(found, tokens.all[at]))
            }
            Token::Mark('{') if !line.in_prose => object(tokens, at, pegs),
            Word(_) | Letter(_) | Number(_) => sentence(tokens, at, pegs)
                .or_else(|| (!line.in_prose).then(|| touching(tokens, at, pegs))?),
            _ => None,
        };
        let found = match (found, &line.last) {
            (Some(found), _) => found,
            (None, None) if !line.is_begun => {
                let row = Row::of(tokens, line.start, at)?;
                let found = row.read(self.header, pegs);
                self.header = found.is_none().then(|| row.header()).flatten().or(self.header);
                found?
            }
            // An item of a list on one line is broken.
            (None, Some(last))
                if matches!(last.wording, Wording::Pair | Wording::Triple | Wording::Object) =>
            {
                if let [
                    Token::Mark(','),
                    Token::Mark('[' | '(' | '{'),
                    Number(_) | Letter(_) | Word(_),
                    ..,
                ] = tokens.from(at.saturating_sub(1))
                    && !line.in_prose
                {
                    self.report(Event::Unread, listener);
                }
                return None;
            }
            _ => return None,
        };
        let starts_a_run = || sentence(tokens, found.end, pegs).is_some();
        let is_in_prose = line.in_prose && (line.last.is_some() || !starts_a_run());
        match &line.last {
            // A remark may tell the move again, or draw a peg.
            Some(last) if is_in_prose || last.wording != found.written.wording => {
                let is_drawing = found.written.may_be_drawing() && last.is_directed;
                if !is_drawing && !found.written.echoes(last) {
                    self.report(Event::Unread, listener);
                }
            }
            None if is_in_prose => self.line.has_move_in_prose = !line.speaks_of_many,
            _ => return Some(self.take(tokens, found, listener)),
        }
        (self.line.in_prose, self.line.has_text) = (true, true);
        Some(found.end)
    }

    fn take(&mut self, tokens: &Tokens, found: Found, listener: Listener) -> usize {
        let Found { mut written, end, is_unclear } = found;
        if !matches!(written.wording, Wording::Pattern(_)) {
            let [far, near] = self.line.numbers;
            let [step, own, after] = written.numbers;
            written.numbers = if own.is_some() {
                [step.or(near), own, after]
            } else {
                [step.or(far), near, after]
            };
            written.disk = written.disk.or(self.line.disk);
        }
        self.next_step = written.numbers[0].unwrap_or(0).saturating_add(1);
        (written.line, written.is_set_off) =
            (self.place.line, self.line.has_prose && self.line.last.is_none());
        self.is_thinking &= self.place.mark != Mark::Answer;
        let text_end = tokens.spans[end - 1].end;
        if is_unclear || self.line.has_move_in_prose {
            self.report(Event::Unread, listener);
        }
        if is_unclear {
            (self.line.in_comment, self.line.has_text) = (true, true);
            return end;
        }
        self.report(Event::Move(written, &tokens.text[self.line.start..text_end]), listener);
        self.place.line += tokens.all[..end]
            .iter()
            .zip(&tokens.spans[..end])
            .rev()
            .take_while(|(_, span)| span.start >= self.line.start)
            .filter(|(token, _)| **token == Newline)
            .count() as u64;
        self.line = Line {
            start: text_end,
            has_prose: self.line.has_prose,
            last: Some(written),
            ..Line::default()
        };
        self.tokens_since_move = 0;
        match &mut self.tags {
            Some((_, has_move)) => *has_move = true,
            // A list has the mark of its first move.
            None => self.place.mark = Mark::None,
        }
        end
    }

    /// Reads what begins or ends a list, a fence or thinking.
    fn read_mark(&mut self, tokens: &Tokens, at: usize, listener: Listener) -> Option<usize> {
        let is_code = !self.line.in_comment;
        let (mark, len) = match tokens.from(at) {
            [Open(Tag::Thinking), ..] => {
                self.is_thinking = true;
                (Mark::None, 1)
            }
            [Close(Tag::Thinking), ..] => {
                (self.is_thinking, self.tags, self.header, self.place.fence) =
                    (false, None, None, 0);
                self.report(Event::EndOfThinking, listener);
                (Mark::None, 1)
            }
            [Open(Tag::Answer), ..] => {
                self.tags = Some((false, false));
                (Mark::Answer, 1)
            }
            [Close(Tag::Answer), ..] => {
                if self.tags.take() == Some((true, false)) {
                    self.report(Event::EmptyAnswer, listener);
                }
                (Mark::None, 1)
            }
            [Fence, ..] => {
                self.fences += 1;
                (self.place.fence, self.header) =
                    (if self.place.fence == 0 { self.fences } else { 0 }, None);
                // The name of a language may follow.
                return Some(
                    at + 1 + usize::from(matches!(tokens.from(at + 1), [Word(_), Newline, ..])),
                );
            }
            [Word(_), Word(_), ..]
                if tokens.is_word(at, "final") && tokens.is_word(at + 1, "answer") =>
            {
                (Mark::Answer, 2)
            }
            [Token::Boxed, Token::Mark('{'), ..] => (Mark::Answer, 2),
            [Word(Moves), Token::Mark(sign), rest @ ..]
                if is_code && self.is_label(tokens, at, *sign, rest) =>
            {
                (self.place.mark.max(Mark::Label), 2)
            }
            [Ellipsis, next, ..]
                if !self.line.in_prose
                    && (self.line.last.is_none()
                        || *next != Newline
                        || !tokens.touches_previous(at)) =>
            {
                (Mark::None, 1)
            }
            [Token::Mark(']' | '}'), ..] if is_code && self.depth == Some(1) => (Mark::None, 1),
            _ => return None,
        };
        self.depth = match tokens.all[at] {
            Token::Boxed => Some(1),
            Word(Moves) => Some(0),
            _ => None,
        };
        let is_in_tags = self.tags.is_some() && tokens.all[at] != Ellipsis;
        self.place.mark = if is_in_tags { Mark::Answer } else { mark };
        self.place.passage += 1;
        let in_comment = self.line.in_comment && matches!(tokens.all[at], Word(_) | Ellipsis);
        let in_prose = matches!(tokens.all[at], Word(_)) && self.depth.is_none();
        self.line =
            Line { start: tokens.spans[at + len - 1].end, in_comment, in_prose, ..Line::default() };
        Some(at + len)
    }

    /// `moves = [` and `"moves": [` are labels, but `all_moves = [` and `First moves: [` are not.
    fn is_label(&self, tokens: &Tokens, at: usize, sign: char, rest: &[Token]) -> bool {
        let before = &tokens.text[..tokens.spans[at].start];
        let stands_alone = match sign {
            '=' => !before.ends_with(|last: char| last == '_' || last.is_alphanumeric()),
            ':' => before.ends_with(['"', '\'']) || !self.line.is_begun,
            _ => false,
        };
        stands_alone && matches!(rest, [Token::Mark('['), ..] | [Newline, Token::Mark('['), ..])
    }

    /// Reads a token that is no part of a move's pegs, and notes whether a move may still follow.
    fn read_lead(&mut self, tokens: &Tokens, at: usize) -> usize {
        let (line, rest) = (&mut self.line, tokens.from(at));
        line.in_comment |= rest[0] == Comment;
        if line.in_comment {
            return at + 1;
        }
        if let Some((has_text, _)) = &mut self.tags {
            *has_text = true;
        }
        line.has_text |=
            !matches!(rest[0], Token::Mark(',' | ';' | '[' | ']' | '(' | ')' | '{' | '}'));
        self.depth = self.depth.map(|depth| match rest[0] {
            Token::Mark('[' | '{') => depth + 1,
            Token::Mark(']' | '}') => depth.saturating_sub(1),
            _ => depth,
        });
        let starts_sentence =
            tokens.text_of(at).starts_with(char::is_uppercase) && line.last.is_none();
        match rest {
            [Word(Disk), Number(disk), ..] | [Word(Disk), Token::Mark('#'), Number(disk), ..]
                if !line.in_prose =>
            {
                line.disk = Some(*disk);
                return at + 2 + usize::from(rest[1] == Token::Mark('#'));
            }
            [Number(number), ..] => line.numbers = [line.numbers[1], Some(*number)],
            [Token::Mark('('), Word(_), Token::Mark(')'), ..] if line.disk.is_some() => {
                return at + 3;
            }
            [Token::Mark('`'), quoted @ ..] => line.in_quote = line.quotes(quoted),
            [Token::Mark(':' | '?' | '[' | '{'), ..]
            | [Token::Mark('('), Token::Mark('(' | '{'), ..] => {
                line.in_prose &= line.speaks_of_many && !matches!(rest[0], Token::Mark(':' | '?'));
            }
            [Word(Move), ..] if starts_sentence && line.in_prose && !line.in_quote => {
                line.in_prose = false
            }
            [Word(Move | Filler | Disk), ..] => {}
            [Word(Moves), ..] if line.disk.is_some() => {}
            [Arrow, ..] if line.last.is_none() => {}
            [Word(_) | Letter(_) | Arrow, ..] => {
                line.speaks_of_many |= rest[0] == Word(Many);
                (line.in_prose, line.has_prose, line.disk) =
                    (true, line.has_prose || line.last.is_none(), None);
            }
            _ => {}
        }
        at + 1
    }
}

impl Line {
    /// Whether a sentence quotes what follows a backtick. A lone peg or disk is no quotation.
    fn quotes(&self, following: &[Token]) -> bool {
        let ends = |token: &Token| matches!(token, Token::Mark('`') | Newline);
        match following.iter().position(ends).map(|len| (len, &following[len..])) {
            Some((3.., [Token::Mark('`'), after, ..])) => {
                self.in_prose || self.has_prose && matches!(after, Word(_))
            }
            _ => false,
        }
    }

    /// Whether the bracket holds the disks of a peg, as in `Left: [3, 2]`.
    fn labels_stack(&self, found: &Found, opening: Token) -> bool {
        let Written { from: Label::Number(from), to: Label::Number(to), numbers, .. } =
            found.written
        else {
            return false;
        };
        let is_stack = from > to && to > 0 && numbers[1].is_none_or(|bottom| bottom > from);
        is_stack && self.has_prose && self.last.is_none() && opening == Token::Mark('[')
    }
}
