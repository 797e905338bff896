object Queens extends App {
  def place(size: Int, rows: Int): Seq[List[Int]] =
    if (rows == 0) Seq(Nil)
    else for {
      queens <- place(size, rows - 1)
      column <- 0 until size
      if queens.zipWithIndex.forall { case (other, i) => other != column && (other - column).abs != i + 1 }
    } yield column :: queens

  println(place(9, 9).size)
}
