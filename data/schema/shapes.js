// @ts-check
// Reduces mcdoc types to what the table holds: tag types, and structs that name their bases.

import * as mcdoc from '@spyglassmc/mcdoc'
import { compareVersions, gateOf, narrow, resolve, textOf } from './sources.js'

/**
 * @typedef {import('@spyglassmc/core').AstNode} Node
 * @typedef {import('./sources.js').Gate} Gate
 * @typedef {{type: string, struct?: Struct, listed?: boolean, gate: Gate}} Shape one alternative
 * @typedef {Shape & {key?: string}} Row a field, or without a key a base; the key "*" is any
 * @typedef {{name: string, rows: Row[]}} Struct
 * @typedef {object} Scope
 * @property {import('./sources.js').Module} module
 * @property {string} hint the name for a struct that has none
 * @property {Map<string, Shape[]>} [params] the arguments of a generic type
 */

// Large trees that are left as the user wrote them.
const OPAQUE = /^java::(data|assets|util::(text|particle|memory))::|::DataComponent\w+$/
const ANY_ENTITY = 'java::world::entity::AnyEntity'

/** @type {(type: string) => Shape[]} */
const plain = (type) => [{ type: type.toUpperCase(), gate: {} }]

/** @type {(shapes: Shape[], gate: Gate) => Shape[]} */
export const gated = (shapes, gate) =>
  shapes
    .map((shape) => ({ ...shape, gate: narrow(shape.gate, gate) }))
    .filter(({ gate: { since, until } }) => !since || !until || compareVersions(since, until) < 0)

/** @type {(name: string) => string} */
export const camelCase = (name) => name.replace(/(?:^|[\W_]+)(\w?)/g, (_, c) => c.toUpperCase())

export class Shapes {
  /** @type {Map<string, Struct>} by place and type arguments, so that each is reduced once */
  #structs = new Map()

  /** @param {import('./sources.js').Sources} sources */
  constructor(sources) {
    this.sources = sources
  }

  /**
   * @param {string} name a full name
   * @param {Shape[][]} args
   * @returns {Shape[]}
   */
  named(name, args = []) {
    if (name === ANY_ENTITY) return plain('any_entity')
    if (OPAQUE.test(name)) return plain('any')
    const { node, module } = this.sources.definition(name)
    const hint = name.replace(/.*::/, '')
    if (!mcdoc.TypeAliasNode.is(node)) return this.#bare(node, { module, hint })
    const { typeParams, rhs } = mcdoc.TypeAliasNode.destruct(node)
    const names = typeParams ? mcdoc.TypeParamBlockNode.destruct(typeParams).params : []
    const params = new Map(
      names.map((param, i) => [mcdoc.TypeParamNode.destruct(param).identifier.value, args[i]]),
    )
    return rhs ? this.of(rhs, { module, hint, params }) : []
  }

  /**
   * @param {Node} node a type
   * @param {Scope} scope
   * @returns {Shape[]}
   */
  of(node, scope) {
    const attributes = (node.children ?? []).filter(mcdoc.AttributeNode.is)
    return gated(this.#bare(node, scope), gateOf(attributes))
  }

  /** @type {(node: Node, scope: Scope) => Shape[]} */
  #bare(node, scope) {
    if (mcdoc.BooleanTypeNode.is(node)) return plain('byte')
    if (mcdoc.StringTypeNode.is(node)) return plain('string')
    if (mcdoc.NumericTypeNode.is(node))
      return plain(mcdoc.NumericTypeNode.destruct(node).numericKind.value)
    if (mcdoc.PrimitiveArrayTypeNode.is(node))
      return plain(`${mcdoc.PrimitiveArrayTypeNode.destruct(node).arrayKind.value}_array`)
    if (mcdoc.EnumNode.is(node)) return plain(mcdoc.EnumNode.destruct(node).enumKind ?? 'any')
    if (mcdoc.UnionTypeNode.is(node))
      return mcdoc.UnionTypeNode.destruct(node).members.flatMap((type) => this.of(type, scope))
    if (mcdoc.ListTypeNode.is(node))
      return this.of(mcdoc.ListTypeNode.destruct(node).item, scope).map((item) =>
        item.listed ? { type: 'ANY', listed: true, gate: item.gate } : { ...item, listed: true },
      )
    if (mcdoc.ReferenceTypeNode.is(node)) return this.#reference(node, scope)
    if (mcdoc.StructNode.is(node)) return this.#struct(node, scope)
    return plain('any')
  }

  /** @type {(node: mcdoc.ReferenceTypeNode, scope: Scope) => Shape[]} */
  #reference(node, scope) {
    const { path } = mcdoc.ReferenceTypeNode.destruct(node)
    const param = path.children.length === 1 && scope.params?.get(path.children[0].value)
    const args = node.children
      .filter(mcdoc.TypeArgBlockNode.is)
      .flatMap((block) => mcdoc.TypeArgBlockNode.destruct(block).args)
      .map((type) => this.of(type, scope))
    return param || this.named(resolve(path, scope.module), args)
  }

  /** @type {(node: mcdoc.StructNode, scope: Scope) => Shape[]} */
  #struct(node, scope) {
    const { identifier, block } = mcdoc.StructNode.destruct(node)
    const args = [...(scope.params?.values() ?? [])].flat().map((s) => s.struct?.name ?? s.type)
    const place = [...scope.module.path, node.range.start, ...new Set(args)].join(' ')
    let struct = this.#structs.get(place)
    if (!struct) {
      const name = identifier?.value ?? scope.hint
      const added = this.sources.injections.get([...scope.module.path, name].join('::')) ?? []
      this.#structs.set(place, (struct = { name, rows: [] }))
      for (const { node: fields, module } of [{ node: block, module: scope.module }, ...added])
        for (const field of fields.children ?? [])
          struct.rows.push(...this.#rows(field, { ...scope, module, hint: name }))
    }
    return [{ type: 'COMPOUND', struct, gate: {} }]
  }

  /** @type {(field: Node, scope: Scope) => Row[]} */
  #rows(field, scope) {
    if (mcdoc.StructPairFieldNode.is(field)) {
      const { attributes, key: name, type } = mcdoc.StructPairFieldNode.destruct(field)
      const key = mcdoc.StructMapKeyNode.is(name) ? '*' : textOf(name)
      const shapes = this.of(type, { ...scope, hint: scope.hint + camelCase(key) })
      return gated(shapes, gateOf(attributes)).map((shape) => ({ ...shape, key }))
    }
    if (!mcdoc.StructSpreadFieldNode.is(field)) return []
    const { attributes, type } = mcdoc.StructSpreadFieldNode.destruct(field)
    // An inline struct is spread under its parent's name: its fields become the parent's.
    const rows = this.of(type, scope).flatMap((base) => {
      if (!base.struct) return []
      return base.struct.name === scope.hint ? gated(base.struct.rows, base.gate) : [base]
    })
    return gated(rows, gateOf(attributes))
  }
}
