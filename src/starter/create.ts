// Makes the folder of a new game.
import { spawnSync } from "node:child_process"
import { cpSync, mkdirSync, readdirSync, realpathSync, statSync, writeFileSync } from "node:fs"
import { basename, dirname, join, relative, resolve, sep } from "node:path"
import { builtInBoardIds } from "../boards/load"
import { writeEditorTypes } from "../compiler/check/editor"
import { UserError } from "../errors"
import { inPackage, packageRoot } from "../paths"

export interface Choices {
  /** An id, or the path of a board file. */
  board: string
  template: string
}

export function checkVacant(folder: string): void {
  try {
    const found = statSync(folder, { throwIfNoEntry: false })
    if (!found || (found.isDirectory() && readdirSync(folder).every(name => name === ".git"))) return
  } catch (error) {
    throw cannotMake(folder, error)
  }
  throw new UserError(`${folder} already exists and is not an empty folder. Choose another name.`)
}

export function createGame(folder: string, { board, template }: Choices): void {
  try {
    mkdirSync(folder, { recursive: true })
    cpSync(inPackage("templates", template), folder, { recursive: true })
    for (const [path, content] of Object.entries(projectFiles(realpathSync(folder), board))) {
      mkdirSync(dirname(join(folder, path)), { recursive: true })
      writeFileSync(join(folder, path), typeof content === "string" ? content : `${JSON.stringify(content, null, 2)}\n`)
    }
  } catch (error) {
    throw cannotMake(folder, error)
  }
  writeEditorTypes(folder)
  link(folder)
}

function cannotMake(folder: string, error: unknown): UserError {
  return new UserError(`Cannot make ${folder}: ${(error as Error).message}`)
}

function projectFiles(folder: string, board: string): Record<string, string | object> {
  const portable = (path: string): string => path.split(sep).join("/")
  const id = board.toLowerCase()
  return {
    "handcart.json": { board: builtInBoardIds().includes(id) ? id : portable(relative(folder, realpathSync(board))) },
    "package.json": {
      name: packageName(folder),
      private: true,
      type: "module",
      scripts: {
        start: "handcart run .",
        test: "node --test",
        flash: "handcart flash .",
        prepare: "handcart types",
      },
      // Handcart is not in the registry.
      devDependencies: { handcart: `file:${portable(resolve(packageRoot))}` },
    },
    "tsconfig.json": { extends: "./.handcart/tsconfig.json", include: ["."] },
    ".vscode/launch.json": {
      version: "0.2.0",
      configurations: [{ type: "handcart", request: "launch", name: "Debug the game", game: "${workspaceFolder}" }],
    },
    ".gitignore": "node_modules\n.handcart\n",
  }
}

/** The folder's name, in the few characters that npm allows. */
function packageName(folder: string): string {
  const words =
    basename(folder)
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  const name = words.join("-")
  return name === "" || name === "handcart" ? "game" : name
}

/** npm only links the one dependency, so this needs no network. Windows can start npm only through a shell. */
function link(folder: string): void {
  const command = "npm install --offline --ignore-scripts --no-audit --no-fund --install-links=false"
  const { status, stderr } = spawnSync(command, { cwd: folder, shell: true, encoding: "utf8" })
  if (status !== 0) throw new UserError(`The game is in ${folder}, but "npm install" failed there:\n${stderr}`)
}
