//! Between OpenClaw Gateways and the queue.
//!
//! A Gateway has the last word on its requests. Each `link` copies them into the queue as events arrive, and
//! in `rounds` asks again for whatever events can miss. A person's answer goes the other way through `relay`, and
//! counts only once the Gateway has recorded it.

mod discover;
mod history;
mod link;
mod probe;
mod reconcile;
mod relay;
mod remembered;
mod rounds;
mod settings;
mod sighting;
mod status;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use needsyou_gateway_client::CallError;
use parking_lot::RwLock;
pub use settings::{Settings, Table};
pub use status::GatewayStatus;
use tokio::sync::watch;
use tokio_util::sync::{CancellationToken, DropGuard};

use self::discover::{Install, Unusable};
use self::link::Link;
use self::settings::Target;
use self::status::{Health, Indicator, LinkState};
use crate::approval::{Approval, Name, RuleId, Sight, TenantId};
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::queue::{Answer, Queue, Resolution, RuleView};
use crate::store::Source;
use crate::tasks::Tasks;

/// How often to look whether OpenClaw was installed, or its settings changed.
const LOOK_AGAIN: Duration = Duration::from_secs(2);

/// Every Gateway that the broker knows of.
#[derive(Debug, Clone)]
pub struct Gateways(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    queue: Queue,
    tasks: Tasks,
    data_dir: PathBuf,
    known: RwLock<BTreeMap<Name, Known>>,
    changed: watch::Sender<()>,
}

#[derive(Debug)]
struct Known {
    tenant: TenantId,
    indicator: Indicator,
    /// `None` for a local install whose settings cannot be used. Dropping the guard ends the link's task.
    link: Option<(Arc<Link>, DropGuard)>,
}

impl Gateways {
    /// Checks the settings and begins to connect.
    pub fn start(settings: &Settings, queue: &Queue, data_dir: &Path, tasks: &Tasks) -> anyhow::Result<Self> {
        let targets = settings.targets()?;
        let gateways = Self(Arc::new(Shared {
            queue: queue.clone(),
            tasks: tasks.clone(),
            data_dir: data_dir.to_owned(),
            known: RwLock::default(),
            changed: watch::Sender::new(()),
        }));
        if targets.is_empty() && settings.discover {
            gateways.follow(Install::from_environment(settings.token.clone()))?;
        }
        targets.into_iter().try_for_each(|target| gateways.connect(target))?;
        if gateways.0.known.read().is_empty() {
            tracing::info!("no OpenClaw Gateway was found on this machine, and none is set with NEEDSYOU_GATEWAY_URL");
        }
        Ok(gateways)
    }

    /// Links to the local install, now or whenever it appears, and anew when its address or secret changes.
    fn follow(&self, install: Install) -> anyhow::Result<()> {
        let mut last = install.read();
        self.adopt(last.clone())?;
        let gateways = self.clone();
        self.0.tasks.spawn(async move {
            loop {
                tokio::time::sleep(LOOK_AGAIN).await;
                let found = install.read();
                if found != last {
                    last.clone_from(&found);
                    gateways.adopt(found).unwrap_or_else(|error| tracing::error!("{error:#}"));
                }
            }
        });
        Ok(())
    }

    /// A file that is gone or half edited does not cost a link that may still work.
    fn adopt(&self, found: Result<Option<Target>, Unusable>) -> anyhow::Result<()> {
        let source = settings::local();
        let linked = self.link(&source.tenant, &source.name);
        match found {
            Ok(Some(target)) if linked.as_ref().is_none_or(|link| link.target != target) => self.connect(target)?,
            Ok(None) if linked.is_none() => {
                self.0.known.write().remove(&source.name);
                self.0.changed.send_replace(());
            }
            Err(Unusable { cause, fix }) if linked.is_none() => {
                let indicator = self.indicator(&source);
                indicator.set(Health { state: LinkState::Refused, detail: Some(cause), fix: Some(fix) });
                self.add(source, indicator, None);
            }
            Err(Unusable { cause, .. }) => tracing::warn!("{cause} The link keeps its earlier settings."),
            Ok(_) => {}
        }
        Ok(())
    }

    fn connect(&self, target: Target) -> anyhow::Result<()> {
        let Shared { queue, tasks, data_dir, .. } = &*self.0;
        let (source, replaced) = (target.source.clone(), CancellationToken::new());
        let indicator = self.indicator(&source);
        let (link, inbox) = Link::open(target, data_dir, queue.clone(), indicator.clone())?;
        let running = replaced.clone().run_until_cancelled_owned(Arc::clone(&link).run(inbox));
        tasks.spawn(async { running.await.unwrap_or(()) });
        self.add(source, indicator, Some((link, replaced.drop_guard())));
        Ok(())
    }

    fn indicator(&self, source: &Source) -> Indicator {
        Indicator::new(&source.name, self.0.queue.clock.clone(), self.0.changed.clone())
    }

    fn add(&self, Source { tenant, name }: Source, indicator: Indicator, link: Option<(Arc<Link>, DropGuard)>) {
        self.0.known.write().insert(name, Known { tenant, indicator, link });
        self.0.changed.send_replace(());
    }

    fn links(&self, tenant: &TenantId) -> Vec<Arc<Link>> {
        let known = self.0.known.read();
        known
            .values()
            .filter(|known| known.tenant == *tenant)
            .filter_map(|known| Some(Arc::clone(&known.link.as_ref()?.0)))
            .collect()
    }

    fn link(&self, tenant: &TenantId, name: &str) -> Option<Arc<Link>> {
        self.links(tenant).into_iter().find(|link| &*link.source().name == name)
    }

    pub fn status(&self, sight: &Sight) -> Vec<GatewayStatus> {
        let known = self.0.known.read();
        let ours = known.values().filter(|known| known.tenant == sight.tenant);
        ours.map(|known| known.indicator.read().within(sight)).collect()
    }

    /// Each link's tenant, name and state.
    pub fn states(&self) -> Vec<(TenantId, String, &'static str)> {
        let state = |(name, known): (&Name, &Known)| {
            (known.tenant.clone(), name.to_string(), known.indicator.read().state.into())
        };
        self.0.known.read().iter().map(state).collect()
    }

    /// Marked whenever a status changes.
    pub fn changes(&self) -> watch::Receiver<()> {
        self.0.changed.subscribe()
    }

    /// Gives an answer to the row's Gateway, and stores what it makes of it.
    pub async fn relay(&self, caller: &Caller, row: Arc<Approval>, answer: Answer) -> Result<Resolution> {
        let name = row.gateway.as_deref().unwrap_or_default();
        let unlinked = || Error::GatewayUnavailable(format!("This broker has no link to Gateway {name}."));
        let (link, caller) = (self.link(&row.tenant, name).ok_or_else(unlinked)?, caller.clone());
        self.to_the_end(async move { link.relay(&caller, row, answer).await }).await
    }

    /// What the Gateways within reach have remembered.
    pub async fn rules(&self, sight: &Sight) -> Result<Vec<RuleView>> {
        let links = self.links(&sight.tenant);
        let mut rules = Vec::new();
        for listed in join_all(links.iter().map(|link| link.rules(sight))).await {
            match listed {
                Ok(listed) => rules.extend(listed),
                Err(Error::GatewayUnavailable(cause)) => tracing::debug!(cause, "a Gateway's rules were left out"),
                Err(error) => return Err(error),
            }
        }
        Ok(rules)
    }

    /// Says whether the caller had such a rule of a Gateway's to revoke.
    pub async fn revoke_rule(&self, caller: &Caller, id: &RuleId) -> Result<bool> {
        let Some(link) = remembered::gateway_of(id).and_then(|name| self.link(&caller.sight.tenant, name)) else {
            return Ok(false);
        };
        let (caller, id) = (caller.clone(), id.clone());
        self.to_the_end(async move { link.revoke_rule(&caller, &id).await }).await
    }

    /// Sends a harmless request round through a Gateway, and gives the time that it took.
    pub async fn probe(&self, tenant: &TenantId, name: &str) -> Result<Duration> {
        let link = self.link(tenant, name).ok_or(Error::NotFound("Gateway"))?;
        self.to_the_end(async move { link.probe().await }).await
    }

    /// What is done on a Gateway gets its record here, even if the HTTP client hangs up in between.
    async fn to_the_end<T: Send + 'static>(&self, work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
        let cut_short = |_| Error::GatewayUnavailable("The broker stopped before the Gateway answered.".to_owned());
        self.0.tasks.finish(work).await.map_err(cut_short)?
    }
}

impl From<CallError> for Error {
    fn from(error: CallError) -> Self {
        let mut sentence = sighting::quote(&error.to_string());
        sentence[..1].make_ascii_uppercase();
        Self::GatewayUnavailable(sentence + ".")
    }
}
