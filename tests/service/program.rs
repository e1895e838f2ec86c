//! Flags, variables, exit codes and signals.

use std::process::Command;

use crate::server::{Server, program};

fn assert_fails_in_one_line(command: &mut Command, part: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(!output.status.success());
    assert_eq!(message.lines().count(), 1, "{message}");
    assert!(message.contains(part), "{message}");
}

fn exit_code(command: &mut Command) -> Option<i32> {
    command.output().unwrap().status.code()
}

#[test]
fn a_bad_value_or_a_taken_port_gives_one_line() {
    for (flag, value) in [
        ("--host", "no such host"),
        ("--port", "-1"),
        ("--max-disks", "129"),
        ("--max-moves", "17592186044417"),
        ("--max-body", "-1"),
        ("--max-connections", "0"),
        ("--max-memory", "16777215"),
        ("--max-memory", "15M"),
        ("--max-memory", "32MB"),
        ("--max-memory", "1.5G"),
        ("--max-memory", "-32M"),
        ("--max-memory", "M"),
        ("--max-memory", "99999999999999G"),
        ("--idle-timeout", "0"),
        ("--log-format", "xml"),
        ("--nonsense", "1"),
    ] {
        assert_fails_in_one_line(&mut program(&[flag, value]), flag);
    }
    assert_fails_in_one_line(program(&[]).env("HANOI_MAX_BODY", "1GB"), "HANOI_MAX_BODY");
    assert_fails_in_one_line(
        program(&[]).env("HANOI_MAX_MEMORY", "1"),
        "HANOI_MAX_MEMORY",
    );
    assert_fails_in_one_line(program(&[]).env("PORT", "http"), "PORT");
    let server = Server::start(&[]);
    assert_fails_in_one_line(
        &mut program(&["--port", &server.address.port().to_string()]),
        &server.address.to_string(),
    );
}

#[test]
fn a_flag_wins_over_its_variable() {
    let mut command = program(&["--max-disks", "5"]);
    command.envs([
        ("HANOI_MAX_DISKS", "9"),
        ("HANOI_MAX_MOVES", "3"),
        ("HANOI_PORT", "tcp://hanoi:80"),
    ]);
    let server = Server::run(command);
    assert_eq!(server.get("/hanoi/6").json()["max_disks"], 5);
    assert_eq!(server.get("/hanoi/5").json()["max_moves"], 3);
}

#[test]
fn the_largest_limits_overflow_nothing() {
    let wide = u64::MAX.to_string();
    let narrow = u32::MAX.to_string();
    let server = Server::start(&[
        "--idle-timeout",
        &wide,
        "--shutdown-timeout",
        &wide,
        "--max-body",
        &wide,
        "--max-streams",
        &narrow,
        "--max-connections",
        &narrow,
        "--max-moves",
        "17592186044416",
        "--max-memory",
        &wide,
    ]);
    assert_eq!(
        server
            .get_with("/hanoi/44?format=arrow", &["Range: bytes=-8"])
            .text(),
        "B --> C\n"
    );
    server
        .post("/verify/1", vec![b' '; 300_000])
        .problem(422, &[]);
    #[cfg(unix)]
    assert!(server.stop_with("TERM").success());
}

#[test]
fn healthcheck_tells_whether_the_server_answers() {
    let server = Server::start(&[]);
    let port = server.address.port().to_string();
    let variables = [("PORT", &*port), ("HANOI_HOST", "0.0.0.0")];
    assert_eq!(
        exit_code(program(&["healthcheck"]).envs(variables)),
        Some(0)
    );

    for args in [
        ["healthcheck", "--port", &port],
        ["--port", &port, "healthcheck"],
    ] {
        for variable in ["1", "tcp://hanoi:80", ""] {
            assert_eq!(exit_code(program(&args).env("PORT", variable)), Some(0));
        }
    }

    for (name, value) in [
        ("PORT", "http"),
        ("HANOI_MAX_MEMORY", "1"),
        ("HANOI_HOST", "no such host"),
    ] {
        assert_eq!(
            exit_code(program(&["healthcheck"]).env(name, value)),
            Some(1)
        );
    }

    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = silent.local_addr().unwrap().port().to_string();
    assert_fails_in_one_line(&mut program(&["--port", &port, "healthcheck"]), "no answer");
}

#[test]
fn the_host_may_be_a_name() {
    let server = Server::start(&["--host", "localhost"]);
    let port = server.address.port().to_string();
    let args = ["healthcheck", "--host", "localhost", "--port", &port];
    assert_eq!(exit_code(&mut program(&args)), Some(0));
}

#[tokio::test]
async fn the_library_refuses_limits_out_of_range() {
    let mut limits = ::hanoi::Limits::default();
    limits.max_disks = 129;
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let error = ::hanoi::serve(listener, limits, async {})
        .await
        .unwrap_err();
    assert!(error.to_string().contains("max_disks"));
}

#[cfg(unix)]
mod signals {
    use std::io::Write;
    use std::net::TcpStream;

    use crate::client;
    use crate::server::{Server, eventually};

    #[test]
    fn a_response_in_flight_finishes_while_new_clients_are_refused() {
        for signal in ["TERM", "INT"] {
            let mut server = Server::start(&["--shutdown-timeout", "600"]);
            let _silent = server.connect();
            let _silent_http2 = server.send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n");
            let _unfinished = server.send("GET / HTTP/1.1\r\nX-Long: x");
            // This one goes on sending an upload that has been refused.
            let (_, refused) = client::begin(
                server.connect(),
                "POST",
                "/verify/x",
                &["Content-Length: 999999"],
            );
            std::thread::spawn(move || {
                while refused.get_ref().write_all(b" ").is_ok() {
                    std::thread::sleep(std::time::Duration::from_millis(100));
                }
            });

            let (head, stream) = client::begin(server.connect(), "GET", "/hanoi/20", &[]);
            server.signal(signal);
            eventually("the listener to close", || {
                TcpStream::connect(server.address).err()
            });
            assert!(head.with_body(stream).body.ends_with(b"]}\n"));
            assert!(server.await_exit().success());
            assert!(server.await_log("stopped").contains("transfers_cut=0"));
        }
    }

    #[test]
    fn what_outlasts_the_timeout_is_cut_so_that_its_client_can_tell() {
        let mut server = Server::start(&["--shutdown-timeout", "1"]);
        let (head, stream) = server.begin_download();
        let _another = server.begin_download();
        let _idle = server.connect();

        server.signal("TERM");
        assert!(server.await_exit().success());
        assert!(client::bytes_until_dropped(stream) < head.length());
        assert!(server.await_log("/hanoi/32").contains("completed=false"));
        assert!(server.await_log("stopped").contains("transfers_cut=2"));
    }
}
