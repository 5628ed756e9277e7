import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises"
import { dirname } from "node:path"
import { UserError } from "../errors"

/** `role` says what the file was meant to be, such as "the firmware". */
export async function readUserFile(path: string, role: string, largestBytes: number): Promise<Buffer> {
  try {
    const found = await stat(path)
    if (!found.isFile()) throw new Error("it is not a file")
    if (found.size > largestBytes) throw new Error("it is far too large")
    return await readFile(path)
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException
    throw new UserError(`Cannot read ${role} at ${path}: ${code === "ENOENT" ? "there is no such file" : message}.`)
  }
}

/** Whoever reads the file sees it as it was or as it will be, never a part. */
export async function replaceFile(path: string, content: Uint8Array | string): Promise<void> {
  const partial = `${path}.${process.pid}.part`
  try {
    await mkdir(dirname(path), { recursive: true })
    await writeFile(partial, content)
    await rename(partial, path)
  } catch (error) {
    await rm(partial).catch(() => {})
    throw new UserError(`Cannot write ${path}: ${(error as Error).message}.`)
  }
}
