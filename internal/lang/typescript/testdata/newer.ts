export type * from './types'

interface Route<in Input, out Output = unknown> {
  <P extends string>(path: P): Route<P>
  <
    P extends string
  >(path: P, handler: Handler): Route<P>
}

export const joined = freeze<Factory>({
  join(using, tables) {
    return merge(using.tables, tables)
  },
})

export async function load() {
  return await parse<Record<string, unknown>>(read())
}
