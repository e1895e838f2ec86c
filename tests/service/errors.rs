//! What a bad request is told.

use crate::routes::Routes;

#[test]
fn a_bad_value_is_named_with_what_is_allowed() {
    let routes = Routes::new();
    let cases: &[(&str, &[&str])] = &[
        ("/hanoi/-1", &["n is '-1'", "0 to 128"]),
        ("/hanoi/+1", &["n is '+1'"]),
        ("/hanoi/abc", &["n is 'abc'"]),
        ("/count/1.5", &["n is '1.5'"]),
        ("/count/%FF", &["UTF-8", "`n`"]),
        ("/hanoi/3?limt=2", &["unknown parameter `limt`", "limit"]),
        ("/hanoi/3?limit=", &["'limit' is empty"]),
        ("/hanoi/3?limit", &["'limit' is empty"]),
        ("/hanoi/3?limit=%20", &["'limit' is empty"]),
        ("/hanoi/3?limit=1&limit=1", &["repeated parameter `limit`"]),
        (
            "/hanoi/3?offset=340282366920938463463374607431768211456",
            &["offset is", "211455"],
        ),
        ("/hanoi/3?format=xml", &["format is 'xml'", "triples"]),
        ("/hanoi/3?pegs=2", &["pegs is '2'", "3 to 9"]),
        ("/count/3?pegs=10", &["pegs is '10'"]),
        ("/count/3?limit=1", &["unknown parameter `limit`"]),
        ("/hanoi/3?to=D", &["to is 'D'", "A to C"]),
        (
            "/hanoi/3?from=3,1//",
            &["from is '3,1//'", "disk 2 is missing"],
        ),
        ("/hanoi/3?from=left", &["from is 'left'", "A to C", "names"]),
        (
            "/hanoi/3?template=%7Bfrom%7D%FF%7Bto%7D",
            &["'template' is not UTF-8"],
        ),
        ("/count/3?names=a,b,%FF", &["'names' is not UTF-8"]),
        ("/count/3?to=any", &["to is 'any'", "only POST /verify"]),
        ("/hanoi/3?to=ANY", &["only POST /verify"]),
        (
            &format!("/count/3?{}=1", "x".repeat(999)),
            &["unknown parameter", "x…`"],
        ),
        ("/position/3/8", &["step is '8'", "0 to 7"]),
        (
            "/openapi.yaml?verbose=1",
            &["unknown parameter `verbose`", "none"],
        ),
    ];

    for (path, parts) in cases {
        let problem = routes.get(path).problem(400, parts);
        assert_eq!(problem.get("max_disks"), None);
    }
}

#[test]
fn too_many_disks_carry_the_cap() {
    let routes = Routes::new();
    for n in ["129", &"9".repeat(400)] {
        let reply = routes.get(&format!("/hanoi/{n}"));
        assert_eq!(reply.problem(400, &["0 to 128"])["max_disks"], 128);
    }

    let small = Routes::within(|limits| limits.max_disks = 5);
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
    let problem = Routes::new()
        .get("/hanoi/64")
        .problem(400, &["18446744073709551615 moves", "limit="]);
    assert_eq!(problem["max_moves"], 4294967295u64);

    let small = Routes::within(|limits| limits.max_moves = 7);
    for (query, status) in [
        ("", 400),
        ("limit=8", 400),
        ("limit=7", 200),
        ("offset=8", 200),
        ("offset=8&limit=99", 200),
    ] {
        let reply = small.get(&format!("/hanoi/4?{query}"));
        assert_eq!(reply.status, status, "{query}");
    }
}

#[test]
fn a_wrong_route_or_method_is_a_problem_too() {
    let routes = Routes::new();
    routes.get("/hanoi").problem(
        404,
        &[
            "'/hanoi'",
            "/hanoi/3",
            "/count/64",
            "/position/3/5",
            "POST /verify",
            "/openapi.yaml",
        ],
    );

    for (method, path, allowed) in [
        ("DELETE", "/hanoi/3", "GET,HEAD"),
        ("GET", "/verify/3", "POST"),
    ] {
        let reply = routes.request(method, path, &[], ());
        reply.problem(405, &[method, path]);
        assert_eq!(reply.header("allow"), Some(allowed));
    }
}
