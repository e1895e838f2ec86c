//! Which pegs and disks a list means by its letters, words and numbers.

use std::collections::BTreeSet;

use super::options::{FirstDisk, FirstPeg};
use super::pegs::Pegs;
use super::rules::{Played, Rules};
use super::written::{Label, Wording, Written};

const NO_PEG: u8 = 200;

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
    pub fn of(moves: &[Written], pegs: &Pegs, rules: &Rules) -> Numbering {
        let all = || moves.iter().flat_map(|written| [written.from, written.to]);
        let labels: BTreeSet<Label> = all().collect();
        let (count, options) = (u32::from(rules.start.pegs()), &rules.options);
        let is_number = |label: &Label| matches!(label, Label::Number(_));

        // Only `pairs` and `triples` number the pegs whatever their names are.
        let may_ignore_names = !moves[0].is_directed
            && (options.first_peg.is_some()
                || labels.iter().any(|&label| pegs.find(label).is_none()));
        let counts = labels.iter().any(is_number) && (!pegs.has_number || may_ignore_names);
        let names_zero = labels.contains(&Label::Number(0));
        let is_from_zero = names_zero
            || moves[0].wording == Wording::Triple && !labels.contains(&Label::Number(count));
        let first_peg =
            options.first_peg.unwrap_or(if is_from_zero { FirstPeg::Zero } else { FirstPeg::One });

        let disks = || moves.iter().filter_map(|written| written.disk);
        let first_disk = options.first_disk.unwrap_or(if disks().any(|disk| disk == 0) {
            FirstDisk::Zero
        } else {
            FirstDisk::One
        });

        let is_foreign = |label: &Label| match *label {
            Label::Number(number) if counts => number > count && options.first_peg.is_none(),
            label => pegs.find(label).is_none(),
        };
        let foreign: Vec<Label> = labels.iter().copied().filter(is_foreign).collect();
        let mentions = all().filter(|label| foreign.contains(label)).count();
        // One stray label is a mistake. A peg's own name comes in about every other move.
        let has_own_names = mentions >= 2 && mentions * 2 >= moves.len()
            || mentions > 0 && options.any_goal && labels.len() <= count as usize;
        Numbering {
            first_peg: (counts && !has_own_names).then_some(first_peg),
            first_disk: disks().next().map(|_| first_disk),
            has_own_names,
            ..Numbering::default()
        }
    }

    pub fn apply(&mut self, written: &Written, pegs: &Pegs, rules: &Rules) -> Played {
        let labels =
            if self.is_swapped { [written.to, written.from] } else { [written.from, written.to] };
        let [from, to] = labels.map(|label| self.peg(label, pegs, rules));
        let disk = written.disk.map_or(0, |number| {
            let disk = u8::try_from(
                number.saturating_add(u32::from(self.first_disk == Some(FirstDisk::Zero))),
            );
            let disk = disk.ok().filter(|disk| (1..=rules.start.disks()).contains(disk));
            disk.map_or(u8::MAX, |disk| {
                if self.largest_disk_first { rules.start.disks() - disk + 1 } else { disk }
            })
        });
        Played { from, to, disk, is_set_off: written.is_set_off }
    }

    fn peg(&mut self, label: Label, pegs: &Pegs, rules: &Rules) -> u8 {
        if let (Label::Number(number), Some(first)) = (label, self.first_peg) {
            return number.wrapping_sub(first as u32).min(NO_PEG.into()) as u8;
        }
        if let Some(&(_, peg)) = self.met.iter().find(|(met, _)| *met == label) {
            return peg;
        }
        let home = rules.start.tower_peg().map_or(0, |peg| peg.index());
        let mut in_order =
            [home].into_iter().chain((0..rules.start.pegs()).filter(|&peg| peg != home));
        let peg = if self.has_own_names { in_order.nth(self.met.len()) } else { pegs.find(label) };
        self.met.extend(peg.map(|peg| (label, peg)));
        peg.unwrap_or(NO_PEG)
    }

    /// What the list calls each peg. One that it never names has its usual name.
    pub fn names(&self, pegs: &Pegs) -> Vec<String> {
        let name = |(usual, peg): (&str, u8)| match (
            self.first_peg,
            self.met.iter().find(|(_, met)| *met == peg),
        ) {
            (_, Some(&(label, _))) if self.has_own_names => pegs.spell(label),
            (Some(first), _) => (peg + first as u8).to_string(),
            _ => usual.to_owned(),
        };
        pegs.names.iter().zip(0..).map(name).collect()
    }

    /// The other ways to read `first` and the moves after it, each with what would settle the matter.
    pub fn others(&self, first: &Written, pegs: &Pegs, rules: &Rules) -> Vec<(Numbering, String)> {
        let mut all = vec![(Numbering { met: Vec::new(), ..self.clone() }, String::new())];
        let mut vary = |change: &dyn Fn(&mut Numbering), advice: &str| {
            for (mut numbering, earlier) in all.clone() {
                change(&mut numbering);
                all.push((numbering, format!("{earlier} {advice}")));
            }
        };
        if matches!(first.from, Label::Number(_))
            && rules.options.first_peg.is_none()
            && !self.has_own_names
        {
            for other in [FirstPeg::Zero, FirstPeg::One]
                .into_iter()
                .filter(|&other| Some(other) != self.first_peg)
            {
                let advice =
                    format!("If the pegs count from {0}, send first_peg={0}.", other as u8);
                vary(&|numbering| numbering.first_peg = Some(other), &advice);
            }
            if pegs.has_number && self.first_peg.is_some() {
                vary(
                    &|numbering| numbering.first_peg = None,
                    "If the numbers are the pegs' names, send a template.",
                );
            }
        }
        if let (Some(first_disk), None) = (self.first_disk, rules.options.first_disk) {
            let other =
                if first_disk == FirstDisk::Zero { FirstDisk::One } else { FirstDisk::Zero };
            let advice = format!("If the disks count from {0}, send first_disk={0}.", other as u8);
            vary(&|numbering| numbering.first_disk = Some(other), &advice);
            let advice = format!(
                "If the largest disk has the lowest number, number them from the smallest; if not, send first_disk={}.",
                first_disk as u8
            );
            vary(&|numbering| numbering.largest_disk_first = true, &advice);
        }
        if !first.is_directed {
            vary(
                &|numbering| numbering.is_swapped = true,
                "Send a template that shows where {from} and {to} stand.",
            );
        }
        all.split_off(1)
    }
}
