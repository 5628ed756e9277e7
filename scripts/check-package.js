// Installs the packed Handcart in an empty folder, makes it read-only, and uses it as a newcomer would.
import { execFileSync } from "node:child_process"
import { chmodSync, mkdirSync, mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"

const NOBODY = 65534
/** Nothing is read-only to root. */
const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {}

const folder = mkdtempSync(join(tmpdir(), "mon jeu é "))
const installed = join(folder, "node_modules", "handcart")
const home = join(folder, "home")
const game = join(home, "my-game")
const env = {
  ...process.env,
  HOME: home,
  HANDCART_CACHE: join(home, "cache"),
  HANDCART_DATA: join(home, "data"),
  npm_config_cache: join(home, "npm"),
  npm_config_userconfig: join(home, "npmrc"),
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
}

const node = (options, ...args) =>
  execFileSync(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"], ...options })
const npm = (options, ...args) => node(options, process.env.npm_execpath, ...args)
const inFolder = cwd => ({ cwd, env, ...user })
const handcart = (cwd, ...args) => node(inFolder(cwd), join(installed, "bin", "handcart.js"), ...args)

function setModes(change) {
  for (const path of [".", ...readdirSync(installed, { recursive: true })].map(name => join(installed, name)))
    chmodSync(path, change(statSync(path).mode))
}

try {
  const [{ filename }] = JSON.parse(npm({}, "pack", "--json", "--pack-destination", folder))
  writeFileSync(join(folder, "package.json"), "{}")
  npm({ cwd: folder }, "install", "--prefer-offline", "--no-audit", join(folder, filename))
  mkdirSync(home)
  for (const path of [folder, home]) chmodSync(path, 0o777)
  setModes(mode => mode & ~0o222)
  try {
    handcart(home, "new", game, "--board", "picopad", "--template", "top-down")
    if (!(statSync(join(game, "main.ts")).mode & 0o200)) throw new Error("The new game cannot be edited")
    const written = ["shot.png", "game.html"]
    npm(inFolder(game), "start", "--", "--headless", "--frames", "10", "--shot", "shot.png")
    handcart(game, "export", ".", "--out", "game.html")
    if (process.env.HANDCART_FIRMWARE) {
      handcart(game, "build", ".", "--image", "--firmware", process.env.HANDCART_FIRMWARE, "--out", "game.uf2")
      written.push("game.uf2")
    }
    for (const file of written) console.log(`${file}: ${statSync(join(game, file)).size} bytes`)
    npm(inFolder(game), "install", "--no-audit")
    console.log(npm(inFolder(game), "test").toString())
  } finally {
    setModes(mode => mode | 0o200)
  }
} finally {
  rmSync(folder, { recursive: true })
}
