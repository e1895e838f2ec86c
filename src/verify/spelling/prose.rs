//! What stands between moves, and so where the next one may start.

use super::brackets::position;
use super::sentence::rest_of_aside;
use super::tokens::{Bracket, Token, Tokens, Word};
use crate::verify::written::Form;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::verify) enum Place {
    LineStart,
    /// After a bullet, a list's bracket or a separator: any move but a row may start.
    BeforeMove,
    /// Only a move of the same form may follow. Another form would be the same move told twice.
    AfterMove(Form),
    /// Plain words after a sentence or an arrow, which belong to it.
    Remark,
    /// No spelled move starts here, unless a list opens.
    Prose,
    Comment,
}

/// What something that is no move means for the list.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::verify) enum Mark {
    /// A separator, a bullet, a remark or a comment, any of which a list may hold.
    Filler,
    /// `moves = [` or `"moves": [`.
    Label,
    Fence,
    /// A bracket among a list's moves that is no move, and so hides the rest of its line.
    BrokenItem,
    Other,
}

/// Takes the thing that `token` starts, which is no move, and tells where that leads.
pub(in crate::verify) fn no_move(
    token: Token,
    tokens: &mut Tokens,
    place: Place,
    line_has_move: bool,
) -> (Place, Mark) {
    let in_list = || match place {
        Place::LineStart | Place::BeforeMove => before_move(token),
        Place::AfterMove(form) => after_move(token, form),
        _ => None,
    };
    let follows_words =
        matches!(place, Place::AfterMove(Form::Sentence | Form::Arrow) | Place::Remark);
    match token {
        Token::Comment => (Place::Comment, Mark::Filler),
        Token::Fence => (Place::LineStart, Mark::Fence),
        Token::Word(Word::Moves) if tokens.attempt(rest_of_label).is_some() => {
            (Place::BeforeMove, Mark::Label)
        }
        Token::Open(Bracket::Round) if follows_words && tokens.attempt(rest_of_aside).is_some() => {
            (place, Mark::Filler)
        }
        Token::Open(bracket) => opening(bracket, tokens, place, line_has_move),
        Token::Close(_) | Token::Bar | Token::Equals | Token::Arrow | Token::Other => {
            in_list().unwrap_or((Place::Prose, Mark::Other))
        }
        _ if follows_words => in_list().unwrap_or((Place::Remark, Mark::Filler)),
        _ => in_list().unwrap_or((Place::Prose, Mark::Other)),
    }
}

fn before_move(token: Token) -> Option<(Place, Mark)> {
    match token {
        Token::Separator | Token::Bar | Token::Bullet => Some((Place::BeforeMove, Mark::Filler)),
        Token::Word(Word::Then) | Token::Close(_) => Some((Place::BeforeMove, Mark::Other)),
        _ => None,
    }
}

fn after_move(token: Token, form: Form) -> Option<(Place, Mark)> {
    match token {
        Token::FullStop | Token::Bar | Token::Word(Word::Then) => {
            Some((Place::AfterMove(form), Mark::Filler))
        }
        Token::Separator => Some((Place::BeforeMove, Mark::Filler)),
        Token::Close(_) => Some((Place::BeforeMove, Mark::Other)),
        _ => None,
    }
}

/// A bracket that starts no move starts a position, a broken move, a list, or more prose.
fn opening(
    bracket: Bracket,
    tokens: &mut Tokens,
    place: Place,
    line_has_move: bool,
) -> (Place, Mark) {
    // A position is taken whole, so that none of its stacks passes for a move.
    if tokens.attempt(position).is_some() {
        return (Place::Prose, Mark::Other);
    }
    let holds_bracket = matches!(tokens.peek(), Token::Open(_));
    if place == Place::BeforeMove && line_has_move && bracket != Bracket::Round && !holds_bracket {
        return (Place::Prose, Mark::BrokenItem);
    }
    let opens_list = match (place, bracket) {
        (_, Bracket::Curly) => false,
        (Place::LineStart | Place::BeforeMove, _) => true,
        // The rest of a move's line is a remark on it.
        _ if line_has_move || starts_with_variable(*tokens) => false,
        // Neither an aside, nor a call, whose bracket touches its name.
        (_, Bracket::Round) => tokens.last.start > 0 && holds_bracket,
        (_, Bracket::Square) => true,
    };
    (if opens_list { Place::BeforeMove } else { Place::Prose }, Mark::Other)
}

/// Whether a list's first item, as in `return [(a, c)]`, holds a program's variable.
fn starts_with_variable(mut tokens: Tokens) -> bool {
    // A triple's opening bracket, three values and two commas.
    for index in 0..6 {
        match tokens.next() {
            Token::Close(_) | Token::Newline => break,
            Token::Open(_) if index > 0 => break,
            Token::Letter if tokens.last.of(tokens.text) >= "a" && !tokens.is_quoted() => {
                return true;
            }
            _ => {}
        }
    }
    false
}

/// What makes the word `moves` a label. Without quotes, `moves:` is prose, as in `first moves: [`.
fn rest_of_label(tokens: &mut Tokens) -> Option<()> {
    let is_quoted = tokens.is_quoted();
    tokens.take(|token| token == Token::Equals || is_quoted && token == Token::Colon)?;
    (tokens.next_across_lines() == Token::Open(Bracket::Square)).then_some(())
}
