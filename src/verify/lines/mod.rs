//! Stage 2: cuts a text into lines, and tells where each stands.
//!
//! This stage knows the layout of a reply: tags, fences, comments and quotations. It knows nothing
//! of moves. A line of the text with such signs in it becomes several `Line`s with one number, so
//! `So: <answer>A -> C</answer>` gives `So: ` without a mark, and `A -> C` with one.

mod breaks;
mod signs;
#[cfg(test)]
mod tests;

pub(super) use breaks::{
    END_OF_ITEM, LOOKAHEAD, count_line_breaks, end_of_whole_lines, leaves_item_open,
};
pub(super) use signs::end_of_thinking;

use self::signs::Sign;
use super::grammar::Wording;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
    pub setting: Setting,
}

/// Where a line stands. Moves in different sections or fences are in different lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Setting {
    /// A new section begins where a mark begins or ends, and at `...`.
    pub section: u64,
    /// Within a fence, the line that opened it.
    pub fence: Option<u64>,
    pub mark: Mark,
}

/// How strongly the writer says that this is the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Mark {
    #[default]
    None,
    /// `moves = [` or `"moves": [`.
    Label,
    /// `<answer>`, `\boxed{` or "final answer".
    Final,
}

/// A place in a text, with all that the lines above mean for the lines below.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    /// The number of the next line.
    pub number: u64,
    pub nesting: Nesting,
}

/// What has been opened and not yet closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Nesting {
    section: u64,
    fence: Option<u64>,
    announcement: Option<Announcement>,
    brackets: Option<Brackets>,
    pub thinking: Thinking,
}

/// What has said that the final answer follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Announcement {
    /// It holds until the closing tag, or until `...` leaves moves out.
    Tag,
    /// "Final answer" holds until a fence, or a mark's brackets, close.
    Phrase,
}

/// A mark that holds until its brackets close, as in `moves = [[1,0,2]]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Brackets {
    mark: Mark,
    depth: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Thinking {
    #[default]
    None,
    /// After `<think>`. Lines are dropped until a mark.
    Open,
    /// After `</think>`. `texts` drops all up to that tag, but a stream cannot, and has to know.
    Closed,
}

impl Cursor {
    pub fn at(number: u64) -> Cursor {
        Cursor {
            number,
            nesting: Nesting::default(),
        }
    }

    /// Reads the first line of `text`. Returns its parts, and the rest of the text.
    pub fn read<'a>(
        &mut self,
        text: &'a str,
        template: Option<&Wording>,
    ) -> (Vec<Line<'a>>, &'a str) {
        // What the caller's template writes is a move, even if it has `#` or a tag in it.
        let (line, rest) = breaks::split_line(text);
        let is_move = template.is_some_and(|template| template.is_whole_line(line));

        let mut parts = Vec::new();
        let rest = if is_move {
            self.add_part(line, &mut parts);
            rest
        } else {
            let (line, rest) = breaks::split_item(text);
            self.add_parts(line, &mut parts);
            rest
        };

        self.number += count_line_breaks(&text[..text.len() - rest.len()]);
        (parts, rest)
    }

    /// Goes past a whole line that is known to leave the nesting as it is.
    pub fn pass<'a>(&mut self, text: &'a str) -> Line<'a> {
        let line = Line {
            number: self.number,
            text,
            setting: self.setting(),
        };
        self.number += 1;
        line
    }

    pub fn setting(&self) -> Setting {
        let nesting = &self.nesting;
        let mark = match (nesting.announcement, nesting.brackets) {
            (Some(_), _) => Mark::Final,
            (None, Some(brackets)) => brackets.mark,
            (None, None) => Mark::None,
        };
        Setting {
            section: nesting.section,
            fence: nesting.fence,
            mark,
        }
    }

    fn add_parts<'a>(&mut self, line: &'a str, parts: &mut Vec<Line<'a>>) {
        let mut start = 0;
        for (sign, span) in signs::signs(line) {
            match sign {
                Sign::OpenBracket => self.nesting.open_bracket(),
                Sign::CloseBracket if self.nesting.is_in_last_bracket() => {
                    self.add_part(&line[start..span.end], parts);
                    self.nesting.end_brackets();
                    start = span.end;
                }
                Sign::CloseBracket => self.nesting.close_bracket(),
                _ => {
                    self.add_part(&line[start..span.start], parts);
                    self.nesting.follow(sign, self.number);
                    start = span.end;
                }
            }
        }
        self.add_part(&line[start..], parts);
    }

    fn add_part<'a>(&self, text: &'a str, parts: &mut Vec<Line<'a>>) {
        if self.nesting.thinking != Thinking::Open && !text.trim().is_empty() {
            parts.push(Line {
                number: self.number,
                text,
                setting: self.setting(),
            });
        }
    }
}

impl Nesting {
    fn follow(&mut self, sign: Sign, line: u64) {
        match sign {
            Sign::OpenAnswer => {
                self.begin_marked_section();
                self.announcement = Some(Announcement::Tag);
            }
            Sign::FinalAnswer => {
                self.begin_marked_section();
                self.announcement.get_or_insert(Announcement::Phrase);
            }
            Sign::BeforeBrackets(mark) => self.begin_brackets(mark),
            Sign::CloseAnswer | Sign::Ellipsis => {
                self.section += 1;
                self.announcement = None;
                self.brackets = None;
            }
            Sign::Fence if self.fence.is_none() => self.fence = Some(line),
            Sign::Fence => {
                self.fence = None;
                self.end_phrase();
            }
            Sign::OpenThinking => self.thinking = Thinking::Open,
            Sign::CloseThinking => self.thinking = Thinking::Closed,
            Sign::Dropped | Sign::OpenBracket | Sign::CloseBracket => {}
        }
    }

    fn begin_marked_section(&mut self) {
        self.section += 1;
        self.brackets = None;
        if self.thinking == Thinking::Open {
            self.thinking = Thinking::None;
        }
    }

    /// In `\boxed{moves = [`, the stronger mark holds.
    fn begin_brackets(&mut self, mark: Mark) {
        let outer = self.brackets.map_or(Mark::None, |brackets| brackets.mark);
        self.begin_marked_section();
        self.brackets = Some(Brackets {
            mark: mark.max(outer),
            depth: 0,
        });
    }

    fn open_bracket(&mut self) {
        if let Some(brackets) = &mut self.brackets {
            brackets.depth += 1;
        }
    }

    fn close_bracket(&mut self) {
        if let Some(brackets) = &mut self.brackets {
            brackets.depth -= 1;
        }
    }

    fn is_in_last_bracket(&self) -> bool {
        self.brackets.is_some_and(|brackets| brackets.depth <= 1)
    }

    fn end_brackets(&mut self) {
        self.section += 1;
        self.brackets = None;
        self.end_phrase();
    }

    fn end_phrase(&mut self) {
        if self.announcement == Some(Announcement::Phrase) {
            self.announcement = None;
        }
    }
}
