// Quest: slimes have scattered the keeper's coins, and until he has them back the lighthouse stays dark.
import { Button } from "handcart"
// Each of these adds its layers to the scene, and later layers are drawn on top.
import { beam, bubble, isNear, isOnStep, keeper, lighthouse, setGate, TILE } from "./island"
import { COIN_COUNT, coinsFound, scatterCoins, tickCoins } from "./coins"
import { fox, hearts, lookAt, sendHome, tickFox } from "./fox"
import { slimes } from "./slimes"
import { hideBanner, hideStatus, say, showBanner, showStatus } from "./hud"
import { play, sounds } from "./sounds"
import { buttons, FPS, nextFrame, waitFor, waitFrames } from "./stage"

enum Chapter {
  Arrived,
  Searching,
  GateOpen,
}

let chapter = Chapter.Arrived
let framesPlayed = 0

while (true) {
  setUpIsland()
  await showTitle()
  await explore()
  await showEnding()
}

function setUpIsland(): void {
  lighthouse.frame = 0
  beam.visible = bubble.visible = false
  setGate(chapter === Chapter.GateOpen)
  scatterCoins([])
  for (const slime of slimes) slime.reset()
  sendHome()
}

async function showTitle(): Promise<void> {
  hideStatus()
  lookAt(lighthouse.x + TILE, 0)
  showBanner("A: begin  B: sword")
  play(sounds.title)
  await waitFor(Button.A | Button.Start)
  hideBanner()
  sendHome()
}

/** The game itself. It ends when the fox reaches the lighthouse. */
async function explore(): Promise<void> {
  let heartsShown = 0
  while (!isOnStep(fox)) {
    if (hearts !== heartsShown) updateStatus()
    heartsShown = hearts
    await nextFrame()
    framesPlayed++

    tickFox()
    for (const slime of slimes) slime.tick()
    if (hearts === 0) await faint()

    if (tickCoins(fox)) {
      play(sounds.coin)
      updateStatus()
    }

    bubble.visible = isNear(fox, keeper, 24)
    if (bubble.visible && buttons.justPressed(Button.A)) await talkToKeeper()
  }
}

function updateStatus(): void {
  const tally = `${coinsFound}/${COIN_COUNT}`
  if (chapter === Chapter.GateOpen) showStatus(hearts, "Light the lamp")
  else if (chapter === Chapter.Searching && coinsFound < COIN_COUNT) showStatus(hearts, `Coins ${tally}`)
  else showStatus(hearts, `${tally} See Odo`)
}

async function talkToKeeper(): Promise<void> {
  bubble.visible = false
  if (chapter === Chapter.Arrived) {
    await say("Odo: Hoo! The ferry is due tonight, and my lamp is dry. Slimes ran off with the oil money.")
    await say(`Bring back my ${COIN_COUNT} coins, little fox. If a slime argues, press B.`)
    chapter = Chapter.Searching
  } else if (chapter === Chapter.GateOpen) {
    await say("Odo: Up you go. Too many stairs for me.")
  } else if (coinsFound === COIN_COUNT) {
    await say("Odo: Every one, and hardly sticky! Here is the oil. Let me get the gate.")
    chapter = Chapter.GateOpen
    setGate(true)
    play(sounds.gate)
  } else {
    await say(`Odo: ${COIN_COUNT - coinsFound} to go. Have you been over both bridges?`)
  }
  updateStatus()
}

async function faint(): Promise<void> {
  hideStatus()
  play(sounds.faint)
  await waitFrames(FPS)
  sendHome()
  await say("You wake up by the gate, a little damp. The coins are still in your pocket.")
}

async function showEnding(): Promise<void> {
  hideStatus()
  fox.visible = false
  lookAt(lighthouse.x + TILE, 0)
  await waitFrames(FPS / 2)

  lighthouse.frame = 1
  beam.visible = true
  play(sounds.ending)
  for (let sweep = 0; sweep < 5; sweep++) {
    beam.flipX = sweep % 2 === 1
    beam.x = beam.flipX ? lighthouse.x + 8 - beam.bitmap.width : lighthouse.x + 24
    await waitFrames(FPS / 2)
  }
  await say("The lamp is lit, and far out at sea a ferry toots its thanks.")

  const seconds = Math.floor(framesPlayed / FPS)
  console.log(`Quest complete in ${seconds} s`)
  showBanner(`Complete in ${seconds} s`)
  await waitFor(Button.A | Button.Start)
  fox.visible = true
  chapter = Chapter.Arrived
  framesPlayed = 0
}
