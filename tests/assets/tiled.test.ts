import { expect, test } from "vitest"
import { base64, COMPRESSORS, type Files, imported, png, TRANSPOSE } from "./files"
import { CELLS, TILES, TILESET_JSON, TILESET_XML, tmj, tmx } from "./samples"

const level = (files: Files) => imported({ ...files, "tiles.png": files["tiles.png"] ?? TILES })
const objectsIn = (module: string) => JSON.parse(/packObjects\((.*)\),/.exec(module)![1])

test("a map gives the same module however Tiled saved it", async () => {
  const expected = await level({ "a.tmx": tmx() })
  expect(expected).toContain("packGrid(hex`0100040207060508`, 4, 2)")
  const compressions = Object.keys(COMPRESSORS) as (keyof typeof COMPRESSORS)[]
  const collection = TILESET_JSON.tiles
    .concat({ id: 1, class: "" })
    .map(tile => ({ ...tile, image: "tiles.png", x: tile.id * 2, width: 2, height: 2 }))
  const chunks = [0, 2].map(x => ({
    x,
    y: 0,
    width: 2,
    height: 3,
    data: [x, x + 1, x + 4, x + 5].map(i => CELLS[i]).concat(0, 0),
  }))
  const xmlChunks = chunks.map(({ x, data }) => `<chunk x="${x}" y="0" width="2" height="3">${data}</chunk>`).join("\n")
  const ways: Files[] = [
    ...compressions.map(kind => ({
      "a.tmx": tmx(`<data encoding="base64" compression="${kind}">\n ${base64(CELLS, kind)}\n</data>`),
    })),
    ...compressions.map(kind => ({
      "a.tmj": tmj({ encoding: "base64", compression: kind, data: base64(CELLS, kind) }),
    })),
    { "a.tmx": tmx(`<data>${CELLS.map(gid => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("\n")}</data>`) },
    { "a.tmx": `\ufeff${tmx().replaceAll("\n", "\r\n").replace("<layer", "<!-- a note --><layer")}` },
    { "a.tmx": tmx().replace(/<layer[^]*<\/objectgroup>/, "<group>$&</group>") },
    { "a.tmx": tmx(`<data encoding="csv">${xmlChunks}</data>`).replace('infinite="0"', 'infinite="1"') },
    { "a.tmj": tmj() },
    { "a.tmj": tmj({ chunks }, undefined, { infinite: true, width: 30 }) },
    { "a.tmj": tmj(undefined, { ...TILESET_JSON, image: undefined, tiles: collection }) },
    {
      "a.tmj": tmj(undefined, { source: "sets/a.tsx" }),
      "sets/a.tsx": `<tileset ${TILESET_XML.replace("tiles.png", "../tiles.png")}`,
    },
    { "a.tmx": tmx(undefined, '<tileset firstgid="1" source="a.tsj"/>'), "a.tsj": JSON.stringify(TILESET_JSON) },
    {
      "a.tmx": tmx()
        .replace("<image", '<image trans="ff00ff"')
        .replace('name="cave"', 'name="cave" margin="1" spacing="1"'),
      "tiles.png": png([".............", ".gg.rw.bb.ww.", ".gg.km.bb.ww.", "............."]),
    },
    {
      "a.tmx": tmx()
        .replace(/name="exit".*\/>/, 'template="exit.tx" x="6" y="4"/>')
        .replace(/<tileset[^]*<\/tileset>/, '<tileset firstgid="1" source="a.tsx"/>'),
      "a.tsx": `<tileset ${TILESET_XML}`,
      "exit.tx":
        '<template><tileset firstgid="11" source="a.tsx"/><object name="exit" gid="13" width="2" height="2"/></template>',
    },
  ]
  for (const files of ways) expect(await level(files), String(Object.values(files)[0])).toBe(expected)
})

test("an object is the upright box around its shape, wherever its layer has been moved", async () => {
  const objects = [
    { x: 10, y: 10, width: 4, height: 2, rotation: 90 },
    {
      x: 10,
      y: 10,
      polygon: [
        { x: 0, y: 0 },
        { x: -3, y: 5 },
        { x: 2, y: 1 },
      ],
    },
  ]
  const chunks = [{ x: -16, y: 0, width: 1, height: 1, data: [1] }]
  const layers = [
    { type: "tilelayer", chunks },
    { type: "group", offsetx: 100, layers: [{ type: "objectgroup", offsety: 20, objects }] },
  ]
  const rows = objectsIn(await level({ "a.tmj": tmj({}, undefined, { infinite: true, layers }) }))
  expect(rows.map((row: unknown[]) => row.slice(3, 7))).toEqual([
    [140, 30, 2, 4],
    [139, 30, 5, 5],
  ])
})

test("a map may have only objects, whose templates bring their own tileset", async () => {
  const layers = [{ type: "objectgroup", objects: [{ template: "exit.tj", x: 6, y: 4 }] }]
  const module = await level({
    "a.tmj": tmj({}, undefined, { tilesets: [], layers }),
    "exit.tj": JSON.stringify({ tileset: { firstgid: 1, source: "a.tsj" }, object: { gid: 3 } }),
    "a.tsj": JSON.stringify(TILESET_JSON),
  })
  expect(objectsIn(module)).toEqual([["", "door", "{}", 6, 2, 2, 2, 1]])
})

const manyFlags = Array.from({ length: 13 }, (_, i) => ({ name: `f${i}`, type: "bool", value: true }))

test.each([
  [{ "a.tmx": tmx().slice(0, -3) }, /^a.tmx: It is damaged: line \d+ is not valid XML/],
  [{ "a.tmj": tmj().slice(0, -3) }, /^a.tmj: It is damaged: it is not valid JSON/],
  [{ "a.tmx": `<tileset ${TILESET_XML}` }, /^a.tmx: It is not a Tiled map/],
  [{ "a.tmx": tmx().replace("orthogonal", "isometric") }, /It is isometric/],
  [{ "a.tmx": tmx().replace('width="4"', 'width="wide"') }, /The map's width is not/],
  [{ "a.tmx": tmx().replace("tiles.png", "gone.png") }, /^gone.png: There is no such file/],
  [{ "a.tmj": tmj(undefined, { source: "a.tsj" }), "a.tsj": "{}" }, /^a.tsj: The tileset's tilewidth/],
  [{ "a.tmj": tmj({ data: [1] }) }, /the layer "ground" does not have 8 cells/],
  [{ "a.tmj": tmj({ data: base64(Array(999).fill(0), "zstd"), compression: "zstd" }) }, /cannot be decompressed/],
  [{ "a.tmj": tmj({ data: CELLS.with(0, 9) }) }, /Tile 8 of "cave" is used, but the tileset has no picture/],
  [{ "a.tmj": tmj(undefined, undefined, { width: 9000, height: 9000 }) }, /81,000,000 cells/],
  [{ "a.tmj": tmj(undefined, undefined, { tilewidth: 4 }) }, /is 2x2, and the map's cells are 4x2/],
  [
    { "a.tmj": tmj({ data: CELLS.with(0, 1 + TRANSPOSE) }, { ...TILESET_JSON, tilewidth: 1 }, { tilewidth: 1 }) },
    /needs square tiles/,
  ],
  [
    { "a.tmj": tmj(undefined, { ...TILESET_JSON, tiles: [{ id: 0, properties: manyFlags }] }) },
    /13 boolean properties/,
  ],
  [
    { "a.tmj": tmj({ data: Array.from({ length: 256 }, (_, i) => i + 1) }, undefined, { width: 128 }) },
    /256 different tiles/,
  ],
])("a bad map is refused with the file and the cause (%#)", async (files, message) => {
  expect(await level(files)).toMatch(message)
})
