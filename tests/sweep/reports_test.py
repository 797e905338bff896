"""Names and output stay text in every report."""

import base64
import csv
import re
from xml.etree import ElementTree

from fixture import SweepTest

from sweep.reports.page import as_html

NAMES = ["=1+1", "_a$b_{c$", '<i onclick="x">&é', "bell\x07"]


class ReportsTest(SweepTest):
    def test_names_stay_text(self) -> None:
        self.page.side_effect = as_html
        vms = {**dict.fromkeys(NAMES, ""), "crash": "-Ddoes=crash"}
        printed = self.sweep(vms, "--repeat=2", "--heap=2", "--title=</title><i>")
        shown = [*NAMES[:3], r"bell\x07"]
        self.assertNotRegex(printed, "[\x07\x1b]")
        self.assertEqual(list(self.rows())[:4], NAMES)

        with (self.output / "results.csv").open(encoding="utf-8", newline="") as file:
            self.assertEqual([row["vm"] for row in csv.DictReader(file)][:4], ["'=1+1", *shown[1:]])

        page = (self.output / "report.html").read_text("utf-8")
        self.assertNotRegex(page, "<script|<i[ >]")
        self.assertIn("&lt;script&gt;alert(1)", page)
        sources = re.findall(r'(?:src|href)="([^"]*)"', page)
        self.assertEqual(len(sources), 6)
        for source in sources:
            image = ElementTree.fromstring(base64.b64decode(source.removeprefix("data:image/svg+xml;base64,")))
            self.assertLessEqual(set(shown), set(image.itertext()))

    def test_a_mean_needs_every_subject(self) -> None:
        self.sweep({"a": "-Dms=200"}, "--workload=sieve")
        self.assertAlmostEqual(self.results()["means"][0]["to_reference"], 2, delta=0.05)
        self.tool("plot", str(self.output), "summary", str(self.folder / "summary.svg"))
        self.assertIn("Geometric mean", set(ElementTree.parse(self.folder / "summary.svg").getroot().itertext()))
        self.assertIn("nothing for", self.tool("plot", str(self.output), "heap", str(self.folder / "a.svg"), code=2))

        self.sweep({"a": "-Dms=200"}, "--workload=locks")  # The mock prints the result of sieve.
        self.assertIsNone(self.results()["means"][0]["to_reference"])
