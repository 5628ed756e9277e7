/**
 * Breaks text into lines of at most `columns` characters: at each newline, between words, and within a word that is
 * too long. Lines past `maxLines` are dropped.
 * @bake
 */
export function wordWrap(text: string, columns: number, maxLines = Infinity): string[] {
  const width = Math.floor(columns)
  if (!(width >= 1)) throw new RangeError(`A line needs room for at least 1 character, not ${columns}.`)
  const lines: string[] = []
  for (const paragraph of text.split("\n")) {
    let start = 0
    do {
      let next = Math.min(start + width, paragraph.length)
      if (next < paragraph.length) {
        let space = next
        while (space > start && paragraph[space] !== " ") space--
        if (space > start) next = space
      }
      let end = next
      while (end > start && (paragraph[end - 1] === " " || paragraph[end - 1] === "\r")) end--
      if (lines.length >= maxLines) return lines
      lines.push(paragraph.slice(start, end))
      for (start = next; paragraph[start] === " " || paragraph[start] === "\r";) start++
    } while (start < paragraph.length)
  }
  return lines
}
