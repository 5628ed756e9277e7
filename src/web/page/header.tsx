import type { JSX } from "preact"
import type { Session } from "./session"

/** The game and board switchers, and a word on what is going on. */
export function Header({ session }: { session: Session }): JSX.Element {
  const { games = [], boards = [] } = session.catalog ?? {}
  const chosenBoard = session.chosen("board")
  const ownBoard = !chosenBoard && session.playback.timeline?.cartridge.board.id
  return (
    <header>
      <h1>Handcart</h1>
      {games.length > 1 ? (
        <select
          aria-label="Game"
          value={session.chosen("game") ?? games[0]}
          onChange={event => session.choose("game", event.currentTarget.value)}
        >
          {games.map(name => (
            <option value={name}>{name}</option>
          ))}
        </select>
      ) : (
        <span class="game-name">{games[0]}</span>
      )}
      <select
        aria-label="Board"
        value={chosenBoard ?? ""}
        onChange={event => session.choose("board", event.currentTarget.value)}
      >
        <option value="">{ownBoard ? `${ownBoard} (its own)` : "Its own board"}</option>
        {boards.map(({ id, name }) => (
          <option value={id} title={name}>
            {id}
          </option>
        ))}
      </select>
      <span role="status">{statusOf(session)}</span>
    </header>
  )
}

function statusOf({ status, problem, playback }: Session): string {
  const { timeline, isSeeking, target, paused } = playback
  if (status === "building") return "Building…"
  if (!timeline) return problem ? "Build failed" : "The server has stopped"
  if (isSeeking) return `Catching up… ${Math.floor((100 * timeline.now.frame) / Math.max(1, target!))}%`
  if (timeline.end) return timeline.end === "ended" ? "Ended" : "Crashed"
  if (paused) return "Paused"
  if (timeline.isReplaying) return "Replaying: press a button to take over"
  return status === "offline" ? "Running, but the server has stopped" : "Running"
}
