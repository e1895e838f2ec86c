//! Times a piece of work with Criterion, and gives the figure back so that ratios can be printed.

use std::path::{Path, PathBuf};
use std::time::Duration;

use criterion::Criterion;

pub struct Timer {
    criterion: Criterion,
    results: PathBuf,
}

impl Timer {
    pub fn new() -> Timer {
        let results = Path::new(env!("CARGO_TARGET_TMPDIR")).join("criterion");
        let criterion = Criterion::default()
            .output_directory(&results)
            .sample_size(30)
            .warm_up_time(Duration::from_millis(500))
            .measurement_time(Duration::from_secs(2));

        Timer { criterion, results }
    }

    /// The median time that `work` takes, in seconds.
    pub fn seconds<T>(&mut self, name: &str, mut work: impl FnMut() -> T) -> f64 {
        self.criterion
            .bench_function(name, |bencher| bencher.iter(&mut work));

        // Criterion gives its results only as files.
        let file = self.results.join(name).join("new/estimates.json");
        let text = std::fs::read(file).unwrap();
        let estimates: serde_json::Value = serde_json::from_slice(&text).unwrap();
        estimates["median"]["point_estimate"].as_f64().unwrap() / 1e9
    }
}
