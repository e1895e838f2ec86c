use std::collections::HashSet;
use std::io::Read;

use crate::client;
use crate::server::Server;

#[test]
fn a_cut_download_resumes_from_another_process() {
    let (first, second) = (Server::start(&[]), Server::start(&[]));
    let path = "/hanoi/20?from=B&format=csv";
    let (head, mut stream) = client::begin(first.connect(), "GET", path, &[]);
    let mut body = vec![0; 100_003];
    stream.read_exact(&mut body).unwrap();
    drop(first);
    let _ = stream.read_to_end(&mut body);
    assert!((body.len() as u64) < head.length());

    let conditions = [
        format!("Range: bytes={}-", body.len()),
        format!("If-Range: {}", head.header("etag").unwrap()),
    ];
    let rest = second.get_with(path, &[&conditions[0], &conditions[1]]);
    assert_eq!(rest.status, 206);
    body.extend(rest.body);
    assert!(body == second.get(path).body);
}

#[test]
fn one_range_gets_that_slice() {
    let server = Server::start(&[]);
    for (range, extent, body) in [
        ("bytes=4-10", "bytes 4-10/24", "> B\nA -"),
        ("bytes=20-", "bytes 20-23/24", "> C\n"),
        ("bytes=-2", "bytes 22-23/24", "C\n"),
        ("BYTES=23-99999999999999999999999", "bytes 23-23/24", "\n"),
        ("bytes=-99", "bytes 0-23/24", "A --> B\nA --> C\nB --> C\n"),
    ] {
        let reply = server.get_with("/hanoi/2?format=arrow", &[&format!("Range: {range}")]);
        assert_eq!(
            (reply.status, reply.header("content-range"), &*reply.text()),
            (206, Some(extent), body)
        );
    }
}

#[test]
fn a_range_that_cannot_be_met_is_416() {
    let server = Server::start(&[]);
    for (disks, range) in
        [(2, "bytes=24-"), (2, "bytes=-0"), (2, "bytes=5-2"), (2, "bytes=x"), (0, "bytes=0-")]
    {
        let reply =
            server.get_with(&format!("/hanoi/{disks}?format=arrow"), &[&format!("Range: {range}")]);
        reply.problem(416, &[range]);
        assert_eq!(reply.header("content-range"), Some(&*format!("bytes */{}", 12 * disks)));
    }
}

#[test]
fn a_range_is_ignored_where_the_rfc_says_so() {
    let server = Server::start(&[]);
    let weak =
        format!("If-Range: W/{}", server.get("/hanoi/2?format=arrow").header("etag").unwrap());
    for headers in [
        &["Range: bytes=0-1,5-6"][..],
        &["Range: bytes=0-1,99-"],
        &["Range: moves=0-1"],
        &["Range: bytes=0-1", "If-Range: \"other\""],
        &["Range: bytes=99-", "If-Range: Sun, 06 Nov 2044 08:49:37 GMT"],
        &["Range: bytes=0-1", &weak],
    ] {
        let reply = server.get_with("/hanoi/2?format=arrow", headers);
        assert_eq!((reply.status, reply.body.len()), (200, 24), "{headers:?}");
    }
    let (head, _) =
        client::begin(server.connect(), "HEAD", "/hanoi/2?format=arrow", &["Range: bytes=0-1"]);
    assert_eq!((head.status, head.length()), (200, 24));
}

#[test]
fn a_cached_body_is_not_sent_again() {
    let server = Server::start(&[]);
    let whole = server.get("/hanoi/3");
    let etag = whole.header("etag").unwrap();
    for tags in [etag, &format!("\"other\", W/{etag}"), "*"] {
        let condition = format!("If-None-Match: {tags}");
        for method in ["GET", "HEAD"] {
            let reply = client::request(
                server.address,
                method,
                "/hanoi/3",
                &[&condition, "Range: bytes=9999-"],
                b"",
            );
            assert_eq!(
                (reply.status, reply.header("etag"), reply.header("vary")),
                (304, Some(etag), Some("Accept"))
            );
            assert!(
                reply.header("content-length").is_none() || reply.length() == whole.length(),
                "{reply:?}"
            );
        }
    }
    assert_eq!(server.get_with("/hanoi/3", &["If-None-Match: \"other\""]).status, 200);
}

#[test]
fn different_bytes_have_different_tags() {
    let server = Server::start(&[]);
    let paths = [
        "3",
        "4",
        "3?pegs=4",
        "3?from=B",
        "3?to=B",
        "3?from=3/2/1",
        "3?format=csv",
        "3?offset=1",
        "3?limit=6",
    ];
    let tags: HashSet<String> = paths
        .map(|path| server.get(&format!("/hanoi/{path}")).header("etag").unwrap().to_owned())
        .into();
    assert_eq!(tags.len(), paths.len());
    assert!(
        !tags
            .contains(server.get_with("/hanoi/3", &["Accept: text/plain"]).header("etag").unwrap())
    );
}
