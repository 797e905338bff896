"""Replaces the jar of examples/plugin_host.cpp while it runs. The argument is the program."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

program = Path(sys.argv[1])

with tempfile.TemporaryDirectory(prefix="vmkit café ") as folder:
    live = Path(folder, "live é.jar")
    shutil.copy(program.with_name("shout.jar"), live)
    pipe = subprocess.PIPE
    with subprocess.Popen([program, live], stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8") as host:

        def expect_answer(line, expected):
            print(line, file=host.stdin, flush=True)
            answer = host.stdout.readline()
            assert answer == expected + "\n", answer

        def replace_jar(content):
            """Returns what the host says to that."""
            staged = Path(folder, "staged")
            staged.write_bytes(content)
            staged.replace(live)
            return host.stderr.readline()

        expect_answer("café", "CAFÉ!")

        said = replace_jar(b"no jar at all")
        assert said.startswith('Cannot reload the plug-in "live é.jar": Cannot open the jar'), said
        expect_answer("still", "STILL!")

        said = replace_jar(program.with_name("mirror.jar").read_bytes())
        assert said == "Reloaded\n", said
        expect_answer("café", "éfac")

    assert host.returncode == 0, host.returncode
