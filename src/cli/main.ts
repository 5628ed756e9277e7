import { Command } from "commander"
import { version } from "../../package.json"
import { UserError } from "../errors"
import { boards } from "./boards"
import { build } from "./build"
import { debug } from "./debug"
import { exportCommand } from "./export"
import { flash } from "./flash"
import { monitor } from "./monitor"
import { newCommand } from "./new"
import { profile } from "./profile"
import { restore } from "./restore"
import { run } from "./run"
import { types } from "./types"

const program = new Command("handcart")
  .description("Games in TypeScript for ESP32 and RP2040 handhelds")
  .version(version)
for (const command of [newCommand, run, build, flash, monitor, restore, profile, debug, exportCommand, boards, types])
  program.addCommand(command)

try {
  await program.parseAsync()
} catch (error) {
  if (!(error instanceof UserError)) throw error
  const { describeError } = await import("./report")
  console.error(describeError(error))
  process.exitCode = 1
}
