//! Searches and the reading of documents take turns on other threads than those that serve.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use super::problem::Problem;
use crate::budget::Busy;

pub(super) struct Turns {
    running: Arc<Semaphore>,
    /// Jobs of like size share a lane, and only the first of each lane wait for `running`. So a
    /// small job never waits behind a queue of large ones.
    lanes: [Semaphore; usize::BITS as usize],
    patience: Duration,
}

impl Turns {
    pub fn new(at_once: usize, patience: Duration) -> Turns {
        let lanes = std::array::from_fn(|_| Semaphore::new(at_once));
        Turns {
            running: Arc::new(Semaphore::new(at_once)),
            lanes,
            patience,
        }
    }

    /// `size` is in positions or bytes. If this is dropped before its turn, `job` never starts.
    pub async fn run<T: Send + 'static>(
        &self,
        size: usize,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let waiting = async {
            let lane = self.lanes[size.max(1).ilog2() as usize]
                .acquire()
                .await
                .ok()?;
            Some((lane, self.running.clone().acquire_owned().await.ok()?))
        };
        let (_lane, turn) = timeout(self.patience, waiting)
            .await
            .ok()
            .flatten()
            .ok_or(Busy)?;
        let running = spawn_blocking(move || {
            let _turn = turn;
            job()
        });
        running.await.map_err(|_| Problem::bug())
    }
}
