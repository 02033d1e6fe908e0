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
INSERT INTO public._sqlx_migrations VALUES (1, 'initial', '2027-01-04 16:57:19.595234+00', true, '\x1f792d1d591b4a539e03c752d3c511e0771d59c302cb323a20cfc53d1f663302c5fbd370d23af7c87c6348df7180d618', 31530188);
INSERT INTO public._sqlx_migrations VALUES (2, 'offers and sizes', '2027-01-04 16:57:19.627294+00', true, '\x67647f05682c65f0992451a9adc1b56f1e09c4b02a791bce935c779716057f6ac2ba6ef4e4a912a710e80c652d420794', 4146678);
INSERT INTO public.agents VALUES ('default', 'main', NULL, NULL);
INSERT INTO public.agents VALUES ('default', 'ops', 'Ops', 'blue');
INSERT INTO public.definitions VALUES ('default', 'job', 'ops', '01a2e1a2-4c64-7054-a551-9a9da94d97bb', 'Digest', 'Daily', '["job"]', 59, 56, 1799081839927);
INSERT INTO public.deliveries VALUES ('P6tcf0uZnPzmXWp1jGacnVHxtkS3M3OF', 77, 1799081845748, NULL, 0, NULL, 1799081840748, 1799081840748, 0, 0);
INSERT INTO public.events VALUES (1, 'token.created', 1799081839659, 'default', 'broker', 'needsyou', NULL, 'configured-VsaSZfVwyFFjyscB', NULL, NULL, NULL, '{"id":"configured-VsaSZfVwyFFjyscB","tenantId":"default","name":"admin","role":"admin","agentId":null,"teamId":null,"createdAt":1799081839659,"expiresAt":null}');
INSERT INTO public.events VALUES (2, 'agent.changed', 1799081839669, 'default', 'gateway', 'local', NULL, 'main', 'main', NULL, NULL, '{"id":"main","name":null,"teamId":null}');
INSERT INTO public.events VALUES (3, 'token.created', 1799081839671, 'default', 'broker', 'needsyou', NULL, '01a2e1a2-4c36-702c-9124-04af695c4ea5', NULL, NULL, NULL, '{"id":"01a2e1a2-4c36-702c-9124-04af695c4ea5","tenantId":"default","name":"local agents","role":"agent","agentId":null,"teamId":null,"createdAt":1799081839670,"expiresAt":null}');
INSERT INTO public.events VALUES (4, 'token.created', 1799081839721, 'default', 'person', 'admin', NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, NULL, '{"id":"01a2e1a2-4c64-7054-a551-9a9da94d97bb","tenantId":"default","name":"ops","role":"agent","agentId":"ops","teamId":null,"createdAt":1799081839715,"expiresAt":1809081839715}');
INSERT INTO public.events VALUES (5, 'token.created', 1799081839725, 'default', 'person', 'admin', NULL, '01a2e1a2-4c6c-77a7-a116-124bdffbacf4', NULL, NULL, NULL, '{"id":"01a2e1a2-4c6c-77a7-a116-124bdffbacf4","tenantId":"default","name":"on call","role":"approver","agentId":null,"teamId":null,"createdAt":1799081839724,"expiresAt":null}');
INSERT INTO public.events VALUES (6, 'agent.changed', 1799081839728, 'default', 'person', 'admin', NULL, 'ops', 'ops', NULL, NULL, '{"id":"ops","name":"Ops","teamId":"red"}');
INSERT INTO public.events VALUES (7, 'policy.changed', 1799081839730, 'default', 'person', 'admin', NULL, 'default', NULL, NULL, NULL, '{"families":{},"confirmedFamilies":[],"tiers":{"nuke":"blocked"},"autoApproveBelowCents":100,"maxDailyAutoApprovals":10}');
INSERT INTO public.events VALUES (8, 'tool.changed', 1799081839735, 'default', 'agent', 'ops', NULL, 'pay', NULL, NULL, 'pay', '{"risk":"external","available":false}');
INSERT INTO public.events VALUES (9, 'approval.requested', 1799081839741, 'default', 'agent', 'ops', 9, '01a2e1a2-4c7d-7460-8915-3324e83c6edc', 'ops', 'red', 'send_email', NULL);
INSERT INTO public.events VALUES (10, 'approval.requested', 1799081839747, 'default', 'agent', 'ops', 10, '01a2e1a2-4c82-718a-9247-994d039a0a83', 'ops', 'red', 'send_email', NULL);
INSERT INTO public.events VALUES (11, 'agent.changed', 1799081839750, 'default', 'person', 'admin', NULL, 'ops', 'ops', NULL, NULL, '{"id":"ops","name":"Ops","teamId":"blue"}');
INSERT INTO public.events VALUES (12, 'approval.moved', 1799081839750, 'default', 'person', 'admin', 9, '01a2e1a2-4c7d-7460-8915-3324e83c6edc', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (13, 'approval.moved', 1799081839750, 'default', 'person', 'admin', 10, '01a2e1a2-4c82-718a-9247-994d039a0a83', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (14, 'approval.requested', 1799081839791, 'default', 'agent', 'ops', 14, '01a2e1a2-4cae-7578-b875-b306366acddb', 'ops', 'blue', 'write_file', NULL);
INSERT INTO public.events VALUES (15, 'tool.changed', 1799081839796, 'default', 'agent', 'ops', NULL, 'write_file', NULL, NULL, 'write_file', '{"risk":"destructive","available":true}');
INSERT INTO public.events VALUES (16, 'approval.revised', 1799081839796, 'default', 'broker', 'needsyou', 14, '01a2e1a2-4cae-7578-b875-b306366acddb', 'ops', 'blue', 'write_file', NULL);
INSERT INTO public.events VALUES (17, 'approval.requested', 1799081839801, 'default', 'agent', 'ops', 17, '01a2e1a2-4cb8-7416-a3f9-256ca19bb7d1', 'ops', 'blue', 'restart', NULL);
INSERT INTO public.events VALUES (18, 'approval.resolved', 1799081839804, 'default', 'person', 'on call', 17, '01a2e1a2-4cb8-7416-a3f9-256ca19bb7d1', 'ops', 'blue', 'restart', NULL);
INSERT INTO public.events VALUES (19, 'rule.created', 1799081839804, 'default', 'person', 'on call', NULL, '01a2e1a2-4cbc-70cc-a4d1-6912b8955d47', 'ops', NULL, 'restart', '{"scope":"agent","approvalId":"01a2e1a2-4cb8-7416-a3f9-256ca19bb7d1"}');
INSERT INTO public.events VALUES (20, 'approval.requested', 1799081839808, 'default', 'agent', 'ops', 20, '01a2e1a2-4cc0-7248-8218-47ca55d23226', 'ops', 'blue', 'search', NULL);
INSERT INTO public.events VALUES (21, 'approval.resolved', 1799081839811, 'default', 'person', 'on call', 20, '01a2e1a2-4cc0-7248-8218-47ca55d23226', 'ops', 'blue', 'search', NULL);
INSERT INTO public.events VALUES (22, 'rule.created', 1799081839811, 'default', 'person', 'on call', NULL, '01a2e1a2-4cc3-71bc-a24c-8b0e8cd41151', 'ops', NULL, 'search', '{"scope":"agent","approvalId":"01a2e1a2-4cc0-7248-8218-47ca55d23226"}');
INSERT INTO public.events VALUES (23, 'approval.requested', 1799081839815, 'default', 'agent', 'ops', 23, '01a2e1a2-4cc6-75a6-8fb5-d6172c2a3e1c', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (24, 'approval.resolved', 1799081839818, 'default', 'person', 'on call', 23, '01a2e1a2-4cc6-75a6-8fb5-d6172c2a3e1c', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (25, 'approval.requested', 1799081839820, 'default', 'agent', 'ops', 25, '01a2e1a2-4ccc-7218-a368-4a3572ee5c03', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (26, 'approval.resolved', 1799081839825, 'default', 'broker', 'needsyou', 25, '01a2e1a2-4ccc-7218-a368-4a3572ee5c03', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (27, 'approval.requested', 1799081839833, 'default', 'agent', 'ops', 27, '01a2e1a2-4cd5-701d-9046-7759aae28ba8', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (28, 'approval.resolved', 1799081839836, 'default', 'agent', 'ops', 27, '01a2e1a2-4cd5-701d-9046-7759aae28ba8', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (29, 'approval.resolved', 1799081839839, 'default', 'policy', 'tenant tier nuke', 29, '01a2e1a2-4cde-7506-b389-65d2095bfdcc', 'ops', 'blue', 'nuke', NULL);
INSERT INTO public.events VALUES (30, 'approval.resolved', 1799081839841, 'default', 'policy', 'entry read', 30, '01a2e1a2-4ce1-775f-b122-bf903ec5214e', 'ops', 'blue', 'read', NULL);
INSERT INTO public.events VALUES (31, 'approval.resolved', 1799081839844, 'default', 'policy', 'amount under 100 cents', 31, '01a2e1a2-4ce4-76b7-953b-387306a9865b', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (32, 'approval.requested', 1799081839849, 'default', 'agent', 'ops', 32, '01a2e1a2-4ce8-71e4-a527-2a57f31ec619', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (33, 'approval.resolved', 1799081839853, 'default', 'person', 'on call', 32, '01a2e1a2-4ce8-71e4-a527-2a57f31ec619', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (34, 'rule.created', 1799081839853, 'default', 'person', 'on call', NULL, '01a2e1a2-4ced-772d-b0a3-91d3b8ec6fc0', 'ops', NULL, 'pay', '{"scope":"agent","approvalId":"01a2e1a2-4ce8-71e4-a527-2a57f31ec619"}');
INSERT INTO public.events VALUES (35, 'approval.resolved', 1799081839857, 'default', 'rule', '01a2e1a2-4ced-772d-b0a3-91d3b8ec6fc0', 35, '01a2e1a2-4cf0-714f-9bbe-42488031a04b', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (36, 'approval.requested', 1799081839861, 'default', 'agent', 'ops', 36, '01a2e1a2-4cf5-7681-bcaa-cbf7f4834d3a', 'ops', 'blue', 'delegate:code', NULL);
INSERT INTO public.events VALUES (37, 'approval.resolved', 1799081839865, 'default', 'person', 'on call', 36, '01a2e1a2-4cf5-7681-bcaa-cbf7f4834d3a', 'ops', 'blue', 'delegate:code', NULL);
INSERT INTO public.events VALUES (38, 'rule.created', 1799081839865, 'default', 'person', 'on call', NULL, '01a2e1a2-4cf9-770a-a64e-14735d5112e0', 'ops', NULL, 'delegate:code', '{"scope":"agent","approvalId":"01a2e1a2-4cf5-7681-bcaa-cbf7f4834d3a"}');
INSERT INTO public.events VALUES (39, 'rule.revoked', 1799081839873, 'default', 'person', 'on call', NULL, '01a2e1a2-4cf9-770a-a64e-14735d5112e0', 'ops', NULL, 'delegate:code', '{"scope":"agent","approvalId":"01a2e1a2-4cf5-7681-bcaa-cbf7f4834d3a"}');
INSERT INTO public.events VALUES (40, 'approval.requested', 1799081839876, 'default', 'agent', 'ops', 40, '01a2e1a2-4d04-7390-8d04-1c0b70aaaf4f', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (41, 'approval.resolved', 1799081839879, 'default', 'person', 'on call', 40, '01a2e1a2-4d04-7390-8d04-1c0b70aaaf4f', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (42, 'approval.claimed', 1799081839882, 'default', 'agent', 'ops', 40, '01a2e1a2-4d04-7390-8d04-1c0b70aaaf4f', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (43, 'approval.reported', 1799081839885, 'default', 'agent', 'ops', 40, '01a2e1a2-4d04-7390-8d04-1c0b70aaaf4f', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (44, 'approval.requested', 1799081839888, 'default', 'agent', 'ops', 44, '01a2e1a2-4d0f-70ee-b45e-4708650a06c5', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (45, 'approval.resolved', 1799081839890, 'default', 'person', 'on call', 44, '01a2e1a2-4d0f-70ee-b45e-4708650a06c5', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (46, 'approval.claimed', 1799081839893, 'default', 'agent', 'ops', 44, '01a2e1a2-4d0f-70ee-b45e-4708650a06c5', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (47, 'approval.reported', 1799081839896, 'default', 'agent', 'ops', 44, '01a2e1a2-4d0f-70ee-b45e-4708650a06c5', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (48, 'approval.requested', 1799081839896, 'default', 'broker', 'needsyou', 48, '01a2e1a2-4d18-7376-9a72-74d898cc979a', 'ops', 'blue', 'tool.failed', NULL);
INSERT INTO public.events VALUES (49, 'approval.requested', 1799081839900, 'default', 'agent', 'ops', 49, '01a2e1a2-4d1b-7633-b3a8-92205cb88a39', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (50, 'approval.resolved', 1799081839902, 'default', 'person', 'on call', 49, '01a2e1a2-4d1b-7633-b3a8-92205cb88a39', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (51, 'approval.claimed', 1799081839904, 'default', 'agent', 'ops', 49, '01a2e1a2-4d1b-7633-b3a8-92205cb88a39', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (52, 'approval.reported', 1799081839907, 'default', 'agent', 'ops', 49, '01a2e1a2-4d1b-7633-b3a8-92205cb88a39', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (53, 'approval.requested', 1799081839910, 'default', 'agent', 'ops', 53, '01a2e1a2-4d25-775d-966f-97f2521eb1ec', 'ops', 'blue', 'task.stalled', NULL);
INSERT INTO public.events VALUES (54, 'approval.resolved', 1799081839913, 'default', 'person', 'on call', 53, '01a2e1a2-4d25-775d-966f-97f2521eb1ec', 'ops', 'blue', 'task.stalled', NULL);
INSERT INTO public.events VALUES (55, 'approval.recorded', 1799081839915, 'default', 'person', 'on call', 55, '01a2e1a2-4d2b-73b5-8abf-835e26db2b82', 'ops', 'blue', 'elsewhere', NULL);
INSERT INTO public.events VALUES (56, 'approval.requested', 1799081839919, 'default', 'agent', 'ops', 56, '01a2e1a2-4d2e-710b-9048-6014111da5f5', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (57, 'definition.saved', 1799081839919, 'default', 'agent', 'ops', NULL, 'job', 'ops', NULL, 'definition:job', NULL);
INSERT INTO public.events VALUES (58, 'approval.resolved', 1799081839923, 'default', 'person', 'on call', 56, '01a2e1a2-4d2e-710b-9048-6014111da5f5', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (59, 'approval.requested', 1799081839927, 'default', 'agent', 'ops', 59, '01a2e1a2-4d36-7292-90f2-4746a25893ef', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (60, 'definition.saved', 1799081839927, 'default', 'agent', 'ops', NULL, 'job', 'ops', NULL, 'definition:job', NULL);
INSERT INTO public.events VALUES (61, 'approval.resolved', 1799081839930, 'default', 'person', 'on call', 59, '01a2e1a2-4d36-7292-90f2-4746a25893ef', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (62, 'approval.requested', 1799081839935, 'default', 'agent', 'ops', 62, '01a2e1a2-4d3e-71c3-9537-e64b104165fe', 'ops', 'blue', 'definition:gone', NULL);
INSERT INTO public.events VALUES (63, 'definition.saved', 1799081839935, 'default', 'agent', 'ops', NULL, 'gone', 'ops', NULL, 'definition:gone', NULL);
INSERT INTO public.events VALUES (64, 'approval.resolved', 1799081839937, 'default', 'agent', 'ops', 62, '01a2e1a2-4d3e-71c3-9537-e64b104165fe', 'ops', 'blue', 'definition:gone', NULL);
INSERT INTO public.events VALUES (65, 'definition.deleted', 1799081839937, 'default', 'agent', 'ops', NULL, 'gone', 'ops', NULL, 'definition:gone', NULL);
INSERT INTO public.events VALUES (66, 'token.created', 1799081839940, 'acme', 'person', 'admin', NULL, '01a2e1a2-4d43-7143-a693-1a1e0c1b9a35', NULL, NULL, NULL, '{"id":"01a2e1a2-4d43-7143-a693-1a1e0c1b9a35","tenantId":"acme","name":"acme","role":"approver","agentId":null,"teamId":"red","createdAt":1799081839939,"expiresAt":null}');
INSERT INTO public.events VALUES (67, 'token.rotated', 1799081839943, 'acme', 'person', 'admin', NULL, '01a2e1a2-4d43-7143-a693-1a1e0c1b9a35', NULL, NULL, NULL, '{"id":"01a2e1a2-4d43-7143-a693-1a1e0c1b9a35","tenantId":"acme","name":"acme","role":"approver","agentId":null,"teamId":"red","createdAt":1799081839939,"expiresAt":null}');
INSERT INTO public.events VALUES (68, 'token.created', 1799081839946, 'default', 'person', 'admin', NULL, '01a2e1a2-4d49-74d6-9732-6e69ec17e131', NULL, NULL, NULL, '{"id":"01a2e1a2-4d49-74d6-9732-6e69ec17e131","tenantId":"default","name":"left","role":"admin","agentId":null,"teamId":null,"createdAt":1799081839945,"expiresAt":null}');
INSERT INTO public.events VALUES (69, 'session.started', 1799081839951, 'default', 'person', 'left', NULL, 'JjC1ykikLwZV', NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES (70, 'session.ended', 1799081839955, 'default', 'person', 'left', NULL, 'JjC1ykikLwZV', NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES (71, 'token.revoked', 1799081839958, 'default', 'person', 'admin', NULL, '01a2e1a2-4d49-74d6-9732-6e69ec17e131', NULL, NULL, NULL, '{"id":"01a2e1a2-4d49-74d6-9732-6e69ec17e131","tenantId":"default","name":"left","role":"admin","agentId":null,"teamId":null,"createdAt":1799081839945,"expiresAt":null}');
INSERT INTO public.events VALUES (72, 'session.started', 1799081839964, 'default', 'person', 'on call', NULL, 'qNuvQ2mB6X5q', NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES (73, 'approval.requested', 1799081839969, 'default', 'gateway', 'local', 73, '0201f104-dbac-458e-bc4a-cd2de97a9fee', 'main', NULL, 'exec', NULL);
INSERT INTO public.events VALUES (74, 'approval.resolved', 1799081839999, 'default', 'person', 'on call', 73, '0201f104-dbac-458e-bc4a-cd2de97a9fee', 'main', NULL, 'exec', NULL);
INSERT INTO public.events VALUES (75, 'approval.requested', 1799081840005, 'default', 'gateway', 'local', 75, '9260be07-b53c-4b19-b9b5-a1a7b852b7d6', NULL, NULL, 'plugin', NULL);
INSERT INTO public.events VALUES (76, 'approval.requested', 1799081840037, 'default', 'gateway', 'local', 76, '5ab53fce-e219-4713-98cd-a27cc2cd8cc2', NULL, NULL, 'system', NULL);
INSERT INTO public.events VALUES (77, 'approval.resolved', 1799081840040, 'default', 'gateway', 'another client', 75, '9260be07-b53c-4b19-b9b5-a1a7b852b7d6', NULL, NULL, 'plugin', NULL);
INSERT INTO public.events VALUES (78, 'approval.resolved', 1799081841835, 'default', 'broker', 'needsyou', 76, '5ab53fce-e219-4713-98cd-a27cc2cd8cc2', NULL, NULL, 'system', NULL);
INSERT INTO public.events VALUES (79, 'approval.corrected', 1799081841842, 'default', 'gateway', 'another client', 76, '5ab53fce-e219-4713-98cd-a27cc2cd8cc2', NULL, NULL, 'system', NULL);
INSERT INTO public.events VALUES (80, 'approval.requested', 1799081841876, 'default', 'gateway', 'local', 80, '8a2de5d7-b427-4545-a348-a162eb2b5f8c', 'main', NULL, 'exec', NULL);
INSERT INTO public.gateway_cursors VALUES ('default', 'local', 1798995499676);
INSERT INTO public.large_requests VALUES (14, '\x28b52ffd6416fae50500e24c251d6049db06682d66dbe1961d6bdf6b2de7760131a6a7c86f0aa480682460cb411a0f57009682b8af1eaaf85610f775acaec2e4560ca462c3add8825c4d26a0377b59c096a7c1e7f746836274fbcae62d24a855f83d111226dc8e3412fc9ef200d315e2be8c948a0cb25525bf27e6be7d1df877c57df0f695c722727eef9308e5ed99141934d9aa12c36d562f26bfe76a3230912b01090000bd58cf36a8f5ccbd23ec197a773d2358a6675ea8e75736e72a9acf0ac2845d75069f42aa82', NULL);
INSERT INTO public.relayed_answers VALUES (80, '6ee1e5ecce4af1c1d55595aab944197aa53f1e2d9ea4a945c01d6ac91d23c19e', 'deny', 'on call', 'On its way');
INSERT INTO public.rules VALUES ('01a2e1a2-4cbc-70cc-a4d1-6912b8955d47', 'default', 'lcgqJZRpdvSw43Ys41uSKZbFe-Sa1-SC', 'agent', 'restart', '01a2e1a2-4c64-7054-a551-9a9da94d97bb', 'ops', NULL, 'confirm', NULL, '01a2e1a2-4cb8-7416-a3f9-256ca19bb7d1', 1799081839804, 1801673839804, '[{"label":"Env","value":"test","format":"code"},{"label":"Folder","value":"/srv","format":"code"}]', '01a2e1a2-4c6c-77a7-a116-124bdffbacf4', 0, '{"same":{"pins":{"arguments":[{"pointer":"/env","digest":"ZFQIbj7FRCzP0pxn8rQoHcii7TzyG3U5"},{"pointer":"/host","digest":"v7qylmNNkUKYS7_tPeH6rVbfUHBmCj_8"}],"folder":"p5bo0OXst6MdzfyClv7fgb1QdmbnEp2V"},"varied":["/host"]}}');
INSERT INTO public.rules VALUES ('01a2e1a2-4cc3-71bc-a24c-8b0e8cd41151', 'default', 'blRAGv1gKMRps2pcFQXERpeqcpBu56mQ', 'agent', 'search', '01a2e1a2-4c64-7054-a551-9a9da94d97bb', 'ops', NULL, 'confirm', NULL, '01a2e1a2-4cc0-7248-8218-47ca55d23226', 1799081839811, 1801673839811, '[]', '01a2e1a2-4c6c-77a7-a116-124bdffbacf4', 0, '{"tool":{"server":null}}');
INSERT INTO public.rules VALUES ('01a2e1a2-4ced-772d-b0a3-91d3b8ec6fc0', 'default', 'GOs_RDYFpHp49hImjYo3_ST-upDBWuHZ', 'agent', 'pay', '01a2e1a2-4c64-7054-a551-9a9da94d97bb', 'ops', NULL, 'confirm', NULL, '01a2e1a2-4ce8-71e4-a527-2a57f31ec619', 1799081839853, 1801673839853, '[{"label":"Account","value":"rent","format":"code"},{"label":"Up to","value":"50.00","format":"code"}]', '01a2e1a2-4c6c-77a7-a116-124bdffbacf4', 1, '{"same":{"pins":{"arguments":[{"pointer":"/account","digest":"QN1kcpo8h96WWpxji2CNKoTbfUxxOHPU","byOperator":true},{"pointer":"/total","digest":"runybFMG2HcyP9h2uIGXQsPnoMiUr2x6","limit":{"amount":"5000","shown":"50.00"},"byOperator":true}],"free":["unnamed"],"hasAmount":true},"varied":[]}}');
INSERT INTO public.sessions VALUES ('sPlSzn9gU8ETcrF_mttn8Nj4LfgjH-S0VzfUfJD2eGo', '01a2e1a2-4c6c-77a7-a116-124bdffbacf4', 1, 1799082439960, NULL);
INSERT INTO public.sessions VALUES ('qNuvQ2mB6X5qzIUtqNXnoTScjta7p-f0el8I0lQHc5c', '01a2e1a2-4c6c-77a7-a116-124bdffbacf4', 0, 1801673839964, NULL);
INSERT INTO public.settings VALUES ('key', 'sGexXaNPOvpGspv9hpKQ0O5fKItKblVPUiGR5EdDAYU');
INSERT INTO public.small_amounts VALUES ('default', 20822, 1);
INSERT INTO public.tenant_policies VALUES ('default', '{"families":{},"confirmedFamilies":[],"tiers":{"nuke":"blocked"},"autoApproveBelowCents":100,"maxDailyAutoApprovals":10}');
INSERT INTO public.tokens VALUES ('configured-VsaSZfVwyFFjyscB', 'default', 'admin', 'admin', NULL, NULL, 1799081839659, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES ('01a2e1a2-4c36-702c-9124-04af695c4ea5', 'default', 'local agents', 'agent', NULL, NULL, 1799081839670, NULL, '0C5Yot-S3xErr7-kXyGpmB1KPaSscf6rItlFgnOBPNc', NULL);
INSERT INTO public.tokens VALUES ('01a2e1a2-4c64-7054-a551-9a9da94d97bb', 'default', 'ops', 'agent', 'ops', NULL, 1799081839715, 1809081839715, 'cqqk0djfMPl6WArWVdw6kOsA27CA8fOQVczw_D0xyEQ', NULL);
INSERT INTO public.tokens VALUES ('01a2e1a2-4c6c-77a7-a116-124bdffbacf4', 'default', 'on call', 'approver', NULL, NULL, 1799081839724, NULL, '8hDq4rFvu82UY8hi7_9eHdfv2MiDM4P15r8wypRtB8c', NULL);
INSERT INTO public.tokens VALUES ('01a2e1a2-4d43-7143-a693-1a1e0c1b9a35', 'acme', 'acme', 'approver', NULL, 'red', 1799081839939, NULL, 'OK3P3svh8lBQNX1KVC3o6KLaACL6i9wzs2K2V_IPHmk', NULL);
INSERT INTO public.tokens VALUES ('01a2e1a2-4d49-74d6-9732-6e69ec17e131', 'default', 'left', 'admin', NULL, NULL, 1799081839945, NULL, '7_dPgFyoUPf-cDTOhr4klHLI_Ao6Bpgf7ffk388IPJ8', 1799081839958);
INSERT INTO public.tool_call_approvals VALUES (9, '01a2e1a2-4c7d-7460-8915-3324e83c6edc', 'P-B4YZP5QC', 'default', 'tool', 'send_email', 'ops', 'books', 't1', 'r1', '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'Wr1_Iooc9n6G-5aLV3o7z0Cj2aEuG42m', 'confirm', 1, '72yQ8S9X5W8oW4rYmEwwIMvcTaa5es_B', NULL, NULL, 300000, 'jVLEezvie5VorHp2S5BSjcJoZceQ5-Hk', 'UebCxa_E9Ev514frqnoXZ7JL2uX9s9xE', 1799081839741, 1799083639741, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'It is due', '{"to":"zoë@example.com","password":"⟨masked⟩"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"zoë@example.com"},{"label":"Password","value":"⟨masked⟩"}],"moreFields":[],"change":{"baseline":"agent","leaves":[{"label":"To","old":"nobody","new":"zoë@example.com"},{"label":"Password","old":null,"new":"⟨masked⟩"}],"unchanged":0},"reason":"It is due","warnings":[],"origin":[{"label":"Project","value":"books"},{"label":"Task","value":"t1"},{"label":"Run","value":"r1"}],"always":{"state":"offered","label":"Always allow this same call in this project, for 30 days","scopes":["agent","project","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/password","digest":"_T4hXkrb2Poo8dvryhBNNr4NV0m1fClG"},{"pointer":"/to","digest":"60fUvkWOYwaEOFMgnEEq_GAmoGYtOqoe"}]}', '[{"id":"same","label":"Always allow this same call in this project, for 30 days","confirm":false,"vary":[{"pointer":"/password","label":"Password"},{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments in this project, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (10, '01a2e1a2-4c82-718a-9247-994d039a0a83', 'P-YXTQ9M3B', 'default', 'tool', 'send_email', 'ops', NULL, NULL, 'browsed', '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'Fdz-rMh8B-CZQmve_pmh3e8n3I5MvpyE', 'confirm', 0, NULL, NULL, NULL, 300000, NULL, NULL, 1799081839747, 1799083639747, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[{"label":"Run","value":"browsed"}],"always":{"state":"withheld","why":"Always is not offered: this run has read untrusted content."}}', '{"arguments":[{"pointer":"/to","digest":"gUdPXLVhvkskrecfSQee277K5divbSpE"}]}', NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (25, '01a2e1a2-4ccc-7218-a368-4a3572ee5c03', 'P-7JTSDBPW', 'default', 'tool', 'send_email', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'Fdz-rMh8B-CZQmve_pmh3e8n3I5MvpyE', 'confirm', 1, '9B5bUywXtt_DKLGmBAJd1vi5ZxTpe_Fg', NULL, NULL, 300000, NULL, NULL, 1799081839820, 1799081839821, 'blue', 'expired', 1799081839821, NULL, NULL, 'timeout', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/to","digest":"gUdPXLVhvkskrecfSQee277K5divbSpE"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (27, '01a2e1a2-4cd5-701d-9046-7759aae28ba8', 'P-F4J8M8ET', 'default', 'tool', 'send_email', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'Fdz-rMh8B-CZQmve_pmh3e8n3I5MvpyE', 'confirm', 1, '9B5bUywXtt_DKLGmBAJd1vi5ZxTpe_Fg', NULL, NULL, 300000, NULL, NULL, 1799081839833, 1799083639833, 'blue', 'cancelled', 1799081839836, NULL, NULL, 'withdrawn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/to","digest":"gUdPXLVhvkskrecfSQee277K5divbSpE"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (29, '01a2e1a2-4cde-7506-b389-65d2095bfdcc', 'P-PP9QV56R', 'default', 'tool', 'nuke', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'vtzibswXpzWgnNm82nuD3Gie4pYUuIsc', 'blocked', 0, NULL, NULL, NULL, 300000, NULL, NULL, 1799081839839, 1799083639839, 'blue', 'blocked', 1799081839839, 'policy', 'tenant tier nuke', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to use the tool “Nuke”","effect":"changes","actor":"Ops","tool":"nuke","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (30, '01a2e1a2-4ce1-775f-b122-bf903ec5214e', 'P-AF5FEKJQ', 'default', 'tool', 'read', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'YZ7adVf-URCrMG1a9GviIvShL8aDaNQG', 'allow', 0, NULL, NULL, NULL, 300000, NULL, NULL, 1799081839841, 1799083639841, 'blue', 'allow_once', 1799081839841, 'policy', 'entry read', NULL, NULL, 30, 1799082139841, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to read a file","effect":"reads","actor":"Ops","tool":"read","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (31, '01a2e1a2-4ce4-76b7-953b-387306a9865b', 'P-Y81721YP', 'default', 'tool', 'pay', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, '2WvFzwrsPQZ6RjQ9kjG9yMiZ2oESRKnP', 'confirm', 0, 'GOs_RDYFpHp49hImjYo3_ST-upDBWuHZ', NULL, NULL, 300000, NULL, NULL, 1799081839844, 1799083639844, 'blue', 'allow_once', 1799081839844, 'policy', 'amount under 100 cents', NULL, NULL, 31, 1799082139844, NULL, NULL, NULL, NULL, '{"account":"rent","total":99}', '{"headline":"Ops wants to pay","effect":"sends","actor":"Ops","tool":"pay","fields":[{"label":"Account","value":"rent"},{"label":"Total","value":"99"}],"moreFields":[],"warnings":[],"origin":[]}', '{"arguments":[{"pointer":"/account","digest":"QN1kcpo8h96WWpxji2CNKoTbfUxxOHPU","byOperator":true},{"pointer":"/total","digest":"37HJPh2A-9JQX-TXBxNXqs8ShedRI0Nx","limit":{"amount":"99","shown":"0.99"},"byOperator":true}],"free":["unnamed"],"hasAmount":true}', NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (14, '01a2e1a2-4cae-7578-b875-b306366acddb', 'P-E19NQDK7', 'default', 'tool', 'write_file', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'lyhQH8KIGYID_OBOv3t5U1z7sk5d2Eql', 'destructive', 1, 'PRN50mUygzUbqnnsObRDHBQ_Y5Pf-Hcj', NULL, NULL, 300000, NULL, NULL, 1799081839791, 1799083639791, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"path":"/srv/notes","content":"A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA \u27e825,884 more characters⟩A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\n"}', '{"headline":"Ops wants to write a file","effect":"changes","actor":"Ops","tool":"write_file","fields":[{"label":"Path","value":"/srv/notes","format":"code"},{"label":"Content","value":"A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA ⟨25,884 more characters⟩A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\n","format":"code"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this tool to make any change to this file, for 30 days","scopes":["agent","everywhere"],"confirm":true}}', '{"arguments":[{"pointer":"/path","digest":"pWtzRxENLNT9SyD9RWh1Q09fH3k-9eRE"}],"free":["change"]}', '[{"id":"same","label":"Always allow this tool to make any change to this file, for 30 days","confirm":true,"vary":[{"pointer":"/path","label":"Path"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 1);
INSERT INTO public.tool_call_approvals VALUES (17, '01a2e1a2-4cb8-7416-a3f9-256ca19bb7d1', 'P-9BWWHRQ4', 'default', 'tool', 'restart', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'YrAm6t0f-U2vSOa0qCl1XGmoJbM8Wr6o', 'confirm', 1, 'eC3FefNSBqvEZ4zP9nRcR7hVD5pmhaHq', NULL, NULL, 300000, NULL, NULL, 1799081839801, 1799083639801, 'blue', 'allow_always', 1799081839804, 'person', 'on call', NULL, NULL, 18, 1799082139804, NULL, NULL, NULL, NULL, '{"env":"test","host":"a"}', '{"headline":"Ops wants to restart","effect":"changes","actor":"Ops","tool":"restart","fields":[{"label":"Host","value":"a"},{"label":"Env","value":"test"}],"moreFields":[],"warnings":[],"origin":[{"label":"Folder","value":"/srv"}],"always":{"state":"offered","label":"Always allow this same call in this folder, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/env","digest":"ZFQIbj7FRCzP0pxn8rQoHcii7TzyG3U5"},{"pointer":"/host","digest":"v7qylmNNkUKYS7_tPeH6rVbfUHBmCj_8"}],"folder":"p5bo0OXst6MdzfyClv7fgb1QdmbnEp2V"}', '[{"id":"same","label":"Always allow this same call in this folder, for 30 days","confirm":false,"vary":[{"pointer":"/env","label":"Env"},{"pointer":"/host","label":"Host"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (20, '01a2e1a2-4cc0-7248-8218-47ca55d23226', 'P-4PG3C3V1', 'default', 'tool', 'search', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'mUzSLfU2h4D6yfT_BV2xEECciu3zPSyA', 'confirm', 1, 'r0wPupCEeRVVk1KDkT5_4PdfGzrEOgPf', NULL, NULL, 300000, NULL, NULL, 1799081839808, 1799083639808, 'blue', 'allow_always', 1799081839811, 'person', 'on call', NULL, NULL, 21, 1799082139811, NULL, NULL, NULL, NULL, '{"q":"a"}', '{"headline":"Ops wants to search","effect":"reads","actor":"Ops","tool":"search","fields":[{"label":"Query","value":"a"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, with any page of results, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/q","digest":"v7qylmNNkUKYS7_tPeH6rVbfUHBmCj_8"}],"free":["incidental"]}', '[{"id":"same","label":"Always allow this same call, with any page of results, for 30 days","confirm":false,"vary":[{"pointer":"/q","label":"Query"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (23, '01a2e1a2-4cc6-75a6-8fb5-d6172c2a3e1c', 'P-013A6EYY', 'default', 'tool', 'send_email', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'Fdz-rMh8B-CZQmve_pmh3e8n3I5MvpyE', 'confirm', 1, '9B5bUywXtt_DKLGmBAJd1vi5ZxTpe_Fg', NULL, NULL, 300000, NULL, NULL, 1799081839815, 1799083639815, 'blue', 'deny', 1799081839818, 'person', 'on call', NULL, 'Not
now', 24, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/to","digest":"gUdPXLVhvkskrecfSQee277K5divbSpE"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (32, '01a2e1a2-4ce8-71e4-a527-2a57f31ec619', 'P-J0WYNGAN', 'default', 'tool', 'pay', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'nvXv9JJxuBWhZV5iou0CnB0vZ0T9J488', 'confirm', 1, 'GOs_RDYFpHp49hImjYo3_ST-upDBWuHZ', NULL, NULL, 300000, NULL, NULL, 1799081839849, 1799083639849, 'blue', 'allow_always', 1799081839853, 'person', 'on call', NULL, NULL, 33, 1799082139853, NULL, NULL, NULL, NULL, '{"account":"rent","total":5000}', '{"headline":"Ops wants to pay","effect":"sends","actor":"Ops","tool":"pay","fields":[{"label":"Account","value":"rent"},{"label":"Total","value":"5000"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this tool with the same Account, up to 50.00 each time, whatever its other details, for 30 days","scopes":["agent","everywhere"],"confirm":true}}', '{"arguments":[{"pointer":"/account","digest":"QN1kcpo8h96WWpxji2CNKoTbfUxxOHPU","byOperator":true},{"pointer":"/total","digest":"runybFMG2HcyP9h2uIGXQsPnoMiUr2x6","limit":{"amount":"5000","shown":"50.00"},"byOperator":true}],"free":["unnamed"],"hasAmount":true}', '[{"id":"same","label":"Always allow this tool with the same Account, up to 50.00 each time, whatever its other details, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (35, '01a2e1a2-4cf0-714f-9bbe-42488031a04b', 'P-DBG5FVEJ', 'default', 'tool', 'pay', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'isFSGWmSPTObw9BiThvEn8C0g9rdzokN', 'confirm', 0, 'GOs_RDYFpHp49hImjYo3_ST-upDBWuHZ', NULL, NULL, 300000, NULL, NULL, 1799081839857, 1799083639857, 'blue', 'allow_once', 1799081839857, 'rule', '01a2e1a2-4ced-772d-b0a3-91d3b8ec6fc0', NULL, NULL, 35, 1799082139857, NULL, NULL, NULL, NULL, '{"account":"rent","total":4000}', '{"headline":"Ops wants to pay","effect":"sends","actor":"Ops","tool":"pay","fields":[{"label":"Account","value":"rent"},{"label":"Total","value":"4000"}],"moreFields":[],"warnings":[],"origin":[]}', '{"arguments":[{"pointer":"/account","digest":"QN1kcpo8h96WWpxji2CNKoTbfUxxOHPU","byOperator":true},{"pointer":"/total","digest":"8arX3l6FebGD-QDnEKwIou0Bln52rtWP","limit":{"amount":"4000","shown":"40.00"},"byOperator":true}],"free":["unnamed"],"hasAmount":true}', NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (36, '01a2e1a2-4cf5-7681-bcaa-cbf7f4834d3a', 'P-14BX39TH', 'default', 'delegation', 'delegate:code', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, '1gg1Mni-NuFa3a67DUTwJi3OzSBKNhdh', 'confirm', 1, 'GliUxBxpwnIpvbl4RaNPv-Q_qbVAvRhb', NULL, NULL, 300000, NULL, NULL, 1799081839861, 1799083639861, 'blue', 'allow_always', 1799081839865, 'person', 'on call', NULL, NULL, 37, 1799082139865, NULL, NULL, NULL, NULL, '{"target":"dev"}', '{"headline":"Ops wants to hand a task to another agent","effect":"changes","actor":"Ops","tool":"delegate:code","fields":[{"label":"Target","value":"dev"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/target","digest":"qI1kiQs0VA6aFx_aLh_ElqHOaaoDPxlc"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/target","label":"Target"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (73, '0201f104-dbac-458e-bc4a-cd2de97a9fee', 'P-WWE6JXNC', 'default', 'exec', 'exec', 'main', NULL, NULL, NULL, NULL, 'local', '0201f104-dbac-458e-bc4a-cd2de97a9fee', 'reSjUsZUrgiLPAJKNUwgv0d2vydAIdGg', 'confirm', 1, NULL, NULL, NULL, NULL, 'RZftwTMhH-LCk2ReGZuxOV7xRz6kMYir', 'reSjUsZUrgiLPAJKNUwgv0d2vydAIdGg', 1799081839965, 1799082439965, NULL, 'allow_always', 1799081839998, 'person', 'on call', NULL, NULL, 74, NULL, NULL, NULL, NULL, NULL, '{"command":"echo hello","agentId":"main"}', '{"headline":"main wants to run a command on this computer","effect":"runs","actor":"main","tool":"exec","command":"echo hello","fields":[],"moreFields":[{"label":"Agent ID","value":"main"}],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this command in this folder","scopes":[],"confirm":false}}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (75, '9260be07-b53c-4b19-b9b5-a1a7b852b7d6', 'P-4E5NSTDA', 'default', 'plugin', 'plugin', NULL, NULL, NULL, NULL, NULL, 'local', '9260be07-b53c-4b19-b9b5-a1a7b852b7d6', 'PJ9O9726tMIRqoySAm0sO2XHnuICMls7', 'confirm', 1, NULL, NULL, NULL, NULL, '_9_3rfaCwbcb1VAfDAoJjFYPUY2OONRw', 'PJ9O9726tMIRqoySAm0sO2XHnuICMls7', 1799081840002, 1799082440002, NULL, 'deny', 1799081840032, 'gateway', 'another client', NULL, NULL, 77, NULL, NULL, NULL, NULL, NULL, '{"title":"Call"}', '{"headline":"An agent wants to use a plugin","effect":"changes","actor":"An agent","tool":"plugin","fields":[{"label":"Title","value":"Call"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow, for as much and as long as the plugin decides","scopes":[],"confirm":false}}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (76, '5ab53fce-e219-4713-98cd-a27cc2cd8cc2', 'P-R71DD8S9', 'default', 'system', 'system', NULL, NULL, NULL, NULL, NULL, 'local', '5ab53fce-e219-4713-98cd-a27cc2cd8cc2', 'pnl3Xu-fAV83yBlMLJjCL-VjLt_OfBml', 'confirm', 0, NULL, NULL, NULL, NULL, 'cAnjRBTjwI-rA7G-ZoV7yBvmX0QHR3dE', 'pnl3Xu-fAV83yBlMLJjCL-VjLt_OfBml', 1799081840032, 1799081840332, NULL, 'deny', 1799081841839, 'gateway', 'another client', NULL, NULL, 79, NULL, NULL, NULL, NULL, NULL, '{"title":"Switch the model"}', '{"headline":"An agent wants to change how OpenClaw is set up","effect":"changes","actor":"An agent","tool":"system","fields":[{"label":"Title","value":"Switch the model"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (80, '8a2de5d7-b427-4545-a348-a162eb2b5f8c', 'P-7AGBV295', 'default', 'exec', 'exec', 'main', NULL, NULL, NULL, NULL, 'local', '8a2de5d7-b427-4545-a348-a162eb2b5f8c', 'reSjUsZUrgiLPAJKNUwgv0d2vydAIdGg', 'confirm', 1, NULL, NULL, NULL, NULL, 'NBWIvDT9ZIVkvQuhWff2MrG3xDxnne3V', 'reSjUsZUrgiLPAJKNUwgv0d2vydAIdGg', 1799081841873, 1799082441873, NULL, 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"command":"echo hello","agentId":"main"}', '{"headline":"main wants to run a command on this computer","effect":"runs","actor":"main","tool":"exec","command":"echo hello","fields":[],"moreFields":[{"label":"Agent ID","value":"main"}],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this command in this folder","scopes":[],"confirm":false}}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (40, '01a2e1a2-4d04-7390-8d04-1c0b70aaaf4f', 'P-G7TVH3AD', 'default', 'tool', 'deploy', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'gGLxml4MyAliKwuqBk3OCTdIaAG8OZN_', 'confirm', 1, '1Z4hKYGdi2rCQxzVYLU7uVg1vuDONFOf', NULL, NULL, 300000, NULL, NULL, 1799081839876, 1799083639876, 'blue', 'allow_once', 1799081839879, 'person', 'on call', NULL, NULL, 41, 1799082139879, '7fhsNRaFsqm80RohYJ4nJzB1Y0X1c_i-', 1799081839882, '{"outcome":"succeeded","resultId":"7","summary":"Done","at":1799081839885}', NULL, '{"outcome":"succeeded"}', '{"headline":"Ops wants to deploy","effect":"runs","actor":"Ops","tool":"deploy","fields":[{"label":"Outcome","value":"succeeded"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/outcome","digest":"07MNxwGPK5b970dtKJ0OkWu3xrU5PHdY"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/outcome","label":"Outcome"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (44, '01a2e1a2-4d0f-70ee-b45e-4708650a06c5', 'P-ZB9SYWT9', 'default', 'tool', 'deploy', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, '-023Avx9-GoEex_4NtwEHQtcAi7Ssdsg', 'confirm', 1, '9te1Np-G0hPkJT3Uvfs5LFBSp4nqFvSa', NULL, NULL, 300000, NULL, NULL, 1799081839888, 1799083639888, 'blue', 'allow_once', 1799081839890, 'person', 'on call', NULL, NULL, 45, 1799082139890, '7fhsNRaFsqm80RohYJ4nJzB1Y0X1c_i-', 1799081839893, '{"outcome":"failed","resultId":"7","summary":"Done","at":1799081839896}', NULL, '{"outcome":"failed"}', '{"headline":"Ops wants to deploy","effect":"runs","actor":"Ops","tool":"deploy","fields":[{"label":"Outcome","value":"failed"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/outcome","digest":"8vntiv9fAwkO-BlQL3grl6mi0MWZ8U2N"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/outcome","label":"Outcome"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (48, '01a2e1a2-4d18-7376-9a72-74d898cc979a', 'P-EERRCPA5', 'default', 'notice', 'tool.failed', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'sBZUVQLayxg4-WgqZLxqtTVrhRqrt6cx', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799081839896, NULL, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"tool":"deploy","summary":"Done","approval":"P-ZB9SYWT9"}', '{"headline":"Ops reports that an allowed action failed","effect":"reads","actor":"Ops","tool":"tool.failed","fields":[{"label":"Tool","value":"deploy"},{"label":"Summary","value":"Done"},{"label":"Approval","value":"P-ZB9SYWT9"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (49, '01a2e1a2-4d1b-7633-b3a8-92205cb88a39', 'P-27MG04P4', 'default', 'tool', 'deploy', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'GMYR_K6ft4u2zYY1DzSIZRuCzp2K4qcG', 'confirm', 1, '7Fh_TShGUNr-fxI2B4aUbOpiCid8tL3Z', NULL, NULL, 300000, NULL, NULL, 1799081839900, 1799083639900, 'blue', 'allow_once', 1799081839902, 'person', 'on call', NULL, NULL, 50, 1799082139902, '7fhsNRaFsqm80RohYJ4nJzB1Y0X1c_i-', NULL, '{"outcome":"not_started","resultId":"7","summary":"Done","at":1799081839907}', NULL, '{"outcome":"not_started"}', '{"headline":"Ops wants to deploy","effect":"runs","actor":"Ops","tool":"deploy","fields":[{"label":"Outcome","value":"not_started"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/outcome","digest":"m73pJAfXssU5qsDVgj4mw2EUhcogMiN4"}]}', '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/outcome","label":"Outcome"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (53, '01a2e1a2-4d25-775d-966f-97f2521eb1ec', 'P-HB3EDY60', 'default', 'notice', 'task.stalled', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'j6xSDnwjxWaEqdPfaC7XDnV58w7JtI32', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799081839910, NULL, 'blue', 'deny', 1799081839913, 'person', 'on call', NULL, NULL, 54, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops reports that a task has stalled","effect":"reads","actor":"Ops","tool":"task.stalled","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (55, '01a2e1a2-4d2b-73b5-8abf-835e26db2b82', 'P-RWTXMTXY', 'default', 'tool', 'elsewhere', 'ops', NULL, NULL, NULL, NULL, NULL, NULL, 'wN0nLvrlgPM-cChXjTfIFtFDsDtcp47q', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799081839915, NULL, 'blue', 'deny', 1799081839915, 'person', 'on call', 'recorded', NULL, 55, NULL, NULL, NULL, NULL, NULL, '{}', '{"headline":"Ops wants to use the tool “Elsewhere”","effect":"changes","actor":"Ops","tool":"elsewhere","fields":[],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (56, '01a2e1a2-4d2e-710b-9048-6014111da5f5', 'P-CNPN899X', 'default', 'definition', 'definition:job', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'OwIZxNd4nL97Kh6Tx6XQkts4CRDtJ1pi', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799081839919, NULL, 'blue', 'allow_once', 1799081839923, 'person', 'on call', NULL, NULL, 58, NULL, NULL, NULL, NULL, 'Digest: Daily', '{"cron":"0 8 * * *","uses":["job"]}', '{"headline":"Ops wants to set up a new automation","effect":"changes","actor":"Ops","tool":"definition:job","fields":[{"label":"Definition","value":"job","format":"code"},{"label":"Cron","value":"0 8 * * *","format":"code","gloss":"At 08:00 every day"},{"label":"Uses","value":"job"}],"moreFields":[],"reason":"Digest: Daily","warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (59, '01a2e1a2-4d36-7292-90f2-4746a25893ef', 'P-809W2MDT', 'default', 'definition', 'definition:job', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, '1t5oPUL8fP7-ednt7kYTcerjtHhkHpmv', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799081839927, NULL, 'blue', 'allow_once', 1799081839930, 'person', 'on call', NULL, NULL, 61, NULL, NULL, NULL, NULL, 'Digest: Daily', '{"cron":"0 9 * * *","uses":["job"]}', '{"headline":"Ops wants to change an approved automation","effect":"changes","actor":"Ops","tool":"definition:job","fields":[{"label":"Definition","value":"job","format":"code"}],"moreFields":[{"label":"Cron","value":"0 9 * * *","format":"code","gloss":"At 09:00 every day"},{"label":"Uses","value":"job"}],"change":{"baseline":"approved","leaves":[{"label":"Cron","old":"0 8 * * * (At 08:00 every day)","new":"0 9 * * * (At 09:00 every day)"}],"unchanged":1},"reason":"Digest: Daily","warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (62, '01a2e1a2-4d3e-71c3-9537-e64b104165fe', 'P-3AX2WZHQ', 'default', 'definition', 'definition:gone', 'ops', NULL, NULL, NULL, '01a2e1a2-4c64-7054-a551-9a9da94d97bb', NULL, NULL, 'DslApUm-9g-_DjcgkesWL_V3I__gjko0', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799081839935, NULL, 'blue', 'cancelled', 1799081839937, NULL, NULL, 'withdrawn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', '{"headline":"Ops wants to set up a new automation","effect":"changes","actor":"Ops","tool":"definition:gone","fields":[{"label":"Definition","value":"gone","format":"code"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, 0);
INSERT INTO public.tools VALUES ('default', 'pay', 'Pays', 'ops', 'external', 0, '["No key"]', 'ops', '01a2e1a2-4c64-7054-a551-9a9da94d97bb');
INSERT INTO public.tools VALUES ('default', 'write_file', '', 'ops', 'destructive', 1, '[]', 'ops', '01a2e1a2-4c64-7054-a551-9a9da94d97bb');
INSERT INTO public.untrusted_runs VALUES ('dEQZvWtAMor53zZrxrFdQJRkg73OKpAy', 1799081839747);
INSERT INTO public.untrusted_runs VALUES ('u9Dxp2FQXfT-D-ICD1_xk61p0uaQ6GmE', 1799081839747);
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
