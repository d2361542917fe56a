//! Noticing that a background task has panicked. A replica that has lost a task must exit and be
//! restarted, or it would go on looking healthy.

use tokio::task::{JoinError, JoinSet};

/// Waits until one of the tasks panics. Those that return or are aborted do not count.
pub async fn first_panic(tasks: &mut JoinSet<()>) -> JoinError {
    while let Some(ended) = tasks.join_next().await {
        if let Err(error) = ended
            && error.is_panic()
        {
            return error;
        }
    }
    std::future::pending().await
}

/// Waits until one of the tasks panics, and passes the panic on to the caller.
pub async fn propagate_panic(tasks: &mut JoinSet<()>) {
    std::panic::resume_unwind(first_panic(tasks).await.into_panic());
}
