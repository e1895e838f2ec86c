//! Against what a user would write instead, with nginx sending the same bytes as the limit.

use std::fs::{self, File};
use std::io;
use std::process::Command;

use crate::figures::{Samples, in_turn, rounded};
use crate::load::{self, CurlFigures};
use crate::programs::{output, source};
use crate::server::Server;
use crate::{client, rival_axum};

const FOLDER: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/rivals");

/// Which is faster depends on the size and the client, so each figure takes the better one.
const NGINX_SETTINGS: [&str; 2] = [
    "sendfile on; tcp_nopush on;",
    "sendfile off; output_buffers 2 1m;",
];

pub fn run() {
    fs::create_dir_all(format!("{FOLDER}/hanoi")).unwrap();
    output(
        Command::new("go")
            .args(["build", "-o", FOLDER])
            .arg(source("rival.go")),
    );

    for disks in [3, 10, 16] {
        short_answers(&format!("/hanoi/{disks}"));
    }
    for format in ["text", "json"] {
        long_download(&format!("/hanoi/24?format={format}"));
    }
    fs::remove_dir_all(FOLDER).unwrap();
}

fn short_answers(path: &str) {
    let servers = start_all(path);
    let rates = in_turn(5, servers.each_ref(), |server| {
        load::requests_a_second(server, path)
    });
    report(
        &format!("{path}, requests a second"),
        rates.map(Samples),
        f64::gt,
    );
}

fn long_download(path: &str) {
    let servers = start_all(path);
    let downloads = in_turn(3, servers.each_ref(), |server| {
        load::download_by_curl(server, path)
    });
    let samples = |figure: fn(&CurlFigures) -> f64| {
        downloads
            .each_ref()
            .map(|rounds| Samples(rounds.iter().map(figure).collect()))
    };
    report(
        &format!("{path}, ms to the first byte"),
        samples(|figures| figures.first_byte_ms),
        f64::lt,
    );
    report(
        &format!("{path}, MB/s to curl"),
        samples(|figures| figures.megabytes_a_second),
        f64::gt,
    );

    let rates = in_turn(5, servers.each_ref(), |server| {
        load::download_by_large_reads(server, path)
    });
    report(
        &format!("{path}, MB/s in large reads"),
        rates.map(Samples),
        f64::gt,
    );

    // nginx's own memory would mislead, since the kernel's cache holds its whole file.
    let [ours, axum, go, ..] = servers.each_ref().map(Server::peak_resident_mib);
    println!("{path}, peak resident MiB: {ours:.1}");
    for (name, theirs) in [("axum", axum), ("Go", go)] {
        println!(
            "  against {name}'s {theirs:.1}: {}x",
            rounded(ours / theirs)
        );
    }
}

fn report(label: &str, samples: [Samples; 5], is_better: fn(&f64, &f64) -> bool) {
    let [ours, axum, go, sendfile, buffered] = samples;
    let nginx = if is_better(&sendfile.median(), &buffered.median()) {
        sendfile
    } else {
        buffered
    };

    println!("{label}: {}", rounded(ours.median()));
    for (name, theirs) in [("axum", axum), ("Go", go), ("nginx", nginx)] {
        println!(
            "  against {name}'s {}: {}",
            rounded(theirs.median()),
            ours.ratio_to(&theirs)
        );
    }
}

/// Ours, axum, Go and both settings of nginx. Checking that their bytes agree also warms them up.
fn start_all(path: &str) -> [Server; 5] {
    let hanoi = Server::hanoi();
    let copy = format!("{FOLDER}{}", path.split('?').next().unwrap());
    let mut file = File::create(&copy).unwrap();
    io::copy(&mut client::open(&hanoi, path), &mut file).unwrap();
    // Otherwise the kernel writes it out during the measurement.
    file.sync_all().unwrap();

    let axum = Server::start(|port| {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([rival_axum::ROLE, port]);
        command
    });
    let go = Server::start(|port| {
        let mut command = Command::new(format!("{FOLDER}/rival"));
        command.arg(port);
        command
    });
    let [sendfile, buffered] = NGINX_SETTINGS.map(start_nginx);

    let servers = [hanoi, axum, go, sendfile, buffered];
    for server in &servers {
        let same_bytes = r#"curl -fsS --noproxy '*' "$0" | cmp - "$1""#;
        output(Command::new("sh").args(["-c", same_bytes, &server.url(path), &copy]));
    }
    servers
}

fn start_nginx(setting: &str) -> Server {
    Server::start(|port| {
        // Only root may use `user`. Others get a warning, and their own rights.
        let config = format!(
            "daemon off; user root; worker_processes auto; pid {port}.pid; events {{}}
             http {{
                 {setting} access_log off; keepalive_requests 1000000000; open_file_cache max=1;
                 client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
                 uwsgi_temp_path .; scgi_temp_path .;
                 server {{ listen 127.0.0.1:{port} reuseport; root .; }}
             }}"
        );
        let file = format!("{FOLDER}/{port}.conf");
        fs::write(&file, config).unwrap();

        let mut command = Command::new("nginx");
        command.args(["-e", "stderr", "-p", FOLDER, "-c", &file]);
        command
    })
}
