//! A row as the API, the feed and webhooks show it.

use std::borrow::Cow;

use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;

use super::{Actor, Approval, Code, Decision, Encoded, Kind, Offer, OfferId, Report, Status, Tier};
use crate::card::abridge::{self, json_len};
use crate::card::{Always, Whole, meaning};

/// The most bytes of JSON that a row takes up, unless it is asked for whole.
pub const LARGEST_ROW: usize = 64 << 10;

/// One request, and what became of it. Times are Unix milliseconds.
#[derive(Debug, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Approval)]
pub struct ApprovalView<'a> {
    id: &'a str,
    #[schema(value_type = String)]
    code: Code,
    kind: Kind,
    status: Status,
    tool_name: &'a str,
    #[schema(required)]
    agent_id: Option<&'a str>,
    #[schema(required)]
    team_id: Option<&'a str>,
    #[schema(required)]
    project_id: Option<&'a str>,
    #[schema(required)]
    task_id: Option<&'a str>,
    #[schema(required)]
    run_id: Option<&'a str>,
    tenant_id: &'a str,
    /// The token that asked.
    #[schema(required)]
    token_id: Option<&'a str>,
    /// The Gateway that it is mirrored from.
    #[schema(required)]
    gateway: Option<&'a str>,
    /// The arguments as masked JSON text.
    pub args_summary: Cow<'a, str>,
    /// An opaque fingerprint of the tool's name and the unmasked arguments.
    args_hash: &'a str,
    #[schema(required)]
    reason: Option<Cow<'a, str>>,
    tier: Tier,
    decisions: &'a [Decision],
    /// The ways to answer Always while it is pending, the recommended one first.
    #[schema(value_type = Vec<Offer>)]
    offers: Cow<'a, RawValue>,
    #[schema(value_type = crate::card::Card)]
    card: Cow<'a, RawValue>,
    /// Whether long values are shortened. `GET /api/tools/approvals/{id}` gives them whole.
    pub abridged: bool,
    /// Opens this card on the board.
    url: String,
    created_at: i64,
    /// Null on a notice or a definition.
    #[schema(required)]
    expires_at: Option<i64>,
    #[schema(required)]
    resolved_at: Option<i64>,
    #[schema(required)]
    decided_by: Option<&'a Actor>,
    #[schema(required)]
    end_reason: Option<&'a str>,
    #[schema(required)]
    note: Option<Cow<'a, str>>,
    /// When the allow lapses unless it is claimed.
    #[schema(required)]
    claim_by: Option<i64>,
    #[schema(required)]
    claimed_at: Option<i64>,
    #[schema(required, value_type = Option<Report>)]
    result: Option<Cow<'a, Report>>,
}

impl ApprovalView<'_> {
    fn show(&mut self, Whole { card, args_summary }: Whole) {
        self.card = Cow::Owned(Encoded::new(&card).into_raw());
        (self.args_summary, self.reason) = (args_summary.into(), card.reason.map(Cow::Owned));
    }
}

impl Approval {
    /// The link that opens this card on the board at `public_url`.
    pub fn url(&self, public_url: &str) -> String {
        format!("{public_url}/#/approvals/{}", self.code)
    }

    /// The row in at most [`LARGEST_ROW`] bytes.
    pub fn view(&self, public_url: &str) -> ApprovalView<'_> {
        let mut view = self.view_as_stored(public_url);
        if self.size() + public_url.len() <= LARGEST_ROW {
            return view;
        }
        // Long names or a long note have made a row too large that was stored whole.
        if let Some(card) = self.card.read().filter(|_| !self.abridged) {
            view.show(Whole { card, args_summary: self.args_summary.to_string() }.abridged());
        }
        let shorten = |text: &str| abridge::text(text).into_owned();
        view.note = view.note.map(|note| shorten(&note).into());
        if let Some(Report { result_id, summary, .. }) = view.result.as_mut().map(Cow::to_mut) {
            [result_id, summary].into_iter().flatten().for_each(|text| *text = shorten(text));
        }
        ApprovalView { abridged: true, ..view }
    }

    /// The row with nothing left out, given the whole of it if it is stored shortened.
    pub fn view_whole(&self, whole: Option<Whole>, public_url: &str) -> ApprovalView<'_> {
        let mut view = self.view_as_stored(public_url);
        if let Some(whole) = whole {
            view.show(whole);
            view.abridged = false;
        }
        view
    }

    /// A little more than the bytes of JSON that it takes up as it is stored, apart from the public address.
    pub fn size(&self) -> usize {
        const KEYS_AND_NUMBERS: usize = 1024;
        let (ending, result) = (self.state.ending.as_ref(), self.state.result.as_ref());
        let texts = [
            Some(&*self.id),
            Some(&*self.tenant),
            Some(&*self.tool_name),
            Some(&*self.args_summary),
            self.agent_id.as_deref(),
            self.team_id.as_deref(),
            self.project_id.as_deref(),
            self.task_id.as_deref(),
            self.run_id.as_deref(),
            self.gateway.as_deref(),
            self.reason.as_deref(),
            self.decider().map(|actor| &*actor.name),
            ending.and_then(|ending| ending.reason.as_deref()),
            ending.and_then(|ending| ending.note.as_deref()),
            result.and_then(|result| result.result_id.as_deref()),
            result.and_then(|result| result.summary.as_deref()),
        ];
        let encoded = self.card.raw().get().len() + self.offers.as_ref().map_or(0, |offers| offers.raw().get().len());
        KEYS_AND_NUMBERS + encoded + texts.into_iter().flatten().map(json_len).sum::<usize>()
    }

    /// What Always would do on a request that has no pins: a Gateway's, or one that was stored in format 1.
    pub fn plain_offer(&self) -> Option<Offer> {
        let Always::Offered { label, confirm, .. } = self.card.read()?.always? else { return None };
        let has_amount = || serde_json::from_str(&self.args_summary).is_ok_and(|args| meaning::has_amount(&args));
        let (label, confirm) =
            if self.kind.is_mirrored() { (label, confirm) } else { (Offer::EXACT.to_owned(), confirm || has_amount()) };
        Some(Offer { id: OfferId::Same, label, confirm, vary: Vec::new() })
    }

    fn view_as_stored(&self, public_url: &str) -> ApprovalView<'_> {
        let open = self.is_pending() && self.offers_always;
        let offers = match self.offers.as_ref().filter(|_| open) {
            Some(offers) => Cow::Borrowed(offers.raw()),
            None => Cow::Owned(Encoded::new(&Vec::from_iter(open.then(|| self.plain_offer()).flatten())).into_raw()),
        };
        let ending = self.state.ending.as_ref();
        ApprovalView {
            id: &self.id,
            code: self.code,
            kind: self.kind,
            status: self.status(),
            tool_name: &self.tool_name,
            agent_id: self.agent_id.as_deref(),
            team_id: self.team_id.as_deref(),
            project_id: self.project_id.as_deref(),
            task_id: self.task_id.as_deref(),
            run_id: self.run_id.as_deref(),
            tenant_id: &self.tenant,
            token_id: self.token_id.as_deref(),
            gateway: self.gateway.as_deref(),
            args_summary: Cow::Borrowed(&self.args_summary),
            args_hash: &self.args_hash,
            reason: self.reason.as_deref().map(Cow::Borrowed),
            tier: self.tier,
            decisions: self.decisions(),
            offers,
            card: Cow::Borrowed(self.card.raw()),
            abridged: self.abridged,
            url: self.url(public_url),
            created_at: self.created_at,
            expires_at: self.expires_at,
            resolved_at: ending.map(|ending| ending.at),
            decided_by: self.decider(),
            end_reason: ending.and_then(|ending| ending.reason.as_deref()),
            note: ending.and_then(|ending| ending.note.as_deref()).map(Cow::Borrowed),
            claim_by: self.state.claim_by,
            claimed_at: self.claimed_at(),
            result: self.state.result.as_ref().map(Cow::Borrowed),
        }
    }
}
