// Installs the packed Handcart in an empty folder, and uses it as a newcomer would.
import { execFileSync } from "node:child_process"
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

const folder = mkdtempSync(join(tmpdir(), "mon jeu é "))
const game = join(folder, "my-game")
const env = { ...process.env, HANDCART_CACHE: join(folder, "cache"), HANDCART_DATA: join(folder, "data") }

const node = (cwd, ...args) => execFileSync(process.execPath, args, { cwd, env, stdio: ["ignore", "pipe", "inherit"] })
const npm = (cwd, ...args) => node(cwd, process.env.npm_execpath, ...args)
const handcart = (cwd, ...args) => node(cwd, join(folder, "node_modules", "handcart", "bin", "handcart.js"), ...args)

try {
  const [{ filename }] = JSON.parse(npm(".", "pack", "--json", "--pack-destination", folder))
  writeFileSync(join(folder, "package.json"), "{}")
  npm(folder, "install", "--prefer-offline", "--no-audit", join(folder, filename))
  handcart(folder, "new", game, "--board", "picopad", "--template", "top-down")
  handcart(game, "run", ".", "--headless", "--frames", "10", "--shot", "shot.png")
  handcart(game, "export", ".", "--out", "game.html")
  for (const file of ["shot.png", "game.html"]) console.log(`${file}: ${statSync(join(game, file)).size} bytes`)
  console.log(npm(game, "test").toString())
} finally {
  rmSync(folder, { recursive: true })
}
