import { existsSync, watch, type FSWatcher } from "node:fs"
import { dirname, join, resolve } from "node:path"

/** An editor's save is several events, and a formatter's follows it. */
const SETTLE_MS = 40

/** Tells of changes to a set of files. It watches their folders, because many editors save by replacing the file. */
export class Watcher {
  private readonly folders = new Map<string, FSWatcher>()
  private matters: (file: string) => boolean = () => false
  private timer?: NodeJS.Timeout

  constructor(private readonly onChange: () => void) {}

  /** Replaces the set. With `neighbours`, a change to any file that it accepts in the same folders counts too. */
  watch(files: string[], neighbours?: RegExp): void {
    const paths = new Set(files.map(file => resolve(file)))
    this.matters = file => paths.has(file) || neighbours?.test(file) === true
    const wanted = new Set([...paths].map(file => dirname(file)).filter(folder => existsSync(folder)))

    // A folder may have been replaced since it was first watched, so every watch is made afresh.
    const old = [...this.folders.values()]
    this.folders.clear()
    for (const folder of wanted) {
      const watcher = watch(folder, (_event, name) => {
        if (name === null || this.matters(join(folder, name))) this.changed()
      })
      // Windows reports a deleted folder as an error. The rebuild says what is missing.
      this.folders.set(
        folder,
        watcher.on("error", () => this.changed()),
      )
    }
    for (const watcher of old) watcher.close()
  }

  close(): void {
    this.watch([])
    clearTimeout(this.timer)
  }

  private changed(): void {
    clearTimeout(this.timer)
    this.timer = setTimeout(this.onChange, SETTLE_MS)
  }
}
