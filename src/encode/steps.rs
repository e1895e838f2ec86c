//! Step numbers, counted up without being formatted.

use std::ops::Range;

/// `0000` to `9999`.
pub(super) static LAST_DIGITS: [[u8; 4]; 10_000] = {
    let mut table = [[b'0'; 4]; 10_000];
    let mut number = 0;
    while number < table.len() {
        table[number][0] += (number / 1000) as u8;
        table[number][1] += (number / 100 % 10) as u8;
        table[number][2] += (number / 10 % 10) as u8;
        table[number][3] += (number % 10) as u8;
        number += 1;
    }
    table
};

/// The steps to come, in runs. The numbers of a run are equally long, and differ only in their last
/// four digits or fewer, which can be looked up in [`LAST_DIGITS`]. So the runs are 1 to 9, 10 to
/// 99, 100 to 999, 1000 to 9999, 10000 to 19999, 20000 to 29999, and so on.
pub(super) struct StepRuns {
    /// The run's first step.
    first: u128,
    first_text: String,
    /// The values that the last digits go through in this run.
    run: Range<usize>,
    /// The value of the last digits in the next step.
    next: usize,
}

impl StepRuns {
    pub fn starting_at(first: u128) -> StepRuns {
        let mut steps = StepRuns::unnumbered();
        steps.begin_run_at(first);
        steps
    }

    /// For lines without a step, which are all one endless run.
    pub fn unnumbered() -> StepRuns {
        StepRuns {
            first: 0,
            first_text: String::new(),
            run: 0..usize::MAX,
            next: 0,
        }
    }

    /// Goes on to the next run. The current one must be used up, and there must be a step after it,
    /// since the step after `u128::MAX` would overflow.
    pub fn begin_next_run(&mut self) {
        self.begin_run_at(self.first + self.run.len() as u128);
    }

    fn begin_run_at(&mut self, first: u128) {
        self.first = first;
        self.first_text.clear();
        self.first_text.push_str(itoa::Buffer::new().format(first));

        let last_digits = &self.first_text[self.leading().len()..];
        self.next = last_digits.parse().unwrap_or(0);
        self.run = self.next..10usize.pow(self.last_width() as u32);
    }

    /// How many steps of the run are left.
    pub fn left(&self) -> usize {
        self.run.end - self.next
    }

    /// How many digits each step of the run has.
    pub fn digits(&self) -> usize {
        self.first_text.len()
    }

    /// The digits that all steps of the run begin with.
    pub fn leading(&self) -> &[u8] {
        &self.first_text.as_bytes()[..self.digits() - self.last_width()]
    }

    /// Puts the leading digits at the start of `out`, and gives their length.
    pub fn write_leading(&self, out: &mut [u8]) -> usize {
        let leading = self.leading();
        // Most listings have none, and even an empty copy takes time.
        if !leading.is_empty() {
            out[..leading.len()].copy_from_slice(leading);
        }
        leading.len()
    }

    /// How many digits follow the leading ones.
    pub fn last_width(&self) -> usize {
        self.digits().min(4)
    }

    /// The last digits of the next `count` steps, which must be in the run.
    pub fn take(&mut self, count: usize) -> &'static [[u8; 4]] {
        let first = self.next;
        self.next += count;
        &LAST_DIGITS[first..self.next]
    }
}
