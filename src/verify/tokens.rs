//! Text to words, numbers and marks. White space, quotes and Markdown's emphasis are left out.

use std::ops::Range;

use crate::letter_case::is_same;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Token {
    Number(u32),
    Letter(u8),
    Word(Meaning),
    Mark(char),
    Arrow,
    BackArrow,
    Ellipsis,
    Fence,
    Comment,
    Boxed,
    Open(Tag),
    Close(Tag),
    Newline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Meaning {
    From,
    To,
    /// As `From`, but only as the name of a column or a member.
    Source,
    Target,
    Disk,
    Peg,
    Move,
    Moves,
    /// May stand before a move, and adds nothing to it.
    Filler,
    /// Shows that the line is about more than one disk.
    Many,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Tag {
    Thinking,
    Answer,
}

fn meaning(word: &str) -> Meaning {
    match word.to_ascii_lowercase().as_str() {
        "from" => Meaning::From,
        "to" | "onto" | "into" => Meaning::To,
        "source" | "src" | "origin" => Meaning::Source,
        "target" | "destination" | "dest" | "dst" => Meaning::Target,
        "disk" | "disc" => Meaning::Disk,
        "peg" | "rod" | "tower" | "pole" | "stack" => Meaning::Peg,
        "move" | "moved" | "moving" | "step" => Meaning::Move,
        "moves" => Meaning::Moves,
        "the" | "top" | "smallest" | "small" | "medium" | "large" | "largest" | "then" | "and"
        | "next" | "now" | "first" | "finally" | "st" | "nd" | "rd" | "th" => Meaning::Filler,
        "disks" | "discs" | "rings" | "all" | "hanoi" | "return" => Meaning::Many,
        _ => Meaning::Other,
    }
}

/// The tokens of a text, which always end in a `Newline`.
pub(super) struct Tokens<'a> {
    pub text: &'a str,
    pub all: Vec<Token>,
    pub spans: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Tokens<'a> {
        let (mut all, mut spans, mut start) = (Vec::new(), Vec::new(), 0);
        while let Some(first) = text[start..].chars().next() {
            let (token, len) = first_token(&text[start..], first, all.last());
            if let Some(token) = token {
                all.push(token);
                spans.push(start..start + len);
            }
            start += len;
        }
        all.push(Token::Newline);
        spans.push(start..start);
        Tokens { text, all, spans }
    }

    pub fn from(&self, at: usize) -> &[Token] {
        self.all.get(at..).unwrap_or_default()
    }

    pub fn text_of(&self, at: usize) -> &'a str {
        self.spans.get(at).map_or("", |span| &self.text[span.clone()])
    }

    pub fn is_word(&self, at: usize, word: &str) -> bool {
        is_same(self.text_of(at), word)
    }

    /// The first token that starts at `byte` or later.
    pub fn at_byte(&self, byte: usize) -> usize {
        self.spans.partition_point(|span| span.start < byte)
    }

    pub fn touches_previous(&self, at: usize) -> bool {
        at > 0 && self.spans[at - 1].end == self.spans[at].start
    }
}

/// The length of the characters at the start of `text` that are `wanted`.
pub(super) fn run(text: &str, wanted: impl Fn(char) -> bool) -> usize {
    text.find(|character| !wanted(character)).unwrap_or(text.len())
}

/// Chinese, Japanese and Korean put no space around a peg, so each character is a word.
pub(super) fn joins_a_word(character: char) -> bool {
    let stands_alone = matches!(character, '\u{2e80}'..='\u{d7ff}');
    character.is_alphabetic() && !stands_alone || matches!(character, '\u{300}'..='\u{36f}')
}

fn first_token(text: &str, first: char, previous: Option<&Token>) -> (Option<Token>, usize) {
    let rest = &text[first.len_utf8()..];
    let follows_word = matches!(previous, Some(Token::Word(_)));
    let (token, len) = match first {
        '0'..='9' => number(text),
        '[' | ']' | ',' => (Token::Mark(first), 1),
        '\r' if rest.starts_with('\n') => (Token::Newline, 2),
        '\n' | '\r' | '\u{85}' | '\u{2028}' => (Token::Newline, first.len_utf8()),
        '`' | '~' if text.starts_with("```") || text.starts_with("~~~") => {
            (Token::Fence, run(text, |next| next == first))
        }
        // What is struck out must not be taken for a move.
        '~' if rest.starts_with('~') => (Token::Word(Meaning::Other), 2),
        '#' if !follows_word && rest.chars().next().is_none_or(char::is_whitespace) => {
            // A heading is no comment.
            (
                if previous == Some(&Token::Mark('#')) {
                    Token::Word(Meaning::Other)
                } else {
                    Token::Comment
                },
                1,
            )
        }
        '/' if rest.starts_with('/') && previous != Some(&Token::Mark(':')) => (Token::Comment, 2),
        '.' if rest.starts_with("..") => (Token::Ellipsis, run(text, |next| next == '.')),
        '…' | '⋮' | '⋯' => (Token::Ellipsis, first.len_utf8()),
        '\\' => return escape(rest),
        '<' => tag_or_arrow(text),
        '←' | '⟵' | '⇐' => (Token::BackArrow, first.len_utf8()),
        '→' | '⟶' | '⇒' | '⟹' | '↦' | '⇨' | '\u{2794}'..='\u{27be}' => {
            (Token::Arrow, first.len_utf8())
        }
        '-' | '=' | '—' | '–' | '─' | '>' => {
            let shaft = run(text, is_shaft);
            match run(&text[shaft..], |next| next == '>') {
                0 => (Token::Mark(first), shaft),
                head => (Token::Arrow, shaft + head),
            }
        }
        '"' | '\'' | '“' | '”' | '‘' | '’' | '*' | '_' | '$' | '\u{200b}' | '\u{fe0f}'
        | '\u{feff}' => {
            return (None, first.len_utf8());
        }
        _ if first.is_whitespace() => return (None, first.len_utf8()),
        _ if joins_a_word(first) => word(text),
        _ if first.is_alphabetic() => (Token::Word(Meaning::Other), first.len_utf8()),
        '：' => (Token::Mark(':'), 3),
        '？' => (Token::Mark('?'), 3),
        _ => (Token::Mark(first), first.len_utf8()),
    };
    (Some(token), len)
}

fn is_shaft(character: char) -> bool {
    matches!(character, '-' | '=' | '—' | '–' | '─')
}

/// A spreadsheet may write a whole number in a cell as `2.0`.
fn number(text: &str) -> (Token, usize) {
    let digits = run(text, |next| next.is_ascii_digit());
    let decimals = text[digits..].strip_prefix(".0").map(|rest| rest.trim_start_matches('0'));
    let rest =
        decimals.filter(|rest| rest.chars().next().is_none_or(|next| ",;])}\t\r\n".contains(next)));
    let len = rest.map_or(digits, |rest| text.len() - rest.len());
    (Token::Number(text[..digits].parse().unwrap_or(u32::MAX)), len)
}

/// A capital after a small letter starts a new word, as in `fromPeg`.
fn word(text: &str) -> (Token, usize) {
    let capitals = run(text, char::is_uppercase);
    let len = capitals + run(&text[capitals..], |next| joins_a_word(next) && !next.is_uppercase());
    match text.as_bytes()[..len] {
        [letter] => (Token::Letter(letter), 1),
        _ => (Token::Word(meaning(&text[..len])), len),
    }
}

fn tag_or_arrow(text: &str) -> (Token, usize) {
    let name = text[1..].strip_prefix('/').unwrap_or(&text[1..]);
    let (name, rest) = name.split_at(run(name, |next| next.is_ascii_alphabetic() || next == '_'));
    let tag = match name.to_ascii_lowercase().as_str() {
        "think" | "thinking" | "reasoning" => Some(Tag::Thinking),
        "answer" | "final_answer" | "result" | "solution" => Some(Tag::Answer),
        _ => None,
    };
    match (tag.filter(|_| rest.starts_with('>')), run(&text[1..], is_shaft)) {
        (Some(tag), _) if text.starts_with("</") => (Token::Close(tag), name.len() + 3),
        (Some(tag), _) => (Token::Open(tag), name.len() + 2),
        (None, 0) => (Token::Mark('<'), 1),
        (None, shaft) => (Token::BackArrow, 1 + shaft),
    }
}

/// What a backslash and `rest` start with, in LaTeX or in a string that was not decoded.
fn escape(rest: &str) -> (Option<Token>, usize) {
    let command = &rest[..run(rest, |next| next.is_ascii_alphabetic())];
    let token = match command.to_ascii_lowercase().as_str() {
        "" => return (None, 1 + usize::from(rest.starts_with(['(', ')', ',', ';']))),
        "to" | "rightarrow" | "longrightarrow" | "mapsto" => Some(Token::Arrow),
        "gets" | "leftarrow" | "longleftarrow" => Some(Token::BackArrow),
        "dots" | "ldots" | "cdots" | "vdots" => Some(Token::Ellipsis),
        "boxed" => Some(Token::Boxed),
        "text" | "quad" | "left" | "right" => None,
        // Only one letter is taken, so that a move after a stray `\n` is still noticed.
        _ => return (Some(Token::Word(Meaning::Other)), 2),
    };
    (token, 1 + command.len())
}
