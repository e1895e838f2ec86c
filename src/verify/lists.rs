//! Which of a text's lists is the answer.
//!
//! Once a move is found in a better place, no earlier list can win, so only one list is ever kept.

use super::doubt::Signs;
use super::likeness::Likeness;
use super::list::{Lines, List};
use super::no_moves::Cause;
use super::replay::Replay;
use super::report::{Report, Verdict};
use super::spelling::Mark;
use super::vocabulary::Vocabulary;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tag {
    EndOfThinking,
    Answer,
    EndOfAnswer,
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
    /// Where that list stands.
    source: Source,
    /// A replay before its first move.
    fresh: Replay,
}

impl Lists {
    pub fn new(fresh: Replay) -> Lists {
        Lists {
            here: Source::default(),
            opened: 0,
            outer_fence: None,
            last_unread: None,
            list: None,
            source: Source::default(),
            fresh,
        }
    }

    pub fn is_labelled(&self) -> bool {
        self.here.label.is_some()
    }

    /// Whether a move here would start a list.
    pub fn is_before_list(&self) -> bool {
        self.list.is_none() || self.here > self.source
    }

    /// The list that a move here goes on with.
    pub fn current(&mut self) -> Option<&mut List> {
        self.list.as_mut().filter(|_| self.source == self.here)
    }

    pub fn current_or_new(&mut self, lines: Lines) -> Option<&mut List> {
        if self.is_before_list() {
            let above = self.last_unread.filter(|&(source, ..)| source == self.here);
            let signs = Signs::new(above.map(|(_, line, likeness)| (line, likeness)));
            (self.list, self.source) =
                (Some(List::new(self.fresh.clone(), signs, lines)), self.here);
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
            && answer > self.source.answer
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
        let is_labelled = self.is_labelled();
        if let Some(list) =
            self.current().filter(|list| mark == Mark::BrokenItem && list.lines.last == line)
        {
            list.signs.unread.get_or_insert(line);
            if !is_labelled {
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
        let is_beside = self.here == Source { label: None, ..self.source }
            && (self.source.label.is_none() || is_next);
        // A later block that had a move would have won.
        if is_beside || self.here > self.source && likeness.has_cue {
            list.signs.note_unread(lines.first, likeness, is_next || !is_beside, &list.replay);
        }
        list.since_last_move.add(Lines { first: lines.first.max(list.lines.last + 1), ..lines });
    }

    /// The verdict on the chosen list, or on no moves at all if the puzzle needs none.
    pub fn report(self, vocabulary: &Vocabulary) -> Result<Report, Cause> {
        match self.list {
            Some(list) => list.report(vocabulary),
            None => Some(self.fresh.report(vocabulary))
                .filter(|report| report.verdict == Verdict::Optimal)
                .ok_or(Cause::Unknown),
        }
    }
}
