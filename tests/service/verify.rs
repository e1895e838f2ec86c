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

/// Each line has a `path`, a `body`, members to `expect`, and perhaps what a doubt or an error
/// `mentions`.
fn assert_answers(cases: &str) {
    let server = Server::start(&[]);
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["body"].as_str().unwrap();
        let body: Vec<u8> = match case["encoding"].as_str() {
            Some("utf-16") => {
                format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
            }
            _ => text.into(),
        };
        let answer = server.post(case["path"].as_str().unwrap(), body).json();
        let doubt = answer["reading"]["doubt"].as_str();
        let message = doubt.or(answer["detail"].as_str()).unwrap_or_default();
        let mut words = case["mentions"].as_array().into_iter().flatten();
        let is_right = holds(&answer, &case["expect"])
            && (case["doubted"] != true || doubt.is_some())
            && words.all(|word| message.contains(word.as_str().unwrap()));
        assert!(is_right, "{}: {answer}", case["name"]);
    }
}

#[test]
fn every_form_gets_its_answer() {
    assert_answers(include_str!("forms.jsonl"));
}

#[test]
fn every_wording_gets_its_answer() {
    assert_answers(include_str!("wordings.jsonl"));
}

#[test]
fn the_summary_alone_comes_as_text() {
    let server = Server::start(&[]);
    for (body, summary) in [
        ("A->B, A->C, B->C", "Solved in 3 moves, which is optimal.\n"),
        ("A->C, C->B, A->C, B->C", "Solved in 4 moves, where 3 would do.\n"),
        ("A->B", "Legal but unfinished after 1 move, with 2 moves to go.\n"),
    ] {
        let reply = server.post("/verify/2?format=TEXT", body);
        assert_eq!(reply.header("content-type"), Some("text/plain; charset=utf-8"));
        assert_eq!(reply.header("x-content-type-options"), Some("nosniff"));
        assert_eq!(reply.body, summary.as_bytes());
    }
}

#[test]
fn a_bad_parameter_is_told_its_rule() {
    let server = Server::start(&[]);
    for (query, rule) in [
        ("to=any&from=2/1/", "whole tower"),
        ("to=ANY&pegs=4&from=2/1//", "whole tower"),
        ("from=any", "no peg any"),
        ("format=csv", "json, text"),
        ("names=a,b", "3 names"),
        ("template=from+to", "{from}"),
    ] {
        server.post(&format!("/verify/2?{query}"), "A->B").problem(400, &[rule]);
    }
}

#[test]
fn an_illegal_move_is_a_200_with_every_member() {
    let reply = Server::start(&[]).post("/verify/2", "A->B\nA->B\n");
    let expected = json!({"verdict":"illegal","solved":false,"moves_read":2,"legal_moves":1,
        "fewest_moves":3,"fewest_moves_str":"3","position":[[2],[1],[]],
        "fault":{"step":2,"line":2,"reason":"larger_on_smaller","detail":"disk 2 cannot go on disk 1 on peg B"},
        "reading":{"first_line":1,"last_line":2,"first_peg":null,"skipped_lines":0,"first_skipped_line":null,
            "template":null,"names":null,"doubt":null},
        "remaining_moves":2,"remaining_moves_str":"2",
        "summary":"Move 2, on line 2, is illegal: disk 2 cannot go on disk 1 on peg B."});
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
