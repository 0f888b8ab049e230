global print, total
local limit <const> = 3
local Mill = { sacks = 0 }
Mill.wheel = "wood"
total = 0

function Mill:grind(...grains)
  self.sacks = self.sacks + limit
  self.flour = true
  total = total + 1
end

global function report() print(total) end

describe("a mill", function()
  it("grinds", function() Mill:grind() end)
end)
