//! Tells what the next thing in a passage is: a spelled move, a move in its wording, or neither.

use super::characters::line_len;
use super::spelling::{self, Columns, Mark, Place, Token, Tokens};
use super::vocabulary::Vocabulary;
use super::wording::{Search, Wording};
use super::written::{Form, Parts};

const LONGEST_MOVE: usize = 4096;

/// Blanks beyond this many are passed over on their own, so that a whole move stays in view.
const LONGEST_INDENT: usize = 256;

/// Where in a line the reader is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cursor {
    pub place: Place,
    in_string: bool,
    pub has_move: bool,
}

pub(super) const LINE_START: Cursor =
    Cursor { place: Place::LineStart, in_string: false, has_move: false };

pub(super) enum Thing {
    Blank,
    LineBreak,
    /// With where it ends, and the number of the wording that found it.
    Move(Parts, usize, Option<usize>),
    NoMove(Mark),
}

/// A thing, its length, and where it leaves the reader.
type Found = (Thing, usize, Cursor);

/// All that decides how a text is read.
pub(super) struct Finder {
    pub pegs: u8,
    pub vocabulary: Vocabulary,
    /// The caller's template, or else what this passage's opening taught.
    pub wordings: Vec<Wording>,
    pub is_given: bool,
    pub header: Option<Columns>,
    pub cursor: Cursor,
    pub next_step: u64,
    pub is_labelled: bool,
    /// Whether a move here would be a list's first.
    pub is_before_list: bool,
}

impl Finder {
    pub fn find(&self, text: &str) -> Found {
        let Cursor { place, in_string, has_move } = self.cursor;
        let mut start = Tokens::new(text, &self.vocabulary, in_string);
        if place == Place::Comment {
            start.last.end = line_len(text);
        }
        let mut first = start;
        let token = first.next();
        if token == Token::End || first.last.start > LONGEST_INDENT {
            return (
                Thing::Blank,
                first.last.start,
                Cursor { in_string: first.in_string, ..self.cursor },
            );
        } else if token == Token::Newline {
            return (Thing::LineBreak, first.last.end, LINE_START);
        }

        let mut tokens = start;
        if !self.is_given
            && let Some(parts) = spelling::a_move(token, &mut tokens, place, self.header)
            && tokens.last.end - first.last.start <= LONGEST_MOVE
        {
            let in_prose = Cursor { place: Place::Prose, ..self.cursor };
            return match self.is_drawing(parts, tokens) {
                true => (Thing::NoMove(Mark::Other), tokens.last.end, in_prose),
                false => with_its_end(parts, tokens, None),
            };
        }
        let searched = match self.worded(token, &start, &first) {
            Ok(found) => return found,
            Err(searched) => searched,
        };

        let (place, mark) = spelling::no_move(token, &mut first, place, has_move);
        if mark == Mark::Fence {
            return (Thing::NoMove(mark), first.last.end, LINE_START);
        } else if place == Place::Prose {
            // No learned wording starts in the middle of a row such as `A B C` or `3 2 1`.
            let is_row = !self.is_given && matches!(token, Token::Number | Token::Letter);
            while is_row
                && first.last.end < LONGEST_INDENT
                && first.take(|next| next == token).is_some()
            {}
            first.skip_to(searched);
        }
        (
            Thing::NoMove(mark),
            first.last.end,
            Cursor { place, in_string: first.in_string, has_move },
        )
    }

    /// A line of bare numbers, among moves that have words or letters.
    fn is_drawing(&self, parts: Parts, after: Tokens) -> bool {
        let is_worded = |wording: &Wording| {
            wording.is_numbered == Some(false) || !wording.spelled.is_some_and(Form::is_bare)
        };
        let is_bare = parts.form == Form::Row || parts.form.is_bare() && parts.step.is_none();
        let may_hold_drawings =
            self.header.is_none() && !self.is_labelled && !self.wordings.is_empty();
        is_bare
            && may_hold_drawings
            && self.wordings.iter().all(is_worded)
            && parts.pegs[0].1.is_digits(after.text)
            && self.cursor.place == Place::LineStart
            && matches!(after.peek(), Token::Newline | Token::End)
    }

    /// The move whose wording starts by the end of the `first` token, or else how far there is none.
    fn worded(&self, token: Token, start: &Tokens, first: &Tokens) -> Result<Found, usize> {
        let Cursor { place, has_move, .. } = self.cursor;
        let may_be_prompt = !has_move && self.is_before_list;
        let wanted = |wording: &Wording| match wording.spelled {
            _ if wording.runs_on || self.is_given => true,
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
        let Finder { ref wordings, ref vocabulary, pegs, next_step, .. } = *self;
        let (index, fit) = Search { text: first.text, wordings, vocabulary, pegs, next_step }
            .first(end, wanted)?;

        // Where a spelling reads the same lines, the wording only shows where the move starts.
        let (mut tokens, is_spelled) = (*start, wordings[index].spelled.is_some());
        tokens.skip_to(if is_spelled { fit.span.start } else { fit.span.end });
        let parts = match is_spelled {
            true => spelling::a_move(tokens.peek(), &mut tokens, Place::LineStart, self.header),
            false => Some(fit.parts),
        };
        let parts = parts.filter(|_| tokens.last.end - fit.span.start <= LONGEST_MOVE);
        parts.map(|parts| with_its_end(parts, tokens, Some(index))).ok_or(fit.span.end)
    }
}

/// A move with the full stop, the separator and the line break that may close it.
fn with_its_end(parts: Parts, mut tokens: Tokens, wording: Option<usize>) -> Found {
    let thing = Thing::Move(parts, tokens.last.end, wording);
    let mut place = Place::AfterMove(parts.form);
    for _ in [Token::FullStop, Token::Separator, Token::Newline] {
        let mut ahead = tokens;
        match (ahead.next(), place) {
            (Token::Newline, _) => return (thing, ahead.last.end, LINE_START),
            (Token::Separator, _) => place = Place::BeforeMove,
            (Token::FullStop | Token::Bar, Place::AfterMove(_)) => {}
            _ => break,
        }
        tokens = ahead;
    }
    (thing, tokens.last.end, Cursor { place, in_string: tokens.in_string, has_move: true })
}
