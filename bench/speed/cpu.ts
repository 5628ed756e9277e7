// Processor time, over all threads. Unlike the clock's, it changes little when the computer is busy.
import { spawnSync } from "node:child_process"

const REPORT_AT_EXIT = `
  import { writeSync } from "node:fs"
  process.on("exit", () => writeSync(3, JSON.stringify(process.cpuUsage())))`

function totalMs({ user, system }: NodeJS.CpuUsage): number {
  return (user + system) / 1000
}

export async function cpuMsOf(work: () => unknown): Promise<number> {
  const before = process.cpuUsage()
  await work()
  return totalMs(process.cpuUsage(before))
}

/** Runs a script in a new Node process, and gives its time in ms. */
export function runScript(args: string[], cwd: string): number {
  const hook = `--import=data:text/javascript,${encodeURIComponent(REPORT_AT_EXIT)}`
  const { status, stdout, stderr, output } = spawnSync(process.execPath, [hook, ...args], {
    cwd,
    // Keeps DeviceScript's command from asking the network for a newer version.
    env: { ...process.env, NO_UPDATE_NOTIFIER: "1" },
    stdio: ["ignore", "pipe", "pipe", "pipe"],
    encoding: "utf8",
  })
  if (status !== 0) throw new Error(`${args.join(" ")} failed:\n${stdout}${stderr}`)
  return totalMs(JSON.parse(output[3]!) as NodeJS.CpuUsage)
}
