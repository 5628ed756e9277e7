import { spawnSync } from "node:child_process"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { decode } from "fast-png"
import { GifReader } from "omggif"
import { expect, test } from "vitest"
import { inPackage } from "../../src/paths"
import { withFolder } from "../support/play"
import { lineOf, WALKER } from "./programs"

function inFolder(files, use) {
  return withFolder(files, cwd =>
    use(
      (line: string) =>
        spawnSync(process.execPath, [inPackage("bin", "handcart.js"), ...line.split(" ")], { cwd, encoding: "utf8" }),
      (file: string) => readFileSync(join(cwd, file)),
    ),
  )
}

test("a headless run writes everything that it is asked for", () =>
  inFolder({ "game/main.ts": WALKER, "input.txt": "2 A\n3 -\n" }, (handcart, read) => {
    const outputs = "--raw raw --shot out/shot.png --shot-at 1 --gif a.gif --wav a.wav --report report.json"
    const run = handcart(`run game --headless --frames 10 --input input.txt --hold right ${outputs}`)
    expect(run).toMatchObject({ status: 0, stdout: "A at 106 0\n", stderr: "" })

    const frameBytes = 2 * 320 * 240
    expect(read("raw")).toHaveLength(10 * frameBytes)
    const lastRow = 9 * frameBytes + 2 * 320 * 100
    expect([119, 120].map(x => read("raw").readUInt16BE(lastRow + 2 * x))).toEqual([0x001f, 0xf800])
    const shot = decode(read("out/shot.png")).data.subarray(4 * (320 * 100 + 103))
    expect([...shot.subarray(0, 8)]).toEqual([0, 0, 255, 255, 255, 0, 0, 255])
    expect(new GifReader(read("a.gif")).numFrames()).toBe(10)
    expect(new Set(read("a.wav").subarray(44)).size).toBeGreaterThan(2)
    const report = JSON.parse(read("report.json"))
    expect(report.frameMs).toHaveLength(10)
    expect(report.heapPeakBytes).toBeGreaterThan(4000)
  }))

test("standard output has only the log, and a crash goes to standard error with its line", () =>
  inFolder({ "a.ts": 'console.log("one")\nconsole.warn("careful")\nthrow new Error("boom")\n' }, handcart => {
    const run = handcart("run a.ts --headless")
    expect(run).toMatchObject({ status: 1, stdout: "one\n" })
    expect(run.stderr).toMatch(/careful[^]*a\.ts:3/)
    expect(run.stderr).toContain("Uncaught Error: boom")
  }))

test("options that cannot work are refused before anything is built", () =>
  inFolder({ "input.txt": "0 A\n5 FIRE\n" }, handcart => {
    for (const [options, cause] of [
      ["--headless --input input.txt", /input\.txt:2/],
      ["--headless --input none.txt", /none\.txt: there is no such file/],
      ["--headless --frames ten", /whole number/],
      ["--headless --frames 5 --shot a.png --shot-at 5", /count from 0/],
      ["--shot a.png", /--shot works only with --headless/],
    ])
      expect(handcart(`run game ${options}`)).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) })
  }))

test("a slow game is told so, and its profile points at the line", () =>
  inFolder({ "game/main.ts": WALKER }, (handcart, read) => {
    const { stderr } = handcart("run game --headless --frames 6 --hold B")
    expect(stderr).toMatch(/5 of 5 frames miss the 33\.3 ms.*game \d\d/)

    const { stdout } = handcart("profile game --frames 6 --hold B")
    expect(stdout).toMatch(/Functions.*\n.*\n.*9\d\.\d%.* ponder /)
    expect(stdout).toMatch(new RegExp(`The game's lines.*\\n.*\\n.*main\\.ts:${lineOf(WALKER, "// slow")} `))

    const { nodes, samples, timeDeltas } = JSON.parse(read("game.cpuprofile"))
    const { id } = nodes.find(node => node.callFrame.functionName === "ponder")
    const us = samples.reduce((sum, sample, i) => sum + (sample === id ? (timeDeltas[i + 1] ?? 0) : 0), 0)
    const [, msEach] = /([\d.]+) .* ponder /.exec(stdout)
    expect(us / 1000 / 6 / msEach).toBeCloseTo(1, 1)
  }))

test("handcart/testing starts a game from its folder", async () => {
  const { startGame } = await import("handcart/testing")
  await withFolder({ "main.ts": WALKER, "walk.txt": "1 DOWN\n4 A\n" }, async folder => {
    const game = await startGame(folder, { input: join(folder, "walk.txt") })
    expect(game.playInput().frames).toBe(5)
    expect([game.pixel(100, 105), game.pixel(100, 106)]).toEqual([0x001f, 0xf800])
    expect(game.log).toEqual(["A at 100 0"])
  })
})
