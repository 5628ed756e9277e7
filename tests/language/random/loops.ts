// Counting loops whose heads only look like the usual one. A body may bring the end nearer, and never moves it away.
import { code, type Code, type Part } from "./code"
import { condition, number } from "./expressions"
import { type Scope, variablesOf, withVariables } from "./scope"
import { asStatement, log, statement } from "./statements"

function test(scope: Scope, i: string, limit: string): Part {
  const { dice } = scope
  const below = (end: Part = dice.below(6)) =>
    dice.pick([code`${i} < ${end}`, code`${i} <= ${end}`, code`${end} > ${i}`])
  const first = () => (dice.chance(0.5) ? below() : below(limit))
  return dice.choose<Part>([
    [3, () => below(limit)],
    [3, () => code`${first()} || ${below()}`],
    [2, () => code`${first()} && ${dice.chance(0.5) ? below() : condition(scope, 1)}`],
    [1, () => code`${first()} || (${below(7)} && ${condition(scope, 1)})`],
    [1, () => code`!(${i} >= ${limit})`],
    [1, () => code`(${condition(scope, 1)} ? ${first()} : ${below()})`],
    [1, () => code`${i} * 2 < ${limit} + ${i}`],
  ])
}

/** What a body may do to the counter and the limit. */
function meddling(scope: Scope, i: string, limit: string): Part {
  const { dice } = scope
  const change = dice.pick([`${i}++`, `${i} += 1.5`, `[${i}] = [${i} + 1]`, `${limit}--`, `${limit} = 0`])
  return dice.choose<Part>([
    [3, () => ""],
    [1, () => `${change};`],
    [2, () => code`if (${condition(scope, 1)}) ${change};`],
    [1, () => `[0].forEach(() => { ${change}; });`],
  ])
}

export function oddLoop(scope: Scope, depth: number): Code {
  const { dice } = scope
  const [i, limit] = [dice.name("i"), dice.name("limit")]
  const counters = withVariables(scope, { name: i, type: "number" }, { name: limit, type: "number" })
  const inner = { ...counters, jumps: [...scope.jumps, "break", "continue"] }
  const turn = code`{\n${log(i)}${asStatement(meddling(inner, i, limit))}${statement(inner, depth)}}`
  const step = dice.pick([`${i}++`, `${i}++`, `${i}++`, `${i} += 2`, `${i}++, ${limit}--`, `${i} = ${i} + 1`])
  const end = dice.chance(0.5) ? dice.below(6) : code`${number(scope, 1)} & 7`
  const head = code`${test(counters, i, limit)}; ${step}`
  const start = dice.pick([0, 0, 0, 1, -1, 4, 0.1])
  return dice.chance(0.7)
    ? code`{ let ${limit}: number = ${end}; for (let ${i} = ${start}; ${head}) ${turn} }`
    : code`{ let ${limit}: number = ${end}, ${i} = ${start}; for (; ${head}) ${turn} ${log(i, limit)}}`
}

/** Only a loop at the end of the body counts, and it may count further than one. */
export function skippingLoop(scope: Scope, depth: number): Code {
  const { dice } = scope
  const i = dice.name("i")
  const inner = { ...withVariables(scope, { name: i, type: "number" }), jumps: ["break"] }
  const skip = `do { ${i}++; } while (${i} % ${dice.pick([2, 3])} === 1);`
  const turn = code`{\n${log(i)}${dice.chance(0.5) ? statement(inner, depth) : ""}${skip}}`
  return code`{ let ${i}: number = ${dice.below(2)}; while (${i} < ${dice.below(7)}) ${turn} ${log(i)}}`
}

/** From a little before a place to a little after it. The place may move meanwhile. */
export function loopAround(scope: Scope, depth: number): Code {
  const { dice } = scope
  const [i, centre] = [dice.name("i"), dice.name("centre")]
  const inner = { ...withVariables(scope, { name: i, type: "number" }), jumps: [...scope.jumps, "break", "continue"] }
  const move = dice.chance(0.3) ? asStatement(code`if (${condition(inner, 1)}) ${centre}--;`) : ""
  const head = dice.chance(0.7)
    ? `let ${i} = ${centre} - 1; ${i} <= ${centre} + 1; ${i}++`
    : `let ${i} = ${centre}; ${i} < ${centre} + 3; ${i}++`
  return code`{ let ${centre}: number = ${number(scope, 1)} % 100; for (${head}) {\n${log(i)}${move}${statement(inner, depth)}} }`
}

/** Looks for an item only after a call that may have taken it away. */
export function lateRead(scope: Scope, action: (scope: Scope) => Part): Code {
  const { dice } = scope
  const sequence = dice.pick([...variablesOf(scope, "array"), ...variablesOf(scope, "list")])
  const [i, item] = [dice.name("i"), dice.name("item")]
  const inner = withVariables(scope, { name: i, type: "number" })
  const when = dice.pick([
    "true",
    `${i} > 0`,
    `${i} > 3`,
    `${i} + 1 === ${sequence}.length`,
    `${i} + 1 === ${sequence}.length`,
  ])
  const actions = code`if (${when}) {\n${dice.some(1, 2, () => asStatement(action(inner)))}}\n`
  return code`for (let ${i} = 0; ${i} < ${sequence}.length; ${i}++) {
${actions}const ${item} = ${sequence}[${i}];\n${log(`${item} === undefined`)}}`
}
