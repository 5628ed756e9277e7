import { existsSync, statSync, watch, type FSWatcher } from "node:fs"
import { join, resolve } from "node:path"
import { ancestorsOf } from "../../paths"

/** An editor's save is several events, and a formatter's follows it. */
const SETTLE_MS = 40

/** Tells of changes to a set of files. It watches their folders, because many editors save by replacing the file. */
export class Watcher {
  /** By a folder's path and birth, since one that was deleted and made again needs a new watch. */
  private readonly watches = new Map<string, FSWatcher>()
  private matters: (file: string) => boolean = () => false
  /** Every folder on the way to a file. When one comes or goes, so may the file. */
  private ancestors = new Set<string>()
  private timer?: NodeJS.Timeout

  constructor(private readonly onChange: () => void) {}

  /** Replaces the set. With `neighbours`, a change to any file that it accepts in the same folders counts too. */
  watch(files: string[], neighbours?: RegExp): void {
    const paths = new Set(files.map(file => resolve(file)))
    this.matters = file => paths.has(file) || neighbours?.test(file) === true
    const ways = Array.from(paths, ancestorsOf)
    this.ancestors = new Set(ways.flat())

    const unwanted = new Set(this.watches.keys())
    // A folder that is not there yet is waited for in the nearest one that is.
    for (const folder of new Set(ways.flatMap(way => way.find(path => existsSync(path)) ?? []))) {
      const stats = statSync(folder, { throwIfNoEntry: false })
      if (!stats?.isDirectory()) continue
      const key = `${stats.birthtimeMs} ${folder}`
      if (!unwanted.delete(key)) this.watches.set(key, this.watchFolder(folder))
    }
    for (const key of unwanted) {
      this.watches.get(key)!.close()
      this.watches.delete(key)
    }
  }

  close(): void {
    this.watch([])
    clearTimeout(this.timer)
  }

  private watchFolder(folder: string): FSWatcher {
    const watcher = watch(folder, (event, name) => {
      if (name === null) return this.changed()
      const path = join(folder, name)
      if (this.matters(path) || (event === "rename" && this.ancestors.has(path))) this.changed()
    })
    // Windows reports a deleted folder as an error. The rebuild says what is missing.
    return watcher.on("error", () => this.changed())
  }

  private changed(): void {
    clearTimeout(this.timer)
    this.timer = setTimeout(this.onChange, SETTLE_MS)
  }
}
