export abstract class Repo {
  abstract override readonly table: import('./db').Table<string>
  all(): import('./db').Row[] {}
  count() {}
}

type Keyed = { [KEY]: string; [run](): void }
type Both = Box<A> & Box<B>
export const Note = () => <p>Salt & pepper</p>
