//! Runs the stages over the part of a body that is held whole.

use super::classify::{Aside, Item};
use super::decide::{Objection, Reply, decide};
use super::grammar::Grammar;
use super::group::{Grouped, Grouper};
use super::learn::{Samples, learn};
use super::lines::{Cursor, END_OF_ITEM, Line};
use super::play::play;
use super::reader::Reader;
use super::refusal::{Refusal, Unclear};
use super::report::Report;
use super::task::Task;
use super::texts::{Text, texts};
use crate::shorten::shorten;

/// A refusal quotes so many characters of a line.
const LONGEST_QUOTATION: usize = 60;

/// A refusal names so many JSON strings.
const MOST_PATHS: usize = 3;

pub(super) fn judge(body: &str, task: &Task) -> Result<Report, Refusal> {
    let given = Grammar::given(task);
    let texts = texts(body, given.template.as_ref());

    let Read {
        grammar, grouped, ..
    } = read(&texts.all, given, task);
    let lists = grouped
        .lists
        .into_iter()
        .flat_map(|list| play(list, &grammar, task));

    let reply = Reply {
        lists: lists.collect(),
        context: grouped.context,
        has_empty_list: texts.has_empty_list,
    };
    decide(&reply, &grammar, task).map_err(|mut objection| {
        if body.trim().is_empty() {
            objection.detail.insert_str(0, "The body is empty. ");
        }
        refusal(objection, &texts.all)
    })
}

/// What the stages from `lines` to `group` make of some texts.
pub(super) struct Read {
    pub grammar: Grammar,
    pub grouped: Grouped,
    /// At the end of the last text.
    pub cursor: Cursor,
}

/// Most bodies teach nothing, and are read once. One that does is read again with what it taught.
pub(super) fn read(texts: &[Text], given: Grammar, task: &Task) -> Read {
    let mut samples = Samples::default();
    let has_template = given.template.is_some();

    let pegs = given.pegs.clone();
    let first = read_with(texts, given, |line, aside| {
        if !has_template {
            samples.add(line.text, aside, &pegs);
        }
    });

    let grammar = learn(first.grammar.clone(), &samples, task);
    if grammar == first.grammar {
        return first;
    }
    drop(first);
    read_with(texts, grammar, |_, _| {})
}

fn read_with<'a>(
    texts: &'a [Text],
    grammar: Grammar,
    mut take_aside: impl FnMut(&Line<'a>, &Aside),
) -> Read {
    let mut grouper = Grouper::default();
    let mut cursor = Cursor::at(1);

    for (index, text) in texts.iter().enumerate() {
        grouper.begin_text(index);
        let mut reader = Reader::at(Cursor::at(text.first_line));

        let mut rest: &str = &text.content;
        while !rest.is_empty() {
            rest = reader.read_line(rest, &grammar, |line, item| {
                grouper.add(line, item, &grammar);
                if let Item::Aside(aside) = item {
                    take_aside(line, aside);
                }
            });
        }
        cursor = reader.cursor;
    }
    Read {
        grammar,
        grouped: grouper.finish(),
        cursor,
    }
}

/// Adds to an objection what the caller needs to find its lines.
pub(super) fn refusal(objection: Objection, texts: &[Text]) -> Refusal {
    let Objection {
        reason,
        lines,
        texts: indexes,
        mut detail,
    } = objection;
    let concerned: Vec<&Text> = indexes
        .iter()
        .filter_map(|&index| texts.get(index))
        .collect();

    if reason == Unclear::UnreadLine
        && let Some((text, &line)) = concerned.first().zip(lines.iter().min())
    {
        let whole = line_of(text, line).replace(END_OF_ITEM, ", ");
        let quotation = shorten(&whole, LONGEST_QUOTATION);
        detail += &format!(" Line {line} is {quotation:?}.");
    }

    let paths: Vec<&str> = concerned
        .iter()
        .filter_map(|text| text.path.as_deref())
        .take(MOST_PATHS)
        .collect();
    if !paths.is_empty() {
        detail += &format!(
            " Lines count from the start of the JSON string at {}.",
            paths.join(" or ")
        );
    }
    Refusal::new(reason, lines, &detail)
}

fn line_of<'a>(text: &'a Text, number: u64) -> &'a str {
    let mut lines = text.content.lines().flat_map(|line| line.split('\r'));
    let above = usize::try_from(number - text.first_line).unwrap_or(usize::MAX);
    lines.nth(above).unwrap_or_default().trim()
}
