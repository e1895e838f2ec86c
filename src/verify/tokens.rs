//! Text to words, numbers and marks. White space, quotes and Markdown's emphasis are left out.

use std::ops::Range;

use logos::{Lexer, Logos};

#[derive(Logos, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[logos(skip r#"[\s--\r\n]|["'“”‘’*_$\u{200b}\u{fe0f}\u{feff}]"#)]
#[logos(skip r"\\(text|textbf|quad|left|right|[(),;])?")]
pub(super) enum Token {
    /// A capital after a small letter starts a new word, as in `fromPeg`. Chinese, Japanese and
    /// Korean put no space around a peg, so each of their characters is a word. Scripts are given as
    /// ranges, since Unicode's own classes make the lexer slow to compile.
    #[regex(
        r"[A-Z]+|[A-Z]*[a-z\u{c0}-\u{1fff}--\s]+|[\u{3040}-\u{d7ff}]",
        priority = 1
    )]
    // Text that is struck out, an escape, part of a longer name, and a spreadsheet's error.
    #[regex(r"~~|\\[a-zA-Z]|_moves|#[A-Z/0]{3,5}[!?]|#N/A")]
    Word,
    /// In other languages too, since it tells which way a learned wording moves.
    #[regex("(?i)from|off|von|vom|van|de|desde|depuis|da|dari|с|из|从|從")]
    From,
    #[regex("(?i)to|onto|into")]
    To,
    /// As `From`, but only as the name of a column or a member.
    #[regex("(?i)source|src|origin|from(peg|rod|tower)")]
    Source,
    #[regex("(?i)target|destination|dest|dst|to(peg|rod|tower)")]
    Target,
    #[regex("(?i)dis[ck]|ring|plate|disco|disque|scheibe|schijf|диск")]
    Disk,
    /// May stand before a peg.
    #[regex("(?i)the|peg|rod|tower|pole|stack")]
    Title,
    #[regex("(?i)move|moved|moving|step")]
    Move,
    #[regex("(?i)moves")]
    Moves,
    /// May stand before a move, and adds nothing to it.
    #[regex("(?i)top|small(est)?|medium|large(st)?|then|and|next|now|first|finally")]
    #[regex("with|st|nd|rd|th")]
    Filler,
    #[regex("(?i)dis[ck]s|rings")]
    Disks,
    /// Suggests that a line is about a whole tower, or is code.
    #[regex("(?i)all|hanoi|return")]
    Many,
    #[regex("[a-zA-Z]", |lexer| lexer.slice().as_bytes()[0])]
    Letter(u8),
    #[regex("[0-9]+", number)]
    Number(u32),
    #[regex(r"[-=—–─]*>+|[→⟶⇒⟹↦⇨\u{2794}-\u{27be}]|\\((?i:(long)?rightarrow)|to|mapsto)")]
    Arrow,
    #[regex(r"<[-=—–─]+|[←⟵⇐]|\\((?i:(long)?leftarrow)|gets)")]
    BackArrow,
    #[regex(r"\.\.\.+|[…⋮⋯]|\\[lcv]?dots")]
    Ellipsis,
    #[regex("```+|~~~+")]
    Fence,
    #[regex("#|//")]
    Comment,
    #[regex("(?i)<(think|thinking|reasoning)>")]
    OpenThinking,
    #[regex("(?i)</(think|thinking|reasoning)>")]
    CloseThinking,
    #[regex("(?i)<(answer|final_answer|result|solution)>")]
    OpenAnswer,
    #[regex("(?i)</(answer|final_answer|result|solution)>")]
    CloseAnswer,
    #[regex("(?i)final[ _]answer")]
    FinalAnswer,
    #[token(r"\boxed")]
    Boxed,
    #[regex(r#"(?i)moves *=|["']moves["'] *:"#)]
    MovesLabel,
    #[regex(r"\r\n?|\n")]
    Newline,
    /// Any other character, or a rule that is drawn with one.
    #[regex(".|[-=—–─]+|##+|://", |lexer| lexer.slice().chars().next(), priority = 0)]
    #[token("：", |_| ':')]
    #[token("？", |_| '?')]
    Mark(char),
}

impl Token {
    /// Whether it is made of letters. Those kinds are declared first.
    pub fn is_word(self) -> bool {
        self < Token::Number(0)
    }
}

/// A spreadsheet may write a whole number in a cell as `2.0`.
fn number(lexer: &mut Lexer<Token>) -> u32 {
    let value = lexer.slice().parse().unwrap_or(u32::MAX);
    if let Some(rest) = lexer
        .remainder()
        .strip_prefix(".0")
        .map(|it| it.trim_start_matches('0'))
        && rest
            .chars()
            .next()
            .is_none_or(|next| ",;])}\t\r\n".contains(next))
    {
        lexer.bump(lexer.remainder().len() - rest.len());
    }
    value
}

/// The tokens of a text, which always end in a `Newline`.
pub(super) struct Tokens<'a> {
    pub text: &'a str,
    pub all: Vec<Token>,
    pub spans: Vec<Range<usize>>,
}

impl<'a> Tokens<'a> {
    pub fn of(text: &'a str) -> Tokens<'a> {
        let found = Token::lexer(text)
            .spanned()
            .map(|(it, span)| (it.unwrap_or(Token::Word), span));
        let (all, spans) = found
            .chain([(Token::Newline, text.len()..text.len())])
            .unzip();
        Tokens { text, all, spans }
    }

    pub fn from(&self, at: usize) -> &[Token] {
        self.all.get(at..).unwrap_or_default()
    }

    pub fn phrase(&self, Range { start, end }: Range<usize>) -> Phrase<'_> {
        Phrase {
            tokens: self,
            start,
            end,
        }
    }

    pub fn text_of(&self, at: usize) -> &'a str {
        self.spans
            .get(at)
            .map_or("", |span| &self.text[span.clone()])
    }

    /// The first token from `at` on that starts at `byte` or later.
    pub fn at_byte(&self, at: usize, byte: usize) -> usize {
        at + self.spans[at..]
            .iter()
            .take_while(|span| span.start < byte)
            .count()
    }

    /// Where the token before `at` ends.
    pub fn end_before(&self, at: usize) -> usize {
        at.checked_sub(1)
            .map_or(0, |previous| self.spans[previous].end)
    }

    pub fn touches_previous(&self, at: usize) -> bool {
        self.end_before(at) == self.spans[at].start
    }
}

/// Some consecutive tokens, such as a line.
#[derive(Clone, Copy)]
pub(super) struct Phrase<'a> {
    pub tokens: &'a Tokens<'a>,
    pub start: usize,
    pub end: usize,
}

impl<'a> Phrase<'a> {
    pub fn all(self) -> &'a [Token] {
        &self.tokens.all[self.start..self.end]
    }
}
