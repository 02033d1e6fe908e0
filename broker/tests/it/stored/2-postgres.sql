SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public._sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE public.agents (
    tenant_id text NOT NULL,
    id text NOT NULL,
    name text,
    team_id text
);
CREATE TABLE public.definitions (
    tenant_id text NOT NULL,
    key text NOT NULL,
    agent_id text,
    token_id text NOT NULL,
    name text,
    description text,
    uses text NOT NULL,
    approval_num bigint NOT NULL,
    approved_num bigint,
    updated_at bigint NOT NULL
);
CREATE TABLE public.deliveries (
    target text NOT NULL,
    cursor_seq bigint NOT NULL,
    free_at bigint NOT NULL,
    holder text,
    failures bigint NOT NULL,
    last_error text,
    delivered_at bigint,
    touched_at bigint NOT NULL,
    disabled bigint DEFAULT 0 NOT NULL,
    dropped bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.events (
    seq bigint NOT NULL,
    type text NOT NULL,
    at bigint NOT NULL,
    tenant_id text NOT NULL,
    actor_type text NOT NULL,
    actor_name text NOT NULL,
    approval_num bigint,
    subject text,
    agent_id text,
    team_id text,
    tool_name text,
    detail text
);
CREATE TABLE public.gateway_cursors (
    tenant_id text NOT NULL,
    gateway text NOT NULL,
    read_until bigint NOT NULL
);
CREATE TABLE public.large_requests (
    num bigint NOT NULL,
    whole bytea,
    to_move bigint
);
CREATE TABLE public.relayed_answers (
    approval_num bigint NOT NULL,
    device_id text NOT NULL,
    status text NOT NULL,
    person text NOT NULL,
    note text
);
CREATE TABLE public.rules (
    id text NOT NULL,
    tenant_id text NOT NULL,
    rule_key text NOT NULL,
    scope text NOT NULL,
    tool_name text NOT NULL,
    token_id text NOT NULL,
    agent_id text,
    project_id text,
    tier text NOT NULL,
    amount_cents bigint,
    approval_id text NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint NOT NULL,
    pins text NOT NULL,
    minted_by text NOT NULL,
    uses bigint NOT NULL,
    terms text
);
CREATE TABLE public.sessions (
    secret_hash text NOT NULL,
    token_id text NOT NULL,
    is_link bigint NOT NULL,
    expires_at bigint NOT NULL,
    parent_hash text
);
CREATE TABLE public.settings (
    name text NOT NULL,
    value text NOT NULL
);
CREATE TABLE public.small_amounts (
    tenant_id text NOT NULL,
    day bigint NOT NULL,
    allowed bigint NOT NULL
);
CREATE TABLE public.tenant_policies (
    tenant_id text NOT NULL,
    policy text NOT NULL
);
CREATE TABLE public.tokens (
    id text NOT NULL,
    tenant_id text NOT NULL,
    name text NOT NULL,
    role text NOT NULL,
    agent_id text,
    team_id text,
    created_at bigint NOT NULL,
    expires_at bigint,
    secret_hash text,
    revoked_at bigint
);
CREATE TABLE public.tool_call_approvals (
    num bigint NOT NULL,
    id text NOT NULL,
    code text NOT NULL,
    tenant_id text NOT NULL,
    kind text NOT NULL,
    tool_name text NOT NULL,
    agent_id text,
    project_id text,
    task_id text,
    run_id text,
    token_id text,
    gateway text,
    gateway_request_id text,
    args_hash text NOT NULL,
    tier text NOT NULL,
    offers_always bigint NOT NULL,
    rule_key text,
    rule_pins text,
    amount_cents bigint,
    claim_within bigint,
    idempotency_key text,
    idempotency_hash text,
    created_at bigint NOT NULL,
    expires_at bigint,
    team_id text,
    status text NOT NULL,
    resolved_at bigint,
    decided_by_type text,
    decided_by_name text,
    end_reason text,
    note text,
    decided_seq bigint,
    claim_by bigint,
    claim_id text,
    claimed_at bigint,
    result text,
    reason text,
    args_summary text NOT NULL,
    card text NOT NULL,
    pins text,
    offers text,
    abridged bigint DEFAULT 0 NOT NULL
);
CREATE TABLE public.tools (
    tenant_id text NOT NULL,
    name text NOT NULL,
    description text NOT NULL,
    owner text NOT NULL,
    risk text NOT NULL,
    available bigint NOT NULL,
    diagnostics text NOT NULL,
    agent_id text,
    token_id text
);
CREATE TABLE public.untrusted_runs (
    run_key text NOT NULL,
    marked_at bigint NOT NULL
);
INSERT INTO public._sqlx_migrations VALUES (1, 'initial', '2027-01-04 16:27:18.964313+00', true, '\x1f792d1d591b4a539e03c752d3c511e0771d59c302cb323a20cfc53d1f663302c5fbd370d23af7c87c6348df7180d618', 25944926);
INSERT INTO public._sqlx_migrations VALUES (2, 'offers and sizes', '2027-01-04 16:27:18.990897+00', true, '\x67647f05682c65f0992451a9adc1b56f1e09c4b02a791bce935c779716057f6ac2ba6ef4e4a912a710e80c652d420794', 4099297);
INSERT INTO public.agents VALUES ('default', 'main', NULL, NULL);
INSERT INTO public.agents VALUES ('default', 'ops', 'Ops', 'blue');
INSERT INTO public.definitions VALUES ('default', 'job', 'ops', '01a2e186-d277-7303-9e79-f674c96d6209', 'Digest', 'Daily', '["job"]', 59, 56, 1799080039207);
INSERT INTO public.deliveries VALUES ('3csKtU1ci6ABZ9Bfkk1df9Ier6MuBbVM', 77, 1799080045055, NULL, 0, NULL, 1799080040055, 1799080040055, 0, 0);
INSERT INTO public.events VALUES (1, 'token.created', 1799080039009, 'default', 'broker', 'needsyou', NULL, 'configured-57bk87nE2ivfDMJU', NULL, NULL, NULL, '{"id":"configured-57bk87nE2ivfDMJU","tenantId":"default","name":"admin","role":"admin","agentId":null,"teamId":null,"createdAt":1799080039008,"expiresAt":null}');
INSERT INTO public.events VALUES (2, 'token.created', 1799080039018, 'default', 'broker', 'needsyou', NULL, '01a2e186-d269-71cb-97bb-73c813613b3b', NULL, NULL, NULL, '{"id":"01a2e186-d269-71cb-97bb-73c813613b3b","tenantId":"default","name":"local agents","role":"agent","agentId":null,"teamId":null,"createdAt":1799080039017,"expiresAt":null}');
INSERT INTO public.events VALUES (3, 'agent.changed', 1799080039019, 'default', 'gateway', 'local', NULL, 'main', 'main', NULL, NULL, '{"id":"main","name":null,"teamId":null}');
INSERT INTO public.events VALUES (4, 'token.created', 1799080039031, 'default', 'person', 'admin', NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, NULL, '{"id":"01a2e186-d277-7303-9e79-f674c96d6209","tenantId":"default","name":"ops","role":"agent","agentId":"ops","teamId":null,"createdAt":1799080039031,"expiresAt":1809080039030}');
INSERT INTO public.events VALUES (5, 'token.created', 1799080039035, 'default', 'person', 'admin', NULL, '01a2e186-d27a-7684-ab07-d3267169c111', NULL, NULL, NULL, '{"id":"01a2e186-d27a-7684-ab07-d3267169c111","tenantId":"default","name":"on call","role":"approver","agentId":null,"teamId":null,"createdAt":1799080039034,"expiresAt":null}');
INSERT INTO public.events VALUES (6, 'agent.changed', 1799080039036, 'default', 'person', 'admin', NULL, 'ops', 'ops', NULL, NULL, '{"id":"ops","name":"Ops","teamId":"red"}');
INSERT INTO public.events VALUES (7, 'policy.changed', 1799080039038, 'default', 'person', 'admin', NULL, 'default', NULL, NULL, NULL, '{"families":{},"confirmedFamilies":[],"tiers":{"nuke":"blocked"},"autoApproveBelowCents":100,"maxDailyAutoApprovals":10}');
INSERT INTO public.events VALUES (8, 'tool.changed', 1799080039043, 'default', 'agent', 'ops', NULL, 'pay', NULL, NULL, 'pay', '{"risk":"external","available":false}');
INSERT INTO public.events VALUES (9, 'approval.requested', 1799080039047, 'default', 'agent', 'ops', 9, '01a2e186-d287-7485-9945-ae979cdcb0ab', 'ops', 'red', 'send_email', NULL);
INSERT INTO public.events VALUES (10, 'approval.requested', 1799080039052, 'default', 'agent', 'ops', 10, '01a2e186-d28c-769d-b96d-f9013d41c851', 'ops', 'red', 'send_email', NULL);
INSERT INTO public.events VALUES (11, 'agent.changed', 1799080039054, 'default', 'person', 'admin', NULL, 'ops', 'ops', NULL, NULL, '{"id":"ops","name":"Ops","teamId":"blue"}');
INSERT INTO public.events VALUES (12, 'approval.moved', 1799080039054, 'default', 'person', 'admin', 9, '01a2e186-d287-7485-9945-ae979cdcb0ab', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (13, 'approval.moved', 1799080039054, 'default', 'person', 'admin', 10, '01a2e186-d28c-769d-b96d-f9013d41c851', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (14, 'approval.requested', 1799080039094, 'default', 'agent', 'ops', 14, '01a2e186-d2b5-76b4-80de-1bb247aedbba', 'ops', 'blue', 'write_file', NULL);
INSERT INTO public.events VALUES (15, 'tool.changed', 1799080039100, 'default', 'agent', 'ops', NULL, 'write_file', NULL, NULL, 'write_file', '{"risk":"destructive","available":true}');
INSERT INTO public.events VALUES (16, 'approval.revised', 1799080039100, 'default', 'broker', 'needsyou', 14, '01a2e186-d2b5-76b4-80de-1bb247aedbba', 'ops', 'blue', 'write_file', NULL);
INSERT INTO public.events VALUES (17, 'approval.requested', 1799080039105, 'default', 'agent', 'ops', 17, '01a2e186-d2c0-7285-8bed-267b253157c6', 'ops', 'blue', 'restart', NULL);
INSERT INTO public.events VALUES (18, 'approval.resolved', 1799080039108, 'default', 'person', 'on call', 17, '01a2e186-d2c0-7285-8bed-267b253157c6', 'ops', 'blue', 'restart', NULL);
INSERT INTO public.events VALUES (19, 'rule.created', 1799080039108, 'default', 'person', 'on call', NULL, '01a2e186-d2c4-7084-8932-0b30b9042e97', 'ops', NULL, 'restart', '{"scope":"agent","approvalId":"01a2e186-d2c0-7285-8bed-267b253157c6"}');
INSERT INTO public.events VALUES (20, 'approval.requested', 1799080039112, 'default', 'agent', 'ops', 20, '01a2e186-d2c8-70e8-bf1a-a5363028ebed', 'ops', 'blue', 'search', NULL);
INSERT INTO public.events VALUES (21, 'approval.resolved', 1799080039115, 'default', 'person', 'on call', 20, '01a2e186-d2c8-70e8-bf1a-a5363028ebed', 'ops', 'blue', 'search', NULL);
INSERT INTO public.events VALUES (22, 'rule.created', 1799080039115, 'default', 'person', 'on call', NULL, '01a2e186-d2cb-70d8-8484-50c5f2c654f0', 'ops', NULL, 'search', '{"scope":"agent","approvalId":"01a2e186-d2c8-70e8-bf1a-a5363028ebed"}');
INSERT INTO public.events VALUES (23, 'approval.requested', 1799080039118, 'default', 'agent', 'ops', 23, '01a2e186-d2ce-7558-815e-7296c1e07007', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (24, 'approval.resolved', 1799080039123, 'default', 'person', 'on call', 23, '01a2e186-d2ce-7558-815e-7296c1e07007', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (25, 'approval.requested', 1799080039126, 'default', 'agent', 'ops', 25, '01a2e186-d2d6-70c4-946f-c81631c700a0', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (26, 'approval.resolved', 1799080039131, 'default', 'broker', 'needsyou', 25, '01a2e186-d2d6-70c4-946f-c81631c700a0', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (27, 'approval.requested', 1799080039134, 'default', 'agent', 'ops', 27, '01a2e186-d2de-702c-bd8f-ec73ef1d289f', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (28, 'approval.resolved', 1799080039137, 'default', 'agent', 'ops', 27, '01a2e186-d2de-702c-bd8f-ec73ef1d289f', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (29, 'approval.resolved', 1799080039139, 'default', 'policy', 'tenant tier nuke', 29, '01a2e186-d2e2-706f-bae2-80f1b2c63578', 'ops', 'blue', 'nuke', NULL);
INSERT INTO public.events VALUES (30, 'approval.resolved', 1799080039141, 'default', 'policy', 'entry read', 30, '01a2e186-d2e4-704c-9c13-15cb947828d1', 'ops', 'blue', 'read', NULL);
INSERT INTO public.events VALUES (31, 'approval.resolved', 1799080039143, 'default', 'policy', 'amount under 100 cents', 31, '01a2e186-d2e7-70ca-bf2f-bbb5841a943f', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (32, 'approval.requested', 1799080039146, 'default', 'agent', 'ops', 32, '01a2e186-d2ea-77e9-b4ce-12c42f369e88', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (33, 'approval.resolved', 1799080039148, 'default', 'person', 'on call', 32, '01a2e186-d2ea-77e9-b4ce-12c42f369e88', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (34, 'rule.created', 1799080039148, 'default', 'person', 'on call', NULL, '01a2e186-d2ed-773d-b7b7-fb4948d02eaf', 'ops', NULL, 'pay', '{"scope":"agent","approvalId":"01a2e186-d2ea-77e9-b4ce-12c42f369e88"}');
INSERT INTO public.events VALUES (35, 'approval.resolved', 1799080039152, 'default', 'rule', '01a2e186-d2ed-773d-b7b7-fb4948d02eaf', 35, '01a2e186-d2ef-7293-9ab0-fe937eb72276', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (36, 'approval.requested', 1799080039155, 'default', 'agent', 'ops', 36, '01a2e186-d2f3-71e0-9138-8f1250368851', 'ops', 'blue', 'delegate:code', NULL);
INSERT INTO public.events VALUES (37, 'approval.resolved', 1799080039158, 'default', 'person', 'on call', 36, '01a2e186-d2f3-71e0-9138-8f1250368851', 'ops', 'blue', 'delegate:code', NULL);
INSERT INTO public.events VALUES (38, 'rule.created', 1799080039158, 'default', 'person', 'on call', NULL, '01a2e186-d2f6-76e6-8f41-473e7810dc9c', 'ops', NULL, 'delegate:code', '{"scope":"agent","approvalId":"01a2e186-d2f3-71e0-9138-8f1250368851"}');
INSERT INTO public.events VALUES (39, 'rule.revoked', 1799080039164, 'default', 'person', 'on call', NULL, '01a2e186-d2f6-76e6-8f41-473e7810dc9c', 'ops', NULL, 'delegate:code', '{"scope":"agent","approvalId":"01a2e186-d2f3-71e0-9138-8f1250368851"}');
INSERT INTO public.events VALUES (40, 'approval.requested', 1799080039166, 'default', 'agent', 'ops', 40, '01a2e186-d2fe-721d-bdc7-9da0a378158e', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (41, 'approval.resolved', 1799080039169, 'default', 'person', 'on call', 40, '01a2e186-d2fe-721d-bdc7-9da0a378158e', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (42, 'approval.claimed', 1799080039170, 'default', 'agent', 'ops', 40, '01a2e186-d2fe-721d-bdc7-9da0a378158e', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (43, 'approval.reported', 1799080039173, 'default', 'agent', 'ops', 40, '01a2e186-d2fe-721d-bdc7-9da0a378158e', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (44, 'approval.requested', 1799080039175, 'default', 'agent', 'ops', 44, '01a2e186-d307-71d7-950d-20614721d079', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (45, 'approval.resolved', 1799080039177, 'default', 'person', 'on call', 44, '01a2e186-d307-71d7-950d-20614721d079', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (46, 'approval.claimed', 1799080039179, 'default', 'agent', 'ops', 44, '01a2e186-d307-71d7-950d-20614721d079', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (47, 'approval.reported', 1799080039181, 'default', 'agent', 'ops', 44, '01a2e186-d307-71d7-950d-20614721d079', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (48, 'approval.requested', 1799080039181, 'default', 'broker', 'needsyou', 48, '01a2e186-d30d-740a-8145-b3f16fa3fc5b', 'ops', 'blue', 'tool.failed', NULL);
INSERT INTO public.events VALUES (49, 'approval.requested', 1799080039184, 'default', 'agent', 'ops', 49, '01a2e186-d310-71c9-8993-523f4a39cc76', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (50, 'approval.resolved', 1799080039186, 'default', 'person', 'on call', 49, '01a2e186-d310-71c9-8993-523f4a39cc76', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (51, 'approval.claimed', 1799080039188, 'default', 'agent', 'ops', 49, '01a2e186-d310-71c9-8993-523f4a39cc76', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (52, 'approval.reported', 1799080039190, 'default', 'agent', 'ops', 49, '01a2e186-d310-71c9-8993-523f4a39cc76', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (53, 'approval.requested', 1799080039192, 'default', 'agent', 'ops', 53, '01a2e186-d318-7179-9bbe-50c5a3f8aa47', 'ops', 'blue', 'task.stalled', NULL);
INSERT INTO public.events VALUES (54, 'approval.resolved', 1799080039194, 'default', 'person', 'on call', 53, '01a2e186-d318-7179-9bbe-50c5a3f8aa47', 'ops', 'blue', 'task.stalled', NULL);
INSERT INTO public.events VALUES (55, 'approval.recorded', 1799080039196, 'default', 'person', 'on call', 55, '01a2e186-d31c-75cc-af15-ec5decc31dd4', 'ops', 'blue', 'elsewhere', NULL);
INSERT INTO public.events VALUES (56, 'approval.requested', 1799080039200, 'default', 'agent', 'ops', 56, '01a2e186-d31f-70a4-8e78-122eed20f21d', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (57, 'definition.saved', 1799080039200, 'default', 'agent', 'ops', NULL, 'job', 'ops', NULL, 'definition:job', NULL);
INSERT INTO public.events VALUES (58, 'approval.resolved', 1799080039203, 'default', 'person', 'on call', 56, '01a2e186-d31f-70a4-8e78-122eed20f21d', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (59, 'approval.requested', 1799080039207, 'default', 'agent', 'ops', 59, '01a2e186-d326-776d-8d3a-d5fcea993f70', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (60, 'definition.saved', 1799080039207, 'default', 'agent', 'ops', NULL, 'job', 'ops', NULL, 'definition:job', NULL);
INSERT INTO public.events VALUES (61, 'approval.resolved', 1799080039210, 'default', 'person', 'on call', 59, '01a2e186-d326-776d-8d3a-d5fcea993f70', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (62, 'approval.requested', 1799080039214, 'default', 'agent', 'ops', 62, '01a2e186-d32d-754d-a835-59ad97ce7930', 'ops', 'blue', 'definition:gone', NULL);
INSERT INTO public.events VALUES (63, 'definition.saved', 1799080039214, 'default', 'agent', 'ops', NULL, 'gone', 'ops', NULL, 'definition:gone', NULL);
INSERT INTO public.events VALUES (64, 'approval.resolved', 1799080039217, 'default', 'agent', 'ops', 62, '01a2e186-d32d-754d-a835-59ad97ce7930', 'ops', 'blue', 'definition:gone', NULL);
INSERT INTO public.events VALUES (65, 'definition.deleted', 1799080039217, 'default', 'agent', 'ops', NULL, 'gone', 'ops', NULL, 'definition:gone', NULL);
INSERT INTO public.events VALUES (66, 'token.created', 1799080039219, 'acme', 'person', 'admin', NULL, '01a2e186-d333-76fb-89eb-15fda259a708', NULL, NULL, NULL, '{"id":"01a2e186-d333-76fb-89eb-15fda259a708","tenantId":"acme","name":"acme","role":"approver","agentId":null,"teamId":"red","createdAt":1799080039218,"expiresAt":null}');
INSERT INTO public.events VALUES (67, 'token.rotated', 1799080039221, 'acme', 'person', 'admin', NULL, '01a2e186-d333-76fb-89eb-15fda259a708', NULL, NULL, NULL, '{"id":"01a2e186-d333-76fb-89eb-15fda259a708","tenantId":"acme","name":"acme","role":"approver","agentId":null,"teamId":"red","createdAt":1799080039218,"expiresAt":null}');
INSERT INTO public.events VALUES (68, 'token.created', 1799080039224, 'default', 'person', 'admin', NULL, '01a2e186-d338-778d-8897-465e6202b77d', NULL, NULL, NULL, '{"id":"01a2e186-d338-778d-8897-465e6202b77d","tenantId":"default","name":"left","role":"admin","agentId":null,"teamId":null,"createdAt":1799080039223,"expiresAt":null}');
INSERT INTO public.events VALUES (69, 'session.started', 1799080039228, 'default', 'person', 'left', NULL, 'hnddb2iT_V3m', NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES (70, 'session.ended', 1799080039232, 'default', 'person', 'left', NULL, 'hnddb2iT_V3m', NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES (71, 'token.revoked', 1799080039235, 'default', 'person', 'admin', NULL, '01a2e186-d338-778d-8897-465e6202b77d', NULL, NULL, NULL, '{"id":"01a2e186-d338-778d-8897-465e6202b77d","tenantId":"default","name":"left","role":"admin","agentId":null,"teamId":null,"createdAt":1799080039223,"expiresAt":null}');
INSERT INTO public.events VALUES (72, 'session.started', 1799080039241, 'default', 'person', 'on call', NULL, '7CdNMIT3X-SU', NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES (73, 'approval.requested', 1799080039245, 'default', 'gateway', 'local', 73, '4fd4e2e3-873f-4035-9ce4-5b92bd73cb4e', 'main', NULL, 'exec', NULL);
INSERT INTO public.events VALUES (74, 'approval.resolved', 1799080039276, 'default', 'person', 'on call', 73, '4fd4e2e3-873f-4035-9ce4-5b92bd73cb4e', 'main', NULL, 'exec', NULL);
INSERT INTO public.events VALUES (75, 'approval.requested', 1799080039279, 'default', 'gateway', 'local', 75, 'a03d3ac9-cd46-434b-b411-8ebf71fd1ac3', NULL, NULL, 'plugin', NULL);
INSERT INTO public.events VALUES (76, 'approval.requested', 1799080039310, 'default', 'gateway', 'local', 76, '862713c9-25cf-4113-8871-8dbce36a1652', NULL, NULL, 'system', NULL);
INSERT INTO public.events VALUES (77, 'approval.resolved', 1799080039313, 'default', 'gateway', 'another client', 75, 'a03d3ac9-cd46-434b-b411-8ebf71fd1ac3', NULL, NULL, 'plugin', NULL);
INSERT INTO public.events VALUES (78, 'approval.resolved', 1799080041111, 'default', 'broker', 'needsyou', 76, '862713c9-25cf-4113-8871-8dbce36a1652', NULL, NULL, 'system', NULL);
INSERT INTO public.events VALUES (79, 'approval.corrected', 1799080041117, 'default', 'gateway', 'another client', 76, '862713c9-25cf-4113-8871-8dbce36a1652', NULL, NULL, 'system', NULL);
INSERT INTO public.events VALUES (80, 'approval.requested', 1799080041149, 'default', 'gateway', 'local', 80, 'f47799af-ba31-4359-b4ab-07678031f252', 'main', NULL, 'exec', NULL);
INSERT INTO public.gateway_cursors VALUES ('default', 'local', 1798993699024);
INSERT INTO public.large_requests VALUES (14, '\x28b52ffd6416fae50500e24c251d6049db06682d66dbe1961d6bdf6b2de7760131a6a7c86f0aa480682460cb411a0f57009682b8af1eaaf85610f775acaec2e4560ca462c3add8825c4d26a0377b59c096a7c1e7f746836274fbcae62d24a855f83d111226dc8e3412fc9ef200d315e2be8c948a0cb25525bf27e6be7d1df877c57df0f695c722727eef9308e5ed99141934d9aa12c36d562f26bfe76a3230912b01090000bd58cf36a8f5ccbd23ec197a773d2358a6675ea8e75736e72a9acf0ac2845d75069f42aa82', NULL);
INSERT INTO public.relayed_answers VALUES (80, '165d19f7f7f44301d561089ae8d94f13b358c65d5e93a19a3f8f02e39131acfb', 'deny', 'on call', 'On its way');
INSERT INTO public.rules VALUES ('01a2e186-d2c4-7084-8932-0b30b9042e97', 'default', 'Kc2Z6nZoV5zyCwY8fDGqPB_ZiRISGi0M', 'agent', 'restart', '01a2e186-d277-7303-9e79-f674c96d6209', 'ops', NULL, 'confirm', NULL, '01a2e186-d2c0-7285-8bed-267b253157c6', 1799080039108, 1801672039108, '[{"label":"Env","value":"test","format":"code"},{"label":"Folder","value":"/srv","format":"code"}]', '01a2e186-d27a-7684-ab07-d3267169c111', 0, '{"same":{"pins":{"arguments":[{"pointer":"/env","digest":"qbF-uadsyyrM7PUfVwcGWQaxC70wTpz-"},{"pointer":"/host","digest":"5Wf504E0ACb4fw07kxrmPwiy-wWS2yaR"}],"folder":"g6DiZZFBgyVSi7n56cniuCyALqHnKt1o"},"varied":["/host"]}}');
INSERT INTO public.rules VALUES ('01a2e186-d2cb-70d8-8484-50c5f2c654f0', 'default', 'mdnWxdMn7ZMzirkOW_1ncrSTiJLaykuE', 'agent', 'search', '01a2e186-d277-7303-9e79-f674c96d6209', 'ops', NULL, 'confirm', NULL, '01a2e186-d2c8-70e8-bf1a-a5363028ebed', 1799080039115, 1801672039115, '[]', '01a2e186-d27a-7684-ab07-d3267169c111', 0, '"tool"');
INSERT INTO public.rules VALUES ('01a2e186-d2ed-773d-b7b7-fb4948d02eaf', 'default', '1E8jn90fOWCsr1JmAuks-41bJhCaWrk6', 'agent', 'pay', '01a2e186-d277-7303-9e79-f674c96d6209', 'ops', NULL, 'confirm', NULL, '01a2e186-d2ea-77e9-b4ce-12c42f369e88', 1799080039148, 1801672039148, '[{"label":"Account","value":"rent","format":"code"},{"label":"Up to","value":"50.00","format":"code"}]', '01a2e186-d27a-7684-ab07-d3267169c111', 1, '{"same":{"pins":{"arguments":[{"pointer":"/account","digest":"GlbOsTK5Q1xXWNEcsKvxC1hmwtRjGkvD","byOperator":true},{"pointer":"/total","digest":"x_Ahx3Hyt1kG5QbDjO2HOyZ_96G83jhc","limit":{"amount":"5000","shown":"50.00"},"byOperator":true}],"free":["unnamed"],"hasAmount":true},"varied":[]}}');
INSERT INTO public.sessions VALUES ('zdEFgv5I5-zKm8WNbuHJ-RCm29ie2i_yyIig3oyzu6k', '01a2e186-d27a-7684-ab07-d3267169c111', 1, 1799080639237, NULL);
INSERT INTO public.sessions VALUES ('7CdNMIT3X-SUUDLtKaDqsUE-mNJD_Kr7JAGhAB8ae1o', '01a2e186-d27a-7684-ab07-d3267169c111', 0, 1801672039241, NULL);
INSERT INTO public.settings VALUES ('key', 'BP-NDoWzatvw4iWiWNdtaW0ovejloyvXZzB5rRKHYyM');
INSERT INTO public.small_amounts VALUES ('default', 20822, 1);
INSERT INTO public.tenant_policies VALUES ('default', '{"families":{},"confirmedFamilies":[],"tiers":{"nuke":"blocked"},"autoApproveBelowCents":100,"maxDailyAutoApprovals":10}');
INSERT INTO public.tokens VALUES ('configured-57bk87nE2ivfDMJU', 'default', 'admin', 'admin', NULL, NULL, 1799080039008, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES ('01a2e186-d269-71cb-97bb-73c813613b3b', 'default', 'local agents', 'agent', NULL, NULL, 1799080039017, NULL, 'CIej32sScndL6QK1bRAKT2TM0Kg6g2ZF0EG82ZWrqUg', NULL);
INSERT INTO public.tokens VALUES ('01a2e186-d277-7303-9e79-f674c96d6209', 'default', 'ops', 'agent', 'ops', NULL, 1799080039031, 1809080039030, 'rmFiYxOS18Pnc9Fhd6Dhs4VbHnJ2Q74TiOedxcSLKBM', NULL);
INSERT INTO public.tokens VALUES ('01a2e186-d27a-7684-ab07-d3267169c111', 'default', 'on call', 'approver', NULL, NULL, 1799080039034, NULL, 'AllZj2RXD1yootnW_J4D6kEqTe-kLprcc7nt-ChjGlw', NULL);
INSERT INTO public.tokens VALUES ('01a2e186-d333-76fb-89eb-15fda259a708', 'acme', 'acme', 'approver', NULL, 'red', 1799080039218, NULL, 'WIB6U86sJyOhlDWF5135WOTV8n44F18RmvMXm8q2FZI', NULL);
INSERT INTO public.tokens VALUES ('01a2e186-d338-778d-8897-465e6202b77d', 'default', 'left', 'admin', NULL, NULL, 1799080039223, NULL, 'c-rUA8JId6fTh0BD2URIVaRQbkzlcw-Adn1L8RTXNwg', 1799080039235);
INSERT INTO public.tool_call_approvals VALUES (9, '01a2e186-d287-7485-9945-ae979cdcb0ab', 'P-24RWGSYH', 'default', 'tool', 'send_email', 'ops', 'books', 't1', 'r1', '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, '-oWyJ0K7p-bZ9zIa07hGIpwH539nm8on', 'confirm', 1, 'v1b0MYAVaumWyz_4TwgbONGkHoDj7oNm', NULL, NULL, 300000, 'fe8fK1jHI0ow99O5oIseBqeHtSBeAAes', '3EQnHORSEcX5DxF4uJFaGoDHgnFD0MHT', 1799080039047, 1799081839047, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'It is due', '{"to":"zoë@example.com","password":"⟨masked⟩"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"zoë@example.com"},{"label":"Password","value":"⟨masked⟩"}],"moreFields":[],"change":{"baseline":"agent","leaves":[{"label":"To","old":"nobody","new":"zoë@example.com"},{"label":"Password","old":null,"new":"⟨masked⟩"}],"unchanged":0},"reason":"It is due","warnings":[],"origin":[{"label":"Project","value":"books"},{"label":"Task","value":"t1"},{"label":"Run","value":"r1"}],"always":{"state":"offered","label":"Always allow this same call in this project, for 30 days","scopes":["agent","project","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/password","digest":"aTJ68L_MM7RuiRZb3I7v5jTDezXXaFqY"},{"pointer":"/to","digest":"xKBs6M2VLKsUwtRCyt3EVArszk4LtPfX"}]}', '[{"id":"same","label":"Always allow this same call in this project, for 30 days","confirm":false,"vary":[{"pointer":"/password","label":"Password"},{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments in this project, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (10, '01a2e186-d28c-769d-b96d-f9013d41c851', 'P-NXMM48AG', 'default', 'tool', 'send_email', 'ops', NULL, NULL, 'browsed', '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'BSres3hMbsZVYxlMeH6JF7wLuBWjz6Sl', 'confirm', 0, NULL, NULL, NULL, 300000, NULL, NULL, 1799080039052, 1799081839052, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[{"label":"Run","value":"browsed"}],"always":{"state":"withheld","why":"Always is not offered: this run has read untrusted content."}}', '{"arguments":[{"pointer":"/to","digest":"zEVorxZzYMEYutxI085OD5EKrj9iIiZD"}]}', NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (25, '01a2e186-d2d6-70c4-946f-c81631c700a0', 'P-YJMP7ZY1', 'default', 'tool', 'send_email', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'BSres3hMbsZVYxlMeH6JF7wLuBWjz6Sl', 'confirm', 1, '6ZnwZwl20VKBeAa53dAU5jANjgYGEu4V', NULL, NULL, 300000, NULL, NULL, 1799080039126, 1799080039127, 'blue', 'expired', 1799080039127, NULL, NULL, 'timeout', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/to","digest":"zEVorxZzYMEYutxI085OD5EKrj9iIiZD"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (27, '01a2e186-d2de-702c-bd8f-ec73ef1d289f', 'P-64C5EWNZ', 'default', 'tool', 'send_email', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'BSres3hMbsZVYxlMeH6JF7wLuBWjz6Sl', 'confirm', 1, '6ZnwZwl20VKBeAa53dAU5jANjgYGEu4V', NULL, NULL, 300000, NULL, NULL, 1799080039134, 1799081839134, 'blue', 'cancelled', 1799080039137, NULL, NULL, 'withdrawn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/to","digest":"zEVorxZzYMEYutxI085OD5EKrj9iIiZD"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (29, '01a2e186-d2e2-706f-bae2-80f1b2c63578', 'P-DP3MNSDX', 'default', 'tool', 'nuke', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'LPu9-E1vVtrEcpZaFGyzsp3sz937eMKA', 'blocked', 0, NULL, NULL, NULL, 300000, NULL, NULL, 1799080039139, 1799081839139, 'blue', 'blocked', 1799080039139, 'policy', 'tenant tier nuke', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to use the tool “Nuke”","effect":"changes","actor":"Ops","tool":"nuke","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (30, '01a2e186-d2e4-704c-9c13-15cb947828d1', 'P-1EZC97SW', 'default', 'tool', 'read', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'dq1-DG09ZcHly7EryuA9PzB28JGub1No', 'allow', 0, NULL, NULL, NULL, 300000, NULL, NULL, 1799080039141, 1799081839141, 'blue', 'allow_once', 1799080039141, 'policy', 'entry read', NULL, NULL, 30, 1799080339141, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to read a file","effect":"reads","actor":"Ops","tool":"read","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (31, '01a2e186-d2e7-70ca-bf2f-bbb5841a943f', 'P-N7V3WP5V', 'default', 'tool', 'pay', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'slD1Swe7ni689KgsY_ffgkhksi7DRYtb', 'confirm', 0, '1E8jn90fOWCsr1JmAuks-41bJhCaWrk6', NULL, NULL, 300000, NULL, NULL, 1799080039143, 1799081839143, 'blue', 'allow_once', 1799080039143, 'policy', 'amount under 100 cents', NULL, NULL, 31, 1799080339143, NULL, NULL, NULL, NULL, '{"account":"rent","total":99}', '{"headline":"Ops wants to pay","effect":"sends","actor":"Ops","tool":"pay","fields":[{"label":"Account","value":"rent"},{"label":"Total","value":"99"}],"moreFields":[],"warnings":[],"origin":[]}', '{"arguments":[{"pointer":"/account","digest":"GlbOsTK5Q1xXWNEcsKvxC1hmwtRjGkvD","byOperator":true},{"pointer":"/total","digest":"UmWQqAJuFmTAS1UeR59HhqBKw6nLgyYL","limit":{"amount":"99","shown":"0.99"},"byOperator":true}],"free":["unnamed"],"hasAmount":true}', NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (14, '01a2e186-d2b5-76b4-80de-1bb247aedbba', 'P-513JJ1TC', 'default', 'tool', 'write_file', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'ts-pusmIfTFQp1xg4jG--Q0tCZP-AdtS', 'destructive', 1, '_tZ5yh4TrG_cS2JL_RDT1_LWCGghyY8F', NULL, NULL, 300000, NULL, NULL, 1799080039094, 1799081839094, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"path":"/srv/notes","content":"A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA \u27e825,884 more characters⟩A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\n"}', '{"headline":"Ops wants to write a file","effect":"changes","actor":"Ops","tool":"write_file","fields":[{"label":"Path","value":"/srv/notes","format":"code"},{"label":"Content","value":"A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA ⟨25,884 more characters⟩A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\n","format":"code"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this tool to make any change to this file, for 30 days","scopes":["agent","everywhere"],"confirm":true}}', '{"arguments":[{"pointer":"/path","digest":"slJzuKfXdp9AevK54ODxNK3GB6dOifhN"}],"free":["change"]}', '[{"id":"same","label":"Always allow this tool to make any change to this file, for 30 days","confirm":true,"vary":[{"pointer":"/path","label":"Path"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 1);
INSERT INTO public.tool_call_approvals VALUES (17, '01a2e186-d2c0-7285-8bed-267b253157c6', 'P-0BPSCCY9', 'default', 'tool', 'restart', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, '-ekM-6yC_EA3TmN5OSzcg4d2tfpyjilU', 'confirm', 1, '-3uYYQxuVBVTxqAzwRI4m-HjgocJaDp7', NULL, NULL, 300000, NULL, NULL, 1799080039105, 1799081839105, 'blue', 'allow_always', 1799080039108, 'person', 'on call', NULL, NULL, 18, 1799080339108, NULL, NULL, NULL, NULL, '{"env":"test","host":"a"}', '{"headline":"Ops wants to restart","effect":"changes","actor":"Ops","tool":"restart","fields":[{"label":"Host","value":"a"},{"label":"Env","value":"test"}],"moreFields":[],"warnings":[],"origin":[{"label":"Folder","value":"/srv"}],"always":{"state":"offered","label":"Always allow this same call in this folder, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/env","digest":"qbF-uadsyyrM7PUfVwcGWQaxC70wTpz-"},{"pointer":"/host","digest":"5Wf504E0ACb4fw07kxrmPwiy-wWS2yaR"}],"folder":"g6DiZZFBgyVSi7n56cniuCyALqHnKt1o"}', '[{"id":"same","label":"Always allow this same call in this folder, for 30 days","confirm":false,"vary":[{"pointer":"/env","label":"Env"},{"pointer":"/host","label":"Host"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (20, '01a2e186-d2c8-70e8-bf1a-a5363028ebed', 'P-VPA06R26', 'default', 'tool', 'search', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'asIvEK_Mhymp7OTGJkOqeYfRqfRJ7Emf', 'confirm', 1, 'sXIKDa35APbGlcm_GRWClvC6QhGj_yKY', NULL, NULL, 300000, NULL, NULL, 1799080039112, 1799081839112, 'blue', 'allow_always', 1799080039115, 'person', 'on call', NULL, NULL, 21, 1799080339115, NULL, NULL, NULL, NULL, '{"q":"a"}', '{"headline":"Ops wants to search","effect":"reads","actor":"Ops","tool":"search","fields":[{"label":"Query","value":"a"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, with any page of results, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/q","digest":"5Wf504E0ACb4fw07kxrmPwiy-wWS2yaR"}],"free":["incidental"]}', '[{"id":"same","label":"Always allow this same call, with any page of results, for 30 days","confirm":false,"vary":[{"pointer":"/q","label":"Query"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (23, '01a2e186-d2ce-7558-815e-7296c1e07007', 'P-Q0X71363', 'default', 'tool', 'send_email', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'BSres3hMbsZVYxlMeH6JF7wLuBWjz6Sl', 'confirm', 1, '6ZnwZwl20VKBeAa53dAU5jANjgYGEu4V', NULL, NULL, 300000, NULL, NULL, 1799080039118, 1799081839118, 'blue', 'deny', 1799080039123, 'person', 'on call', NULL, 'Not
now', 24, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/to","digest":"zEVorxZzYMEYutxI085OD5EKrj9iIiZD"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (32, '01a2e186-d2ea-77e9-b4ce-12c42f369e88', 'P-90PVG4HT', 'default', 'tool', 'pay', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'fP-PuE8q9LZjjDfaECpgYJLqKVmrBE2-', 'confirm', 1, '1E8jn90fOWCsr1JmAuks-41bJhCaWrk6', NULL, NULL, 300000, NULL, NULL, 1799080039146, 1799081839146, 'blue', 'allow_always', 1799080039148, 'person', 'on call', NULL, NULL, 33, 1799080339148, NULL, NULL, NULL, NULL, '{"account":"rent","total":5000}', '{"headline":"Ops wants to pay","effect":"sends","actor":"Ops","tool":"pay","fields":[{"label":"Account","value":"rent"},{"label":"Total","value":"5000"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this tool with the same Account, up to 50.00 each time, whatever its other details, for 30 days","scopes":["agent","everywhere"],"confirm":true}}', '{"arguments":[{"pointer":"/account","digest":"GlbOsTK5Q1xXWNEcsKvxC1hmwtRjGkvD","byOperator":true},{"pointer":"/total","digest":"x_Ahx3Hyt1kG5QbDjO2HOyZ_96G83jhc","limit":{"amount":"5000","shown":"50.00"},"byOperator":true}],"free":["unnamed"],"hasAmount":true}', '[{"id":"same","label":"Always allow this tool with the same Account, up to 50.00 each time, whatever its other details, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (35, '01a2e186-d2ef-7293-9ab0-fe937eb72276', 'P-4BA2AFNQ', 'default', 'tool', 'pay', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'br3tDPi-R2q2NaxixOnKxY5uPLneQAMx', 'confirm', 0, '1E8jn90fOWCsr1JmAuks-41bJhCaWrk6', NULL, NULL, 300000, NULL, NULL, 1799080039152, 1799081839152, 'blue', 'allow_once', 1799080039152, 'rule', '01a2e186-d2ed-773d-b7b7-fb4948d02eaf', NULL, NULL, 35, 1799080339152, NULL, NULL, NULL, NULL, '{"account":"rent","total":4000}', '{"headline":"Ops wants to pay","effect":"sends","actor":"Ops","tool":"pay","fields":[{"label":"Account","value":"rent"},{"label":"Total","value":"4000"}],"moreFields":[],"warnings":[],"origin":[]}', '{"arguments":[{"pointer":"/account","digest":"GlbOsTK5Q1xXWNEcsKvxC1hmwtRjGkvD","byOperator":true},{"pointer":"/total","digest":"l1D4TtPa0UQigcdIukuv9MPuTzsGLque","limit":{"amount":"4000","shown":"40.00"},"byOperator":true}],"free":["unnamed"],"hasAmount":true}', NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (36, '01a2e186-d2f3-71e0-9138-8f1250368851', 'P-R45SXY1P', 'default', 'delegation', 'delegate:code', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'iVusVH99oOsBX8EcaAXT1ehJnox6yXvK', 'confirm', 1, 'gsydirXfAoz3CtkWa-bmI9iYtlMtaXHb', NULL, NULL, 300000, NULL, NULL, 1799080039155, 1799081839155, 'blue', 'allow_always', 1799080039158, 'person', 'on call', NULL, NULL, 37, 1799080339158, NULL, NULL, NULL, NULL, '{"target":"dev"}', '{"headline":"Ops wants to hand a task to another agent","effect":"changes","actor":"Ops","tool":"delegate:code","fields":[{"label":"Target","value":"dev"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/target","digest":"W1euvNDTEsFY7yogz3WMyGc9IxI4rHUj"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/target","label":"Target"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (73, '4fd4e2e3-873f-4035-9ce4-5b92bd73cb4e', 'P-KW83DHWH', 'default', 'exec', 'exec', 'main', NULL, NULL, NULL, NULL, 'local', '4fd4e2e3-873f-4035-9ce4-5b92bd73cb4e', 'izs7PD6I8NnjggtneKuK_UYr0uTQIEPM', 'confirm', 1, NULL, NULL, NULL, NULL, '80G-j6gLPK4LIyd2fDSxmDyEJBi8FliB', 'izs7PD6I8NnjggtneKuK_UYr0uTQIEPM', 1799080039242, 1799080639242, NULL, 'allow_always', 1799080039275, 'person', 'on call', NULL, NULL, 74, NULL, NULL, NULL, NULL, NULL, '{"command":"echo hello","agentId":"main"}', '{"headline":"main wants to run a command on this computer","effect":"runs","actor":"main","tool":"exec","command":"echo hello","fields":[],"moreFields":[{"label":"Agent ID","value":"main"}],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this command in this folder","scopes":[],"confirm":false}}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (75, 'a03d3ac9-cd46-434b-b411-8ebf71fd1ac3', 'P-VDZJMEMF', 'default', 'plugin', 'plugin', NULL, NULL, NULL, NULL, NULL, 'local', 'a03d3ac9-cd46-434b-b411-8ebf71fd1ac3', '0rYQ42VaDmq9jrtKYhU0sSJeX7NE_bgH', 'confirm', 1, NULL, NULL, NULL, NULL, '6nlgaO8-OO0BzCwcBOUZIqrGI4PyaYWB', '0rYQ42VaDmq9jrtKYhU0sSJeX7NE_bgH', 1799080039278, 1799080639278, NULL, 'deny', 1799080039308, 'gateway', 'another client', NULL, NULL, 77, NULL, NULL, NULL, NULL, NULL, '{"title":"Call"}', '{"headline":"An agent wants to use a plugin","effect":"changes","actor":"An agent","tool":"plugin","fields":[{"label":"Title","value":"Call"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow, for as much and as long as the plugin decides","scopes":[],"confirm":false}}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (76, '862713c9-25cf-4113-8871-8dbce36a1652', 'P-F6VA7X0E', 'default', 'system', 'system', NULL, NULL, NULL, NULL, NULL, 'local', '862713c9-25cf-4113-8871-8dbce36a1652', 'GmQcuJ_WOnwGgjCU_QyZ0M7Ss-Y18pB-', 'confirm', 0, NULL, NULL, NULL, NULL, 'O2Ci90kKPk0q57xpCgLUBZJgExAsMRlP', 'GmQcuJ_WOnwGgjCU_QyZ0M7Ss-Y18pB-', 1799080039308, 1799080039608, NULL, 'deny', 1799080041115, 'gateway', 'another client', NULL, NULL, 79, NULL, NULL, NULL, NULL, NULL, '{"title":"Switch the model"}', '{"headline":"An agent wants to change how OpenClaw is set up","effect":"changes","actor":"An agent","tool":"system","fields":[{"label":"Title","value":"Switch the model"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (80, 'f47799af-ba31-4359-b4ab-07678031f252', 'P-YAA8NPGA', 'default', 'exec', 'exec', 'main', NULL, NULL, NULL, NULL, 'local', 'f47799af-ba31-4359-b4ab-07678031f252', 'izs7PD6I8NnjggtneKuK_UYr0uTQIEPM', 'confirm', 1, NULL, NULL, NULL, NULL, '0crf8L7Y6As7vO5gYbvRy0g5HHiqGEwW', 'izs7PD6I8NnjggtneKuK_UYr0uTQIEPM', 1799080041147, 1799080641147, NULL, 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"command":"echo hello","agentId":"main"}', '{"headline":"main wants to run a command on this computer","effect":"runs","actor":"main","tool":"exec","command":"echo hello","fields":[],"moreFields":[{"label":"Agent ID","value":"main"}],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this command in this folder","scopes":[],"confirm":false}}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (40, '01a2e186-d2fe-721d-bdc7-9da0a378158e', 'P-77MRBQHJ', 'default', 'tool', 'deploy', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'jJMcJcrXrA-VAdQpCUL694IiH9lgq_6r', 'confirm', 1, 'F0TTz-9iPDDmVNX3tgj4VZgFSI00_ytb', NULL, NULL, 300000, NULL, NULL, 1799080039166, 1799081839166, 'blue', 'allow_once', 1799080039169, 'person', 'on call', NULL, NULL, 41, 1799080339169, 'eL8qYb1MBy_BMY6vMvKyj0Enp9Z__guM', 1799080039170, '{"outcome":"succeeded","resultId":"7","summary":"Done","at":1799080039173}', NULL, '{"outcome":"succeeded"}', '{"headline":"Ops wants to deploy","effect":"runs","actor":"Ops","tool":"deploy","fields":[{"label":"Outcome","value":"succeeded"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/outcome","digest":"hgoLkFIFu7E5pC7lMpboEdg95j6fof93"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/outcome","label":"Outcome"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (44, '01a2e186-d307-71d7-950d-20614721d079', 'P-PB3PSH1E', 'default', 'tool', 'deploy', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'T1BLWNqn8ASoflfUIv8gMTyJSrYJL4RE', 'confirm', 1, 'HMSizXc8twug4w9d-y7rwf7IOBxOFB1B', NULL, NULL, 300000, NULL, NULL, 1799080039175, 1799081839175, 'blue', 'allow_once', 1799080039177, 'person', 'on call', NULL, NULL, 45, 1799080339177, 'eL8qYb1MBy_BMY6vMvKyj0Enp9Z__guM', 1799080039179, '{"outcome":"failed","resultId":"7","summary":"Done","at":1799080039181}', NULL, '{"outcome":"failed"}', '{"headline":"Ops wants to deploy","effect":"runs","actor":"Ops","tool":"deploy","fields":[{"label":"Outcome","value":"failed"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/outcome","digest":"_YyHB64brz-hh_iA8EG9c_f5tbO_BuSM"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/outcome","label":"Outcome"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (48, '01a2e186-d30d-740a-8145-b3f16fa3fc5b', 'P-5EJN7AHA', 'default', 'notice', 'tool.failed', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'APvgat8dXjI7Di2TNe5SQcIDNATAHdcT', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799080039181, NULL, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"tool":"deploy","summary":"Done","approval":"P-PB3PSH1E"}', '{"headline":"Ops reports that an allowed action failed","effect":"reads","actor":"Ops","tool":"tool.failed","fields":[{"label":"Tool","value":"deploy"},{"label":"Summary","value":"Done"},{"label":"Approval","value":"P-PB3PSH1E"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (49, '01a2e186-d310-71c9-8993-523f4a39cc76', 'P-S7ECTRX9', 'default', 'tool', 'deploy', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'ruJICKXzc3Tn-I62YnRuywB4dZ54t-FD', 'confirm', 1, 'dLcdZSWciXutnSV4a0oqvKrEdQ3HmQZg', NULL, NULL, 300000, NULL, NULL, 1799080039184, 1799081839184, 'blue', 'allow_once', 1799080039186, 'person', 'on call', NULL, NULL, 50, 1799080339186, 'eL8qYb1MBy_BMY6vMvKyj0Enp9Z__guM', NULL, '{"outcome":"not_started","resultId":"7","summary":"Done","at":1799080039190}', NULL, '{"outcome":"not_started"}', '{"headline":"Ops wants to deploy","effect":"runs","actor":"Ops","tool":"deploy","fields":[{"label":"Outcome","value":"not_started"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/outcome","digest":"tQcNEUjIEafEU_b54c_jLGdGZyjB-o1F"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/outcome","label":"Outcome"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (53, '01a2e186-d318-7179-9bbe-50c5a3f8aa47', 'P-8AXB8JD5', 'default', 'notice', 'task.stalled', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'P3FLAsNkGPpHkTltBALkFl_tX28SY-QW', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799080039192, NULL, 'blue', 'deny', 1799080039194, 'person', 'on call', NULL, NULL, 54, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops reports that a task has stalled","effect":"reads","actor":"Ops","tool":"task.stalled","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (55, '01a2e186-d31c-75cc-af15-ec5decc31dd4', 'P-FWMTFF53', 'default', 'tool', 'elsewhere', 'ops', NULL, NULL, NULL, NULL, NULL, NULL, 'b5Ht-vOVOVw1QoAXx3PAGVbIHw03E1O7', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799080039196, NULL, 'blue', 'deny', 1799080039196, 'person', 'on call', 'recorded', NULL, 55, NULL, NULL, NULL, NULL, NULL, '{}', '{"headline":"Ops wants to use the tool “Elsewhere”","effect":"changes","actor":"Ops","tool":"elsewhere","fields":[],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (56, '01a2e186-d31f-70a4-8e78-122eed20f21d', 'P-3NGJ2XH2', 'default', 'definition', 'definition:job', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'ADSC3NxeVksrk6f12UOsukVKVVV7V28-', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799080039200, NULL, 'blue', 'allow_once', 1799080039203, 'person', 'on call', NULL, NULL, 58, NULL, NULL, NULL, NULL, 'Digest: Daily', '{"cron":"0 8 * * *","uses":["job"]}', '{"headline":"Ops wants to set up a new automation","effect":"changes","actor":"Ops","tool":"definition:job","fields":[{"label":"Definition","value":"job","format":"code"},{"label":"Cron","value":"0 8 * * *","format":"code","gloss":"At 08:00 every day"},{"label":"Uses","value":"job"}],"moreFields":[],"reason":"Digest: Daily","warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (59, '01a2e186-d326-776d-8d3a-d5fcea993f70', 'P-Z03RX8MZ', 'default', 'definition', 'definition:job', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'sa-VqCt5KoPqGm6aiWQc1sVJWG7tc-E6', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799080039207, NULL, 'blue', 'allow_once', 1799080039210, 'person', 'on call', NULL, NULL, 61, NULL, NULL, NULL, NULL, 'Digest: Daily', '{"cron":"0 9 * * *","uses":["job"]}', '{"headline":"Ops wants to change an approved automation","effect":"changes","actor":"Ops","tool":"definition:job","fields":[{"label":"Definition","value":"job","format":"code"}],"moreFields":[{"label":"Cron","value":"0 9 * * *","format":"code","gloss":"At 09:00 every day"},{"label":"Uses","value":"job"}],"change":{"baseline":"approved","leaves":[{"label":"Cron","old":"0 8 * * * (At 08:00 every day)","new":"0 9 * * * (At 09:00 every day)"}],"unchanged":1},"reason":"Digest: Daily","warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (62, '01a2e186-d32d-754d-a835-59ad97ce7930', 'P-TAPZQKRW', 'default', 'definition', 'definition:gone', 'ops', NULL, NULL, NULL, '01a2e186-d277-7303-9e79-f674c96d6209', NULL, NULL, 'lUAjDbTHJzNqLCFGplc5NOHr45OWVhwz', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799080039214, NULL, 'blue', 'cancelled', 1799080039217, NULL, NULL, 'withdrawn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', '{"headline":"Ops wants to set up a new automation","effect":"changes","actor":"Ops","tool":"definition:gone","fields":[{"label":"Definition","value":"gone","format":"code"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tools VALUES ('default', 'pay', 'Pays', 'ops', 'external', 0, '["No key"]', 'ops', '01a2e186-d277-7303-9e79-f674c96d6209');
INSERT INTO public.tools VALUES ('default', 'write_file', '', 'ops', 'destructive', 1, '[]', 'ops', '01a2e186-d277-7303-9e79-f674c96d6209');
INSERT INTO public.untrusted_runs VALUES ('rexTVOO2InQRufk5aRu5ubW8MXCj1eeD', 1799080039052);
INSERT INTO public.untrusted_runs VALUES ('ihcg2TiMzb1Nna_ki-xarfmR-w0tXE29', 1799080039052);
ALTER TABLE ONLY public._sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY public.agents
    ADD CONSTRAINT agents_pkey PRIMARY KEY (tenant_id, id);
ALTER TABLE ONLY public.definitions
    ADD CONSTRAINT definitions_pkey PRIMARY KEY (tenant_id, key);
ALTER TABLE ONLY public.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (target);
ALTER TABLE ONLY public.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.gateway_cursors
    ADD CONSTRAINT gateway_cursors_pkey PRIMARY KEY (tenant_id, gateway);
ALTER TABLE ONLY public.large_requests
    ADD CONSTRAINT large_requests_pkey PRIMARY KEY (num);
ALTER TABLE ONLY public.relayed_answers
    ADD CONSTRAINT relayed_answers_pkey PRIMARY KEY (approval_num, device_id, status);
ALTER TABLE ONLY public.rules
    ADD CONSTRAINT rules_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (secret_hash);
ALTER TABLE ONLY public.settings
    ADD CONSTRAINT settings_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.small_amounts
    ADD CONSTRAINT small_amounts_pkey PRIMARY KEY (tenant_id, day);
ALTER TABLE ONLY public.tenant_policies
    ADD CONSTRAINT tenant_policies_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.tokens
    ADD CONSTRAINT tokens_secret_hash_key UNIQUE (secret_hash);
ALTER TABLE ONLY public.tool_call_approvals
    ADD CONSTRAINT tool_call_approvals_id_key UNIQUE (id);
ALTER TABLE ONLY public.tool_call_approvals
    ADD CONSTRAINT tool_call_approvals_pkey PRIMARY KEY (num);
ALTER TABLE ONLY public.tools
    ADD CONSTRAINT tools_pkey PRIMARY KEY (tenant_id, name);
ALTER TABLE ONLY public.untrusted_runs
    ADD CONSTRAINT untrusted_runs_pkey PRIMARY KEY (run_key);
CREATE INDEX approvals_by_agent ON public.tool_call_approvals USING btree (tenant_id, agent_id, num);
CREATE INDEX approvals_by_gateway_ending ON public.tool_call_approvals USING btree (tenant_id, gateway, end_reason, resolved_at) WHERE ((gateway IS NOT NULL) AND (end_reason IS NOT NULL));
CREATE INDEX approvals_by_kind ON public.tool_call_approvals USING btree (tenant_id, kind, num);
CREATE INDEX approvals_by_project ON public.tool_call_approvals USING btree (tenant_id, project_id, num) WHERE (project_id IS NOT NULL);
CREATE INDEX approvals_by_run ON public.tool_call_approvals USING btree (tenant_id, run_id, num) WHERE (run_id IS NOT NULL);
CREATE INDEX approvals_by_status ON public.tool_call_approvals USING btree (tenant_id, status, num) WHERE (status <> 'pending'::text);
CREATE INDEX approvals_by_team ON public.tool_call_approvals USING btree (tenant_id, team_id, num) WHERE (team_id IS NOT NULL);
CREATE INDEX approvals_by_tenant ON public.tool_call_approvals USING btree (tenant_id, num);
CREATE INDEX approvals_by_tool ON public.tool_call_approvals USING btree (tenant_id, tool_name, num);
CREATE INDEX approvals_dismissed ON public.tool_call_approvals USING btree (args_hash, resolved_at) WHERE ((kind = 'notice'::text) AND (status = 'deny'::text));
CREATE INDEX approvals_grants ON public.tool_call_approvals USING btree (claim_by, args_hash) WHERE ((claim_by IS NOT NULL) AND (claimed_at IS NULL));
CREATE INDEX approvals_history ON public.tool_call_approvals USING btree (tenant_id, resolved_at, decided_seq) WHERE (decided_seq IS NOT NULL);
CREATE INDEX approvals_history_by_agent ON public.tool_call_approvals USING btree (tenant_id, agent_id, resolved_at, decided_seq) WHERE (decided_seq IS NOT NULL);
CREATE UNIQUE INDEX approvals_idempotency ON public.tool_call_approvals USING btree (idempotency_key) WHERE (idempotency_key IS NOT NULL);
CREATE INDEX approvals_pending ON public.tool_call_approvals USING btree (num) WHERE (status = 'pending'::text);
CREATE INDEX approvals_reach ON public.tool_call_approvals USING btree (tenant_id, tool_name, created_at, rule_key, token_id, agent_id, project_id, tier, amount_cents, status) WHERE ((rule_key IS NOT NULL) AND (status <> 'pending'::text));
CREATE INDEX events_by_agent ON public.events USING btree (tenant_id, agent_id, seq) WHERE (agent_id IS NOT NULL);
CREATE INDEX events_by_approval ON public.events USING btree (approval_num, tenant_id, seq) WHERE (approval_num IS NOT NULL);
CREATE INDEX events_by_team ON public.events USING btree (tenant_id, team_id, seq) WHERE (team_id IS NOT NULL);
CREATE INDEX events_by_tenant ON public.events USING btree (tenant_id, seq);
CREATE INDEX events_by_tool ON public.events USING btree (tenant_id, tool_name, seq) WHERE (tool_name IS NOT NULL);
CREATE INDEX large_requests_to_move ON public.large_requests USING btree (num) WHERE (to_move IS NOT NULL);
CREATE INDEX rules_by_key ON public.rules USING btree (rule_key);
CREATE INDEX tools_by_token ON public.tools USING btree (tenant_id, token_id);
CREATE INDEX tools_destructive ON public.tools USING btree (tenant_id, name) WHERE (risk = 'destructive'::text);
