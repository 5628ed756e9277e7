// Objects whose fields come and go and hold anything, and helpers that serve several of them under several keys.
import { code, type Code, type Part } from "./code"
import { boolean, number, point, string } from "./expressions"
import { insideFunction, type Scope, type Variable, variablesOf } from "./scope"
import { asStatement, log } from "./statements"

const KEYS = ["hp", "mode", "next", "id"]
const SHAPE = "{ hp?: unknown; mode?: unknown; next?: unknown; id?: unknown; step?: (value: number) => number }"

function someRecord(scope: Scope): string {
  return scope.dice.pick(variablesOf(scope, "record"))
}

function field(scope: Scope): string {
  return `${someRecord(scope)}.${scope.dice.pick(KEYS)}`
}

function anyValue(scope: Scope): Part {
  const { dice } = scope
  return dice.choose<Part>([
    [4, () => number(scope, 1)],
    [2, () => code`${string(scope, 1)}.slice(-9)`],
    [1, () => boolean(scope, 0)],
    [3, () => dice.pick(["undefined", "null", "0", '""', "NaN", "[]", "[2]"])],
    [1, () => point(scope, 0)],
    [variablesOf(scope, "record").length && 3, () => field(scope)],
  ])
}

function newRecord(scope: Scope): Part {
  const { dice } = scope
  const keys = KEYS.filter(() => dice.chance(0.6))
  const inner = insideFunction(scope)
  const literal = () => code`{ ${keys.map(key => code`${key}: ${anyValue(scope)}, `)}}`
  const stores = () =>
    keys.map(key => code`${dice.chance(0.3) ? code`if (${boolean(inner, 0)}) ` : ""}this.${key} = ${anyValue(inner)}; `)
  const declared = () => KEYS.map(key => `${dice.chance(0.5) ? "declare " : ""}${key}: unknown; `)
  return dice.choose<Part>([
    [3, literal],
    [2, () => code`new (class { ${declared()}constructor() { ${stores()}} })()`],
    [
      variablesOf(scope, "record").length > 0,
      () => dice.pick([someRecord(scope), `{ id: 1, ...${someRecord(scope)} }`]),
    ],
  ])
}

export function declareRecords(scope: Scope): Part {
  const { dice } = scope
  const records = dice.some(1, 3, (): Code => {
    const name = dice.name("record")
    const value = newRecord(scope)
    const isMutable = dice.chance(0.3)
    const readings = KEYS.map((key): Variable => ({ name: `Number(${name}.${key})`, type: "number" }))
    scope.variables = [...scope.variables, { name, type: "record", mutable: isMutable }, dice.pick(readings)]
    return { ...code`${isMutable ? "let" : "const"} ${name}: ${SHAPE} = ${value};\n`, declares: name }
  })
  return [
    records,
    dice.chance(0.5) ? keyedHelpers(scope) : "",
    dice.some(2, 4, () => asStatement(recordStatement(scope))),
  ]
}

/** They are closures, so that they stay shared between their callers. */
function keyedHelpers(scope: Scope): Code {
  const { dice } = scope
  const [get, put] = [dice.name("get"), dice.name("put")]
  const [object, key] = [`object: ${SHAPE}`, `key: ${KEYS.map(each => `"${each}"`).join(" | ")}`]
  const shared = (arrow: string) => `[1, 2].map(uses => ${arrow})[1]`
  const target = () => `${someRecord(scope)}, "${dice.pick(KEYS)}"`
  const uses = dice.some(2, 4, () =>
    dice.chance(0.5) ? log(`${get}(${target()})`) : asStatement(code`${put}(${target()}, ${anyValue(scope)});`),
  )
  return asStatement(code`{ const ${get} = ${shared(`(${object}, ${key}) => (uses++, object[key])`)};
const ${put} = ${shared(`(${object}, ${key}, value: unknown) => void (object[key] = uses++ ? value : 0)`)};\n${uses}}`)
}

function question(scope: Scope): Part {
  const { dice } = scope
  const [record, key] = [someRecord(scope), dice.pick(KEYS)]
  const loose = () => `(${field(scope)} as any)`
  return dice.choose<Part>([
    [
      2,
      () =>
        code`${loose()} ${dice.pick(["===", "!==", "==", "<", ">=", "+", "-", "&&", "||", "??"])} (${anyValue(scope)} as any)`,
    ],
    [1, () => dice.pick([`typeof ${loose()}`, `!${loose()}`, `${loose()} == null`, `Array.isArray(${loose()})`])],
    [1, () => dice.pick([`${loose()}?.x`, `${loose()}?.length`, `${loose()}?.[0]`, `${record}.step?.(2)`])],
    [1, () => dice.pick([`"${key}" in ${record}`, `Object.hasOwn(${record}, "${key}")`])],
    [1, () => dice.pick([`Object.keys(${record})`, `Object.values(${record}).length`, `JSON.stringify(${record})`])],
    [1, () => `${record} === ${someRecord(scope)}`],
  ])
}

export function recordStatement(scope: Scope): Part {
  const { dice } = scope
  const [record, key] = [someRecord(scope), dice.pick(KEYS)]
  const [mutable, value] = [variablesOf(scope, "record", true), dice.name("v")]
  const step = () => code`(${value}) => ${value} + ${number(insideFunction(scope), 0)}`
  return dice.choose<Part>([
    [6, () => log(question(scope))],
    [4, () => code`${field(scope)} ${dice.pick(["=", "=", "??=", "||=", "&&="])} ${anyValue(scope)};`],
    [1, () => `delete ${field(scope)};`],
    [1, () => code`${record}.step = ${dice.chance(0.7) ? step() : `${someRecord(scope)}.step`};`],
    [1, () => `Object.assign(${record}, ${someRecord(scope)});`],
    [1, () => code`{ const { ${key} = 1, ...rest } = ${record}; ${log(key, "Object.keys(rest)")}}`],
    [mutable.length > 0, () => code`${dice.pick(mutable)} = ${newRecord(scope)};`],
    [1, () => code`try { ${log(`(${field(scope)} as any).x`)}} catch { ${log('"missing"')}}`],
  ])
}
