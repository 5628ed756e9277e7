import { Command } from "commander"

export const debug = new Command("debug")
  .description("speak the Debug Adapter Protocol on standard input and output, for an editor")
  .addHelpText(
    "after",
    `
Example, as the editor's launch configuration:
  { "type": "handcart", "request": "launch", "name": "Quest", "game": "games/quest" }`,
  )
  .action(async () => {
    const { Adapter } = await import("../debug/adapter")
    new Adapter().start(process.stdin, process.stdout)
  })
