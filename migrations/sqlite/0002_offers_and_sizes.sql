-- What a rule made from the request would hold fixed. It replaces rule_pins and amount_cents, which are left as they are.
ALTER TABLE tool_call_approvals ADD COLUMN pins TEXT;
-- The folder that it was asked in, where a relative path starts.
ALTER TABLE tool_call_approvals ADD COLUMN cwd TEXT;
-- The ways in which Always is offered on its card.
ALTER TABLE tool_call_approvals ADD COLUMN offers TEXT;
-- Whether reason, args_summary and card are shortened, with the whole in large_requests.
ALTER TABLE tool_call_approvals ADD COLUMN abridged BIGINT NOT NULL DEFAULT 0;

CREATE TABLE large_requests (
    num     INTEGER PRIMARY KEY,
    whole   BLOB,  -- the card and the arguments, compressed together
    to_move BIGINT -- set while a row of format 1 still holds its whole text; the broker moves it as it starts
);

CREATE INDEX large_requests_to_move ON large_requests (num) WHERE to_move IS NOT NULL;

INSERT INTO large_requests (num, to_move)
SELECT num, 1 FROM tool_call_approvals
WHERE octet_length(args_summary) + octet_length(card) + COALESCE(octet_length(reason), 0) > 65536;

-- Null on a rule of format 1, whose rule_key and amount_cents say what it covers.
ALTER TABLE rules ADD COLUMN terms TEXT;

-- The session that this session or link was made from.
ALTER TABLE sessions ADD COLUMN parent_hash TEXT;

-- Whose tool it is: this agent's, or if there is none, this token's. With neither, the next host to save it takes it.
ALTER TABLE tools ADD COLUMN agent_id TEXT;
ALTER TABLE tools ADD COLUMN token_id TEXT;

CREATE INDEX tools_by_token ON tools (tenant_id, token_id);
CREATE INDEX tools_destructive ON tools (tenant_id, name) WHERE risk = 'destructive';

-- Whether the target has answered 410, and how many events were given up.
ALTER TABLE deliveries ADD COLUMN disabled BIGINT NOT NULL DEFAULT 0;
ALTER TABLE deliveries ADD COLUMN dropped BIGINT NOT NULL DEFAULT 0;
