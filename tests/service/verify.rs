use std::io::Write;

use serde_json::{Value, json};

use crate::client::{self, Reply};
use crate::server::Server;

fn holds(answer: &Value, expected: &Value) -> bool {
    match expected.as_object() {
        Some(members) => members
            .iter()
            .all(|(name, value)| answer.get(name).is_some_and(|found| holds(found, value))),
        None => answer == expected,
    }
}

#[test]
fn every_form_gets_its_answer() {
    let server = Server::start(&[]);
    for line in include_str!("forms.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["body"].as_str().unwrap();
        let body: Vec<u8> = match case["encoding"].as_str() {
            Some("utf-16") => {
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            _ => text.into(),
        };
        let answer = server.post(case["path"].as_str().unwrap(), body).json();
        assert!(holds(&answer, &case["expect"]), "{}: {answer}", case["name"]);
    }
}

#[test]
fn an_illegal_move_is_a_200_with_every_member() {
    let reply = Server::start(&[]).post("/verify/2", "A->B\nA->B\n");
    let expected = json!({"verdict":"illegal","solved":false,"moves_read":2,"legal_moves":1,
        "fewest_moves":3,"fewest_moves_str":"3","position":[[2],[1],[]],
        "fault":{"step":2,"line":2,"reason":"larger_on_smaller","detail":"disk 2 cannot go on disk 1 on peg B"},
        "reading":{"first_line":1,"last_line":2,"first_peg":null,"skipped_lines":0,"first_skipped_line":null}});
    assert_eq!((reply.status, reply.json()), (200, expected));
}

#[test]
fn the_service_s_own_moves_are_optimal_in_a_chunked_upload() {
    let server = Server::start(&[]);
    for puzzle in ["14?pegs=3", "128?pegs=9&from=E&to=B", "6?from=6,1/5,4/3,2&to=5/6,3,2/4,1"] {
        for format in ::hanoi::Format::ALL {
            let moves = server.get(&format!("/hanoi/{puzzle}&format={}", format.name())).body;
            let mut stream = server.connect();
            client::send_head(
                &mut stream,
                "POST",
                &format!("/verify/{puzzle}"),
                &["Transfer-Encoding: chunked"],
            );
            for chunk in moves.chunks(9973).chain([&b""[..]]) {
                stream
                    .write_all(
                        &[format!("{:x}\r\n", chunk.len()).as_bytes(), chunk, b"\r\n"].concat(),
                    )
                    .unwrap();
            }
            assert_eq!(Reply::read(stream).json()["verdict"], "optimal", "{puzzle} {format:?}");
        }
    }
}

#[test]
fn a_body_without_moves_is_told_what_is_read() {
    let server = Server::start(&[]);
    server
        .post("/verify/2", "1:from A to B2:from A to C")
        .problem(422, &["Move disk 1 from A to C", "--data-binary"]);
    let problem = server.post("/verify/2", "No\nidea").problem(422, &["[1,0,2]"]);
    assert!(!problem["detail"].as_str().unwrap().contains("--data-binary"));
    server.post("/verify/2?first_peg=2", "1 2").problem(400, &["first_peg is '2'", "0 to 1"]);
}

#[test]
fn a_body_that_breaks_off_gets_no_verdict() {
    let server = Server::start(&[]);
    let mut stream = server.connect();
    client::send_head(&mut stream, "POST", "/verify/1", &["Content-Length: 100"]);
    stream.write_all(b"A->C\n").unwrap();
    stream.shutdown(std::net::Shutdown::Write).unwrap();
    Reply::read(stream).problem(400, &["could not be read to its end"]);
}
