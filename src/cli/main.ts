import { Command } from "commander"
import { UserError } from "../errors"
import { boards } from "./boards"

const program = new Command("handcart").description("Games in TypeScript for ESP32 and RP2040 handhelds")
program.addCommand(boards)

try {
  await program.parseAsync()
} catch (error) {
  if (!(error instanceof UserError)) throw error
  console.error(error.message)
  process.exitCode = 1
}
