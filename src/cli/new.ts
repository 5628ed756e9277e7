import { Command, Option } from "commander"
import { templateNames } from "../starter/templates"

export const newCommand = new Command("new")
  .description("start a game of your own, in a new folder")
  .argument("<folder>", "where it goes; the folder's name is the game's")
  .option("--board <board>", "a board's id, or your own board file")
  .addOption(new Option("--template <template>", "the game to start from").choices(templateNames))
  .addHelpText(
    "after",
    "\nIn a terminal, it asks for what the options leave open.\n\nExamples:\n  handcart new my-game\n  handcart new my-game --board thumby --template oled",
  )
  .action(async (folder: string, given: { board?: string; template?: string }) => {
    const { checkVacant, createGame } = await import("../starter/create")
    const { complete } = await import("../starter/ask")
    checkVacant(folder)
    createGame(folder, await complete(given))
    console.log(`Made ${folder}. In that folder:

  npm start       plays it in your browser, and again at each save
  npm test        runs game.test.js
  npm run flash   puts it on your board`)
  })
