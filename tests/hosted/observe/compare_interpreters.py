"""Compares the machine code of the interpreters in some object files, each of which composes one VM."""

import argparse
import re
import subprocess
import sys

DISPATCH_SECTION = re.compile(r"\.text\.(?:\w+\.)?_ZN5vmkit8dispatch")
# The compiler numbers its constants and jump tables through the whole file.
LOCAL_LABEL = re.compile(r"\.L\w+")
FEWEST_INSTRUCTIONS = 2000


def interpreter_in(objdump: str, path: str) -> list[list[str]]:
    """The bytes and relocations of each function of the dispatch policy, without its name."""
    listing = subprocess.run([objdump, "-dr", path], check=True, capture_output=True, text=True).stdout
    functions = []
    for section in listing.split("Disassembly of section ")[1:]:
        if DISPATCH_SECTION.match(section):
            lines = [line for line in section.splitlines() if re.match(r"\s+[0-9a-f]+:", line)]
            functions.append([LOCAL_LABEL.sub(".L", re.sub(r"<.*>", "", line)) for line in lines])
    size = sum(map(len, functions))
    print(f"{path}: {len(functions)} functions, {size} instructions and relocations")
    if size < FEWEST_INSTRUCTIONS:
        sys.exit("That is too little to be an interpreter.")
    return sorted(functions)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("objdump")
    parser.add_argument("unobserved")
    parser.add_argument("--same", nargs="+", required=True)
    parser.add_argument("--different", nargs="+", required=True)
    given = parser.parse_args()

    unobserved = interpreter_in(given.objdump, given.unobserved)
    for path in given.same:
        if interpreter_in(given.objdump, path) != unobserved:
            sys.exit("Its interpreter differs from that of the VM with no observer.")
    for path in given.different:
        if interpreter_in(given.objdump, path) == unobserved:
            sys.exit("Its interpreter should differ, so the comparison sees nothing.")


main()
