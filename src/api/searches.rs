//! Solves puzzles. Those that need a long search wait for their turn, off the async workers.

use std::sync::Arc;

use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::App;
use super::problem::{self, Problem};
use crate::budget::{Exhausted, KIB, Tier};
use crate::puzzle::{Position, Solution};

/// A search of this many positions takes less time than handing it to another thread.
const FEW_POSITIONS: usize = 1024;

/// What a search needs besides one byte for each position.
const MOVE_TABLE_BYTES: usize = 256 * KIB;

pub(super) struct Searches(Arc<Semaphore>);

impl Searches {
    /// At most half as many as there are workers, so that other requests keep a processor.
    pub fn new(workers: usize) -> Searches {
        Searches(Arc::new(Semaphore::new((workers / 2).clamp(1, 4))))
    }
}

/// Dropping this before its turn, as happens when the client leaves, means that no search starts.
pub(super) async fn solve(
    start: &Position,
    goal: &Position,
    app: &App,
) -> Result<Solution, Problem> {
    match Solution::positions_to_search(start, goal)? {
        ..=FEW_POSITIONS => Ok(Solution::new(*start, *goal)?),
        positions => Box::pin(search(*start, *goal, positions, app)).await,
    }
}

async fn search(
    start: Position,
    goal: Position,
    positions: usize,
    app: &App,
) -> Result<Solution, Problem> {
    let turn = async {
        let permit = app.searches.0.clone().acquire_owned().await.map_err(|_| Exhausted)?;
        let lease = app.budget.ask(Tier::Work, positions + MOVE_TABLE_BYTES).granted().await?;
        Ok::<_, Exhausted>((permit, lease))
    };
    let turn = timeout(app.limits.idle_timeout, turn).await.map_err(|_| Exhausted)??;
    let searching = tokio::task::spawn_blocking(move || {
        let _turn = turn;
        tracing::debug!(positions, "searching");
        Solution::new(start, goal)
    });
    Ok(searching.await.map_err(|_| problem::bug())??)
}
