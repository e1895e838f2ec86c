//! The signs of a reply's layout within one line.

use std::ops::Range;

use logos::Logos;

use super::Mark;
use super::breaks::prefix;
use crate::verify::grammar::Wording;

/// `<answer>…</answer>` holds the final answer.
const ANSWER_TAGS: &[&str] = &["answer", "final_answer", "result", "solution"];

/// `<think>…</think>` holds what is no answer.
const THINKING_TAGS: &[&str] = &["think", "thinking", "reasoning"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sign {
    OpenAnswer,
    CloseAnswer,
    FinalAnswer,
    /// `\boxed` or `moves =`: the brackets that follow have this mark.
    BeforeBrackets(Mark),
    OpenBracket,
    CloseBracket,
    OpenThinking,
    CloseThinking,
    Fence,
    Ellipsis,
    /// A comment or a quotation, which is not read.
    Dropped,
}

/// What may be a sign, depending on what stands around it.
#[derive(Logos, Clone, Copy, PartialEq)]
enum Candidate {
    #[regex("</?[a-zA-Z_]{1,20}>")]
    Tag,
    #[regex("(?i)final[ _]answer")]
    FinalAnswer,
    #[token(r"\boxed")]
    Boxed,
    #[regex(r#"(?i)moves ?=|["']moves["'] ?:"#)]
    MovesLabel,
    #[regex(r"[\[{]")]
    OpenBracket,
    #[regex(r"[\]}]")]
    CloseBracket,
    /// With the name of a language, if one follows.
    #[regex("(```+|~~~+)[a-z]*")]
    Fence,
    #[regex(r"\.\.\.+|[…⋮⋯]|\\[lcv]?dots")]
    Dots,
    #[regex("#+|//")]
    Hash,
    #[token("`")]
    Backtick,
}

/// The signs in `line`, in order, each with the bytes that it takes.
pub(super) fn signs(line: &str) -> Vec<(Sign, Range<usize>)> {
    let mut signs = Vec::new();
    let mut lexer = Candidate::lexer(line);

    while let Some(candidate) = lexer.next() {
        let Ok(candidate) = candidate else { continue };
        let before = &line[..lexer.span().start];
        let after = lexer.remainder();

        let sign = match candidate {
            Candidate::Tag if before.ends_with('`') && after.starts_with('`') => None,
            Candidate::Tag => tag(lexer.slice()),
            Candidate::FinalAnswer => Some(Sign::FinalAnswer),
            Candidate::Boxed => Some(Sign::BeforeBrackets(Mark::Final)),
            Candidate::MovesLabel if labels_list(after) => Some(Sign::BeforeBrackets(Mark::Label)),
            Candidate::OpenBracket => Some(Sign::OpenBracket),
            Candidate::CloseBracket => Some(Sign::CloseBracket),
            Candidate::Fence if is_fence(before, after) => Some(Sign::Fence),
            Candidate::Dots if leaves_moves_out(before, lexer.slice(), after) => {
                Some(Sign::Ellipsis)
            }
            Candidate::Hash if begins_comment(before, lexer.slice(), after) => {
                let len = after.find("</").unwrap_or(after.len());
                lexer.bump(len);
                Some(sign_of_comment(before, &after[..len]))
            }
            Candidate::Backtick => {
                let len = quotation_len(before, after);
                lexer.bump(len.unwrap_or(0));
                len.map(|_| Sign::Dropped)
            }
            _ => None,
        };
        if let Some(sign) = sign {
            signs.push((sign, lexer.span()));
        }
    }
    signs
}

/// Where the last `</think>` of `text` ends, or 0. One that is quoted in backticks does not count,
/// and none does if the template writes it.
pub(in crate::verify) fn end_of_thinking(text: &str, template: Option<&Wording>) -> usize {
    let is_written =
        template.is_some_and(|template| end_of_thinking(&template.to_string(), None) > 0);
    if is_written {
        return 0;
    }

    let end_of_tag = |(start, _)| {
        let mut lexer = Candidate::lexer(&text[start..]);
        let is_tag = lexer.next() == Some(Ok(Candidate::Tag));
        let closes_thinking = is_tag && tag(lexer.slice()) == Some(Sign::CloseThinking);
        let is_quoted = text[..start].ends_with('`') && lexer.remainder().starts_with('`');
        (closes_thinking && !is_quoted).then_some(start + lexer.span().end)
    };
    text.rmatch_indices('<').find_map(end_of_tag).unwrap_or(0)
}

fn tag(tag: &str) -> Option<Sign> {
    let name = tag.trim_matches(['<', '/', '>']);
    let is_among = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
    let is_closing = tag.starts_with("</");

    if is_among(ANSWER_TAGS) {
        Some(if is_closing {
            Sign::CloseAnswer
        } else {
            Sign::OpenAnswer
        })
    } else if is_among(THINKING_TAGS) {
        Some(if is_closing {
            Sign::CloseThinking
        } else {
            Sign::OpenThinking
        })
    } else {
        None
    }
}

/// `moves = [`, or `moves =` with its bracket on the next line, but not `moves = 7`.
fn labels_list(after: &str) -> bool {
    let after = after.trim_start();
    after.is_empty() || after.starts_with('[')
}

/// A fence stands at the start or the end of its line. `~~~ | ~~~ | ~~~` is a drawing.
fn is_fence(before: &str, after: &str) -> bool {
    let ends_line = after.trim_start().is_empty();
    let starts_line = before.trim_end().is_empty();
    let is_drawn = || before.contains("~~~") || after.contains("~~~");
    (starts_line || ends_line) && !is_drawn()
}

/// `[1,0,2], ..., [1,0,2]`, or dots that begin a line. In `A to C...` they only trail off, and in
/// `...|...` they draw.
fn leaves_moves_out(before: &str, dots: &str, after: &str) -> bool {
    let before = before.trim_end();
    let is_bullet = before.len() <= 8 && matches!(before.trim_start(), "-" | "*" | "|" | "(" | "[");
    let stands_as_item = before.is_empty() || is_bullet || before.ends_with([',', ';']);

    let draws = dots.starts_with(".....") || after.starts_with(['|', '=', '-', '#', '*']);
    stands_as_item && !draws
}

/// `[1,0,2],  # the small one` or `// done`. Not `## Step 1`, `#1`, `| # |`, `disk # 1` or a URL.
fn begins_comment(before: &str, hash: &str, after: &str) -> bool {
    if hash == "//" {
        return !before.ends_with(':');
    }

    let mut backwards = before.trim_end().chars().rev();
    let follows_word = backwards
        .by_ref()
        .take(2)
        .filter(|last| last.is_alphabetic())
        .count()
        == 2;
    let is_cell = after.trim_start().starts_with(['|', ',', ';', '\t']) || after.starts_with('\t');
    hash == "#" && after.starts_with(' ') && !follows_word && !is_cell
}

/// A comment is dropped. But `# ... and so on` leaves moves out, and on a line of its own
/// `# Final answer` is a heading in Markdown.
fn sign_of_comment(before: &str, comment: &str) -> Sign {
    let mut candidates = Candidate::lexer(comment).flatten();
    let has_own_line = before.trim().is_empty();

    match candidates.next() {
        Some(Candidate::FinalAnswer) if has_own_line => Sign::FinalAnswer,
        Some(Candidate::Dots) if has_own_line => Sign::Ellipsis,
        _ => Sign::Dropped,
    }
}

/// How far a quotation goes on after its opening backtick, if it stands within a sentence:
/// ``I kept to the pattern `A -> B` here``. In ``1. `A -> B` `` and ``disk `1` from`` the
/// backticks only set the type.
fn quotation_len(before: &str, after: &str) -> Option<usize> {
    let (quoted, after) = after.split_once('`')?;
    let is_opening = quoted.starts_with(|first: char| !first.is_whitespace())
        && !before.ends_with(char::is_alphanumeric);
    let is_phrase = quoted.contains([',', '<', '>', '→']) || count_words(quoted) >= 2;

    let is_introduced = before.trim_end_matches([' ', '*']).ends_with(':');
    let follows_words = !is_introduced && count_words(before) >= 3;
    let is_in_sentence =
        follows_words || (!is_introduced && count_words(before) >= 1 && count_words(after) >= 1);

    (is_opening && is_phrase && is_in_sentence).then_some(quoted.len() + 1)
}

/// The words at the start of `text`. No rule needs more, and a long line then costs no more time.
fn count_words(text: &str) -> usize {
    let words = prefix(text, 80).split_whitespace();
    words
        .filter(|word| {
            word.chars()
                .filter(char::is_ascii_lowercase)
                .nth(1)
                .is_some()
        })
        .count()
}
