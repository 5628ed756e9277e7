import { testExamples } from "../support/examples"

for (const page of ["movement", "game-kit", "effects", "drawing"]) testExamples(`docs/${page}.md`)
