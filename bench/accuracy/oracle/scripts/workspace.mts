// Makes one program of a repository's files, in which an import of one of its own packages leads to that package's
// source. Nothing is built or installed.
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import path from 'node:path'
import type TS from 'typescript'

// Unlike an import, require looks in NODE_PATH.
const load = createRequire(import.meta.url)
export const ts = load('typescript') as typeof TS

interface Manifest {
  name?: string
  source?: string
  types?: string
  main?: string
  exports?: unknown
}

const fixedOptions: TS.CompilerOptions = {
  allowJs: true,
  allowImportingTsExtensions: true,
  esModuleInterop: true,
  jsx: ts.JsxEmit.Preserve,
  module: ts.ModuleKind.Preserve,
  // Otherwise unrelated scripts would share their top-level names.
  moduleDetection: ts.ModuleDetectionKind.Force,
  moduleResolution: ts.ModuleResolutionKind.Bundler,
  noEmit: true,
  strict: true,
  target: ts.ScriptTarget.ESNext,
  typeRoots: [path.dirname(path.dirname(load.resolve('@types/node/package.json')))],
}

const manifests = execFileSync('git', ['ls-files', '-z', 'package.json', '*/package.json'], { encoding: 'utf8' })
  .split('\0')
  .filter((name) => name !== '')
  .map((name) => ({
    folder: path.resolve(path.dirname(name)),
    manifest: (ts.parseConfigFileTextToJson(name, readFileSync(name, 'utf8')).config ?? {}) as Manifest,
  }))

/** The files that an `exports` value names for a subpath, under any condition. */
function exported(value: unknown, subpath: string, matched = subpath === '.'): string[] {
  if (typeof value === 'string') return matched ? [value] : []
  if (typeof value !== 'object' || value === null) return []
  return Object.entries(value).flatMap(([key, inner]: [string, unknown]) => {
    if (key.includes('@')) return [] // It is for older versions of TypeScript.
    if (!key.startsWith('.')) return exported(inner, subpath, matched)
    const pattern = new RegExp(`^${key.replaceAll('.', '\\.').replace('*', '(.*)')}$`).exec(subpath)
    return pattern ? exported(inner, subpath, true).map((file) => file.replace('*', pattern.at(1) ?? '')) : []
  })
}

function entryPoints(folder: string, manifest: Manifest, subpath: string): string[] {
  const mains = subpath === '.' ? [manifest.source, manifest.types, manifest.main] : []
  const files = [...mains, ...exported(manifest.exports, subpath), subpath, path.join('src', subpath)]
  return files.filter((file) => file !== undefined).map((file) => path.join(folder, file))
}

/** The files that a specifier may mean, if it names one of the repository's packages or its build output. */
function candidates(specifier: string, importer: string): string[] {
  const relative = specifier.startsWith('.') ? path.resolve(path.dirname(importer), specifier) : undefined
  const files = manifests.flatMap(({ folder, manifest }) => {
    if (folder === relative) return entryPoints(folder, manifest, '.')
    const { name } = manifest
    const isInPackage = name !== undefined && `${specifier}/`.startsWith(`${name}/`)
    return isInPackage ? entryPoints(folder, manifest, `.${specifier.slice(name.length)}`) : []
  })
  return [...(relative ? [relative] : []), ...files].flatMap((file) => {
    const source = path.relative('.', file).replace(/(?<=^|\/)(dist|build|lib|out)(\/(types|esm|cjs))?(?=\/|$)/, 'src')
    return [file, path.resolve(source.replace(/\.d\.ts$/, '.js'))]
  })
}

const configurations = new Map<string | undefined, TS.CompilerOptions>()

/** The options of the nearest tsconfig.json, for its `paths` and `baseUrl`. */
function optionsFor(file: string): TS.CompilerOptions {
  const name = ts.findConfigFile(path.dirname(file), (name) => ts.sys.fileExists(name))
  let options = configurations.get(name)
  if (!options) {
    const host = { ...ts.sys, readDirectory: () => [], onUnRecoverableConfigFileDiagnostic: () => undefined }
    const written = name === undefined ? {} : ts.getParsedCommandLineOfConfigFile(name, {}, host)?.options
    options = { ...written, ...fixedOptions }
    configurations.set(name, options)
  }
  return options
}

function resolve(specifier: string, importer: string): TS.ResolvedModuleWithFailedLookupLocations {
  for (const name of [specifier, ...candidates(specifier, importer)]) {
    const found = ts.resolveModuleName(name, importer, optionsFor(importer), ts.sys)
    if (found.resolvedModule) return found
  }
  return { resolvedModule: undefined }
}

export function createProgram(files: string[]): TS.Program {
  const host = ts.createCompilerHost(fixedOptions)
  host.resolveModuleNameLiterals = (literals, importer) => literals.map(({ text }) => resolve(text, importer))
  return ts.createProgram(files.map((file) => path.resolve(file)), fixedOptions, host)
}
