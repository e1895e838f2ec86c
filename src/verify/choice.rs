//! Picks the list that is the answer, and judges it unless something else may be meant.

use super::list::List;
use super::options::WhichList;
use super::pattern::Pattern;
use super::pegs::Pegs;
use super::refusal::Refusal;
use super::replay::Replay;
use super::report::{Reading, Report};
use super::rules::{Played, Rules};
use super::written::{Mark, Place, Wording};

/// More lists than this are not compared.
const MOST_LISTS: usize = 10_000;

/// What is kept of every list.
struct Summary {
    place: Place,
    moves: u64,
    trail: Vec<Played>,
    solves: bool,
    /// Whether it may as well be one list with the one before it, or be two lists.
    is_doubtful_part: bool,
}

#[derive(Default)]
pub(super) struct Choice {
    all: Vec<Summary>,
    /// The answer so far, and its index.
    answer: Option<(usize, List, Replay)>,
}

impl Choice {
    pub fn is_full(&self) -> bool {
        self.all.len() > MOST_LISTS
    }

    /// Drops the lists of one member, which turned out to be thinking.
    pub fn forget(&mut self, member: u32) {
        while self.all.pop_if(|list| list.place.member == member).is_some() {}
        self.answer.take_if(|(index, ..)| *index >= self.all.len());
    }

    /// Forgets all but the first moves of each list.
    pub fn shrink(&mut self) {
        for list in self.all.iter_mut().filter(|list| list.trail.len() > 16) {
            list.trail = list.trail[..16].to_vec();
        }
    }

    pub fn add(&mut self, mut list: List, pegs: &Pegs, rules: &Rules) {
        let replay = list.close(pegs, rules);
        let is_open_to_doubt = list.place.mark == Mark::None && !replay.solves(rules);
        let cut = is_open_to_doubt.then(|| replay.rival_part(rules)).flatten();
        // The parts are kept as lists, so that the caller can choose one.
        let Some(cut) =
            cut.filter(|_| list.held.len() as u64 == replay.moves && list.unread.is_empty())
        else {
            return self.keep(list, replay, cut.is_some(), rules);
        };
        for (moves, is_second) in [(&list.held[..cut], false), (&list.held[cut..], true)] {
            let mut part = List::new(moves[0], "", Place { line: moves[0].line, ..list.place });
            moves.iter().for_each(|&written| part.push(written, true, pegs, rules));
            let replay = part.close(pegs, rules);
            self.keep(part, replay, is_second, rules);
        }
    }

    fn keep(&mut self, list: List, mut replay: Replay, is_doubtful_part: bool, rules: &Rules) {
        let (place, index, solves) = (list.place, self.all.len(), replay.solves(rules));
        let trail = std::mem::take(&mut replay.trail);
        replay.trail = trail[..list.held.len()].to_vec();
        self.all.push(Summary { place, moves: replay.moves, trail, solves, is_doubtful_part });
        let is_answer = match rules.options.list {
            Some(WhichList::Last) => true,
            Some(WhichList::Number(number)) => number.get() as usize == index + 1,
            None => self.answer.as_ref().is_none_or(|(_, best, _)| best.place.mark <= place.mark),
        };
        if is_answer {
            self.answer = Some((index, list, replay));
        }
    }

    /// `None` if the body has no list. It `has_empty_list` if that is what a JSON member holds.
    pub fn judge(
        mut self,
        has_empty_list: bool,
        patterns: &[Pattern],
        pegs: &Pegs,
        rules: &Rules,
    ) -> Option<Result<Report, Refusal>> {
        let starts = || self.all.iter().map(|list| list.place.line);
        let Some((index, list, mut replay)) =
            self.answer.take().filter(|_| self.all.len() <= MOST_LISTS)
        else {
            let refusal = if self.is_full() {
                Refusal::too_many_lists(starts())
            } else {
                Refusal::no_such_list(starts())
            };
            return (!self.all.is_empty()).then_some(Err(refusal));
        };
        let names = replay.numbering.names(pegs);
        if replay.numbering.has_own_names && !rules.options.any_goal {
            return Some(Err(Refusal::unknown_pegs(list.place.line, &names)));
        }
        if list.unread.first().is_some_and(|&(_, moves_before)| {
            moves_before <= replay.legal_moves || replay.fault.is_none()
        }) {
            return Some(Err(Refusal::unread_lines(list.unread.iter().map(|&(line, _)| line))));
        }
        let answer = &self.all[index];
        let is_uncut = answer.is_doubtful_part && answer.moves > list.held.len() as u64;
        if is_uncut
            || rules.options.list.is_none()
                && (has_empty_list || self.has_rival(index, &replay, rules))
        {
            return Some(Err(Refusal::several_lists(starts())));
        }
        if !answer.solves {
            replay.try_other_readings(&list.held, pegs, rules);
        }
        if let Some(advice) = &replay.other_reading {
            let line = replay.fault.map_or(list.last.line, |(written, ..)| written.line);
            return Some(Err(Refusal::other_reading(line, advice)));
        }
        let template = list.wordings.iter().find_map(|wording| match wording {
            Wording::Pattern(index) => Some(patterns[usize::from(*index)].to_string()),
            _ => None,
        });
        let given =
            rules.options.names.as_ref().map(|names| names.iter().map(str::to_owned).collect());
        let reading = Reading {
            first_peg: replay.numbering.first_peg,
            first_disk: replay.numbering.first_disk,
            template,
            names: if replay.numbering.has_own_names { Some(names.clone()) } else { given },
            ..list.reading
        };
        Some(Ok(Report::new(
            rules,
            replay.moves,
            replay.position,
            replay.fault(pegs),
            reading,
            &names,
        )))
    }

    /// Whether another list may be what the writer meant.
    fn has_rival(&self, index: usize, replay: &Replay, rules: &Rules) -> bool {
        let (earlier, answer, later) =
            (&self.all[..index], &self.all[index], &self.all[index + 1..]);
        let differs = |list: &Summary| {
            list.moves != answer.moves
                || !list.trail.iter().zip(&answer.trail).all(|(one, other)| one.is_same(other))
        };
        // The members of a JSON body have no order.
        let mut members = self.all.chunk_by(|one, next| one.place.member == next.place.member);
        if members.any(|lists| lists.iter().max_by_key(|list| list.place.mark).is_some_and(differs))
            || answer.is_doubtful_part
        {
            return true;
        }
        if answer.solves {
            let mut budget = 1 << 24;
            return later
                .iter()
                .any(|list| differs(list) && !retells(&list.trail, &answer.trail, &mut budget));
        }
        let mut as_strong =
            earlier.iter().filter(|list| list.place.mark == answer.place.mark).chain(later);
        if as_strong.any(|list| list.solves) {
            return true;
        }
        // The lists may be the parts of one, under headings that each count from 1.
        let before: u64 = earlier.iter().map(|list| list.moves).sum();
        let (legal_together, _) =
            rules.try_out(self.all.iter().flat_map(|list| list.trail.iter().copied()));
        let goes_on = legal_together > before + replay.legal_moves
            || replay.legal_moves == 0 && earlier.iter().any(differs);
        answer.place.mark == Mark::None
            && (earlier.iter().any(|list| list.moves > answer.moves) || index > 0 && goes_on)
    }
}

/// Whether `told` is some of `answer`'s moves, in order. A few moves may not show that their pegs
/// count from 0. The search gives up when its `budget` of steps is spent.
fn retells(told: &[Played], answer: &[Played], budget: &mut u32) -> bool {
    [0, 1].into_iter().any(|shift| {
        let mut answer = answer
            .iter()
            .take_while(|_| budget.checked_sub(1).inspect(|&left| *budget = left).is_some());
        let shifted =
            |told: &Played| Played { from: told.from + shift, to: told.to + shift, ..*told };
        told.iter().all(|told| answer.any(|played| played.is_same(&shifted(told))))
    })
}
