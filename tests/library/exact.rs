//! A plain search that reaches one disk further than the library's. The benchmark uses it too.

use std::collections::VecDeque;

const UNSEEN: u8 = u8::MAX;

/// The fewest moves from every position to the tower on the first peg.
pub struct Distances {
    pegs: usize,
    /// Indexed by a number in base `pegs`, whose lowest digit is the smallest disk's peg.
    moves: Vec<u8>,
}

impl Distances {
    pub fn to_first_peg(disks: usize, pegs: u8) -> Distances {
        let pegs = usize::from(pegs);
        let mut moves = vec![UNSEEN; pegs.pow(disks as u32)];
        moves[0] = 0;

        let mut queue = VecDeque::from([0]);
        while let Some(here) = queue.pop_front() {
            let mut has_smaller_disk = [false; 9];
            for disk in 0..disks {
                let digit = pegs.pow(disk as u32);
                let from = here / digit % pegs;
                if has_smaller_disk[from] {
                    continue;
                }
                has_smaller_disk[from] = true;

                for to in (0..pegs).filter(|&to| !has_smaller_disk[to]) {
                    let next = here - from * digit + to * digit;
                    if moves[next] == UNSEEN {
                        moves[next] = moves[here] + 1;
                        queue.push_back(next);
                    }
                }
            }
        }
        Distances { pegs, moves }
    }

    /// `homes` is each disk's peg, smallest first.
    pub fn from(&self, homes: &[u8]) -> u128 {
        let digits = homes.iter().rev();
        let number = digits.fold(0, |number, &peg| number * self.pegs + usize::from(peg));
        self.moves[number].into()
    }
}
