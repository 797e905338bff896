@file:JvmName("Plain")

import java.util.concurrent.CancellationException
import java.util.concurrent.CompletableFuture
import kotlin.concurrent.thread
import kotlin.coroutines.*

external suspend fun fetch(key: Int): Int
external suspend fun note(text: String)

interface Source {
    suspend fun read(key: Int): Int
}

class Account(private val base: Int) {
    external suspend fun balance(key: Int): Int
    suspend fun total(key: Int): Int = base + balance(key)
}

@JvmField val unwound = CompletableFuture<String>()

/** Suspends until a thread of Java's resumes it. */
private suspend fun elsewhere(number: Int): Int = suspendCoroutine { thread { it.resume(number) } }

suspend fun immediate(text: String): String = text + "!"
suspend fun failAtOnce(): Int = throw IllegalArgumentException("at once")
suspend fun tailCall(key: Int): Int = fetch(key)

suspend fun sum(count: Int): Int {
    val home = Thread.currentThread()
    var total = 0
    for (key in 1..count) {
        total += fetch(key)
        check(Thread.currentThread() === home)
        total += elsewhere(1000)
        check(Thread.currentThread() === home)
    }
    return total
}

suspend fun failLater(): Int = throw IllegalStateException("after ${fetch(1)} and ${elsewhere(2)}")

suspend fun recover(): String = try {
    "got ${fetch(1)}"
} catch (failure: RuntimeException) {
    "caught ${failure.message}"
}

suspend fun waitThenUnwind() {
    try {
        fetch(elsewhere(1))
    } catch (cancelled: CancellationException) {
        unwound.complete("cancelled")
        throw cancelled
    }
}

suspend fun tryAgain(): String {
    repeat(3) {
        try {
            return "got ${fetch(it)}"
        } catch (cancelled: CancellationException) {
        }
    }
    return "gave up"
}

suspend fun notes(): Boolean {
    val results = listOf<Any>(note("now"), note("later"))
    return results.all { it === Unit }
}

suspend fun readTwice(source: Source): Int = source.read(1) + source.read(2)
suspend fun applyTwice(step: suspend (Int) -> Int): Int = step(step(1))

interface Store<T> {
    suspend fun load(): T
}

suspend fun applyWide(step: suspend (Int) -> Long): Long = step(1)
suspend fun loadInt(store: Store<Int>): Int = store.load()
fun askInt(ask: () -> Int): Int = ask()
fun askFloat(ask: () -> Float): Float = ask()
fun mapAll(step: (Int) -> Int): Boolean = listOf(1).map(step) == listOf(7)
fun operate(step: java.util.function.UnaryOperator<Short>): Short = step.apply(1)
fun doubler(): (Int) -> Int = { 2 * it }

@JvmField var stored: () -> Int = { 0 }
fun askStored(): Int = stored()

suspend fun exit(status: Int): Int {
    fetch(1)
    System.exit(status)
    return 0
}

/** A coroutine that C++ did not start, with no interceptor. */
fun startAlone(key: Int): CompletableFuture<Int> {
    val future = CompletableFuture<Int>()
    val body: suspend () -> Int = { fetch(key) + 1 }
    body.startCoroutine(Continuation(EmptyCoroutineContext) { future.complete(it.getOrThrow()) })
    return future
}
