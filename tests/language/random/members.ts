// Members that share a name, and functions that go from one object to another.
import { code, type Code, type Part } from "./code"
import { boolean, literal, number } from "./expressions"
import { insideFunction, type Scope, type Variable } from "./scope"
import { asStatement, log } from "./statements"

function place(name: string): Variable {
  return { name, type: "number", mutable: true }
}

/** The ways in which a class can have a number called `name`. */
function storage(scope: Scope, name: string, cell: string): string {
  const first = literal(scope)
  return scope.dice.pick([
    `${name}: number = ${first};`,
    `${name}: number = ${first};`,
    `${cell}: number = ${first}; get ${name}(): number { return this.${cell} + 1; } set ${name}(value: number) { this.${cell} = value * 2; }`,
  ])
}

/**
 * Classes that extend one another, each with a `#part` of its own, and strangers with a public `part`. On the VM each
 * class has a file to itself.
 */
export function declareFamily(scope: Scope): Code {
  const { dice } = scope
  const [names, part] = [dice.some(2, 3, () => dice.name("Kin")), dice.name("part")]
  const alone: Scope = { ...scope, variables: [], functions: [], classes: [] }
  const classes = names.map((name, i): Code => {
    const isStatic = dice.chance(0.15)
    const own = `${isStatic ? name : "this"}.#${part}`
    const inner = insideFunction(alone, place(own), place("value"))
    const field = isStatic ? `static #${part}: number = 1;` : storage(scope, `#${part}`, "#cell")
    const method = code`use${i}(value: number): number { ${own} += ${number(inner, 1)}; return ${own}; }`
    const head = `class ${name}${i > 0 ? ` extends ${names[i - 1]}` : ""}`
    return { ...code`/* file */${head} {\n${field}\n${method}\n}/* end */\n`, declares: name }
  })
  const [kin, strangers] = [dice.name("kin"), dice.name("strangers")]
  const stranger = () => `new (class { ${storage(scope, part, dice.pick(["#cell", "cell"]))} })()`
  const objects = [
    { ...code`const ${kin} = new ${names.at(-1)!}();\n`, declares: kin },
    {
      ...code`const ${strangers}: { ${part}: number }[] = [${stranger()}, ${stranger()}, { ${part}: 1 }];\n`,
      declares: strangers,
    },
  ]
  scope.variables = [...scope.variables, ...[0, 1, 2].map(i => place(`${strangers}[${i}].${part}`))]
  scope.functions = [
    ...scope.functions,
    ...names.map((_, i) => ({ name: `${kin}.use${i}`, parameters: ["number" as const] })),
  ]
  return code`${classes}${objects}`
}

/** Two objects that take each other's method, or one from a table. */
export function declareLenders(scope: Scope): Code {
  const { dice } = scope
  const [a, b, habits, act] = ["lender", "lender", "habits", "act"].map(stem => dice.name(stem))
  const shape = `{ x: number; ${act}(value: number): number }`
  const inner = insideFunction(scope, place("this.x"), place("value"))
  const method = (name: string) =>
    code`${name}(this: { x: number }, value: number): number { return this.x += ${number(inner, 1)}; }`
  const lender = (name: string) => ({
    ...code`const ${name}: ${shape} = { x: ${literal(scope)}, ${method(act)} };\n`,
    declares: name,
  })
  const source = () => dice.pick([`${a}.${act}`, `${b}.${act}`, `${habits}.one`, `Object.values(${habits})[1]`])
  const loan = (): Part =>
    dice.pick([
      `${dice.pick([a, b])}.${act} = ${source()};`,
      `{ const kept = ${source()}; ${b}.${act} = kept; }`,
      `({ ${act}: ${b}.${act} } = ${a});`,
      log(`({ x: 7, ${act}: ${source()} } as ${shape}).${act}(1)`, `${source()} === ${source()}`),
    ])
  const table = { ...code`const ${habits} = { ${method("one")}, ${method("two")} };\n`, declares: habits }
  const loans = dice.some(1, 3, () => asStatement(code`if (${boolean(scope, 0)} || parseInt("1")) { ${loan()} }`))
  const result = code`${lender(a)}${lender(b)}${table}${loans}`
  scope.variables = [...scope.variables, place(`${a}.x`), place(`${b}.x`)]
  scope.functions = [
    ...scope.functions,
    ...[a, b].map(name => ({ name: `${name}.${act}`, parameters: ["number" as const] })),
  ]
  return result
}

/** Functions from one expression, which differ whether or not they capture anything. */
export function twins(scope: Scope): Code {
  const { dice } = scope
  const [make, all] = [dice.name("make"), dice.name("twins")]
  const arrow = code`(): number => ${number(insideFunction(scope), 1)}`
  const filling = dice.chance(0.5)
    ? code`const ${make} = () => ${arrow}; ${all}.push(${make}(), ${make}());`
    : code`for (let turn = 0; turn < 2; turn++) ${all}.push(${arrow});`
  const question = dice.pick([
    `${all}[0] === ${all}[1]`,
    `${all}.indexOf(${all}[1])`,
    `new Set([...${all}, ${all}[0]]).size`,
  ])
  return code`{ const ${all}: (() => number)[] = []; ${filling}\n${log(question, `${all}[1]()`)}}`
}

/** A point that may be frozen. Whatever then writes to it throws. */
export function freezing(scope: Scope, point: Part): Code {
  return code`if (${boolean(scope, 1)}) Object.freeze(${point});`
}
