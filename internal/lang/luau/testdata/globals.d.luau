declare function describe(phrase: string, body: () -> ()): ()

local handlers = { ["open"] = function() end }
