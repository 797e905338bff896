sealed class Verdict
object Prime : Verdict()
data class Composite(val factor: Int) : Verdict()

fun judge(n: Int): Verdict = (2 until n).firstOrNull { n % it == 0 }?.let(::Composite) ?: Prime

fun main() {
    val primes = sequence { for (n in 2..5000) if (judge(n) is Prime) yield(n) }
    println(primes.groupingBy { it % 10 }.eachCount())
}
