//! The pending rows, indexed for the questions that every request asks of them.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::Hash;
use std::sync::Arc;

use super::{AgentId, Approval, ApprovalId, Kind, Reference, Seq, TenantId, TokenId};
use crate::clock::Millis;

/// Whose room in the queue a request takes: its agent's, or its token's if it names no agent.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Asker {
    Agent(AgentId),
    Token(Option<TokenId>),
}

impl Asker {
    pub fn new(agent: Option<&AgentId>, token: Option<&TokenId>) -> Self {
        agent.map_or_else(|| Self::Token(token.cloned()), |agent| Self::Agent(agent.clone()))
    }
}

/// How many requests are waiting.
#[derive(Debug, Clone, Copy, Default)]
pub struct Load {
    pub tenant: usize,
    pub token: usize,
    /// Those that this token made for this agent, so that no token can use up another's agent's room.
    pub asker: usize,
}

/// The requests that count against one cap. Notices have a room of their own, and mirrored rows need none.
#[derive(Debug, Clone, Default)]
struct Room {
    total: usize,
    by_token: Tally<Option<TokenId>>,
    by_token_and_agent: Tally<(Option<TokenId>, Option<AgentId>)>,
    askers: HashMap<Asker, BTreeSet<Seq>>,
}

impl Room {
    fn count(&mut self, row: &Approval, change: isize) {
        self.total = self.total.saturating_add_signed(change);
        add(&mut self.by_token, row.token_id.clone(), change);
        add(&mut self.by_token_and_agent, (row.token_id.clone(), row.agent_id.clone()), change);
    }
}

/// Counts, of which none is zero.
type Tally<K> = HashMap<K, usize>;

fn add<K: Eq + Hash>(tally: &mut Tally<K>, key: K, change: isize) {
    let count = tally.remove(&key).unwrap_or(0).saturating_add_signed(change);
    tally.extend((count > 0).then_some((key, count)));
}

#[derive(Debug, Clone, Default)]
pub struct Pending {
    rows: BTreeMap<Seq, Arc<Approval>>,
    nums: HashMap<ApprovalId, Seq>,
    deadlines: BTreeSet<(Millis, Seq)>,
    rooms: HashMap<(TenantId, bool), Room>,
}

impl Pending {
    /// Takes a row's latest state: keeps it if it is pending, else forgets it.
    pub fn apply(&mut self, row: &Arc<Approval>) {
        if !row.is_pending() {
            self.remove(row.num);
        } else if self.rows.insert(row.num, Arc::clone(row)).is_none() {
            self.nums.insert(row.id.clone(), row.num);
            self.deadlines.extend(row.expires_at.map(|deadline| (deadline, row.num)));
            if let Some(room) = self.room_of(row) {
                room.count(row, 1);
                room.askers.entry(row.asker()).or_default().insert(row.num);
            }
        }
    }

    pub fn remove(&mut self, num: Seq) {
        let Some(row) = self.rows.remove(&num) else { return };
        self.nums.remove(&row.id);
        if let Some(deadline) = row.expires_at {
            self.deadlines.remove(&(deadline, num));
        }
        if let Some(room) = self.room_of(&row) {
            room.count(&row, -1);
            let asker = row.asker();
            if room.askers.get_mut(&asker).is_some_and(|nums| nums.remove(&num) && nums.is_empty()) {
                room.askers.remove(&asker);
            }
        }
    }

    fn room_of(&mut self, row: &Approval) -> Option<&mut Room> {
        let key = (row.tenant.clone(), row.kind == Kind::Notice);
        (!row.kind.is_mirrored()).then(|| self.rooms.entry(key).or_default())
    }

    fn room(&self, tenant: &TenantId, kind: Kind) -> Option<&Room> {
        self.rooms.get(&(tenant.clone(), kind == Kind::Notice))
    }

    pub fn get(&self, reference: &Reference) -> Option<&Arc<Approval>> {
        match reference {
            Reference::Id(id) => self.rows.get(self.nums.get(id)?),
            Reference::Num(num) => self.rows.get(num),
        }
    }

    /// Every row, oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Approval>> {
        self.rows.values()
    }

    /// The rows after number `num`, oldest first.
    pub fn after(&self, num: Seq) -> impl Iterator<Item = &Arc<Approval>> {
        self.rows.range(num.saturating_add(1)..).map(|(_, row)| row)
    }

    /// The rows that are past their deadline, earliest first.
    pub fn overdue(&self, now: Millis) -> impl Iterator<Item = &Arc<Approval>> {
        self.deadlines.range(..=(now, Seq::MAX)).map(|(_, num)| &self.rows[num])
    }

    /// One asker's rows in the room that `kind` uses.
    pub fn of(&self, tenant: &TenantId, kind: Kind, asker: &Asker) -> impl Iterator<Item = &Arc<Approval>> {
        self.room(tenant, kind).and_then(|room| room.askers.get(asker)).into_iter().flatten().map(|num| &self.rows[num])
    }

    /// How full the room that `kind` uses is.
    pub fn load(&self, tenant: &TenantId, kind: Kind, token: Option<&TokenId>, agent: Option<&AgentId>) -> Load {
        let Some(room) = self.room(tenant, kind) else { return Load::default() };
        Load {
            tenant: room.total,
            token: room.by_token.get(&token.cloned()).copied().unwrap_or(0),
            asker: room.by_token_and_agent.get(&(token.cloned(), agent.cloned())).copied().unwrap_or(0),
        }
    }
}
