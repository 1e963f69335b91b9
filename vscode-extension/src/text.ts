/** Breaks text into lines of at most `width` characters, for widgets that cut a long line off. */
export function wrap(text: string, width: number): string[] {
  const line = new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{${width}}`, "gu");
  return text.match(line) ?? [];
}

/** A notification makes a link of `[text](target)`, which a message may quote from the source. */
export const withoutLinks = (text: string): string => text.replaceAll("](", "] (");
