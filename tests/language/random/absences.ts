// Loops that ask for something only if it is there: an object that may never be made, or a part that one class needs.
import { code, type Code, type Part } from "./code"
import { condition, number } from "./expressions"
import type { Scope } from "./scope"
import { asStatement, log, statement } from "./statements"

/** Adds up what `turn` gives, in loops whose length only a run can tell. */
function summed(scope: Scope, turn: (count: string) => Part): Code {
  const { dice } = scope
  const [sum, i, j] = [dice.name("sum"), dice.name("i"), dice.name("j")]
  const loop = (counter: string) => `for (let ${counter} = 0; ${counter} < Math.imul(2, 1); ${counter}++)`
  const more = dice.chance(0.2) ? statement(scope, 0) : ""
  return asStatement(code`{ let ${sum} = 0;\n${loop(i)} ${loop(j)} {\n${sum} += ${turn(j)};\n${more}}\n${log(sum)}}`)
}

export function declareBoss(scope: Scope): Code {
  const { dice } = scope
  const [boss, kinds, path] = [dice.name("boss"), dice.name("kinds"), dice.name("path")]
  const isDue = dice.pick([condition(scope, 1), "Math.imul(1, 1) > 0", "Math.imul(1, 1) > 1"])
  const fields = code`${path}, kind: Math.imul(1, 1) & 1, at: { x: ${number(scope, 1)} }`
  const make = code`const ${path} = [${number(scope, 1)}, 2].slice(); ${boss} = { ${fields} };`
  const making = dice.pick([
    code`if (${isDue}) { ${make} }`,
    code`try { if (!(${isDue})) throw new Error(); ${make} } catch {}`,
    code`for (let turn = 0; turn < 4; turn++) if ([1, 2].every(least => least < turn) && (${isDue})) { ${make} break; }`,
  ])
  const parts = [`${boss}.${path}.length`, `${boss}.${path}[1]`, `${boss}.at.x`, `${kinds}[${boss}.kind].speed`]
  const read = (count: string) =>
    `${boss} ? ${dice.pick([...parts, `${boss}.${path}.push(${count})`])} * ${count} + ${dice.pick(parts)} : 1`
  const loops = summed(scope, read)
  const declarations = code`const ${kinds} = [{ speed: ${number(scope, 1)} }, { speed: 3 }];
let ${boss} = undefined as { ${path}: number[]; kind: number; at: { x: number } } | undefined;\n`
  scope.variables = [...scope.variables, { name: `(${boss} ? ${dice.pick(parts)} : 0)`, type: "number" }]
  return { ...code`${declarations}${making}\n${loops}`, declares: boss }
}

/** Objects of two classes that have the same part. One class may never look at it, or have a single object. */
export function declareParty(scope: Scope): Code {
  const { dice } = scope
  const [knight, mage, party, hero] = ["Knight", "Mage", "party", "hero"].map(stem => dice.name(stem))
  const declare = (name: string, value: string) =>
    code`class ${name} { at = { x: ${number(scope, 1)}, y: 2 }; act(by: number): number { return ${value} + by; } }\n`
  const knights = dice.pick(["", `, new ${knight}()`])
  const classes = [declare(knight, dice.pick(["1", "this.at.x"])), declare(mage, "this.at.y * by + this.at.x")]
  return asStatement(code`${classes}const ${party}: (${knight} | ${mage})[] = [new ${knight}()];
while (${party}.length < 3) ${party}.push(new ${mage}()${knights});
for (const ${hero} of ${party}) { ${summed(scope, count => `${hero}.act(${count})`)} }`)
}
