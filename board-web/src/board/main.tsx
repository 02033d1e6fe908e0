import { render } from "preact";
import { useCallback, useEffect, useMemo, useState } from "preact/hooks";
import type { Session } from "../api/model";
import { QueueContext } from "../live/hooks";
import { Queue } from "../live/queue";
import { watchForAttention } from "./attention";
import { SessionContext } from "./session";
import { Shell } from "./shell";
import { SignIn } from "./sign-in";
import { apiWith, readStanding, type Standing, watchOtherTabs } from "./standing";

const RETRY_MS = 2000;

interface Props {
  session: Session;
  sessionKey: string | null;
  refresh(): void;
  onSignedOut(): void;
}

function SignedIn({ session, sessionKey, refresh, onSignedOut }: Props) {
  const queue = useMemo(() => new Queue(apiWith(sessionKey)), [sessionKey]);
  useEffect(() => queue.open(), [queue]);
  useEffect(() => watchForAttention(queue), [queue]);
  // A browser is not told why a socket was turned away, so ask whether the session is the cause.
  useEffect(
    () => queue.watch(({ link }, before) => link !== before.link && link.state !== "live" && refresh()),
    [queue, refresh],
  );
  return (
    <SessionContext.Provider value={session}>
      <QueueContext.Provider value={queue}>
        <Shell onSignedOut={onSignedOut} />
      </QueueContext.Provider>
    </SessionContext.Provider>
  );
}

function App() {
  const [standing, setStanding] = useState<Standing>();
  const refresh = useCallback(async () => {
    const next = await readStanding();
    // An open board stays up through an outage, and says so itself.
    setStanding((current) => ("trouble" in next && current && "session" in current ? current : next));
  }, []);
  useEffect(() => watchOtherTabs(refresh), [refresh]);
  useEffect(() => {
    const timer = !standing || "trouble" in standing ? setTimeout(refresh, standing ? RETRY_MS : 0) : undefined;
    return () => clearTimeout(timer);
  }, [standing]);
  if (!standing) return null;
  if (!("session" in standing))
    return <SignIn trouble={"trouble" in standing ? standing.trouble : undefined} onSignedIn={refresh} />;
  return (
    <SignedIn
      key={standing.session.caller.id}
      session={standing.session}
      sessionKey={standing.key}
      refresh={refresh}
      onSignedOut={() => setStanding({ signedOut: true })}
    />
  );
}

const root = document.getElementById("app");
if (root) render(<App />, root);
