import Foundation

public typealias Handler = (Response) -> Void
let sharedLimit = 4

/// Can be cancelled.
public protocol Cancellable: AnyObject {
    associatedtype Reason
    var isDone: Bool { get }
    init(id: Int)
    func cancel(reason: Reason?)
}

enum State: Int {
    case idle, running(Task)
    func next() -> State { .idle }
}

struct Options { var retries = 1 }
actor Counter {}

/// Runs requests.
@available(macOS 10.15, *)
open class Session<T: Body>: Base, Cancellable {
    public static let shared = Session()
    private let queue: Queue
    var tasks: [Task] = []
    var first: Task? { tasks[0].current() }

    public init(queue: Queue = .main) {
        self.queue = queue
        super.init()
    }

    deinit { queue.stop() }
    subscript(id: Int) -> Task { tasks[id] }

    #if DEBUG
    @discardableResult
    public func send(_ request: Request, to hosts: Host..., done: @escaping Handler) async throws -> Response {
        let task = Task(request)
        guard let host: Host = pick(), let link = host.link else { return Response.init(code: 1) }
        if let first { first.cancel(reason: nil) }
        for other in tasks { other.pause() }
        queue.async { [weak self] in self?.log("send() \(name(task))") }
        queue.each(1) { (job: Job, n) in job.run() }
        (task as? Upload)?.resume()
        let reply = try await link.open()
        return reply.body!.decode()
    }
    #endif
}

extension Session.Inner: Equatable where T: Text {
    fileprivate static func == (a: Self, b: Self) -> Bool { same(a, b) }
}

func pick<H>() -> Host? { nil }
