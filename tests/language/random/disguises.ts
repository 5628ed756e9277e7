// What is not what it seems: values behind loose types, and a game's own members under the names of built-in ones.
import { code, type Code, type Part } from "./code"
import { boolean, call, number } from "./expressions"
import { type Callable, insideFunction, type Scope, type Variable, variablesOf } from "./scope"
import { asStatement, log, statement } from "./statements"

const SEQUENCE_TYPES = ["any", "Record<number, number>", "{ [index: number]: number; length: number }"]
const RECORD_TYPES = ["any", "Record<string, any>", "Record<string, number>"]
const BUILT_IN_NAMES = "pop slice indexOf fill join insert pushRange get set start step call".split(" ")

function sequencesIn(scope: Scope): string[] {
  return [
    ...variablesOf(scope, "array"),
    ...scope.variables.filter(({ type, isFixed }) => type === "list" && !isFixed).map(({ name }) => name),
  ]
}

/** A key that is written out, or that only the analysis can know, or that not even it can. */
function spelled({ dice }: Scope, key: string): string {
  return dice.pick([`"${key}"`, `("${key}" as string)`, `"${key} ".trim()`])
}

function addPlace(scope: Scope, name: string): void {
  scope.variables = [...scope.variables, { name, type: "number", mutable: true }]
}

/** Another name for an array, a typed array or an object, through which its items and members are then used. */
export function declareView(scope: Scope): Code {
  const { dice } = scope
  const name = dice.name("view")
  const original = dice.pick(scope.variables.filter(({ type }) => ["array", "bytes", "point", "actor"].includes(type)))
  if (!original) return code``
  const isSequence = original.type === "array" || original.type === "bytes"
  const byName = !isSequence || dice.chance(0.25)
  const keys = isSequence ? ["0", "3"] : ["x", "y", ...(original.type === "actor" ? scope.properties : [])]
  for (const key of keys) addPlace(scope, `${name}[${byName ? spelled(scope, key) : key}]`)
  const type = dice.pick(byName ? RECORD_TYPES : SEQUENCE_TYPES)
  return { ...code`const ${name} = ${original.name} as unknown as ${type};\n`, declares: name }
}

/** Takes an item off an array or a list, by any means. An array keeps four. */
export function shortening(scope: Scope): Code {
  const { dice } = scope
  const name = dice.pick(sequencesIn(scope))
  const least = variablesOf(scope, "array").includes(name) ? 4 : 0
  const view = (type: string) => `(${name} as unknown as ${type})`
  const action = dice.pick([
    `${name}.pop()`,
    `${name}.shift()`,
    `${view("any")}.pop()`,
    `${view("{ splice(at: number, count: number): unknown }")}.splice(1, 1)`,
    `${view(dice.pick(["any", "{ length: number }"]))}.length--`,
    `${view(dice.pick(RECORD_TYPES))}[${spelled(scope, "length")}] = ${least}`,
    `(<T extends { length: number }>(thing: T) => void (thing.length -= 1))(${name})`,
    `Object.assign(${name}, { length: ${least} })`,
  ])
  return code`if (${name}.length > ${least}) ${action};`
}

export function hasSequences(scope: Scope): boolean {
  return sequencesIn(scope).length > 0
}

/** Objects of which only a run tells which one is called, and whose method has a built-in's name. */
export function declareNamesake(scope: Scope): Code {
  const { dice } = scope
  const [name, method] = [dice.name("namesake"), dice.chance(0.4) ? "push" : dice.pick(BUILT_IN_NAMES)]
  const make = () => {
    const [value, room] = [dice.name("v"), dice.name("room")]
    const own: Variable[] = [value, room].map(each => ({ name: each, type: "number", mutable: true }))
    const inner = insideFunction(scope, ...own)
    const action = hasSequences(scope) && dice.chance(0.7) ? asStatement(shortening(inner)) : statement(inner, 0)
    const body = code`{\n${action}return ${room} += ${value} & 3; }`
    const member = dice.chance(0.5)
      ? code`${method}: (${value}: number) => ${body}`
      : code`${method}(${value}: number) ${body}`
    return code`((${room}: number) => ({ ${member} }))(${dice.below(9)})`
  }
  const arrays = variablesOf(scope, "array")
  const other = method === "indexOf" && arrays.length > 0 ? dice.pick(arrays) : make()
  const choice = code`[${make()}, ${other}][${number(scope, 1)} & parseInt("1")]`
  const callable: Callable = { name: `${name}.${method}`, parameters: ["number"], isNamesake: true }
  scope.functions = [...scope.functions, callable]
  return { ...code`const ${name}: { ${method}(value: number): number } = ${choice};\n`, declares: name }
}

/** Something that may shorten an array without looking as if it does. */
export function hiddenChange(scope: Scope): Part {
  const { dice } = scope
  const namesakes = scope.functions.filter(({ isNamesake }) => isNamesake)
  return dice.choose<Part>([
    [namesakes.length && 6, () => code`${call(scope, dice.pick(namesakes), 1)};`],
    [2, () => shortening(scope)],
    [1, () => statement(scope, 0)],
  ])
}

/** An object as a dictionary, whose keys come and go, even while a loop goes over them. */
export function declareDictionary(scope: Scope): Code {
  const { dice } = scope
  const [name, key] = [dice.name("table"), dice.name("key")]
  const someKey = () => spelled(scope, dice.pick(["a", "b", "length", "name", "2", "10"]))
  const removal = () => asStatement(code`if (${boolean(scope, 1)}) delete ${name}[${someKey()}];`)
  const literal = code`{ b: ${number(scope, 1)}, 10: 1, a: 2 }`
  const uses = [
    asStatement(code`${name}[${someKey()}] = ${number(scope, 1)};`),
    dice.chance(0.3) ? removal() : "",
    asStatement(code`for (const ${key} in ${name}) {\n${log(key, `${name}[${key}]`)}${removal()}}`),
  ]
  scope.variables = [...scope.variables, { name: `Object.keys(${name}).length`, type: "number" }]
  addPlace(scope, `${name}[${someKey()}]`)
  return { ...code`const ${name}: Record<string, number> = ${literal};\n${uses}`, declares: name }
}
