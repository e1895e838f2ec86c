//! Finds where a wording fits, in any letter case and with any amount of white space.

use super::{Item, Wording};
use crate::encode::Template;
use crate::verify::characters::{blank_len, digits_len, fold, head, is_edge, leading, number};
use crate::verify::vocabulary::Vocabulary;
use crate::verify::written::{Form, Label, Parts, Span};

/// The digits of the largest step.
const LONGEST_NUMBER: usize = 39;
const LONGEST_WORD: usize = 32;

/// A try that fails after this many comparisons also rules out a fit at the next byte, and so on
/// for each as many again. That bounds the cost of a text that nearly fits everywhere.
const WORK_PER_BYTE: usize = 8;

pub(in crate::verify) struct Search<'a> {
    pub text: &'a str,
    pub wordings: &'a [Wording],
    pub vocabulary: &'a Vocabulary,
    pub pegs: u8,
    /// Tells where a step ends that has digits right beside it.
    pub next_step: u64,
}

pub(in crate::verify) struct Fit {
    pub parts: Parts,
    pub span: Span,
}

/// One try of a wording at one place.
struct Try<'a> {
    search: &'a Search<'a>,
    is_numbered: Option<bool>,
    /// Whether only the caller's names may fill a peg's hole.
    is_strict: bool,
    /// Whether that has kept a letter or a digit out of one.
    has_passed_over: bool,
    /// The only step that may fill its hole, if that is limited.
    step: Option<u64>,
    parts: Parts,
    start: usize,
    furthest: usize,
    work: usize,
}

impl Search<'_> {
    /// The first `wanted` wording whose fit starts before `end`, or else where to search on.
    pub fn first(
        &self,
        end: usize,
        wanted: impl Fn(&Wording) -> bool,
    ) -> Result<(usize, Fit), usize> {
        let mut at = blank_len(self.text);
        while at < end {
            let mut work = 0;
            for (index, wording) in
                self.wordings.iter().enumerate().filter(|(_, wording)| wanted(wording))
            {
                let fit = self.fit_at(wording, at, &mut work);
                if let Some(fit) = fit.filter(|fit| self.is_telling(wording, fit, &mut work)) {
                    return Ok((index, fit));
                }
            }
            let skipped = head(&self.text[at..], (work / WORK_PER_BYTE).saturating_sub(1));
            let next = self.text[at..].chars().next().map_or(1, char::len_utf8);
            at += leading(skipped, |byte| byte != b'\n').max(next);
            at += if at < end { blank_len(&self.text[at..]) } else { 0 };
        }
        Err(at.max(end))
    }

    /// Whether a fit is more than chance. A date fits `{from}-{to}`, and prose quotes moves.
    fn is_telling(&self, wording: &Wording, fit: &Fit, work: &mut usize) -> bool {
        let is_peg = |(label, span): &(Label, Span)| match label.in_capitals() {
            Label::Number(number) => number <= self.pegs.into() && span.len() == 1,
            Label::Letter(letter) => letter - b'A' < self.pegs,
            Label::Name(_) => true,
        };
        let is_spelled = wording.spelled.is_some();
        if !is_spelled && (fit.parts.pegs.iter().all(is_peg) || wording.has_word()) {
            return true;
        }
        let is_long = |(label, span): &(Label, Span)| label.is_number() && span.len() > 1;
        if fit.parts.pegs.iter().any(is_long) {
            return false;
        }
        // Otherwise it must end its line, or another fit must follow it.
        let rest = &self.text[fit.span.end..];
        let next = rest.trim_start_matches([' ', '\t', '\n', ',', ';']);
        let gap = &rest[..rest.len() - next.len()];
        *work += gap.len();
        let ends_line = gap.contains('\n') || next.is_empty();
        let fits_next = |other| self.fit_at(other, fit.span.end + gap.len(), work).is_some();
        ends_line && (!is_spelled || wording.has_gaps)
            || !gap.contains("\n\n") && self.wordings.iter().any(fits_next)
    }

    fn fit_at(&self, wording: &Wording, start: usize, work: &mut usize) -> Option<Fit> {
        match *wording.items.first()? {
            Item::Character(first) => {
                self.text[start..].chars().next().filter(|&found| fold(found) == first).map(drop)?
            }
            _ => is_edge(self.text, start).then_some(())?,
        }
        let unfilled = (Label::Number(0), Span::default());
        let mut attempt = Try {
            search: self,
            is_numbered: wording.is_numbered,
            is_strict: self.vocabulary.given > 0,
            has_passed_over: false,
            step: None,
            parts: Parts { form: Form::Wording, step: None, disk: None, pegs: [unfilled; 2] },
            start,
            furthest: start,
            work: 0,
        };
        let mut fit = attempt.run(wording, work);
        if fit.is_none() && attempt.has_passed_over {
            attempt.is_strict = false;
            fit = attempt.run(wording, work);
        }
        if fit.as_ref()?.parts.step.is_some_and(|step| step.touches_digit(self.text)) {
            attempt.step = Some(self.next_step);
            fit = attempt.run(wording, work).or(fit);
        }
        fit
    }
}

impl Try<'_> {
    fn run(&mut self, wording: &Wording, work: &mut usize) -> Option<Fit> {
        let end = self.items(&wording.items, self.start);
        *work += std::mem::take(&mut self.work);
        Some(Fit { span: Span { start: self.start, end: end? }, parts: self.parts })
    }

    /// Where `items` end, if they fit from `at`.
    fn items(&mut self, items: &[Item], mut at: usize) -> Option<usize> {
        let text = self.search.text;
        for (index, &item) in items.iter().enumerate() {
            if item == Item::Space {
                is_edge(text, at).then_some(())?;
                continue;
            }
            let blank = blank_len(&text[at..]);
            at += blank;
            (self.work, self.furthest) = (self.work + 1 + blank / 4, self.furthest.max(at));
            (!self.is_spent()).then_some(())?;
            let Item::Character(wanted) = item else {
                return self.hole(item, &items[index + 1..], at);
            };
            let found = text[at..].chars().next()?;
            (found == wanted || fold(found) == wanted).then_some(())?;
            at += found.len_utf8();
        }
        let is_move = Parts::new(text, Form::Wording, None, self.parts.pegs).is_some();
        (is_move && is_edge(text, at)).then_some(at)
    }

    /// Fills a hole with the longest thing after which the rest fits.
    fn hole(&mut self, hole: Item, rest: &[Item], start: usize) -> Option<usize> {
        let text = &self.search.text[start..];
        match hole {
            Item::From | Item::To => self.peg(hole, rest, start),
            Item::Marks(mark) => {
                let len = text.len() - text.trim_start_matches(mark).len();
                self.work += len / 4;
                self.items(rest, start + len).filter(|_| len > 0)
            }
            Item::OtherWord => {
                let is_in_word =
                    |found: char| !found.is_ascii() || found.is_alphabetic() || found == ' ';
                let word = head(text, LONGEST_WORD)
                    .char_indices()
                    .take_while(|&(_, found)| is_in_word(found));
                word.map(|(at, last)| at + last.len_utf8())
                    .find_map(|len| self.items(rest, start + len))
            }
            _ => self.number(hole, rest, start),
        }
    }

    fn number(&mut self, hole: Item, rest: &[Item], start: usize) -> Option<usize> {
        let text = self.search.text;
        let all = digits_len(head(&text[start..], LONGEST_NUMBER + Template::MAX_BYTES));
        // The digits of the wording's own that follow are no part of the hole.
        let is_digits = |item: &&Item| match item {
            Item::From | Item::To => self.search.vocabulary.has_only_numbers(),
            _ => matches!(item, Item::Character('0'..='9') | Item::Step | Item::Disk),
        };
        let touching = rest.iter().take_while(is_digits);
        let own = touching.filter(|item| matches!(item, Item::Character(_))).count();
        let digits = if all > own { all - own } else { all };
        self.work += (all + own) / 8;
        let shorter = match hole {
            _ if all <= own || !rest.first().is_some_and(Item::may_be_digit) => 0,
            Item::Disk => 3,
            _ => digits,
        };
        (1..=digits).rev().filter(|&len| len == digits || len <= shorter).find_map(|len| {
            let span = Span { start, end: start + len };
            match hole {
                _ if self.is_spent() => return None,
                Item::Step if self.step.is_some_and(|step| step != span.step(text)) => return None,
                Item::Step => self.parts.step = Some(span),
                Item::Disk => self.parts.disk = Some(span),
                _ => {}
            }
            self.items(rest, span.end)
        })
    }

    fn peg(&mut self, hole: Item, rest: &[Item], start: usize) -> Option<usize> {
        let (search, text) = (self.search, &self.search.text[start..]);
        let is_strict = self.is_strict;
        self.has_passed_over |=
            is_strict && text.starts_with(|first: char| first.is_ascii_alphanumeric());
        let mut fill = |label: Label, len: usize| {
            let span = Span { start, end: start + len };
            self.is_numbered
                .is_none_or(|wanted| wanted == span.is_digits(search.text))
                .then_some(())?;
            self.parts.pegs[usize::from(hole == Item::To)] = (label, span);
            self.work += 2 + len / 2;
            self.items(rest, span.end)
        };
        let mut limit = if search.vocabulary.is_empty() { 0 } else { usize::MAX };
        while limit > 1
            && let Some((len, index)) =
                search.vocabulary.starting(text).filter(|name| name.0 < limit).max()
        {
            if let Some(end) = fill(Label::Name(index), len) {
                return Some(end);
            }
            limit = len;
        }
        match text.bytes().next().filter(|_| !is_strict)? {
            letter if letter.is_ascii_alphabetic() => fill(Label::Letter(letter), 1),
            digit @ b'0'..=b'9' => {
                let len = digits_len(head(text, LONGEST_NUMBER));
                let whole =
                    (len > 1).then(|| fill(Label::Number(number(&text.as_bytes()[..len])), len));
                whole.flatten().or_else(|| fill(Label::Number((digit - b'0').into()), 1))
            }
            _ => None,
        }
    }

    /// Holes that can be filled in many ways are not tried for ever.
    fn is_spent(&self) -> bool {
        self.work > 48 + 4 * (self.furthest - self.start)
    }
}
