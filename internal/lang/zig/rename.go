package zig

import "codetree/internal/lang"

var renames = lang.Renames{
	Keywords: `
		addrspace align allowzero and anyframe anytype asm break callconv catch comptime const continue defer else
		enum errdefer error export extern false fn for if inline noalias noinline nosuspend null opaque or orelse
		packed pub resume return struct suspend switch test threadlocal true try type undefined union unreachable
		var void volatile while _`,
	Entries: "main",
}
