// The source positions of the builds that went onto boards, by the SHA-256 with which the firmware's log names each.
import { createHash } from "node:crypto"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import type { Cartridge, DebugInfo } from "../cartridge"
import { cacheFolder } from "../paths"
import { replaceFile } from "./files"

export async function rememberBuild({ bytecode, debug }: Cartridge): Promise<void> {
  const hash = createHash("sha256").update(bytecode).digest("hex")
  // A cache that cannot be written is no reason not to flash.
  await replaceFile(pathOf(hash), JSON.stringify({ ...debug, sources: [] })).catch(() => {})
}

export function recallBuild(hash: string): DebugInfo | undefined {
  try {
    return JSON.parse(readFileSync(pathOf(hash), "utf8"))
  } catch {
    return undefined
  }
}

function pathOf(hash: string): string {
  return join(cacheFolder, "flashed", `${hash}.json`)
}
