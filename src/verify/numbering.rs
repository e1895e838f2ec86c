//! Which pegs and disks a list means by its letters, words and numbers.

use super::rules::FirstPeg::{One, Zero};
use super::rules::{FirstDisk, FirstPeg, Rules};
use super::written::{Label, Wording, Written};

/// More than any peg or disk.
const NO_SUCH: u32 = 200;

/// A move between the puzzle's pegs, by their indexes.
#[derive(Clone, Copy)]
pub(super) struct Played {
    pub from: u8,
    pub to: u8,
    pub disk: Option<u8>,
}

impl Played {
    pub fn agrees(&self, other: &Played) -> bool {
        let disks_agree = self
            .disk
            .zip(other.disk)
            .is_none_or(|(one, other)| one == other);
        (self.from, self.to) == (other.from, other.to) && disks_agree
    }
}

#[derive(Clone, Default)]
pub(super) struct Numbering {
    /// `None` where no number stands for a peg by counting.
    pub first_peg: Option<FirstPeg>,
    /// `None` where no disk is named.
    pub first_disk: Option<FirstDisk>,
    /// If the list has names of its own: those that have appeared, of which the first is the start.
    pub own_names: Option<Vec<Label>>,
    is_swapped: bool,
    largest_disk_first: bool,
}

impl Numbering {
    pub fn of(moves: &[Written], rules: &Rules) -> Numbering {
        let (options, count) = (&rules.options, u32::from(rules.start.pegs()));
        let labels = || moves.iter().flat_map(|written| [written.from, written.to]);
        let names = |number| labels().any(|label| label == Label::Number(number));
        let is_known = |label: Label| rules.pegs.labels.contains(&label);

        // Only `pairs` and `triples` number the pegs whatever their names are.
        let are_names = options.first_peg.is_none() && labels().all(is_known);
        let may_count = !rules.pegs.has_number() || moves[0].is_bare() && !are_names;
        let counts = may_count && labels().any(Label::is_number);
        let from_zero = names(0) || moves[0].wording == Wording::Bracket(3) && !names(count);
        let first_peg = options
            .first_peg
            .unwrap_or(if from_zero { Zero } else { One });
        let lowest_disk = moves.iter().filter_map(|written| written.disk).min();
        let first_disk = lowest_disk.map(|disk| if disk == 0 { Zero } else { One });

        let is_foreign = |&label: &Label| match label {
            Label::Number(number) if counts => number > count && options.first_peg.is_none(),
            _ => !is_known(label),
        };
        // One stray label is a mistake. A peg's own name comes in about every other move.
        let fewest = if options.any_goal && moves.len() == 1 {
            1
        } else {
            moves.len().div_ceil(2).max(2)
        };
        let has_own_names = labels().filter(is_foreign).count() >= fewest;
        Numbering {
            first_peg: (counts && !has_own_names).then_some(first_peg),
            first_disk: first_disk.map(|first| options.first_disk.unwrap_or(first)),
            own_names: has_own_names.then(Vec::new),
            ..Numbering::default()
        }
    }

    pub fn apply(&mut self, written: &Written, rules: &Rules) -> Played {
        let (from, to) = if self.is_swapped {
            (written.to, written.from)
        } else {
            (written.from, written.to)
        };
        let shift = u8::from(self.first_disk == Some(Zero));
        let disk = written.disk.map(|number| number.min(NO_SUCH) as u8 + shift);
        let reversed = disk.map(|disk| (rules.start.disks() + 1).saturating_sub(disk));
        let disk = if self.largest_disk_first {
            reversed
        } else {
            disk
        };
        Played {
            from: self.peg(from, rules),
            to: self.peg(to, rules),
            disk,
        }
    }

    fn peg(&mut self, label: Label, rules: &Rules) -> u8 {
        let index = match (label, self.first_peg, &mut self.own_names) {
            (Label::Number(number), Some(first), _) => {
                Some(number.wrapping_sub(first as u32) as usize)
            }
            (_, _, None) => rules.pegs.labels.iter().position(|&known| known == label),
            (_, _, Some(names)) => {
                let is_new = !names.contains(&label) && names.len() < rules.pegs.labels.len();
                names.extend(is_new.then_some(label));
                names
                    .iter()
                    .zip(rules.pegs_from_start())
                    .find(|it| *it.0 == label)
                    .map(|it| it.1)
            }
        };
        index.unwrap_or(usize::MAX).min(NO_SUCH as usize) as u8
    }

    /// What the list calls each peg.
    pub fn names(&self, rules: &Rules) -> Vec<String> {
        let name = |(peg, usual): (usize, &str)| match (&self.own_names, self.first_peg) {
            (Some(names), _) => {
                let own = names
                    .iter()
                    .zip(rules.pegs_from_start())
                    .find(|it| it.1 == peg);
                own.map_or(format!("unused{}", peg + 1), |(&label, _)| {
                    rules.pegs.spell(label)
                })
            }
            (_, Some(first)) => (peg + first as usize).to_string(),
            _ => usual.to_owned(),
        };
        rules.names.iter().enumerate().map(name).collect()
    }

    /// The other ways to read `first` and the moves after it, each with what would settle the matter.
    pub fn others(self, first: &Written, rules: &Rules) -> Vec<(Numbering, String)> {
        let mut all = vec![(self.clone(), String::new())];
        let mut vary = |applies: bool, change: fn(&mut Numbering), advice: &str| {
            for (mut numbering, earlier) in if applies { all.clone() } else { Vec::new() } {
                change(&mut numbering);
                all.push((numbering, format!("{earlier} {advice}")));
            }
        };
        let may_count = |from| {
            first.from.is_number()
                && rules.options.first_peg.is_none()
                && self.first_peg != Some(from)
        };
        vary(
            may_count(Zero),
            |it| it.first_peg = Some(Zero),
            "If the pegs count from 0, send first_peg=0.",
        );
        vary(
            may_count(One),
            |it| it.first_peg = Some(One),
            "If the pegs count from 1, send first_peg=1.",
        );
        let first_disk = self
            .first_disk
            .filter(|_| rules.options.first_disk.is_none());
        let advice = "If the disks count from 1, send first_disk=1.";
        vary(
            first_disk == Some(Zero),
            |it| it.first_disk = Some(One),
            advice,
        );
        let advice = "If the largest disk has the lowest number, number them from the smallest.";
        vary(
            first_disk.is_some(),
            |it| it.largest_disk_first = true,
            advice,
        );
        let advice = "Send a template that shows where {from} and {to} stand.";
        vary(!first.is_directed, |it| it.is_swapped = true, advice);
        all.split_off(1)
    }
}
