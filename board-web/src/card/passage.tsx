import { useMemo } from "preact/hooks";
import { Marked } from "../text/marks";

const LONGEST_IN_PLACE = 30_000;
/** Whole lines where there are any. A longer line is parted between characters, and outside a mark. */
const BLOCK = /.{0,8000}\n|.{1,8000}(?:[^⟨⟩]{0,32}⟩)?/gsu;
/** A million elements would hang the page. Past this, marks are plain text. */
const MOST_MARKS = 5000;

/**
 * Card text in full. Megabytes of it scroll in a box, so that the buttons stay within reach,
 * and come in blocks that the browser lays out only as they near the screen.
 */
export function Passage({ text }: { text: string }) {
  return useMemo(() => {
    if (text.length <= LONGEST_IN_PLACE) return <Marked text={text} />;
    const plain = text.split("⟨", MOST_MARKS).length === MOST_MARKS;
    return (
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
      <span class="long" tabIndex={0}>
        {text.match(BLOCK)?.map((block) => (
          <span>{plain ? block : <Marked text={block} />}</span>
        ))}
      </span>
    );
  }, [text]);
}
