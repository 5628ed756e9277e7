// The thread that `BuildThread` starts. It answers each job in turn.
import { parentPort } from "node:worker_threads"
import { UserError } from "../errors"
import { keepCompiledScripts } from "../load-script"
import { compile, type Compiled, type Request } from "./compile"

export interface Job {
  request: Request
  /** Whether it is done only to warm the compiler, so that nobody wants the result. */
  isRehearsal: boolean
}

/** Errors lose their class and their fields on the way between threads. */
export type Fault = Pick<UserError, "message" | "place" | "files"> & { others: Fault[] }

export interface Answer {
  compiled?: Compiled
  fault?: Fault
}

function faultOf({ message, place, files, others }: UserError): Fault {
  return { message, place, files, others: others.map(faultOf) }
}

function answer({ request, isRehearsal }: Job): Answer {
  try {
    const compiled = compile(request)
    return isRehearsal ? {} : { compiled }
  } catch (error) {
    if (error instanceof UserError) return { fault: faultOf(error) }
    throw error
  }
}

parentPort!.on("message", (job: Job) => {
  parentPort!.postMessage(answer(job))
  keepCompiledScripts()
  // What this build has left is garbage now, which costs nothing to collect. During the next one it would cost time.
  gc!({ type: "minor" })
})
