// Checks the sources under a folder once for each line of input, and prints TypeScript's errors.
// A line's words choose the files: those that have one in their text, or as their path. An empty line chooses all.
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import { createInterface } from 'node:readline'
import type TS from 'typescript'

// Unlike an import, require looks in NODE_PATH.
const ts = createRequire(import.meta.url)('typescript') as typeof TS

const codes: Record<string, number[]> = {
  undefined: [2304, 2305, 2339, 2459, 2503, 2551, 2552, 2614, 2662, 2663, 2694, 2724, 18004],
  arguments: [2554, 2555, 2575],
  override: [4113, 4117],
  unimplemented: [2420, 2515, 2654],
}

const files = ts.sys
  .readDirectory(process.argv[2] ?? '.', ['.ts'])
  .map((file) => path.relative('.', file))
  .filter((file) => !file.includes('/__'))
const texts = new Map<string, string>()
const options: TS.CompilerOptions = {
  allowImportingTsExtensions: true,
  lib: ['lib.esnext.d.ts'],
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  noEmit: true,
  strictNullChecks: true,
  target: ts.ScriptTarget.ESNext,
  types: [],
}
const service = ts.createLanguageService({
  fileExists: ts.sys.fileExists,
  getCompilationSettings: () => options,
  getCurrentDirectory: ts.sys.getCurrentDirectory,
  getDefaultLibFileName: ts.getDefaultLibFilePath,
  getScriptFileNames: () => files,
  getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(ts.sys.readFile(file) ?? ''),
  getScriptVersion: (file) => texts.get(path.relative('.', file)) ?? '',
  readFile: ts.sys.readFile,
})

function print(file: string, error: TS.Diagnostic): void {
  const line = 1 + (error.file?.getLineAndCharacterOfPosition(error.start ?? 0).line ?? 0)
  const kind = Object.keys(codes).find((name) => codes[name]?.includes(error.code)) ?? ''
  console.log([file, line, kind, ts.flattenDiagnosticMessageText(error.messageText, ' ').slice(0, 300)].join('\t'))
}

for await (const request of createInterface({ input: process.stdin })) {
  for (const file of files) texts.set(file, readFileSync(file, 'utf8'))
  const words = request.split(' ')
  for (const file of files) {
    if (words.some((word) => word === file || texts.get(file)?.includes(word))) {
      for (const error of service.getSemanticDiagnostics(file)) print(file, error)
    }
  }
  console.log()
}
