local util = require("lib.util")
local Type = require(script.Parent.Type)

local LIMIT = 3
local Signal = setmetatable({}, { __index = Base })
Signal.__index = Signal

--- Makes a signal.
function Signal.new(name, ...)
  local self = setmetatable({}, Signal)
  self.queue = util.Queue.new()
  return self
end

--[[
  Calls each listener.
]]
function Signal:fire(value)
  for _, listener in ipairs(self.listeners) do
    listener:notify("fire()", value)
  end
  self:reset()
end

local function count(list)
  local function step(n) return count(n) end
  for i = 1, LIMIT do step(i) end
end

Signal.reset = function(self) count {} end
local later
later = function() Signal.new("a"):fire() end

local handlers = {
  open = function() later() end,
  nested = { close = function() end },
}

function global_helper() return handlers.open() end

return Signal
