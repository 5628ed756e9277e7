import { createReadStream, existsSync, realpathSync, statSync } from "node:fs"
import { mkdir, realpath, rename, rm, stat, writeFile } from "node:fs/promises"
import { dirname } from "node:path"
import { UserError } from "../errors"

const CAUSES: Record<string, string | undefined> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  ENOSPC: "the disk is full",
}

/** `role` says what the file was meant to be, such as "the firmware". A pipe will do too. */
export async function readUserFile(path: string, role: string, largestBytes: number): Promise<Buffer> {
  try {
    const bytes = Buffer.concat(await createReadStream(path, { end: largestBytes }).toArray())
    if (bytes.length > largestBytes) throw new Error("it is far too large")
    return bytes
  } catch (error) {
    throw new UserError(`Cannot read ${role} at ${path}: ${causeOf(error)}.`)
  }
}

/** Whoever reads the file sees it as it was or as it will be, never a part. A device or a pipe is just written to. */
export async function replaceFile(path: string, content: Uint8Array | string): Promise<void> {
  const existing = await stat(path).catch(() => undefined)
  const target = existing?.isFile() ? await realpath(path) : path
  const partial = `${target}.${process.pid}.part`
  try {
    if (existing && !existing.isFile()) return await writeFile(path, content)
    await mkdir(dirname(target), { recursive: true })
    await writeFile(partial, content)
    await rename(partial, target)
  } catch (error) {
    await rm(partial).catch(() => {})
    throw new UserError(`Cannot write ${path}: ${causeOf(error)}.`)
  }
}

/** Refuses outputs that are among the inputs, as `--shot hero.png` would be in a game that imports that picture. */
export function protectInputs(inputs: (string | undefined)[], outputs: (string | undefined)[]): void {
  const read = new Set(inputs.map(identityOf))
  for (const output of outputs) {
    const identity = identityOf(output)
    if (identity !== undefined && read.has(identity))
      throw new UserError(`${output} is one of the files that this command reads. Name another file to write.`)
  }
}

/** The same for every path to one file, whatever its links or letter case. */
function identityOf(path: string | undefined): string | undefined {
  return path !== undefined && existsSync(path) && statSync(path).isFile() ? realpathSync.native(path) : undefined
}

function causeOf(error: unknown): string {
  const { code = "", message } = error as NodeJS.ErrnoException
  return CAUSES[code] ?? message
}
