//! Byte ranges, entity tags and caching.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

use crate::routes::Routes;

fn etag(routes: &Routes, path: &str) -> String {
    routes.get(path).header("etag").unwrap().to_owned()
}

#[test]
fn one_range_gets_that_slice() {
    let routes = Routes::new();
    for (range, extent, body) in [
        ("bytes=4-10", "bytes 4-10/24", "> B\nA -"),
        ("bytes=20-", "bytes 20-23/24", "> C\n"),
        ("bytes=-2", "bytes 22-23/24", "C\n"),
        ("BYTES=23-99999999999999999999999", "bytes 23-23/24", "\n"),
        (
            &format!("bytes=23-{}", "9".repeat(400)),
            "bytes 23-23/24",
            "\n",
        ),
        (
            &format!("bytes={}23-", "0".repeat(40)),
            "bytes 23-23/24",
            "\n",
        ),
        (
            &format!("bytes=-{}", "9".repeat(40)),
            "bytes 0-23/24",
            "A --> B\nA --> C\nB --> C\n",
        ),
        ("bytes=-99", "bytes 0-23/24", "A --> B\nA --> C\nB --> C\n"),
    ] {
        let reply = routes.get_with("/hanoi/2?format=arrow", &[&format!("Range: {range}")]);
        assert_eq!(reply.status, 206);
        assert_eq!(reply.header("content-range"), Some(extent));
        assert_eq!(reply.text(), body);
    }
}

#[test]
fn a_range_that_cannot_be_met_is_416() {
    let routes = Routes::new();
    for (disks, range, extent) in [
        (2, "bytes=24-", "bytes */24"),
        (2, "bytes=-0", "bytes */24"),
        (2, "bytes=5-2", "bytes */24"),
        (2, "bytes=x", "bytes */24"),
        (0, "bytes=0-", "bytes */0"),
    ] {
        let path = format!("/hanoi/{disks}?format=arrow");
        let reply = routes.get_with(&path, &[&format!("Range: {range}")]);

        reply.problem(416, &[range]);
        assert_eq!(reply.header("content-range"), Some(extent));
    }
}

#[test]
fn a_range_is_ignored_where_the_rfc_says_so() {
    let routes = Routes::new();
    let weak = format!("If-Range: W/{}", etag(&routes, "/hanoi/2?format=arrow"));

    for headers in [
        &["Range: bytes=0-1,5-6"][..],
        &["Range: bytes=0-1,99-"],
        &["Range: moves=0-1"],
        &["Range: bytes=0-1", "If-Range: \"other\""],
        &[
            "Range: bytes=99-",
            "If-Range: Sun, 06 Nov 2044 08:49:37 GMT",
        ],
        &["Range: bytes=0-1", &weak],
    ] {
        let reply = routes.get_with("/hanoi/2?format=arrow", headers);
        assert_eq!(reply.status, 200, "{headers:?}");
        assert_eq!(reply.body.len(), 24, "{headers:?}");
    }

    let head = routes.request("HEAD", "/hanoi/2?format=arrow", &["Range: bytes=0-1"], ());
    assert_eq!(head.status, 200);
    assert_eq!(head.length(), 24);
}

#[test]
fn a_cached_body_is_not_sent_again() {
    let routes = Routes::new();
    let whole = routes.get("/hanoi/3");
    let etag = whole.header("etag").unwrap();

    for tags in [etag, &format!("\"other\", W/{etag}"), "*"] {
        let condition = format!("If-None-Match: {tags}");
        for method in ["GET", "HEAD"] {
            let reply = routes.request(method, "/hanoi/3", &[&condition, "Range: bytes=9999-"], ());
            assert_eq!(reply.status, 304);
            assert_eq!(reply.header("etag"), Some(etag));
            assert_eq!(reply.header("vary"), Some("Accept"));

            if reply.header("content-length").is_some() {
                assert_eq!(reply.length(), whole.length());
            }
        }
    }

    let other = routes.get_with("/hanoi/3", &["If-None-Match: \"other\""]);
    assert_eq!(other.status, 200);
}

#[test]
fn a_range_of_another_body_is_412() {
    let routes = Routes::new();
    let etag = etag(&routes, "/hanoi/3");
    let get = |tags: &str| {
        routes.get_with(
            "/hanoi/3",
            &["Range: bytes=9-", &format!("If-Match: {tags}")],
        )
    };

    for tags in [&etag, "*", &format!("\"other\", {etag}")] {
        assert_eq!(get(tags).status, 206);
    }
    for tags in ["\"other\"", &format!("W/{etag}"), "unquoted"] {
        get(tags).problem(412, &["If-Match", &etag]);
    }

    // `If-Match` is looked at before `If-None-Match`.
    routes
        .get_with("/hanoi/3", &["If-Match: \"other\"", "If-None-Match: *"])
        .problem(412, &[]);
}

#[test]
fn short_answers_may_be_cached_and_only_long_ones_bypass_a_proxys_buffer() {
    let routes = Routes::new();
    for (path, range, buffering) in [
        ("/count/3", "0-", None),
        ("/position/3/1", "0-", None),
        ("/hanoi/20?format=arrow&limit=32768", "0-", None),
        ("/hanoi/20?format=arrow&limit=32769", "0-", Some("no")),
        ("/hanoi/20?format=arrow&limit=32769", "8-", None),
    ] {
        let reply = routes.get_with(path, &[&format!("Range: bytes={range}")]);
        assert_eq!(reply.header("cache-control"), Some("public, max-age=86400"));
        assert_eq!(reply.header("vary"), Some("Accept"));
        assert_eq!(reply.header("x-accel-buffering"), buffering, "{path}");
    }
}

/// For each format, a tag of the release `BYTES_RELEASE`, and a digest of bytes that it sent, by
/// `sha256sum`.
const RELEASED: [&str; 8] = [
    "json d684bb7420ebff6ba74e32e64e4a0d0f 6103b37454edc91a",
    "ndjson 8af4ff9eccaf1aedfed8df125e0e63de 660225af60aae998",
    "csv d349d0f2a4901b5a69284d5e458e44e6 56ccd2adade451c6",
    "text ad04ba3167d577918ce3f8f339280f5d 3e7fbb22a5922fda",
    "sentence 2674d4db1306f14cd0e35f9ba2106a6f 2ef03f86ff9d692f",
    "arrow ff316cb8b2fd88856054128c909aea46 c632e6db03d178cc",
    "pairs 76c034af03699cf8d15c074e9c3c5149 025f607e8b8997b6",
    "triples ca28970643c874dd618da4a3538b758c 4180ceb03c00e997",
];

/// If the bytes changed and the tag did not, a client that resumes would join parts of two bodies.
/// So if a digest fails here, raise `BYTES_RELEASE`, and record the new rows.
#[test]
fn the_bytes_of_a_release_stay_as_they_are_while_its_tags_do() {
    let routes = Routes::new();
    for row in RELEASED {
        let (format, _) = row.split_once(' ').unwrap();
        let path = format!("/hanoi/12?format={format}");
        let scattered = routes.get(&format!("{path}&from=12,7,1/11,9,8,3/10,6,5,4,2"));
        let four_pegs = routes.get(&format!("{path}&pegs=4&offset=3"));

        let tag = scattered.header("etag").unwrap().trim_matches('"');
        let digest = Sha256::new()
            .chain_update(&scattered.body)
            .chain_update(&four_pegs.body)
            .finalize();
        assert_eq!(format!("{format} {tag} {digest:.16x}"), row);
    }
}

#[test]
fn different_bytes_have_different_tags() {
    let routes = Routes::new();
    let mut tags = HashSet::new();

    for puzzle in [
        "3",
        "4",
        "3?pegs=4",
        "3?from=B",
        "3?to=B",
        "3?from=3/2/1",
        "11?pegs=4&from=11,10,9,8,7,6,5,4,3,2/1//",
        "11?pegs=4&from=11,10,9,8,7,6,5,4,3,2//1/",
        "11?pegs=4&to=11,10,9,8,7,6,5,4,3,2/1//&from=D",
        "3?format=csv",
        "3?offset=1",
        "3?limit=6",
        "3?names=A,B,D",
        "3?names=a,b,c",
        "3?template=%7Bfrom%7D%7Bto%7D",
        "3?template=%7Bfrom%7D%7Bto%7D+",
    ] {
        let is_new = tags.insert(etag(&routes, &format!("/hanoi/{puzzle}")));
        assert!(is_new, "{puzzle}");
    }

    let text = routes.get_with("/hanoi/3", &["Accept: text/plain"]);
    assert!(!tags.contains(text.header("etag").unwrap()));
}
