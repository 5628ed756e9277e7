import { writeFileSync } from "node:fs"
import { Command } from "commander"

interface BuildOptions {
  board?: string
  debug?: boolean
  out?: string
  listing?: string
}

export const build = new Command("build")
  .description("compile a game, and show its size against the board's limits")
  .argument("<game>", "a folder with main.ts, or a file")
  .option("--board <board>", "a board's id or JSON file")
  .option("--debug", "build without the optimisations that would confuse a debugger")
  .option("--out <file>", "write the bytecode to this file")
  .option("--listing <file>", "write the optimised program to this file, as text")
  .addHelpText("after", "\nExample:\n  handcart build games/quest --board picopad --out quest.devs")
  .action(async (game: string, { board, debug, out, listing }: BuildOptions) => {
    const [{ buildGame }, { describeSize }] = await Promise.all([
      import("../compiler/build"),
      import("../compiler/size"),
    ])
    const onListing = listing === undefined ? undefined : (text: string): void => writeFileSync(listing, text)
    const cartridge = await buildGame({ game, board, debug, onListing })
    if (out) writeFileSync(out, cartridge.bytecode)
    console.log(describeSize(cartridge))
  })
