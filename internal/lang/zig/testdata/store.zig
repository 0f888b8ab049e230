//! A store of documents.
const std = @import("std");
const Uri = @import("uri.zig").Uri;
pub const offsets = @import("offsets.zig");
const Store = @This();

allocator: std.mem.Allocator,
handles: []const *Handle = &.{},

pub const limit: usize = 8;
var opened: u32 = 0;
pub const Error = error{ Missing, Full };
pub usingnamespace @import("extra.zig");

/// One open document.
pub const Handle = struct {
    uri: ?Uri,
    const Self = @This();

    pub fn init(uri: Uri) Error!Self {
        return .{ .uri = uri };
    }

    fn close(self: *Self) void {
        self.uri.?.free();
    }
};

const Mode = enum(u8) { fast, safe };
const Value = union(enum) { number: i32 };

pub fn List(comptime T: type) type {
    return struct {
        pub fn append(self: *@This(), item: T) void {
            self.grow(item);
        }
    };
}

/// Opens a document.
pub fn open(self: *Store, uri: Uri) !*Handle {
    var handle = try Handle.init(uri);
    defer handle.close();
    const other = Handle{ .uri = null };
    for (self.handles, 0..) |each, i| each.close(i);
    if (other.uri) |found| found.free();
    const last = self.find("open()") orelse return error.Missing;
    last.close();
    return offsets.first(self.handles[0], @intCast(limit)) catch |err| report(err);
}

extern fn report(code: c_int) void;

test "opens a document" {
    _ = try open(undefined, .{});
}
