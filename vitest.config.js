import { defineConfig } from "vitest/config"

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "scripts/build.js",
    // Files share a process, so that TypeScript and DeviceScript load once.
    isolate: false,
    // Tests must not meet the saved games of whoever runs them.
    env: { HANDCART_DATA: ".handcart/test-data" },
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
})
