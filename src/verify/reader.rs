//! Tokens to moves: where in a text a move may start, and what else matters to the choice of list.

use super::rows::{Columns, Row};
use super::tokens::{Bracket, Token, Tokens, Word, is_line_break};
use super::written::{Form, Written};
use super::{brackets, sentence};

const LONGEST_MOVE: usize = 4096;

/// Blanks beyond this many are passed over on their own, so that a whole move stays in view.
const LONGEST_INDENT: usize = 256;

/// How much text [`Reader::read`] looks at: an indent, a move, and what follows the move.
pub(super) const WINDOW: usize = LONGEST_INDENT + LONGEST_MOVE + 256;

/// What the reader finds. Blanks, separators and comments are not reported.
#[derive(Clone, Copy)]
pub(super) enum Found {
    Move(Written),
    /// `moves = [` or `"moves": [`.
    Label,
    Fence,
    Other,
}

/// The lines on which something found starts and ends, from 1.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub first: u64,
    pub last: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    LineStart,
    /// After a bullet, a list's bracket or a separator: any move but a row may start.
    BeforeMove,
    /// Only a move of the same form may follow. Another form would be the same move told twice.
    AfterMove(Form),
    /// No move starts here, unless a list opens.
    Prose,
    Comment,
}

pub(super) struct Reader {
    line: u64,
    place: Place,
    line_has_move: bool,
    header: Option<Columns>,
}

impl Reader {
    pub fn new() -> Reader {
        Reader { line: 1, place: Place::LineStart, line_has_move: false, header: None }
    }

    pub fn has_seen_line_break(&self) -> bool {
        self.line > 1
    }

    /// Reads the first thing in `text`, which is the next [`WINDOW`] bytes or all that are left,
    /// and returns how many bytes that took.
    #[inline(always)]
    pub fn read(&mut self, text: &[u8], report: impl FnOnce(Found, Lines)) -> usize {
        let mut tokens = Tokens::new(text);
        if self.place == Place::Comment {
            tokens.skip_while(|byte| !is_line_break(byte));
        }
        let token = tokens.next();
        if tokens.start > LONGEST_INDENT {
            return tokens.start;
        }
        let found = match token {
            Token::End => None,
            Token::Newline => {
                (self.place, self.line_has_move) = (Place::LineStart, false);
                None
            }
            Token::Comment => {
                self.place = Place::Comment;
                None
            }
            Token::Fence => {
                (self.place, self.line_has_move, self.header) = (Place::LineStart, false, None);
                Some(Found::Fence)
            }
            Token::Separator if matches!(self.place, Place::AfterMove(_)) => {
                self.place = Place::BeforeMove;
                None
            }
            _ => match self.a_move(token, &mut tokens, text) {
                Some(written) => {
                    (self.place, self.line_has_move) = (Place::AfterMove(written.form), true);
                    Some(Found::Move(written))
                }
                None => self.no_move(token, &mut tokens, text),
            },
        };
        let first = self.line;
        self.line += u64::from(tokens.newlines);
        if let Some(found) = found {
            report(found, Lines { first, last: self.line });
        }
        tokens.end
    }

    /// The move that starts with `token`, which `tokens` has just read from `text`.
    #[inline(always)]
    fn a_move<'a>(&self, token: Token, tokens: &mut Tokens<'a>, text: &'a [u8]) -> Option<Written> {
        if self.place == Place::Prose {
            return None;
        }
        let start = tokens.start;
        tokens.attempt(|tokens| {
            let written = match token {
                Token::Open(bracket) => bracketed(tokens, bracket)?,
                _ => self.unbracketed(tokens, text)?,
            };
            let follows = !matches!(self.place, Place::AfterMove(form) if form != written.form);
            (follows && tokens.end - start <= LONGEST_MOVE).then_some(written)
        })
    }

    fn unbracketed<'a>(&self, tokens: &mut Tokens<'a>, text: &'a [u8]) -> Option<Written> {
        *tokens = Tokens::new(text);
        let numbered = |tokens: &mut Tokens| {
            let is_plain = sentence::step_number(tokens)?;
            tokens.attempt(sentence::sentence).or_else(|| match tokens.next() {
                Token::Open(bracket) if is_plain => bracketed(tokens, bracket),
                _ => None,
            })
        };
        tokens.attempt(sentence::sentence).or_else(|| tokens.attempt(numbered)).or_else(|| {
            let row = (self.place == Place::LineStart).then(|| Row::starting(text))?;
            tokens.end = row.len();
            row.as_move(self.header)
        })
    }

    fn no_move<'a>(
        &mut self,
        token: Token,
        tokens: &mut Tokens<'a>,
        text: &'a [u8],
    ) -> Option<Found> {
        if self.place == Place::LineStart
            && let Some(header) = Row::starting(text).as_header()
        {
            self.header = Some(header);
        }
        let (place, found) = match (self.place, token) {
            (_, Token::Word(Word::Moves)) if tokens.attempt(rest_of_label).is_some() => {
                (Place::BeforeMove, Some(Found::Label))
            }
            (
                Place::LineStart | Place::BeforeMove,
                Token::Separator | Token::Bar | Token::Bullet | Token::Word(Word::Then),
            ) => (Place::BeforeMove, matches!(token, Token::Word(_)).then_some(Found::Other)),
            (Place::AfterMove(_), Token::FullStop | Token::Bar | Token::Word(Word::Then)) => {
                (self.place, None)
            }
            (Place::AfterMove(Form::Sentence | Form::Arrow), Token::Open(Bracket::Round))
                if tokens.attempt(sentence::rest_of_aside).is_some() =>
            {
                (self.place, None)
            }
            (Place::AfterMove(_) | Place::BeforeMove, Token::Close(_)) => {
                (Place::BeforeMove, Some(Found::Other))
            }
            (_, Token::Open(bracket)) if self.opens_list(bracket, tokens) => {
                (Place::BeforeMove, Some(Found::Other))
            }
            _ => (Place::Prose, Some(Found::Other)),
        };
        self.place = place;
        found
    }

    /// A position is taken whole, so that none of its stacks passes for a move.
    fn opens_list(&self, bracket: Bracket, tokens: &mut Tokens) -> bool {
        let may_open = match (self.place, bracket) {
            (_, Bracket::Curly) => false,
            (Place::LineStart | Place::BeforeMove, _) => true,
            // The rest of a move's line is a remark on it.
            _ if self.line_has_move => false,
            (_, Bracket::Round) => matches!(tokens.peek(), Token::Open(_)),
            (_, Bracket::Square) => true,
        };
        may_open && tokens.attempt(brackets::position).is_none()
    }
}

#[inline(always)]
fn bracketed(tokens: &mut Tokens, bracket: Bracket) -> Option<Written> {
    match bracket {
        Bracket::Curly => brackets::object(tokens),
        _ => brackets::tuple(tokens, bracket),
    }
}

/// What makes the word `moves` a label. Without quotes, `moves:` is prose, as in `first moves: [`.
fn rest_of_label(tokens: &mut Tokens) -> Option<()> {
    let is_quoted = matches!(tokens.rest(), [b'"' | b'\'', ..]);
    let assigns = match tokens.next() {
        Token::Equals => true,
        token => is_quoted && token == Token::Colon,
    };
    (assigns && tokens.next_across_lines() == Token::Open(Bracket::Square)).then_some(())
}
