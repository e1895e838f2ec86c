//! The numbered line of each of the six moves on three pegs, with the step and the disk left open.

use super::line::Line;
use super::pen::{BLOCK_BYTES, Number, Pen};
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

const MOVES: [[Peg; 2]; 6] = {
    let [a, b, c] = [Peg::A, Peg::B, Peg::C];
    [[a, b], [b, a], [a, c], [c, a], [b, c], [c, b]]
};

impl Blanks {
    /// `None` if reversing a move would shift its step, which then stands between unequal names.
    pub fn new(line: &Line, steps: &Steps, longest_line: usize) -> Option<Blanks> {
        let (pen, digits) = (Pen::new(line), steps.digits().len());
        let (mut text, mut by_pegs) = (Vec::new(), <[[Blank; 3]; 3]>::default());
        text.resize(MOVES.len() * longest_line + BLOCK_BYTES, 0);
        for (pegs, start) in MOVES.into_iter().zip((0..).step_by(longest_line)) {
            let blank = &mut by_pegs[usize::from(pegs[0].index())][usize::from(pegs[1].index())];
            blank.start = start;
            blank.len = pen.write(pegs, &mut text[start..], |number, text, at| match number {
                Number::Step => {
                    blank.step_end = at + digits;
                    steps.write_leading(&mut text[at..]);
                    digits
                }
                Number::Disk => {
                    blank.disk = Some(at);
                    1
                }
            });
        }
        let steps_line_up = [(0, 1), (0, 2), (1, 2)]
            .iter()
            .all(|&(one, other)| by_pegs[one][other].step_end == by_pegs[other][one].step_end);
        steps_line_up.then_some(Blanks { text, by_pegs, digits })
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
            steps.write_leading(&mut text[blank.step_end - self.digits..]);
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
