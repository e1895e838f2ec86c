//! A line as words, numbers and symbols. White space, quotes and emphasis are left out.

use logos::{Lexer, Logos};

use super::pegs::{Label, Pegs};
use super::vocabulary::kind_of;

#[derive(Clone, Copy, Debug)]
pub(in crate::verify) struct Token<'a> {
    pub kind: Kind,
    /// The peg that it may stand for. It is kept apart from `kind`, since a peg may be named `to`.
    pub label: Option<Label>,
    pub text: &'a str,
    /// The byte of the line at which it starts.
    pub start: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::verify) enum Kind {
    From,
    To,
    /// As `To`, but only after a `From`, since "disk 1 is on C" moves nothing.
    Onto,
    /// As `From`, but only as the name of a member or a column.
    Source,
    /// As `To`, in the same places.
    Target,
    Disk,
    /// Several disks.
    Disks,
    /// Names a disk by its size.
    Size,
    /// Stands beside a peg's label: "peg A", "the left rod".
    Title,
    /// A `Title` beside a label, and else several disks: "tower A", "move the tower".
    Pile,
    Move,
    /// Says where something is.
    State,
    Step,
    Steps,
    /// Adds nothing: "the", "then", "finally".
    Filler,
    Not,
    And,
    Or,
    /// Any other word.
    Word,
    Letter,
    Number(u64),
    Arrow,
    BackArrow,
    /// `~~`, which strikes text out.
    Strike,
    /// Any other character.
    Symbol(char),
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn touches(&self, next: &Token) -> bool {
        self.end() == next.start
    }

    pub fn number(&self) -> Option<u64> {
        match self.kind {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it is made of letters.
    pub fn is_word(&self) -> bool {
        use Kind::{Arrow, BackArrow, Number, Strike, Symbol};
        !matches!(
            self.kind,
            Number(_) | Arrow | BackArrow | Strike | Symbol(_)
        )
    }

    pub fn is_title(&self) -> bool {
        matches!(self.kind, Kind::Title | Kind::Pile)
    }

    pub fn is_symbol(&self, symbols: &str) -> bool {
        matches!(self.kind, Kind::Symbol(symbol) if symbols.contains(symbol))
    }
}

#[derive(Logos, Clone, Copy)]
#[logos(skip r#"[\s"'“”‘’*_$`\u{200b}\u{20e3}\u{fe0f}\u{feff}]"#)]
// Typesetting in LaTeX and in HTML.
#[logos(skip r#"\\(text|textbf|quad|left|right|[(),;" ])?"#)]
#[logos(skip r"</?(b|i|em|strong|code|p|br|li|tr|td)>")]
enum Lexeme {
    /// A capital after a small letter starts a new word, as in `fromPeg`. Chinese, Japanese and
    /// Korean put no space around a peg, so each of their characters is a word. Scripts are given
    /// as ranges, since Unicode's own classes make the lexer slow to compile.
    #[regex(
        r"[A-Z]+|[A-Z]*[a-z\u{c0}-\u{1fff}--\s]+|[\u{3040}-\u{d7ff}]",
        priority = 1
    )]
    // The `s` of "let's" is no peg.
    #[regex("([A-Za-z][a-z]+|I)['’](s|t|d|m)")]
    Word,
    #[regex("[a-zA-Z]", priority = 2)]
    Letter,
    #[regex("[0-9]+", number)]
    Number(u64),
    #[regex(r"[-=—–─]*>+|[→⟶⇒⟹↦⇨\u{2794}-\u{27be}]|\\((?i:(long)?rightarrow)|to|mapsto)")]
    Arrow,
    #[regex(r"<[-=—–─]+|[←⟵⇐]|\\((?i:(long)?leftarrow)|gets)")]
    BackArrow,
    #[token("~~")]
    Strike,
    /// Any other character, or a rule that is drawn with one.
    #[regex(".|[-=—–─]+|##+", |lexer| lexer.slice().chars().next(), priority = 0)]
    #[token("：", |_| ':')]
    #[token("？", |_| '?')]
    #[token("，", |_| ',')]
    // A line break within a JSON string that was not taken apart.
    #[token(r"\n", |_| ';')]
    Symbol(char),
}

/// A spreadsheet may write a whole number in a cell as `2.0`.
fn number(lexer: &mut Lexer<Lexeme>) -> u64 {
    let value = lexer.slice().parse().unwrap_or(u64::MAX);

    if let Some(zeros) = lexer.remainder().strip_prefix(".0") {
        let rest = zeros.trim_start_matches('0');
        let ends_cell = rest.is_empty() || rest.starts_with([',', ';', ']', ')', '}', '\t']);
        if ends_cell {
            lexer.bump(lexer.remainder().len() - rest.len());
        }
    }
    value
}

pub(in crate::verify) fn tokens<'a>(line: &'a str, pegs: &Pegs) -> Vec<Token<'a>> {
    let mut tokens = Vec::with_capacity(16);
    let mut lexer = Lexeme::lexer(line);

    // Asterisks only set the type, but one that begins the line tells it from other lines.
    let start = line.len() - line.trim_start().len();
    if line[start..].starts_with('*') {
        tokens.push(Token {
            kind: Kind::Symbol('*'),
            label: None,
            text: "*",
            start,
        });
    }

    while let Some(lexeme) = lexer.next() {
        let mut token = plain_token(lexeme.unwrap_or(Lexeme::Word), &lexer);
        if let Some((label, len)) = name_at(&lexer, pegs) {
            token.label = Some(label);
            if len > token.text.len() {
                lexer.bump(len - token.text.len());
                token.text = lexer.slice();
                token.kind = Kind::Word;
            }
        }
        tokens.push(token);
    }
    tokens
}

fn plain_token<'a>(lexeme: Lexeme, lexer: &Lexer<'a, Lexeme>) -> Token<'a> {
    let text = lexer.slice();
    let kind = match lexeme {
        Lexeme::Word => kind_of(text),
        Lexeme::Letter => Kind::Letter,
        Lexeme::Number(number) => Kind::Number(number),
        Lexeme::Arrow => Kind::Arrow,
        Lexeme::BackArrow => Kind::BackArrow,
        Lexeme::Strike => Kind::Strike,
        Lexeme::Symbol(symbol) => Kind::Symbol(symbol),
    };
    let label = match kind {
        Kind::Letter => text.bytes().next().map(Label::letter),
        Kind::Number(number) => Some(Label::number(number)),
        _ => None,
    };
    Token {
        kind,
        label,
        text,
        start: lexer.span().start,
    }
}

/// The longest name that starts at the lexer's token and ends where a token does, and its length.
/// So `Far Left` is one peg, and `leftmost` is not the peg `left`.
fn name_at(lexer: &Lexer<Lexeme>, pegs: &Pegs) -> Option<(Label, usize)> {
    let text = &lexer.source()[lexer.span().start..];
    let ends_with_token = |&(_, len): &(Label, usize)| {
        let mut ends = Lexeme::lexer(text).spanned().map(|(_, span)| span.end);
        ends.find(|&end| end >= len) == Some(len)
    };
    pegs.names_starting(text)
        .filter(ends_with_token)
        .max_by_key(|&(_, len)| len)
}
