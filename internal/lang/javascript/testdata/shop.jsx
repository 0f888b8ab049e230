const { open, close: shut } = require('./storage')
const money = require('./money')

function Wrapper() {
  const handle = () => open()
  return <Panel.Body onClose={shut}><Button /><div>open</div></Panel.Body>
}

const Button = memo(forwardRef(() => {}))

exports.price = () => money.parse()
Legacy.prototype.render = function () { this.draw() }

const api = {
  list() { return this.fetch() },
  fetch: async () => (await import('./remote')).get(),
  Wrapper,
}

class Cart extends Base {
  static empty = () => new Cart()
  constructor() { this.shelf = open() }
  *lines() {}
}

module.exports = { Cart, wrap: Wrapper, api }
export default function () {}
