// The words on the screen: level, best and score along the top, and a headline with a caption.
import { SceneLabel, screen, Sprite } from "handcart"
import { headlineArt } from "./art"
import { CHAR_WIDTH, GROUND_Y, LINE_HEIGHT, SKY, WHITE } from "./layout"
import { scene } from "./stage"

export enum Headline {
  Title,
  GameOver,
}

const EDGE = screen.height < 128 ? 0 : 6
const DIGITS = 5
const HEADLINE_Y = screen.height < 128 ? LINE_HEIGHT : (GROUND_Y >> 2) + 4
const CAPTION_Y = HEADLINE_Y + headlineArt.height

const status = new SceneLabel(scene, EDGE, EDGE, WHITE, SKY)
const points = new SceneLabel(scene, screen.width - EDGE - DIGITS * CHAR_WIDTH, EDGE, WHITE, SKY)
const headline = scene.add(new Sprite(headlineArt, (screen.width - headlineArt.width) >> 1, HEADLINE_Y))
const caption = new SceneLabel(scene, 0, CAPTION_Y, WHITE, SKY)

export function showStatus(level: number, best: number): void {
  status.set(screen.width < 128 ? `L${level}` : `L${level}  HI ${best}`)
}

export function showScore(score: number): void {
  points.set(`${score}`.padStart(DIGITS, "0"))
}

export function showBanner(which: Headline, text: string): void {
  headline.frame = which
  headline.visible = true
  caption.x = (screen.width - text.length * CHAR_WIDTH) >> 1
  caption.set(text)
}

export function hideBanner(): void {
  headline.visible = false
  caption.set("")
}
