//! `GET /count/{n}`.

use crate::routes::Routes;

#[test]
fn the_legend_takes_585_billion_years() {
    let reply = Routes::new().get("/count/64");
    let expected = concat!(
        r#"{"disks":64,"pegs":3,"total_moves":18446744073709551615,"total_moves_str":"18446744073709551615","#,
        r#""proven_minimal":true,"years_at_one_move_per_second":584942417355.072}"#,
        "\n"
    );

    assert_eq!(reply.text(), expected);
    assert_eq!(reply.header("vary"), Some("Accept"));
}

#[test]
fn totals_beyond_64_bits_are_exact_integers() {
    let routes = Routes::new();
    for (disks, total) in [
        (0, "0"),
        (65, "36893488147419103231"),
        (128, "340282366920938463463374607431768211455"),
    ] {
        let members = format!(r#""total_moves":{total},"total_moves_str":"{total}""#);
        let answer = routes.get(&format!("/count/{disks}")).text();
        assert!(answer.contains(&members), "{answer}");
    }
}

#[test]
fn text_is_the_bare_number() {
    let routes = Routes::new();
    assert_eq!(routes.get("/count/15?pegs=4&format=text").text(), "129\n");

    let swap = routes.get_with("/count/3?from=3/2,1/&to=2,1/3/", &["Accept: text/plain"]);
    assert_eq!(swap.text(), "5\n");
}

#[test]
fn only_json_and_text_are_offered() {
    let routes = Routes::new();
    routes
        .get("/count/3?format=csv")
        .problem(400, &["'csv'", "json, text"]);
    routes
        .get_with("/count/3", &["Accept: text/csv"])
        .problem(406, &["text/plain"]);
}

#[test]
fn five_pegs_are_not_proven_minimal() {
    let count = Routes::new().get("/count/9?pegs=5").json();
    assert_eq!(count["proven_minimal"], false);
}
