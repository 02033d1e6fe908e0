// A session has two halves: an HttpOnly cookie, and a key that is kept here. A browser sends the cookie to every port
// of the host, but localStorage belongs to one origin, so another server never holds both.
import { Api, ApiError, messageOf } from "../api/client";
import type { Schemas, Session } from "../api/model";

const base = new URL(".", location.href);
/** Two brokers may share an origin. */
const ENTRY = `needsyou.key:${base.pathname}`;

export const apiWith = (key: string | null) => new Api(base, { key });

export type Standing = { session: Session; key: string | null } | { signedOut: true } | { trouble: string };

/** The key that a sign-in link brought, until the broker has judged it. */
let offered = /^#\/signed-in\/([\w.~-]+)$/.exec(location.hash)?.[1];
if (offered) history.replaceState(null, "", location.pathname + location.search);

async function standingWith(key: string | null): Promise<Standing> {
  try {
    return { session: await apiWith(key).get<Session>("api/session"), key };
  } catch (error) {
    return error instanceof ApiError && error.status === 401 ? { signedOut: true } : { trouble: messageOf(error) };
  }
}

export async function readStanding(): Promise<Standing> {
  const key = localStorage.getItem(ENTRY);
  const tried = offered;
  const standing = await standingWith(tried ?? key);
  if (tried === undefined) {
    // Another tab may have signed in meanwhile, and this answer would then be about the old session.
    return key === localStorage.getItem(ENTRY) ? standing : readStanding();
  }
  if ("trouble" in standing) return standing;
  offered = undefined;
  // Anyone can make up a link, so a key that is refused must not replace a good one.
  if ("signedOut" in standing) return readStanding();
  localStorage.setItem(ENTRY, tried);
  return standing;
}

export async function signIn(token: string) {
  const { key } = await apiWith(null).send<Schemas["SignedIn"]>("POST", "api/session", { token });
  if (key) localStorage.setItem(ENTRY, key);
}

export async function signOut(api: Api) {
  await api.send("DELETE", "api/session");
  localStorage.removeItem(ENTRY);
}

/** Calls `changed` when another tab signs in or out, until the returned function is called. */
export function watchOtherTabs(changed: () => void): () => void {
  const onStorage = ({ key }: StorageEvent) => (key === ENTRY || key === null) && changed();
  addEventListener("storage", onStorage);
  return () => removeEventListener("storage", onStorage);
}
