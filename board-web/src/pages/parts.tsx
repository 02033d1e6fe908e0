// The pieces that every page is made of.
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Fetched, useAction } from "../live/fetch";
import { Raw } from "../text/marks";

export function Page({ title, lead, children }: { title: string; lead: string; children?: ComponentChildren }) {
  return (
    <>
      <header>
        <h1>{title}</h1>
        <p class="aside">{lead}</p>
      </header>
      {children}
    </>
  );
}

export function Failure({ error, children }: { error?: string; children?: ComponentChildren }) {
  if (!error) return null;
  return (
    <p class="callout" role="alert">
      <Raw text={error} />
      {children}
    </p>
  );
}

/** A failed read says so, and never passes for an empty list. */
export function Loaded<Reply>({ from, children }: { from: Fetched<Reply>; children(reply: Reply): ComponentChildren }) {
  if (from.data) return <>{children(from.data)}</>;
  if (!from.error) return <p class="aside">Loading…</p>;
  return (
    <Failure error={from.error}>
      <button type="button" class="button" onClick={from.reload}>
        Retry
      </button>
    </Failure>
  );
}

export function ShowMore({ onClick, disabled }: { onClick(): void; disabled?: boolean }) {
  return (
    <button type="button" class="button" disabled={disabled} onClick={onClick}>
      Show more
    </button>
  );
}

interface TableProps<Row> {
  rows: Row[];
  rowKey(row: Row): string;
  /** By heading. On a phone the first column titles its row, and the rest are listed under it. */
  columns: Record<string, (row: Row) => ComponentChildren>;
  actions?(row: Row): ComponentChildren;
  empty: string;
}

export function Table<Row>({ rows, rowKey, columns, actions, empty }: TableProps<Row>) {
  if (rows.length === 0) return <p class="placeholder">{empty}</p>;
  return (
    <table class="table">
      <thead>
        <tr>
          {Object.keys(columns).map((heading) => (
            <th scope="col">{heading}</th>
          ))}
          {actions && (
            <th scope="col">
              <span class="unseen">Actions</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={rowKey(row)}>
            {Object.entries(columns).map(([heading, cell]) => (
              <td data-heading={heading}>{cell(row)}</td>
            ))}
            {actions && <td class="actions">{actions(row)}</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** A submit handler that reads the form's fields by name, trimmed. */
export function onSubmit(handle: (field: (name: string) => string, form: HTMLFormElement) => unknown) {
  return (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const data = new FormData(event.currentTarget);
    handle((name) => String(data.get(name) ?? "").trim(), event.currentTarget);
  };
}

export interface Question {
  title: string;
  body: ComponentChildren;
  /** The label of the button that goes ahead. */
  yes: string;
  act(): Promise<unknown>;
}

/** Asks before a step that is hard to take back. Cancel comes first, so it is what a stray Enter presses. */
export function Confirm({ question, onClose }: { question: Question; onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const { busy, error, run } = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = () => dialog.current?.close();
  return (
    <dialog ref={dialog} class="dialog" aria-labelledby={heading} onClose={onClose}>
      <h2 id={heading}>
        <Raw text={question.title} />
      </h2>
      <div>{question.body}</div>
      <Failure error={error} />
      <div class="buttons">
        <button type="button" class="button" onClick={close}>
          Cancel
        </button>
        <button
          type="button"
          class="button danger"
          disabled={busy}
          onClick={() => run(() => question.act().then(close))}
        >
          {question.yes}
        </button>
      </div>
    </dialog>
  );
}

export function ConfirmButton(question: Question) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" class="button small" onClick={() => setAsking(true)}>
        {question.yes}
      </button>
      {asking && <Confirm question={question} onClose={() => setAsking(false)} />}
    </>
  );
}

export function Snippet({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState<string>();
  return (
    <div class="snippet">
      <pre class="code">{text}</pre>
      {/* The clipboard is only offered to pages on HTTPS or loopback. */}
      {isSecureContext && (
        <button
          type="button"
          class="button small"
          aria-label={`Copy ${label}`}
          onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(text))}
        >
          {copied === text ? "Copied" : "Copy"}
        </button>
      )}
    </div>
  );
}
