import { confirm, isCancel, progress } from "@clack/prompts"
import { UserError } from "../errors"

/** The person at the keyboard. */
export interface User {
  tell(text: string): void
  /** Undefined if nobody is there to answer. */
  ask(question: string, suggestion: boolean): Promise<boolean | undefined>
  /** Shows a bar while the work runs. The work reports the share of it that is done, from 0 to 1. */
  during<Result>(label: string, work: (report: (done: number) => void) => Promise<Result>): Promise<Result>
}

const EXIT_INTERRUPTED = 130
const style = { output: process.stderr, withGuide: false }

export const terminal: User = {
  tell: text => console.error(text),

  async ask(message, initialValue) {
    if (!process.stdin.isTTY) return undefined
    const answer = await confirm({ message, initialValue, ...style })
    if (isCancel(answer)) throw new UserError("Stopped. The board is unchanged.")
    return answer
  },

  async during(label, work) {
    if (!process.stderr.isTTY) {
      console.error(label)
      return work(() => {})
    }
    const bar = progress({ max: 1, ...style })
    let shown = 0
    // The bar answers Ctrl-C by exiting as if all had gone well.
    const interrupted = (): void => void (process.exitCode = EXIT_INTERRUPTED)
    process.once("exit", interrupted)
    bar.start(label)
    try {
      const result = await work(done => {
        bar.advance(done - shown, label)
        shown = done
      })
      bar.stop(label)
      return result
    } catch (error) {
      bar.error(label)
      throw error
    } finally {
      process.off("exit", interrupted)
    }
  },
}

/** Returns only if the user agrees to the loss, or has done so beforehand with `--yes`. */
export async function agreeToLoss(user: User, loss: string, yes = false): Promise<void> {
  user.tell(loss)
  const agreed = yes || (await user.ask("Go on?", false))
  if (agreed === undefined) throw new UserError("The board is unchanged. To go on without being asked, add --yes.")
  if (!agreed) throw new UserError("The board is unchanged.")
}
