import { useAction } from "../live/fetch";
import { Failure, onSubmit } from "../pages/parts";
import { Brand } from "./brand";
import { useRoute } from "./route";
import { signIn } from "./standing";

export function SignIn({ trouble, onSignedIn }: { trouble?: string; onSignedIn(): Promise<void> }) {
  const expired = useRoute().page === "link-expired";
  const { busy, error, run } = useAction();
  const submit = onSubmit((field) =>
    run(async () => {
      await signIn(field("token"));
      await onSignedIn();
    }),
  );
  return (
    <main class="sign-in">
      <Brand />
      {trouble ? (
        <div class="panel">
          <h1>No connection to the broker</h1>
          <Failure error={`${trouble} Trying again…`} />
        </div>
      ) : (
        <form class="panel" onSubmit={submit}>
          <h1>Sign in</h1>
          <Failure error={expired && !error ? "That link has been used or has expired." : error} />
          <p class="aside">For a fresh link, run this in a terminal on the broker’s machine:</p>
          <pre class="code">needsyou sign-in</pre>
          <label class="control">
            Or paste an approver or admin token
            <input name="token" type="password" autocomplete="current-password" required />
          </label>
          <button type="submit" class="button primary" disabled={busy}>
            Sign in
          </button>
        </form>
      )}
    </main>
  );
}
