// Stock DeviceScript firmware: which file a chip needs, and whether a file is that.
import { basename } from "node:path"
import type { Chip } from "../boards/board"
import { UserError } from "../errors"
import { decodeEspImage, ESP_STORAGE_AT, espChips } from "./esp-image"
import { readUserFile } from "../files"
import { FirmwareFault } from "./firmware-fault"
import { decodeUf2, isUf2 } from "./uf2"

/** Where the board's configuration and the storage area lie in flash. */
const layouts = {
  rp2040: { configAt: 0xdc000, storageAt: 0xe0000 },
  esp32: { configAt: 0x9000, storageAt: ESP_STORAGE_AT },
}
const CONFIG_MAGIC = Buffer.from("444346470a9bb4ca", "hex")

/** Games are stamped 2.15, and a runtime takes bytecode of its own major version that is no newer than itself. */
const MAJOR = 2
const OLDEST_MINOR = 15

/** Every runtime holds an empty program, stamped with the runtime's version. This is that program's header. */
const EMPTY_PROGRAM = /DevS\nn\)\xf1..(?<minor>.)(?<major>.)\0{20}p\0{3}/s

/** No flash chip on these boards is larger, even as UF2. */
export const LARGEST_FILE_BYTES = 32 * 1024 * 1024

export interface Firmware {
  chip: Chip
  /** Such as "2.16". */
  version: string
  /** The flash from address 0 up to the storage area. */
  flash: Buffer
}

/** Upstream's file for a chip, with no pins taken, and the repository that releases it. */
export function releaseOf({ id }: Chip): { repository: string; file: string } {
  if (id === "rp2040") return { repository: "microsoft/devicescript-pico", file: "devicescript-rp2040-pico.uf2" }
  const file = `devicescript-${id}-${id}_bare-0x${espChips[id].bootloaderAt.toString(16)}.bin`
  return { repository: "microsoft/devicescript-esp32", file }
}

export function storageAddress(chip: Chip): number {
  return layouts[chip.family].storageAt
}

export async function readFirmware(path: string, chip: Chip): Promise<Firmware> {
  const file = await readUserFile(path, "the firmware", LARGEST_FILE_BYTES)
  try {
    return checkFirmware(file, chip)
  } catch (error) {
    if (!(error instanceof FirmwareFault)) throw error
    const { file: wanted } = releaseOf(chip)
    const advice = basename(path) === wanted ? "Get a fresh copy." : `The ${chip.name} needs ${wanted}.`
    throw new UserError(`${path} will not do as firmware: ${error.message}. ${advice}`)
  }
}

/** Throws a `FirmwareFault` unless the file is whole DeviceScript firmware for this chip, new enough for a game. */
export function checkFirmware(file: Buffer, chip: Chip): Firmware {
  if (file.length === 0) throw new FirmwareFault("it is empty")
  if (isUf2(file) !== (chip.id === "rp2040"))
    throw new FirmwareFault(isUf2(file) ? "it is a UF2 file" : "it is not a UF2 file")
  const { configAt, storageAt } = layouts[chip.family]
  const whole = chip.id === "rp2040" ? Buffer.from(decodeUf2(file)) : decodeEspImage(file, chip.id)
  const flash = whole.subarray(0, storageAt)

  const version = runtimeVersion(flash)
  if (!version) throw new FirmwareFault("it is not DeviceScript")
  if (!runsGames(version))
    throw new FirmwareFault(`it is DeviceScript ${version.join(".")}, and games need ${MAJOR}.${OLDEST_MINOR} or later`)
  if (!flash.subarray(configAt, configAt + CONFIG_MAGIC.length).equals(CONFIG_MAGIC))
    throw new FirmwareFault('it has no board configuration, as the "generic" files have none')
  return { chip, version: version.join("."), flash }
}

type Version = [major: number, minor: number]

/** The version of the DeviceScript runtime in some flash, if there is one. */
function runtimeVersion(flash: Buffer): Version | undefined {
  const stamp = EMPTY_PROGRAM.exec(flash.toString("latin1"))?.groups
  return stamp && [stamp.major.charCodeAt(0), stamp.minor.charCodeAt(0)]
}

export function runsGames([major, minor]: Version): boolean {
  return major === MAJOR && minor >= OLDEST_MINOR
}
