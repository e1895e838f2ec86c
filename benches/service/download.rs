//! One download on one connection: speed and memory.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use crate::client::{self, download_rate};
use crate::compare;
use crate::scattered::scattered;
use crate::servers::Server;

const ROUNDS: usize = 31;

pub fn run() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("nginx");
    fs::create_dir_all(&folder).unwrap();
    let (hanoi, nginx, reference) = (Server::hanoi(), Server::nginx(&folder), Server::reference());

    // About 750 MB each.
    for (format, disks) in [("text", 25), ("json", 24)] {
        let path = format!("/hanoi/{disks}?format={format}");
        let mut file = File::create(folder.join(format)).unwrap();
        let bytes = io::copy(&mut client::send(&hanoi, "GET", &path, b"").1, &mut file).unwrap();
        file.sync_all().unwrap();

        let window = format!("/hanoi/128?format={format}&limit={}", (1 << disks) - 1);
        let deep = format!("{window}&offset={}", 123_456_789_012_345_678_901_234_567_890u128);
        let between = format!("{window}&from={}&to={}", scattered(1, 0), scattered(2, 1));
        let classic = (&hanoi, &*path);
        for (label, ours, theirs) in [
            ("against nginx", classic, (&nginx, &*format!("/{format}"))),
            ("against the ceiling", classic, (&reference, &format!("/constant/{bytes}"))),
            ("at a 30-digit offset against offset 0", (&hanoi, &deep), classic),
            ("between scattered positions against classic", (&hanoi, &between), classic),
        ] {
            let rate = |(server, path): (&Server, &str)| download_rate(server, path);
            compare(&format!("{format} {label}"), "MB/s", ROUNDS, || rate(ours), || rate(theirs));
        }
    }
    fs::remove_dir_all(folder).unwrap();

    for disks in [20, 28] {
        let hanoi = Server::hanoi();
        download_rate(&hanoi, &format!("/hanoi/{disks}"));
        println!("peak resident with /hanoi/{disks}: {:.1} MiB", hanoi.peak_resident_mib());
    }
}
