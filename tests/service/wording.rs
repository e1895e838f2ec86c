//! The caller's own names and template, in what the service writes.

use serde_json::json;

use crate::routes::Routes;

const TEMPLATE: &str =
    "template=%7Bstep%7D)+%3Cb%3Ering+%7Bdisk%7D:+%7Bfrom%7D+=%3E+%7B%7B%7Bto%7D%7D%7D+";

#[test]
fn names_replace_the_letters_on_every_route() {
    let routes = Routes::new();
    let names = "names=left,%E4%B8%AD,far+right";
    let text = |path: &str| routes.get(&format!("{path}&{names}")).text();

    assert_eq!(
        text("/hanoi/2?format=csv&to=%E4%B8%AD&limit=2"),
        "step,disk,from,to\n1,1,left,far right\n2,2,left,中\n"
    );
    assert_eq!(
        text("/hanoi/1?format=pairs&from=FAR+RIGHT&to=left"),
        "1\n3 1\n"
    );
    assert_eq!(text("/count/2?format=text&to=left"), "0\n");
    assert!(text("/position/1/0?format=text").contains("from left to far right"));

    let next = &routes.get(&format!("/position/2/0?{names}")).json()["next_move"];
    assert_eq!(
        next,
        &json!({"step": 1, "disk": 1, "from": "left", "to": "中"})
    );

    routes
        .get(&format!("/hanoi/2?to=C&{names}"))
        .problem(400, &["to is 'C'", "far right"]);
}

#[test]
fn a_template_is_plain_text_that_pages_and_resumes_like_a_format() {
    let routes = Routes::new();
    let path = format!("/hanoi/2?{TEMPLATE}&names=a,bb,ccc");
    let lines = [
        "1) <b>ring 1: a => {bb} \n",
        "2) <b>ring 2: a => {ccc} \n",
        "3) <b>ring 1: bb => {ccc} \n",
    ];

    let whole = routes.get_with(&path, &["Accept: text/html"]);
    assert_eq!(whole.text(), lines.concat());
    assert_eq!(
        whole.header("content-type"),
        Some("text/plain; charset=utf-8")
    );
    assert_eq!(whole.header("x-content-type-options"), Some("nosniff"));

    let part = routes.get_with(&path, &["Range: bytes=30-59"]);
    assert_eq!(part.text(), lines.concat()[30..60]);

    let first = routes.get(&format!("{path}&limit=1"));
    let link = first.header("link").unwrap();
    let query = &link[1..link.find('>').unwrap()];
    assert_eq!(routes.get(&format!("/hanoi/2{query}")).text(), lines[1]);
}

#[test]
fn a_bad_name_or_template_names_the_rule() {
    let routes = Routes::new();
    let both = "template=%7Bfrom%7D%7Bto%7D";
    for (query, part) in [
        ("names=a,b", "3"),
        ("names=a,b,A", "differ"),
        ("names=a,b,Any", "any"),
        ("names=a,,b", "1 to 32"),
        (&format!("names=a,b,{}", "c".repeat(33)), "1 to 32"),
        ("names=a,b,-c", "begin and end"),
        ("names=a,b,c%22d", "only letters, digits"),
        ("template=from+to", "--url-query"),
        (&format!("{both}%7Bto%7D"), "once"),
        (&format!("{both}%7Bpeg%7D"), "{peg}"),
        (&format!("{both}%7D"), "written twice"),
        (&format!("{both}%0A"), "control"),
        (&format!("{both}{}", "x".repeat(191)), "200"),
        (&format!("{both}&format=text"), "format"),
    ] {
        let reply = routes.get(&format!("/hanoi/2?{query}"));
        reply.problem(400, &[part]);
    }

    let longest = routes.get(&format!("/hanoi/2?{both}{}", "x".repeat(190)));
    assert_eq!(longest.status, 200);
}
