//! Follows the list that is under way at the end of the document, in constant memory.
//!
//! The document is read as any other, and settles the grammar and how the list counts. After it,
//! each line is classified and played at once. Anything that would need a second look, such as
//! another list, makes the body too long.

use super::classify::{AsideKind, Item};
use super::decide::{MOVES_COMPARED, Objection, Reply, decide};
use super::document::{self, Read};
use super::grammar::Grammar;
use super::group::{Context, Entry, Family, List, Relation};
use super::lines::{LOOKAHEAD, Line, Mark, Thinking, end_of_whole_lines};
use super::play::{Played, play, play_whole};
use super::reader::Reader;
use super::refusal::Refusal;
use super::report::Report;
use super::task::Task;
use super::texts::{LONGEST_COLOUR_CODE, plain_text, without_colours};

/// The document's other lists are kept for `decide`, so there may be only so many.
const MOST_OTHER_LISTS: usize = 32;

/// After so many bytes without a move, it is no longer a list that goes on.
const MOST_IDLE_BYTES: usize = 64 << 10;

/// A drawing of the pegs takes a line for each disk. No one sends the moves of a tower this tall.
const TALLEST_DRAWING: u64 = 64;

pub(super) struct Stream {
    grammar: Grammar,
    reader: Reader,
    /// The list that goes on.
    current: Played,
    others: Vec<Played>,
    context: Context,
    /// Text without colours that is not read yet.
    unread: String,
    idle_bytes: usize,
}

impl Stream {
    /// Reads the whole lines among the first `document_bytes` of `text`, and takes them out of it.
    pub fn begin(
        text: &mut String,
        document_bytes: usize,
        task: &Task,
    ) -> Result<Stream, Objection> {
        let len = end_of_whole_lines(text, document_bytes);
        let given = Grammar::given(task);
        let document = plain_text(&text[..len], given.template.as_ref());
        let has_json_text = given.template.is_none() && has_json_text(&document.content);

        let Read {
            grammar,
            mut grouped,
            cursor,
        } = document::read(&[document], given, task);
        *text = text[len..].to_owned();

        let lists = &mut grouped.lists;
        let can_go_on = lists.len() <= MOST_OTHER_LISTS && !has_json_text;
        let Some(index) = list_under_way(lists, cursor.number).filter(|_| can_go_on) else {
            return Err(Objection::too_long(cursor.number));
        };

        let mut current = play_whole(lists.remove(index), &grammar, task);
        let mut others: Vec<Played> = grouped
            .lists
            .into_iter()
            .flat_map(|list| play(list, &grammar, task))
            .collect();
        for played in others.iter_mut().chain([&mut current]) {
            played.list.moves.truncate(MOVES_COMPARED);
            played.list.moves.shrink_to_fit();
        }

        Ok(Stream {
            grammar,
            reader: Reader::at(cursor),
            current,
            others,
            context: grouped.context,
            unread: String::new(),
            idle_bytes: 0,
        })
    }

    /// Takes what it can out of `text`. It leaves what may be the start of a colour code, and reads
    /// a line only with enough text after it, so where the pieces of a body break changes nothing.
    pub fn read(&mut self, text: &mut String) -> Result<(), Objection> {
        let last_code = text
            .rfind('\x1b')
            .filter(|start| text.len() - start < LONGEST_COLOUR_CODE);
        let len = last_code.unwrap_or(text.len());

        self.unread.push_str(&without_colours(&text[..len]));
        text.drain(..len);
        self.read_all_but(LOOKAHEAD)
    }

    pub fn finish(mut self, text: &str, task: &Task) -> Result<Report, Refusal> {
        self.unread.push_str(&without_colours(text));
        let outcome = self.read_all_but(0).and_then(|()| self.decide(task));
        outcome.map_err(|objection| document::refusal(objection, &[]))
    }

    fn decide(self, task: &Task) -> Result<Report, Objection> {
        let mut lists = self.others;
        lists.push(self.current);
        lists.sort_by_key(|played| played.list.ordinal);

        let reply = Reply {
            lists,
            context: self.context,
            has_empty_list: false,
        };
        decide(&reply, &self.grammar, task)
    }

    fn read_all_but(&mut self, margin: usize) -> Result<(), Objection> {
        let mut rest = self.unread.as_str();

        while rest.len() > margin {
            let number = self.reader.cursor.number;
            let moves = self.current.list.len;

            let mut goes_on = true;
            let after = self.reader.read_line(rest, &self.grammar, |line, item| {
                goes_on &= follow(&mut self.current, line, item, &self.grammar);
            });

            let has_moved = self.current.list.len > moves;
            self.idle_bytes = if has_moved {
                0
            } else {
                self.idle_bytes + rest.len() - after.len()
            };
            let was_thinking = self.reader.cursor.nesting.thinking == Thinking::Closed;
            if !goes_on || was_thinking || self.idle_bytes > MOST_IDLE_BYTES {
                return Err(Objection::too_long(number));
            }
            rest = after;
        }

        let len = self.unread.len() - rest.len();
        self.unread.drain(..len);
        Ok(())
    }
}

/// The list with the latest move above `line`. But drawings of the pegs may stand between moves, so
/// bare numbers count only if no other list has a move that near.
fn list_under_way(lists: &[List], line: u64) -> Option<usize> {
    let is_sure =
        |list: &List| !list.family.may_be_drawing() && list.last_line + TALLEST_DRAWING >= line;
    (0..lists.len()).max_by_key(|&index| (is_sure(&lists[index]), lists[index].last_line))
}

/// Adds an item to the list, and tells whether there is still only that list.
fn follow(played: &mut Played, line: &Line, item: &Item, grammar: &Grammar) -> bool {
    let Played { list, replay, .. } = played;
    let written = match item {
        Item::Move(written) => written,
        Item::Aside(aside) => {
            list.note(line, *aside);

            // `Final answer: disk 1 to B` may be another answer, though it cannot be read.
            let is_marked_anew =
                line.setting.mark != Mark::None && line.setting.section != list.setting.section;
            return !(is_marked_anew && aside.kind == AsideKind::SendsDisk);
        }
    };

    let family = Family::of(written, grammar);
    if family != list.family {
        list.note(line, family.as_aside());
        return family.may_be_drawing() && line.setting.section == list.setting.section;
    }
    if list.relation(line, written) != Relation::GoesOn {
        return false;
    }

    if list.advance(line.number, written) {
        replay.play(
            &Entry::new(written, line.number),
            line.number,
            &grammar.pegs,
        );
    }
    true
}

/// A text within JSON can be taken out, and told from thinking, only if all of the JSON is at hand.
fn has_json_text(document: &str) -> bool {
    document.trim_start().starts_with(['{', '[', '"']) && document.contains("\\n")
}
