//! A set of numbered positions, with one bit for each.

const WORD_BITS: usize = u64::BITS as usize;

#[derive(Clone)]
pub(super) struct PositionSet {
    words: Vec<u64>,
}

impl PositionSet {
    /// An empty set, with room for the numbers below `positions`.
    pub fn new(positions: usize) -> PositionSet {
        PositionSet {
            words: vec![0; positions.div_ceil(WORD_BITS)],
        }
    }

    pub fn contains(&self, position: usize) -> bool {
        self.words[position / WORD_BITS] & bit(position) != 0
    }

    pub fn overlaps(&self, other: &PositionSet) -> bool {
        let mut pairs = self.words.iter().zip(&other.words);
        pairs.any(|(ours, theirs)| ours & theirs != 0)
    }

    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    pub fn insert(&mut self, position: usize) {
        self.words[position / WORD_BITS] |= bit(position);
    }

    pub fn insert_all(&mut self, other: &PositionSet) {
        self.combine(other, |ours, theirs| ours | theirs);
    }

    pub fn remove_all(&mut self, other: &PositionSet) {
        self.combine(other, |ours, theirs| ours & !theirs);
    }

    pub fn keep_only(&mut self, other: &PositionSet) {
        self.combine(other, |ours, theirs| ours & theirs);
    }

    pub fn for_each(&self, mut visit: impl FnMut(usize)) {
        for (index, &word) in self.words.iter().enumerate() {
            let mut unvisited = word;
            while unvisited != 0 {
                visit(index * WORD_BITS + unvisited.trailing_zeros() as usize);
                // This clears the lowest bit that is set.
                unvisited &= unvisited - 1;
            }
        }
    }

    fn combine(&mut self, other: &PositionSet, operation: impl Fn(u64, u64) -> u64) {
        for (ours, &theirs) in self.words.iter_mut().zip(&other.words) {
            *ours = operation(*ours, theirs);
        }
    }
}

fn bit(position: usize) -> u64 {
    1 << (position % WORD_BITS)
}
