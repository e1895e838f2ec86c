//! Gives the reader a text with plain line breaks, a passage at a time, however the text arrives.

use super::characters::head;
use super::lists::Tag;
use super::no_moves::{Cause, NoMoves};
use super::reader::{Reader, VIEW};
use super::report::Report;
use crate::shorten::shorten;

const BUFFER: usize = VIEW + 4096;

/// Enough bytes for the characters that [`NoMoves`] quotes.
const SAMPLE: usize = 200;

const TAGS: [(&str, Tag); 3] =
    [("</think>", Tag::EndOfThinking), ("<answer>", Tag::Answer), ("</answer>", Tag::EndOfAnswer)];
const LONGEST_TAG: usize = "</answer>".len();

pub(super) struct Text {
    unread: String,
    follows_return: bool,
    beginning: String,
    is_binary: bool,
    has_tags: bool,
    pub reader: Reader,
}

impl Text {
    /// Without `has_tags`, a tag is plain text.
    pub fn new(reader: Reader, has_tags: bool) -> Text {
        let (unread, beginning) = Default::default();
        Text { unread, follows_return: false, beginning, is_binary: false, has_tags, reader }
    }

    /// Takes more of the text, with LF for CRLF and CR.
    pub fn push(&mut self, mut text: &str) {
        while !text.is_empty() {
            let start = usize::from(self.follows_return && text.starts_with('\n'));
            let end = memchr::memchr(b'\r', text.as_bytes());
            self.append(&text[start..end.unwrap_or(text.len())]);
            self.follows_return = end.is_some();
            let Some(end) = end else { return };
            self.append("\n");
            text = &text[end + 1..];
        }
    }

    pub fn finish(mut self) -> Result<Report, NoMoves> {
        self.read(true);
        let has_line_break = self.reader.has_seen_line_break();
        self.reader.finish().map_err(|cause| {
            let cause = if self.is_binary { Cause::Binary } else { cause };
            NoMoves { cause, beginning: self.beginning, has_line_break }
        })
    }

    fn append(&mut self, mut text: &str) {
        // A short text that comes in one piece takes no more room than it needs.
        if self.unread.capacity() < BUFFER.min(self.unread.len() + text.len()) {
            let room = if self.unread.is_empty() { text.len().min(BUFFER) } else { BUFFER };
            self.unread.reserve_exact(room - self.unread.len());
        }
        loop {
            let part = head(text, BUFFER - self.unread.len());
            self.unread.push_str(part);
            text = &text[part.len()..];
            if text.is_empty() {
                return;
            }
            self.read(false);
        }
    }

    /// The reader always sees a full view or the end of a passage, so it cannot tell how the text
    /// arrived.
    fn read(&mut self, is_last: bool) {
        let mut rest = self.unread.as_str();
        let content = rest.trim_ascii_start();
        if self.beginning.is_empty() && (is_last || content.len() >= SAMPLE) {
            self.beginning = shorten(head(content, SAMPLE).trim_ascii_end(), 40).into();
        }
        self.is_binary = self.is_binary || memchr::memchr(0, rest.as_bytes()).is_some();
        while self.has_tags
            && let Some((start, end, tag)) = first_tag(rest)
        {
            self.reader.read(&rest[..start], 0);
            self.reader.pass_tag(tag);
            rest = &rest[end..];
        }
        let read = self.reader.read(rest, if is_last { 0 } else { VIEW + LONGEST_TAG });
        self.unread.drain(..self.unread.len() - rest.len() + read);
    }
}

pub(super) fn first_tag(text: &str) -> Option<(usize, usize, Tag)> {
    memchr::memchr_iter(b'<', text.as_bytes()).find_map(|start| {
        TAGS.into_iter().find_map(|(name, tag)| {
            let end = start + name.len();
            text.get(start..end)?.eq_ignore_ascii_case(name).then_some((start, end, tag))
        })
    })
}
