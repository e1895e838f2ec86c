//! `GET /hanoi/{n}`: formats, paging and puzzles.

use std::io::Write;

use crate::routes::Routes;

const THREE_DISKS: &str = "1:from A to C\n2:from A to B\n3:from C to B\n4:from A to C\n5:from B to A\n6:from B to C\n7:from A to C\n";

#[test]
fn each_format_has_its_bytes_and_its_type() {
    let routes = Routes::new();
    assert_eq!(routes.get("/hanoi/3?format=text").text(), THREE_DISKS);

    let json = "application/json";
    let plain = "text/plain; charset=utf-8";
    let object = r#"{"step":1,"disk":1,"from":"A","to":"B"}"#;
    let head = r#"{"disks":2,"pegs":3,"total_moves":3,"total_moves_str":"3","moves":["#;

    for (format, content_type, body) in [
        ("json", json, &*format!("{head}\n{object}\n]}}\n")),
        ("ndjson", "application/x-ndjson", &format!("{object}\n")),
        (
            "csv",
            "text/csv; charset=utf-8",
            "step,disk,from,to\n1,1,A,B\n",
        ),
        ("text", plain, "1:from A to B\n"),
        ("sentence", plain, "Move disk 1 from A to B\n"),
        ("arrow", plain, "A --> B\n"),
        ("pairs", plain, "1\n1 2\n"),
        ("triples", json, "[\n[1,0,1]\n]\n"),
    ] {
        let reply = routes.get(&format!("/hanoi/2?format={format}&limit=1"));
        assert_eq!(reply.status, 200);
        assert_eq!(reply.header("content-type"), Some(content_type));
        assert_eq!(reply.text(), body);
    }
}

#[test]
fn a_long_body_is_that_of_the_textbook_recursion() {
    let mut expected = Vec::new();
    let mut step = 0;
    ::hanoi::textbook::recursive(17, |next| {
        step += 1;
        writeln!(expected, "{step}:from {} to {}", next.from, next.to).unwrap();
    });

    assert!(Routes::new().get("/hanoi/17?format=text").body == expected);
}

#[test]
fn accept_picks_the_format() {
    let routes = Routes::new();
    for (accept, expected) in [
        ("*/*", "application/json"),
        ("text/*", "text/plain"),
        ("TEXT/CSV", "text/csv"),
        (", text/csv", "text/csv"),
        ("image/png,, ,text/csv,", "text/csv"),
        (",", "application/json"),
        ("application/jsonl", "application/x-ndjson"),
        ("text/csv, application/x-ndjson, text/plain", "text/plain"),
        ("text/plain, */*", "application/json"),
        ("application/json;q=0.5, text/csv;q=0.6", "text/csv"),
        ("*/*;level=1;x=2, application/json;q=0", "text/plain"),
        ("application/json; charset=utf-8", "application/json"),
        (
            "text/html,application/xhtml+xml,*/*;q=0.8",
            "application/json",
        ),
        ("text/plain;format=flowed;q=0, text/plain", "text/plain"),
        ("text/plain;format=flowed;q=0, text/*;q=0.1", "text/plain"),
        (
            "text/plain;charset=UTF-8;q=0, text/plain, text/csv;q=0.1",
            "text/csv",
        ),
        ("text/csv;header=present", "text/csv"),
        ("text/plain;q=high", "application/json"),
        ("nonsense", "application/json"),
        ("", "application/json"),
    ] {
        let reply = routes.get_with("/hanoi/1", &[&format!("Accept: {accept}")]);
        assert!(
            reply.header("content-type").unwrap().starts_with(expected),
            "{accept}: {reply:?}"
        );
    }
}

#[test]
fn an_accept_that_takes_no_format_is_406_unless_one_is_named() {
    let routes = Routes::new();
    let image = routes.get_with("/hanoi/1", &["Accept: image/png"]);
    image.problem(406, &["image/png", "text/csv"]);

    let nothing = routes.get_with("/hanoi/1", &["Accept: */*;q=0"]);
    nothing.problem(406, &[]);

    let named = routes.get_with("/hanoi/1?format=arrow", &["Accept: image/png"]);
    assert_eq!(named.text(), "A --> C\n");
}

#[test]
fn links_page_through_a_whole_solution() {
    let routes = Routes::new();
    let puzzle = "/hanoi/5?format=text&from=5,2/4/3,1&to=b";

    let mut reply = routes.get(&format!("{puzzle}&limit=4"));
    let mut pages = reply.text();
    while let Some(link) = reply.header("link") {
        let link = link.strip_suffix(">; rel=\"next\"").unwrap();
        let query = link.strip_prefix('<').unwrap();
        reply = routes.get(&format!("/hanoi/5{query}"));
        pages += &reply.text();
    }

    assert!(pages.lines().count() > 8);
    assert_eq!(pages, routes.get(puzzle).text());
}

#[test]
fn a_last_or_empty_page_has_no_link() {
    let routes = Routes::new();
    for query in [
        "limit=0",
        "limit=7",
        "offset=4&limit=3",
        "offset=9&limit=1",
        "offset=2",
    ] {
        let reply = routes.get(&format!("/hanoi/3?{query}"));
        assert_eq!(reply.header("link"), None, "{query}");
    }
}

#[test]
fn the_ends_of_the_range_are_exact() {
    let routes = Routes::new();
    let most = u128::MAX;

    let last = routes.get(&format!(
        "/hanoi/128?format=text&offset={}&limit={most}",
        most - 1
    ));
    assert_eq!(last.text(), format!("{most}:from B to C\n"));
    assert_eq!(
        last.header("x-total-count"),
        Some("340282366920938463463374607431768211455")
    );

    for empty in [
        "/hanoi/0",
        "/hanoi/3?from=B&to=B",
        &format!("/hanoi/128?offset={most}"),
    ] {
        assert_eq!(routes.get(empty).json()["moves"], serde_json::json!([]));
    }
}

#[test]
fn other_pegs_and_positions_are_solved() {
    let routes = Routes::new();
    assert_eq!(
        routes.get("/hanoi/3?pegs=4&format=pairs").text(),
        "5\n1 2\n1 3\n1 4\n3 4\n2 4\n"
    );

    let swap = routes.get("/hanoi/3?from=3/2,1/&to=[[2,1],[3],[]]&format=triples");
    assert_eq!(
        swap.json(),
        serde_json::json!([[3, 0, 2], [1, 1, 2], [2, 1, 0], [1, 2, 0], [3, 2, 1]])
    );
}

#[test]
fn harmless_spellings_are_not_errors() {
    let routes = Routes::new();
    let zeros = "0".repeat(400);
    for path in [
        "/hanoi/3/?format=TEXT&",
        &format!("/hanoi/%20{zeros}3%20?format=+text+&from=a&to=%20c&limit=007"),
    ] {
        assert_eq!(routes.get(path).text(), THREE_DISKS);
    }
}
