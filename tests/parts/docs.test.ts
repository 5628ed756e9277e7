import { readFileSync } from "node:fs"
import { expect, test } from "vitest"
import { play } from "../support/play"
import { boardFrom } from "./support"

test.each(["input", "sound", "framebuffer"])("the examples in docs/%s.md work", async page => {
  const text = readFileSync(`docs/${page}.md`, "utf8")
  const block = (language: string) => new RegExp(`\`\`\`${language}\\r?\\n([^]*?)\`\`\``).exec(text)?.[1]
  const board = await boardFrom(JSON.parse(block("json") ?? '{ "extends": "thumby" }'))
  const game = await play({ source: block("ts"), board })
  expect(game.hold("A").step(20).frames).toBe(20)
})
