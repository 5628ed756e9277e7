import type { ComponentChildren, JSX } from "preact"
import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { availableButtons, buttonMask, type Board, type ButtonName } from "../../boards/board"
import type { Controls } from "../timeline/recording"
import { DirectionPad, PushButton, Stick } from "./controls"
import { fitInto, lookOf, type Size } from "./looks"
import type { Pad } from "./pad"

interface HandheldProps {
  board: Board
  pad: Pad
  controls: Controls
  /** What fills the display's place. */
  children: ComponentChildren
}

/** The board, with the controls that it has, as large as the room allows. It knows nothing of what runs on it. */
export function Handheld({ board, pad, controls, children }: HandheldProps): JSX.Element {
  const stage = useRef<HTMLDivElement>(null)
  const [room, setRoom] = useState<Size>({ width: 0, height: 0 })
  useLayoutEffect(() => {
    const element = stage.current!
    const measure = (): void => setRoom({ width: element.clientWidth, height: element.clientHeight })
    const observer = new ResizeObserver(measure)
    observer.observe(element)
    measure()
    return () => observer.disconnect()
  }, [])

  const { finish, body, print } = lookOf(board)
  const { shape, scale } = fitInto(room, board, devicePixelRatio)
  const { width, height, kind } = board.display
  const has = (...names: ButtonName[]): boolean => (availableButtons(board) & buttonMask(...names)) !== 0
  const buttons = (...names: ButtonName[]): JSX.Element[] =>
    names.filter(name => has(name)).map(name => <PushButton key={name} {...{ name, pad, controls }} />)
  const Directions = board.stick ? Stick : DirectionPad

  return (
    <div class="stage" ref={stage}>
      <div class={`handheld ${finish} ${shape} ${kind}`} style={{ "--body": body, "--print": print }}>
        <div class="bezel">
          <div class="glass" style={{ width: `${width * scale}px`, height: `${height * scale}px` }}>
            {children}
          </div>
        </div>
        <div class="directions">{has("UP", "DOWN", "LEFT", "RIGHT") && <Directions {...{ pad, controls }} />}</div>
        <div class={has("X", "Y") ? "actions diamond" : "actions"}>{buttons("A", "B", "X", "Y")}</div>
        <div class="select">{buttons("SELECT")}</div>
        <div class="start">{buttons("START")}</div>
        <div class="brand">{board.name}</div>
      </div>
    </div>
  )
}

/** Which keys press the buttons that this board has. */
export function KeyHints({ board }: { board: Board }): JSX.Element {
  const hints: [ButtonName, string, string][] = [
    ["LEFT", "← ↑ ↓ →", "move"],
    ["A", "Z", "A"],
    ["B", "X", "B"],
    ["X", "C", "X"],
    ["Y", "V", "Y"],
    ["START", "Enter", "Start"],
    ["SELECT", "Backspace", "Select"],
  ]
  return (
    <p class="key-hints">
      {hints
        .filter(([name]) => availableButtons(board) & buttonMask(name))
        .map(([, key, meaning]) => (
          <span>
            <kbd>{key}</kbd> {meaning}
          </span>
        ))}
    </p>
  )
}
