//! Which of an object's members, or a header's columns, are the step, the disk and the two pegs.

const STEMS: [&[&str]; 4] =
    [&["step"], &["disk", "disc"], &["from", "source"], &["to", "target", "dest"]];

/// The best candidate so far for each role, and whether its name is exact.
pub(super) struct Roles<T> {
    best: [Option<(T, bool)>; 4],
    /// Whether two names were both exactly one peg's.
    pub is_repeated: bool,
}

impl<T: Copy> Roles<T> {
    pub fn new() -> Roles<T> {
        Roles { best: [None; 4], is_repeated: false }
    }

    /// Takes `item` if its name begins with one of the stems. The first such name wins, unless a
    /// later one is that very word: `to_peg` wins over `total`.
    pub fn offer(&mut self, name: &str, item: T) {
        for (role, (stems, best)) in STEMS.iter().zip(&mut self.best).enumerate() {
            let rest = stems.iter().find_map(|stem| {
                let (start, rest) = name.split_at_checked(stem.len())?;
                start.eq_ignore_ascii_case(stem).then_some(rest)
            });
            let Some(rest) = rest else { continue };
            let is_exact = !rest.starts_with(|letter: char| letter.is_ascii_alphabetic());
            match best {
                Some((_, true)) => self.is_repeated |= is_exact && role >= 2,
                Some(_) if !is_exact => {}
                _ => *best = Some((item, is_exact)),
            }
        }
    }

    /// The step and the disk, if there are any, and from and to, which are needed.
    pub fn found(&self) -> Option<(Option<T>, Option<T>, [T; 2])> {
        let [step, disk, from, to] = self.best.map(|best| best.map(|(item, _)| item));
        Some((step, disk, [from?, to?]))
    }
}
