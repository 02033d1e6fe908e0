//! Puts a broker together, runs it, and stops it in good order.

mod connections;
mod offline;
mod process;
mod reload;
mod signals;
mod upkeep;

use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
pub use connections::bind;
pub use offline::{backup, check_database, sign_in_link};
pub use process::serve;
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio_util::sync::{CancellationToken, DropGuard};

use crate::access::{Access, RateLimit};
use crate::clock::Clock;
use crate::config::Config;
use crate::feed::Feed;
use crate::http::{App, Handler, Memory, Parts};
use crate::metrics::Metrics;
use crate::mirror::Gateways;
use crate::notify::Notifier;
use crate::private_file;
use crate::queue::Queue;
use crate::store::{Store, Update};
use crate::tasks::Tasks;

/// How long a stopping broker waits for requests that are under way.
const DRAIN_WITHIN: Duration = Duration::from_secs(8);

const DEFINITION_SAVES_PER_MINUTE: u32 = 10;

/// A broker that is put together.
pub struct Server {
    pub app: App,
    writer: JoinHandle<()>,
    stop_writer: DropGuard,
}

impl Server {
    /// Opens the database and starts all but the listener.
    pub async fn start(config: &Config, clock: Clock) -> anyhow::Result<Self> {
        let folder = &config.data_dir;
        private_file::create_dir(folder)
            .with_context(|| format!("cannot make the data folder {}", folder.display()))?;
        let (store, writer) =
            Store::open(&config.database, clock.clone()).await.with_context(|| cannot_open(config))?;
        let feed = Feed::new(config.public_url.as_str());
        let access = Access::new(store.clone(), clock.clone(), config.admin_token.as_deref());
        let (metrics, stop_writer) = (Metrics::default(), CancellationToken::new());
        let observer = {
            let (feed, access, metrics) = (feed.clone(), access.clone(), metrics.clone());
            move |update: Update<'_>| {
                feed.publish(update);
                access.observe(update);
                metrics.observe(update);
            }
        };
        let writer = writer.start(observer, stop_writer.clone().cancelled_owned()).await?;
        let stop_writer = stop_writer.drop_guard();
        access.register_configured_token().await?;

        let (queue, tasks) = (Queue::new(store, feed, clock, config.policy.clone(), config.caps), Tasks::default());
        // Always and claims judge each request again, so one tenant's damaged policy need not stop the rest.
        if let Err(error) = queue.review_all().await {
            tracing::error!(%error, "the waiting requests could not be judged by the policy");
        }
        let app = App(Arc::new(Parts {
            site: config.public_url.clone(),
            allowed_origins: config.allowed_origins.clone(),
            gateways: Gateways::start(&config.gateways, &queue, folder, &tasks)?,
            notifier: Notifier::start(&config.notify, &queue, config.public_url.as_str(), &tasks).await?,
            memory: Memory::default(),
            asks: RateLimit::per_minute(config.rate_per_minute),
            definition_saves: RateLimit::per_minute(DEFINITION_SAVES_PER_MINUTE),
            queue,
            access,
            metrics,
            tasks,
        }));
        upkeep::start(&app, config);
        Ok(Self { app, writer, stop_writer })
    }

    pub fn listen(&self, listener: TcpListener) {
        self.app.tasks.spawn(connections::accept(listener, Handler::new(self.app.clone()), self.app.tasks.clone()));
    }

    /// Answers parked waiters, tells sockets to return, and closes the database after the last write.
    pub async fn stop(self) {
        self.app.queue.feed.stop();
        if tokio::time::timeout(DRAIN_WITHIN, self.app.tasks.stop()).await.is_err() {
            tracing::warn!("stopping without waiting longer for slow clients");
        }
        drop(self.stop_writer);
        self.writer.await.ok();
    }
}

fn cannot_open(config: &Config) -> String {
    format!("cannot open the database, {}", config.database)
}
