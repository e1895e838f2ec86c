//! Which of an object's members, or a header's columns, are the disk and the two pegs.

const STEMS: [(usize, &str); 7] =
    [(0, "disk"), (0, "disc"), (1, "from"), (1, "source"), (2, "to"), (2, "target"), (2, "dest")];

/// The best candidate so far for each, and whether its name is exact.
pub(super) struct Named<T>([Option<(T, bool)>; 3]);

impl<T: Copy> Named<T> {
    pub fn new() -> Named<T> {
        Named([None; 3])
    }

    /// Takes `item` if its name begins with one of the stems. The first such name wins, unless a
    /// later one is that very word: `to_peg` wins over `total`.
    pub fn offer(&mut self, name: &[u8], item: T) {
        for (role, stem) in STEMS {
            if let Some((start, rest)) = name.split_at_checked(stem.len())
                && start.eq_ignore_ascii_case(stem.as_bytes())
            {
                let is_exact = !rest.first().is_some_and(u8::is_ascii_alphabetic);
                if self.0[role].is_none_or(|(_, was_exact)| is_exact && !was_exact) {
                    self.0[role] = Some((item, is_exact));
                }
            }
        }
    }

    /// The disk, if there is one, and from and to, which are needed.
    pub fn disk_from_to(&self) -> Option<(Option<T>, T, T)> {
        let [disk, from, to] = self.0.map(|candidate| candidate.map(|(item, _)| item));
        Some((disk, from?, to?))
    }
}
