package net.client

import net.io.Buffer
import net.io.Sink as Output
import net.util.*

typealias Headers = Map<String, Header>
const val LIMIT = 5

/** Handles a call. */
fun interface Handler {
  fun handle(call: Call): Reply
}

enum class Mode(val code: Int) {
  FAST(1), SAFE(2) { override fun next() = FAST };
  open fun next(): Mode = this
}

/** Makes calls. */
@Stable
class Client<T : Body> internal constructor(private val pool: Pool, retries: Int = 1) : Base(pool), Closeable by pool {
  constructor() : this(Pool())

  private val cache = Cache()
  val idle: List<Link>
    get() = pool.idle()

  init { cache.clear() }

  @Throws(Failure::class)
  override fun send(request: Request, vararg tags: Tag): Reply? {
    val link: Link = pool.take(request) ?: return null
    val (a, b) = link.split()
    for (other in idle) other.close()
    link.stream()?.write("send() ${size(a)} $LIMIT")
    (link as Secure).verify(strict = true)
    cache.edit { it.commit() }
    cache.each(1) { entry: Entry -> entry.drop() }
    super.send(request)
    try { this.cache!!.flush() } catch (e: Failure) { e.log() }
    run(::retry, Link::close)
    return object : Reply() { override fun code() = idle[0].code }
  }

  companion object {
    fun create() = Client<Text>()
  }
}

object Registry : Handler {
  private fun `looks up`() {}
}

fun <R> Request.tagged(block: (Tag) -> R): Request = copy(tag)
