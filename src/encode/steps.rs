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

/// The steps to come, in runs. In a run, the numbers are equally long and differ only in their last
/// four digits or fewer.
pub(super) struct Steps {
    /// The run's first step, and its digits.
    first: u128,
    digits: String,
    /// The values that the last digits have in the whole run, and in the next step.
    run: Range<usize>,
    next: usize,
}

impl Steps {
    pub fn from(first: u128) -> Steps {
        let mut steps = Steps {
            first,
            digits: String::new(),
            run: 0..0,
            next: 0,
        };
        steps.begin_run_if_over();
        steps
    }

    /// For lines without a step, which are all one run.
    pub fn unnumbered() -> Steps {
        Steps {
            first: 0,
            digits: String::new(),
            run: 0..usize::MAX,
            next: 0,
        }
    }

    /// Begins the next run if this one is used up, and says whether it did. A step must follow.
    pub fn begin_run_if_over(&mut self) -> bool {
        let is_over = self.left() == 0;
        if is_over {
            self.first += self.run.len() as u128;
            itoa::Buffer::new()
                .format(self.first)
                .clone_into(&mut self.digits);
            self.next = self.digits[self.leading().len()..].parse().unwrap_or(0);
            self.run = self.next..10usize.pow(self.width() as u32);
        }
        is_over
    }

    /// How many steps of the run are left.
    pub fn left(&self) -> usize {
        self.run.end - self.next
    }

    /// The digits of the run's first step.
    pub fn digits(&self) -> &str {
        &self.digits
    }

    /// The digits that all steps of the run begin with.
    pub fn leading(&self) -> &[u8] {
        &self.digits.as_bytes()[..self.digits.len() - self.width()]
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
    pub fn width(&self) -> usize {
        self.digits.len().min(4)
    }

    /// The last digits of the next `count` steps, which must be in the run.
    pub fn take(&mut self, count: usize) -> &'static [[u8; 4]] {
        self.next += count;
        &LAST_DIGITS[self.next - count..self.next]
    }
}
