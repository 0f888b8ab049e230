// Loads the files that standard input names, and says what each declaration is, and which ones a symbol stands for.
import { readFileSync } from 'node:fs'
import path from 'node:path'
import type TS from 'typescript'
import { createProgram, ts } from './workspace.mts'

export const tracked = readFileSync(0, 'utf8').split('\n').filter((name) => name !== '')
export const program = createProgram(tracked)
export const checker = program.getTypeChecker()

export function place(node: TS.Node, separator = '\t'): string {
  const file = node.getSourceFile()
  const start = node.getStart()
  const { line, character } = file.getLineAndCharacterOfPosition(start)
  const column = Array.from(file.text.slice(start - character, start)).length + 1
  return [path.relative('.', file.fileName).replaceAll(path.sep, '/'), line + 1, column].join(separator)
}

export function unwrap(node: TS.Node): TS.Node {
  const isWrapper = ts.isParenthesizedExpression(node) || ts.isNonNullExpression(node)
  return isWrapper || ts.isAsExpression(node) || ts.isSatisfiesExpression(node) ? unwrap(node.expression) : node
}

function isAssignment(node: TS.Node): node is TS.BinaryExpression {
  return ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken
}

/** What a declaration is set to. In JavaScript `a.b = c` declares b. */
export function valueOf(node: TS.Node): TS.Node | undefined {
  let value: TS.Node | undefined
  if (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node)) {
    value = node.initializer
  } else if (ts.isExportAssignment(node)) {
    value = node.expression
  } else if (ts.isPropertyAccessExpression(node) && isAssignment(node.parent) && node.parent.left === node) {
    value = node.parent.right
  }
  while (value && isAssignment(value)) value = value.right
  return value && unwrap(value)
}

export function nameOf(node: TS.Node): TS.Node | undefined {
  if (ts.isConstructorDeclaration(node)) {
    return node.getChildren().find((child) => child.kind === ts.SyntaxKind.ConstructorKeyword)
  }
  const { name } = node as TS.NamedDeclaration
  return name && (ts.isMemberName(name) || ts.isStringLiteral(name)) ? name : undefined
}

export function textOf(name: TS.Node): string {
  return ts.isStringLiteral(name) ? name.text.replace(/\s/g, ' ') : name.getText()
}

function isInNamedType(member: TS.Node): boolean {
  let owner = member.parent
  // As in `type A = B | Readonly<{ … }>`.
  const wrappers = [ts.isTypeLiteralNode, ts.isUnionTypeNode, ts.isIntersectionTypeNode, ts.isTypeReferenceNode]
  while (ts.isParenthesizedTypeNode(owner) || wrappers.some((isWrapper) => isWrapper(owner))) owner = owner.parent
  return ts.isInterfaceDeclaration(owner) || ts.isTypeAliasDeclaration(owner)
}

function isFunctionValue(node: TS.Node): node is TS.ArrowFunction | TS.FunctionExpression | TS.ClassExpression {
  return ts.isArrowFunction(node) || ts.isFunctionExpression(node) || ts.isClassExpression(node)
}

/** Whether an assignment such as `a.b = …` declares a member, and does not merely replace one. */
function isDeclaring(node: TS.PropertyAccessExpression): boolean {
  const first = checker.getSymbolAtLocation(node.name)?.declarations?.at(0)
  return node.getText() !== 'module.exports' && (first === node || first === node.parent)
}

export function kindOf(node: TS.Node): 'function' | 'field' | 'other' | undefined {
  if (!nameOf(node)) return undefined
  const value = valueOf(node)
  if (value && isFunctionValue(value)) {
    return ts.isPropertyAccessExpression(node) && !isDeclaring(node) ? undefined : 'function'
  }
  if (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) return 'function'
  if (ts.isMethodDeclaration(node) || ts.isConstructorDeclaration(node)) return 'function'
  if (ts.isMethodSignature(node)) return isInNamedType(node) ? 'function' : undefined
  if (ts.isPropertySignature(node)) return isInNamedType(node) ? 'field' : undefined
  if (ts.isPropertyDeclaration(node) || ts.isParameterPropertyDeclaration(node, node.parent)) return 'field'
  if (isFunctionValue(node)) return node.parent.getText().startsWith('module.exports =') ? 'function' : undefined
  const isType = ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)
  const isExportedVariable =
    ts.isVariableDeclaration(node) && (ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export) !== 0
  return isType || isExportedVariable || ts.isAccessor(node) ? 'other' : undefined
}

/** The declaration that stands for all of a function's overloads: the one with a body, or else the first. */
export function wholeOf(node: TS.Node): TS.Node {
  const name = nameOf(node)
  if (!name || !ts.isFunctionLike(node) || ts.isAccessor(node)) return node
  const all = ts.isConstructorDeclaration(node) ? node.parent.members : checker.getSymbolAtLocation(name)?.declarations
  const parts: TS.Node[] = (all ?? []).filter((other) => other.kind === node.kind && other.parent === node.parent)
  const hasBody = (part: TS.Node): boolean => (part as TS.FunctionLikeDeclaration).body !== undefined
  return hasBody(node) ? node : (parts.find(hasBody) ?? parts.at(0) ?? node)
}

export function keyOf(declaration: TS.Node): string {
  let node = ts.isBinaryExpression(declaration) ? declaration.left : declaration
  // A function that is a value is known by the name that it is given.
  if (isFunctionValue(node) && !kindOf(node)) {
    const holder = isAssignment(node.parent) ? node.parent.left : node.parent
    if (valueOf(holder) === node) node = holder
  }
  return place(nameOf(wholeOf(node)) ?? node, ':')
}

export function propertyOf(type: TS.Type | undefined, name: string): TS.Symbol[] {
  const members = type && checker.getNonNullableType(type)
  return (members?.isUnion() ? members.types : members ? [members] : []).flatMap(
    (member) => checker.getApparentType(member).getProperty(name) ?? [],
  )
}

export function destructured(element: TS.BindingElement): TS.Symbol[] {
  const isProperty = ts.isObjectBindingPattern(element.parent) && !element.dotDotDotToken
  const name = element.propertyName ?? element.name
  return isProperty ? propertyOf(checker.getTypeAtLocation(element.parent), textOf(name)) : []
}

/** The declarations of a symbol, or of what it is merely another name for. */
export function declarationsOf(symbol: TS.Symbol | undefined, depth = 0): TS.Node[] {
  if (!symbol || depth > 5) return []
  const target = symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  return (target.declarations ?? []).flatMap((declaration): TS.Node[] => {
    if (ts.isShorthandPropertyAssignment(declaration)) {
      return declarationsOf(checker.getShorthandAssignmentValueSymbol(declaration), depth + 1)
    }
    if (ts.isBindingElement(declaration)) {
      return [declaration, ...destructured(declaration).flatMap((property) => declarationsOf(property, depth + 1))]
    }
    return ts.isIndexSignatureDeclaration(declaration) ? [] : [declaration]
  })
}
