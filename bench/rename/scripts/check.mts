// Type-checks the TypeScript files of the working folder once for each line of input. The argument is the folder of
// the package typescript.
import { createRequire } from "node:module";
import { relative } from "node:path";
import { createInterface } from "node:readline";
import type * as TypeScript from "typescript";

const ts = createRequire(import.meta.url)(process.argv[2]) as typeof TypeScript;
const options: TypeScript.CompilerOptions = {
  target: ts.ScriptTarget.ESNext,
  module: ts.ModuleKind.ESNext,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  allowImportingTsExtensions: true,
  experimentalDecorators: true,
  noEmit: true,
  skipLibCheck: true,
  strict: true,
  types: [],
};

// A file is parsed again only when its text has changed.
const parsed = new Map<string, TypeScript.SourceFile>();
const host = ts.createCompilerHost(options);
host.getSourceFile = (name, version) => {
  const text = ts.sys.readFile(name);
  if (text === undefined) return undefined;
  if (parsed.get(name)?.text !== text) parsed.set(name, ts.createSourceFile(name, text, version));
  return parsed.get(name);
};

for await (const _ of createInterface({ input: process.stdin })) {
  const program = ts.createProgram(ts.sys.readDirectory(process.cwd(), [".ts"]), options, host);
  for (const error of [...program.getSyntacticDiagnostics(), ...program.getSemanticDiagnostics()]) {
    if (!error.file) continue;
    const { line } = error.file.getLineAndCharacterOfPosition(error.start ?? 0);
    const message = ts.flattenDiagnosticMessageText(error.messageText, " ");
    console.log(`${relative(".", error.file.fileName)}:${line + 1}: error: ${message}`);
  }
  console.log();
}
