//! Text to tokens. Quotes and Markdown emphasis are blank, so no rule needs to mention them.

use crate::verify::characters::{blank_len, digits_len, leading, line_len, number};
use crate::verify::vocabulary::Vocabulary;
use crate::verify::written::{Label, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum Token {
    Number,
    Letter,
    Word(Word),
    Open(Bracket),
    Close(Bracket),
    /// A comma or a semicolon.
    Separator,
    Bar,
    Colon,
    FullStop,
    Equals,
    Arrow,
    Bullet,
    Fence,
    /// From `#` or `//` to the end of the line.
    Comment,
    Newline,
    Other,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum Bracket {
    Square,
    Round,
    Curly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum Word {
    Move,
    Moves,
    Step,
    Disk,
    Peg,
    From,
    To,
    The,
    Then,
    Unknown,
}

/// A place in a text. A copy looks ahead.
#[derive(Clone, Copy)]
pub(in crate::verify) struct Tokens<'a> {
    pub text: &'a str,
    vocabulary: &'a Vocabulary,
    /// Where the last token stands.
    pub last: Span,
    /// Whether that is between double quotes, where no comment starts.
    pub in_string: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, vocabulary: &'a Vocabulary, in_string: bool) -> Tokens<'a> {
        Tokens { text, vocabulary, last: Span::default(), in_string }
    }

    /// The tokens of one part of the text.
    pub fn within(&self, span: Span) -> Tokens<'a> {
        let last = Span { start: span.start, end: span.start };
        Tokens { text: &self.text[..span.end], last, in_string: false, ..*self }
    }

    /// Whether the line ends within `bytes` bytes, which spares short lines many vain tries.
    pub fn ends_within(&self, bytes: usize) -> bool {
        self.text.as_bytes()[self.last.end..]
            .get(..bytes)
            .is_none_or(|start| start.iter().fold(false, |any, &byte| any | (byte == b'\n')))
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.last.end..]
    }

    /// Whether a quote stands right before the last token.
    pub fn is_quoted(&self) -> bool {
        self.text[..self.last.start].ends_with(['"', '\''])
    }

    pub fn next(&mut self) -> Token {
        let bytes = self.text.as_bytes();
        let mut start = self.last.end;
        loop {
            let (token, len) = match bytes.get(start) {
                None => (Some(Token::End), 0),
                Some(b' ' | b'\t' | b'\'' | b'*' | b'_') => (None, 1),
                Some(&byte @ (b'"' | b'\n')) => {
                    self.in_string = byte == b'"' && !self.in_string;
                    ((byte == b'\n').then_some(Token::Newline), 1)
                }
                Some(&byte) if is_in_word(byte) => word(&bytes[start..]),
                Some(&byte) => match single_mark(byte) {
                    None => other_mark(&self.text[start..], self.in_string),
                    token => (token, 1),
                },
            };
            if let Some(token) = token {
                self.last = Span { start, end: start + len };
                return token;
            }
            start += len;
        }
    }

    /// Passes over the rest of the line's text up to `end`.
    pub fn skip_to(&mut self, end: usize) {
        let skipped = self.text.get(self.last.end..end).unwrap_or_default();
        self.in_string ^= skipped.bytes().filter(|&byte| byte == b'"').count() % 2 == 1;
        self.last.end += skipped.len();
    }

    pub fn peek(mut self) -> Token {
        self.next()
    }

    /// Takes what `rule` reads, or nothing if it does not fit.
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Tokens<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = rule(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// Takes the next token if it is `wanted`.
    pub fn take(&mut self, wanted: impl Fn(Token) -> bool) -> Option<Token> {
        self.attempt(|tokens| Some(tokens.next()).filter(|&token| wanted(token)))
    }

    /// The next token that is not a line break or a comment.
    pub fn next_across_lines(&mut self) -> Token {
        loop {
            match self.next() {
                Token::Newline | Token::Comment => {}
                token => return token,
            }
        }
    }

    /// The peg that starts at `token`, the last one read: `A`, `2`, `the peg A` or a name.
    pub fn peg(&mut self, mut token: Token) -> Option<(Label, Span)> {
        for _ in ["the", "peg", "A"] {
            let start = self.last.start;
            let name = self.vocabulary.longest(&self.text[start..]);
            let label = match (name, token) {
                (Some((len, index)), _) if start + len >= self.last.end => {
                    self.last.end = start + len;
                    Label::Name(index)
                }
                (_, Token::Number) => Label::Number(number(self.last.of(self.text).as_bytes())),
                (_, Token::Letter) => Label::Letter(self.text.as_bytes()[start]),
                (_, Token::Word(Word::The | Word::Peg)) => {
                    token = self.next();
                    continue;
                }
                _ => return None,
            };
            return Some((label, self.last));
        }
        None
    }

    /// What a cell or a bracket holds: a peg or a disk, which a spreadsheet may write as `1.0`.
    pub fn value(&mut self, token: Token) -> Option<(Label, Span)> {
        let is_disk = token == Token::Word(Word::Disk) && self.peek() == Token::Number;
        let token = if is_disk { self.next() } else { token };
        let value = self.peg(token)?;
        if let Some(fraction) = self.rest().strip_prefix('.')
            && let zeros @ 1.. = leading(fraction, |byte| byte == b'0')
            && zeros == digits_len(fraction)
        {
            self.last.end += 1 + zeros;
        }
        Some(value)
    }
}

fn single_mark(byte: u8) -> Option<Token> {
    Some(match byte {
        b'[' => Token::Open(Bracket::Square),
        b']' => Token::Close(Bracket::Square),
        b'(' => Token::Open(Bracket::Round),
        b')' => Token::Close(Bracket::Round),
        b'{' => Token::Open(Bracket::Curly),
        b'}' => Token::Close(Bracket::Curly),
        b',' | b';' => Token::Separator,
        b':' => Token::Colon,
        b'|' => Token::Bar,
        b'+' | b'>' => Token::Bullet,
        _ => return None,
    })
}

/// The token that `text` starts with, or `None` for a blank, and its length.
#[inline(never)]
fn other_mark(text: &str, in_string: bool) -> (Option<Token>, usize) {
    let first = text.chars().next().unwrap_or_default();
    let token = match first {
        '“' | '”' | '‘' | '’' => return (None, first.len_utf8()),
        '\\' if text[1..].starts_with('"') => return (None, 2),
        '\\' if text[1..].starts_with('\\') => return (Some(Token::Other), 2),
        '#' | '/' if !in_string && starts_comment(text) => {
            return (Some(Token::Comment), line_len(text));
        }
        '-' | '=' | '.' | '`' | '~' => return repeated_mark(text, first),
        '•' | '·' | '–' | '—' => Token::Bullet,
        '→' | '⟶' | '⇒' | '➔' | '➜' | '➡' => Token::Arrow,
        _ => match blank_len(text) {
            0 => Token::Other,
            len => return (None, len),
        },
    };
    (Some(token), first.len_utf8())
}

pub(super) fn starts_comment(text: &str) -> bool {
    text.starts_with('#') || text.starts_with("//")
}

fn repeated_mark(text: &str, mark: char) -> (Option<Token>, usize) {
    let len = leading(text, |byte| char::from(byte) == mark);
    let token = match (mark, len) {
        ('-' | '=', _) if text[len..].starts_with('>') => return (Some(Token::Arrow), len + 1),
        ('-', 1) => Token::Bullet,
        ('=', 1) => Token::Equals,
        ('.', 1) => Token::FullStop,
        ('`', 3..) | ('~', 3) => Token::Fence,
        ('`', _) => return (None, len),
        _ => Token::Other,
    };
    (Some(token), len)
}

/// The length of the text, or of just its first line, up to any fence.
pub(in crate::verify) fn len_before_fence(text: &str, is_one_line: bool) -> usize {
    let mut at = 0;
    loop {
        at += leading(&text[at..], |byte| {
            !matches!(byte, b'`' | b'~') && (byte != b'\n' || !is_one_line)
        });
        if !text[at..].starts_with(['`', '~']) {
            return at;
        }
        match other_mark(&text[at..], false) {
            (Some(Token::Fence), _) => return at,
            (_, len) => at += len,
        }
    }
}

/// Letters and digits stick together, so that lines joined as in `to B2:from` spell no peg.
fn word(text: &[u8]) -> (Option<Token>, usize) {
    let is_continuation = |byte: u8| matches!(byte, 0x80..=0xBF);
    let len = text.iter().take_while(|&&byte| is_in_word(byte) || is_continuation(byte)).count();
    // Underscores at the end are emphasis.
    let len = text[..len].iter().rposition(|&byte| byte != b'_').map_or(len, |last| last + 1);
    let token = match len {
        _ if text[..len].iter().all(u8::is_ascii_digit) => Token::Number,
        1 => Token::Letter,
        _ => Token::Word(keyword(&text[..len])),
    };
    (Some(token), len)
}

fn keyword(word: &[u8]) -> Word {
    let small: [u8; 6] = std::array::from_fn(|at| word.get(at).map_or(0, u8::to_ascii_lowercase));
    match &small[..word.len().min(6)] {
        b"to" | b"onto" => Word::To,
        b"from" => Word::From,
        b"disk" | b"disc" => Word::Disk,
        b"move" | b"moved" => Word::Move,
        b"moves" => Word::Moves,
        b"step" => Word::Step,
        b"peg" | b"rod" | b"pole" | b"tower" => Word::Peg,
        b"the" | b"top" => Word::The,
        b"then" | b"and" => Word::Then,
        _ => Word::Unknown,
    }
}

/// The upper range starts the two-byte letters: accented Latin, Greek, Cyrillic and more.
fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0xC3..=0xDF)
}
