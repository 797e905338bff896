"""The results as a terminal table, CSV, JSON, plots and a page."""
