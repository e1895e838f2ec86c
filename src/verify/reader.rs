//! Tokens to moves: where in a text a move may start, and what else matters to the choice of list.

use super::rows::{Columns, Row};
use super::tokens::{Bracket, Token, Tokens, Word};
use super::written::{Form, Written};
use super::{brackets, sentence};

const LONGEST_MOVE: usize = 4096;

/// Blanks beyond this many are passed over on their own, so that a whole move stays in view.
const LONGEST_INDENT: usize = 256;

/// How much text [`Reader::read`] looks at: an indent, a move, and what follows the move.
pub(super) const WINDOW: usize = LONGEST_INDENT + LONGEST_MOVE + 256;

/// Hears what the reader finds, but not of blanks, separators and comments.
pub(super) trait Listener {
    fn a_move(&mut self, written: Written, lines: Lines);
    fn no_move(&mut self, mark: Mark, lines: Lines);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    /// `moves = [` or `"moves": [`.
    Label,
    Fence,
    /// A bracket after a move and a comma that is no move, and so hides the rest of its line.
    BrokenItem,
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
    /// Plain words after a sentence or an arrow, which belong to it.
    Remark,
    /// No move starts here, unless a list opens.
    Prose,
    Comment,
}

pub(super) struct Reader {
    line: u64,
    place: Place,
    line_has_move: bool,
    /// Whether the line's prose has opened a string, in which `#` and `//` are plain text.
    in_string: bool,
    header: Option<Columns>,
}

impl Reader {
    pub fn new() -> Reader {
        Reader {
            line: 1,
            place: Place::LineStart,
            line_has_move: false,
            in_string: false,
            header: None,
        }
    }

    pub fn has_seen_line_break(&self) -> bool {
        self.line > 1
    }

    pub fn has_header(&self) -> bool {
        self.header.is_some()
    }

    /// Reads the first thing in `text`, which is the next [`WINDOW`] bytes or all that are left,
    /// and returns how many bytes that took.
    ///
    /// All that a list of triples needs is inlined here, and kept apart from the rest, so that its
    /// moves never leave the registers.
    #[inline(always)]
    pub fn read(&mut self, text: &[u8], listener: &mut impl Listener) -> usize {
        let mut tokens = Tokens::new(text);
        if self.place == Place::Comment {
            tokens.skip_rest_of_line();
        }
        let token = tokens.next();
        if tokens.start > LONGEST_INDENT {
            return tokens.start;
        }
        match (self.place, token) {
            (_, Token::End) => {}
            (_, Token::Newline) => {
                self.start_line();
                self.line += 1;
            }
            (Place::AfterMove(_), Token::Separator) => self.place = Place::BeforeMove,
            (Place::Prose | Place::Remark, _) | (_, Token::Comment) => {
                return self.read_no_move(token, tokens, text, listener);
            }
            (_, Token::Open(bracket @ (Bracket::Square | Bracket::Round))) => {
                let found = brackets::tuple(tokens, bracket);
                return self.read_move(found, token, tokens, text, listener);
            }
            _ => return self.read_other_form(token, tokens, text, listener),
        }
        tokens.end
    }

    #[inline(never)]
    fn read_other_form(
        &mut self,
        token: Token,
        tokens: Tokens,
        text: &[u8],
        listener: &mut impl Listener,
    ) -> usize {
        let found = match token {
            Token::Open(_) => brackets::object(tokens),
            _ => self.unbracketed(token, tokens, text),
        };
        self.read_move(found, token, tokens, text, listener)
    }

    /// Takes the move `found` at `token`, if there is one and it may stand here.
    #[inline(always)]
    fn read_move(
        &mut self,
        found: Option<(Written, Tokens)>,
        token: Token,
        tokens: Tokens,
        text: &[u8],
        listener: &mut impl Listener,
    ) -> usize {
        if let Some((written, after)) = found
            && after.end - tokens.start <= LONGEST_MOVE
            && !matches!(self.place, Place::AfterMove(form) if form != written.form)
        {
            (self.place, self.line_has_move) = (Place::AfterMove(written.form), true);
            listener.a_move(written, self.pass_lines(&after));
            return after.end;
        }
        self.read_no_move(token, tokens, text, listener)
    }

    fn start_line(&mut self) {
        (self.place, self.line_has_move, self.in_string) = (Place::LineStart, false, false);
    }

    fn pass_lines(&mut self, tokens: &Tokens) -> Lines {
        let first = self.line;
        self.line += u64::from(tokens.newlines);
        Lines { first, last: self.line }
    }

    fn unbracketed<'a>(
        &self,
        token: Token,
        tokens: Tokens<'a>,
        text: &'a [u8],
    ) -> Option<(Written, Tokens<'a>)> {
        let worded = |token: Token, mut tokens: Tokens<'a>| {
            Some((sentence::sentence(token, &mut tokens)?, tokens))
        };
        let numbered = |mut tokens: Tokens<'a>| match sentence::step_number(token, &mut tokens)? {
            (Token::Open(Bracket::Curly), true) => brackets::object(tokens),
            (Token::Open(bracket), true) => brackets::tuple(tokens, bracket),
            (token, _) => worded(token, tokens),
        };
        let row = |mut tokens: Tokens<'a>| {
            let row = (self.place == Place::LineStart).then(|| Row::starting(text))?;
            tokens.end = row.len();
            Some((row.as_move(self.header)?, tokens))
        };
        worded(token, tokens).or_else(|| numbered(tokens)).or_else(|| row(tokens))
    }

    #[inline(never)]
    fn read_no_move(
        &mut self,
        token: Token,
        mut tokens: Tokens,
        text: &[u8],
        listener: &mut impl Listener,
    ) -> usize {
        if self.place == Place::LineStart {
            self.header = Row::starting(text).as_header().or(self.header);
        }
        self.in_string ^=
            text[..tokens.start].iter().filter(|&&byte| byte == b'"').count() % 2 == 1;
        let mark;
        (self.place, mark) = self.classify(token, &mut tokens);
        if mark == Some(Mark::Fence) {
            self.start_line();
            self.header = None;
        }
        let lines = self.pass_lines(&tokens);
        if let Some(mark) = mark {
            listener.no_move(mark, lines);
        }
        tokens.end
    }

    /// Where a token that starts no move leads, and what it is to the listener.
    fn classify(&self, token: Token, tokens: &mut Tokens) -> (Place, Option<Mark>) {
        use Place::{AfterMove, BeforeMove, Comment, LineStart, Prose, Remark};
        use Token::{Bar, Bullet, Close, Colon, FullStop, Letter, Number, Open, Separator};

        let other = Some(Mark::Other);
        let follows_words = matches!(self.place, AfterMove(Form::Sentence | Form::Arrow) | Remark);
        match (self.place, token) {
            (Prose, Token::Comment) if self.in_string => (Prose, other),
            (_, Token::Comment) => (Comment, None),
            (_, Token::Fence) => (LineStart, Some(Mark::Fence)),
            (_, Token::Word(Word::Moves)) if tokens.attempt(rest_of_label).is_some() => {
                (BeforeMove, Some(Mark::Label))
            }

            (LineStart | BeforeMove, Separator | Bar | Bullet) => (BeforeMove, None),
            (LineStart | BeforeMove, Token::Word(Word::Then)) => (BeforeMove, other),
            (AfterMove(_), FullStop | Bar | Token::Word(Word::Then)) => (self.place, None),
            (AfterMove(_) | BeforeMove, Close(_)) => (BeforeMove, other),

            (_, Open(Bracket::Round))
                if follows_words && tokens.attempt(sentence::rest_of_aside).is_some() =>
            {
                (self.place, None)
            }
            (_, Token::Word(_) | Letter(_) | Number(_) | Colon | Bullet | FullStop | Separator)
                if follows_words =>
            {
                (Remark, None)
            }

            // A position is taken whole, so that none of its stacks passes for a move.
            (_, Open(_)) if tokens.attempt(brackets::position).is_some() => (Prose, other),
            (BeforeMove, Open(Bracket::Square | Bracket::Curly))
                if self.line_has_move && !matches!(tokens.peek(), Open(_)) =>
            {
                (Prose, Some(Mark::BrokenItem))
            }
            (_, Open(bracket)) if self.opens_list(bracket, *tokens) => (BeforeMove, other),
            _ => (Prose, other),
        }
    }

    fn opens_list(&self, bracket: Bracket, tokens: Tokens) -> bool {
        match (self.place, bracket) {
            (_, Bracket::Curly) => false,
            (Place::LineStart | Place::BeforeMove, _) => true,
            // The rest of a move's line is a remark on it.
            _ if self.line_has_move || brackets::starts_with_variable(tokens) => false,
            // Neither an aside, nor a call, whose bracket touches its name.
            (_, Bracket::Round) => tokens.start > 0 && matches!(tokens.peek(), Token::Open(_)),
            (_, Bracket::Square) => true,
        }
    }
}

/// What makes the word `moves` a label. Without quotes, `moves:` is prose, as in `first moves: [`.
fn rest_of_label(tokens: &mut Tokens) -> Option<()> {
    let is_quoted = tokens.is_quoted();
    let assigns = match tokens.next() {
        Token::Equals => true,
        token => is_quoted && token == Token::Colon,
    };
    (assigns && tokens.next_across_lines() == Token::Open(Bracket::Square)).then_some(())
}
