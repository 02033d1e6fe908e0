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
    cwd text,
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
INSERT INTO public._sqlx_migrations VALUES (1, 'initial', '2027-01-04 17:17:56.019044+00', true, '\x1f792d1d591b4a539e03c752d3c511e0771d59c302cb323a20cfc53d1f663302c5fbd370d23af7c87c6348df7180d618', 35281778);
INSERT INTO public._sqlx_migrations VALUES (2, 'offers and sizes', '2027-01-04 17:17:56.055142+00', true, '\xf58e131025ba9e10bb67302d967d1c3833b8ef9b915fb0570bbb857896998a5bd8e1807c226befacda3efbd807fd83ec', 6502257);
INSERT INTO public.agents VALUES ('default', 'main', NULL, NULL);
INSERT INTO public.agents VALUES ('default', 'ops', 'Ops', 'blue');
INSERT INTO public.definitions VALUES ('default', 'job', 'ops', '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', 'Digest', 'Daily', '["job"]', 59, 56, 1799083076492);
INSERT INTO public.deliveries VALUES ('NCI4r41F5ooHf-Dhf_EVETv7lJPmy8qD', 77, 1799083082178, NULL, 0, NULL, 1799083077178, 1799083077178, 0, 0);
INSERT INTO public.events VALUES (1, 'token.created', 1799083076088, 'default', 'broker', 'needsyou', NULL, 'configured-h4QpakBYCozEDszz', NULL, NULL, NULL, '{"id":"configured-h4QpakBYCozEDszz","tenantId":"default","name":"admin","role":"admin","agentId":null,"teamId":null,"createdAt":1799083076086,"expiresAt":null}');
INSERT INTO public.events VALUES (2, 'agent.changed', 1799083076101, 'default', 'gateway', 'local', NULL, 'main', 'main', NULL, NULL, '{"id":"main","name":null,"teamId":null}');
INSERT INTO public.events VALUES (3, 'token.created', 1799083076104, 'default', 'broker', 'needsyou', NULL, '01a2e1b5-2a06-77a2-a89c-bcc29f33c110', NULL, NULL, NULL, '{"id":"01a2e1b5-2a06-77a2-a89c-bcc29f33c110","tenantId":"default","name":"local agents","role":"agent","agentId":null,"teamId":null,"createdAt":1799083076102,"expiresAt":null}');
INSERT INTO public.events VALUES (4, 'token.created', 1799083076130, 'default', 'person', 'admin', NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, NULL, '{"id":"01a2e1b5-2a21-71eb-950e-e2a7d2023cd4","tenantId":"default","name":"ops","role":"agent","agentId":"ops","teamId":null,"createdAt":1799083076129,"expiresAt":1809083076128}');
INSERT INTO public.events VALUES (5, 'token.created', 1799083076136, 'default', 'person', 'admin', NULL, '01a2e1b5-2a27-7147-8b7d-7f6dc8b96af0', NULL, NULL, NULL, '{"id":"01a2e1b5-2a27-7147-8b7d-7f6dc8b96af0","tenantId":"default","name":"on call","role":"approver","agentId":null,"teamId":null,"createdAt":1799083076135,"expiresAt":null}');
INSERT INTO public.events VALUES (6, 'agent.changed', 1799083076145, 'default', 'person', 'admin', NULL, 'ops', 'ops', NULL, NULL, '{"id":"ops","name":"Ops","teamId":"red"}');
INSERT INTO public.events VALUES (7, 'policy.changed', 1799083076151, 'default', 'person', 'admin', NULL, 'default', NULL, NULL, NULL, '{"families":{},"confirmedFamilies":[],"tiers":{"nuke":"blocked"},"autoApproveBelowCents":100,"maxDailyAutoApprovals":10}');
INSERT INTO public.events VALUES (8, 'tool.changed', 1799083076159, 'default', 'agent', 'ops', NULL, 'pay', NULL, NULL, 'pay', '{"risk":"external","available":false}');
INSERT INTO public.events VALUES (9, 'approval.requested', 1799083076168, 'default', 'agent', 'ops', 9, '01a2e1b5-2a47-72b9-ad8c-a1ce2c58dcde', 'ops', 'red', 'send_email', NULL);
INSERT INTO public.events VALUES (10, 'approval.requested', 1799083076178, 'default', 'agent', 'ops', 10, '01a2e1b5-2a51-7275-b42e-efe4f169c7b9', 'ops', 'red', 'send_email', NULL);
INSERT INTO public.events VALUES (11, 'agent.changed', 1799083076183, 'default', 'person', 'admin', NULL, 'ops', 'ops', NULL, NULL, '{"id":"ops","name":"Ops","teamId":"blue"}');
INSERT INTO public.events VALUES (12, 'approval.moved', 1799083076183, 'default', 'person', 'admin', 9, '01a2e1b5-2a47-72b9-ad8c-a1ce2c58dcde', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (13, 'approval.moved', 1799083076183, 'default', 'person', 'admin', 10, '01a2e1b5-2a51-7275-b42e-efe4f169c7b9', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (14, 'approval.requested', 1799083076231, 'default', 'agent', 'ops', 14, '01a2e1b5-2a86-74ef-8e3e-160359ae741f', 'ops', 'blue', 'write_file', NULL);
INSERT INTO public.events VALUES (15, 'tool.changed', 1799083076240, 'default', 'agent', 'ops', NULL, 'write_file', NULL, NULL, 'write_file', '{"risk":"destructive","available":true}');
INSERT INTO public.events VALUES (16, 'approval.revised', 1799083076240, 'default', 'broker', 'needsyou', 14, '01a2e1b5-2a86-74ef-8e3e-160359ae741f', 'ops', 'blue', 'write_file', NULL);
INSERT INTO public.events VALUES (17, 'approval.requested', 1799083076249, 'default', 'agent', 'ops', 17, '01a2e1b5-2a98-73b0-9269-08cdb0b03b04', 'ops', 'blue', 'restart', NULL);
INSERT INTO public.events VALUES (18, 'approval.resolved', 1799083076255, 'default', 'person', 'on call', 17, '01a2e1b5-2a98-73b0-9269-08cdb0b03b04', 'ops', 'blue', 'restart', NULL);
INSERT INTO public.events VALUES (19, 'rule.created', 1799083076255, 'default', 'person', 'on call', NULL, '01a2e1b5-2aa0-71d2-9e96-dcef1a183f58', 'ops', NULL, 'restart', '{"scope":"agent","approvalId":"01a2e1b5-2a98-73b0-9269-08cdb0b03b04"}');
INSERT INTO public.events VALUES (20, 'approval.requested', 1799083076265, 'default', 'agent', 'ops', 20, '01a2e1b5-2aa8-73b1-a5bf-781751c89ffd', 'ops', 'blue', 'search', NULL);
INSERT INTO public.events VALUES (21, 'approval.resolved', 1799083076271, 'default', 'person', 'on call', 20, '01a2e1b5-2aa8-73b1-a5bf-781751c89ffd', 'ops', 'blue', 'search', NULL);
INSERT INTO public.events VALUES (22, 'rule.created', 1799083076271, 'default', 'person', 'on call', NULL, '01a2e1b5-2aaf-77a3-8466-f96d7be6ca5c', 'ops', NULL, 'search', '{"scope":"agent","approvalId":"01a2e1b5-2aa8-73b1-a5bf-781751c89ffd"}');
INSERT INTO public.events VALUES (23, 'approval.requested', 1799083076279, 'default', 'agent', 'ops', 23, '01a2e1b5-2ab6-73bb-9321-3b5f6a7aeffb', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (24, 'approval.resolved', 1799083076285, 'default', 'person', 'on call', 23, '01a2e1b5-2ab6-73bb-9321-3b5f6a7aeffb', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (25, 'approval.requested', 1799083076291, 'default', 'agent', 'ops', 25, '01a2e1b5-2ac2-76d5-8b05-2c78a144b009', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (26, 'approval.resolved', 1799083076298, 'default', 'broker', 'needsyou', 25, '01a2e1b5-2ac2-76d5-8b05-2c78a144b009', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (27, 'approval.requested', 1799083076307, 'default', 'agent', 'ops', 27, '01a2e1b5-2ad2-711f-b31a-f906627d7945', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (28, 'approval.resolved', 1799083076312, 'default', 'agent', 'ops', 27, '01a2e1b5-2ad2-711f-b31a-f906627d7945', 'ops', 'blue', 'send_email', NULL);
INSERT INTO public.events VALUES (29, 'approval.resolved', 1799083076317, 'default', 'policy', 'tenant tier nuke', 29, '01a2e1b5-2adc-7086-a0c2-61a27a344d1b', 'ops', 'blue', 'nuke', NULL);
INSERT INTO public.events VALUES (30, 'approval.resolved', 1799083076322, 'default', 'policy', 'entry read', 30, '01a2e1b5-2ae2-75a8-938b-02a87c631667', 'ops', 'blue', 'read', NULL);
INSERT INTO public.events VALUES (31, 'approval.resolved', 1799083076332, 'default', 'policy', 'amount under 100 cents', 31, '01a2e1b5-2aeb-73f8-b82c-f0c4f2afa109', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (32, 'approval.requested', 1799083076340, 'default', 'agent', 'ops', 32, '01a2e1b5-2af4-729c-a8ea-b052046be855', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (33, 'approval.resolved', 1799083076346, 'default', 'person', 'on call', 32, '01a2e1b5-2af4-729c-a8ea-b052046be855', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (34, 'rule.created', 1799083076346, 'default', 'person', 'on call', NULL, '01a2e1b5-2afa-74b5-acc8-27041cbd4d51', 'ops', NULL, 'pay', '{"scope":"agent","approvalId":"01a2e1b5-2af4-729c-a8ea-b052046be855"}');
INSERT INTO public.events VALUES (35, 'approval.resolved', 1799083076353, 'default', 'rule', '01a2e1b5-2afa-74b5-acc8-27041cbd4d51', 35, '01a2e1b5-2b00-7111-a17e-8a8fb1b430fa', 'ops', 'blue', 'pay', NULL);
INSERT INTO public.events VALUES (36, 'approval.requested', 1799083076361, 'default', 'agent', 'ops', 36, '01a2e1b5-2b08-76d3-a97f-fb2112ee7d4a', 'ops', 'blue', 'delegate:code', NULL);
INSERT INTO public.events VALUES (37, 'approval.resolved', 1799083076367, 'default', 'person', 'on call', 36, '01a2e1b5-2b08-76d3-a97f-fb2112ee7d4a', 'ops', 'blue', 'delegate:code', NULL);
INSERT INTO public.events VALUES (38, 'rule.created', 1799083076367, 'default', 'person', 'on call', NULL, '01a2e1b5-2b0f-76a7-992f-6c72769af1a4', 'ops', NULL, 'delegate:code', '{"scope":"agent","approvalId":"01a2e1b5-2b08-76d3-a97f-fb2112ee7d4a"}');
INSERT INTO public.events VALUES (39, 'rule.revoked', 1799083076379, 'default', 'person', 'on call', NULL, '01a2e1b5-2b0f-76a7-992f-6c72769af1a4', 'ops', NULL, 'delegate:code', '{"scope":"agent","approvalId":"01a2e1b5-2b08-76d3-a97f-fb2112ee7d4a"}');
INSERT INTO public.events VALUES (40, 'approval.requested', 1799083076385, 'default', 'agent', 'ops', 40, '01a2e1b5-2b20-738f-911e-d37c70127f32', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (41, 'approval.resolved', 1799083076391, 'default', 'person', 'on call', 40, '01a2e1b5-2b20-738f-911e-d37c70127f32', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (42, 'approval.claimed', 1799083076396, 'default', 'agent', 'ops', 40, '01a2e1b5-2b20-738f-911e-d37c70127f32', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (43, 'approval.reported', 1799083076402, 'default', 'agent', 'ops', 40, '01a2e1b5-2b20-738f-911e-d37c70127f32', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (44, 'approval.requested', 1799083076407, 'default', 'agent', 'ops', 44, '01a2e1b5-2b37-75cf-9d14-541a29e93f36', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (45, 'approval.resolved', 1799083076413, 'default', 'person', 'on call', 44, '01a2e1b5-2b37-75cf-9d14-541a29e93f36', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (46, 'approval.claimed', 1799083076418, 'default', 'agent', 'ops', 44, '01a2e1b5-2b37-75cf-9d14-541a29e93f36', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (47, 'approval.reported', 1799083076423, 'default', 'agent', 'ops', 44, '01a2e1b5-2b37-75cf-9d14-541a29e93f36', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (48, 'approval.requested', 1799083076423, 'default', 'broker', 'needsyou', 48, '01a2e1b5-2b47-7141-b7f0-c8299850f9f7', 'ops', 'blue', 'tool.failed', NULL);
INSERT INTO public.events VALUES (49, 'approval.requested', 1799083076431, 'default', 'agent', 'ops', 49, '01a2e1b5-2b4e-75c7-b351-04a5aecb1311', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (50, 'approval.resolved', 1799083076438, 'default', 'person', 'on call', 49, '01a2e1b5-2b4e-75c7-b351-04a5aecb1311', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (51, 'approval.claimed', 1799083076443, 'default', 'agent', 'ops', 49, '01a2e1b5-2b4e-75c7-b351-04a5aecb1311', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (52, 'approval.reported', 1799083076448, 'default', 'agent', 'ops', 49, '01a2e1b5-2b4e-75c7-b351-04a5aecb1311', 'ops', 'blue', 'deploy', NULL);
INSERT INTO public.events VALUES (53, 'approval.requested', 1799083076454, 'default', 'agent', 'ops', 53, '01a2e1b5-2b65-7168-a07b-71e72a9f4def', 'ops', 'blue', 'task.stalled', NULL);
INSERT INTO public.events VALUES (54, 'approval.resolved', 1799083076459, 'default', 'person', 'on call', 53, '01a2e1b5-2b65-7168-a07b-71e72a9f4def', 'ops', 'blue', 'task.stalled', NULL);
INSERT INTO public.events VALUES (55, 'approval.recorded', 1799083076464, 'default', 'person', 'on call', 55, '01a2e1b5-2b6f-703c-91c7-8272fef50060', 'ops', 'blue', 'elsewhere', NULL);
INSERT INTO public.events VALUES (56, 'approval.requested', 1799083076471, 'default', 'agent', 'ops', 56, '01a2e1b5-2b76-70a6-bdfe-eb84dbfc8a16', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (57, 'definition.saved', 1799083076471, 'default', 'agent', 'ops', NULL, 'job', 'ops', NULL, 'definition:job', NULL);
INSERT INTO public.events VALUES (58, 'approval.resolved', 1799083076479, 'default', 'person', 'on call', 56, '01a2e1b5-2b76-70a6-bdfe-eb84dbfc8a16', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (59, 'approval.requested', 1799083076492, 'default', 'agent', 'ops', 59, '01a2e1b5-2b8a-7127-95da-2bcb4d4d6f8e', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (60, 'definition.saved', 1799083076492, 'default', 'agent', 'ops', NULL, 'job', 'ops', NULL, 'definition:job', NULL);
INSERT INTO public.events VALUES (61, 'approval.resolved', 1799083076499, 'default', 'person', 'on call', 59, '01a2e1b5-2b8a-7127-95da-2bcb4d4d6f8e', 'ops', 'blue', 'definition:job', NULL);
INSERT INTO public.events VALUES (62, 'approval.requested', 1799083076504, 'default', 'agent', 'ops', 62, '01a2e1b5-2b97-704f-97de-5b577b9a200c', 'ops', 'blue', 'definition:gone', NULL);
INSERT INTO public.events VALUES (63, 'definition.saved', 1799083076504, 'default', 'agent', 'ops', NULL, 'gone', 'ops', NULL, 'definition:gone', NULL);
INSERT INTO public.events VALUES (64, 'approval.resolved', 1799083076509, 'default', 'agent', 'ops', 62, '01a2e1b5-2b97-704f-97de-5b577b9a200c', 'ops', 'blue', 'definition:gone', NULL);
INSERT INTO public.events VALUES (65, 'definition.deleted', 1799083076509, 'default', 'agent', 'ops', NULL, 'gone', 'ops', NULL, 'definition:gone', NULL);
INSERT INTO public.events VALUES (66, 'token.created', 1799083076514, 'acme', 'person', 'admin', NULL, '01a2e1b5-2ba1-724d-94f3-4dc1b44d7209', NULL, NULL, NULL, '{"id":"01a2e1b5-2ba1-724d-94f3-4dc1b44d7209","tenantId":"acme","name":"acme","role":"approver","agentId":null,"teamId":"red","createdAt":1799083076513,"expiresAt":null}');
INSERT INTO public.events VALUES (67, 'token.rotated', 1799083076519, 'acme', 'person', 'admin', NULL, '01a2e1b5-2ba1-724d-94f3-4dc1b44d7209', NULL, NULL, NULL, '{"id":"01a2e1b5-2ba1-724d-94f3-4dc1b44d7209","tenantId":"acme","name":"acme","role":"approver","agentId":null,"teamId":"red","createdAt":1799083076513,"expiresAt":null}');
INSERT INTO public.events VALUES (68, 'token.created', 1799083076526, 'default', 'person', 'admin', NULL, '01a2e1b5-2bad-7150-8b40-970a628bd06e', NULL, NULL, NULL, '{"id":"01a2e1b5-2bad-7150-8b40-970a628bd06e","tenantId":"default","name":"left","role":"admin","agentId":null,"teamId":null,"createdAt":1799083076525,"expiresAt":null}');
INSERT INTO public.events VALUES (69, 'session.started', 1799083076537, 'default', 'person', 'left', NULL, 'pMXIeX9YkJ_5', NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES (70, 'session.ended', 1799083076544, 'default', 'person', 'left', NULL, 'pMXIeX9YkJ_5', NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES (71, 'token.revoked', 1799083076549, 'default', 'person', 'admin', NULL, '01a2e1b5-2bad-7150-8b40-970a628bd06e', NULL, NULL, NULL, '{"id":"01a2e1b5-2bad-7150-8b40-970a628bd06e","tenantId":"default","name":"left","role":"admin","agentId":null,"teamId":null,"createdAt":1799083076525,"expiresAt":null}');
INSERT INTO public.events VALUES (72, 'session.started', 1799083076564, 'default', 'person', 'on call', NULL, 'qLEjavFdCuRb', NULL, NULL, NULL, NULL);
INSERT INTO public.events VALUES (73, 'approval.requested', 1799083076571, 'default', 'gateway', 'local', 73, 'a83449d0-41c7-42b9-8ec2-6f647f5bcfc8', 'main', NULL, 'exec', NULL);
INSERT INTO public.events VALUES (74, 'approval.resolved', 1799083076612, 'default', 'person', 'on call', 73, 'a83449d0-41c7-42b9-8ec2-6f647f5bcfc8', 'main', NULL, 'exec', NULL);
INSERT INTO public.events VALUES (75, 'approval.requested', 1799083076619, 'default', 'gateway', 'local', 75, '83c9539e-4db0-4bb0-918a-7d67aee362f8', NULL, NULL, 'plugin', NULL);
INSERT INTO public.events VALUES (76, 'approval.requested', 1799083076652, 'default', 'gateway', 'local', 76, '2b2b86d0-0f06-44e3-9303-6a73951e9c66', NULL, NULL, 'system', NULL);
INSERT INTO public.events VALUES (77, 'approval.resolved', 1799083076657, 'default', 'gateway', 'another client', 75, '83c9539e-4db0-4bb0-918a-7d67aee362f8', NULL, NULL, 'plugin', NULL);
INSERT INTO public.events VALUES (78, 'approval.resolved', 1799083078452, 'default', 'broker', 'needsyou', 76, '2b2b86d0-0f06-44e3-9303-6a73951e9c66', NULL, NULL, 'system', NULL);
INSERT INTO public.events VALUES (79, 'approval.corrected', 1799083078461, 'default', 'gateway', 'another client', 76, '2b2b86d0-0f06-44e3-9303-6a73951e9c66', NULL, NULL, 'system', NULL);
INSERT INTO public.events VALUES (80, 'approval.requested', 1799083078500, 'default', 'gateway', 'local', 80, 'c011f0d8-3ddb-4980-afa8-95eed3e5f8a1', 'main', NULL, 'exec', NULL);
INSERT INTO public.gateway_cursors VALUES ('default', 'local', 1798996736109);
INSERT INTO public.large_requests VALUES (14, '\x28b52ffd6416fae50500e24c251d6049db06682d66dbe1961d6bdf6b2de7760131a6a7c86f0aa480682460cb411a0f57009682b8af1eaaf85610f775acaec2e4560ca462c3add8825c4d26a0377b59c096a7c1e7f746836274fbcae62d24a855f83d111226dc8e3412fc9ef200d315e2be8c948a0cb25525bf27e6be7d1df877c57df0f695c722727eef9308e5ed99141934d9aa12c36d562f26bfe76a3230912b01090000bd58cf36a8f5ccbd23ec197a773d2358a6675ea8e75736e72a9acf0ac2845d75069f42aa82', NULL);
INSERT INTO public.relayed_answers VALUES (80, '98f4d5b80cceb4bed5031318e3036c5e62cef7faf5ae0a9a27137f447abff147', 'deny', 'on call', 'On its way');
INSERT INTO public.rules VALUES ('01a2e1b5-2aa0-71d2-9e96-dcef1a183f58', 'default', 'owBDKRPiaGhOap2ot5p1SnLz9BBUI9C1', 'agent', 'restart', '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', 'ops', NULL, 'confirm', NULL, '01a2e1b5-2a98-73b0-9269-08cdb0b03b04', 1799083076255, 1801675076255, '[{"label":"Env","value":"test","format":"code"},{"label":"Folder","value":"/srv","format":"code"}]', '01a2e1b5-2a27-7147-8b7d-7f6dc8b96af0', 0, '{"same":{"pins":{"arguments":[{"pointer":"/env","digest":"TTEODSud7x0iI2qIDtYiIMWxujBTw4Tm"},{"pointer":"/host","digest":"19Z8f6wK2QC3qnYMVe7DQx-REBnmLaiS"}],"folder":"vqGI7b-7gpQyniKsd80Vmh2FYcQcSseH"},"varied":["/host"]}}');
INSERT INTO public.rules VALUES ('01a2e1b5-2aaf-77a3-8466-f96d7be6ca5c', 'default', 'QnYOGB1x7yoKB5oOwxM_T1KHKFk42KkR', 'agent', 'search', '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', 'ops', NULL, 'confirm', NULL, '01a2e1b5-2aa8-73b1-a5bf-781751c89ffd', 1799083076271, 1801675076271, '[]', '01a2e1b5-2a27-7147-8b7d-7f6dc8b96af0', 0, '{"tool":{"server":null}}');
INSERT INTO public.rules VALUES ('01a2e1b5-2afa-74b5-acc8-27041cbd4d51', 'default', 'zwRNHx8HIHAUgikHjht89-ZQg6V0d4wP', 'agent', 'pay', '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', 'ops', NULL, 'confirm', NULL, '01a2e1b5-2af4-729c-a8ea-b052046be855', 1799083076346, 1801675076346, '[{"label":"Account","value":"rent","format":"code"},{"label":"Up to","value":"50.00","format":"code"}]', '01a2e1b5-2a27-7147-8b7d-7f6dc8b96af0', 1, '{"same":{"pins":{"arguments":[{"pointer":"/account","digest":"CAjejkPYY-3_Dkf9KN9Pgl656JRI3u7w","byOperator":true},{"pointer":"/total","digest":"SVaSqUSvWVzY_RTqRINoWKfpxmmpGo9H","limit":{"amount":"5000","shown":"50.00"},"byOperator":true}],"free":["unnamed"],"hasAmount":true},"varied":[]}}');
INSERT INTO public.sessions VALUES ('RjqZu566SUcW93fu0wcOpAOzsF8MTDINXwpUPiKh0pQ', '01a2e1b5-2a27-7147-8b7d-7f6dc8b96af0', 1, 1799083676555, NULL);
INSERT INTO public.sessions VALUES ('qLEjavFdCuRbe9qQGYByLe5wWZyFaaNsBuu8FI9kZcI', '01a2e1b5-2a27-7147-8b7d-7f6dc8b96af0', 0, 1801675076564, NULL);
INSERT INTO public.settings VALUES ('key', '0n2ud4Mw5bxAutJRAAyIEyJeOhdqOtIK_X1eOofFRb8');
INSERT INTO public.small_amounts VALUES ('default', 20822, 1);
INSERT INTO public.tenant_policies VALUES ('default', '{"families":{},"confirmedFamilies":[],"tiers":{"nuke":"blocked"},"autoApproveBelowCents":100,"maxDailyAutoApprovals":10}');
INSERT INTO public.tokens VALUES ('configured-h4QpakBYCozEDszz', 'default', 'admin', 'admin', NULL, NULL, 1799083076086, NULL, NULL, NULL);
INSERT INTO public.tokens VALUES ('01a2e1b5-2a06-77a2-a89c-bcc29f33c110', 'default', 'local agents', 'agent', NULL, NULL, 1799083076102, NULL, 'F1EyxAZFj--u4sXYx1BsL83Q3y1M0vcN_3rM4qwZAjI', NULL);
INSERT INTO public.tokens VALUES ('01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', 'default', 'ops', 'agent', 'ops', NULL, 1799083076129, 1809083076128, 'vp9tJaX8UiWqt8AlvtAHtFeO1tg0ZDzwGUegc-XwM28', NULL);
INSERT INTO public.tokens VALUES ('01a2e1b5-2a27-7147-8b7d-7f6dc8b96af0', 'default', 'on call', 'approver', NULL, NULL, 1799083076135, NULL, 'SgjeBZMc5_7FE-qg9-Y2mGN65XWFM6N9R4B6TQmb-LE', NULL);
INSERT INTO public.tokens VALUES ('01a2e1b5-2ba1-724d-94f3-4dc1b44d7209', 'acme', 'acme', 'approver', NULL, 'red', 1799083076513, NULL, '7FJDBU7LZwd_1enn8qdNVQkJVUNcAwKoBv61qgjI-9Q', NULL);
INSERT INTO public.tokens VALUES ('01a2e1b5-2bad-7150-8b40-970a628bd06e', 'default', 'left', 'admin', NULL, NULL, 1799083076525, NULL, 'bfTJk-qs5lRZvU_WA56nNLLFHdYbfZtbtDVso1WUB9E', 1799083076549);
INSERT INTO public.tool_call_approvals VALUES (9, '01a2e1b5-2a47-72b9-ad8c-a1ce2c58dcde', 'P-ZPZ92MFR', 'default', 'tool', 'send_email', 'ops', 'books', 't1', 'r1', '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'MSN4DOTeNgjQLaYy5sid5ZZlEV8qRfHG', 'confirm', 1, 'I-Wk-8ieF-9QR9FZCLWlgdApOMFvyjnL', NULL, NULL, 300000, 'HiEIrUVXgkUGXx2gLJQOfNQcCb2MsELy', 'Stk8mZz5KM7n5NOMbXDcLowsegsh4T6c', 1799083076168, 1799084876168, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, 'It is due', '{"to":"zoë@example.com","password":"⟨masked⟩"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"zoë@example.com"},{"label":"Password","value":"⟨masked⟩"}],"moreFields":[],"change":{"baseline":"agent","leaves":[{"label":"To","old":"nobody","new":"zoë@example.com"},{"label":"Password","old":null,"new":"⟨masked⟩"}],"unchanged":0},"reason":"It is due","warnings":[],"origin":[{"label":"Project","value":"books"},{"label":"Task","value":"t1"},{"label":"Run","value":"r1"}],"always":{"state":"offered","label":"Always allow this same call in this project, for 30 days","scopes":["agent","project","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/password","digest":"GdeOc4N2PoWcuUay6hnBWNlM8MIr2eiA"},{"pointer":"/to","digest":"KkDsJoE-orR9nHPRLmQIeNN0xk_LM6d9"}]}', NULL, '[{"id":"same","label":"Always allow this same call in this project, for 30 days","confirm":false,"vary":[{"pointer":"/password","label":"Password"},{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments in this project, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (10, '01a2e1b5-2a51-7275-b42e-efe4f169c7b9', 'P-KFV0P2VQ', 'default', 'tool', 'send_email', 'ops', NULL, NULL, 'browsed', '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'K5-B-oWn7Z9kvkKg2O3vgkEzumjCwSPH', 'confirm', 0, NULL, NULL, NULL, 300000, NULL, NULL, 1799083076178, 1799084876178, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[{"label":"Run","value":"browsed"}],"always":{"state":"withheld","why":"Always is not offered: this run has read untrusted content."}}', '{"arguments":[{"pointer":"/to","digest":"RLjSfxPZHJCx9pLH927QPTpeLeJiooCc"}]}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (25, '01a2e1b5-2ac2-76d5-8b05-2c78a144b009', 'P-W4V2STF8', 'default', 'tool', 'send_email', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'K5-B-oWn7Z9kvkKg2O3vgkEzumjCwSPH', 'confirm', 1, 'j0N2AWqzLg0qsHJrpXK2ja0cIaeZuHXk', NULL, NULL, 300000, NULL, NULL, 1799083076291, 1799083076292, 'blue', 'expired', 1799083076292, NULL, NULL, 'timeout', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/to","digest":"RLjSfxPZHJCx9pLH927QPTpeLeJiooCc"}]}', NULL, '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (27, '01a2e1b5-2ad2-711f-b31a-f906627d7945', 'P-3PJJ0Q76', 'default', 'tool', 'send_email', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'K5-B-oWn7Z9kvkKg2O3vgkEzumjCwSPH', 'confirm', 1, 'j0N2AWqzLg0qsHJrpXK2ja0cIaeZuHXk', NULL, NULL, 300000, NULL, NULL, 1799083076307, 1799084876307, 'blue', 'cancelled', 1799083076312, NULL, NULL, 'withdrawn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/to","digest":"RLjSfxPZHJCx9pLH927QPTpeLeJiooCc"}]}', NULL, '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (29, '01a2e1b5-2adc-7086-a0c2-61a27a344d1b', 'P-B8A17KZ4', 'default', 'tool', 'nuke', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'LomnoGSukhnffPVdzTDRdJswPKsw79Of', 'blocked', 0, NULL, NULL, NULL, 300000, NULL, NULL, 1799083076317, 1799084876317, 'blue', 'blocked', 1799083076317, 'policy', 'tenant tier nuke', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to use the tool “Nuke”","effect":"changes","actor":"Ops","tool":"nuke","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (30, '01a2e1b5-2ae2-75a8-938b-02a87c631667', 'P-Z15RV2B3', 'default', 'tool', 'read', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, '_fw2ljKqWkpe6G3gQ0Sbz-whkntqDVur', 'allow', 0, NULL, NULL, NULL, 300000, NULL, NULL, 1799083076322, 1799084876322, 'blue', 'allow_once', 1799083076322, 'policy', 'entry read', NULL, NULL, 30, 1799083376322, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to read a file","effect":"reads","actor":"Ops","tool":"read","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (31, '01a2e1b5-2aeb-73f8-b82c-f0c4f2afa109', 'P-JT1GEGQ2', 'default', 'tool', 'pay', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'IDRvM8AHEAbshFr06PSX3AGD_XEpgWj7', 'confirm', 0, 'zwRNHx8HIHAUgikHjht89-ZQg6V0d4wP', NULL, NULL, 300000, NULL, NULL, 1799083076332, 1799084876332, 'blue', 'allow_once', 1799083076332, 'policy', 'amount under 100 cents', NULL, NULL, 31, 1799083376332, NULL, NULL, NULL, NULL, '{"account":"rent","total":99}', '{"headline":"Ops wants to pay","effect":"sends","actor":"Ops","tool":"pay","fields":[{"label":"Account","value":"rent"},{"label":"Total","value":"99"}],"moreFields":[],"warnings":[],"origin":[]}', '{"arguments":[{"pointer":"/account","digest":"CAjejkPYY-3_Dkf9KN9Pgl656JRI3u7w","byOperator":true},{"pointer":"/total","digest":"SwlBdyjJpBjE3QZ_WQ3BaK4D2LnvyB6i","limit":{"amount":"99","shown":"0.99"},"byOperator":true}],"free":["unnamed"],"hasAmount":true}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (14, '01a2e1b5-2a86-74ef-8e3e-160359ae741f', 'P-2K9Z3WBK', 'default', 'tool', 'write_file', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'tT6pfyETe8fr15buOrasdtc5ObFizca9', 'destructive', 1, 'ZzPDxITcuimWU9c3FD5l0X0ILc07bm4p', NULL, NULL, 300000, NULL, NULL, 1799083076231, 1799084876231, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"path":"/srv/notes","content":"A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA \u27e825,884 more characters⟩A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\n"}', '{"headline":"Ops wants to write a file","effect":"changes","actor":"Ops","tool":"write_file","fields":[{"label":"Path","value":"/srv/notes","format":"code"},{"label":"Content","value":"A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA ⟨25,884 more characters⟩A line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\nA line\n","format":"code"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this tool to make any change to this file, for 30 days","scopes":["agent","everywhere"],"confirm":true}}', '{"arguments":[{"pointer":"/path","digest":"W42CbZCX5QDG0alkJKO9IbcjONwtJbfc"}],"free":["change"]}', NULL, '[{"id":"same","label":"Always allow this tool to make any change to this file, for 30 days","confirm":true,"vary":[{"pointer":"/path","label":"Path"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 1);
INSERT INTO public.tool_call_approvals VALUES (17, '01a2e1b5-2a98-73b0-9269-08cdb0b03b04', 'P-XXX5Y7FG', 'default', 'tool', 'restart', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'SXFA8x1lKTytEE464N2DirQlXhCy3CZG', 'confirm', 1, 'Irwz_qp-WX3zY4bXaBWvzGOKnjeXG9Pq', NULL, NULL, 300000, NULL, NULL, 1799083076249, 1799084876249, 'blue', 'allow_always', 1799083076255, 'person', 'on call', NULL, NULL, 18, 1799083376255, NULL, NULL, NULL, NULL, '{"env":"test","host":"a"}', '{"headline":"Ops wants to restart","effect":"changes","actor":"Ops","tool":"restart","fields":[{"label":"Host","value":"a"},{"label":"Env","value":"test"}],"moreFields":[],"warnings":[],"origin":[{"label":"Folder","value":"/srv"}],"always":{"state":"offered","label":"Always allow this same call in this folder, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/env","digest":"TTEODSud7x0iI2qIDtYiIMWxujBTw4Tm"},{"pointer":"/host","digest":"19Z8f6wK2QC3qnYMVe7DQx-REBnmLaiS"}],"folder":"vqGI7b-7gpQyniKsd80Vmh2FYcQcSseH"}', '/srv', '[{"id":"same","label":"Always allow this same call in this folder, for 30 days","confirm":false,"vary":[{"pointer":"/env","label":"Env"},{"pointer":"/host","label":"Host"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (20, '01a2e1b5-2aa8-73b1-a5bf-781751c89ffd', 'P-S8GCRJKD', 'default', 'tool', 'search', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, '50JKpwNq5a7uP9XOot-9FwRTBPNrXgxx', 'confirm', 1, 'ys1N5yLHm4vn-u4BauOTkLULfhc8VLcK', NULL, NULL, 300000, NULL, NULL, 1799083076265, 1799084876265, 'blue', 'allow_always', 1799083076271, 'person', 'on call', NULL, NULL, 21, 1799083376271, NULL, NULL, NULL, NULL, '{"q":"a"}', '{"headline":"Ops wants to search","effect":"reads","actor":"Ops","tool":"search","fields":[{"label":"Query","value":"a"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, with any page of results, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/q","digest":"19Z8f6wK2QC3qnYMVe7DQx-REBnmLaiS"}],"free":["paging"]}', NULL, '[{"id":"same","label":"Always allow this same call, with any page of results, for 30 days","confirm":false,"vary":[{"pointer":"/q","label":"Query"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (23, '01a2e1b5-2ab6-73bb-9321-3b5f6a7aeffb', 'P-MK3KJXQA', 'default', 'tool', 'send_email', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'K5-B-oWn7Z9kvkKg2O3vgkEzumjCwSPH', 'confirm', 1, 'j0N2AWqzLg0qsHJrpXK2ja0cIaeZuHXk', NULL, NULL, 300000, NULL, NULL, 1799083076279, 1799084876279, 'blue', 'deny', 1799083076285, 'person', 'on call', NULL, 'Not
now', 24, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops wants to send an email as you","effect":"sends","actor":"Ops","tool":"send_email","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/to","digest":"RLjSfxPZHJCx9pLH927QPTpeLeJiooCc"}]}', NULL, '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/to","label":"To"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (32, '01a2e1b5-2af4-729c-a8ea-b052046be855', 'P-6JX81Z31', 'default', 'tool', 'pay', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'LEm-OME-NX_74XSaWUyDCfbQBrKFXDuY', 'confirm', 1, 'zwRNHx8HIHAUgikHjht89-ZQg6V0d4wP', NULL, NULL, 300000, NULL, NULL, 1799083076340, 1799084876340, 'blue', 'allow_always', 1799083076346, 'person', 'on call', NULL, NULL, 33, 1799083376346, NULL, NULL, NULL, NULL, '{"account":"rent","total":5000}', '{"headline":"Ops wants to pay","effect":"sends","actor":"Ops","tool":"pay","fields":[{"label":"Account","value":"rent"},{"label":"Total","value":"5000"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this tool with the same Account, up to 50.00 each time, whatever its other details, for 30 days","scopes":["agent","everywhere"],"confirm":true}}', '{"arguments":[{"pointer":"/account","digest":"CAjejkPYY-3_Dkf9KN9Pgl656JRI3u7w","byOperator":true},{"pointer":"/total","digest":"SVaSqUSvWVzY_RTqRINoWKfpxmmpGo9H","limit":{"amount":"5000","shown":"50.00"},"byOperator":true}],"free":["unnamed"],"hasAmount":true}', NULL, '[{"id":"same","label":"Always allow this tool with the same Account, up to 50.00 each time, whatever its other details, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (35, '01a2e1b5-2b00-7111-a17e-8a8fb1b430fa', 'P-1XGEWA6Y', 'default', 'tool', 'pay', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'Efh-mKj6NCXi_yoH1JG2ocCwh_ijUin6', 'confirm', 0, 'zwRNHx8HIHAUgikHjht89-ZQg6V0d4wP', NULL, NULL, 300000, NULL, NULL, 1799083076353, 1799084876353, 'blue', 'allow_once', 1799083076353, 'rule', '01a2e1b5-2afa-74b5-acc8-27041cbd4d51', NULL, NULL, 35, 1799083376353, NULL, NULL, NULL, NULL, '{"account":"rent","total":4000}', '{"headline":"Ops wants to pay","effect":"sends","actor":"Ops","tool":"pay","fields":[{"label":"Account","value":"rent"},{"label":"Total","value":"4000"}],"moreFields":[],"warnings":[],"origin":[]}', '{"arguments":[{"pointer":"/account","digest":"CAjejkPYY-3_Dkf9KN9Pgl656JRI3u7w","byOperator":true},{"pointer":"/total","digest":"8CvjaRsr8NC_ZmqyHnxYZ0tz09_Li7z0","limit":{"amount":"4000","shown":"40.00"},"byOperator":true}],"free":["unnamed"],"hasAmount":true}', NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (36, '01a2e1b5-2b08-76d3-a97f-fb2112ee7d4a', 'P-NPC6FRJX', 'default', 'delegation', 'delegate:code', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'zmZd9tdqg1lMikS8AickRCsjUa2BTK1k', 'confirm', 1, 'jbg_2Bir_lxbUW42V707HT6jthyTL1Uk', NULL, NULL, 300000, NULL, NULL, 1799083076361, 1799084876361, 'blue', 'allow_always', 1799083076367, 'person', 'on call', NULL, NULL, 37, 1799083376367, NULL, NULL, NULL, NULL, '{"target":"dev"}', '{"headline":"Ops wants to hand a task to another agent","effect":"changes","actor":"Ops","tool":"delegate:code","fields":[{"label":"Target","value":"dev"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/target","digest":"EjrLhnZGXtXzsAcfVtw1SROJAbLxUQqh"}]}', NULL, '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/target","label":"Target"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (73, 'a83449d0-41c7-42b9-8ec2-6f647f5bcfc8', 'P-HEEFZCDR', 'default', 'exec', 'exec', 'main', NULL, NULL, NULL, NULL, 'local', 'a83449d0-41c7-42b9-8ec2-6f647f5bcfc8', 'NBAGmWDUAlp0col7bDGT8LlB6pohB0fN', 'confirm', 1, NULL, NULL, NULL, NULL, '3vAo1HMEP_7Jaj2Ggt9X62Dvz47rlxjS', 'NBAGmWDUAlp0col7bDGT8LlB6pohB0fN', 1799083076567, 1799083676567, NULL, 'allow_always', 1799083076609, 'person', 'on call', NULL, NULL, 74, NULL, NULL, NULL, NULL, NULL, '{"command":"echo hello","agentId":"main"}', '{"headline":"main wants to run a command on this computer","effect":"runs","actor":"main","tool":"exec","command":"echo hello","fields":[],"moreFields":[{"label":"Agent ID","value":"main"}],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this command in this folder","scopes":[],"confirm":false}}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (75, '83c9539e-4db0-4bb0-918a-7d67aee362f8', 'P-S05Z695P', 'default', 'plugin', 'plugin', NULL, NULL, NULL, NULL, NULL, 'local', '83c9539e-4db0-4bb0-918a-7d67aee362f8', 'LndiaJQDRk_ANhfo5VGW2zqgPRwCZMfs', 'confirm', 1, NULL, NULL, NULL, NULL, 'ZYaiydYoWqowCnqzvCv2-zJ6ZDSg14rw', 'LndiaJQDRk_ANhfo5VGW2zqgPRwCZMfs', 1799083076616, 1799083676616, NULL, 'deny', 1799083076649, 'gateway', 'another client', NULL, NULL, 77, NULL, NULL, NULL, NULL, NULL, '{"title":"Call"}', '{"headline":"An agent wants to use a plugin","effect":"changes","actor":"An agent","tool":"plugin","fields":[{"label":"Title","value":"Call"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow, for as much and as long as the plugin decides","scopes":[],"confirm":false}}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (76, '2b2b86d0-0f06-44e3-9303-6a73951e9c66', 'P-CS1PSQHN', 'default', 'system', 'system', NULL, NULL, NULL, NULL, NULL, 'local', '2b2b86d0-0f06-44e3-9303-6a73951e9c66', 'kERcKCwr4mZAtOwPvuSpLm5g5v60Jru7', 'confirm', 0, NULL, NULL, NULL, NULL, 'i8HtRngGDdtQEEjrfhPL1LcTlWgfEdtO', 'kERcKCwr4mZAtOwPvuSpLm5g5v60Jru7', 1799083076649, 1799083076949, NULL, 'deny', 1799083078457, 'gateway', 'another client', NULL, NULL, 79, NULL, NULL, NULL, NULL, NULL, '{"title":"Switch the model"}', '{"headline":"An agent wants to change how OpenClaw is set up","effect":"changes","actor":"An agent","tool":"system","fields":[{"label":"Title","value":"Switch the model"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (80, 'c011f0d8-3ddb-4980-afa8-95eed3e5f8a1', 'P-VWGN7H1H', 'default', 'exec', 'exec', 'main', NULL, NULL, NULL, NULL, 'local', 'c011f0d8-3ddb-4980-afa8-95eed3e5f8a1', 'NBAGmWDUAlp0col7bDGT8LlB6pohB0fN', 'confirm', 1, NULL, NULL, NULL, NULL, '4jOYSKcvX_1ZqaqFkFkrmK2TEsLcbsVV', 'NBAGmWDUAlp0col7bDGT8LlB6pohB0fN', 1799083078496, 1799083678496, NULL, 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"command":"echo hello","agentId":"main"}', '{"headline":"main wants to run a command on this computer","effect":"runs","actor":"main","tool":"exec","command":"echo hello","fields":[],"moreFields":[{"label":"Agent ID","value":"main"}],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this command in this folder","scopes":[],"confirm":false}}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (40, '01a2e1b5-2b20-738f-911e-d37c70127f32', 'P-4SV4XJ2S', 'default', 'tool', 'deploy', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'q_HzcCnpZl2F0svwwIxv9uHRvm04H01R', 'confirm', 1, '4U6MalJRLOrDMyF7OQRWKUp8XKykcP8X', NULL, NULL, 300000, NULL, NULL, 1799083076385, 1799084876385, 'blue', 'allow_once', 1799083076391, 'person', 'on call', NULL, NULL, 41, 1799083376391, '0TD7_zWR_g--S1tzVZrm2Vq9PgyASkXu', 1799083076396, '{"outcome":"succeeded","resultId":"7","summary":"Done","at":1799083076402}', NULL, '{"outcome":"succeeded"}', '{"headline":"Ops wants to deploy","effect":"runs","actor":"Ops","tool":"deploy","fields":[{"label":"Outcome","value":"succeeded"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/outcome","digest":"rWA7prG52mbuOk-0aMPlXs2Zn3xNGjf1"}]}', NULL, '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/outcome","label":"Outcome"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (44, '01a2e1b5-2b37-75cf-9d14-541a29e93f36', 'P-KXA3BBJN', 'default', 'tool', 'deploy', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'pKp7esL2NPBAzjq4v9Rm_Ueypdz_VT1S', 'confirm', 1, '4MDyPawWkO9O4qny60ThWhYW0RGb7GQI', NULL, NULL, 300000, NULL, NULL, 1799083076407, 1799084876407, 'blue', 'allow_once', 1799083076413, 'person', 'on call', NULL, NULL, 45, 1799083376413, '0TD7_zWR_g--S1tzVZrm2Vq9PgyASkXu', 1799083076418, '{"outcome":"failed","resultId":"7","summary":"Done","at":1799083076423}', NULL, '{"outcome":"failed"}', '{"headline":"Ops wants to deploy","effect":"runs","actor":"Ops","tool":"deploy","fields":[{"label":"Outcome","value":"failed"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/outcome","digest":"hPDy-k4_DPLfab50QGrGw2R-ixsie01F"}]}', NULL, '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/outcome","label":"Outcome"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (48, '01a2e1b5-2b47-7141-b7f0-c8299850f9f7', 'P-30S1S52H', 'default', 'notice', 'tool.failed', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, '4APZkbhco5hIkuxZSErC6VL2A0dSZAVe', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799083076423, NULL, 'blue', 'pending', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{"tool":"deploy","summary":"Done","approval":"P-KXA3BBJN"}', '{"headline":"Ops reports that an allowed action failed","effect":"reads","actor":"Ops","tool":"tool.failed","fields":[{"label":"Tool","value":"deploy"},{"label":"Summary","value":"Done"},{"label":"Approval","value":"P-KXA3BBJN"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (49, '01a2e1b5-2b4e-75c7-b351-04a5aecb1311', 'P-PSMSCKEG', 'default', 'tool', 'deploy', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'fHdy6NAviNJhAxJaA_DOjeZWvmpN0twe', 'confirm', 1, 'rkHZRmOb_tuujlAL86cOA1eqiD54Dmtv', NULL, NULL, 300000, NULL, NULL, 1799083076431, 1799084876431, 'blue', 'allow_once', 1799083076438, 'person', 'on call', NULL, NULL, 50, 1799083376438, '0TD7_zWR_g--S1tzVZrm2Vq9PgyASkXu', NULL, '{"outcome":"not_started","resultId":"7","summary":"Done","at":1799083076448}', NULL, '{"outcome":"not_started"}', '{"headline":"Ops wants to deploy","effect":"runs","actor":"Ops","tool":"deploy","fields":[{"label":"Outcome","value":"not_started"}],"moreFields":[],"warnings":[],"origin":[],"always":{"state":"offered","label":"Always allow this same call, for 30 days","scopes":["agent","everywhere"],"confirm":false}}', '{"arguments":[{"pointer":"/outcome","digest":"TOe7ecxo8Kk3oQCs2n3QDL6n2YEzqHYI"}]}', NULL, '[{"id":"same","label":"Always allow this same call, for 30 days","confirm":false,"vary":[{"pointer":"/outcome","label":"Outcome"}]},{"id":"tool","label":"Always allow this tool with any arguments, for 30 days","confirm":true,"vary":[]}]', 0);
INSERT INTO public.tool_call_approvals VALUES (53, '01a2e1b5-2b65-7168-a07b-71e72a9f4def', 'P-5X3QTCYC', 'default', 'notice', 'task.stalled', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'Em3G4_YbJVRBZJuFab112vWD3a-4TVEf', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799083076454, NULL, 'blue', 'deny', 1799083076459, 'person', 'on call', NULL, NULL, 54, NULL, NULL, NULL, NULL, NULL, '{"to":"pat@example.com"}', '{"headline":"Ops reports that a task has stalled","effect":"reads","actor":"Ops","tool":"task.stalled","fields":[{"label":"To","value":"pat@example.com"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (55, '01a2e1b5-2b6f-703c-91c7-8272fef50060', 'P-DEV719PA', 'default', 'tool', 'elsewhere', 'ops', NULL, NULL, NULL, NULL, NULL, NULL, 'zjQj6XHB3qfzDB0hTtat76D-1KEp8T8l', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799083076464, NULL, 'blue', 'deny', 1799083076464, 'person', 'on call', 'recorded', NULL, 55, NULL, NULL, NULL, NULL, NULL, '{}', '{"headline":"Ops wants to use the tool “Elsewhere”","effect":"changes","actor":"Ops","tool":"elsewhere","fields":[],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (56, '01a2e1b5-2b76-70a6-bdfe-eb84dbfc8a16', 'P-17PYMR29', 'default', 'definition', 'definition:job', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'W7OQdPPnzXtaUrNheriiSgTPqPafXUMI', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799083076471, NULL, 'blue', 'allow_once', 1799083076479, 'person', 'on call', NULL, NULL, 58, NULL, NULL, NULL, NULL, 'Digest: Daily', '{"cron":"0 8 * * *","uses":["job"]}', '{"headline":"Ops wants to set up a new automation","effect":"changes","actor":"Ops","tool":"definition:job","fields":[{"label":"Definition","value":"job","format":"code"},{"label":"Cron","value":"0 8 * * *","format":"code","gloss":"At 08:00 every day"},{"label":"Uses","value":"job"}],"moreFields":[],"reason":"Digest: Daily","warnings":[],"origin":[]}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (59, '01a2e1b5-2b8a-7127-95da-2bcb4d4d6f8e', 'P-WJA5F366', 'default', 'definition', 'definition:job', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'RqgeVYmBEx-UaSzYGsDvEReb6wwMK5gD', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799083076492, NULL, 'blue', 'allow_once', 1799083076499, 'person', 'on call', NULL, NULL, 61, NULL, NULL, NULL, NULL, 'Digest: Daily', '{"cron":"0 9 * * *","uses":["job"]}', '{"headline":"Ops wants to change an approved automation","effect":"changes","actor":"Ops","tool":"definition:job","fields":[{"label":"Definition","value":"job","format":"code"}],"moreFields":[{"label":"Cron","value":"0 9 * * *","format":"code","gloss":"At 09:00 every day"},{"label":"Uses","value":"job"}],"change":{"baseline":"approved","leaves":[{"label":"Cron","old":"0 8 * * * (At 08:00 every day)","new":"0 9 * * * (At 09:00 every day)"}],"unchanged":1},"reason":"Digest: Daily","warnings":[],"origin":[]}', NULL, NULL, NULL, 0);
INSERT INTO public.tool_call_approvals VALUES (62, '01a2e1b5-2b97-704f-97de-5b577b9a200c', 'P-QWXC9EA3', 'default', 'definition', 'definition:gone', 'ops', NULL, NULL, NULL, '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4', NULL, NULL, 'ztlRVWyJHsAp5Fco95ZGJXeu7paYJiCv', 'confirm', 0, NULL, NULL, NULL, NULL, NULL, NULL, 1799083076504, NULL, 'blue', 'cancelled', 1799083076509, NULL, NULL, 'withdrawn', NULL, NULL, NULL, NULL, NULL, NULL, NULL, '{}', '{"headline":"Ops wants to set up a new automation","effect":"changes","actor":"Ops","tool":"definition:gone","fields":[{"label":"Definition","value":"gone","format":"code"}],"moreFields":[],"warnings":[],"origin":[]}', NULL, NULL, NULL, 0);
INSERT INTO public.tools VALUES ('default', 'pay', 'Pays', 'ops', 'external', 0, '["No key"]', 'ops', '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4');
INSERT INTO public.tools VALUES ('default', 'write_file', '', 'ops', 'destructive', 1, '[]', 'ops', '01a2e1b5-2a21-71eb-950e-e2a7d2023cd4');
INSERT INTO public.untrusted_runs VALUES ('w3d6htuECPjOQb35WaTVH5GU82Dj8DGP', 1799083076178);
INSERT INTO public.untrusted_runs VALUES ('ixqTsS8BIcpAHnqKBH-Qa1puRI4czSaE', 1799083076178);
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
