// The part of the picture that never changes. Each mark makes one wrong display setting plain.
import { type Bitmap, rgb565, type Scene, SceneLabel, screen, shapes, Sprite } from "handcart"
import { CHARACTER, LINE, MARGIN, roomy, WHITE } from "./layout"

/** No turn or mirror image of the screen leaves this wedge as it is. */
const CORNER = shapes.fromMask(["#########", "#######", "#####", "###", "#"], WHITE)

const BAR_WIDTH = (screen.width - 2 * MARGIN) >> 2
const BAR_HEIGHT = roomy ? 32 : 4
const BAR_TOP = roomy ? 28 : screen.height - 6

export function addTestCard(scene: Scene): void {
  const across = shapes.rect(screen.width, 1, WHITE)
  const upright = shapes.rect(1, screen.height, WHITE)
  scene.add(new Sprite(across, 0, 0))
  scene.add(new Sprite(across, 0, screen.height - 1))
  scene.add(new Sprite(upright, 0, 0))
  scene.add(new Sprite(upright, screen.width - 1, 0))
  scene.add(new Sprite(CORNER, 1, 1))

  if (roomy) {
    new SceneLabel(scene, MARGIN, 10, WHITE).set("TOP LEFT")
    const size = `${screen.width}x${screen.height}`
    new SceneLabel(scene, screen.width - MARGIN - size.length * CHARACTER, 10, WHITE).set(size)
  }
  if (screen.mono) return
  addBar(scene, 0, "RED", shapes.rect(BAR_WIDTH, BAR_HEIGHT, rgb565(255, 0, 0)))
  addBar(scene, 1, "GREEN", shapes.rect(BAR_WIDTH, BAR_HEIGHT, rgb565(0, 255, 0)))
  addBar(scene, 2, "BLUE", shapes.rect(BAR_WIDTH, BAR_HEIGHT, rgb565(0, 0, 255)))
  addBar(scene, 3, "WHITE", shapes.rect(BAR_WIDTH, BAR_HEIGHT, WHITE))
}

function addBar(scene: Scene, index: number, name: string, bar: Bitmap): void {
  const x = MARGIN + index * BAR_WIDTH
  scene.add(new Sprite(bar, x, BAR_TOP))
  const left = x + ((BAR_WIDTH - name.length * CHARACTER) >> 1)
  if (roomy) new SceneLabel(scene, left, BAR_TOP + BAR_HEIGHT + LINE / 6, WHITE).set(name)
}
