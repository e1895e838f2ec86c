//! The ways in which a list's lines begin, and how often each occurs.

use crate::verify::classify::Opening;

/// Further ways are not counted. A list with so many has odd lines enough among them.
const MOST_OPENINGS: usize = 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Openings(Vec<OpeningCount>);

#[derive(Clone, Debug)]
struct OpeningCount {
    opening: Opening,
    count: u64,
    first_line: u64,
}

impl Openings {
    pub fn add(&mut self, opening: Opening, line: u64) {
        let known = self.0.iter().position(|known| known.opening == opening);
        match known {
            Some(index) => self.0[index].count += 1,
            None if self.0.len() < MOST_OPENINGS => self.0.push(OpeningCount {
                opening,
                count: 1,
                first_line: line,
            }),
            None => {}
        }
    }

    pub fn contains(&self, opening: Opening) -> bool {
        self.0.iter().any(|known| known.opening == opening)
    }

    pub fn is_unique(&self, opening: Opening) -> bool {
        self.0
            .iter()
            .any(|known| known.opening == opening && known.count == 1)
    }

    /// The lines that begin as no other does.
    pub fn unique_lines(&self) -> impl Iterator<Item = u64> {
        let unique = self.0.iter().filter(|known| known.count == 1);
        unique.map(|known| known.first_line)
    }

    /// The first line that does not begin as the very first does.
    pub fn first_change(&self) -> Option<u64> {
        self.0.get(1).map(|known| known.first_line)
    }
}
