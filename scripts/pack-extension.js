// Packs vscode/ as a VSIX: a zip with the extension, a manifest and a list of its content types.
import { readFileSync, writeFileSync } from "node:fs"
import { strToU8, zipSync } from "fflate"

const XML = '<?xml version="1.0" encoding="utf-8"?>'
const TYPES = { json: "application/json", cjs: "application/javascript", txt: "text/plain", vsixmanifest: "text/xml" }

export function packExtension(out) {
  const manifest = readFileSync("vscode/package.json")
  const { name, publisher, version, displayName, description, engines, main } = JSON.parse(manifest)
  const defaults = Object.entries(TYPES).map(([end, type]) => `<Default Extension=".${end}" ContentType="${type}"/>`)
  const files = {
    "extension/package.json": manifest,
    [`extension/${main}`]: readFileSync(`vscode/${main}`),
    "extension/LICENSE.txt": readFileSync("LICENSE"),
    "[Content_Types].xml": strToU8(`${XML}
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${defaults.join("")}</Types>`),
    "extension.vsixmanifest": strToU8(`${XML}
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${name}" Version="${version}" Publisher="${publisher}"/>
    <DisplayName>${displayName}</DisplayName>
    <Description>${description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${engines.vscode}"/></Properties>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>`),
  }
  writeFileSync(out, zipSync(files))
}
