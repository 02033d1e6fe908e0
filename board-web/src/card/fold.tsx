import { createContext } from "preact";
import { useContext, useMemo, useState } from "preact/hooks";
import { Marked } from "../text/marks";
import { counted } from "../text/words";
import { Passage } from "./passage";

// Sizes are in rows of a narrow phone, so that both ends and the buttons fit on one screen.
const ROW_LENGTH = 38;
const WHOLE_ROWS = 11;
const HEAD_ROWS = 4;
const TAIL_ROWS = 3;

/** The pieces that a cut may fall between: a whole mark, or one character. */
const PIECE = /⟨[^⟨⟩]{0,32}⟩|./gsu;
const pieces = (text: string): string[] => text.match(PIECE) ?? [];

/** Roughly how many columns a piece takes: CJK and emoji take two. */
const width = (piece: string) => (piece === "\t" ? 4 : piece.length === 1 && piece >= "\u2E80" ? 2 : piece.length);

/** How many UTF-16 units of `run` fit in `rows`. It stops at the end of a line, unless that would waste most of the room. */
function fitting(run: string[], rows: number): number {
  let [row, column, length, wholeLines, wholeRows] = [1, 0, 0, 0, 0];
  for (const piece of run) {
    if (piece === "\n") {
      [wholeLines, wholeRows, row, column] = [length, row, row + 1, 0];
    } else {
      column += width(piece);
      if (column > ROW_LENGTH) [row, column] = [row + 1, width(piece)];
    }
    if (row > rows) return wholeRows * 2 >= rows ? wholeLines : length;
    length += piece.length;
  }
  return length;
}

/** The broker's mark for what it left out of an abridged value. */
const CUT = /⟨([\d,]+) more characters⟩/u;

function amount(middle: string): string {
  const [mark = "", cut = "0"] = CUT.exec(middle) ?? [];
  if (!mark && middle.startsWith("\n") && middle.endsWith("\n")) return counted(middle.split("\n").length - 2, "line");
  return counted([...middle].length - mark.length + Number(cut.replaceAll(",", "")), "character");
}

/** Both ends of a text that is too long to show whole, and how much lies between them. */
function ends(whole: string): { head: string; tail: string; hidden: string } | null {
  // Enough to overflow any budget, without scanning a megabyte.
  const sample = 2 * WHOLE_ROWS * ROW_LENGTH;
  const fits = (text: string) => fitting(pieces(text.slice(0, sample)), WHOLE_ROWS) === text.length;
  if (fits(whole)) return null;
  // Padding must not push the real first and last lines out of sight.
  const text = whole.trim();
  if (fits(text)) return { head: text, tail: "", hidden: `${counted(whole.length - text.length, "blank character")}` };
  const head = text.slice(0, fitting(pieces(text.slice(0, sample)), HEAD_ROWS));
  const tail = text.slice(text.length - fitting(pieces(text.slice(-sample)).reverse(), TAIL_ROWS));
  const middle = text.slice(head.length, text.length - tail.length);
  return { head, tail, hidden: amount(middle) };
}

/** Of the card around a fold: how to fetch the whole while it is abridged, and whether that has been done. */
export const Wholeness = createContext<{ fetchWhole?(): void; fetched?: boolean }>({});

/** Card text of any length. Nothing is cut silently: what is folded away is counted, and one tap away. */
export function Fold({ text }: { text: string }) {
  const { fetchWhole, fetched = false } = useContext(Wholeness);
  const folded = useMemo(() => ends(text), [text]);
  const [open = fetched, setOpen] = useState<boolean>();
  if (!folded) return <Marked text={text} />;
  return (
    <>
      {!open && <Marked text={folded.head} />}
      <button type="button" class="fold" aria-expanded={open} onClick={fetchWhole ?? (() => setOpen(!open))}>
        {open ? "Show less" : `${folded.hidden} hidden · Show all`}
      </button>
      {open ? <Passage text={text} /> : <Marked text={folded.tail} />}
    </>
  );
}
