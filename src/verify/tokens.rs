//! Bytes to tokens.
//!
//! Spaces, quotes and Markdown emphasis are all blank, so no later rule has to mention them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Saturates: no peg or disk comes near the limit.
    Number(u32),
    /// A lone letter, as its place in the alphabet from 0.
    Letter(u8),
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
pub(super) enum Bracket {
    Square,
    Round,
    Curly,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.end..]
    }

    // Inlined, each call site gets branches of its own, which predict well on a regular list.
    #[inline(always)]
    pub fn next(&mut self) -> Token {
        loop {
            self.start = self.end;
            let Some(&byte) = self.text.get(self.end) else { return Token::End };
            self.end += 1;
            return match byte {
                b' ' | b'\t' | b'"' | b'\'' | b'*' => continue,
                b'0'..=b'9' if !self.word_goes_on() => Token::Number(u32::from(byte - b'0')),
                b',' | b';' => Token::Separator,
                b'[' => Token::Open(Bracket::Square),
                b']' => Token::Close(Bracket::Square),
                b'\n' => {
                    self.newlines += 1;
                    Token::Newline
                }
                _ => match self.less_common(byte) {
                    Some(token) => token,
                    None => continue,
                },
            };
        }
    }

    /// The next token that is not a line break or in a comment.
    #[inline(always)]
    pub fn next_across_lines(&mut self) -> Token {
        loop {
            match self.next() {
                Token::Newline => {}
                Token::Comment => self.skip_while(|byte| !is_line_break(byte)),
                token => return token,
            }
        }
    }

    pub fn peek(mut self) -> Token {
        self.next()
    }

    /// Takes the next token if it is `expected`.
    pub fn eat(&mut self, expected: Token) -> bool {
        self.attempt(|tokens| (tokens.next() == expected).then_some(())).is_some()
    }

    /// Takes what `rule` reads, or nothing if it does not fit.
    #[inline(always)]
    pub fn attempt<T>(&mut self, rule: impl FnOnce(&mut Tokens<'a>) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = rule(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    pub fn skip_while(&mut self, mut skips: impl FnMut(u8) -> bool) {
        self.end += self.rest().iter().take_while(|&&byte| skips(byte)).count();
    }

    /// The token that `byte` starts, or `None` for a blank.
    fn less_common(&mut self, byte: u8) -> Option<Token> {
        Some(match byte {
            b'(' => Token::Open(Bracket::Round),
            b')' => Token::Close(Bracket::Round),
            b'{' => Token::Open(Bracket::Curly),
            b'}' => Token::Close(Bracket::Curly),
            b':' => Token::Colon,
            b'|' => Token::Bar,
            b'+' | b'>' => Token::Bullet,
            b'#' => Token::Comment,
            b'\r' => {
                self.end += usize::from(self.rest().starts_with(b"\n"));
                self.newlines += 1;
                Token::Newline
            }
            b'-' | b'=' | b'.' | b'/' | b'`' | b'~' => return self.repeated(byte),
            _ if is_in_word(byte) => self.word(),
            0x80.. => return self.symbol(),
            _ => Token::Other,
        })
    }

    fn repeated(&mut self, mark: u8) -> Option<Token> {
        self.skip_while(|byte| byte == mark);
        Some(match (mark, self.spelling().len()) {
            (b'-' | b'=', _) if self.rest().starts_with(b">") => {
                self.end += 1;
                Token::Arrow
            }
            (b'-', 1) => Token::Bullet,
            (b'=', 1) => Token::Equals,
            (b'.', 1) => Token::FullStop,
            (b'/', 2..) => Token::Comment,
            (b'`' | b'~', 3..) => Token::Fence,
            (b'`', _) => return None,
            _ => Token::Other,
        })
    }

    fn symbol(&mut self) -> Option<Token> {
        self.skip_while(is_continuation);
        Some(match str::from_utf8(self.spelling()).unwrap_or_default() {
            "\u{a0}" | "\u{2009}" | "\u{200b}" | "\u{202f}" | "\u{feff}" | "“" | "”" | "‘"
            | "’" => return None,
            "→" | "⟶" | "⇒" | "➔" | "➜" | "➡" => Token::Arrow,
            "•" | "·" | "–" | "—" => Token::Bullet,
            _ => Token::Other,
        })
    }

    #[inline(always)]
    fn word_goes_on(&self) -> bool {
        self.text.get(self.end).is_some_and(|&byte| is_in_word(byte))
    }

    /// Letters and digits stick together, so that lines joined as in `to B2:from` spell no peg.
    fn word(&mut self) -> Token {
        self.skip_while(|byte| is_in_word(byte) || is_continuation(byte));
        match self.spelling() {
            [letter] if letter.is_ascii_alphabetic() => {
                Token::Letter(letter.to_ascii_uppercase() - b'A')
            }
            digits if digits.iter().all(u8::is_ascii_digit) => {
                Token::Number(digits.iter().fold(0u32, |number, digit| {
                    number.saturating_mul(10).saturating_add(u32::from(digit - b'0'))
                }))
            }
            word => Token::Word(keyword(word)),
        }
    }
}

/// What a cell or a member holds: its one token, after any word for what it is (`peg A`, `disk 1`).
/// That is `End` if it is blank, and `Other` if it holds more.
pub(super) fn lone_value(text: &[u8]) -> Token {
    let mut tokens = Tokens::new(text);
    let value = match tokens.next_across_lines() {
        Token::Word(Word::Peg | Word::Disk) if tokens.peek() != Token::End => tokens.next(),
        token => token,
    };
    if tokens.next_across_lines() == Token::End { value } else { Token::Other }
}

fn keyword(word: &[u8]) -> Word {
    let mut buffer = [0; 5];
    let Some(lower_case) = buffer.get_mut(..word.len()) else { return Word::Unknown };
    lower_case.iter_mut().zip(word).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
    match &*lower_case {
        b"move" | b"moved" => Word::Move,
        b"moves" => Word::Moves,
        b"step" => Word::Step,
        b"disk" | b"disc" => Word::Disk,
        b"peg" | b"rod" | b"tower" | b"pole" => Word::Peg,
        b"from" => Word::From,
        b"to" | b"onto" => Word::To,
        b"the" | b"top" => Word::The,
        b"then" | b"and" => Word::Then,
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
