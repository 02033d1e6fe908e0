// A scripted Gateway, for what the real one cannot be made to do on cue.
import crypto from "node:crypto";
import { once } from "node:events";
import { library } from "./check.mjs";

const PREFIXES = { exec: "exec.approval", plugin: "plugin.approval", "system-agent": "openclaw.approval" };

/** What a method throws to answer with an error. */
export const refusal = (code, details = {}) => ({
  code: "INVALID_REQUEST",
  message: "no",
  details: { code, ...details },
});

/** What a method returns to leave its caller waiting. */
export const silence = () => new Promise(() => {});

export class FakeGateway {
  token = crypto.randomUUID();
  /** Every call so far, as `{method, params}`. */
  calls = [];
  /** Methods that a test has replaced. Each gets the params, and the usual method to fall back on. */
  overrides = {};
  agents = [{ id: "main" }];
  config = { tools: { exec: { mode: "ask" } } };
  file = { version: 1, agents: {} };
  requests = new Map();
  #seq = 0;

  static async start(t) {
    const gateway = new FakeGateway();
    gateway.server = new (library("ws").WebSocketServer)({ host: "127.0.0.1", port: 0 });
    await once(gateway.server, "listening");
    gateway.port = gateway.server.address().port;
    gateway.url = `ws://127.0.0.1:${gateway.port}`;
    gateway.server.on("connection", (socket) => gateway.#serve(socket));
    t.after(() => gateway.close());
    return gateway;
  }

  hangUp() {
    for (const socket of this.server.clients) socket.terminate();
  }

  close() {
    this.hangUp();
    this.server.close();
  }

  send(frame) {
    for (const socket of this.server.clients) socket.send(frame);
  }

  emit(event, payload) {
    this.send(JSON.stringify({ type: "event", event, payload, seq: ++this.#seq }));
  }

  /** Skips a `seq`, as for a client that was too slow. */
  gap() {
    this.emit("tick", {});
    this.#seq += 1;
    this.emit("tick", {});
  }

  /** From now on refuses every call but an answer, as before a restart or a suspension. */
  drain(reason = "gateway-restarting") {
    const error = { code: "UNAVAILABLE", message: "no", retryable: true, retryAfterMs: 1000, details: { reason } };
    for (const method of Object.keys(this.#methods({})))
      if (method !== "approval.resolve") this.overrides[method] = () => Promise.reject(error);
  }

  called(method) {
    return this.calls.filter((call) => call.method === method).map(({ params }) => params);
  }

  /** Adds a waiting request and gives its id. With `quietly`, its event is lost. */
  raise(request = { command: "echo hello", agentId: "main" }, { kind = "exec", quietly, ...more } = {}) {
    const now = Date.now();
    const envelope = { id: crypto.randomUUID(), createdAtMs: now, expiresAtMs: now + 600000, request, ...more };
    this.requests.set(envelope.id, { kind, envelope, ending: null });
    if (!quietly) this.emit(`${PREFIXES[kind]}.requested`, envelope);
    return envelope.id;
  }

  end(id, decision, { quietly, device = "elsewhere", ...event } = {}) {
    const held = this.requests.get(id);
    const status = decision === "deny" ? "denied" : "allowed";
    held.ending ??= { status, decision, reason: "user", resolvedAtMs: Date.now(), resolver: { id: device } };
    if (!quietly)
      this.emit(`${PREFIXES[held.kind]}.resolved`, { id, decision, request: held.envelope.request, ...event });
  }

  record(id) {
    if (!this.requests.has(id)) throw refusal("APPROVAL_NOT_FOUND");
    const { kind, envelope, ending } = this.requests.get(id);
    const { request, ...times } = envelope;
    const { command: commandText, title, agentId, allowedDecisions, scope } = request ?? {};
    return {
      ...times,
      status: "pending",
      ...ending,
      presentation: { kind, commandText, title, agentId, allowedDecisions, scope },
    };
  }

  #methods(connection) {
    const all = () => [...this.requests.values()];
    const list = (wanted) => () =>
      all()
        .filter(({ kind, ending }) => kind === wanted && !ending)
        .map(({ envelope }) => envelope);
    const methods = {
      ...Object.fromEntries(Object.entries(PREFIXES).map(([kind, prefix]) => [`${prefix}.list`, list(kind)])),
      connect: ({ auth, device }) => {
        if ((auth.token ?? auth.password) !== this.token) throw refusal("AUTH_TOKEN_MISMATCH");
        connection.device = device.id;
        return { features: { methods: Object.keys(methods) }, auth: { scopes: ["operator.admin"] } };
      },
      "agents.list": () => ({ agents: this.agents }),
      "config.get": () => ({ config: this.config }),
      "exec.approvals.get": () => ({ file: this.file, hash: "0" }),
      "exec.approvals.set": ({ file }) => Object.assign(this.file, file),
      "approval.get": ({ id }) => ({ approval: this.record(id) }),
      "approval.resolve": ({ id, decision }) => {
        const applied = this.record(id).status === "pending";
        if (applied) this.end(id, decision, { device: connection.device, resolvedBy: "needsyou" });
        return { applied, approval: this.record(id) };
      },
      "approval.history": ({ cursor = "0", limit }) => {
        const ended = all()
          .filter(({ ending }) => ending)
          .map(({ envelope }) => this.record(envelope.id));
        const [from, to] = [Number(cursor), Number(cursor) + limit];
        ended.reverse().sort((a, b) => b.resolvedAtMs - a.resolvedAtMs);
        return { items: ended.slice(from, to), nextCursor: to < ended.length ? String(to) : undefined };
      },
    };
    return methods;
  }

  #serve(socket) {
    const methods = this.#methods({});
    const send = (frame) => socket.send(JSON.stringify(frame));
    socket.on("error", () => {});
    socket.on("message", async (data) => {
      const { id, method, params } = JSON.parse(data);
      this.calls.push({ method, params });
      const usual = () => {
        if (!methods[method]) throw refusal("UNKNOWN_METHOD");
        return methods[method](params);
      };
      try {
        send({ type: "res", id, ok: true, payload: await (this.overrides[method] ?? usual)(params, usual) });
      } catch (error) {
        send({ type: "res", id, ok: false, error });
      }
    });
    send({ type: "event", event: "connect.challenge", payload: { nonce: "n", ts: Date.now() } });
  }
}
