//! Scattered positions on four or more pegs.

use serde_json::json;

use crate::client::{self, Reply};
use crate::server::{Server, eventually, program};

pub const LARGEST_SEARCH: &str = "/count/10?pegs=4&from=10,9,8,7,6,5,4,3,2/1//&to=D";

#[test]
fn every_puzzle_route_takes_a_scattered_position() {
    let server = Server::start(&[]);
    let puzzle = "pegs=5&from=3,1///2/&to=A";
    let count = server.get(&format!("/count/3?{puzzle}")).json();
    assert_eq!((&count["total_moves"], &count["proven_minimal"]), (&json!(3), &json!(true)));
    let moves = server.get(&format!("/hanoi/3?{puzzle}&format=arrow")).text();
    assert_eq!(moves, "A --> B\nD --> A\nB --> A\n");
    assert_eq!(
        server.get(&format!("/position/3/2?{puzzle}")).json()["position"],
        json!([[3, 2], [1], [], [], []])
    );
    assert_eq!(server.post(&format!("/verify/3?{puzzle}"), moves).json()["verdict"], "optimal");
}

#[test]
fn following_the_hints_solves_ten_disks_in_49_moves() {
    let server = Server::start(&[]);
    let mut stacks: Vec<Vec<u8>> = vec![(1..=10).rev().collect(), vec![], vec![], vec![]];
    let mut moves = 0;
    loop {
        let hint = server.get(&format!("/position/10/0?pegs=4&from={}", json!(stacks))).json();
        let Some(next) = hint["next_move"].as_object() else { break };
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
    let reply = Server::start(&[]).get("/count/9?pegs=5&from=9,8,7,6,5,4,3,2/1///");
    reply.problem(400, &["disk 9", "5 pegs", "smallest 8 disks"]);
}

/// One worker means one search at a time, so most of the clients leave while they wait.
#[test]
fn a_search_whose_client_has_left_is_not_started() {
    const CLIENTS: usize = 60;
    let mut command = program(&[]);
    command.envs([("TOKIO_WORKER_THREADS", "1"), ("RUST_LOG", "hanoi=debug")]);
    let server = Server::run(command);
    let ask = || {
        let mut stream = server.connect();
        client::send_head(&mut stream, "GET", LARGEST_SEARCH, &[]);
        stream
    };
    let lines_with = |part: &str| server.log().iter().filter(|line| line.contains(part)).count();
    (0..CLIENTS).for_each(|_| drop(ask()));
    // This one looks like them, until it is sent something.
    let staying = ask();
    staying.shutdown(std::net::Shutdown::Write).unwrap();
    assert_eq!(Reply::read(staying).json()["total_moves"], 48);

    eventually("each request's line", || {
        (lines_with("path=\"/count/10\"") > CLIENTS).then_some(())
    });
    assert!(lines_with("status=499") > CLIENTS / 2);
    assert!((1..CLIENTS / 2).contains(&lines_with("searching")));
}
