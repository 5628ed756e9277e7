import { testExamples } from "../support/examples"

testExamples("docs/api.md")
