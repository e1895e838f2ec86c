//! Walks a passage one thing at a time, and tells the lists of each move and each unread line.

use super::characters::{head, line_len};
use super::doubt::Likeness;
use super::lists::{Lines, Lists, Tag};
use super::no_moves::Cause;
use super::options::VerifyOptions;
use super::replay::{Replay, Rules};
use super::report::Report;
use super::shapes::Shapes;
use super::spelling::{self, Columns, Mark, Place, Token, Tokens, len_before_fence};
use super::vocabulary::Vocabulary;
use super::wording::{self, Fit, Search, Wording};
use super::written::{Form, Parts};

const LONGEST_MOVE: usize = 4096;

/// Blanks beyond this many are passed over on their own, so that a whole move stays in view.
const LONGEST_INDENT: usize = 256;

/// How much text is looked at: for an indent, a move and what follows it, or to learn a wording.
pub(super) const VIEW: usize = 6 * 1024;

/// Where in a line the reader is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cursor {
    place: Place,
    in_string: bool,
    has_move: bool,
}

const LINE_START: Cursor = Cursor { place: Place::LineStart, in_string: false, has_move: false };

/// What comes next in a text.
enum Found {
    Blank,
    LineBreak,
    /// With where it ends, and which wording found it.
    Move(Parts, usize, Option<usize>),
    NoMove(Mark),
}

pub(super) struct Reader {
    pegs: u8,
    vocabulary: Vocabulary,
    /// The caller's template, or else what this passage's opening taught.
    wordings: Vec<Wording>,
    given: Option<String>,
    is_new_passage: bool,
    header: Option<Columns>,
    line: u64,
    cursor: Cursor,
    /// Where the text that is no move started, until a move or a line break follows it.
    unread: Option<(u64, Likeness)>,
    next_step: u64,
    pub shapes: Shapes<(Cursor, bool)>,
    lists: Lists,
}

impl Reader {
    pub fn new(rules: Rules, options: &VerifyOptions) -> Reader {
        let vocabulary = Vocabulary::new(options.names.as_ref());
        Reader {
            pegs: rules.start.pegs(),
            lists: Lists::new(Replay::new(rules, options.first_peg, &vocabulary)),
            vocabulary,
            wordings: options.template.iter().map(Wording::given).collect(),
            given: options.template.as_ref().map(ToString::to_string),
            is_new_passage: true,
            header: None,
            line: 1,
            cursor: LINE_START,
            unread: None,
            next_step: 1,
            shapes: Shapes::new(),
        }
    }

    pub fn has_seen_line_break(&self) -> bool {
        self.line > 1
    }

    /// Reads until no more than `leave` bytes are left, and returns how many it took.
    pub fn read(&mut self, text: &str, leave: usize) -> usize {
        let mut rest = text;
        while rest.len() > leave {
            let view = head(rest, VIEW);
            if std::mem::take(&mut self.is_new_passage) {
                self.learn(view, view.len() < rest.len());
            }
            rest = &rest[self.step(view)..];
            if self.unread.is_none() {
                rest = &rest[self.repeat(rest)..];
            }
        }
        text.len() - rest.len()
    }

    pub fn pass_tag(&mut self, tag: Tag) {
        self.start_passage();
        self.lists.pass_tag(tag, self.line);
    }

    pub fn finish(mut self) -> Result<Report, Cause> {
        self.end_line();
        let mut report =
            self.lists.report(&self.vocabulary).map_err(|cause| match (cause, &self.given) {
                (Cause::Unknown, Some(template)) => Cause::NothingFits(template.clone()),
                (Cause::Unknown, None) if self.header.is_some() => Cause::NoRowUnderHeader,
                (cause, _) => cause,
            })?;
        report.reading.template = self.given.or(report.reading.template);
        Ok(report)
    }

    fn learn(&mut self, view: &str, goes_on: bool) {
        let mut opening = &view[..len_before_fence(view, false)];
        if goes_on && opening.len() == view.len() {
            opening = opening.rsplit_once('\n').map_or(opening, |(whole_lines, _)| whole_lines);
        }
        let learned = wording::learn(opening, &mut self.vocabulary, self.pegs);
        // Beside a template, only the names that were learned count.
        if self.given.is_none() {
            self.wordings = learned;
        }
    }

    /// Reads the first thing in `text`, and returns its length.
    fn step(&mut self, text: &str) -> usize {
        let before = self.cursor;
        let (found, len, after) = self.find(text);
        let breaks = |len: usize| {
            text.as_bytes()[..len].iter().filter(|&&byte| byte == b'\n').count() as u64
        };
        match found {
            Found::Blank => {}
            Found::LineBreak => self.end_line(),
            Found::Move(parts, end, wording) => {
                let written = parts.written(text.as_bytes());
                let lines = Lines { first: self.line, last: self.line + breaks(end) };
                let is_amid_text = self.unread.take().is_some() && wording.is_some();
                let template = wording.map(|index| self.wordings[index].template.as_str());
                if let Some(list) = self.lists.current_or_new(lines) {
                    list.take(written, lines);
                    list.note_context(template, is_amid_text, || {
                        Likeness::of(head(&text[end..], 40), &self.vocabulary)
                    });
                }
                self.next_step = written.step.unwrap_or(self.next_step).wrapping_add(1);
                if before == after
                    && !is_amid_text
                    && matches!(after.place, Place::LineStart | Place::BeforeMove)
                {
                    let state = (before, self.lists.is_labelled());
                    self.shapes.add(
                        state,
                        &text[..len],
                        parts,
                        [breaks(end), breaks(len)],
                        &self.vocabulary,
                    );
                }
            }
            Found::NoMove(mark) => self.pass(mark, text),
        }
        self.line += breaks(len);
        self.cursor = after;
        len
    }

    fn repeat(&mut self, text: &str) -> usize {
        let state = (self.cursor, self.lists.is_labelled());
        // A list's first move is read in full.
        if !self.shapes.knows(state) || self.lists.is_before_list() {
            return 0;
        }
        let (mut list, mut line) = (self.lists.current(), self.line);
        let len = self.shapes.repeat(text.as_bytes(), |written, shape| {
            if let Some(list) = &mut list {
                list.take(written, Lines { first: line, last: line + shape.breaks[0] });
            }
            line += shape.breaks[1];
        });
        self.line = line;
        len
    }

    fn pass(&mut self, mark: Mark, text: &str) {
        if self.cursor.place == Place::LineStart
            && let Some(header) = Columns::of(Tokens::new(text, &self.vocabulary, false))
        {
            self.header = Some(header);
            self.shapes.forget();
        }
        if mark == Mark::Fence {
            self.start_passage();
        }
        if mark != Mark::Filler {
            let is_remark = self.cursor.has_move || mark == Mark::Fence;
            let likeness =
                || Likeness::of(if is_remark { "" } else { head(text, 200) }, &self.vocabulary);
            self.unread.get_or_insert_with(|| (self.line, likeness()));
            self.lists.pass_mark(mark, self.line);
        }
    }

    fn end_line(&mut self) {
        if let Some((first, likeness)) = self.unread.take() {
            self.lists.pass_unread(Lines { first, last: self.line }, likeness);
        }
    }

    fn start_passage(&mut self) {
        self.end_line();
        self.shapes.forget();
        (self.is_new_passage, self.header, self.cursor) = (true, None, LINE_START);
    }

    /// The first thing in `text`, its length, and where it leaves the reader.
    fn find(&self, text: &str) -> (Found, usize, Cursor) {
        let Cursor { place, in_string, has_move } = self.cursor;
        let mut start = Tokens::new(text, &self.vocabulary, in_string);
        if place == Place::Comment {
            start.last.end = line_len(text);
        }
        let mut first = start;
        let token = first.next();
        if token == Token::End || first.last.start > LONGEST_INDENT {
            return (
                Found::Blank,
                first.last.start,
                Cursor { in_string: first.in_string, ..self.cursor },
            );
        } else if token == Token::Newline {
            return (Found::LineBreak, first.last.end, LINE_START);
        }

        let mut tokens = start;
        if let Some(parts) = self.spelled(&mut tokens, place) {
            if tokens.last.end - first.last.start <= LONGEST_MOVE && !self.is_drawing(parts, tokens)
            {
                return with_its_end(parts, tokens, None);
            }
            if tokens.last.end - first.last.start <= LONGEST_MOVE {
                return (
                    Found::NoMove(Mark::Other),
                    tokens.last.end,
                    Cursor { place: Place::Prose, ..self.cursor },
                );
            }
        }
        let searched = match self.worded(token, first) {
            Ok(Fit { wording, parts, span }) => {
                let index = self.wordings.iter().position(|known| std::ptr::eq(known, wording));
                let mut tokens = start;
                tokens.skip_to(if wording.spelled.is_some() { span.start } else { span.end });
                let parts = if wording.spelled.is_some() {
                    self.spelled(&mut tokens, Place::LineStart)
                } else {
                    Some(parts)
                };
                if let Some(parts) = parts.filter(|_| tokens.last.end - span.start <= LONGEST_MOVE)
                {
                    return with_its_end(parts, tokens, index);
                }
                span.end
            }
            Err(searched) => searched,
        };

        let (place, mark) = spelling::no_move(token, &mut first, place, has_move);
        if mark == Mark::Fence {
            return (Found::NoMove(mark), first.last.end, LINE_START);
        } else if place == Place::Prose {
            // No wording starts in the middle of a row such as `A B C` or `3 2 1`.
            let is_row = self.given.is_none() && matches!(token, Token::Number | Token::Letter);
            while is_row && first.take(|next| next == token).is_some() {}
            first.skip_to(searched);
        }
        (
            Found::NoMove(mark),
            first.last.end,
            Cursor { place, in_string: first.in_string, has_move },
        )
    }

    fn spelled(&self, tokens: &mut Tokens, place: Place) -> Option<Parts> {
        self.given.is_none().then(|| spelling::a_move(tokens, place, self.header))?
    }

    /// A line of bare numbers, among moves that have words or letters.
    fn is_drawing(&self, parts: Parts, after: Tokens) -> bool {
        let is_bare = |form: Form| matches!(form, Form::Row | Form::Pair | Form::Triple);
        let is_worded = |wording: &Wording| {
            wording.is_numbered == Some(false) || !wording.spelled.is_some_and(is_bare)
        };
        is_bare(parts.form)
            && self.wordings.iter().all(is_worded)
            && !self.wordings.is_empty()
            && parts.pegs[0].0.is_number()
            && self.cursor.place == Place::LineStart
            && self.header.is_none()
            && !self.lists.is_labelled()
            && matches!(after.peek(), Token::Newline | Token::End)
    }

    /// The fit that starts by the end of the first token, or else how far there is none.
    fn worded<'a>(&'a self, token: Token, first: Tokens<'a>) -> Result<Fit<'a>, usize> {
        let Cursor { place, has_move, .. } = self.cursor;
        let may_be_prompt = !has_move && self.lists.is_before_list();
        let wanted = |wording: &Wording| match wording.spelled {
            _ if wording.runs_on || self.given.is_some() => true,
            // After a few words, `[3,2,1]` is more likely a peg's disks.
            Some(form) => may_be_prompt && form != Form::Triple,
            None => !has_move || matches!(place, Place::BeforeMove | Place::AfterMove(_)),
        };
        if !self.wordings.iter().any(wanted) {
            return Err(0);
        }
        // A comment hides what fits in it, but `Enter # of disks:` is a prompt.
        let is_hidden = token == Token::Comment && !(may_be_prompt && place == Place::Prose);
        let end = if is_hidden { first.last.start + 1 } else { first.last.end };
        let (wordings, vocabulary) = (&self.wordings[..], &self.vocabulary);
        Search {
            text: first.text,
            wordings,
            vocabulary,
            pegs: self.pegs,
            next_step: self.next_step,
        }
        .first(end, wanted)
    }
}

/// A move with the full stop, the separator and the line break that may close it.
fn with_its_end(
    parts: Parts,
    mut tokens: Tokens,
    wording: Option<usize>,
) -> (Found, usize, Cursor) {
    let found = Found::Move(parts, tokens.last.end, wording);
    tokens.take(|token| matches!(token, Token::FullStop | Token::Bar));
    let separator = tokens.take(|token| token == Token::Separator);
    let place = separator.map_or(Place::AfterMove(parts.form), |_| Place::BeforeMove);
    let cursor = match tokens.take(|token| token == Token::Newline) {
        Some(_) => LINE_START,
        None => Cursor { place, in_string: tokens.in_string, has_move: true },
    };
    (found, tokens.last.end, cursor)
}
