import { isCancel, type Option, select } from "@clack/prompts"
import { builtInBoardIds, defaultBoardId, loadBoard } from "../boards/load"
import { UserError } from "../errors"
import type { Choices } from "./create"
import { templateNames, templates } from "./templates"

/** Asks for what has not been chosen. Without a terminal it takes the usual answers. */
export async function complete(given: Partial<Choices>): Promise<Choices> {
  const boards = builtInBoardIds().map(id => ({ value: id, label: id, hint: loadBoard(id).name }))
  const board = given.board ?? (await choose("Which board is it for?", boards, defaultBoardId))
  const usual = loadBoard(board).display.kind === "mono" ? "oled" : "top-down"
  const games = templateNames.map(name => ({ value: name, label: name, hint: templates[name] }))
  return { board, template: given.template ?? (await choose("Which game shall it start from?", games, usual)) }
}

async function choose(message: string, options: Option<string>[], usual: string): Promise<string> {
  if (!process.stdin.isTTY) return usual
  const answer = await select({ message, options, initialValue: usual })
  if (isCancel(answer)) throw new UserError("Cancelled. Nothing was made.")
  return answer
}
