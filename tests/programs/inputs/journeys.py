"""A Spark job that shuffles, joins and stores rows. It also tells which kind of process ran its tasks."""
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.sql("""select id, pmod(hash(id), 50) origin, pmod(hash(id, 'to'), 50) destination, pmod(id * 37, 900) minutes
             from range(0, 200000, 1, 4)""").write.parquet("journeys")
spark.read.parquet("journeys").createTempView("journeys")
spark.sql("select id, concat('line-', pmod(id, 6)) line from range(50)").createTempView("stations")

for query in [
    """select line, count(*), count(distinct destination), sum(minutes), percentile(minutes, 0.9)
       from journeys join stations on origin = stations.id group by line order by line""",
    """select distinct split(reflect('java.lang.System', 'getProperty', 'sun.java.command'), ' ')[0] from journeys""",
]:
    for row in spark.sql(query).collect():
        print(*row)
spark.stop()
