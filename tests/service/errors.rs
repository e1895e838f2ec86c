use crate::client;
use crate::server::Server;

#[test]
fn a_bad_value_is_named_with_what_is_allowed() {
    let server = Server::start(&[]);
    let cases: &[(&str, &[&str])] = &[
        ("/hanoi/-1", &["n is '-1'", "0 to 128"]),
        ("/hanoi/+1", &["n is '+1'"]),
        ("/hanoi/abc", &["n is 'abc'"]),
        ("/count/1.5", &["n is '1.5'"]),
        ("/count/%FF", &["UTF-8", "`n`"]),
        ("/hanoi/3?limt=2", &["'limt' is unknown", "limit"]),
        ("/hanoi/3?limit=", &["'limit' is empty"]),
        ("/hanoi/3?limit", &["'limit' is empty"]),
        ("/hanoi/3?limit=%20", &["'limit' is empty"]),
        ("/hanoi/3?limit=1&limit=1", &["'limit' is repeated"]),
        ("/hanoi/3?offset=340282366920938463463374607431768211456", &["offset is", "211455"]),
        ("/hanoi/3?format=xml", &["format is 'xml'", "triples"]),
        ("/hanoi/3?pegs=2", &["pegs is '2'", "3 to 9"]),
        ("/count/3?pegs=10", &["pegs is '10'"]),
        ("/count/3?limit=1", &["'limit' is unknown"]),
        ("/hanoi/3?to=D", &["to is 'D'", "A to C"]),
        ("/hanoi/3?from=3,1//", &["from is '3,1//'", "disk 2 is missing"]),
        ("/position/3/8", &["step is '8'", "0 to 7"]),
        ("/openapi.yaml?verbose=1", &["'verbose' is unknown", "none"]),
    ];
    for (path, parts) in cases {
        assert_eq!(server.get(path).problem(400, parts).get("max_disks"), None);
    }
}

#[test]
fn a_near_miss_stays_an_error_that_names_what_was_meant() {
    let server = Server::start(&[]);
    for (path, status, meant) in [
        ("/hanoi?n=7", 404, "/hanoi/7"),
        ("/count?pegs=4&disks=7", 404, "/count/7?pegs=4"),
        ("/Hanoi/7", 404, "/hanoi/7"),
        ("/hanio/7/", 404, "/hanoi/7"),
        ("/health", 404, "/healthz"),
        ("/openapi.json", 404, "/openapi.yaml"),
        ("/position/7", 404, "/position/7/0"),
        ("/position/7?step=3", 404, "/position/7/3"),
        ("/hanoi/7.txt", 400, "/hanoi/7?format=text"),
        ("/hanoi/7.jsonl?limit=2", 400, "/hanoi/7?limit=2&format=ndjson"),
        ("/position/7/3.json", 400, "/position/7/3?format=json"),
    ] {
        server.get(path).problem(status, &[&format!("mean {meant} ")]);
        assert_eq!(server.get(meant).status, 200, "{meant}");
    }
    for (query, parts) in [
        ("format=txt", &["format=text"][..]),
        ("format=arrows", &["format=arrow"]),
        ("ofset=1", &["mean offset"]),
        ("from=1", &["A to C", "names=1,2,3"]),
        ("from=left", &["A to C", "names=left,middle,right"]),
    ] {
        server.get(&format!("/hanoi/7?{query}")).problem(400, parts);
    }
    for path in
        ["/hanoi", "/hanoi/129", "/hanoi/7/8", "/count/7.csv", "/hanoi/7?format=xml", "/towers/7"]
    {
        assert!(!server.get(path).text().contains("mean"), "{path}");
    }
}

#[test]
fn too_many_disks_carry_the_cap() {
    let server = Server::start(&[]);
    for n in ["129", &"9".repeat(400)] {
        assert_eq!(
            server.get(&format!("/hanoi/{n}")).problem(400, &["0 to 128"])["max_disks"],
            128
        );
    }
    let small = Server::start(&["--max-disks", "5"]);
    for reply in [
        small.get("/hanoi/6"),
        small.get("/count/6"),
        small.get("/position/6/0"),
        small.post("/verify/6", ""),
    ] {
        assert_eq!(reply.problem(400, &["'6'", "0 to 5"])["max_disks"], 5);
    }
    assert_eq!(small.get("/hanoi/5").status, 200);
}

#[test]
fn too_many_moves_are_refused_and_never_cut() {
    let problem =
        Server::start(&[]).get("/hanoi/64").problem(400, &["18446744073709551615 moves", "limit="]);
    assert_eq!(problem["max_moves"], 4294967295u64);
    let small = Server::start(&["--max-moves", "7"]);
    for (query, status) in [
        ("", 400),
        ("limit=8", 400),
        ("limit=7", 200),
        ("offset=8", 200),
        ("offset=8&limit=99", 200),
    ] {
        assert_eq!(small.get(&format!("/hanoi/4?{query}")).status, status, "{query}");
    }
}

#[test]
fn a_wrong_route_or_method_is_a_problem_too() {
    let server = Server::start(&[]);
    server.get("/hanoi").problem(404, &["'/hanoi'", "/hanoi/3"]);
    for (method, path, allowed) in
        [("DELETE", "/hanoi/3", "GET,HEAD"), ("GET", "/verify/3", "POST")]
    {
        let reply = client::request(server.address, method, path, &[], b"");
        reply.problem(405, &[method, path]);
        assert_eq!(reply.header("allow"), Some(allowed));
    }
}
