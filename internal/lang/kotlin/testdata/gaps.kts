@Timeout(30)
@Tag("slow")
open class Slow

@Qualifier @Retention(RUNTIME) annotation class Marker

@Delete
class Empty

@Delete
class Last

class Pool
  @JvmOverloads
  constructor(val size: Int) {
    fun classify(c: Char, edit: Response.Builder.() -> Unit) {
      val open = mask(0b1100_0000)
      open.toString()
      project("a").name = rename()
      for (i in 0..<size) when (c) {
        in 'a'..'f' -> lower(c)
        in 'A'..'F' -> upper(c)
      }
      val certificate = parse()
        as Certificate
      certificate.verify()
    }
  }
