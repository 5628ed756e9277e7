// What games are made of: lists of objects and loops over them, tables, neighbourhoods and distance tests.
import { code, type Code, commas, type Part } from "./code"
import { actor, boolean, call, hasActors, number, place, point } from "./expressions"
import { loopAround, oddLoop } from "./loops"
import { insideFunction, type Scope, type Variable, variablesOf, withVariables } from "./scope"
import { asStatement, block, body, log, statement } from "./statements"

const POINT = "{ x: number; y: number }"
/** More than the optimiser writes out of a loop's first turns. */
const LONGEST = 15

function hasLists(scope: Scope): boolean {
  return scope.variables.some(({ type }) => type === "list")
}

function newItem(scope: Scope, { holds }: Variable): Part {
  return holds === "actor" ? actor(scope, 1) : point(scope, 1)
}

export function declareList(scope: Scope): Code {
  const { dice } = scope
  const holds = hasActors(scope) && dice.chance(0.8) ? "actor" : "point"
  const list: Variable = { name: dice.name("list"), type: "list", holds, mutable: dice.chance(0.5) }
  list.isFixed = !list.mutable && dice.chance(0.7)
  const i = dice.name("i")
  const fresh = (x: Part) =>
    holds === "actor" ? code`new ${dice.pick(scope.classes)}(${x})` : code`{ x: ${x}, y: ${dice.below(9)} }`
  const items = dice.some(0, 4, () => (dice.chance(0.7) ? fresh(dice.below(5) - 2) : newItem(scope, list)))
  const more = dice.chance(0.5)
    ? asStatement(
        code`for (let ${i} = 0; ${i} < ${dice.chance(0.1) ? 35 : dice.below(LONGEST)}; ${i}++) ${list.name}.push(${fresh(i)});`,
      )
    : ""
  const peek = dice.chance(0.15) ? log(`[0].map(() => ${list.name}.length)`) : ""
  const last = dice.chance(0.3)
    ? asStatement(code`${dice.chance(0.5) ? code`if (${boolean(scope, 1)}) ` : ""}${list.name}.push(${fresh(9)});`)
    : ""
  const readings = [`${list.name}.length`, `(${list.name}[${dice.below(6)}]?.x ?? 0)`]
  scope.variables = [...scope.variables, list, ...readings.map((name): Variable => ({ name, type: "number" }))]
  const type = holds === "actor" ? scope.baseClass! : POINT
  return {
    ...code`${list.mutable ? "let" : "const"} ${list.name}: ${type}[] = [${commas(items)}];\n${more}${peek}${last}`,
    declares: list.name,
  }
}

/** A point that may be missing, which a loop must not read before it has asked. */
export function declareMaybe(scope: Scope): Code {
  const name = scope.dice.name("maybe")
  const value = code`${boolean(scope, 1)} ? ${point(scope, 1)} : undefined`
  scope.variables = [...scope.variables, { name, type: "maybe" }]
  return { ...code`const ${name} = (${value}) as ${POINT} | undefined;\n`, declares: name }
}

function edit(scope: Scope, list: Variable): Part {
  const { dice } = scope
  const { name } = list
  const item: Variable = { name: dice.name("o"), type: list.holds! }
  const test = () => code`(${item.name}) => ${boolean(insideFunction(scope, item), 2)}`
  const add = () => dice.pick(["push(", "push(", "unshift(", "splice(1, 0, "])
  const remove = () =>
    dice.pick(["pop()", "shift()", "splice(1, 1)", "reverse()", "sort((a, b) => (a.x & 7) - (b.x & 7))"])
  const changes = !list.isFixed
  return dice.choose<Part>([
    [changes && 3, () => code`if (${name}.length < ${LONGEST}) ${name}.${add()}${newItem(scope, list)});`],
    [changes && 3, () => `${name}.${remove()};`],
    [!!list.mutable && 4, () => code`${name} = ${name}.filter(${test()});`],
    [changes, () => `if (${name}.length > 1) { ${name}[0] = ${name}[${name}.length - 1]; ${name}.length--; }`],
    [2, () => log(code`${name}.${dice.pick(["some", "every", "findIndex"])}(${test()})`)],
    [1, () => log(code`${name}.find(${test()})?.x`)],
  ])
}

/** A turn that is small enough to be copied, or any block. */
function turn(scope: Scope, item: string, depth: number): Part {
  const { dice } = scope
  if (dice.chance(0.35)) return block(scope, depth)
  const field = () => `${item}.${dice.pick(["x", "y"])}`
  const [totals, maybes] = [variablesOf(scope, "number", true), variablesOf(scope, "maybe")]
  const isActor = variablesOf(scope, "actor").includes(item)
  const value = () => (dice.chance(0.5) ? field() : dice.chance(0.5) ? place(scope, 1) : number(scope, 1))
  const step = (): Part =>
    dice.choose<Part>([
      [
        4,
        () => code`${dice.chance(0.7) ? field() : place(scope, 1)} ${dice.pick(["=", "+=", "-=", "^="])} ${value()};`,
      ],
      [totals.length && 3, () => code`${dice.pick(totals)} += ${value()};`],
      [3, () => code`if (${value()} ${dice.pick(["<", ">"])} ${value()}) { ${step()} }`],
      [scope.jumps.length > 0, () => code`if (${value()} > ${value()}) ${dice.pick(scope.jumps)};`],
      [isActor && scope.methods.length && 5, () => code`${call(scope, dice.pick(scope.methods), 1, `${item}.`)};`],
      [
        maybes.length && 2,
        () => code`if (${dice.pick([maybes[0], code`${field()} > 9`])}) ${field()} += ${maybes[0]}!.x;`,
      ],
      [2, () => nearTest(scope, item, step())],
      [2, () => log(value())],
      [depth > 0 && hasLists(scope) && 2, () => listStatement(scope, depth - 1)],
    ])
  return code`{\n${dice.some(1, 3, () => asStatement(step()))}}`
}

function nearTest(scope: Scope, item: string, action: Part): Code {
  const { dice } = scope
  const [dx, dy] = [dice.name("dx"), dice.name("dy")]
  const other = dice.pick([...variablesOf(scope, "point"), ...variablesOf(scope, "actor")])
  const sum = { ...code`${dx} * ${dx} + ${dy} * ${dy}`, limit: 1e35 }
  const distance = dice.chance(0.5) ? code`Math.sqrt(${sum})` : sum
  const reach = dice.chance(0.7) ? dice.pick([0, 0.5, 1, 2, 3, 4, 5, 9, 25, 26.5]) : number(scope, 0)
  return code`{ const ${dx} = ${item}.x - ${other}.x, ${dy} = ${item}.y - ${other}.y;
if (${distance} ${dice.pick(["<", "<", "<=", ">"])} ${reach}) { ${action} } }`
}

function loopOver(scope: Scope, list: Variable, depth: number): Part {
  const { dice } = scope
  const [i, name] = [dice.name("i"), dice.name("o")]
  const item: Variable = { name, type: list.holds! }
  const counter: Variable = { name: i, type: "number" }
  const inside = (...variables: Variable[]): Scope => ({
    ...withVariables(scope, ...variables),
    jumps: [...scope.jumps, "break", "continue"],
  })
  const slot: Variable = { name: `${list.name}[${i}]`, type: list.holds! }
  const counted = `for (let ${i} = ${dice.pick([0, 0, 0, 1])}; ${i} < ${list.name}.length; ${i}++)`
  return dice.choose<Part>([
    [4, () => code`for (const ${name} of ${list.name}) ${turn(inside(item), name, depth)}`],
    [2, () => code`${counted} { const ${name} = ${slot.name}; ${turn(inside(item, counter), name, depth)} }`],
    [
      !list.isFixed,
      () =>
        code`${counted} { ${slot.name}.x += ${i}; ${log(`${slot.name}.y`)}${asStatement(code`${slot.name} = ${newItem(scope, list)};`)} }`,
    ],
    [
      1,
      () =>
        code`${list.name}.forEach((${name}, ${i}) => ${turn({ ...insideFunction(scope, item, counter), returns: false }, name, depth)});`,
    ],
    [1, () => log(code`${list.name}.map((${name}): number => ${body(insideFunction(scope, item), 0)}).join()`)],
  ])
}

/** A few turns over a table that nothing changes, or over the cells around one. */
export function tableLoop(scope: Scope, depth: number): Part {
  const { dice } = scope
  const [a, b] = [dice.name("d"), dice.name("d")]
  const jumps = [...scope.jumps, "break", "continue"]
  const inner = (...names: string[]) =>
    block({ ...withVariables(scope, ...names.map((name): Variable => ({ name, type: "number" }))), jumps }, depth)
  const small = () => dice.pick([-1, 0, 1, 2, 0.5])
  const table = (make: () => string) => `[${dice.some(2, 4, make).join(", ")}]`
  return dice.choose<Part>([
    [
      1,
      () => code`for (const ${a} of ${table(() => `{ x: ${small()}, y: ${small()} }`)}) ${inner(`${a}.x`, `${a}.y`)}`,
    ],
    [1, () => code`for (const [${a}, ${b}] of ${table(() => `[${small()}, ${small()}]`)}) ${inner(a, b)}`],
    [1, () => code`for (let ${a} = -1; ${a} <= 1; ${a}++) for (let ${b} = 1; ${b} >= 0; ${b}--) ${inner(a, b)}`],
  ])
}

/** More turns than come between two yields, up to a limit that the optimiser cannot know. */
function longLoop(scope: Scope): Code {
  const { dice } = scope
  const [i, limit] = [dice.name("i"), dice.name("limit")]
  const inner = { ...withVariables(scope, { name: i, type: "number" }), jumps: ["break", "continue"] }
  const most = dice.pick([31, 32, 33, 64, 70.5])
  const head = code`for (let ${i} = ${dice.pick([0, 0, -3, 0.5, 34])}; ${i} ${dice.pick(["<", "<="])} ${limit}; ${i}++)`
  return code`{ const ${limit}: number = parseFloat("${most}");
${head} { ${log(i)}${dice.some(1, 3, () => statement(inner, 0))} } }`
}

export function listStatement(scope: Scope, depth: number): Part {
  const { dice } = scope
  const list = dice.pick(scope.variables.filter(({ type }) => type === "list"))
  return dice.chance(0.65) ? loopOver(scope, list, depth) : edit(scope, list)
}

/** A few frames, each of which works on the lists. The optimiser spends code only on loops that are run again. */
export function frames(scope: Scope): Code {
  const { dice } = scope
  const frame = dice.name("frame")
  const inner = withVariables(scope, { name: frame, type: "number" })
  const job = (): Part =>
    dice.choose([
      [8, () => listStatement(inner, 1)],
      [2, () => tableLoop(inner, 0)],
      [1, () => loopAround(inner, 0)],
      [1, () => oddLoop(inner, 0)],
      [1, () => longLoop(inner)],
    ])
  const work = dice.some(1, 3, () => asStatement(job()))
  return code`for (let ${frame} = 0; ${frame} < 6; ${frame} += 2) {\n${work}}`
}
