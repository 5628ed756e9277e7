import { Command } from "commander"
import { UserError } from "../errors"

const program = new Command("handcart").description("Games in TypeScript for ESP32 and RP2040 handhelds")

try {
  await program.parseAsync()
} catch (error) {
  if (!(error instanceof UserError)) throw error
  console.error(error.message)
  process.exitCode = 1
}
