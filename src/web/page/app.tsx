import type { JSX } from "preact"
import { useEffect, useState } from "preact/hooks"
import type { Place } from "../../errors"
import { readLayers } from "../layers"
import { Capture } from "./capture"
import { FrameTime } from "./frame-time"
import { Handheld, KeyHints } from "./handheld"
import { Header } from "./header"
import { LayerList } from "./layer-list"
import { Log } from "./log"
import { Notice } from "./notice"
import { Overlay, type Overlays } from "./overlay"
import { Screen } from "./screen"
import type { Session } from "./session"
import { SourceView, Sources } from "./source"
import { Transport } from "./transport"

export function App({ session }: { session: Session }): JSX.Element {
  const { playback, catalog } = session
  const { timeline } = playback
  const [overlays, setOverlays] = useState<Overlays>({ regions: false, boxes: false })
  const [pointedAt, setPointedAt] = useState<number>()
  const [place, setPlace] = useState<Place>()
  const name = timeline?.cartridge.name
  useEffect(() => void (document.title = name ? `${name} · Handcart` : "Handcart"), [name])

  const sources = { debug: timeline?.cartridge.debug, folder: catalog?.folder ?? "", show: setPlace }
  const layers = timeline ? readLayers(timeline.simulator) : []
  return (
    <Sources.Provider value={sources}>
      <main>
        <Header session={session} />
        {timeline ? (
          <Handheld board={timeline.cartridge.board} pad={playback.pad} controls={timeline.now.controls}>
            <Screen picture={playback.picture()} />
            <Overlay {...{ timeline, layers, overlays, pointedAt }} />
          </Handheld>
        ) : (
          <div class="stage" />
        )}
        <Notice session={session} />
        {timeline && <KeyHints board={timeline.cartridge.board} />}
        {timeline && <Transport playback={playback} onRestart={() => session.restart()} />}
      </main>
      {timeline && (
        <aside>
          <FrameTime timeline={timeline} />
          <LayerList {...{ layers, overlays }} onOverlays={setOverlays} onPoint={setPointedAt} />
          <Log lines={timeline.now.log} debug={timeline.cartridge.debug} playback={playback} />
          <Capture session={session} />
        </aside>
      )}
      {place && <SourceView place={place} onClose={() => setPlace(undefined)} />}
    </Sources.Provider>
  )
}
