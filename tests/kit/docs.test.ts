import { testExamples } from "../support/examples"

for (const page of ["movement", "game-kit"]) testExamples(`docs/${page}.md`)
