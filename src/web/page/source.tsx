import { createContext, type JSX } from "preact"
import { useContext, useLayoutEffect, useRef } from "preact/hooks"
import type { DebugInfo } from "../../cartridge"
import type { Place } from "../../errors"
import { IconButton } from "./icons"

interface SourceAccess {
  debug?: DebugInfo
  /** Where relative paths start. */
  folder: string
  show(place: Place): void
}

export const Sources = createContext<SourceAccess>({ folder: "", show() {} })

function linesOf(debug: DebugInfo | undefined, file: string): string[] {
  return debug?.sources.find(source => source.file === file)?.text.split(/\r\n?|\n/) ?? []
}

/** Opens the running build's own copy of a line. */
export function PlaceLink({ place }: { place: Place }): JSX.Element {
  const { show } = useContext(Sources)
  return (
    <button class="link" title={place.file} onClick={() => show(place)}>
      {place.file.split(/[\\/]/).at(-1)}:{place.line}
    </button>
  )
}

export function EditorLink({ place: { file, line, column } }: { place: Place }): JSX.Element {
  const { folder } = useContext(Sources)
  const path = /^([a-z]:)?[\\/]/i.test(file) ? file : `${folder}/${file}`
  const segments = path.split(/[\\/]/).filter(Boolean).map(encodeURIComponent)
  return <a href={`vscode://file/${segments.join("/")}:${line}:${column}`}>Open in VS Code</a>
}

/** A file's lines, or those within `around` of the place, with the place's line marked. */
export function Listing({ place, around = Infinity }: { place: Place; around?: number }): JSX.Element {
  const first = Math.max(1, place.line - around)
  const lines = linesOf(useContext(Sources).debug, place.file).slice(first - 1, place.line + around)
  return (
    <div class="listing">
      {lines.map((text, i) => (
        <div data-line={first + i} aria-current={first + i === place.line}>
          {text}
        </div>
      ))}
    </div>
  )
}

export function SourceView({ place, onClose }: { place: Place; onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null)
  useLayoutEffect(() => {
    dialog.current!.showModal()
    dialog.current!.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "center" })
  }, [place])
  return (
    <dialog ref={dialog} onClose={onClose} onClick={event => event.target === dialog.current && onClose()}>
      <div class="heading">
        <h2>{place.file}</h2>
        <EditorLink place={place} />
        <IconButton icon="close" label="Close" onClick={onClose} />
      </div>
      <Listing place={place} />
    </dialog>
  )
}
