local Item = require("./item")

export type Stack<T> = { items: { T } }
type Visitor = (Item.Item) -> ()

local function push<T>(stack: Stack<T>, item: Item.Item?, ...: number): Stack<T>
	local size: number = 0
	size += 1
	item:check(`pushed {describe(item)}`)
	return stack :: any
end

return { push = push, pop = function() end }
