//! The numbered line of each of the six moves on three pegs, with the step and the disk left open.

use super::line::Line;
use super::pen::{Number, Pen};
use super::steps::Steps;
use crate::puzzle::{Move, Peg};

pub(super) struct Blanks {
    /// All six lines, each with room after it for a longer step.
    text: Vec<u8>,
    by_pegs: [[Blank; 3]; 3],
    /// How many digits the step has in them.
    digits: usize,
}

#[derive(Clone, Copy, Default)]
struct Blank {
    start: usize,
    len: usize,
    /// The column after the step, and that of the disk's one digit.
    step_end: usize,
    disk: Option<usize>,
}

impl Blanks {
    /// `None` if reversing a move would shift its step, which then stands between unequal names.
    pub fn new(line: &Line, steps: &Steps, longest_line: usize) -> Option<Blanks> {
        let (pen, text) = (Pen::new(line), Vec::with_capacity(7 * longest_line));
        let mut blanks = Blanks { text, by_pegs: Default::default(), digits: steps.digits().len() };
        for [one, other] in [[Peg::A, Peg::B], [Peg::A, Peg::C], [Peg::B, Peg::C]] {
            let [forth, back] = [[one, other], [other, one]]
                .map(|pegs| blanks.draw(&pen, pegs, steps.digits(), longest_line));
            (forth == back).then_some(())?;
        }
        Some(blanks)
    }

    /// Gives the column after the step.
    fn draw(&mut self, pen: &Pen, [from, to]: [Peg; 2], step: &str, room: usize) -> usize {
        let blank = &mut self.by_pegs[usize::from(from.index())][usize::from(to.index())];
        blank.start = self.text.len();
        pen.write([from, to], &mut self.text, |number, text| match number {
            Number::Step => {
                text.extend_from_slice(step.as_bytes());
                blank.step_end = text.len() - blank.start;
            }
            Number::Disk => {
                blank.disk = Some(text.len() - blank.start);
                text.push(b'_');
            }
        });
        blank.len = self.text.len() - blank.start;
        self.text.resize(blank.start + room, 0);
        blank.step_end
    }

    /// Goes on to the next run of steps.
    pub fn renew(&mut self, steps: &Steps) {
        let is_longer = steps.digits().len() > self.digits;
        self.digits = steps.digits().len();
        for blank in self.by_pegs.as_flattened_mut().iter_mut().filter(|blank| blank.len > 0) {
            let text = &mut self.text[blank.start..];
            if is_longer {
                text.copy_within(blank.step_end..blank.len, blank.step_end + 1);
                blank.disk = blank.disk.map(|disk| disk + usize::from(disk >= blank.step_end));
                (blank.step_end, blank.len) = (blank.step_end + 1, blank.len + 1);
            }
            if !steps.leading().is_empty() {
                text[blank.step_end - self.digits..blank.step_end]
                    .copy_from_slice(steps.digits().as_bytes());
            }
        }
    }

    /// Appends a move's line, but for the step's last digits. Gives the column after those.
    pub fn append(&self, next: Move, out: &mut Vec<u8>) -> usize {
        let (Blank { start, len, mut step_end, disk }, line_start) = (*self.of(next), out.len());
        out.extend_from_slice(&self.text[start..start + len]);
        if let Some(column) = disk {
            out[line_start + column] = b'0' + next.disk % 10;
            let mut rest = next.disk / 10;
            while rest > 0 {
                out.insert(line_start + column, b'0' + rest % 10);
                step_end += usize::from(column < step_end);
                rest /= 10;
            }
        }
        step_end
    }

    /// The same over the line of another move between those two pegs. Both disks have one digit.
    pub fn overwrite(&self, next: Move, line: &mut [u8]) {
        let &Blank { start, len, disk, .. } = self.of(next);
        line[..len].copy_from_slice(&self.text[start..start + len]);
        if let Some(column) = disk {
            line[column] = b'0' + next.disk;
        }
    }

    fn of(&self, next: Move) -> &Blank {
        &self.by_pegs[usize::from(next.from.index())][usize::from(next.to.index())]
    }
}
