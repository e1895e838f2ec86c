//! The step numbers of a list so far.

use crate::verify::classify::Step;

/// Numbers that rise so often in a row and then go back to 1 are steps. Disks go 1, 2, 1, 3.
const RISES_OF_STEPS: u64 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::verify) struct Steps {
    /// How many moves have a number that may be their step.
    count: u64,
    first: Option<u64>,
    last: Option<u64>,
    /// Steps reach about the number of moves. Disks stay far below it, and a date far above.
    highest: u64,
    /// The first line whose number is not one more than the last.
    first_jump: Option<u64>,
    /// How often a number was no higher than the last.
    falls: u64,
}

impl Steps {
    pub(super) fn add(&mut self, step: Step, line: u64) {
        let Some(number) = step.number() else { return };

        if let Some(last) = self.last {
            self.falls += u64::from(number <= last);
            if number.checked_sub(1) != Some(last) {
                self.first_jump.get_or_insert(line);
            }
        }
        self.count += 1;
        self.highest = self.highest.max(number);
        self.first.get_or_insert(number);
        self.last = Some(number);
    }

    /// `4.` after `3.`
    pub(super) fn go_on_with(&self, step: Step) -> bool {
        self.rise_by(1, step)
    }

    /// `5.` after `3.`, with one move between them.
    pub(super) fn go_on_after_one_with(&self, step: Step) -> bool {
        self.rise_by(2, step)
    }

    fn rise_by(&self, rise: u64, step: Step) -> bool {
        let expected = self.last.and_then(|last| last.checked_add(rise));
        expected.is_some() && step.number() == expected
    }

    /// `1.` after `7.`, or `3.` after `3.` and a remark. But `1:` after `2:` may be a disk.
    pub(super) fn start_again_with(&self, step: Step, has_gap: bool) -> bool {
        let goes_back = step
            .number()
            .zip(self.last)
            .is_some_and(|(number, last)| number <= last);
        if self.falls > 0 || !goes_back {
            return false;
        }

        match step {
            Step::Unnumbered => false,
            Step::Numbered(number) => has_gap || (number <= 1 && self.count >= 3),
            Step::Perhaps(number) => number <= 1 && self.count >= RISES_OF_STEPS,
        }
    }

    /// Whether all of a list's `moves` are numbered 1, 2, 3 and so on.
    pub(super) fn count_from_one(&self, moves: u64) -> bool {
        self.count == moves && self.first == Some(1) && self.first_jump.is_none()
    }

    /// Whether the numbers of a list's `moves` are steps, but some move has none or has that of
    /// another, as a correction does.
    pub fn are_irregular(&self, moves: u64) -> bool {
        let are_steps = self.count >= 2 && self.highest >= self.count - 1 && self.falls <= 1;
        are_steps && (self.count < moves || self.falls == 1)
    }

    /// The line at which rising steps first leave out a number.
    pub fn jump(&self) -> Option<u64> {
        self.first_jump.filter(|_| self.falls == 0)
    }

    /// The line at which steps first go astray, if they are out of order as in two columns side by
    /// side: `1 5 2 6`.
    pub fn disorder(&self) -> Option<u64> {
        let are_steps = self.count >= 5 && (self.count..=self.count * 2).contains(&self.highest);
        self.first_jump.filter(|_| are_steps && self.falls >= 2)
    }
}
