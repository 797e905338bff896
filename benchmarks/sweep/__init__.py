"""Measures Java virtual machines side by side. docs/policies/sweeps.md is the manual.

`commands` is the entry. A sweep goes from `subjects` and `vms` through `runner` into the `journal`, from which
`results` and `reports` are made. Only those last two need more than Python's own library.
"""
