//! Which pegs and disks a list means by its letters, names and numbers.

use crate::verify::classify::{Disk, Form};
use crate::verify::grammar::{Label, Pegs, Series};
use crate::verify::group::{Entry, List};
use crate::verify::options::{FirstDisk, FirstPeg};
use crate::verify::task::Task;

/// The index of a peg that the puzzle does not have.
const NO_SUCH_PEG: u8 = u8::MAX;

/// Only so many moves are asked whether a number is the disk. A `Disk` keeps no number above 255,
/// so later steps would no longer seem to count up.
const MOVES_THAT_TELL: usize = 200;

#[derive(Clone, Debug)]
pub(in crate::verify) struct Numbering {
    pub source: PegSource,
    /// What the list calls each of the puzzle's pegs. Own names may leave a peg without one.
    pub labels: Vec<Option<Label>>,
    /// `None` where no disk is named.
    pub first_disk: Option<FirstDisk>,
    /// Whether a number that may be a disk is one.
    has_bare_disks: bool,
    disks: u8,
    /// These two are set only in a trial of another reading.
    pub(super) has_largest_disk_first: bool,
    pub(super) is_swapped: bool,
}

/// Where a list's labels for the pegs come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum PegSource {
    /// The usual letters, or the caller's names.
    Given,
    Counted(FirstPeg),
    /// The list's own. The first move comes from the start, and the others are taken as they come.
    Own,
}

/// A move between the puzzle's pegs, by their indexes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) struct Meant {
    pub from: u8,
    pub to: u8,
    pub disk: Option<u8>,
}

impl Numbering {
    pub fn of(list: &List, pegs: &Pegs, task: &Task) -> Numbering {
        let mut numbering = Numbering {
            source: PegSource::Given,
            labels: pegs.given.iter().copied().map(Some).collect(),
            first_disk: None,
            has_bare_disks: has_bare_disks(list, task),
            disks: task.start.disks(),
            has_largest_disk_first: false,
            is_swapped: false,
        };

        if let Some(first_peg) = first_peg(list, pegs, task) {
            numbering.count_from(first_peg);
        }
        if has_own_names(list, &numbering, task) {
            numbering.source = PegSource::Own;
            numbering.labels = own_labels(list, task);
        }

        let lowest_disk = list
            .moves
            .iter()
            .filter_map(|entry| numbering.written_disk(entry))
            .min();
        numbering.first_disk = lowest_disk.map(|lowest| {
            let shown = if lowest == 0 {
                FirstDisk::Zero
            } else {
                FirstDisk::One
            };
            task.options.first_disk.unwrap_or(shown)
        });
        numbering
    }

    pub(super) fn count_from(&mut self, first_peg: FirstPeg) {
        self.source = PegSource::Counted(first_peg);
        for (label, number) in self.labels.iter_mut().zip(first_peg as u64..) {
            *label = Some(Label::number(number));
        }
    }

    pub fn meaning(&self, entry: &Entry) -> Meant {
        let mut pegs = [entry.from, entry.to].map(|label| self.peg(label));
        if self.is_swapped {
            pegs.reverse();
        }

        let mut disk = self.written_disk(entry);
        if self.first_disk == Some(FirstDisk::Zero) {
            disk = disk.map(|number| number.saturating_add(1));
        }
        if self.has_largest_disk_first {
            disk = disk.map(|number| (self.disks + 1).saturating_sub(number));
        }
        Meant {
            from: pegs[0],
            to: pegs[1],
            disk,
        }
    }

    pub fn has_peg(&self, label: Label) -> bool {
        self.labels.contains(&Some(label))
    }

    fn peg(&self, label: Label) -> u8 {
        let index = self.labels.iter().position(|&known| known == Some(label));
        index.map_or(NO_SUCH_PEG, |index| index as u8)
    }

    pub(super) fn written_disk(&self, entry: &Entry) -> Option<u8> {
        match entry.disk {
            Disk::Named(number) => Some(number),
            Disk::Perhaps(number) if self.has_bare_disks => Some(number),
            _ => None,
        }
    }

    /// What the list calls each peg.
    pub fn names(&self, pegs: &Pegs, task: &Task) -> Vec<String> {
        if self.source == PegSource::Given {
            return task.names.iter().map(str::to_owned).collect();
        }

        let name = |(label, number): (&Option<Label>, u8)| match label {
            Some(label) => pegs.spell(*label),
            None => format!("unused{number}"),
        };
        self.labels.iter().zip(1..).map(name).collect()
    }
}

fn labels(list: &List) -> impl Iterator<Item = Label> {
    list.moves.iter().flat_map(|entry| [entry.from, entry.to])
}

/// How the list counts its pegs, if it does. Where the caller's names are numbers, only a bare row
/// or bracket that has other numbers still counts.
fn first_peg(list: &List, pegs: &Pegs, task: &Task) -> Option<FirstPeg> {
    let given = task.options.first_peg;
    let counts = if pegs.has_given_number() {
        let are_names = given.is_none() && labels(list).all(|label| pegs.is_given(label));
        list.family.form.is_bare() && !are_names && labels(list).all(Label::is_number)
    } else {
        list.family.has_numbered_pegs
    };
    if !counts {
        return None;
    }

    let names = |number: u8| labels(list).any(|label| label.as_number() == Some(number));
    let is_triples = list.family.form == Form::Bracket(3);
    let counts_from_zero = names(0) || (is_triples && !names(task.start.pegs()));

    let shown = if counts_from_zero {
        FirstPeg::Zero
    } else {
        FirstPeg::One
    };
    Some(given.unwrap_or(shown))
}

/// One stray label is a mistake. A peg's own name comes in about every other move.
fn has_own_names(list: &List, numbering: &Numbering, task: &Task) -> bool {
    let is_foreign = |&label: &Label| match (numbering.source, label.as_number()) {
        (PegSource::Counted(_), Some(number)) => {
            task.options.first_peg.is_none() && number > task.start.pegs()
        }
        _ => !numbering.has_peg(label),
    };

    let needed = match list.moves.len() {
        1 if task.options.any_goal => 1,
        len => len.div_ceil(2).max(2),
    };
    labels(list).filter(is_foreign).count() >= needed
}

fn own_labels(list: &List, task: &Task) -> Vec<Option<Label>> {
    let pegs = usize::from(task.start.pegs());
    let mut own = Vec::new();
    for label in labels(list) {
        if own.len() < pegs && !own.contains(&Some(label)) {
            own.push(Some(label));
        }
    }
    own.resize(pegs, None);

    // The first label goes to the peg that holds the tower. The others keep their order.
    let home = task
        .start
        .tower_peg()
        .map_or(0, |peg| usize::from(peg.index()));
    own[..=home].rotate_left(1);
    own
}

/// Whether numbers that follow no word for a disk are disks. In `1 A C` and `[1,0,2]` they are
/// unless they count up. Among words they must vary, since `Move 1 disk` names none.
fn has_bare_disks(list: &List, task: &Task) -> bool {
    let first_moves = list.moves.iter().take(MOVES_THAT_TELL);
    let numbers = first_moves.filter_map(|entry| match entry.disk {
        Disk::Perhaps(number) => Some(number.into()),
        _ => None,
    });
    let series = Series::of(numbers, task.start.disks());

    match list.family.form {
        Form::Bracket(3) | Form::Row(3) => !series.counts_up(),
        _ => series.varies_like_disks(),
    }
}
