public import Foundation

@freestanding(expression)
public macro echo<T>(_ value: T) -> String = #externalMacro(module: "Echoes", type: "Echo")

@attached(member, names: named(id))
macro Tagged() = #externalMacro(module: "Echoes", type: "Tag")

nonisolated struct Tray<let count: Int>: ~Copyable {
    var cups: InlineArray<4, Int>
    var saucers: [4 of Int]
    weak let owner: Host?

    @concurrent
    mutating func fill(_ amount: sending Int,) async throws(Spill) {
        cups = pour(amount, 2,)
        self.cups += unsafe pour(1)
        let size = if amount > 1 { 2 } else { 3 }
        do throws(Spill) { try pour(size) } catch {}
    }
}

extension Host: @retroactive Equatable, @MainActor Sendable {}

func all<each T>(_ items: repeat each T) { for item in repeat each items { pour(item) } }

@Test func `pours a full cup`() { #expect(pour(1) == 1) }
