//! Which of a text's lists is the answer.
//!
//! Once a move is found in a better place, no earlier list can win, so only one list is ever kept.

use super::doubt::{Likeness, Signs};
use super::no_moves::Cause;
use super::replay::Replay;
use super::report::{Reading, Report, Verdict};
use super::spelling::Mark;
use super::vocabulary::Vocabulary;
use super::written::Written;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    EndOfThinking,
    Answer,
    EndOfAnswer,
}

/// The lines on which something starts and ends, from 1.
#[derive(Clone, Copy)]
pub(super) struct Lines {
    pub first: u64,
    pub last: u64,
}

/// Where a move stands: in which answer, labelled list and fenced block, each numbered as it opens.
/// The greater one wins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Source {
    answer: Option<u64>,
    label: Option<u64>,
    fence: Option<u64>,
}

pub(super) struct Lists {
    here: Source,
    opened: u64,
    /// The fenced block to which the end of an answer returns.
    outer_fence: Option<u64>,
    /// The last line that was not read, which may turn out to be right above a list.
    last_unread: Option<(Source, u64, Likeness)>,
    list: Option<List>,
    /// A replay before its first move.
    fresh: Replay,
}

pub(super) struct List {
    source: Source,
    replay: Replay,
    signs: Signs,
    template: Option<String>,
    lines: Lines,
    skipped: Skipped,
    /// Lines since the last move, which count as skipped only if another move follows.
    since_last_move: Skipped,
}

#[derive(Clone, Copy, Default)]
struct Skipped {
    count: u64,
    first: Option<u64>,
    last: u64,
}

impl Lists {
    pub fn new(fresh: Replay) -> Lists {
        Lists {
            here: Source::default(),
            opened: 0,
            outer_fence: None,
            last_unread: None,
            list: None,
            fresh,
        }
    }

    pub fn is_labelled(&self) -> bool {
        self.here.label.is_some()
    }

    /// Whether a move here would start a list.
    pub fn is_before_list(&self) -> bool {
        self.list.as_ref().is_none_or(|list| self.here > list.source)
    }

    /// The list that a move here goes on with.
    pub fn current(&mut self) -> Option<&mut List> {
        self.list.as_mut().filter(|list| list.source == self.here)
    }

    pub fn current_or_new(&mut self, lines: Lines) -> Option<&mut List> {
        if self.is_before_list() {
            let above = self.last_unread.filter(|&(source, ..)| source == self.here);
            self.list = Some(List {
                source: self.here,
                replay: self.fresh.clone(),
                signs: Signs::new(above.map(|(_, line, likeness)| (line, likeness))),
                template: None,
                lines,
                skipped: Skipped::default(),
                since_last_move: Skipped::default(),
            });
        }
        self.current()
    }

    pub fn pass_tag(&mut self, tag: Tag, line: u64) {
        self.opened += 1;
        let Source { answer, fence, .. } = self.here;
        if answer.is_none() {
            self.outer_fence = fence;
        }
        let has_text = self.last_unread.is_some_and(|(source, ..)| source.answer == answer);
        if let Some(list) = &mut self.list
            && tag == Tag::EndOfAnswer
            && has_text
            && answer > list.source.answer
        {
            list.signs.empty_answer = Some(line);
        }
        self.here = match tag {
            Tag::EndOfThinking => {
                (self.list, self.last_unread) = (None, None);
                Source::default()
            }
            Tag::Answer => Source { answer: Some(self.opened), ..Source::default() },
            Tag::EndOfAnswer => Source { fence: self.outer_fence, ..Source::default() },
        };
    }

    /// Anything that is no move ends a labelled list.
    pub fn pass_mark(&mut self, mark: Mark, line: u64) {
        if let Some(list) =
            self.current().filter(|list| mark == Mark::BrokenItem && list.lines.last == line)
        {
            list.signs.unread.get_or_insert(line);
            if list.source.label.is_none() {
                list.skipped.add(Lines { first: line, last: line });
            }
        }
        self.opened += 1;
        self.here.label = (mark == Mark::Label).then_some(self.opened);
        if mark == Mark::Fence {
            self.here.fence = self.here.fence.xor(Some(self.opened));
        }
    }

    pub fn pass_unread(&mut self, lines: Lines, likeness: Likeness) {
        self.last_unread = Some((self.here, lines.first, likeness));
        let Some(list) = &mut self.list else { return };
        let is_next = list.since_last_move.count == 0;
        // A labelled list has ended by now, perhaps at this very line.
        let is_beside = self.here == Source { label: None, ..list.source }
            && (list.source.label.is_none() || is_next);
        if is_beside || self.here > list.source {
            list.signs.note_unread(lines.first, likeness, is_next || !is_beside, &list.replay);
        }
        list.since_last_move.add(Lines { first: lines.first.max(list.lines.last + 1), ..lines });
    }

    /// The verdict on the chosen list, or on no moves at all if the puzzle needs none.
    pub fn report(self, vocabulary: &Vocabulary) -> Result<Report, Cause> {
        let Some(List { replay, signs, template, lines, skipped, .. }) = self.list else {
            let report = self.fresh.report(vocabulary);
            return if report.verdict == Verdict::Optimal {
                Ok(report)
            } else {
                Err(Cause::Unknown)
            };
        };
        let report = replay.report(vocabulary);
        let reading = Reading {
            first_line: Some(lines.first),
            last_line: Some(lines.last),
            skipped_lines: skipped.count,
            first_skipped_line: skipped.first,
            template,
            doubt: signs.doubt(&report, &replay, lines, vocabulary).map_err(Cause::OwnNames)?,
            ..report.reading
        };
        Ok(Report { reading, ..report })
    }
}

impl List {
    #[inline]
    pub fn take(&mut self, written: Written, lines: Lines) {
        if self.since_last_move.count > 0 {
            self.close_gap(lines.first);
        }
        self.lines.last = lines.last;
        self.signs.note_move(written, lines.first, &self.replay);
        self.replay.play(written, lines.first);
    }

    /// Tells how the move just taken was found, and what follows it on its line.
    pub fn note_context(
        &mut self,
        template: Option<&str>,
        is_amid_text: bool,
        rest: impl FnOnce() -> Likeness,
    ) {
        if self.template.is_none() {
            self.template = template.map(str::to_owned);
        }
        if is_amid_text {
            self.signs.note_oddity(self.lines.last, self.replay.moves_read, &self.replay);
        }
        if self.replay.moves_read == 1 {
            self.signs.after_first_move = rest();
        }
    }

    fn close_gap(&mut self, next_move: u64) {
        let gap = std::mem::take(&mut self.since_last_move);
        let count = gap.count - u64::from(gap.last == next_move);
        self.skipped.count += count;
        self.skipped.first = self.skipped.first.or(gap.first.filter(|_| count > 0));
        self.signs.note_list_goes_on();
    }
}

impl Skipped {
    /// Counts those of `lines` that are new.
    fn add(&mut self, lines: Lines) {
        let first = lines.first.max(self.last + 1);
        if first <= lines.last {
            *self = Skipped {
                count: self.count + lines.last + 1 - first,
                first: self.first.or(Some(first)),
                last: lines.last,
            };
        }
    }
}
