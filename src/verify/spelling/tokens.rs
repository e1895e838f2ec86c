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

    pub fn rest(&self) -> &'a str {
        &self.text[self.last.end..]
    }

    /// Whether a quote stands right before the last token.
    pub fn is_quoted(&self) -> bool {
        self.text[..self.last.start].ends_with(['"', '\''])
    }

    pub fn next(&mut self) -> Token {
        loop {
            let (token, len) = first_token(self.rest(), &mut self.in_string);
            self.last = Span { start: self.last.end, end: self.last.end + len };
            if let Some(token) = token {
                return token;
            }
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

/// The token that `text` starts with, or `None` for a blank, and its length.
fn first_token(text: &str, in_string: &mut bool) -> (Option<Token>, usize) {
    let Some(first) = text.chars().next() else { return (Some(Token::End), 0) };
    let token = match first {
        ' ' | '\'' | '*' | '_' | '“' | '”' | '‘' | '’' => return (None, first.len_utf8()),
        _ if is_in_word(first) => return word(text),
        '"' | '\n' => {
            *in_string = first == '"' && !*in_string;
            return ((first == '\n').then_some(Token::Newline), 1);
        }
        '\\' if text[1..].starts_with('"') => return (None, 2),
        '\\' if text[1..].starts_with('\\') => return (Some(Token::Other), 2),
        '#' | '/' if !*in_string && starts_comment(text) => {
            return (Some(Token::Comment), line_len(text));
        }
        '-' | '=' | '.' | '`' | '~' => return repeated_mark(text, first),
        '[' => Token::Open(Bracket::Square),
        ']' => Token::Close(Bracket::Square),
        '(' => Token::Open(Bracket::Round),
        ')' => Token::Close(Bracket::Round),
        '{' => Token::Open(Bracket::Curly),
        '}' => Token::Close(Bracket::Curly),
        ',' | ';' => Token::Separator,
        ':' => Token::Colon,
        '|' => Token::Bar,
        '+' | '>' | '•' | '·' | '–' | '—' => Token::Bullet,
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
    let (mut at, stop) = (0, if is_one_line { b'\n' } else { b'`' });
    while let Some(ahead) = memchr::memchr3(b'`', b'~', stop, &text.as_bytes()[at..]) {
        at += ahead;
        match first_token(&text[at..], &mut false) {
            (Some(Token::Fence | Token::Newline), _) => return at,
            (_, len) => at += len,
        }
    }
    text.len()
}

/// Letters and digits stick together, so that lines joined as in `to B2:from` spell no peg.
fn word(text: &str) -> (Option<Token>, usize) {
    let len = text.find(|character| !is_in_word(character)).unwrap_or(text.len());
    // Underscores at the end are emphasis.
    let word = text[..len].trim_end_matches('_');
    let is = |keywords: &[&str]| keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword));
    let token = match word.len() {
        len if len == digits_len(word) => Token::Number,
        1 => Token::Letter,
        _ if is(&["to", "onto"]) => Token::Word(Word::To),
        _ if is(&["from"]) => Token::Word(Word::From),
        _ if is(&["disk", "disc"]) => Token::Word(Word::Disk),
        _ if is(&["move", "moved"]) => Token::Word(Word::Move),
        _ if is(&["moves"]) => Token::Word(Word::Moves),
        _ if is(&["step"]) => Token::Word(Word::Step),
        _ if is(&["peg", "rod", "pole", "tower"]) => Token::Word(Word::Peg),
        _ if is(&["the", "top"]) => Token::Word(Word::The),
        _ if is(&["then", "and"]) => Token::Word(Word::Then),
        _ => Token::Word(Word::Unknown),
    };
    (Some(token), word.len())
}

/// The upper range is accented Latin, Greek, Cyrillic and a few more.
fn is_in_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '_' | '\u{c0}'..='\u{7ff}')
}
