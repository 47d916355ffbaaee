// @ts-check
// Reads .mcdoc files and resolves their names. The official parser gives syntax only.

import fs from 'node:fs'
import path from 'node:path'
import * as core from '@spyglassmc/core'
import * as mcdoc from '@spyglassmc/mcdoc'

/**
 * @typedef {{since?: string, until?: string}} Gate `since` is inclusive, `until` exclusive
 * @typedef {{path: string[], uses: Map<string, string>}} Module
 * @typedef {{node: core.AstNode, module: Module}} Definition
 * @typedef {Definition & {gate: Gate}} Dispatch
 */

/** @type {(a: string, b: string) => number} */
export const compareVersions = (a, b) => a.localeCompare(b, 'en', { numeric: true })

/**
 * The versions that pass both gates.
 * @param {Gate} a
 * @param {Gate} b
 * @returns {Gate}
 */
export function narrow(a, b) {
  /** @type {(key: keyof Gate) => string[]} */
  const sorted = (key) => [a[key] ?? [], b[key] ?? []].flat().sort(compareVersions)
  return { since: sorted('since').at(-1), until: sorted('until').at(0) }
}

/**
 * @param {mcdoc.AttributeNode[]} attributes
 * @returns {Gate}
 */
export function gateOf(attributes) {
  /** @type {Gate} */
  const gate = {}
  for (const { name, value } of attributes.map(mcdoc.AttributeNode.destruct))
    if ((name.value === 'since' || name.value === 'until') && mcdoc.LiteralTypeNode.is(value))
      gate[name.value] = textOf(mcdoc.LiteralTypeNode.destruct(value).value)
  return gate
}

/**
 * A name, string or resource location, as text without the game's namespace.
 * @param {core.AstNode} node
 * @returns {string}
 */
export function textOf(node) {
  if (core.ResourceLocationNode.is(node)) return core.ResourceLocationNode.toString(node, 'short')
  return 'value' in node ? String(node.value) : ''
}

/**
 * @param {mcdoc.PathNode | undefined} node
 * @param {Module} module
 * @returns {string} the full name, as "java::world::entity::EntityBase"
 */
export function resolve(node, module) {
  const { children, isAbsolute } = mcdoc.PathNode.destruct(node)
  const parts = isAbsolute ? [] : [...module.path]
  for (const { value } of children)
    if (value === 'super') parts.pop()
    else parts.push(value)
  const imported = !isAbsolute && children.length === 1 && module.uses.get(children[0].value)
  return imported || parts.join('::')
}

export class Sources {
  /** @type {Map<string, Definition>} structs, enums and aliases, by full name */
  definitions = new Map()
  /** @type {Map<string, Definition[]>} blocks of fields to add to a struct, by its full name */
  injections = new Map()
  /** @type {Map<string, Map<string, Dispatch[]>>} by dispatcher, then by key */
  dispatchers = new Map()

  /** @param {string} folder the one that holds java/ */
  readFolder(folder) {
    const names = fs.readdirSync(path.join(folder, 'java'), { recursive: true, encoding: 'utf8' })
    for (const name of names.filter((n) => n.endsWith('.mcdoc')).sort()) {
      const parts = ['java', ...name.replace(/\.mcdoc$/, '').split(path.sep)]
      if (parts.at(-1) === 'mod') parts.pop()
      this.readFile(path.join(folder, 'java', name), parts)
    }
  }

  /**
   * @param {string} file
   * @param {string[]} modulePath
   * @param {boolean} overrides whether its dispatches replace those read before
   */
  readFile(file, modulePath, overrides = false) {
    const text = fs.readFileSync(file, 'utf8')
    const err = new core.ErrorReporter()
    const root = mcdoc.module_(new core.Source(text), /** @type {core.ParserContext} */ ({ err }))
    const [problem] = err.errors
    if (problem) {
      const line = text.slice(0, problem.range.start).split('\n').length
      throw new Error(`${file}:${line}: ${problem.message}`)
    }
    if (root === core.Failure) throw new Error(`${file}: not an mcdoc module`)
    this.#collect(root, { path: modulePath, uses: new Map() }, overrides)
  }

  /**
   * @param {core.AstNode} node
   * @param {Module} module
   * @param {boolean} overrides
   */
  #collect(node, module, overrides) {
    if (mcdoc.UseStatementNode.is(node)) {
      const { binding, path: target } = mcdoc.UseStatementNode.destruct(node)
      const name = binding ?? mcdoc.PathNode.destruct(target).lastIdentifier
      if (name) module.uses.set(name.value, resolve(target, module))
    } else if (mcdoc.DispatchStatementNode.is(node)) {
      this.#addDispatch(node, module, overrides)
    } else if (mcdoc.StructInjectionNode.is(node)) {
      const name = resolve(node.children.find(mcdoc.PathNode.is), module)
      const added = node.children.filter(mcdoc.StructBlockNode.is).map((n) => ({ node: n, module }))
      this.definition(name)
      this.injections.set(name, [...(this.injections.get(name) ?? []), ...added])
    } else if ([mcdoc.StructNode, mcdoc.EnumNode, mcdoc.TypeAliasNode].some((t) => t.is(node))) {
      const name = node.children?.find(mcdoc.IdentifierNode.is)
      if (name) this.definitions.set([...module.path, name.value].join('::'), { node, module })
    }
    for (const child of node.children ?? []) this.#collect(child, module, overrides)
  }

  /**
   * @param {mcdoc.DispatchStatementNode} statement
   * @param {Module} module
   * @param {boolean} overrides
   */
  #addDispatch(statement, module, overrides) {
    const { attributes, location, index, target } = mcdoc.DispatchStatementNode.destruct(statement)
    if (!location || !index || !target) return
    const keys = this.dispatcher(textOf(location))
    const dispatch = { node: target, module, gate: gateOf(attributes) }
    for (const key of mcdoc.IndexBodyNode.destruct(index).parallelIndices.map(textOf))
      keys.set(key, [...((!overrides && keys.get(key)) || []), dispatch])
  }

  /**
   * @param {string} name
   * @returns {Map<string, Dispatch[]>}
   */
  dispatcher(name) {
    const keys = this.dispatchers.get(name) ?? new Map()
    this.dispatchers.set(name, keys)
    return keys
  }

  /**
   * @param {string} name
   * @returns {Definition}
   */
  definition(name) {
    const found = this.definitions.get(name)
    if (!found) throw new Error(`${name} is not defined`)
    return found
  }
}
