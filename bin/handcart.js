#!/usr/bin/env node
// An older Node, such as some Linux distributions ship, would fail on the first import with no word of why.
const [major, minor] = process.versions.node.split(".").map(Number)

if (major > 20 || (major === 20 && minor >= 19)) await import("../dist/cli.js")
else {
  console.error(`Handcart needs Node 20.19 or later, and this is ${process.versions.node}. See https://nodejs.org.`)
  process.exitCode = 1
}
