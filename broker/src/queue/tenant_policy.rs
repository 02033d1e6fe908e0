//! An admin's changes to the tenant's policy.

use std::collections::BTreeMap;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Queue, refuse_secrets};
use crate::approval::{Event, EventKind, Name, Tier};
use crate::caller::Caller;
use crate::error::{Error, Result};
use crate::policy::{Glob, Switch, TenantPolicy};
use crate::store::{Tx, Write};

const DEFAULT_DAILY_AUTO_APPROVALS: u32 = 10;

/// The whole policy: what is left out goes back to its default.
#[derive(Debug, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct PolicyBody {
    #[schema(value_type = Option<BTreeMap<String, Switch>>)]
    families: Option<BTreeMap<Name, Switch>>,
    /// Patterns on tool names. A tier milder than the tool's own has no effect.
    #[schema(value_type = Option<BTreeMap<String, Tier>>)]
    tiers: Option<BTreeMap<Name, Tier>>,
    auto_approve_below_cents: Option<u32>,
    /// Ten by default, when there is a threshold.
    max_daily_auto_approvals: Option<u32>,
    /// Lets the destructive calls of the families that are off through as well.
    confirm: Option<bool>,
}

impl Queue {
    pub async fn put_policy(&self, admin: &Caller, body: PolicyBody) -> Result<TenantPolicy> {
        fn keyed<T>(map: Option<BTreeMap<Name, T>>) -> BTreeMap<String, T> {
            map.into_iter().flatten().map(|(key, value)| (key.to_string(), value)).collect()
        }
        let threshold = body.auto_approve_below_cents.unwrap_or(0);
        let daily =
            body.max_daily_auto_approvals.unwrap_or(if threshold > 0 { DEFAULT_DAILY_AUTO_APPROVALS } else { 0 });
        let policy = TenantPolicy {
            families: keyed(body.families),
            tiers: keyed(body.tiers),
            auto_approve_below_cents: threshold.into(),
            max_daily_auto_approvals: daily.into(),
            ..TenantPolicy::default()
        };
        refuse_secrets(policy.families.keys().chain(policy.tiers.keys()).map(|key| ("A key", Some(&**key))))?;
        for pattern in policy.tiers.keys() {
            Glob::try_from(pattern.clone())
                .map_err(|cause| Error::invalid(format!("In tiers, {pattern:?}: {cause}.")))?;
        }
        self.store
            .write(PutPolicy { queue: self.clone(), admin: admin.clone(), policy, confirm: body.confirm == Some(true) })
            .await
    }
}

struct PutPolicy {
    queue: Queue,
    admin: Caller,
    policy: TenantPolicy,
    confirm: bool,
}

impl Write for PutPolicy {
    type Output = TenantPolicy;
    type Error = Error;

    async fn apply(&self, tx: &mut Tx<'_>) -> Result<TenantPolicy> {
        self.admin.confirm(tx).await?;
        let tenant = &self.admin.token.tenant_id;
        let (before, operator) = (tx.tenant(tenant).await?, self.queue.policy());
        let destructive = operator.families();
        let mut policy = self.policy.clone();
        for (family, _) in self.policy.families.iter().filter(|(_, switch)| **switch == Switch::Off) {
            if self.confirm || before.policy.confirmed_families.contains(family) {
                policy.confirmed_families.insert(family.clone());
            } else if destructive.get(family.as_str()) == Some(&true) {
                let cause = format!("Turning {family:?} off lets destructive calls through without asking.");
                return Err(Error::ConfirmationRequired(cause));
            }
        }
        tx.put_tenant_policy(tenant, &policy).await?;
        tx.log(Event::about(tenant, EventKind::PolicyChanged, tenant, self.admin.actor()).with_detail(&policy));
        self.queue.review_waiting(tx, |row| row.tenant == *tenant).await?;
        Ok(policy)
    }
}
