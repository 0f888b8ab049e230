const Gear = enum { low, high };
const Fault = error{ Stall, Slip };

const Motor = struct {
    /// In turns a minute.
    speed: u32 = 0,
    gear: Gear,

    const parked: Motor = .{ .speed = 0, .gear = .low };

    fn shift(self: *Motor) callconv(.c) void {
        @branchHint(.cold);
        self.speed += 1;
        self.gear = Gear.high;
        const other = Motor{ .speed = 2, .gear = .low };
        const still: Motor = .parked;
        step: switch (self.gear) {
            .low => continue :step .high,
            .high => {},
        }
        const async = other.speed + still.speed;
        asm volatile ("" ::: .{ .memory = true });
    }
};
