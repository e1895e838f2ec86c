//! Against an earlier build of this program, which `HANOI_EARLIER` names.

use crate::figures::{Samples, in_turn, rounded};
use crate::load;
use crate::server::Server;

const ROUNDS: usize = 9;

pub fn run() {
    let Some(earlier) = std::env::var_os("HANOI_EARLIER") else {
        println!("NOT RUN: name an earlier build in HANOI_EARLIER");
        return;
    };
    let servers = [Server::hanoi(), Server::hanoi_from(&earlier)];
    let compare = |path: &str, unit: &str, measure: fn(&Server, &str) -> f64| {
        let rounds = in_turn(ROUNDS, servers.each_ref(), |server| measure(server, path));
        let [ours, theirs] = rounds.map(Samples);
        let ratio = ours.ratio_to(&theirs);
        println!("{path}, {unit}: {}, {ratio}", rounded(ours.median()));
    };

    for path in ["/hanoi/3", "/hanoi/10", "/hanoi/16"] {
        compare(path, "requests a second", load::requests_a_second);
    }
    for path in ["/hanoi/24?format=text", "/hanoi/24?format=json"] {
        compare(path, "MB/s to curl", |server, path| {
            load::download_by_curl(server, path).megabytes_a_second
        });
        compare(path, "MB/s in large reads", load::download_by_large_reads);
    }
}
