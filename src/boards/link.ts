// Writes the "#board" module that devs/board.d.ts declares. Only numbers and our own words go into it.
import { availableButtons, buttonMask, type Board, type Ladder, type MonoDisplay, type SpiLink } from "./board"
import { pinLabel, pinRules } from "./chips"
import { MADCTL } from "./controllers"
import { usedPins } from "./pins"

/** The clock of the unwired bus that paces an RP2040 with an I2C display. */
const PACING_HZ = 15_625_000

class ModuleText {
  private readonly imports = new Set<string>()
  private readonly statements: string[] = []

  /** Imports a name, and gives it back. */
  use(name: string, from: string): string {
    this.imports.add(`import { ${name} } from "${from}"`)
    return name
  }

  /** The expression that constructs the driver in drivers/FILE.ts. */
  driver(name: string, file: string, ...args: (string | number)[]): string {
    return `new ${this.use(name, `#drivers/${file}`)}(${args.join(", ")})`
  }

  add(statement: string): void {
    this.statements.push(statement)
  }

  define(name: string, expression: string): string {
    this.add(`const ${name} = ${expression}`)
    return name
  }

  export(expressions: Record<string, string | number | boolean | undefined>): void {
    for (const [name, expression] of Object.entries(expressions)) this.add(`export const ${name} = ${expression}`)
  }

  toString(): string {
    return [...this.imports, "", ...this.statements, ""].join("\n")
  }
}

/** The source of "#board": it sets up the pins and constructs the drivers that the board names, and no others. */
export function boardModule(board: Board): string {
  const module = new ModuleText()
  linkPins(module, board)
  linkDisplay(module, board)
  linkInput(module, board)
  module.export({ speaker: speaker(module, board), store: module.driver("SettingsStore", "settings-store") })
  return module.toString()
}

/** DeviceScript reads hardware settings only from literals whose keys have no quotes. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`
  if (typeof value !== "object" || value === null) return JSON.stringify(value)
  const fields = Object.entries(value).filter(([, field]) => field !== undefined)
  return `{ ${fields.map(([key, field]) => `${key}: ${literal(field)}`).join(", ")} }`
}

function linkPins(module: ModuleText, board: Board): void {
  const { chip, i2c, sound } = board
  const hidden = usedPins(board).filter(({ pin }) => !pinRules[chip.id].exposed.includes(pin))
  const settings = {
    pins: hidden.length > 0 ? Object.fromEntries(hidden.map(({ pin }) => [pinLabel(chip, pin), pin])) : undefined,
    i2c: i2c && { pinSDA: i2c.sda, pinSCL: i2c.scl, kHz: i2c.hz / 1000 },
    // The one setting that stops the firmware from starting Wi-Fi and scanning for networks.
    devNetwork: chip.family === "esp32" || undefined,
  }
  module.add(`${module.use("configureHardware", "@devicescript/servers")}(${literal(settings)})`)

  const amplifier = sound?.enable === undefined ? [] : [{ pin: sound.enable, level: "high" }]
  for (const { pin, level } of [...board.held, ...amplifier]) {
    const mode = `${module.use("PinMode", "#drivers/natives")}.${level === "high" ? "OutputHigh" : "OutputLow"}`
    module.add(`${module.use("pin", "#drivers/natives")}(${pin}).setMode(${mode})`)
  }
}

function linkDisplay(module: ModuleText, board: Board): void {
  const { display } = board
  const color = display.kind === "color" ? display : undefined
  module.export({
    screenWidth: display.width,
    screenHeight: display.height,
    isMono: !color,
    scrollsSideways: color !== undefined && (color.madctl & MADCTL.MV) !== 0,
    wireBytesPerMs: color ? Math.floor(color.bus.hz / 8000) : 0,
  })
  module.export({ waiter: waiter(module, board) })
  if (display.kind === "mono") return module.export({ colorPanel: undefined, monoPanel: oled(module, display) })
  const { controller, width, height, madctl, offsetX, offsetY, invert, reset, backlight, commands } = display
  const options = { controller, width, height, madctl, offsetX, offsetY, invert, reset, backlight, commands }
  module.export({ colorPanel: module.driver("Tft", "tft", "bus", "waiter", literal(options)), monoPanel: undefined })
}

/** Also defines `bus`, where the board has one. */
function waiter(module: ModuleText, board: Board): string {
  const { display, pacingPin } = board
  if (display.bus.kind === "spi") {
    const { sck, mosi, dc, cs, hz } = display.bus
    module.define(
      "bus",
      module.driver("SpiBus", "spi-bus", literal({ sck, mosi, dc, cs, hz, mode: spiMode(board, display.bus) })),
    )
    return module.driver("BusWaiter", "bus-waiter", "bus", hz)
  }
  if (pacingPin === undefined) return module.driver("SleepWaiter", "sleep-waiter")
  module.define("bus", module.driver("UnwiredBus", "bus-waiter", pacingPin, PACING_HZ))
  return module.driver("BusWaiter", "bus-waiter", "bus", PACING_HZ)
}

/** In mode 3 an RP2040 leaves no gap between bytes, and a panel with no chip select keeps in step with the clock. */
function spiMode({ chip, display }: Board, { cs }: SpiLink): number {
  return cs === undefined || (chip.family === "rp2040" && display.kind === "color") ? 3 : 0
}

function oled(module: ModuleText, display: MonoDisplay): string {
  const { controller, width, height, offsetX, segmentRemap, comReverse, comPins, invert, reset, bus } = display
  const link = module.define(
    "link",
    bus.kind === "i2c"
      ? module.driver("OledI2c", "oled-i2c", bus.address)
      : module.driver("OledSpi", "oled-spi", "bus"),
  )
  const options = literal({ controller, width, height, offsetX, segmentRemap, comReverse, comPins, invert, reset })
  const commands = Buffer.from(display.commands.flat()).toString("hex")
  return module.driver("Oled", "oled", link, "waiter", options.replace(/ }$/, `, commands: hex\`${commands}\` }`))
}

function linkInput(module: ModuleText, board: Board): void {
  const { buttons, stick, ladders, expander } = board
  const sources = buttons.map(({ button, pin, pressed, pull }) => {
    const options = { pressed, pull: pull === "external" ? "none" : pressed === "low" ? "up" : "down" }
    return module.define(
      `button${button}`,
      module.driver("PinButton", "pin-button", pin, buttonMask(button), literal(options)),
    )
  })
  for (const [name, axis, back, forth] of [
    ["stickX", stick?.x, "LEFT", "RIGHT"],
    ["stickY", stick?.y, "UP", "DOWN"],
  ] as const) {
    const options = literal({ invert: axis?.invert, deadZone: stick?.deadZone })
    module.export({
      [name]: axis && module.driver("StickAxis", "stick", axis.pin, buttonMask(back), buttonMask(forth), options),
    })
    if (axis) sources.push(name)
  }
  for (const ladder of ladders) {
    sources.push(
      module.define(`ladder${ladder.pin}`, module.driver("Ladder", "ladder", ladder.pin, literal(rungs(ladder)))),
    )
  }
  if (expander) {
    const masks = Array<number>(expander.part === "pcf8575" ? 16 : 8).fill(0)
    for (const { button, bit } of expander.buttons) masks[bit] = buttonMask(button)
    const options = literal({ pressed: "low" })
    sources.push(
      module.define("expander", module.driver("Expander", "expander", expander.address, literal(masks), options)),
    )
  }
  const held = sources.map(source => `${source}.read()`).join(" | ") || "0"
  module.export({ input: `{ buttons: ${availableButtons(board)}, read(): number { return ${held} } }` })
}

/** Each button owns the readings that are nearer to its level than to any other. */
function rungs({ idle, steps }: Ladder): { min: number; max: number; buttons: number }[] {
  const levels = [idle, ...steps.map(step => step.level)].sort((a, b) => a - b)
  return steps.map(({ button, level }) => {
    const rank = levels.indexOf(level)
    return {
      min: rank === 0 ? 0 : (levels[rank - 1] + level) / 2,
      max: rank === levels.length - 1 ? 1 : (level + levels[rank + 1]) / 2,
      buttons: buttonMask(button),
    }
  })
}

function speaker(module: ModuleText, { sound, i2c }: Board): string | undefined {
  if (!sound) return undefined
  if (sound.output === "mcp4725") return module.driver("Mcp4725", "mcp4725", sound.address, i2c!.hz / 1000)
  if (sound.output === "pulse") return module.driver("PulseSpeaker", "pulse-speaker", sound.pin)
  const pin = `${module.use("gpio", "@devicescript/core")}(${sound.pin})`
  return module.driver(
    "PwmSpeaker",
    "pwm-speaker",
    `${module.use("startBuzzer", "@devicescript/servers")}({ pin: ${pin} })`,
  )
}
