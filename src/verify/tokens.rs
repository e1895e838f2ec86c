//! Bytes to tokens.
//!
//! Spaces, quotes and Markdown emphasis are all blank, so the rules for moves need not mention them.

/// Every payload is 32 bits wide, which lets a token travel in two registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Saturates: no peg or disk comes near the limit.
    Number(u32),
    /// A lone letter, as its place in the alphabet from 0.
    Letter(u32),
    Word(Word),
    Open(Bracket),
    Close(Bracket),
    /// A comma or a semicolon.
    Separator,
    /// `|`, as in a Markdown table.
    Bar,
    Colon,
    FullStop,
    Equals,
    Arrow,
    Bullet,
    Fence,
    /// The mark that starts a comment, without the comment.
    Comment,
    Newline,
    Other,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Bracket {
    Square,
    Round,
    Curly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub(super) enum Word {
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

/// A place in UTF-8 text. Copy it to try a rule, and copy it back if the rule fits.
#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    text: &'a [u8],
    /// Where the last token starts and ends.
    pub start: usize,
    pub end: usize,
    /// How many line breaks have been passed.
    pub newlines: u32,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a [u8]) -> Tokens<'a> {
        Tokens { text, start: 0, end: 0, newlines: 0 }
    }

    /// The last token as it is written.
    pub fn spelling(&self) -> &'a [u8] {
        &self.text[self.start..self.end]
    }

    /// Whether a quote stands right before the last token.
    pub fn is_quoted(&self) -> bool {
        matches!(self.text[..self.start], [.., b'"' | b'\''])
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.end..]
    }

    // The tokens of a list of triples are told apart here. Inlined, each call site has branches of
    // its own, which predict well on a regular list, and `self` can stay in registers.
    #[inline(always)]
    pub fn next(&mut self) -> Token {
        loop {
            self.start = self.end;
            let Some(&byte) = self.text.get(self.end) else { return Token::End };
            self.end += 1;
            let token = match byte {
                b' ' | b'\t' | b'"' | b'\'' | b'*' | b'_' => continue,
                b'0'..=b'9' if !self.rest().first().is_some_and(|&next| is_in_word(next)) => {
                    Token::Number(u32::from(byte - b'0'))
                }
                b',' | b';' => Token::Separator,
                b'[' => Token::Open(Bracket::Square),
                b']' => Token::Close(Bracket::Square),
                b'\n' => Token::Newline,
                _ => {
                    let (token, len) = less_common(&self.text[self.start..]);
                    self.end = self.start + len;
                    let Some(token) = token else { continue };
                    token
                }
            };
            self.newlines += u32::from(matches!(token, Token::Newline));
            return token;
        }
    }

    /// The next token that is not a line break or in a comment.
    #[inline(always)]
    pub fn next_across_lines(&mut self) -> Token {
        loop {
            match self.next() {
                Token::Newline => {}
                Token::Comment => self.skip_rest_of_line(),
                token => return token,
            }
        }
    }

    pub fn peek(mut self) -> Token {
        self.next()
    }

    /// Takes what `rule` reads, or nothing if it does not fit.
    #[inline(always)]
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Tokens<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = rule(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    /// The `.0` with which spreadsheets and data frames write a whole number. Only cells and
    /// brackets call this: at the start of a line, `1.0 -> 2` is step 1.
    #[inline(always)]
    pub fn skip_zero_fraction(&mut self) {
        if let [b'.', fraction @ ..] = self.rest()
            && let digits @ 1.. = leading(fraction, |byte| byte.is_ascii_digit())
            && digits == leading(fraction, |byte| byte == b'0')
        {
            self.end += 1 + digits;
        }
    }

    #[inline(always)]
    pub fn skip_rest_of_line(&mut self) {
        self.end += leading(self.rest(), |byte| !is_line_break(byte));
    }
}

/// The token that `text` starts with, or `None` for a blank, and its length.
fn less_common(text: &[u8]) -> (Option<Token>, usize) {
    let token = match text[0] {
        byte if is_in_word(byte) => return word(text),
        b'(' => Token::Open(Bracket::Round),
        b')' => Token::Close(Bracket::Round),
        b'{' => Token::Open(Bracket::Curly),
        b'}' => Token::Close(Bracket::Curly),
        b':' => Token::Colon,
        b'|' => Token::Bar,
        b'+' | b'>' => Token::Bullet,
        b'#' => Token::Comment,
        b'\r' => return (Some(Token::Newline), if text.starts_with(b"\r\n") { 2 } else { 1 }),
        b'-' | b'=' | b'.' | b'/' | b'`' | b'~' => return repeated_mark(text),
        0x1B => return terminal_colour(text),
        0x80.. => return symbol(text),
        _ => Token::Other,
    };
    (Some(token), 1)
}

fn repeated_mark(text: &[u8]) -> (Option<Token>, usize) {
    let len = leading(text, |byte| byte == text[0]);
    let token = match (text[0], len) {
        (b'-' | b'=', _) if text.get(len) == Some(&b'>') => return (Some(Token::Arrow), len + 1),
        (b'-', 1) => Token::Bullet,
        (b'=', 1) => Token::Equals,
        (b'.', 1) => Token::FullStop,
        (b'/', 2..) => Token::Comment,
        (b'`', 3..) | (b'~', 3) => Token::Fence,
        (b'`', _) => return (None, len),
        _ => Token::Other,
    };
    (Some(token), len)
}

/// A code such as `ESC[1;32m`, which a program's saved output may hold, is blank.
fn terminal_colour(text: &[u8]) -> (Option<Token>, usize) {
    let parameters = text[1..]
        .strip_prefix(b"[")
        .map(|rest| leading(rest, |byte| matches!(byte, b'0'..=b'9' | b';')));
    match parameters {
        Some(len) if text.get(2 + len) == Some(&b'm') => (None, 3 + len),
        _ => (Some(Token::Other), 1),
    }
}

fn symbol(text: &[u8]) -> (Option<Token>, usize) {
    let len = 1 + leading(&text[1..], is_continuation);
    let token = match str::from_utf8(&text[..len]).unwrap_or_default() {
        "\u{a0}" | "\u{2009}" | "\u{200b}" | "\u{202f}" | "\u{fe0f}" | "\u{feff}" | "“" | "”"
        | "‘" | "’" => None,
        "→" | "⟶" | "⇒" | "➔" | "➜" | "➡" => Some(Token::Arrow),
        "•" | "·" | "–" | "—" => Some(Token::Bullet),
        _ => Some(Token::Other),
    };
    (token, len)
}

/// Letters and digits stick together, so that lines joined as in `to B2:from` spell no peg.
fn word(text: &[u8]) -> (Option<Token>, usize) {
    let len = leading(text, |byte| is_in_word(byte) || is_continuation(byte));
    // Underscores at the end are emphasis.
    let len = text[..len].iter().rposition(|&byte| byte != b'_').map_or(len, |last| last + 1);
    let append = |number: u32, digit: &u8| {
        digit
            .is_ascii_digit()
            .then(|| number.saturating_mul(10).saturating_add(u32::from(digit - b'0')))
    };
    let token = match &text[..len] {
        [letter] if letter.is_ascii_alphabetic() => {
            Token::Letter(u32::from(letter.to_ascii_uppercase() - b'A'))
        }
        word => word
            .iter()
            .try_fold(0, append)
            .map_or_else(|| Token::Word(keyword(word)), Token::Number),
    };
    (Some(token), len)
}

fn leading(text: &[u8], counts: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !counts(byte)).unwrap_or(text.len())
}

/// What a cell or a member holds: its one token, after any word for what it is (`peg A`, `disk 1`).
/// That is `End` if it is blank, and `Other` if it holds more.
pub(super) fn lone_value(text: &[u8]) -> Token {
    let mut tokens = Tokens::new(text);
    let value = match tokens.next_across_lines() {
        Token::Word(Word::Peg | Word::Disk) if tokens.peek() != Token::End => tokens.next(),
        token => token,
    };
    tokens.skip_zero_fraction();
    if tokens.next_across_lines() == Token::End { value } else { Token::Other }
}

fn keyword(word: &[u8]) -> Word {
    let is = |keyword: &str| word.eq_ignore_ascii_case(keyword.as_bytes());
    match word.len() {
        2 if is("to") => Word::To,
        3 if is("peg") || is("rod") => Word::Peg,
        3 if is("the") || is("top") => Word::The,
        3 if is("and") => Word::Then,
        4 if is("from") => Word::From,
        4 if is("disk") || is("disc") => Word::Disk,
        4 if is("move") => Word::Move,
        4 if is("step") => Word::Step,
        4 if is("onto") => Word::To,
        4 if is("pole") => Word::Peg,
        4 if is("then") => Word::Then,
        5 if is("moved") => Word::Move,
        5 if is("moves") => Word::Moves,
        5 if is("tower") => Word::Peg,
        _ => Word::Unknown,
    }
}

pub(super) fn is_line_break(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The upper range starts the two-byte letters: accented Latin, Greek, Cyrillic and more.
fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | 0xC3..=0xDF)
}

fn is_continuation(byte: u8) -> bool {
    matches!(byte, 0x80..=0xBF)
}
