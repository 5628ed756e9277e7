// Gives each variable a place. Those that are never live together share one, which also removes copies between them.
import { parametersOf } from "../ir/census"
import { isPrivate, Liveness } from "../ir/liveness"
import { variableOf } from "../ir/make"
import type { Block, Fn, Statement, Variable } from "../ir/nodes"
import { eachRead } from "../ir/walk"

export interface Slots {
  /** The parameters have the first numbers. */
  numbers: Map<Variable, number>
  /** The statements whose result is read straight from the VM's result register, and never stored. */
  unstored: Set<Statement>
}

/** Whether a statement overwrites the VM's result register. */
export function setsResult({ kind }: Statement): boolean {
  return kind !== "assign" && kind !== "set" && kind !== "setAt" && kind !== "debugger" && kind !== "check"
}

/** `others` are the function's variables that it may not mention itself, but other functions do. */
export function allocateSlots(fn: Fn, others: Variable[]): Slots {
  const liveness = new Liveness(fn)
  const unstored = new Set(fn.blocks.flatMap(block => unstoredIn(fn, block, liveness)))
  const conflicts = new Map<Variable, Set<Variable>>()
  const partners = new Map<Variable, Variable[]>()
  const conflictsOf = (variable: Variable): Set<Variable> =>
    conflicts.get(variable) ?? conflicts.set(variable, new Set()).get(variable)!
  const fixed = new Set([...parametersOf(fn), ...others])

  for (const block of fn.blocks) {
    const live = liveness.after(block)
    const use = (variable: Variable): void =>
      void (isPrivate(variable, fn) ? live.add(variable) : variable.owner === fn && fixed.add(variable))
    eachRead(block.exit.args, use)
    for (const statement of block.statements.toReversed()) {
      const { kind, target, args } = statement
      if (target && !isPrivate(target, fn)) use(target)
      else if (target) {
        const source = kind === "assign" ? variableOf(args[0]) : undefined
        if (source)
          for (const [a, b] of [
            [source, target],
            [target, source],
          ])
            partners.set(a, [...(partners.get(a) ?? []), b])
        if (!unstored.has(statement)) {
          conflictsOf(target)
          for (const other of live)
            if (other !== target && other !== source) {
              conflictsOf(other).add(target)
              conflictsOf(target).add(other)
            }
        }
        if (!liveness.onThrow(block).includes(target)) live.delete(target)
      }
      eachRead(args, use)
    }
  }

  for (const variable of conflicts.keys()) if (variable.landmark) fixed.add(variable)
  const numbers = new Map([...fixed].map((variable, i) => [variable, i]))
  const reserved = [...fixed]
    .filter(variable => variable.landmark || !isPrivate(variable, fn))
    .map(variable => numbers.get(variable)!)
  // A variable that can be read before it is written relies on its slot starting undefined.
  for (const variable of liveness.before(fn.blocks[0])) if (!numbers.has(variable)) numbers.set(variable, numbers.size)
  for (const [variable, rivals] of conflicts) {
    if (numbers.has(variable)) continue
    const taken = new Set([...reserved, ...[...rivals].map(rival => numbers.get(rival))])
    let number =
      partners
        .get(variable)
        ?.map(partner => (isPrivate(partner, fn) ? numbers.get(partner) : undefined))
        .find(shared => shared !== undefined && !taken.has(shared)) ?? 0
    while (taken.has(number)) number++
    numbers.set(variable, number)
  }
  return { numbers, unstored }
}

/** A result may stay in the register if it is dead by the time that the next one arrives. */
function unstoredIn(fn: Fn, block: Block, liveness: Liveness): Statement[] {
  const live = liveness.after(block)
  let outlasting = new Set(live)
  const found: Statement[] = []
  eachRead(block.exit.args, variable => live.add(variable))
  for (const statement of block.statements.toReversed()) {
    const { kind, target, args } = statement
    if (setsResult(statement) && target && isPrivate(target, fn) && !outlasting.has(target)) found.push(statement)
    if (target && !liveness.onThrow(block).includes(target)) for (const set of [live, outlasting]) set.delete(target)
    // Objects and arrays are allocated before their contents are read.
    const readsLate = kind === "object" || kind === "array"
    if (readsLate) eachRead(args, variable => live.add(variable))
    if (setsResult(statement)) outlasting = new Set(live)
    eachRead(args, variable => live.add(variable))
  }
  return found
}
