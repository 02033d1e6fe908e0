import { render } from "preact";
import { Api } from "../api/client";
import { QueueContext } from "../live/hooks";
import { arrivals, Queue, type View } from "../live/queue";
import { Tray } from "./tray";

/** Set by the build. */
declare const TRAY_STYLES: string;

// A constructed sheet needs nothing from the host page's Content-Security-Policy.
const styles = new CSSStyleSheet();
styles.replaceSync(TRAY_STYLES);

/** `<needsyou-tray broker agent-id team-id>`. The token is a property so that it never appears in the markup. */
class TrayElement extends HTMLElement {
  static observedAttributes = ["broker", "agent-id", "team-id"];
  readonly #root = this.attachShadow({ mode: "open" });
  #token: string | undefined;
  #stop: (() => void) | undefined;
  #restarting = false;
  /** The count last announced. It outlives a connection, so a change of agent corrects the host's badge. */
  #count = 0;

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [styles];
    // A token set before this script loaded is an own property, which would hide the accessor.
    this.#token = Object.getOwnPropertyDescriptor(this, "token")?.value;
    Reflect.deleteProperty(this, "token");
  }

  get token() {
    return this.#token;
  }

  set token(token: string | undefined) {
    if (token !== this.#token) this.#restartSoon();
    this.#token = token;
  }

  connectedCallback() {
    this.#restartSoon();
  }

  disconnectedCallback() {
    this.#restartSoon();
  }

  attributeChangedCallback(_name: string, old: string | null, value: string | null) {
    if (old !== value) this.#restartSoon();
  }

  /** Several settings usually change together, and should cost one connection. */
  #restartSoon() {
    if (this.#restarting) return;
    this.#restarting = true;
    queueMicrotask(() => {
      this.#restarting = false;
      this.#stop?.();
      this.#stop = this.isConnected && this.#token ? this.#start(this.#token) : undefined;
      // Not between two connections: a host that renews its token must not wipe a half-typed note.
      if (!this.#stop) render(null, this.#root);
    });
  }

  #start(token: string): () => void {
    const broker = this.getAttribute("broker")?.trim().replace(/\/*$/, "/");
    const base = broker ? new URL(broker, document.baseURI) : new URL(".", import.meta.url);
    const filter = { agentId: this.getAttribute("agent-id"), teamId: this.getAttribute("team-id") };
    const queue = new Queue(new Api(base, { token }));
    const unwatch = queue.watch((view, before) => this.#announce(view, before));
    const close = queue.open(filter);
    render(
      <QueueContext.Provider value={queue}>
        <Tray filter={filter} />
      </QueueContext.Provider>,
      this.#root,
    );
    return () => {
      unwatch();
      close();
    };
  }

  #announce(view: View, before: View) {
    const fire = (name: string, detail: object) =>
      this.dispatchEvent(new CustomEvent(`needsyou-${name}`, { detail, bubbles: true, composed: true }));
    const waited = new Set(before.pending.map(({ id }) => id));
    for (const approval of arrivals(view, before)) fire("requested", { approval });
    for (const approval of view.ended) if (waited.has(approval.id)) fire("resolved", { approval });
    const count = view.pending.length;
    if (count !== this.#count) fire("count", { count });
    this.#count = count;
    if (view.link.state !== before.link.state) fire("link", { state: view.link.state });
  }
}

customElements.define("needsyou-tray", TrayElement);
