export { type Color, rgb565 } from "./color"
export { screen } from "./screen"
