//! Where a line names a peg.

use crate::verify::grammar::{Kind, Label, Token};

/// The most tokens between a word such as "from" and its peg.
const LONGEST_PHRASE: usize = 7;

/// The peg that token `at` stands for, unless the words around it say that it is something else.
pub(super) fn peg_at(tokens: &[Token], at: usize) -> Option<Label> {
    let label = tokens.get(at)?.label?;
    let is_other = names_disk(tokens, at)
        || counts_something(tokens, at)
        || is_english_word(tokens, at)
        || begins_longer_name(tokens, at);
    (!is_other).then_some(label)
}

/// The kind of the token at `at`, unless that token may itself be a peg with such a name.
fn plain_kind(tokens: &[Token], at: Option<usize>) -> Option<Kind> {
    let token = tokens.get(at?)?;
    let is_name = token.label.is_some_and(Label::is_name);
    (!is_name).then_some(token.kind)
}

/// `disk 1`, `disk #1`, `disk (C)`, `the middle disk`, `A larger disk`.
fn names_disk(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let next = plain_kind(tokens, Some(at + 1));

    let has_mark = at > 0 && tokens[at - 1].is_symbol("#(");
    let previous = plain_kind(tokens, at.checked_sub(1 + usize::from(has_mark)));
    let follows_disk = match token.kind {
        Kind::Number(_) => previous == Some(Kind::Disk),
        // `Move disk A -> C` names no disk.
        Kind::Letter => previous == Some(Kind::Disk) && next != Some(Kind::Arrow),
        _ => false,
    };

    // In `to C disk 2 from A`, the word belongs to the number after it.
    let has_own_number = tokens
        .get(at + 2)
        .is_some_and(|token| token.number().is_some());
    let precedes_disk = matches!(next, Some(Kind::Disk | Kind::Size)) && !has_own_number;

    follows_disk || precedes_disk
}

/// `step 1`, `moves 1 to 3`, `3 disks`, `7 moves`.
fn counts_something(tokens: &[Token], at: usize) -> bool {
    let previous = plain_kind(tokens, at.checked_sub(1));
    let next = plain_kind(tokens, Some(at + 1));

    let is_counted = matches!(previous, Some(Kind::Step | Kind::Steps));
    let counts = matches!(next, Some(Kind::Disks | Kind::Steps));
    tokens[at].number().is_some() && (is_counted || counts)
}

/// `to a free peg`, `I think`. But in `from rod a over to rod c`, the `a` is a peg.
fn is_english_word(tokens: &[Token], at: usize) -> bool {
    let has_title = at > 0 && tokens[at - 1].is_title();
    let next = plain_kind(tokens, Some(at + 1));

    match tokens[at].text {
        "a" => !has_title && matches!(next, Some(Kind::Word | Kind::Title | Kind::Pile)),
        "I" => !has_title && matches!(next, Some(Kind::Word | Kind::Move)),
        _ => false,
    }
}

/// The `T` of `T1`. Also the `B` of `to B2:from A`, where two lines were joined.
fn begins_longer_name(tokens: &[Token], at: usize) -> bool {
    let token = &tokens[at];
    let next = tokens.get(at + 1);
    token.kind == Kind::Letter
        && next.is_some_and(|next| next.number().is_some() && token.touches(next))
}

/// The token of the peg that is named from `start` on, as in `the peg A` or `: (A)`.
pub(super) fn peg_from(tokens: &[Token], start: usize) -> Option<usize> {
    peg_after_words(tokens, start, 0)
}

/// As `peg_from`, but `most_words` unknown words may come first: `the leftmost stick (A)`.
pub(super) fn peg_after_words(tokens: &[Token], start: usize, most_words: usize) -> Option<usize> {
    let mut words_left = most_words;

    for (at, token) in tokens.iter().enumerate().skip(start).take(LONGEST_PHRASE) {
        if peg_at(tokens, at).is_some() {
            return Some(at);
        }
        match token.kind {
            Kind::Filler | Kind::Title | Kind::Pile | Kind::Symbol('#' | '-') => {}
            Kind::Symbol(':' | '=') if at == start => {}
            // In `to the free peg (not B)`, the bracket is a remark.
            Kind::Symbol('(') => words_left = 0,
            Kind::Word | Kind::Source | Kind::Target | Kind::Letter if words_left > 0 => {
                words_left -= 1
            }
            _ => return None,
        }
    }
    None
}

/// The first token after the peg at `at` and what belongs to it: `left rod`, `A (source)`, `(A)`.
pub(super) fn after_peg(tokens: &[Token], at: usize) -> usize {
    let is_title = |at: usize| {
        tokens
            .get(at)
            .is_some_and(|token| token.is_title() && token.label.is_none())
    };
    let is_symbol = |at: usize, marks| tokens.get(at).is_some_and(|token| token.is_symbol(marks));

    let is_bracketed = at > 0 && is_symbol(at - 1, "(") && is_symbol(at + 1, ")");
    let mut end = at + 1 + usize::from(is_bracketed);

    // In `to peg C peg A`, the second title belongs to the next peg.
    if is_title(end) && peg_at(tokens, end + 1).is_none() {
        end += 1;
    }
    if is_symbol(end, "(") && is_symbol(end + 2, ")") && tokens[end + 1].is_word() {
        end += 3;
    }
    end
}

/// The first token of the phrase whose peg is at `at`: the `the` of `the peg A`.
pub(super) fn start_of_peg(tokens: &[Token], at: usize) -> usize {
    let belongs = |token: &&Token| token.is_title() || token.kind == Kind::Filler;
    at - tokens[..at]
        .iter()
        .rev()
        .take(2)
        .take_while(belongs)
        .count()
}
