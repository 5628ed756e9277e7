// The test client passes its adapter no arguments.
process.argv.push("debug")
await import("../../bin/handcart.js")
