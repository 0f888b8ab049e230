// Lists the calls and field uses that the TypeScript checker binds, in TypeScript or JavaScript.
// The files to check come on standard input. The package bench/accuracy/truth describes the rows.
import path from 'node:path'
import type TS from 'typescript'
import {
  checker,
  declarationsOf,
  destructured,
  keyOf,
  kindOf,
  nameOf,
  place,
  program,
  propertyOf,
  textOf,
  tracked,
  unwrap,
  valueOf,
  wholeOf,
} from './declarations.mts'
import { ts } from './workspace.mts'

const rows: string[] = []

function row(...fields: string[]): void {
  rows.push(fields.join('\t'))
}

/** The name that a node calls, or the whole expression if it has none. */
function calleeOf(node: TS.Node): TS.Node | undefined {
  let callee: TS.Node | undefined
  if (ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isDecorator(node)) callee = node.expression
  else if (ts.isTaggedTemplateExpression(node)) callee = node.tag
  else if (ts.isJsxOpeningLikeElement(node)) callee = node.tagName
  callee &&= unwrap(callee)
  return callee && ts.isPropertyAccessExpression(callee) ? callee.name : callee
}

/** Whether a declaration only describes code that is elsewhere: a JSDoc type, or a JavaScript project's .d.ts file. */
function saysNothing(declaration: TS.Node): boolean {
  const file = path.relative('.', declaration.getSourceFile().fileName)
  const isOtherLanguage = !file.startsWith('..') && !file.includes('node_modules') && !tracked.includes(file)
  return isOtherLanguage || ts.findAncestor(declaration, ts.isJSDoc) !== undefined
}

/** The values of an export that several branches set. The checker would take just one. */
function rivalValues(symbol: TS.Symbol | undefined, depth = 0): TS.Node[] {
  if (!symbol || !(symbol.flags & ts.SymbolFlags.Alias) || depth > 5) return []
  const values = (symbol.declarations ?? []).flatMap((node) => valueOf(node) ?? [])
  return values.length > 1 ? values : rivalValues(checker.getImmediateAliasedSymbol(symbol), depth + 1)
}

const callees = new Set<TS.Node>()

function addCall(call: TS.Node, callee: TS.Node): void {
  callees.add(callee)
  const site = place(callee)
  const isSuper = callee.kind === ts.SyntaxKind.SuperKeyword
  const symbol = ts.isMemberName(callee) || isSuper ? checker.getSymbolAtLocation(callee) : undefined
  const declarations = declarationsOf(symbol)
  const functions = declarations.filter((node) => !ts.isInterfaceDeclaration(node) && !ts.isAccessor(node))
  const assigned = rivalValues(symbol)
  if (assigned.length > 0) {
    const held = assigned.flatMap((value) => declarationsOf(checker.getSymbolAtLocation(value)))
    for (const declaration of held) row('optional', keyOf(declaration), site)
    return
  }
  for (const declaration of functions) row(isSuper ? 'optional' : 'call', keyOf(declaration), site)

  if (isSuper && declarations.length === 0) row('unknown', 'constructor', site)

  const isDirect = functions.some((node) => kindOf(node) === 'function' || ts.isMethodSignature(node))
  const isConstruction = ts.isNewExpression(call) || ts.isJsxOpeningLikeElement(call) || isSuper
  if (ts.isMemberName(callee) && declarations.every(saysNothing)) {
    row('unknown', callee.text, site)
    if (isConstruction) row('unknown', 'constructor', site)
  }
  if (isDirect && !isConstruction) return
  if (!isDirect) row('indirect', site)
  // The type of a value may still say which function it holds.
  const type = checker.getNonNullableType(checker.getTypeAtLocation(callee))
  const isUntyped = (type.flags & ts.TypeFlags.Any) !== 0 && !declarations.some((node) => ts.isParameter(node))
  if (isUntyped && ts.isMemberName(callee)) row('unknown', callee.text, site)
  for (const held of type.isUnion() ? type.types : [type]) {
    for (const declaration of declarationsOf(held.getSymbol())) row('optional', keyOf(declaration), site)
    for (const { declaration } of isConstruction ? held.getConstructSignatures() : []) {
      if (declaration) row(isDirect ? 'call' : 'optional', keyOf(declaration), site)
      if (declaration && saysNothing(declaration)) row('unknown', 'constructor', site)
    }
  }
}

function accessOf(node: TS.Node): string {
  const { parent } = node
  if (unwrap(parent) !== parent) return accessOf(parent)
  if (ts.isBinaryExpression(parent) && parent.left === node) {
    const { kind } = parent.operatorToken
    return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment ? 'write' : 'read'
  }
  if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
    return [ts.SyntaxKind.PlusPlusToken, ts.SyntaxKind.MinusMinusToken].includes(parent.operator) ? 'write' : 'read'
  }
  if (ts.isArrayLiteralExpression(parent)) return accessOf(parent) === 'write' ? 'write' : 'read'
  const isAccess = ts.isElementAccessExpression(parent) || ts.isPropertyAccessExpression(parent)
  const isPartlyWritten = isAccess && parent.expression === node && accessOf(parent) !== 'read'
  return isPartlyWritten || ts.isDeleteExpression(parent) ? 'use' : 'read'
}

function addUses(access: string, name: TS.Node, properties: (TS.Symbol | undefined)[]): void {
  const declarations = properties.flatMap((property) => property?.declarations ?? [])
  if (declarations.length === 0) row('unknown', textOf(name), place(name))
  for (const declaration of declarations) {
    if (kindOf(declaration) === 'field') row(access, keyOf(declaration), place(name))
  }
}

/** A member of an object literal writes the field of the type that is expected there. */
function addInitialiser(member: TS.ObjectLiteralElement, name: TS.Node): void {
  const literal = member.parent as TS.Expression
  if (accessOf(literal) === 'write') {
    addUses('read', name, ts.isIdentifier(name) ? [checker.getPropertySymbolOfDestructuringAssignment(name)] : [])
    return
  }
  const expected = checker.getContextualType(literal)
  const alternatives = expected?.isUnion() ? expected.types : expected ? [expected] : []
  const actual = checker.getTypeAtLocation(literal)
  const fitting = alternatives.length > 1 ? alternatives.filter((t) => checker.isTypeAssignableTo(actual, t)) : []
  const properties = (fitting.length > 0 ? fitting : alternatives).flatMap((type) => propertyOf(type, textOf(name)))
  const declarations = new Set(properties.flatMap((property) => property.declarations ?? []))
  declarations.delete(member)
  addUses(declarations.size > 1 ? 'optional' : 'write', name, declarations.size > 0 ? properties : [])
  for (const declaration of declarations) row('override', keyOf(member), keyOf(declaration))
}

function addFieldUse(node: TS.Node): void {
  if (ts.isPropertyAccessExpression(node)) {
    const symbol = checker.getSymbolAtLocation(node.name)
    if (symbol?.declarations || !callees.has(node.name)) addUses(accessOf(node), node.name, [symbol])
  } else if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent) && !node.dotDotDotToken) {
    const name = node.propertyName ?? node.name
    if (ts.isIdentifier(name)) addUses('read', name, destructured(node))
  } else if (ts.isObjectLiteralExpression(node.parent) || ts.isJsxAttribute(node)) {
    const name = nameOf(node)
    if (name) addInitialiser(node as TS.ObjectLiteralElement, name)
  } else if (ts.isStringLiteral(node) && (ts.isElementAccessExpression(node.parent) || ts.isTypeNode(node.parent))) {
    const symbol = checker.getSymbolAtLocation(node)
    const isKeyOfType = ts.isIndexedAccessTypeNode(node.parent.parent)
    if (symbol?.declarations || isKeyOfType) addUses('optional', node, [symbol])
  } else if (ts.isQualifiedName(node) && ts.findAncestor(node, ts.isTypeQueryNode)) {
    addUses('optional', node.right, [checker.getSymbolAtLocation(node.right)])
  }
}

/** In its constructor, a parameter property goes by its bare name. The language service counts that for the field. */
function addParameterUse(name: TS.Identifier): void {
  const { parent } = name
  const isShorthand = ts.isShorthandPropertyAssignment(parent)
  if (!ts.findAncestor(name, ts.isConstructorDeclaration) || (nameOf(parent) === name && !isShorthand)) return
  const symbol = isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(name)
  for (const declaration of symbol?.declarations ?? []) {
    if (ts.isParameter(declaration) && kindOf(declaration) === 'field') row('optional', keyOf(declaration), place(name))
  }
}

function addStored(name: TS.Identifier): void {
  const { parent } = name
  const isShorthand = ts.isShorthandPropertyAssignment(parent)
  const isReceiver = ts.isPropertyAccessExpression(parent) && parent.expression === name
  const isOwnName = nameOf(parent) === name && !isShorthand && !ts.isPropertyAccessExpression(parent)
  if (callees.has(name) || isOwnName || isReceiver || ts.isTypeNode(parent)) return
  const symbol = isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(name)
  for (const declaration of declarationsOf(symbol)) {
    if (kindOf(declaration) === 'function') row('stored', keyOf(declaration))
  }
}

function addOverrides(type: TS.ClassLikeDeclaration | TS.InterfaceDeclaration): void {
  const bases = (type.heritageClauses ?? []).flatMap((clause) => clause.types)
  for (const base of bases.map((written) => checker.getTypeAtLocation(written))) {
    const own = checker.getTypeAtLocation(type)
    for (const inherited of base.getProperties()) {
      for (const lower of own.getProperty(inherited.name)?.declarations ?? []) {
        for (const upper of inherited.declarations ?? []) {
          if (lower !== upper) row('override', keyOf(lower), keyOf(upper))
        }
      }
    }
  }
}

function visit(node: TS.Node): void {
  const kind = kindOf(node)
  const name = nameOf(node)
  if (kind && name) row(wholeOf(node) === node ? kind : 'part', keyOf(node), place(name), textOf(name))
  if (kind === 'function' && ts.isObjectLiteralExpression(node.parent)) row('stored', keyOf(node))
  const callee = calleeOf(node)
  if (callee) addCall(node, callee)
  addFieldUse(node)
  if (ts.isIdentifier(node)) {
    addStored(node)
    addParameterUse(node)
  }
  if (ts.isClassLike(node) || ts.isInterfaceDeclaration(node)) addOverrides(node)
  ts.forEachChild(node, visit)
}

for (const name of tracked) {
  const file = program.getSourceFile(path.resolve(name))
  if (file && program.getSyntacticDiagnostics(file).length === 0) {
    row('file', name)
    ts.forEachChild(file, visit)
  }
}
console.log(rows.join('\n'))
