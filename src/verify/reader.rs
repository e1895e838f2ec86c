//! Walks a passage one thing at a time, and tells the lists of each move and each unread line.

use super::characters::{blank_len, head};
use super::finder::{Cursor, Finder, LINE_START, Thing};
use super::likeness::Likeness;
use super::list::Lines;
use super::lists::{Lists, Tag};
use super::no_moves::Cause;
use super::options::VerifyOptions;
use super::replay::Replay;
use super::report::Report;
use super::rules::Rules;
use super::shapes::Shapes;
use super::spelling::{Columns, Mark, Place, Tokens, len_before_fence, words_for_pegs};
use super::vocabulary::Vocabulary;
use super::wording::{self, Wording};

/// How much text is looked at: for an indent, a move and what follows it, or to learn a wording.
pub(super) const VIEW: usize = 6 * 1024;

/// Learning is slow. So of the openings after fences, and again of those after tags, only this many
/// bytes are learned from, and this share of the text read so far. The rest are read without.
const LEARNED_FREELY: u64 = 24 * 1024;
const LEARNED_SHARE: u64 = 32;

#[derive(Clone, Copy)]
enum Passage {
    AfterTag,
    AfterFence,
}

pub(super) struct Reader {
    finder: Finder,
    new_passage: Option<Passage>,
    bytes_read: u64,
    bytes_learned: [u64; 2],
    line: u64,
    /// Where the text that is no move started, until a move or a line break follows it.
    unread: Option<(u64, Likeness)>,
    pub shapes: Shapes,
    /// Where in a line the shapes start and end.
    shapes_cursor: Cursor,
    lists: Lists,
}

impl Reader {
    pub fn new(rules: Rules, options: &VerifyOptions) -> Reader {
        let vocabulary = Vocabulary::new(options.names.as_ref());
        Reader {
            lists: Lists::new(Replay::new(rules, options.first_peg, &vocabulary)),
            finder: Finder {
                pegs: rules.start.pegs(),
                vocabulary,
                wordings: options.template.iter().map(Wording::given).collect(),
                is_given: options.template.is_some(),
                header: None,
                cursor: LINE_START,
                next_step: 1,
                is_labelled: false,
                is_before_list: true,
            },
            new_passage: Some(Passage::AfterTag),
            bytes_read: 0,
            bytes_learned: [0; 2],
            line: 1,
            unread: None,
            shapes: Shapes::default(),
            shapes_cursor: LINE_START,
        }
    }

    pub fn has_seen_line_break(&self) -> bool {
        self.line > 1
    }

    /// Reads until no more than `leave` bytes are left, and returns how many it took.
    pub fn read(&mut self, text: &str, leave: usize) -> usize {
        let mut at = self.repeat(text);
        while text.len() - at > leave {
            let view = head(&text[at..], VIEW);
            let has_begun = |_: &mut Passage| !view[blank_len(view)..].starts_with('\n');
            if let Some(passage) = self.new_passage.take_if(has_begun) {
                self.learn(view, passage, self.bytes_read + at as u64);
            }
            at += self.step(view);
            at += self.repeat(&text[at..]);
        }
        self.bytes_read += at as u64;
        at
    }

    pub fn pass_tag(&mut self, tag: Tag) {
        self.start_passage(Passage::AfterTag);
        self.lists.pass_tag(tag, self.line);
    }

    pub fn finish(mut self) -> Result<Report, Cause> {
        self.end_line();
        let Finder { vocabulary, mut wordings, is_given, header, .. } = self.finder;
        let given = wordings.pop().filter(|_| is_given).map(|wording| wording.template);
        let mut report = self.lists.report(&vocabulary).map_err(|cause| match (cause, &given) {
            (Cause::Unknown, Some(template)) => Cause::NothingFits(template.clone()),
            (Cause::Unknown, None) if header.is_some() => Cause::NoRowUnderHeader,
            (cause, _) => cause,
        })?;
        report.reading.template = given.or(report.reading.template);
        Ok(report)
    }

    fn learn(&mut self, view: &str, passage: Passage, bytes_read: u64) {
        let bytes_learned = &mut self.bytes_learned[passage as usize];
        let is_allowed = *bytes_learned <= LEARNED_FREELY + bytes_read / LEARNED_SHARE;
        let mut opening = if is_allowed { &view[..len_before_fence(view, false)] } else { "" };
        // The view may end in the middle of a line.
        if opening.len() > VIEW - 4 {
            opening = opening.rsplit_once('\n').map_or(opening, |(whole_lines, _)| whole_lines);
        }
        *bytes_learned += opening.len() as u64;
        let Finder { vocabulary, pegs, .. } = &mut self.finder;
        let learned = wording::learn(opening, vocabulary, *pegs);
        // A list may be too short to repeat a wording, or spread each object over several lines.
        let is_only_list = opening.len() <= 256 || opening.trim_start().starts_with(['[', '{']);
        if learned.is_empty() && is_only_list && matches!(passage, Passage::AfterTag) {
            let none = Vocabulary::default();
            let words = words_for_pegs(Tokens::new(opening, &none, false), usize::from(*pegs) + 1);
            words.into_iter().flatten().for_each(|word| vocabulary.add(word));
        }
        // Beside a template, only the names that were learned count.
        if !self.finder.is_given {
            self.finder.wordings = learned;
        }
    }

    /// Reads the first thing in `text`, and returns its length.
    fn step(&mut self, text: &str) -> usize {
        self.finder.is_labelled = self.lists.is_labelled();
        self.finder.is_before_list = self.lists.is_before_list();
        if self.finder.is_given {
            self.finder.next_step =
                self.lists.current().and_then(|list| list.next_step()).unwrap_or(1);
        }
        let (thing, len, after) = self.finder.find(text);
        let all_breaks: u64 = text.as_bytes()[..len]
            .iter()
            .fold(0, |count, &byte| count + u16::from(byte == b'\n'))
            .into();
        match thing {
            Thing::Blank => {}
            Thing::LineBreak => self.end_line(),
            Thing::NoMove(mark) => self.pass(mark, text),
            Thing::Move(parts, end, wording) => {
                let Finder { vocabulary, wordings, cursor, is_before_list, .. } = &self.finder;
                let written = parts.written(text);

                let after_move = u64::from(end < len && after == LINE_START);
                let lines = Lines { first: self.line, last: self.line + all_breaks - after_move };
                let is_amid_text = self.unread.take().is_some() && wording.is_some();
                if let Some(list) = self.lists.current_or_new(lines) {
                    let template = wording.map(|index| wordings[index].template.as_str());
                    list.take(written, lines, template, is_amid_text);
                    list.note_rest_of_line(|| Likeness::of(head(&text[end..], 24), vocabulary));
                }
                let is_record =
                    *cursor == after && matches!(after.place, Place::LineStart | Place::BeforeMove);
                if *is_before_list || is_record && self.shapes_cursor != after {
                    self.shapes.forget();
                    self.shapes_cursor = after;
                } else if is_record && !is_amid_text {
                    self.shapes.add(text, len, parts, [all_breaks, after_move], vocabulary);
                }
            }
        }
        self.line += all_breaks;
        self.finder.cursor = after;
        len
    }

    /// Takes the records that have a known shape and bring nothing new, and returns their length.
    fn repeat(&mut self, text: &str) -> usize {
        if self.shapes.is_empty()
            || self.finder.cursor != self.shapes_cursor
            || self.unread.is_some()
        {
            return 0;
        }
        let Some(list) = self.lists.current() else { return 0 };
        list.repeat(&self.shapes, text.as_bytes(), &mut self.line)
    }

    fn pass(&mut self, mark: Mark, text: &str) {
        let Finder { vocabulary, cursor, is_labelled, .. } = &self.finder;
        let (has_move, is_labelled) = (cursor.has_move, *is_labelled);
        if cursor.place == Place::LineStart
            && let Some(header) = Columns::of(Tokens::new(text, vocabulary, false))
        {
            self.finder.header = Some(header);
            self.shapes.forget();
        }
        match mark {
            Mark::Filler => return,
            Mark::Fence => self.start_passage(Passage::AfterFence),
            _ if is_labelled => self.shapes.forget(),
            _ => {}
        }
        let line = if has_move || mark == Mark::Fence { "" } else { head(text, 200) };
        self.unread.get_or_insert_with(|| (self.line, Likeness::of(line, &self.finder.vocabulary)));
        self.lists.pass_mark(mark, self.line);
    }

    fn end_line(&mut self) {
        if let Some((first, likeness)) = self.unread.take() {
            self.lists.pass_unread(Lines { first, last: self.line }, likeness);
        }
    }

    fn start_passage(&mut self, passage: Passage) {
        self.end_line();
        self.shapes.forget();
        (self.new_passage, self.finder.header, self.finder.cursor) =
            (Some(passage), None, LINE_START);
    }
}
