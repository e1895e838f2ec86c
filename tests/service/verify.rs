use axum::body::Body;
use serde_json::{Value, json};

use crate::routes::Routes;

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
    let routes = Routes::new();
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["body"].as_str().unwrap();
        let body: Vec<u8> = match case["encoding"].as_str() {
            Some("utf-16") => format!("\u{feff}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
            _ => text.into(),
        };
        let answer = routes.post(case["path"].as_str().unwrap(), body).json();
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
    let routes = Routes::new();
    for (body, summary) in [
        ("A->B, A->C, B->C", "Solved in 3 moves, which is optimal.\n"),
        (
            "A->C, C->B, A->C, B->C",
            "Solved in 4 moves, where 3 would do.\n",
        ),
        (
            "A->B",
            "Legal but unfinished after 1 move, with 2 moves to go.\n",
        ),
    ] {
        let reply = routes.post("/verify/2?format=TEXT", body);
        assert_eq!(
            reply.header("content-type"),
            Some("text/plain; charset=utf-8")
        );
        assert_eq!(reply.header("x-content-type-options"), Some("nosniff"));
        assert_eq!(reply.body, summary.as_bytes());
    }
}

#[test]
fn a_bad_parameter_is_told_its_rule() {
    let routes = Routes::new();
    for (query, rule) in [
        ("to=any&from=2/1/", "whole tower"),
        ("to=ANY&pegs=4&from=2/1//", "whole tower"),
        ("from=any", "no peg any"),
        ("list=0", "last, or a whole number from 1"),
        ("first_disk=2", "0 to 1"),
        ("format=csv", "json, text"),
        ("names=a,b", "3 names"),
        ("template=from+to", "{from}"),
    ] {
        routes
            .post(&format!("/verify/2?{query}"), "A->B")
            .problem(400, &[rule]);
    }
}

#[test]
fn an_illegal_move_is_a_200_with_every_member() {
    let reply = Routes::new().post("/verify/2", "A->B\nA->B\n");
    let expected = json!({"verdict":"illegal","solved":false,"moves_read":2,"legal_moves":1,
        "fewest_moves":3,"fewest_moves_str":"3","position":[[2],[1],[]],
        "fault":{"step":2,"line":2,"reason":"larger_on_smaller","detail":"disk 2 cannot go on disk 1 on peg B"},
        "reading":{"first_line":1,"last_line":2,"first_peg":null,"first_disk":null,"skipped_lines":0,"first_skipped_line":null,
            "template":null,"names":null,"doubt":null},
        "remaining_moves":2,"remaining_moves_str":"2",
        "summary":"Move 2, on line 2, is illegal: disk 2 cannot go on disk 1 on peg B."});
    assert_eq!((reply.status, reply.json()), (200, expected));
}

#[test]
fn a_body_without_moves_is_told_what_is_read() {
    let routes = Routes::new();
    routes
        .post("/verify/2", "1:from A to B2:from A to C")
        .problem(422, &["--data-binary"]);
    routes.post("/verify/2", "").problem(422, &["empty"]);

    for body in ["No\nidea", r#"{"reply": "No idea"}"#] {
        let problem = routes.post("/verify/2", body).problem(422, &["[1,0,2]"]);
        assert!(
            !problem["detail"]
                .as_str()
                .unwrap()
                .contains("--data-binary")
        );
    }
    routes
        .post("/verify/2?first_peg=2", "1 2")
        .problem(400, &["first_peg is '2'", "0 to 1"]);
}

/// Each body was written from a known list, whose verdict is its `truth`. The bodies and labels of
/// `everyday.jsonl` are model-written.
#[test]
fn no_body_gets_a_wrong_verdict_or_a_needless_refusal() {
    let routes = Routes::new();
    let cases = [
        include_str!("verdicts.jsonl"),
        include_str!("everyday.jsonl"),
    ];

    for line in cases.into_iter().flat_map(str::lines) {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |name: &str| case[name].as_str().unwrap_or("text/plain");
        let content_type = format!("Content-Type: {}", text("content_type"));
        let answer = routes
            .request(
                "POST",
                text("path"),
                &[&content_type],
                text("body").to_owned(),
            )
            .json();

        let is_failing = case["truth"] == "failing" && answer["solved"] == false;
        let has_verdict = answer["verdict"] == case["truth"] || is_failing;
        let has_moves = case["moves"].is_null() || answer["moves_read"] == case["moves"];
        let is_fair_refusal = answer["status"] == 422 && case["may_refuse"] == true;

        let is_right = (has_verdict && has_moves) || is_fair_refusal;
        assert!(is_right, "{}: {answer}", case["name"]);
    }
}

#[test]
fn a_refusal_has_its_reason_and_lines_or_is_one_line_of_text() {
    let (routes, body) = (Routes::new(), "moves = [[1,0,2]]\nmoves = [[1,0,1]]");
    let problem = routes.post("/verify/1", body).problem(422, &["list=last"]);
    assert_eq!(
        (&problem["reason"], &problem["lines"]),
        (&json!("several_lists"), &json!([1, 2]))
    );
    let text = routes.post("/verify/1?format=text", body);
    assert_eq!(
        (text.status, text.text()),
        (422, format!("{}\n", problem["detail"].as_str().unwrap()))
    );
    assert_eq!(
        routes.post("/verify/1?list=LAST", body).json()["verdict"],
        "unfinished"
    );
    assert_eq!(
        routes.post("/verify/1?list=1", body).json()["verdict"],
        "optimal"
    );
}

fn in_pieces(bytes: Vec<u8>) -> Body {
    let pieces: Vec<std::io::Result<Vec<u8>>> =
        bytes.chunks(9973).map(|piece| Ok(piece.into())).collect();
    Body::from_stream(futures_util::stream::iter(pieces))
}

#[test]
fn the_service_s_own_moves_are_optimal_in_a_body_of_unknown_length() {
    let routes = Routes::new();
    for puzzle in [
        "16?pegs=3",
        "128?pegs=9&from=E&to=B",
        "6?from=6,1/5,4/3,2&to=5/6,3,2/4,1",
    ] {
        for format in ::hanoi::Format::ALL {
            let moves = routes
                .get(&format!("/hanoi/{puzzle}&format={}", format.name()))
                .body;
            let reply = routes.request("POST", &format!("/verify/{puzzle}"), &[], in_pieces(moves));
            assert_eq!(reply.json()["verdict"], "optimal", "{puzzle} {format:?}");
        }
    }
}

#[test]
fn a_form_is_its_one_part() {
    let routes = Routes::new();
    let post = |body: String| {
        let content_type = "Content-Type: multipart/form-data; boundary=xx";
        routes.request(
            "POST",
            "/verify/16",
            &[content_type],
            in_pieces(body.into()),
        )
    };
    let part = |text: &str| {
        format!("--xx\r\nContent-Disposition: form-data; name=\"f\"\r\n\r\n{text}\r\n")
    };
    let moves = part(&routes.get("/hanoi/16").text());
    assert_eq!(
        post(format!("{moves}--xx--\r\n")).json()["verdict"],
        "optimal"
    );
    let two_parts = post(format!("{moves}{}--xx--\r\n", part("Ana")));
    assert_eq!(
        two_parts.problem(422, &["2 parts"])["reason"],
        "several_lists"
    );
    for malformed in [moves, "A -> C".to_owned(), "A -> C\n".repeat(100_000)] {
        post(malformed).problem(400, &["multipart"]);
    }
}
