import { existsSync, readdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { expect, test } from "vitest"
import { testExamples } from "../support/examples"

const pages = readdirSync("docs").filter(name => name.endsWith(".md"))

testExamples("README.md")

test("the README lists every page of the manual", () => {
  const readme = readFileSync("README.md", "utf8")
  expect(pages.filter(name => !readme.includes(`(docs/${name})`))).toEqual([])
})

test("every link and picture of the manual leads to a file", () => {
  const broken = ["README.md", ...pages.map(name => join("docs", name))].flatMap(page =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:|#)([^)#\s]+)[^)]*\)/g)]
      .filter(([, target]) => !existsSync(join(dirname(page), target)))
      .map(([, target]) => `${page}: ${target}`),
  )
  expect(broken).toEqual([])
})
