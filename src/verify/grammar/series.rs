//! Tells steps from disks, in the numbers that stand at one place in move after move.

pub(in crate::verify) struct Series {
    len: usize,
    rises: usize,
    falls: usize,
    /// How many numbers are too large to be a disk.
    large: usize,
    has_smallest_disk: bool,
}

impl Series {
    pub fn of(numbers: impl Iterator<Item = u64>, disks: u8) -> Series {
        let numbers: Vec<u64> = numbers.collect();
        Series {
            len: numbers.len(),
            has_smallest_disk: numbers.iter().any(|&number| number <= 1),
            rises: numbers.windows(2).filter(|pair| pair[0] < pair[1]).count(),
            falls: numbers.windows(2).filter(|pair| pair[0] > pair[1]).count(),
            large: numbers
                .iter()
                .filter(|&&number| number > disks.into())
                .count(),
        }
    }

    /// `1, 2, 3, 4`. One step may be mistyped, where the others are too large to be disks.
    pub fn counts_up(&self) -> bool {
        let mostly_rises = self.rises > 0 && self.rises * 3 >= (self.len - 1) * 2;
        mostly_rises && (self.falls == 0 || self.large > 1)
    }

    /// `1, 2, 1, 3`. Steps, a countdown and sizes in centimetres vary too, but not like this.
    pub fn varies_like_disks(&self) -> bool {
        let are_mostly_disks = self.large * 2 < self.len;
        self.rises > 0 && are_mostly_disks && self.has_smallest_disk && !self.counts_up()
    }
}
