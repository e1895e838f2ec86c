//! The routes in which the service describes itself, and calls from other origins.

use serde_json::json;

use crate::routes::Routes;

const SPECIFICATION: &str = include_str!("../../openapi.yaml");

const ORIGIN: &str = "Origin: https://game.example";

#[test]
fn health_and_the_specification_name_this_release() {
    let routes = Routes::new();
    let version = env!("CARGO_PKG_VERSION");
    assert_eq!(
        routes.get("/healthz").json(),
        json!({"status": "ok", "version": version})
    );

    let specification = routes.get("/openapi.yaml").text();
    assert_eq!(specification, SPECIFICATION);
    assert!(specification.contains(&format!("  version: {version}")));
}

#[test]
fn every_example_in_the_index_works_and_is_specified() {
    let routes = Routes::new();
    let index = routes.get_with("/", &["Accept: */*"]).json();
    let entries = index["routes"].as_array().unwrap();
    assert_eq!(entries.len(), 7);

    for entry in entries {
        let (method, path) = entry["route"].as_str().unwrap().split_once(' ').unwrap();
        assert!(SPECIFICATION.contains(&format!("  {path}:")));

        let example = entry["example"].as_str().unwrap();
        assert_eq!(routes.request(method, example, &[], "A->C").status, 200);
    }
}

#[test]
fn only_a_browser_gets_the_page() {
    let routes = Routes::new();
    let page = routes.get_with(
        "/?shared_on=somewhere",
        &["Accept: text/html,application/xml;q=0.9,*/*;q=0.8"],
    );
    assert_eq!(
        page.header("content-type"),
        Some("text/html; charset=utf-8")
    );
    assert_eq!(page.header("vary"), Some("Accept"));

    let policy = page.header("content-security-policy").unwrap();
    assert!(policy.starts_with("default-src 'none';"), "{policy}");
    assert!(!policy.contains("unsafe"), "{policy}");

    for accept in [
        "Accept: text/*",
        "Accept: text/html;q=0",
        "Accept: image/png",
        "Accept: text/html;q=0.1, application/json",
        "Accept: text/html;q=0.5, */*",
    ] {
        assert_eq!(routes.get_with("/", &[accept]).json()["name"], "hanoi");
    }
}

#[test]
fn any_origin_may_call_without_credentials() {
    let routes = Routes::new();
    for path in ["/hanoi/3", "/nowhere"] {
        let reply = routes.get_with(path, &[ORIGIN]);
        assert_eq!(reply.header("access-control-allow-origin"), Some("*"));
        assert_eq!(reply.header("access-control-allow-credentials"), None);

        let readable = reply.header("access-control-expose-headers").unwrap();
        for name in [
            "x-total-count",
            "link",
            "etag",
            "content-range",
            "x-request-id",
            "allow",
        ] {
            assert!(readable.contains(name), "{name}");
        }
    }
}

#[test]
fn another_origin_may_read_every_header_that_is_meant_for_callers() {
    let page = Routes::new().get_with("/hanoi/20?limit=100000", &[ORIGIN, "Range: bytes=1-"]);
    let exposed = page.header("access-control-expose-headers").unwrap();
    let always_readable = ["cache-control", "content-type"];
    let readable: Vec<&str> = exposed.split(',').chain(always_readable).collect();

    for (name, _) in &page.headers {
        let name = name.as_str();
        let is_for_browser =
            name.starts_with("access-control-") || ["connection", "date"].contains(&name);
        assert!(is_for_browser || readable.contains(&name), "{name}");
    }
}

#[test]
fn a_preflight_allows_a_post_with_any_header() {
    let headers = [ORIGIN, "Access-Control-Request-Method: POST"];
    let reply = Routes::new().request("OPTIONS", "/verify/3", &headers, ());
    assert_eq!(reply.status, 200);
    assert!(reply.header("x-request-id").is_some());

    let methods = reply.header("access-control-allow-methods").unwrap();
    assert!(methods.contains("POST"));
    assert_eq!(
        reply.header("access-control-allow-headers"),
        Some("*,authorization")
    );
}
