/** Picks out the lines of a log that start with a word, and gives the rest of each. */
export function linesOf(log: string[]) {
  return (word: string) => log.filter(line => line.startsWith(`${word} `)).map(line => line.slice(word.length + 1))
}
