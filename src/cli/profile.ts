import { Command } from "commander"
import type { ProfileOptions } from "../profile/profile"
import { addHeadlessOptions, wholeNumber } from "./headless-options"

export const profile = addHeadlessOptions(new Command("profile"))
  .description("show where the board's time goes, over 300 frames or to the end of the input")
  .optionsGroup("Options of the profile:")
  .option("--out <file>", "where to write the .cpuprofile (default: the game's name, in this folder)")
  .option("--top <n>", "how many rows each table has", wholeNumber, 15)
  .addHelpText(
    "after",
    "\nExample:\n  handcart profile games/quest --board picopad --input games/quest/playthrough.txt",
  )
  .action(async (game: string, options: ProfileOptions) => {
    const { profileGame } = await import("../profile/profile")
    await profileGame(game, options)
  })
