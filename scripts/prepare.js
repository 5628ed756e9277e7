// npm also runs this in an installed Handcart, when a game that links to it is installed. That copy is built already.
import { existsSync } from "node:fs"

if (existsSync("src")) await import("./build.js")
