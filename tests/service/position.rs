//! `GET /position/{n}/{step}`.

use serde_json::json;

use crate::routes::Routes;

#[test]
fn a_position_comes_with_the_next_move() {
    let routes = Routes::new();
    let expected = json!({
        "disks": 3, "pegs": 3, "step": 5, "step_str": "5",
        "remaining_moves": 2, "remaining_moves_str": "2",
        "position": [[1], [2], [3]],
        "next_move": {"step": 6, "disk": 2, "from": "B", "to": "C"},
    });
    assert_eq!(routes.get("/position/3/5").json(), expected);

    let hint = routes.get("/position/3/0?from=1/2/3").json();
    assert_eq!(
        hint["next_move"],
        json!({"step": 1, "disk": 2, "from": "B", "to": "C"})
    );
}

#[test]
fn the_last_step_of_128_disks_is_the_goal() {
    let path = format!("/position/128/{}", u128::MAX);
    let end = Routes::new().get(&path).json();

    let tower: Vec<u8> = (1..=128).rev().collect();
    assert_eq!(end["position"], json!([[], [], tower]));
    assert_eq!(end["next_move"], json!(null));
    assert_eq!(end["remaining_moves_str"], "0");
}

#[test]
fn a_small_position_is_drawn_upright() {
    let expected = [
        "    |        |        |",
        "    |        |        |",
        "    |       =1=       |",
        " ===3===   ==2==      |",
        "----A--------B--------C----",
        "",
        "Step 3 of 7. Next: move disk 3 from A to C.\n",
    ];
    assert_eq!(
        Routes::new().get("/position/3/3?format=text").text(),
        expected.join("\n")
    );
}

#[test]
fn a_large_position_shows_every_disk_within_a_terminal() {
    let drawing = Routes::new()
        .get("/position/128/0?pegs=9&format=text")
        .text();
    let (pegs, _) = drawing.split_once("\n\n").unwrap();

    assert!(pegs.starts_with("A | 128 127"), "{pegs}");
    assert!(pegs.ends_with("H |\nI |"), "{pegs}");
    assert!(pegs.lines().count() <= 24);
    assert!(pegs.lines().all(|line| line.len() <= 80));

    let disks = pegs.split_whitespace().flat_map(str::parse::<u8>);
    assert!(disks.eq((1..=128).rev()));
}
