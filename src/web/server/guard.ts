import type { IncomingMessage } from "node:http"

/**
 * Whether a request comes from our own page, or from someone opening it. Any web site can make a browser call a
 * loopback port, and can point a name of its own at 127.0.0.1, so binding to loopback is not enough.
 */
export function isOurOwn({ headers, socket }: IncomingMessage): boolean {
  // URL leaves out port 80, as browsers do.
  const hosts = ["127.0.0.1", "localhost"].map(name => new URL(`http://${name}:${socket.localPort}`).host)
  const host = headers.host?.toLowerCase() ?? ""
  if (!hosts.includes(host)) return false
  if (headers.origin !== undefined) return headers.origin === `http://${host}`
  // Images and scripts are fetched with no Origin.
  const site = headers["sec-fetch-site"] ?? "none"
  return site === "none" || site === "same-origin" || headers["sec-fetch-dest"] === "document"
}

export const SAFE_HEADERS = {
  "cache-control": "no-store",
  "content-security-policy":
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:; frame-ancestors 'none'",
  "cross-origin-resource-policy": "same-origin",
  "x-content-type-options": "nosniff",
}
