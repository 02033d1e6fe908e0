//! Notifications for people, and webhooks for programs.
//!
//! Each target has a stored cursor into the event log and a [`Courier`] that follows it. Nothing that
//! asks or decides waits for one.

mod courier;
mod outlook;
mod people;
mod refusal;
mod schedule;
mod table;
mod target;
mod webhook;

use std::sync::Arc;
use std::time::Duration;

use anyhow::ensure;
use futures_util::FutureExt;
use futures_util::future::join_all;
use parking_lot::Mutex;
use serde::Serialize;
pub use table::Table;
pub use target::ANSWER_WITHIN;
use tokio_util::sync::{CancellationToken, DropGuard};
use utoipa::ToSchema;

use self::courier::Courier;
use self::table::Kind;
use self::target::Target;
use crate::approval::{TeamId, TenantId};
use crate::clock::DAY;
use crate::error::Result;
use crate::queue::Queue;
use crate::tasks::Tasks;

/// A target, and how its deliveries are going. Its URL may be a secret, so only the host is given.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct TargetStatus {
    kind: Kind,
    host: String,
    #[schema(required)]
    team_id: Option<TeamId>,
    #[schema(required)]
    last_delivered_at: Option<i64>,
    /// Attempts that have failed in a row.
    failures: i64,
    /// Why the last attempt failed, if it did, with the receiver's own words.
    #[schema(required)]
    last_error: Option<String>,
    /// It answered 410, and is sent nothing until it takes a test message.
    disabled: bool,
    /// How many events were given up since it last took a test message.
    dropped: i64,
}

/// What came of sending a target a test message.
#[derive(Debug, Serialize, ToSchema)]
pub struct TestResult {
    kind: Kind,
    host: String,
    delivered: bool,
    #[schema(required)]
    detail: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Notifier {
    queue: Queue,
    public_url: Arc<str>,
    tasks: Tasks,
    served: Arc<Mutex<Vec<Served>>>,
}

/// A target whose courier runs until the last clone of this is dropped.
#[derive(Debug, Clone)]
struct Served {
    target: Arc<Target>,
    _stop: Arc<DropGuard>,
}

/// Targets that are ready to replace the present ones.
#[derive(Default)]
pub struct Prepared {
    served: Vec<Served>,
    couriers: Vec<(Courier, CancellationToken)>,
}

impl Notifier {
    /// Returns once every target has a cursor, so that nothing asked from then on is missed.
    pub async fn start(tables: &[Table], queue: &Queue, public_url: &str, tasks: &Tasks) -> anyhow::Result<Self> {
        let (queue, public_url, served) = (queue.clone(), public_url.into(), Arc::default());
        let notifier = Self { queue, public_url, tasks: tasks.clone(), served };
        notifier.switch_to(notifier.prepare(tables).await?);
        tasks.spawn(notifier.clone().forget_removed());
        Ok(notifier)
    }

    /// Does all that can fail, and sends nothing. A table that has not changed keeps its courier.
    pub async fn prepare(&self, tables: &[Table]) -> anyhow::Result<Prepared> {
        let (present, mut prepared, mut new) = (self.served.lock().clone(), Prepared::default(), Vec::new());
        for (place, table) in tables.iter().enumerate() {
            let rank = tables[..place].iter().filter(|earlier| earlier.address() == table.address()).count();
            let served =
                match present.iter().find(|Served { target, .. }| target.table == *table && target.rank == rank) {
                    Some(served) => served.clone(),
                    None => {
                        let target = Arc::new(Target::new(table, rank, self.queue.store.key(), &self.public_url)?);
                        let stop = CancellationToken::new();
                        new.push((Arc::clone(&target), stop.clone()));
                        Served { target, _stop: Arc::new(stop.drop_guard()) }
                    }
                };
            let is_alone = prepared.served.iter().all(|other| other.target.digest != served.target.digest);
            ensure!(is_alone, "two [[notify]] tables for {} are the same", served.target);
            prepared.served.push(served);
        }
        for (target, stop) in new {
            prepared.couriers.push((Courier::enrol(&target, &self.queue).await?, stop));
        }
        Ok(prepared)
    }

    pub fn switch_to(&self, Prepared { served, couriers }: Prepared) {
        *self.served.lock() = served;
        for (courier, stop) in couriers {
            self.tasks.spawn(stop.run_until_cancelled_owned(courier.run()).map(drop));
        }
    }

    pub async fn targets(&self, tenant: &TenantId) -> Result<Vec<TargetStatus>> {
        let mut statuses = Vec::new();
        for target in self.of(tenant) {
            let delivery = self.queue.store.delivery(&target.id).await?.unwrap_or_default();
            statuses.push(TargetStatus {
                kind: target.table.kind(),
                host: target.table.host().to_owned(),
                team_id: target.table.filter.team_id.clone(),
                last_delivered_at: delivery.delivered_at,
                failures: delivery.failures,
                last_error: delivery.last_error,
                disabled: delivery.disabled,
                dropped: delivery.dropped,
            });
        }
        Ok(statuses)
    }

    /// Sends each of a tenant's targets a test message. One that takes it starts afresh.
    pub async fn test(&self, tenant: &TenantId) -> Vec<TestResult> {
        let tests = self.of(tenant).into_iter().map(|target| async move {
            let refusal = target.test(self.queue.clock.now()).await.err();
            if refusal.is_none()
                && let Err(error) = self.queue.store.change_delivery(&target.id, None, schedule::note_test).await
            {
                tracing::warn!(%error, "the test of {target} was not recorded");
            }
            let (kind, host) = (target.table.kind(), target.table.host().to_owned());
            TestResult { kind, host, delivered: refusal.is_none(), detail: refusal.map(|refusal| refusal.in_full()) }
        });
        join_all(tests).await
    }

    fn of(&self, tenant: &TenantId) -> Vec<Arc<Target>> {
        let served = self.served.lock();
        served.iter().map(|served| &served.target).filter(|target| target.table.tenant == *tenant).cloned().collect()
    }

    /// A cursor keeps the log from being trimmed, so it must not outlive its target for long.
    async fn forget_removed(self) {
        loop {
            let configured: Vec<_> = self.served.lock().iter().map(|served| served.target.id.clone()).collect();
            if let Err(error) = self.queue.store.drop_deliveries(self.queue.clock.now() - 7 * DAY, &configured).await {
                tracing::warn!(%error, "removed notification targets were not forgotten");
            }
            tokio::time::sleep(Duration::from_secs(3600)).await;
        }
    }
}
