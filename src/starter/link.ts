// Does what "npm install" would for a game's one dependency. npm itself asks its registry for news, and fails where
// Handcart's folder is read-only, because it sets the mode of each command that it links.
import { symlinkSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { makeFolder } from "../files"
import { packageRoot } from "../paths"

export function linkHandcart(folder: string): void {
  const command = join(folder, "node_modules", ".bin", "handcart")
  makeFolder(join(command, ".."))
  // On Windows a junction is the one kind of link that needs no privilege.
  symlinkSync(packageRoot, join(folder, "node_modules", "handcart"), "junction")
  if (process.platform !== "win32") return symlinkSync("../handcart/bin/handcart.js", command)
  writeFileSync(`${command}.cmd`, '@node "%~dp0..\\handcart\\bin\\handcart.js" %*\r\n')
  writeFileSync(command, '#!/bin/sh\nexec node "$(dirname "$0")/../handcart/bin/handcart.js" "$@"\n')
}
