@file:JvmName("WithKotlinx")

import kotlinx.coroutines.*

suspend fun concurrently(): Int = coroutineScope {
    val first = async { fetch(1) }
    val second = async(Dispatchers.Default) {
        delay(1)
        fetch(2)
    }
    yield()
    first.await() + second.await()
}

suspend fun sleepForEver() {
    fetch(1)
    delay(3_600_000)
}

suspend fun impatient(): String = withTimeoutOrNull(200) { "got ${fetch(1)}" } ?: "timed out"

fun blocking(key: Int): Int = runBlocking {
    val home = Thread.currentThread()
    fetch(key).also { check(Thread.currentThread() === home) }
}
