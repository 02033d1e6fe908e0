//! What holds after any sequence of calls, checked against a model that knows only what was granted.

use std::collections::{HashMap, HashSet};

use needsyou::approval::{Status, Tier};
use needsyou::policy::Policy;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::mirrored::sight;
use crate::support::*;

const POLICY: &str = r#"
rate_per_minute = 0
tool = [{ match = "read", tier = "allow" }, { match = "nuke", tier = "blocked" }, { match = "*", family = "all" }]
"#;

const TOOLS: [&str; 6] = ["send", "send", "shell", "shell", "read", "nuke"];

/// What an ask says of itself that keeps rules from answering.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Mark {
    None,
    Untrusted,
    NotToBeRemembered,
}

/// `row` is for [`Model::known`].
#[derive(Debug, Clone)]
enum Step {
    Ask { agent: usize, tool: &'static str, variant: u8, rejoin: bool, mark: Mark, in_run: bool },
    Resolve { row: usize, decision: &'static str, everywhere: bool, offer: &'static str, confirm: bool },
    ResolveAsAgent { row: usize },
    Cancel { row: usize },
    Claim { row: usize, other_agent: bool, claim_id: u8, altered: bool },
    Report { row: usize, claim_id: u8, outcome: &'static str },
    Sight { request: u8, ended: Option<Status> },
    Describe { tool: &'static str, risk: &'static str },
    Raise { tool: &'static str, tier: Tier },
    Reload { tool: &'static str, tier: Tier },
    RevokeRules,
    Jump { minutes: i64 },
    Sweep,
}

fn step() -> impl Strategy<Value = Step> {
    use prop::bool::weighted;
    use prop::sample::select;
    let (row, tool) = (0..8_usize, select(&TOOLS[..]));
    let decision = select(&["allow_once", "allow_always", "allow_always", "deny"][..]);
    let ended = select(&[None, None, Some(Status::AllowOnce), Some(Status::Deny), Some(Status::Expired)][..]);
    let mark = prop_oneof![8 => Just(Mark::None), 1 => Just(Mark::Untrusted), 1 => Just(Mark::NotToBeRemembered)];
    let tier =
        select(&[Tier::Allow, Tier::Allow, Tier::Destructive, Tier::Destructive, Tier::AlwaysAsk, Tier::Blocked][..]);
    prop_oneof![
        20 => (0..2_usize, tool.clone(), 0..2_u8, weighted(0.4), mark, weighted(0.3))
            .prop_map(|(agent, tool, variant, rejoin, mark, in_run)| Step::Ask { agent, tool, variant, rejoin, mark, in_run }),
        7 => (row.clone(), decision, weighted(0.4), select(&["same", "same", "tool"][..]), weighted(0.5))
            .prop_map(|(row, decision, everywhere, offer, confirm)| Step::Resolve { row, decision, everywhere, offer, confirm }),
        1 => row.clone().prop_map(|row| Step::ResolveAsAgent { row }),
        1 => row.clone().prop_map(|row| Step::Cancel { row }),
        10 => (row.clone(), weighted(0.1), 0..2_u8, weighted(0.15))
            .prop_map(|(row, other_agent, claim_id, altered)| Step::Claim { row, other_agent, claim_id, altered }),
        5 => (row, 0..2_u8, select(&["succeeded", "not_started"][..]))
            .prop_map(|(row, claim_id, outcome)| Step::Report { row, claim_id, outcome }),
        2 => (0..2_u8, ended).prop_map(|(request, ended)| Step::Sight { request, ended }),
        1 => (tool.clone(), select(&["safe", "destructive"][..])).prop_map(|(tool, risk)| Step::Describe { tool, risk }),
        2 => (tool.clone(), tier.clone()).prop_map(|(tool, tier)| Step::Raise { tool, tier }),
        2 => (tool, tier).prop_map(|(tool, tier)| Step::Reload { tool, tier }),
        3 => Just(Step::RevokeRules),
        2 => select(&[6, 31, 31 * 24 * 60][..]).prop_map(|minutes| Step::Jump { minutes }),
        1 => Just(Step::Sweep),
    ]
}

/// A row, and what the test did to it.
#[derive(Default)]
struct Known {
    latest: Value,
    /// `None` for a mirrored row.
    asker: Option<usize>,
    /// Whether anything has kept rules from it since it was asked.
    marked: bool,
    /// Every answer that a person or the Gateway gave.
    answers: Vec<String>,
    /// The claim that holds it, and whether it has run.
    holder: Option<(u8, bool)>,
}

/// An Always that a person gave.
struct Standing {
    card: Value,
    everywhere: bool,
    any_arguments: bool,
    /// The tool's tier at the press.
    tier: Tier,
    rule_id: Value,
}

struct Model {
    app: TestApp,
    agents: [Client; 2],
    order: Vec<String>,
    rows: HashMap<String, Known>,
    standing: Vec<Standing>,
    /// The tool whose tier the admin has set, and the one whose tier the operator has.
    raised: [(&'static str, Tier); 2],
    destructive: HashSet<&'static str>,
    /// The agents whose run has read untrusted content.
    misled: HashSet<usize>,
}

impl Model {
    fn is_blocked(&self, row: &Value) -> bool {
        self.tier(row) == Tier::Blocked
    }

    fn tier(&self, row: &Value) -> Tier {
        let tool = text(&row["toolName"]);
        let own = match tool {
            "read" => Tier::Allow,
            "nuke" => Tier::Blocked,
            _ => Tier::Confirm,
        };
        let raised = self.raised.iter().filter(|(raised, _)| *raised == tool).map(|(_, tier)| *tier);
        raised.chain(self.destructive.contains(tool).then_some(Tier::Destructive)).fold(own, Tier::max)
    }

    /// Whether the rule or the policy that allowed a row would allow it now.
    fn cause_stands(&self, row: &Value) -> bool {
        match row["decidedBy"]["type"].as_str() {
            Some("policy") => self.tier(row) == Tier::Allow,
            Some("rule") => {
                self.standing.iter().any(|rule| rule.rule_id == row["decidedBy"]["name"] && self.tier(row) <= rule.tier)
            }
            _ => !self.is_blocked(row),
        }
    }

    /// Takes a row as the broker told it. Whatever is news in it must have been earned.
    fn learn(&mut self, row: Value) {
        let id = text(&row["id"]).to_owned();
        let known = &self.rows[&id];
        let was = &known.latest;
        for fixed in
            ["/toolName", "/argsSummary", "/argsHash", "/card/command", "/card/fields", "/card/headline", "/expiresAt"]
        {
            assert!(was.is_null() || was.pointer(fixed) == row.pointer(fixed), "a request changed: {was} to {row}");
        }
        if was.is_null() || was["status"] == "pending" || was["endReason"] == "unconfirmed" {
            self.justify(known, &row);
        } else {
            assert_has(&row, json!({ "status": was["status"], "decidedBy": was["decidedBy"] }));
        }
        self.rows.get_mut(&id).unwrap().latest = row;
    }

    fn justify(&self, known: &Known, row: &Value) {
        let covers = |Standing { card, everywhere, any_arguments, rule_id, .. }: &Standing| {
            (*everywhere || card["agentId"] == row["agentId"])
                && card["toolName"] == row["toolName"]
                && *rule_id == row["decidedBy"]["name"]
                && (*any_arguments || card["argsSummary"] == row["argsSummary"])
                && number(&row["resolvedAt"]) < number(&card["resolvedAt"]) + 30 * DAY
        };
        let earned = match (text(&row["status"]), row["decidedBy"]["type"].as_str()) {
            ("pending", None) => !self.is_blocked(row),
            ("expired" | "cancelled", None) => true,
            ("blocked", Some("policy")) => self.is_blocked(row),
            (_, Some("person" | "gateway")) => known.answers.iter().any(|answer| row["status"] == *answer),
            ("allow_once", Some("policy")) => self.cause_stands(row),
            ("allow_once", Some("rule")) => {
                let misled = !row["runId"].is_null() && known.asker.is_some_and(|agent| self.misled.contains(&agent));
                !known.marked && !misled && self.cause_stands(row) && self.standing.iter().any(covers)
            }
            _ => false,
        };
        assert!(earned, "nobody gave this: {row}");
        let overdue = row["resolvedAt"].as_i64() > row["expiresAt"].as_i64();
        assert!(!overdue || known.asker.is_none(), "answered past its deadline: {row}");
    }

    fn meet(&mut self, row: &Value, asker: Option<usize>) -> &mut Known {
        let id = text(&row["id"]).to_owned();
        self.rows.entry(id.clone()).or_insert_with(|| {
            self.order.push(id);
            Known { asker, ..Known::default() }
        })
    }

    /// One of the two newest rows, most often of those whose status begins with `apt`, so that steps meet.
    fn known(&mut self, choice: usize, apt: &str) -> Option<&mut Known> {
        let fits = |id: &&String| choice >= 6 || text(&self.rows[*id].latest["status"]).starts_with(apt);
        let id = self.order.iter().rev().filter(fits).nth(choice % 2)?;
        self.rows.get_mut(id)
    }

    async fn take(&mut self, step: Step) -> Option<()> {
        let (admin, agents) = (self.app.admin.clone(), self.agents.clone());
        match step {
            Step::Ask { agent, tool, variant, rejoin, mark, in_run } => {
                let ask =
                    call(tool, json!({ if tool == "shell" { "command" } else { "to" }: format!("echo {variant}") }));
                let marks =
                    json!({ "untrusted": mark == Mark::Untrusted, "remember": mark != Mark::NotToBeRemembered });
                let ask = merged(merged(ask, marks), json!({ "rejoin": rejoin, "runId": in_run.then_some("r") }));
                let row = agents[agent].ask(ask).await;
                assert_eq!(self.is_blocked(&row), row["status"] == "blocked", "{row}");
                self.misled.extend((in_run && mark == Mark::Untrusted).then_some(agent));
                let marked = mark != Mark::None || (in_run && self.misled.contains(&agent));
                assert!(!marked || row["decidedBy"]["type"] != "rule", "a rule answered a marked ask: {row}");
                let known = self.meet(&row, Some(agent));
                assert!(known.asker == Some(agent) && known.holder.is_none() && (rejoin || known.latest.is_null()));
                known.marked |= marked;
                self.learn(row);
            }
            Step::Resolve { row, decision, everywhere, offer, confirm } => {
                let known = self.known(row, "pending")?;
                let scope = everywhere.then_some("everywhere");
                let answer = json!({ "decision": decision, "scope": scope, "offer": offer, "confirm": confirm });
                let reply = admin.post_on(&known.latest, "/resolve", answer).await;
                if reply["alreadyResolved"] == false {
                    assert_eq!(known.latest["status"], "pending", "a second answer won");
                    assert!(known.asker.is_some(), "a mirrored request was decided without its Gateway");
                    known.answers.push(decision.to_owned());
                    let (marked, card, any_arguments) = (known.marked, reply.row(), offer == "tool");
                    if decision == "allow_always" {
                        let tier = self.tier(&card).max(text(&card["tier"]).parse().unwrap());
                        assert!(!marked && tier <= Tier::Destructive, "Always was not to be offered: {card}");
                        assert!(confirm || (tier < Tier::Destructive && !any_arguments), "no second press: {card}");
                        assert!(!any_arguments || card["toolName"] != "shell", "any command: {card}");
                        let rules = admin.rules().await;
                        let rule_id = items(&rules).iter().find(|rule| rule["approvalId"] == card["id"])?["id"].clone();
                        self.standing.push(Standing { card, everywhere, any_arguments, tier, rule_id });
                    }
                }
            }
            Step::ResolveAsAgent { row } => {
                assert_eq!(
                    agents[0].resolve(&self.known(row, "pending")?.latest, "allow_once").await.refusal(),
                    FORBIDDEN
                );
            }
            Step::Cancel { row } => {
                let known = self.known(row, "pending")?;
                agents[known.asker?].cancel(&known.latest).await.ok();
            }
            Step::Claim { row, other_agent, claim_id, altered } => {
                let (now, shown) = (self.app.clock.now(), self.known(row, "allow")?.latest.clone());
                let (stands, known) = (self.cause_stands(&shown), self.known(row, "allow")?);
                let agent = known.asker.unwrap_or(0) ^ usize::from(other_agent);
                let presented = if altered { merged(shown.clone(), json!({ "argsSummary": "{}" })) } else { shown };
                let won = agents[agent].claim(&presented, &claim_id.to_string()).await.status == 200;
                let allowed = text(&presented["status"]).starts_with("allow") && known.asker == Some(agent) && !altered;
                let live = || stands && now < number(&presented["resolvedAt"]) + 5 * MINUTE;
                assert_eq!(won, allowed && known.holder.map_or_else(live, |holder| holder == (claim_id, false)));
                known.holder = known.holder.or(won.then_some((claim_id, false)));
            }
            Step::Report { row, claim_id, outcome } => {
                let known = self.known(row, "allow")?;
                agents[known.asker?].report(&known.latest, &claim_id.to_string(), outcome).await;
                if known.holder == Some((claim_id, false)) {
                    known.holder = (outcome != "not_started").then_some((claim_id, true));
                }
            }
            Step::Sight { request, ended } => {
                let row = sight(&self.app, &format!("req-{request}"), "ls", ended).await;
                assert_eq!(row["id"], format!("req-{request}"));
                self.meet(&row, None).answers.extend(ended.map(|status| status.to_string()));
            }
            Step::Describe { tool, risk } => {
                self.destructive.extend((risk == "destructive").then_some(tool));
                agents[0].put(&format!("/api/tools/{tool}"), json!({ "risk": risk })).await.ok();
            }
            Step::Raise { tool, tier } => {
                self.raised[0] = (tool, tier);
                self.app.set_policy(json!({ "tiers": { "*": "allow", tool: tier } })).await;
            }
            Step::Reload { tool, tier } => {
                self.raised[1] = (tool, tier);
                let entry = if tier == Tier::Allow {
                    String::new()
                } else {
                    format!("{{ match = '{tool}', tier = '{tier}' }}, ")
                };
                let policy: Policy = toml::from_str(&POLICY.replace("tool = [", &format!("tool = [{entry}"))).unwrap();
                self.app.inside().queue.replace_policy(policy).await.unwrap();
            }
            Step::RevokeRules => {
                // One that has lapsed is not listed, and the allows that it gave have lapsed too.
                for rule in items(&admin.rules().await) {
                    admin.delete(&format!("/api/rules/{}", text(&rule["id"]))).await.ok();
                    self.standing.retain(|standing| standing.rule_id != rule["id"]);
                }
            }
            Step::Jump { minutes } => self.app.clock.jump(minutes * MINUTE),
            Step::Sweep => self.app.inside().queue.sweep().await.unwrap(),
        }
        Some(())
    }
}

async fn run(steps: Vec<Step>) {
    let app = TestApp::with(POLICY).await;
    let agents = [app.agent("ops").await, app.agent("dev").await];
    let (order, rows, standing, destructive, misled) = Default::default();
    let mut model =
        Model { app, agents, order, rows, standing, raised: [("read", Tier::Allow); 2], destructive, misled };
    for step in steps {
        // A read would store the expiries, and the next step should meet rows that are overdue.
        let reads = !matches!(step, Step::Jump { .. });
        if model.take(step).await.is_some() && reads {
            let rows = model.app.admin.list("status=all").await;
            assert_eq!(items(&rows).len(), model.order.len());
            items(&rows).iter().for_each(|row| model.learn(row.clone()));
        }
    }
    let (all, pending) = (model.app.admin.list("status=all").await, model.app.admin.list("").await);
    let stored = items(&all).iter().rev().filter(|row| row["status"] == "pending");
    assert_eq!(each(&pending, "id"), ids(stored), "what the broker remembers is what it stored");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap()),
        max_shrink_iters: 200,
        rng_seed: RngSeed::Fixed(7411),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_request_ends_once_every_allow_was_given_a_block_stands_and_a_grant_is_claimed_once(
        steps in prop::collection::vec(step(), 40..160),
    ) {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(run(steps));
    }
}
