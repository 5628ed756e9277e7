import { colorPanel, isMono } from "#board"
import { claimBus, releaseBus } from "./bus-lock"
import type { Color } from "./color"
import { across, along } from "./render/format"
import { paintFrame } from "./render/frame"
import { backdrop, setBackdrop } from "./render/ground"
import type { Layer } from "./render/layer"
import { showFrame, startMono } from "./render/mono-frame"
import { layers } from "./render/stack"
import { addLayer, removeLayer, stage } from "./render/stage"
import { view } from "./render/view"
import { endFrame, sendFrame, startPainter } from "./render/wire"

/** What the display shows: layers over a background, seen through a view. A game gets it from `setup`. */
export class Scene {
  /** @internal From back to front, for a debugger. A removed layer leaves a hole. */
  readonly layers = layers

  /** The colour behind all layers. */
  get background(): Color {
    return backdrop.color
  }

  set background(color: Color) {
    if (color === backdrop.color) return
    setBackdrop(color)
    this.invalidate()
  }

  /** Layers are drawn in the order added, so adding one again brings it to the front. A fixed layer ignores the view. */
  add<T extends Layer>(layer: T, options?: { fixed?: boolean }): T {
    addLayer(layer, options?.fixed === true)
    return layer
  }

  /** Does nothing if the layer is not in the scene. */
  remove(layer: Layer): void {
    removeLayer(layer)
  }

  /** Removes every layer. */
  clear(): void {
    for (const layer of this.layers) if (layer) removeLayer(layer)
  }

  /** The camera: screen position = world position + offset, where the offset is rounded down. */
  setView(offsetX: number, offsetY: number): void {
    view.wantedLeft = -Math.floor(along(offsetX, offsetY)) | 0
    view.wantedTop = -Math.floor(across(offsetX, offsetY)) | 0
  }

  /** Repaints everything at the next refresh. No change made through this API ever needs it. */
  invalidate(): void {
    stage.isInvalid = stage.isUntidy = true
  }

  /** Sends what has changed, and resolves once the display shows the scene. */
  async refresh(): Promise<void> {
    await claimBus()
    if (isMono) {
      await paintFrame()
      await showFrame()
    } else await sendFrame()
    releaseBus()
  }
}

const scene = new Scene()
let isStarted = false

async function painter(): Promise<void> {
  while (true) {
    await endFrame()
    await paintFrame()
  }
}

/** Starts the board's display and returns an empty scene. The background defaults to black. */
export async function setup(options?: { background?: Color }): Promise<Scene> {
  await claimBus()
  if (isStarted) scene.clear()
  else if (isMono) await startMono()
  else {
    await startPainter(painter)
    await colorPanel.start()
  }
  isStarted = true
  releaseBus()
  scene.setView(0, 0)
  scene.background = options?.background ?? 0
  return scene
}
