import { useEffect, useRef, useState } from "preact/hooks";
import { type Api, messageOf, withQuery } from "../api/client";
import { useQueue } from "./hooks";

export interface Fetched<Reply> {
  data?: Reply;
  error?: string;
  reload(): void;
}

/**
 * Reads `path` unless it is null, and again when `revision` changes. The old reply stays up during a reload,
 * but a reply for another path is never shown.
 */
export function useFetch<Reply>(
  path: string | null,
  revision?: unknown,
  read = (api: Api, path: string) => api.get<Reply>(path),
): Fetched<Reply> {
  const { api } = useQueue();
  const [reloads, setReloads] = useState(0);
  const [state, setState] = useState<{ path: string; data?: Reply; error?: string }>();
  // A reply counts unless a later one has come. Dropping it for a later request would starve a busy page.
  const turns = useRef({ asked: 0, answered: 0 }).current;
  useEffect(() => {
    if (path === null) return;
    const turn = ++turns.asked;
    const settle = (outcome: { data: Reply } | { error: string }) => {
      if (turn < turns.answered) return;
      turns.answered = turn;
      setState({ path, ...outcome });
    };
    read(api, path).then(
      (data) => settle({ data }),
      (error) => settle({ error: messageOf(error) }),
    );
  }, [api, path, revision, reloads]);
  return { ...(state?.path === path && state), reload: () => setReloads((count) => count + 1) };
}

export interface Paged<Page> extends Fetched<Page[]> {
  /** Absent once the last page has been read. */
  more?(): void;
}

/** Reads as many pages of a list as the person has asked for. A reload reads them all again, so it keeps their place. */
export function usePaged<Page extends { nextCursor: string | null }>(path: string, revision?: string): Paged<Page> {
  const [wanted, setWanted] = useState(1);
  const fetched = useFetch(path, `${wanted} ${revision}`, async (api) => {
    const pages: Page[] = [];
    let cursor: string | null = null;
    do {
      const page: Page = await api.get(withQuery(path, { cursor }));
      pages.push(page);
      cursor = page.nextCursor;
    } while (cursor && pages.length < wanted);
    return pages;
  });
  const { data: pages = [] } = fetched;
  return { ...fetched, more: pages.at(-1)?.nextCursor ? () => setWanted(pages.length + 1) : undefined };
}

export interface Action {
  busy: boolean;
  error?: string;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Tracks one write at a time: whether it is in flight, and why it failed. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, "run">>({ busy: false });
  async function run(work: () => Promise<unknown>) {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }
  return { ...state, run };
}
