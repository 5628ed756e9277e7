// The drive that an RP2040 shows when it is plugged in with BOOTSEL held.
import { existsSync } from "node:fs"
import { readdir, readFile } from "node:fs/promises"
import { join } from "node:path"

const LINUX_DEVICE = "/dev/disk/by-label/RPI-RP2"

export async function mountedVolumes(): Promise<string[]> {
  if (process.platform === "win32") return [..."DEFGHIJKLMNOPQRSTUVWXYZ"].map(letter => `${letter}:\\`)
  if (process.platform === "darwin") return (await readdir("/Volumes")).map(name => join("/Volumes", name))
  return fatMountPoints(await readFile("/proc/mounts", "utf8").catch(() => ""))
}

/** Reads Linux's table of mounts, which writes a space in a name as `\040`. */
export function fatMountPoints(table: string): string[] {
  return table
    .split("\n")
    .map(line => line.split(" "))
    .filter(([, , type]) => type === "vfat" || type === "msdos")
    .map(([, folder]) => folder.replace(/\\([0-7]{3})/g, (_, octal) => String.fromCharCode(parseInt(octal, 8))))
}

/** Other chips' boot drives have this file too, with another id in it. */
export async function isBootDrive(folder: string): Promise<boolean> {
  const info = await readFile(join(folder, "INFO_UF2.TXT"), "utf8").catch(() => "")
  return info.includes("Board-ID: RPI-RP2")
}

/** What to do if Linux sees a boot drive that nothing has mounted. */
export function mountAdvice(): string | undefined {
  if (!existsSync(LINUX_DEVICE)) return undefined
  return `The board's drive is not mounted. Open it in your file manager, or run "udisksctl mount -b ${LINUX_DEVICE}".`
}
