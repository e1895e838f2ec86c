use serde_json::json;

use crate::routes::Routes;

#[test]
fn health_and_the_specification_name_this_release() {
    let (routes, version) = (Routes::new(), env!("CARGO_PKG_VERSION"));
    assert_eq!(
        routes.get("/healthz").json(),
        json!({"status": "ok", "version": version})
    );
    let specification = routes.get("/openapi.yaml").text();
    assert_eq!(specification, include_str!("../../openapi.yaml"));
    assert!(specification.contains(&format!("  version: {version}")));
}

#[test]
fn every_example_in_the_index_works_and_is_specified() {
    let routes = Routes::new();
    let index = routes.get_with("/", &["Accept: */*"]).json();
    assert_eq!(index["routes"].as_array().unwrap().len(), 7);
    for route in index["routes"].as_array().unwrap() {
        let (method, template) = route["route"].as_str().unwrap().split_once(' ').unwrap();
        assert_eq!(
            routes
                .request(method, route["example"].as_str().unwrap(), &[], "A->C")
                .status,
            200
        );
        assert!(include_str!("../../openapi.yaml").contains(&format!("  {template}:")));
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
        (page.header("content-type"), page.header("vary")),
        (Some("text/html; charset=utf-8"), Some("Accept"))
    );
    let policy = page.header("content-security-policy").unwrap();
    assert!(
        policy.starts_with("default-src 'none';") && !policy.contains("unsafe"),
        "{policy}"
    );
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
fn any_origin_may_call_and_read_the_headers() {
    let routes = Routes::new();
    let origin = "Origin: https://game.example";
    for reply in [
        routes.get_with("/hanoi/3", &[origin]),
        routes.get_with("/nowhere", &[origin]),
    ] {
        assert_eq!(reply.header("access-control-allow-origin"), Some("*"));
        assert_eq!(reply.header("access-control-allow-credentials"), None);
        let readable = reply.header("access-control-expose-headers").unwrap();
        assert!(
            [
                "x-total-count",
                "link",
                "etag",
                "content-range",
                "x-request-id",
                "allow"
            ]
            .iter()
            .all(|name| readable.contains(name))
        );
    }
    let page = routes.get_with("/hanoi/20?limit=100000", &[origin, "Range: bytes=1-"]);
    let readable = page.header("access-control-expose-headers").unwrap();
    let always_readable = ["cache-control", "content-type"];
    let is_for_callers = |name: &&str| {
        !name.starts_with("access-control-") && !["connection", "date"].contains(name)
    };
    for name in page
        .headers
        .iter()
        .map(|(name, _)| name.as_str())
        .filter(is_for_callers)
    {
        assert!(
            readable
                .split(',')
                .chain(always_readable)
                .any(|known| known == name),
            "{name}"
        );
    }
    let preflight = routes.request(
        "OPTIONS",
        "/verify/3",
        &[origin, "Access-Control-Request-Method: POST"],
        (),
    );
    assert_eq!(
        (
            preflight.status,
            preflight.header("access-control-allow-headers")
        ),
        (200, Some("*,authorization"))
    );
    assert!(
        preflight
            .header("access-control-allow-methods")
            .unwrap()
            .contains("POST")
            && preflight.header("x-request-id").is_some()
    );
}
