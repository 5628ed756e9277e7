// Flashing an RP2040: through its boot drive the first time, and through the running firmware after that.
import { writeFile } from "node:fs/promises"
import { join } from "node:path"
import { setTimeout as sleep } from "node:timers/promises"
import type { Chip } from "../boards/board"
import type { Cartridge } from "../cartridge"
import { UserError } from "../errors"
import { isBootDrive, mountAdvice } from "./boot-drive"
import { BOOTSEL_STEPS, deploy } from "./deploy"
import type { Desk, FlashOptions } from "./desk"
import { obtainFirmware } from "./download"
import { flashImage } from "./image"
import { CABLE_ADVICE, isRaspberryPi, Link, listPorts, type PortInfo, portsFor, severalBoards } from "./serial"
import { agreeToLoss } from "./terminal"

/** USB has no baud rate, but opening a port needs one. */
const ANY_BAUD = 115_200
const RESTART_MS = 8000
const POLL_MS = 250

export async function flashRp2040(cartridge: Cartridge, options: FlashOptions, desk: Desk): Promise<void> {
  if (options.backup !== undefined)
    throw new UserError("An RP2040's boot drive cannot be read, so --backup is for ESP32 boards only.")
  const target = await findBoard(cartridge.board.chip, options, desk)
  if (typeof target === "string") return copyToDrive(cartridge, target, options, desk)

  if (options.firmware !== undefined)
    desk.user.tell(`The board keeps the DeviceScript that it runs. To replace that, ${BOOTSEL_STEPS}.`)
  const link = await Link.open(desk.serial, target, ANY_BAUD)
  try {
    await desk.user.during(`Writing the game to ${target.path}`, report => deploy(link, cartridge.bytecode, report))
  } finally {
    await link.close()
  }
}

/** A boot drive's folder, or the port of a board that runs DeviceScript. */
async function findBoard(chip: Chip, { drive, port }: FlashOptions, desk: Desk): Promise<string | PortInfo> {
  if (port) return { path: port }
  if (drive) {
    if (await isBootDrive(drive)) return drive
    throw new UserError(`${drive} is not an RP2040's boot drive. To get one, ${BOOTSEL_STEPS}.`)
  }

  const drives: string[] = []
  for (const volume of await desk.volumes()) if (await isBootDrive(volume)) drives.push(volume)
  const ports = await listPorts(desk.serial)
  const found = [...drives, ...portsFor(chip, ports)]
  if (found.length > 1)
    throw severalBoards(found.map(board => (typeof board === "string" ? `--drive ${board}` : `--port ${board.path}`)))
  if (found.length === 1) return found[0]

  const other = ports.find(isRaspberryPi)
  const absent = other
    ? `The board on ${other.path} does not run DeviceScript yet. To install it, ${BOOTSEL_STEPS}, and repeat the command.`
    : `No RP2040 board was found. The first time, ${BOOTSEL_STEPS}, and repeat the command. ${CABLE_ADVICE}`
  throw new UserError(mountAdvice() ?? absent)
}

async function copyToDrive(cartridge: Cartridge, drive: string, options: FlashOptions, desk: Desk): Promise<void> {
  const { chip } = cartridge.board
  const { user, serial } = desk
  const firmware = await obtainFirmware(chip, options, user)
  const image = flashImage(firmware, cartridge.bytecode)
  const loss =
    `The board is at ${drive}, which cannot show what it holds. Flashing erases its firmware and its saves, ` +
    "and MicroPython or CircuitPython files may be lost too.\n" +
    "If it runs DeviceScript already, plug it in without BOOTSEL, and the saves are kept."
  await agreeToLoss(user, loss, options.yes)

  const running = async (): Promise<number> => portsFor(chip, await listPorts(serial)).length
  const before = await running()
  const retry = `${BOOTSEL_STEPS}, and repeat the command.`
  const isBack = await user.during(`Writing DeviceScript ${firmware.version} and the game`, async report => {
    const failure = await writeFile(join(drive, "handcart.uf2"), image, { flush: true }).then(
      () => undefined,
      (error: NodeJS.ErrnoException) => error,
    )
    // The drive vanishes with the last block, so a copy that began can report an error even though it worked.
    const patienceMs = failure?.syscall === "open" ? 0 : RESTART_MS
    for (let waitedMs = 0; waitedMs < patienceMs; waitedMs += POLL_MS) {
      if ((await running()) > before) return true
      report(waitedMs / RESTART_MS)
      await sleep(POLL_MS)
    }
    if (failure) throw new UserError(`Copying to ${drive} failed (${failure.message}).\nPlease ${retry}`)
    return false
  })
  if (!isBack)
    user.tell(`The file was copied, but the board has not come back as a serial port. If no game shows, ${retry}`)
}
