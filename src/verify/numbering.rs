//! Which pegs and disks a list means by its letters, words and numbers.

use super::options::{FirstDisk, FirstPeg};
use super::rules::{Played, Rules};
use super::written::{Label, Wording, Written};

/// More than any peg or disk.
const NO_SUCH: u8 = 200;

#[derive(Clone, Default)]
pub(super) struct Numbering {
    /// `None` where no number stands for a peg by counting.
    pub first_peg: Option<FirstPeg>,
    /// `None` where no disk is named.
    pub first_disk: Option<FirstDisk>,
    /// Whether the list has names of its own, which are given to the pegs as they appear.
    pub has_own_names: bool,
    /// The labels met so far, but for numbers that count, and their pegs.
    met: Vec<(Label, u8)>,
    is_swapped: bool,
    largest_disk_first: bool,
}

impl Numbering {
    pub fn of(moves: &[Written], rules: &Rules) -> Numbering {
        let (pegs, options, count) = (&rules.pegs, &rules.options, rules.start.pegs());
        let all = || moves.iter().flat_map(|written| [written.from, written.to]);
        let mut labels: Vec<Label> = all().collect();
        labels.sort_unstable();
        labels.dedup();
        let names = |number: u8| labels.contains(&Label::Number(number.into()));
        let is_unknown = |&label: &Label| pegs.find(label).is_none();

        // Only `pairs` and `triples` number the pegs whatever their names are.
        let are_names = || options.first_peg.is_none() && !labels.iter().any(is_unknown);
        let may_count = !pegs.has_number || moves[0].is_bare() && !are_names();
        let counts = labels[0].is_number() && may_count;
        let from_zero = names(0) || moves[0].wording == Wording::Triple && !names(count);
        let first_peg = if from_zero { FirstPeg::Zero } else { FirstPeg::One };
        let lowest_disk = moves.iter().filter_map(|written| written.disk).min();
        let first_disk = if lowest_disk == Some(0) { FirstDisk::Zero } else { FirstDisk::One };

        let is_foreign = |label: &Label| match *label {
            Label::Number(number) if counts => number > count.into() && options.first_peg.is_none(),
            _ => is_unknown(label),
        };
        let foreign: Vec<Label> = labels.iter().copied().filter(is_foreign).collect();
        let mentions = all().filter(|label| foreign.binary_search(label).is_ok()).count();
        // One stray label is a mistake. A peg's own name comes in about every other move.
        let has_own_names = mentions >= 2 && mentions * 2 >= moves.len()
            || mentions > 0 && options.any_goal && labels.len() <= count.into();
        Numbering {
            first_peg: (counts && !has_own_names).then_some(options.first_peg.unwrap_or(first_peg)),
            first_disk: lowest_disk.map(|_| options.first_disk.unwrap_or(first_disk)),
            has_own_names,
            ..Numbering::default()
        }
    }

    pub fn apply(&mut self, written: &Written, rules: &Rules) -> Played {
        let Written { from, to, .. } = *written;
        let labels = if self.is_swapped { [to, from] } else { [from, to] };
        let [from, to] = labels.map(|label| self.peg(label, rules));
        let shift = u8::from(self.first_disk == Some(FirstDisk::Zero));
        let disk = written.disk.map(|number| number.min(NO_SUCH.into()) as u8 + shift);
        let reversed = disk.map(|disk| (rules.start.disks() + 1).saturating_sub(disk));
        Played { from, to, disk: if self.largest_disk_first { reversed } else { disk } }
    }

    fn peg(&mut self, label: Label, rules: &Rules) -> u8 {
        if let (Label::Number(number), Some(first)) = (label, self.first_peg) {
            return number.wrapping_sub(first as u32).min(NO_SUCH.into()) as u8;
        }
        if let Some(&(_, peg)) = self.met.iter().find(|(met, _)| *met == label) {
            return peg;
        }
        let home = rules.start.tower_peg().map_or(0, |peg| peg.index());
        let others = (0..rules.start.pegs()).filter(|&peg| peg != home);
        let next = [home].into_iter().chain(others).nth(self.met.len());
        let peg = if self.has_own_names { next } else { rules.pegs.find(label) };
        self.met.extend(peg.map(|peg| (label, peg)));
        peg.unwrap_or(NO_SUCH)
    }

    /// What the list calls each peg.
    pub fn names(&self, rules: &Rules) -> Vec<String> {
        let name = |(usual, peg): (&str, u8)| match self.met.iter().find(|it| it.1 == peg) {
            Some(&(label, _)) if self.has_own_names => rules.pegs.spell(label),
            None if self.has_own_names => format!("unused{}", peg + 1),
            _ => self.first_peg.map_or(usual.to_owned(), |first| (peg + first as u8).to_string()),
        };
        rules.pegs.names.iter().zip(0..).map(name).collect()
    }

    /// The other ways to read `first` and the moves after it, each with what would settle the matter.
    pub fn others(&self, first: &Written, rules: &Rules) -> Vec<(Numbering, String)> {
        let mut all = vec![(Numbering { met: Vec::new(), ..self.clone() }, String::new())];
        let mut vary = |applies: bool, change: &dyn Fn(&mut Numbering), advice: &str| {
            for (mut numbering, earlier) in all.clone().into_iter().filter(|_| applies) {
                change(&mut numbering);
                all.push((numbering, format!("{earlier} {advice}")));
            }
        };
        let may_count = first.from.is_number() && rules.options.first_peg.is_none();
        for other in [FirstPeg::Zero, FirstPeg::One].into_iter().filter(|_| may_count) {
            let advice = format!("If the pegs count from {0}, send first_peg={0}.", other as u8);
            vary(self.first_peg != Some(other), &|it| it.first_peg = Some(other), &advice);
        }
        let may_count = self.first_disk.is_some() && rules.options.first_disk.is_none();
        for other in [FirstDisk::Zero, FirstDisk::One].into_iter().filter(|_| may_count) {
            let advice = format!("If the disks count from {0}, send first_disk={0}.", other as u8);
            vary(self.first_disk != Some(other), &|it| it.first_disk = Some(other), &advice);
        }
        let advice = "If the largest disk has the lowest number, number them from the smallest.";
        vary(may_count, &|it| it.largest_disk_first = true, advice);
        let advice = "Send a template that shows where {from} and {to} stand.";
        vary(!first.is_directed, &|it| it.is_swapped = true, advice);
        all.split_off(1)
    }
}
