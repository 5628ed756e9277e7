import type { Region } from "../../sim/circuit"
import type { Simulator } from "../../sim/simulator"
export interface LayerView {
  name?: string
  kind: string
  x: number
  y: number
  visible: boolean
  details: string[]
  box?: Region
}
export function readLayers(_s: Simulator): LayerView[] {
  return []
}
