//! Each request's log line, the metrics and request ids.

use serde_json::{Value, json};

use crate::client;
use crate::server::{Server, program};

#[test]
fn each_request_gets_one_line_when_its_body_ends() {
    let server = Server::start(&["--log-format", "json"]);
    let line = |id: &str| serde_json::from_str::<Value>(&server.await_log(id)).unwrap();
    let outcome = |line: &Value| {
        json!([
            line["method"],
            line["path"],
            line["status"],
            line["completed"]
        ])
    };

    let download = client::begin(server.connect(), "GET", "/hanoi/32", &["X-Request-Id: cut"]);
    server.get("/healthz");
    server.get("/metrics");
    server.get_with("/hanoi/16?format=arrow", &["X-Request-Id: whole"]);
    let whole = line("whole");
    assert_eq!(outcome(&whole), json!(["GET", "/hanoi/16", 200, true]));
    assert_eq!(whole["bytes"], 8 * 65_535);
    assert!(whole["duration_ms"].as_f64().unwrap() > 0.0);
    assert_eq!(
        server.log().len(),
        1,
        "neither a probe nor a download in flight is logged"
    );

    drop(download);
    assert_eq!(
        outcome(&line("cut")),
        json!(["GET", "/hanoi/32", 200, false])
    );
    client::begin(
        server.connect(),
        "HEAD",
        "/count/3",
        &["X-Request-Id: headers-only"],
    );
    assert_eq!(
        outcome(&line("headers-only")),
        json!(["HEAD", "/count/3", 200, true])
    );
    server.get_with("/hanoi/0?format=text", &["X-Request-Id: empty"]);
    assert_eq!(
        outcome(&line("empty")),
        json!(["GET", "/hanoi/0", 200, true])
    );
    assert_eq!(server.log().len(), 4);
}

#[test]
fn probes_take_any_query_and_are_logged_at_debug_level() {
    let mut command = program(&[]);
    command.env("RUST_LOG", "hanoi=debug");
    let server = Server::run(command);
    for path in ["/healthz", "/metrics"] {
        assert_eq!(server.get(&format!("{path}?t=1&t=")).status, 200);
        assert!(server.await_log(path).contains("DEBUG"));
    }
}

#[test]
fn a_client_that_leaves_before_its_answer_is_logged_as_499() {
    let server = Server::start(&[]);
    let upload = server.send_head("POST", "/verify/3", &["Content-Length: 300000"]);
    server.await_metric("hanoi_streams_active", 1.0);
    drop(upload);
    let line = server.await_log("/verify/3");
    assert!(
        line.contains("status=499") && line.contains("completed=false"),
        "{line}"
    );
}

#[test]
fn a_line_says_who_asked_and_in_which_trace() {
    let server = Server::start(&["--log-format", "json"]);
    let trace = "0af7651916cd43dd8448eb211c80319c";
    let parent = "b7ad6b7169203331";
    let cases = [
        (format!("00-{trace}-{parent}-01"), true),
        (format!("01-{trace}-{parent}-01-more"), true),
        (format!("00-{trace}-{parent}-01-more"), false),
        (format!("ff-{trace}-{parent}-01"), false),
        (format!("00-{}-{parent}-01", trace.to_uppercase()), false),
        (format!("00-{}-{parent}-01", "0".repeat(32)), false),
        (format!("00-{trace}-{}-01", "0".repeat(16)), false),
        (format!("00-{trace}"), false),
    ];

    for (index, (traceparent, is_valid)) in cases.into_iter().enumerate() {
        let stream = server.connect();
        let id = format!("case-{index}");
        let peer = stream.local_addr().unwrap().to_string();
        let agent = format!("User-Agent: é\"{}", "x".repeat(999));
        let headers = [
            &*agent,
            &format!("Traceparent: {traceparent}"),
            &format!("X-Request-Id: {id}"),
        ];
        client::begin(stream, "HEAD", "/count/3", &headers);

        let line: Value = serde_json::from_str(&server.await_log(&id)).unwrap();
        assert_eq!(
            line["trace_id"].as_str(),
            is_valid.then_some(trace),
            "{traceparent}"
        );
        assert_eq!(line["peer"], peer);
        assert_eq!(line["user_agent"], format!("é\"{}…", "x".repeat(126)));
    }
}

#[test]
fn a_caller_cannot_forge_a_line_or_a_field() {
    let server = Server::start(&[]);
    server.get_with(
        "/x%0A%1B[31m\u{85}\u{2028}\u{9b}",
        &[
            "X-Request-Id: a\" status=200\tb",
            "User-Agent: \u{9b}\u{2028}\t",
        ],
    );
    let line = server.await_log("status=404");
    assert!(line.contains(r#"request_id="a\" status=200\tb""#), "{line}");
    assert!(
        line.bytes()
            .all(|byte| byte == b' ' || byte.is_ascii_graphic()),
        "{line}"
    );
}

#[test]
fn a_refusal_s_line_says_why() {
    let server = Server::start(&["--log-format", "json"]);
    let logged = |part: &str| serde_json::from_str::<Value>(&server.await_log(part)).unwrap();

    let bad_value = server.get("/hanoi/3?limit=many").problem(400, &["limit"]);
    assert_eq!(logged("/hanoi/3")["detail"], bad_value["detail"]);

    server.post("/verify/3", "nothing").problem(422, &[]);
    let line = server.post("/verify/4?format=text", "nothing").text();
    for path in ["/verify/3", "/verify/4"] {
        let detail = logged(path)["detail"].as_str().unwrap().to_owned();
        assert_eq!(detail[..20], line[..20]);
    }

    server.get("/count/3");
    assert_eq!(logged("/count/3").get("detail"), None);
}

#[test]
fn a_sane_request_id_is_kept_and_any_other_replaced() {
    let server = Server::start(&[]);
    let id = |given: &str| {
        server
            .get_with("/count/1", &[&format!("X-Request-Id: {given}")])
            .header("x-request-id")
            .unwrap()
            .to_owned()
    };
    assert_eq!(id("trace-7"), "trace-7");
    let fresh = [id(""), id(&"x".repeat(129)), id("é")];
    assert!(fresh.iter().all(|id| id.len() == 36) && fresh[0] != fresh[1]);
}

#[test]
fn a_path_is_counted_under_the_route_that_answers_it() {
    let server = Server::start(&[]);
    let routes = [
        "/count/{n}",
        "/position/{n}/{step}",
        "/verify/{n}",
        "/healthz",
        "/openapi.yaml",
    ];
    for route in routes {
        let path = route.replace("{n}", "3").replace("{step}", "1");
        let status = server.get(&path).status;
        server.await_metric(
            &format!(r#"hanoi_requests_total{{route="{route}",status="{status}"}}"#),
            1.0,
        );
    }

    let strays = [
        "/count",
        "/count/3/1",
        "/counts/3",
        "/position/3",
        "/healthz/1",
        "/count//3",
    ];
    for path in strays {
        assert_eq!(server.get(path).status, 404, "{path}");
    }
    server.await_metric(
        r#"hanoi_requests_total{route="unmatched",status="404"}"#,
        6.0,
    );
}

#[test]
fn metrics_count_by_route_template_and_status() {
    let server = Server::start(&[]);
    let sent: usize = ["/hanoi/3", "/hanoi/4/", "/hanoi/x", "/a", "/b"]
        .map(|path| server.get(path).body.len())
        .iter()
        .sum();
    let exposition = server.get("/metrics").text();
    for line in [
        r#"hanoi_requests_total{route="/hanoi/{n}",status="200"} 2"#,
        r#"hanoi_requests_total{route="/hanoi/{n}",status="400"} 1"#,
        r#"hanoi_requests_total{route="unmatched",status="404"} 2"#,
        r#"hanoi_request_duration_seconds_count{route="/hanoi/{n}",status="200"} 2"#,
        &format!(
            r#"hanoi_build_info{{version="{}"}} 1"#,
            env!("CARGO_PKG_VERSION")
        ),
        &format!("hanoi_sent_bytes_total {sent}"),
    ] {
        assert!(
            exposition.lines().any(|found| found == line),
            "{line} in {exposition}"
        );
    }
}
