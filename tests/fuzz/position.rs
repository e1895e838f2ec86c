//! Any text is refused, or gives a legal position that reads back and can be solved.

#![no_main]

use hanoi::{Peg, Position, Solution};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [disks, pegs, text @ ..] = bytes else {
        return;
    };
    let Ok(position) = Position::parse(&String::from_utf8_lossy(text), *disks, *pegs) else {
        return;
    };

    let mut all = position.stacks().concat();
    all.sort();
    assert!(all.into_iter().eq(1..=*disks));
    assert_eq!(
        Position::parse(&position.to_string(), *disks, *pegs),
        Ok(position)
    );

    let goal = Position::tower(*disks, *pegs, Peg::B).unwrap();
    let solution = Solution::new(position, goal).unwrap();
    assert_eq!(solution.position_after(solution.total_moves()), Some(goal));
});
