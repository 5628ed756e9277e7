import { spawn } from "node:child_process"
import { once } from "node:events"
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, truncateSync, watch, writeFileSync } from "node:fs"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { expect, test } from "vitest"
import { inPackage } from "../../src/paths"
import { scratch } from "../flash/fixtures"

const ENDLESS = `
  import { Clock } from "handcart"
  const clock = new Clock(30)
  console.log("playing")
  while (true) await clock.tick()`

/** With a cache of its own, in the folder. */
function start(cwd: string, line: string) {
  const env = { ...process.env, HANDCART_CACHE: join(cwd, "cache") }
  const child = spawn(process.execPath, [inPackage("bin", "handcart.js"), ...line.split(" ")], { cwd, env })
  const ended = Promise.all([once(child, "exit"), text(child.stderr)]).then(([[status], stderr]) => ({
    status,
    stderr,
  }))
  return { child, ended }
}

function filesIn(folder: string): string[] {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map(name => join(folder, name))
  return paths.filter(path => statSync(path).isFile())
}

test("builds that fill one cache at once agree and leave no draft, and a damaged cache is made again", async () => {
  const cwd = scratch({ "main.ts": "console.log(1)" })
  const build = async () => {
    expect(await start(cwd, "build . --out game.devs").ended).toEqual({ status: 0, stderr: "" })
    return readFileSync(join(cwd, "game.devs"))
  }
  const [first, second] = await Promise.all([build(), build()])
  expect(second).toEqual(first)
  expect(filesIn(cwd).filter(path => path.endsWith(".tmp"))).toEqual([])

  filesIn(join(cwd, "cache")).forEach((path, i) => {
    if (i % 2 === 0) truncateSync(path, i * 10)
    else writeFileSync(path, readFileSync(path).fill(7, 100, 200))
  })
  expect(await build()).toEqual(first)
})

test.skipIf(process.platform === "win32")("Ctrl-C ends a headless run with its recordings whole", async () => {
  const cwd = scratch({ "main.ts": ENDLESS })
  const { child, ended } = start(cwd, "run . --headless --report report.json")
  await once(child.stdout, "data")
  child.kill("SIGINT")
  expect(await ended).toEqual({ status: 130, stderr: "" })
  expect(JSON.parse(readFileSync(join(cwd, "report.json"), "utf8")).frameMs.length).toBeGreaterThan(0)
})

test.skipIf(process.platform === "win32")("Ctrl-C leaves no new game without its editor types", async () => {
  const cwd = scratch()
  const watcher = watch(cwd)
  const { child, ended } = start(cwd, "new game")
  await once(watcher, "change")
  watcher.close()
  child.kill("SIGINT")
  await ended
  expect(existsSync(join(cwd, "game", ".handcart", "tsconfig.json"))).toBe(true)
})

test("a new game that fails halfway leaves its folder as it was", async () => {
  const cwd = scratch({ cache: "not a folder" })
  mkdirSync(join(cwd, "cloned", ".git"), { recursive: true })
  for (const folder of ["fresh", "cloned"])
    expect((await start(cwd, `new ${folder}`).ended).stderr).toContain("Cannot write to the cache")
  expect(readdirSync(cwd, { recursive: true })).toEqual(["cache", "cloned", join("cloned", ".git")])
})

test.runIf(process.platform === "linux")("a path where no folder can be made is refused in a sentence", async () => {
  const cwd = scratch({ "main.ts": ENDLESS })
  for (const line of ["build . --out", "run . --headless --frames 1 --raw", "new"])
    expect(await start(cwd, `${line} /proc/missing/out`).ended).toEqual({
      status: 1,
      stderr: expect.stringMatching(/^Cannot \w+ \/proc\/missing\/out: .*\.\n$/),
    })
})

test("an empty HANDCART_CACHE counts as unset, and does not put the cache in the game's folder", async () => {
  const [cwd, home] = [scratch(), scratch()]
  const env = { ...process.env, HANDCART_CACHE: "", HOME: home, XDG_CACHE_HOME: home, LOCALAPPDATA: home }
  await once(spawn(process.execPath, [inPackage("bin", "handcart.js"), "types"], { cwd, env }), "exit")
  expect(readdirSync(cwd)).toEqual([".handcart"])
})

test("every command's help has an example", async () => {
  const cwd = scratch()
  const help = (command: string) => text(start(cwd, `${command} --help`.trim()).child.stdout)
  const commands = (await help("")).split("Commands:")[1].match(/(?<=^ {2})(?!help|handcart)\w+/gm)!
  expect(commands).toContain("flash")
  for (const command of commands) expect(await help(command)).toMatch(/\nExamples?\b.*:\n {2}\S/)
})
