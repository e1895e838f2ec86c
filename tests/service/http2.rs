//! HTTP/2: its settings, its cap on requests, and its stalls.

use std::time::Duration;

use axum::http::Request;
use bytes::Bytes;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::http2_client::{ask, client, connect, get, get_all, is_optimal, post, read};
use crate::server::{PATIENCE, Server};

#[tokio::test]
async fn moves_go_both_ways_on_one_connection_of_100_streams() {
    let server = Server::start(&[]);
    let mut client = client(&server).await;
    let moves = get_all(&mut client, "/hanoi/14").await;
    assert!(moves == server.get("/hanoi/14").body);
    assert_eq!(client.current_max_send_streams(), 100);
    assert!(is_optimal(
        &post(&mut client, "/verify/14", [moves.into()]).await
    ));
}

#[tokio::test]
async fn an_upload_may_have_a_frame_for_each_of_the_shortest_moves() {
    for server in [Server::start(&[]), Server::small(&[])] {
        let moves = Bytes::from(server.get("/hanoi/17?format=pairs").body);
        let lines = moves.split_inclusive(|&byte| byte == b'\n');
        let frames = lines.map(|line| moves.slice_ref(line));
        let answer = post(&mut client(&server).await, "/verify/17", frames).await;
        assert!(is_optimal(&answer));
    }
}

#[tokio::test]
async fn a_304_has_no_length_and_no_body() {
    let server = Server::start(&[]);
    let whole = server.get("/hanoi/3");
    let request =
        Request::get("http://test/hanoi/3").header("if-none-match", whole.header("etag").unwrap());

    let response = ask(&mut client(&server).await, request).await.unwrap();
    assert_eq!(response.status(), 304);
    assert_eq!(response.headers().get("content-length"), None);
    assert!(response.body().is_end_stream());
}

#[tokio::test]
async fn clients_with_long_tokens_keep_their_connections_at_the_smallest_budget() {
    let server = Server::small(&[]);
    let mut clients = Vec::new();
    for _ in 0..20 {
        clients.push(client(&server).await);
    }

    for _ in 0..2 {
        for client in &mut clients {
            let request =
                Request::get("http://test/hanoi/3").header("authorization", "x".repeat(4500));
            assert_eq!(ask(client, request).await.unwrap().status(), 200);
        }
    }
    assert_eq!(server.metric("hanoi_connections_active"), Some(21.0));
}

#[tokio::test(flavor = "multi_thread")]
async fn a_burst_of_100_requests_is_answered_at_the_smallest_budget() {
    let server = Server::small(&[]);
    let client = client(&server).await;
    let mut requests = JoinSet::new();
    for _ in 0..100 {
        let mut client = client.clone();
        requests.spawn(async move { get_all(&mut client, "/hanoi/12").await });
    }

    let moves = server.get("/hanoi/12").body;
    assert!(requests.join_all().await.iter().all(|body| *body == moves));
}

#[tokio::test]
async fn past_the_cap_on_requests_only_a_connection_s_first_is_served() {
    let server = Server::small(&[]);
    let mut held = Vec::new();
    let mut clients = Vec::new();
    // Two first requests, and the 100 further ones that this budget allows.
    for _ in 0..2 {
        let (mut client, connection) = connect(&server, 100).await;
        tokio::spawn(connection);
        for _ in 0..51 {
            held.push(get(&mut client, "/hanoi/12").await.unwrap());
        }
        clients.push(client);
    }

    let request = || Request::get("http://test/count/3");
    let refused = ask(&mut clients[0], request()).await.unwrap();
    assert_eq!(refused.status(), 503);
    assert_eq!(refused.headers()["retry-after"], "1");
    assert!(refused.body().is_end_stream());
    assert!(get(&mut client(&server).await, "/count/3").await.is_ok());

    held.pop();
    let served_again =
        async { while ask(&mut clients[0], request()).await.unwrap().status() == 503 {} };
    assert!(timeout(PATIENCE, served_again).await.is_ok());
}

/// The third upload waits for memory, with its window full, on the same connection as the others.
#[tokio::test(flavor = "multi_thread")]
async fn an_upload_that_waits_holds_up_no_other_stream() {
    let server = Server::small(&[]);
    let moves = Bytes::from(server.get("/hanoi/15?format=text").body);
    let client = client(&server).await;

    let mut uploads = JoinSet::new();
    for _ in 0..3 {
        let mut client = client.clone();
        let moves = moves.clone();
        uploads.spawn(async move { post(&mut client, "/verify/15", [moves]).await });
    }
    assert!(
        uploads
            .join_all()
            .await
            .iter()
            .all(|answer| is_optimal(answer))
    );
}

#[tokio::test]
async fn a_refused_upload_can_be_sent_to_its_end() {
    let server = Server::start(&[]);
    let request = Request::post("http://test/verify/x").body(()).unwrap();
    let (response, mut upload) = client(&server).await.send_request(request, false).unwrap();
    assert_eq!(response.await.unwrap().status(), 400);

    // This is many windows, each of which the server has to open.
    let mut unsent = 4_000_000;
    while unsent > 0 {
        upload.reserve_capacity(unsent);
        let window = std::future::poll_fn(|cx| upload.poll_capacity(cx)).await;
        let len = window.unwrap().unwrap();
        upload.send_data(vec![b' '; len].into(), false).unwrap();
        unsent -= len;
    }
}

#[tokio::test]
async fn answers_have_a_date_and_a_length_and_head_has_no_body() {
    let server = Server::start(&[]);
    let mut client = client(&server).await;
    for (method, path) in [
        ("GET", "/count/3"),
        ("GET", "/hanoi/9"),
        ("HEAD", "/hanoi/9"),
    ] {
        let request = Request::builder()
            .method(method)
            .uri(format!("http://test{path}"));
        let response = ask(&mut client, request).await.unwrap();
        assert!(response.headers().contains_key("date"));
        assert_eq!(
            response.headers()["content-length"],
            server.get(path).length().to_string()
        );
        assert_eq!(response.body().is_end_stream(), method == "HEAD");
    }
}

#[tokio::test]
async fn a_stalled_upload_gets_408() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let request = Request::post("http://test/verify/3").body(()).unwrap();
    let (response, _upload) = client(&server).await.send_request(request, false).unwrap();
    assert_eq!(response.await.unwrap().status(), 408);
}

#[test]
fn an_idle_connection_is_closed_with_goaway() {
    use std::io::Read;

    let server = Server::start(&["--idle-timeout", "1"]);
    let mut stream = server.send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\x04\0\0\0\0\0");
    let mut received = Vec::new();
    stream.read_to_end(&mut received).unwrap();

    let goaway = [0, 0, 8, 7, 0, 0, 0, 0, 0];
    assert!(
        received.windows(goaway.len()).any(|frame| frame == goaway),
        "{received:?}"
    );
    server.await_metric(r#"hanoi_connections_dropped_total{reason="idle"}"#, 1.0);
}

#[cfg(unix)]
#[tokio::test(flavor = "multi_thread")]
async fn a_stream_in_flight_finishes_during_the_drain() {
    let mut server = Server::start(&["--shutdown-timeout", "600"]);
    let mut client = client(&server).await;
    let body = get(&mut client, "/hanoi/17?format=arrow").await.unwrap();
    server.signal("TERM");
    server.await_log("draining");
    assert_eq!(
        read(body, Duration::default).await.len(),
        8 * ((1 << 17) - 1)
    );
    assert!(server.await_exit().success());
}

#[tokio::test]
async fn an_idle_connection_is_dropped_though_it_pings() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let (mut client, mut connection) = connect(&server, 65_535).await;
    let mut pings = connection.ping_pong().unwrap();
    tokio::spawn(connection);
    drop(get(&mut client, "/count/3").await.unwrap());

    let pinging = async {
        while pings.ping(h2::Ping::opaque()).await.is_ok() {
            sleep(Duration::from_millis(100)).await;
        }
    };
    assert!(timeout(PATIENCE, pinging).await.is_ok());
}

#[tokio::test]
async fn a_withheld_window_is_dropped_though_other_streams_are_busy() {
    let server = Server::start(&["--idle-timeout", "1"]);
    // Short bodies too, whose only chunk has left the handler.
    for path in ["/hanoi/32", "/hanoi/8"] {
        let (mut client, connection) = connect(&server, 1000).await;
        tokio::spawn(connection);
        let _stalled = get(&mut client, path).await.unwrap();

        let busy = async {
            while get(&mut client, "/healthz").await.is_ok() {
                sleep(Duration::from_millis(100)).await;
            }
        };
        assert!(timeout(PATIENCE, busy).await.is_ok());
    }
    server.await_metric("hanoi_streams_active", 0.0);
}

#[tokio::test]
async fn a_small_but_steady_window_is_never_cut() {
    let server = Server::start(&["--idle-timeout", "2"]);
    let (mut client, connection) = connect(&server, 1000).await;
    tokio::spawn(connection);
    let mut pauses = std::iter::repeat_n(Duration::from_millis(200), 20);
    let body = get(&mut client, "/hanoi/15?format=arrow").await.unwrap();
    assert_eq!(
        read(body, || pauses.next().unwrap_or_default()).await.len(),
        8 * ((1 << 15) - 1)
    );
}

#[tokio::test(flavor = "multi_thread")]
async fn a_reset_stream_gives_its_slot_back() {
    let server = Server::start(&[]);
    let (mut client, connection) = connect(&server, 1000).await;
    tokio::spawn(connection);
    drop(get(&mut client, "/hanoi/32").await.unwrap());
    server.await_metric("hanoi_streams_aborted_total", 1.0);
    assert!(get(&mut client, "/count/3").await.is_ok());
}
