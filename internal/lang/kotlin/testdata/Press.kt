package press

class Press(var sheets: Int) {
    fun <R : Any> suspend(job: R): R {
        return job
    }
    fun idle() {}

    context(log: Log)
    fun run(job: Job): Int {
        sheets = 1
        this.sheets += 2
        sheets++
        for (i in 0..<sheets) idle()
        val price = $$"cost: $5 and $$sheets"
        return when (job) {
            is Job.Print if job.pages > 0 -> count()
            else if sheets > 1 -> 1
            else -> 0
        }
    }

    typealias Jobs = List<Job>
    @all:Checked val ink: Int = 0
    val trays: List<Int>
        field = mutableListOf()
}

data object Idle

fun start() = Press(sheets = 2)
