import { spawnSync } from "node:child_process"

/** Processor time, over all threads. Unlike the clock's, it changes little when the computer is busy. */
export async function cpuMsOf(work: () => unknown): Promise<number> {
  const before = process.cpuUsage()
  await work()
  const { user, system } = process.cpuUsage(before)
  return (user + system) / 1000
}

/** The time that a user waits. */
export async function elapsedMsOf(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** Runs a script in a new Node process. */
export function runScript(args: string[], cwd: string): void {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    // Keeps DeviceScript's command from asking the network for a newer version.
    env: { ...process.env, NO_UPDATE_NOTIFIER: "1" },
    encoding: "utf8",
  })
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stdout}${stderr}`)
}
