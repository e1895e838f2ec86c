//! Searches and the reading of documents take turns, on other threads than those that serve.

use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, SemaphorePermit};
use tokio::task::spawn_blocking;
use tokio::time::timeout;

use crate::api::response::problem::Problem;

/// Tells whether a request's client has closed its side of the connection.
pub(crate) type HangUpCheck = Arc<dyn Fn() -> bool + Send + Sync>;

tokio::task_local! {
    static HAS_HUNG_UP: Option<HangUpCheck>;
}

/// Runs `answering` so that its jobs are skipped if the client hangs up while they wait in line.
///
/// On HTTP/1, a client that has left looks the same as one that has only closed its sending side
/// and still reads. So a job that can start at once always runs, and a skipped one is answered 503.
pub(crate) fn with_hang_up_check<F: Future>(
    check: Option<HangUpCheck>,
    answering: F,
) -> impl Future<Output = F::Output> {
    HAS_HUNG_UP.scope(check, answering)
}

fn client_has_hung_up() -> bool {
    let check = HAS_HUNG_UP.try_get().ok().flatten();
    check.is_some_and(|has_hung_up| has_hung_up())
}

pub(crate) struct Turns {
    running: Arc<Semaphore>,
    /// Jobs whose costs lie between the same powers of two share a lane. A lane lets only a few at
    /// a time queue for `running`, so a small job never waits behind all the large ones.
    lanes: [Semaphore; usize::BITS as usize],
    patience: Duration,
}

impl Turns {
    /// At most `cap` jobs run at once, and half of the processors are left for other requests.
    pub fn new(cap: usize, patience: Duration) -> Turns {
        let workers = Handle::try_current().map_or(1, |runtime| runtime.metrics().num_workers());
        let at_once = cap.min(workers / 2).max(1);
        Turns {
            running: Arc::new(Semaphore::new(at_once)),
            lanes: std::array::from_fn(|_| Semaphore::new(at_once)),
            patience,
        }
    }

    /// `cost` is in positions or bytes. If this is dropped before its turn, `job` never starts.
    pub async fn run<T: Send + 'static>(
        &self,
        cost: usize,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Problem> {
        let lane = &self.lanes[cost.max(1).ilog2() as usize];
        let must_wait = lane.available_permits() == 0 || self.running.available_permits() == 0;

        let Ok(Some((_in_lane, turn))) = timeout(self.patience, self.wait_in(lane)).await else {
            let detail = "the service is too busy to give this request a turn: try again shortly";
            return Err(Problem::try_again(detail));
        };
        if must_wait && client_has_hung_up() {
            let detail = "the connection was closed while this request waited for its turn: \
                          keep it open until the answer comes";
            return Err(Problem::try_again(detail).abandoned());
        }

        // The job keeps its turn to its end, even if the request is dropped meanwhile.
        let running = spawn_blocking(move || {
            let _turn = turn;
            job()
        });
        running.await.map_err(|_| Problem::bug())
    }

    async fn wait_in<'a>(
        &self,
        lane: &'a Semaphore,
    ) -> Option<(SemaphorePermit<'a>, OwnedSemaphorePermit)> {
        let in_lane = lane.acquire().await.ok()?;
        let turn = self.running.clone().acquire_owned().await.ok()?;
        Some((in_lane, turn))
    }
}
