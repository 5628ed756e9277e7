// The classes of a Tiled project. A map or a tileset holds only the properties that were set, and not a class's defaults.
import { join } from "node:path"
import { ancestorsOf, nearbyPath } from "../../paths"
import { refuse } from "../fault"
import type { AssetFiles } from "../files"
import { parseTiled, type Properties, type TiledClass } from "./schema"

export class Project {
  private classes?: TiledClass[]

  constructor(
    private readonly mapFile: string,
    private readonly files: AssetFiles,
  ) {}

  /** What a tile or an object of this class has unless it says otherwise. */
  defaultsOf(className: string, use: "tile" | "object"): Properties {
    const found = className
      ? this.read().find(({ name, useAs }) => name === className && useAs.includes(use))
      : undefined
    return found?.members ?? new Map<string, never>()
  }

  private read(): TiledClass[] {
    if (!this.classes) {
      const file = this.nearest()
      this.classes = file ? this.files.read(file, bytes => parseTiled("project", bytes)).propertyTypes : []
    }
    return this.classes
  }

  /** A map does not name its project, which is usually beside it or in a folder above. */
  private nearest(): string | undefined {
    for (const folder of ancestorsOf(this.mapFile)) {
      const found = this.files.search(join(folder, "*.tiled-project"))
      if (found.length > 1)
        refuse(
          `Its classes could be those of ${found.map(nearbyPath).join(" or of ")}. Keep one project in that folder.`,
        )
      if (found.length > 0) return found[0]
    }
    return undefined
  }
}
