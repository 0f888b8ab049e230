struct File: ~Copyable {
    nonisolated(unsafe) static var count = 0

    package consuming func close(_ done: sending @escaping () -> Void) throws(Failure) {
        #expect(flush(#require(handle)))
        do { try sync() } catch { error.log() }
    }
}
