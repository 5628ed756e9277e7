import { expect, test } from "vitest"
import { animationsOf } from "../../src/assets/aseprite/animations"
import { flatten } from "../../src/assets/aseprite/flatten"
import { parseAseprite } from "../../src/assets/aseprite/parse"
import { channelsOf } from "../../src/assets/picture"
import { readPng } from "../../src/assets/png"
import { ase, png } from "./files"

const COMPOSING = { flags: 3 }

function expectDrawn(chunks: number[][], rows: string[], { layer, flags }: { layer?: string; flags?: number } = {}) {
  const file = ase.file(rows[0].length, rows.length, [{ chunks }], { flags })
  expect(flatten(parseAseprite(file), layer)).toEqual([readPng(png(rows))])
}

const [back, front] = [ase.cel(0, ["ww."]), ase.cel(1, ["r.r"])]

test("layers are drawn as Aseprite shows them", () => {
  expectDrawn([ase.layer("a"), ase.layer("b"), back, front], ["rwr"])
  expectDrawn([ase.layer("a"), ase.layer("b"), back, ase.cel(1, ["r.r"], { z: -1 })], ["wwr"])
  expectDrawn([ase.layer("a"), ase.layer("b", { flags: 65 }), back, front], ["ww."])
  expectDrawn([ase.layer("a"), ase.layer("b", { flags: 0 }), back, front], ["r.r"], { layer: "b" })
  expectDrawn([ase.layer("group", { flags: 0, type: 1 }), ase.layer("b", { depth: 1 }), front], ["..."])
  expectDrawn([ase.layer("a"), ase.layer("b", { opacity: 127 }), front], ["..."])
  expectDrawn([ase.layer("a"), ase.layer("b", { blend: 10 }), ase.cel(0, ["mm."]), front], ["bmr"])
})

test("the background is opaque, and no z-index puts a cel behind it", () => {
  const layers = [ase.layer("sky", { flags: 9, opacity: 0 }), ase.layer("b")]
  expectDrawn([...layers, ase.cel(0, ["www"]), ase.cel(1, ["r.r"], { z: -5 })], ["rwr"])
})

test("a file that composes its groups has each drawn on its own first", () => {
  const grouped = (group: object, inner: object, ...cels: number[][]) => [
    ase.layer("a"),
    ase.layer("group", { type: 1, ...group }),
    ase.layer("b", { depth: 1, ...inner }),
    ase.layer("c", { depth: 1 }),
    ...cels,
  ]
  const [magenta, red] = [ase.cel(0, ["m"]), ase.cel(2, ["r"])]
  const cases: [chunks: number[][], plain: string, composed: string][] = [
    [grouped({ blend: 10 }, {}, magenta, red), "r", "b"],
    [grouped({}, { blend: 10 }, magenta, red), "b", "r"],
    [grouped({ opacity: 100 }, {}, red, ase.cel(3, ["g"])), "g", "."],
    [grouped({}, {}, magenta, ase.cel(2, ["r"], { z: -9 })), "m", "r"],
  ]
  for (const [chunks, plain, composed] of cases) {
    expectDrawn(chunks, [plain])
    expectDrawn(chunks, [composed], COMPOSING)
  }
  expectDrawn(grouped({ flags: 0 }, {}, magenta, red), ["r"], { ...COMPOSING, layer: "b" })
})

// Worked out from the formulas.
test.each([
  ["colour dodge", 6, [237, 222, 255]],
  ["colour burn", 7, [0, 0, 39]],
  ["soft light", 9, [170, 106, 111]],
  ["hue", 12, [67, 140, 207]],
  ["saturation", 13, [227, 91, 37]],
  ["colour", 14, [46, 146, 236]],
  ["luminosity", 15, [194, 94, 54]],
  ["divide", 18, [255, 182, 67]],
])("the blend mode %s gives its colour", (_, blend, expected) => {
  const inks = { o: [200, 100, 60, 255], b: [40, 140, 230, 255] }
  const chunks = [ase.layer("a"), ase.layer("b", { blend }), ase.cel(0, ["o"], { inks }), ase.cel(1, ["b"], { inks })]
  expect(channelsOf(flatten(parseAseprite(ase.file(1, 1, [{ chunks }])))[0].pixels[0])).toEqual(expected)
})

test("a tilemap's tiles are flipped, and its empty cell is the one that its tileset names", () => {
  const tilemap = (tileset: number[], cells: number[]) => [tileset, ase.layer("a", { type: 2 }), ase.tilemap(0, cells)]
  expectDrawn(tilemap(ase.tileset(["kk", "kk", "rg", "b."]), [1, 0, 1 | (1 << 31)]), ["rg..gr", "b....b"])
  expectDrawn(tilemap(ase.tileset(["rg"], { height: 1, flags: 2 }), [0, -1]), ["rg.."])
  expectDrawn(tilemap(ase.tileset(["...", "...", "rgw", "bkw"], { height: 2 }), [1 | (1 << 29)]), ["rb.", "gk."])
})

test("a linked cel has a position of its own", () => {
  const frames = [{ chunks: [ase.layer("a"), ase.cel(0, ["r"])] }, { chunks: [ase.link(0, 0, { x: 1 })] }]
  expect(flatten(parseAseprite(ase.file(2, 1, frames)))[1]).toEqual(readPng(png([".r"])))
})

test("tags become animations with their direction, repeats and frame times", () => {
  const tags = ase.tags(["a", 0, 2], ["a", 0, 2, 1, 1], ["pong", 0, 2, 2], ["back", 0, 2, 3, 3], ["held", 2, 3])
  const frames = [100, 100, 100, 250].map((ms, i) => ({ ms, chunks: i ? [] : [tags] }))
  expect(Object.fromEntries(animationsOf(parseAseprite(ase.file(1, 1, frames))))).toEqual({
    a: { frames: [0, 1, 2], fps: 10, loop: true },
    "a 2": { frames: [2, 1, 0], fps: 10, loop: false },
    pong: { frames: [0, 1, 2, 1], fps: 10, loop: true },
    back: { frames: [2, 1, 0, 1, 2, 1, 0], fps: 10, loop: false },
    held: { frames: [2, 2, 3, 3, 3, 3, 3], fps: 20, loop: true },
  })
})
