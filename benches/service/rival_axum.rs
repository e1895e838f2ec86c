//! The textbook recursion behind a plain axum handler. The benchmark starts itself to serve it.

use std::fmt::Write;

use axum::extract::{Path, RawQuery};
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::serve::ListenerExt;
use axum::{Router, routing::get};
use tokio::net::TcpListener;

/// The argument that makes the benchmark this server.
pub const ROLE: &str = "serve-rival";

#[tokio::main]
pub async fn serve(port: u16) {
    let listener = TcpListener::bind(("127.0.0.1", port)).await.unwrap();
    let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
    axum::serve(listener, Router::new().route("/hanoi/{n}", get(moves)))
        .await
        .unwrap();
}

async fn moves(Path(disks): Path<u32>, RawQuery(query): RawQuery) -> impl IntoResponse {
    match query.as_deref() {
        Some("format=text") => ([(CONTENT_TYPE, "text/plain; charset=utf-8")], text(disks)),
        _ => ([(CONTENT_TYPE, "application/json")], json(disks)),
    }
}

fn text(disks: u32) -> String {
    let mut body = String::new();
    let mut step = 0_u64;
    solve(disks, 'A', 'C', 'B', &mut |_, from, to| {
        step += 1;
        writeln!(body, "{step}:from {from} to {to}").unwrap();
    });
    body
}

fn json(disks: u32) -> String {
    let total = (1_u64 << disks) - 1;
    let mut body = format!(
        r#"{{"disks":{disks},"pegs":3,"total_moves":{total},"total_moves_str":"{total}","moves":["#
    );

    let mut step = 0;
    solve(disks, 'A', 'C', 'B', &mut |disk, from, to| {
        body.push_str(if step == 0 { "\n" } else { ",\n" });
        step += 1;
        write!(
            body,
            r#"{{"step":{step},"disk":{disk},"from":"{from}","to":"{to}"}}"#
        )
        .unwrap();
    });
    body + "\n]}\n"
}

fn solve(disks: u32, from: char, to: char, spare: char, emit: &mut impl FnMut(u32, char, char)) {
    if disks > 0 {
        solve(disks - 1, from, spare, to, emit);
        emit(disks, from, to);
        solve(disks - 1, spare, to, from, emit);
    }
}
