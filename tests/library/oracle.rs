//! Slow and plain methods that give the expected values.

use std::collections::{HashMap, VecDeque};

use hanoi::{Format, Move, Peg, Position};

pub fn a_move(disk: u8, from: u8, to: u8) -> Move {
    Move {
        disk,
        from: Peg::new(from).unwrap(),
        to: Peg::new(to).unwrap(),
    }
}

/// Move `step` of the classic puzzle: each disk circles the pegs in a fixed direction.
pub fn classic_move(disks: u8, step: u128) -> Move {
    let disk = step.trailing_zeros() as u8 + 1;
    let earlier_moves = (step.checked_shr(disk.into()).unwrap_or(0) % 3) as u8;
    let stride = if (disks - disk).is_multiple_of(2) {
        2
    } else {
        1
    };

    let from = earlier_moves * stride % 3;
    a_move(disk, from, (from + stride) % 3)
}

/// The position with disk `i + 1` on peg `homes[i]`.
pub fn position(homes: &[u8], pegs: u8) -> Position {
    let mut stacks = vec![Vec::new(); pegs.into()];
    for (index, &peg) in homes.iter().enumerate().rev() {
        stacks[usize::from(peg)].push(index + 1);
    }

    let text = format!("{stacks:?}");
    Position::parse(&text, homes.len() as u8, pegs).unwrap()
}

/// Makes a move on plain stacks, if it is legal.
pub fn play(stacks: &mut [Vec<u8>], next: Move) -> bool {
    let from = usize::from(next.from.index());
    let to = usize::from(next.to.index());
    let is_on_top = stacks[from].last() == Some(&next.disk);
    let can_land = stacks[to].last().is_none_or(|&top| top > next.disk);
    if !is_on_top || !can_land {
        return false;
    }

    stacks[from].pop();
    stacks[to].push(next.disk);
    true
}

/// The legal moves from `homes`, by from-peg and then to-peg, each with the homes after it.
pub fn legal_moves(homes: &[u8], pegs: u8) -> Vec<(Move, Vec<u8>)> {
    let mut moves = Vec::new();
    for from in 0..pegs {
        let Some(top) = homes.iter().position(|&home| home == from) else {
            continue;
        };

        for to in (0..pegs).filter(|to| !homes[..=top].contains(to)) {
            let mut after = homes.to_vec();
            after[top] = to;
            moves.push((a_move(top as u8 + 1, from, to), after));
        }
    }
    moves
}

/// By breadth-first search, the fewest moves from `start` to every position, and with that many
/// the fewest moves of the largest disk.
pub fn distances(start: &[u8], pegs: u8) -> HashMap<Vec<u8>, (u128, usize)> {
    let mut found = HashMap::from([(start.to_vec(), (0, 0))]);
    let mut queue = VecDeque::from([start.to_vec()]);

    while let Some(homes) = queue.pop_front() {
        let (moves, largest_moves) = found[&homes];
        for (next, after) in legal_moves(&homes, pegs) {
            let is_largest = usize::from(next.disk) == homes.len();
            let cost = (moves + 1, largest_moves + usize::from(is_largest));

            if let Some(known) = found.get_mut(&after) {
                *known = cost.min(*known);
            } else {
                found.insert(after.clone(), cost);
                queue.push_back(after);
            }
        }
    }
    found
}

/// Frame–Stewart's count in closed form: the next C(pegs - 3 + t, t) disks cost 2^t moves each.
pub fn tower_moves(disks: usize, pegs: usize) -> u128 {
    let choose = |t: usize| (1..=pegs - 3).fold(1, |product, i| product * (t + i) / i);
    (0..)
        .flat_map(|t| std::iter::repeat_n(t, choose(t)))
        .take(disks)
        .map(|t| 1u128 << t)
        .sum()
}

/// Frame–Stewart's moves as the rule words them. `disks` is smallest first.
pub fn frame_stewart(disks: &[u8], from: u8, to: u8, pegs: &[u8], moves: &mut Vec<Move>) {
    if let [disk] = disks {
        return moves.push(a_move(*disk, from, to));
    }

    let cost = |parked: &usize| {
        2 * tower_moves(*parked, pegs.len()) + tower_moves(disks.len() - parked, pegs.len() - 1)
    };
    let parked = if pegs.len() == 3 {
        disks.len() - 1
    } else {
        (1..disks.len()).min_by_key(cost).unwrap()
    };

    let parking = *pegs.iter().find(|&&peg| peg != from && peg != to).unwrap();
    let others: Vec<u8> = pegs.iter().copied().filter(|&peg| peg != parking).collect();

    frame_stewart(&disks[..parked], from, parking, pegs, moves);
    frame_stewart(&disks[parked..], from, to, &others, moves);
    frame_stewart(&disks[..parked], parking, to, pegs, moves);
}

/// The fewest moves that gather disks on `target` by Frame–Stewart's idea, with every choice tried
/// and no two pegs taken as alike. `homes` is each disk's peg, smallest first.
pub fn gather_moves(homes: &[u8], target: u8, pegs: &[u8]) -> u128 {
    type Known = HashMap<(Vec<u8>, u8, Vec<u8>), u128>;
    const IMPOSSIBLE: u128 = 1 << 100;

    fn gather(homes: &[u8], target: u8, pegs: &[u8], known: &mut Known) -> u128 {
        match homes {
            [] => return 0,
            [smaller @ .., home] if *home == target => return gather(smaller, target, pegs, known),
            [_] => return 1,
            _ => {}
        }
        let key = (homes.to_vec(), target, pegs.to_vec());
        if let Some(&moves) = known.get(&key) {
            return moves;
        }

        let mut fewest = IMPOSSIBLE;
        for count in 1..homes.len() {
            let (parked, rest) = homes.split_at(count);
            for &parking in pegs {
                if parking == target || rest.contains(&parking) {
                    continue;
                }
                let others: Vec<u8> = pegs.iter().copied().filter(|&peg| peg != parking).collect();
                let moves = gather(parked, parking, pegs, known)
                    + gather(rest, target, &others, known)
                    + tower_moves(count, pegs.len());
                fewest = fewest.min(moves);
            }
        }
        known.insert(key, fewest);
        fewest
    }

    gather(homes, target, pegs, &mut Known::new())
}

/// A listing by `format!`. `puzzle` is its disks, pegs and total moves.
pub fn listing(format: Format, puzzle: (u8, u8, u128), offset: u128, moves: &[Move]) -> String {
    let line = |(index, &Move { disk, from, to }): (usize, &Move)| {
        let step = offset + index as u128 + 1;
        let comma = if index + 1 < moves.len() { "," } else { "" };
        let object = || format!(r#"{{"step":{step},"disk":{disk},"from":"{from}","to":"{to}"}}"#);
        match format.name() {
            "json" => format!("{}{comma}\n", object()),
            "ndjson" => format!("{}\n", object()),
            "csv" => format!("{step},{disk},{from},{to}\n"),
            "text" => format!("{step}:from {from} to {to}\n"),
            "sentence" => format!("Move disk {disk} from {from} to {to}\n"),
            "arrow" => format!("{from} --> {to}\n"),
            "pairs" => format!("{} {}\n", from.index() + 1, to.index() + 1),
            "triples" => format!("[{disk},{},{}]{comma}\n", from.index(), to.index()),
            other => panic!("no oracle for {other}"),
        }
    };

    let lines: String = moves.iter().enumerate().map(line).collect();
    let (disks, pegs, total) = puzzle;
    match format.name() {
        "json" => format!(
            "{{\"disks\":{disks},\"pegs\":{pegs},\"total_moves\":{total},\"total_moves_str\":\"{total}\",\"moves\":[\n{lines}]}}\n"
        ),
        "csv" => format!("step,disk,from,to\n{lines}"),
        "pairs" => format!("{}\n{lines}", moves.len()),
        "triples" => format!("[\n{lines}]\n"),
        _ => lines,
    }
}
