//! Positions that are far from any tower.

/// 128 disks dealt round the pegs, in turns of `turn` disks.
pub fn scattered(turn: u8, first_peg: u8) -> String {
    let stack = |peg: u8| {
        let disks = (1..=128u8)
            .rev()
            .filter(|disk| (disk / turn + first_peg) % 3 == peg);
        disks
            .map(|disk| disk.to_string())
            .collect::<Vec<_>>()
            .join(",")
    };
    [0, 1, 2].map(stack).join("/")
}
