import Store, { open as connect, type Shelf } from './storage'
import * as money from '../money'
import legacy = require('legacy')
export { parse, format as show } from './text'
export * from './lines'
export * as tax from './tax'

/** How many fit. */
export const MAX_ITEMS = 10, { low, high: top } = money.limits()
const store = new Store<Shelf>()

export interface Pricer<T extends Shelf = Shelf> extends Named, Other<T> {
  (item: string): number
  price(item: T, ...rest: Line[]): Promise<money.Cents>
  round?: (n: number) => number
  [key: string]: unknown
}

export type Handler = ((cart: Cart) => void) | { run(): void; shelf: typeof store } | null

export enum Size { Small, Large = 2 }

@sealed
export default abstract class Cart extends Base<Line> implements Pricer {
  #lines: Line[] = []
  onEmpty = (shelf?: Shelf): void => shelf!.clear()

  constructor(private readonly shelf: Shelf) {
    super()
  }

  // The sum of all lines.
  @cached()
  get total(): number {
    for (const line of this.#lines) line.price()
    return this.shelf?.count(`${connect()} connect`) as number
  }

  protected abstract check(): this is Cart
}

export function find(id: number): Cart
export function find(id: any) {
  let cart
  cart = new Cart(store)
  const helper = async ({ shelf, size = 1 }: Cart) => (await shelf.load()).count()
  store.each((line) => line.price())
  try { helper(cart) } catch (error) { error.log() }
  return cart
}

export namespace Shop.Admin {
  export function reset() {}
}

declare module 'plugin' {
  function install(): void
}

export { store as defaultStore }
