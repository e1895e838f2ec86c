//! The router within a caller's own service.

use axum::{Router, routing::get};

use crate::routes::Routes;

#[test]
fn the_routes_work_under_a_prefix_beside_the_caller_s_own() {
    let own = Router::new().route("/", get(async || "mine"));
    let routes = Routes::of(own.nest("/puzzle", hanoi::router(Default::default())));
    assert_eq!(routes.get("/").text(), "mine");
    assert_eq!(routes.get("/puzzle/count/3/?format=text").text(), "7\n");
    assert_eq!(
        routes.get("/puzzle/position/1/1").json()["position"][2][0],
        1
    );
    assert_eq!(
        routes.post("/puzzle/verify/1", "A -> C").json()["verdict"],
        "optimal"
    );
    routes.get("/puzzle/nowhere").problem(404, &["/count/64"]);

    let first_page = routes.get("/puzzle/hanoi/3?limit=2");
    assert_eq!(
        first_page.header("link"),
        Some("<?offset=2&limit=2>; rel=\"next\"")
    );

    let metrics = routes.get("/puzzle/metrics").text();
    assert!(
        metrics.contains(r#"{route="/puzzle/count/{n}",status="200"} 1"#),
        "{metrics}"
    );
}
