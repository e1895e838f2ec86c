//! Reads a body that is all at hand: each text in it, after its thinking.

use logos::Logos;

use super::json::Walk;
use super::learn::Samples;
use super::lists::Lists;
use super::pattern::Pattern;
use super::reader::{Event, Listener, Reader};
use super::rules::Rules;
use super::tokens::Token;

/// The lists in the `body`. Its wordings are added to the `rules`, unless those have a template.
pub(super) fn lists_in(body: &str, rules: &mut Rules) -> Lists {
    let (mut samples, known) = (Samples::default(), rules.patterns.len());
    let mut lists = Lists::default();
    let has_empty_list = read(body, rules, &mut |event, place| {
        if let (Event::Line(tokens, line), 0) = (&event, known) {
            samples.add(tokens, line.clone(), &rules.pegs);
        }
        lists.take(event, place, rules);
    });
    lists.choice.has_empty_list = has_empty_list;
    samples.teach(rules);
    if rules.patterns.len() == known {
        return lists;
    }
    drop((samples, lists));
    lists_in(body, rules)
}

/// Reads the `body`, and tells whether it is JSON with an empty list of moves.
fn read(body: &str, rules: &Rules, to: Listener) -> bool {
    let mut reader = Reader::default();
    let mut read = |text: &str, line: u64, member: u32| {
        let (len, lines) = thinking(text, rules);
        reader.go_to(line + lines, member);
        reader.read(&text[len..], true, rules, to);
    };
    // A template may itself write JSON.
    let fits = |template: &Pattern| template.fit(body, 0, &rules.pegs, 0).is_some();
    let is_a_move = rules.options.template.is_some() && rules.patterns.iter().any(fits);
    (!is_a_move).then(|| Walk::through(body, &mut read)).flatten().unwrap_or_else(|| {
        read(body, 1, 0);
        false
    })
}

/// How many bytes and line breaks there are up to the last tag that closes thinking.
pub(super) fn thinking(text: &str, rules: &Rules) -> (usize, u64) {
    let end_in = |text: &str| {
        text.rmatch_indices('<').find_map(|(at, _)| {
            let mut lexer = Token::lexer(&text[at..]);
            let is_tag = lexer.next()? == Ok(Token::CloseThinking) && !text[..at].ends_with('`');
            is_tag.then(|| at + lexer.span().end)
        })
    };
    let is_wording = || rules.options.template.iter().any(|it| end_in(&it.to_string()).is_some());
    let dropped = &text[..end_in(text).filter(|_| !is_wording()).unwrap_or(0)];
    let lines = dropped.matches(['\n', '\r']).count() - dropped.matches("\r\n").count();
    (dropped.len(), lines as u64)
}
