//! Scattered positions on four or more pegs.

use serde_json::json;

use crate::routes::Routes;

pub const LARGEST_SEARCH: &str = "/count/10?pegs=4&from=10,9,8,7,6,5,4,3,2/1//&to=D";

#[test]
fn every_puzzle_route_takes_a_scattered_position() {
    let routes = Routes::new();
    let puzzle = "pegs=5&from=3,1///2/&to=A";

    let count = routes.get(&format!("/count/3?{puzzle}")).json();
    assert_eq!(count["total_moves"], 3);
    assert_eq!(count["proven_minimal"], true);

    let moves = routes
        .get(&format!("/hanoi/3?{puzzle}&format=arrow"))
        .text();
    assert_eq!(moves, "A --> B\nD --> A\nB --> A\n");

    let snapshot = routes.get(&format!("/position/3/2?{puzzle}")).json();
    assert_eq!(snapshot["position"], json!([[3, 2], [1], [], [], []]));

    let report = routes.post(&format!("/verify/3?{puzzle}"), moves).json();
    assert_eq!(report["verdict"], "optimal");
}

/// Plays a tower from A to D by asking for a hint after each move, and counts the moves.
fn moves_by_hints(disks: u8) -> u64 {
    let routes = Routes::new();
    let mut stacks: Vec<Vec<u8>> = vec![(1..=disks).rev().collect(), vec![], vec![], vec![]];
    let mut remaining_before = u64::MAX;
    let mut moves = 0;

    loop {
        let path = format!("/position/{disks}/0?pegs=4&from={}", json!(stacks));
        let hint = routes.get(&path).json();
        let remaining = hint["remaining_moves"].as_u64().unwrap();
        assert!(remaining < remaining_before);
        remaining_before = remaining;

        let Some(next) = hint["next_move"].as_object() else {
            assert_eq!(stacks[3].len(), usize::from(disks));
            return moves;
        };
        let peg = |end: &str| usize::from(next[end].as_str().unwrap().as_bytes()[0] - b'A');
        let disk = stacks[peg("from")].pop().unwrap();
        stacks[peg("to")].push(disk);
        moves += 1;
    }
}

#[test]
fn following_the_hints_moves_a_tower_in_the_fewest_moves() {
    assert_eq!(moves_by_hints(10), 49);
    assert_eq!(moves_by_hints(15), 129);
}

/// A tower of 11 disks takes 65 moves on four pegs, and this is the position after the first.
#[test]
fn every_puzzle_route_takes_a_position_beyond_the_search() {
    let routes = Routes::new();
    let puzzle = "pegs=4&from=11,10,9,8,7,6,5,4,3,2/1//";

    let count = routes.get(&format!("/count/11?{puzzle}")).json();
    assert_eq!(count["total_moves"], 64);
    assert_eq!(count["proven_minimal"], false);

    let end = routes.get(&format!("/position/11/64?{puzzle}")).json();
    assert_eq!(
        end["position"][3],
        json!([11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1])
    );

    let path = format!("/hanoi/11?{puzzle}&format=text");
    let moves = routes.get(&path).text();
    let part = routes.get_with(&path, &["Range: bytes=100-499"]);
    assert_eq!(part.text(), moves[100..500]);

    let report = routes.post(&format!("/verify/11?{puzzle}"), moves).json();
    assert_eq!(report["verdict"], "optimal");
}

#[test]
fn two_scattered_ends_beyond_the_search_are_refused_with_what_is_allowed() {
    let path = "/count/9?pegs=5&from=9,8,7,6,5,4,3,2/1///&to=/1///9,8,7,6,5,4,3,2";
    let parts = ["disk 9", "5 pegs", "smallest 8 disks", "1 to 9 on one peg"];
    Routes::new().get(path).problem(400, &parts);
}
