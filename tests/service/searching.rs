//! Scattered positions on four or more pegs.

use serde_json::json;

use crate::routes::Routes;

pub const LARGEST_SEARCH: &str = "/count/10?pegs=4&from=10,9,8,7,6,5,4,3,2/1//&to=D";

#[test]
fn every_puzzle_route_takes_a_scattered_position() {
    let routes = Routes::new();
    let puzzle = "pegs=5&from=3,1///2/&to=A";
    let count = routes.get(&format!("/count/3?{puzzle}")).json();
    assert_eq!(
        (&count["total_moves"], &count["proven_minimal"]),
        (&json!(3), &json!(true))
    );
    let moves = routes
        .get(&format!("/hanoi/3?{puzzle}&format=arrow"))
        .text();
    assert_eq!(moves, "A --> B\nD --> A\nB --> A\n");
    assert_eq!(
        routes.get(&format!("/position/3/2?{puzzle}")).json()["position"],
        json!([[3, 2], [1], [], [], []])
    );
    assert_eq!(
        routes.post(&format!("/verify/3?{puzzle}"), moves).json()["verdict"],
        "optimal"
    );
}

#[test]
fn following_the_hints_solves_ten_disks_in_49_moves() {
    let routes = Routes::new();
    let mut stacks: Vec<Vec<u8>> = vec![(1..=10).rev().collect(), vec![], vec![], vec![]];
    let mut moves = 0;
    loop {
        let hint = routes
            .get(&format!("/position/10/0?pegs=4&from={}", json!(stacks)))
            .json();
        let Some(next) = hint["next_move"].as_object() else {
            break;
        };
        let peg = |end: &str| usize::from(next[end].as_str().unwrap().as_bytes()[0] - b'A');
        let disk = stacks[peg("from")].pop().unwrap();
        stacks[peg("to")].push(disk);
        moves += 1;
        assert!(moves <= 49);
    }
    assert_eq!((moves, stacks[3].len()), (49, 10));
}

#[test]
fn too_large_a_search_is_refused_with_its_limit() {
    let reply = Routes::new().get("/count/9?pegs=5&from=9,8,7,6,5,4,3,2/1///");
    reply.problem(400, &["disk 9", "5 pegs", "smallest 8 disks"]);
}
