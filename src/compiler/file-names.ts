// In positions, listings and stack traces, Handcart's own files are told from the game's by how their names begin.

export const OWN_FOLDER = "handcart/"

export function isOwnFile(name: string): boolean {
  return name.startsWith(OWN_FOLDER)
}
