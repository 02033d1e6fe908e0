const TIMEOUT_MS = 20_000;

/** A failed call, with a sentence fit to show. `status` is 0 when the broker never answered. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export type Query = Record<string, string | string[] | number | null | undefined>;

/** `path` with the values of `query` that are set. A list repeats its key. */
export function withQuery(path: string, query: Query): string {
  const pairs = Object.entries(query).flatMap(([key, value]) =>
    value ? [value].flat().map((each) => [key, String(each)]) : [],
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs)}` : path;
}

export const APPROVALS = "api/tools/approvals";
export const approvalPath = (id: string) => `${APPROVALS}/${encodeURIComponent(id)}`;

/** A tray's token, or the key that goes with the board's cookie: null while there is none. */
export type Credential = { token: string } | { key: string | null };

function headersOf(credential: Credential): Record<string, string> {
  if ("token" in credential) return { authorization: `Bearer ${credential.token}` };
  return credential.key === null ? {} : { "x-session-key": credential.key };
}

/** The broker's HTTP API. With a token it never sends cookies. */
export class Api {
  constructor(
    readonly base: URL,
    readonly credential: Credential,
  ) {}

  get<Reply>(path: string): Promise<Reply> {
    return this.send("GET", path);
  }

  async send<Reply>(method: "GET" | "POST" | "PUT" | "DELETE", path: string, body?: object): Promise<Reply> {
    const response = await fetch(new URL(path, this.base), {
      method,
      credentials: "token" in this.credential ? "omit" : "same-origin",
      headers: {
        ...headersOf(this.credential),
        ...(body && { "content-type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => {
      throw new ApiError("The broker did not answer.", 0);
    });
    // A proxy in between may answer with a page of its own, so only `ok` in the body counts as success.
    const reply = await response.json().catch(() => null);
    if (reply?.ok === true) return reply;
    throw new ApiError(
      reply?.error ?? `The broker's answer could not be read (HTTP ${response.status}).`,
      response.status,
    );
  }
}
