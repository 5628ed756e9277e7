// I2C, tones and saves, which go through the engine because it configures them.
import { Clock, Save, setupFrameBuffer, tone } from "handcart"
import { roll } from "./dice"

const display = await setupFrameBuffer()
const clock = new Clock(20)
const save = new Save("calibration", { round: 0 })

for (let round = 0; round < 30; round++) {
  display.fillRect(roll(64), roll(32), 1 + roll(64), 1 + roll(32), round & 1)
  await display.show()
  await tone(300 + roll(600), 20)
  if (round % 5 === 0) await save.save({ round })
  await clock.tick()
}
