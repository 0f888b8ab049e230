import defer * as heavy from './heavy.js'
import source wasm from './engine.wasm'
export { rates } from './rates.json' with { type: 'json' }

export async function load() {
  await using file = open()
  for (using lock of locks()) file.read(lock)
}

export const Footer = () => <a href="?a=1&b=2" title="R & D">Terms & {label() && more()} Q&A</a>

var Site = { math: {} }
Site.math.clamp = function (n) {}

app.component('nav-bar', {
  toggleMenu: function () {},
})

function Tape() {
  this.rewind = function () {}
}

describe.each(decks)('a deck', () => {
  function helper() {}
  it.skip(`rewinds`, async () => helper())
})
