import type { Cartridge } from "../cartridge"
import { type FirmwareFiles, startMachine } from "../headless/start"
import type { MachineOptions } from "../sim/machine"
import { RunningGame } from "./game"

export async function startCartridge(
  cartridge: Cartridge,
  options: MachineOptions & FirmwareFiles,
): Promise<RunningGame> {
  const log: string[] = []
  const machine = await startMachine(cartridge, { onLog: ({ text }) => log.push(text), ...options })
  return new RunningGame(machine, log)
}
