//! Reads the part of a body that is held whole: each text in it, after its thinking.

use super::json::Walk;
use super::learn::Samples;
use super::reader::Reader;
use super::rules::Rules;
use super::tokens::Token;

/// Reads the `body`, and tells how many of its bytes are done with. Its wordings are added to the
/// `rules`, unless those have a template.
pub(super) fn read(body: &str, is_whole: bool, rules: &mut Rules) -> (Reader, usize) {
    let (mut reader, mut done) = (Reader::default(), 0);
    reader.samples = rules.patterns.is_empty().then(Samples::default);
    let mut read_text = |text: &str, line: u64, member: u32| {
        let thinking = &text[..thinking_end(text, rules)];
        let lines = thinking.matches(['\n', '\r']).count() - thinking.matches("\r\n").count();
        reader.go_to(line + lines as u64, member);
        done = thinking.len() + reader.read(&text[thinking.len()..], is_whole, rules);
    };
    // A template may itself write JSON.
    let fits = || {
        rules
            .patterns
            .iter()
            .any(|it| it.fit(body, 0, &rules.pegs, 0).is_some())
    };
    let may_be_json = is_whole && !(rules.options.template.is_some() && fits());
    match may_be_json
        .then(|| Walk::through(body, &mut read_text))
        .flatten()
    {
        Some(has_empty_list) => reader.lists.has_empty_list = has_empty_list,
        None => read_text(body, 1, 0),
    }
    let has_list = reader
        .lists
        .open
        .as_ref()
        .is_some_and(|list| list.last.is_directed && list.held.len() >= 3);
    if reader
        .samples
        .take()
        .is_some_and(|samples| samples.teach(has_list, rules))
    {
        drop(reader);
        return read(body, is_whole, rules);
    }
    (reader, done)
}

/// Where the last tag that closes thinking ends, unless that tag is part of a template.
fn thinking_end(text: &str, rules: &Rules) -> usize {
    let end_in = |text: &str| {
        text.rmatch_indices('<').find_map(|(at, _)| {
            let (token, span) = logos::Lexer::new(&text[at..]).spanned().next()?;
            (token == Ok(Token::CloseThinking) && !text[..at].ends_with('`'))
                .then_some(at + span.end)
        })
    };
    let is_wording = || {
        rules
            .options
            .template
            .iter()
            .any(|it| end_in(&it.to_string()).is_some())
    };
    end_in(text).filter(|_| !is_wording()).unwrap_or(0)
}
