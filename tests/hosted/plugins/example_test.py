"""Replaces the jar of examples/plugin_host.cpp while it runs. The argument is the program."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path


def answer(host: subprocess.Popen[str], line: str) -> str:
    assert host.stdin and host.stdout
    print(line, file=host.stdin, flush=True)
    return host.stdout.readline()


def replace_jar(host: subprocess.Popen[str], jar: Path, content: bytes) -> str:
    """Returns what the host says to that."""
    assert host.stderr
    staged = jar.with_name("staged")
    staged.write_bytes(content)
    staged.replace(jar)
    return host.stderr.readline()


def expect(found: str, start: str) -> None:
    assert found.startswith(start), found


def main(program: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="vmkit café ") as folder:
        live = Path(folder, "live é.jar")
        shutil.copy(program.with_name("shout.jar"), live)
        pipe = subprocess.PIPE
        with subprocess.Popen([program, live], stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8") as host:
            expect(answer(host, "café"), "CAFÉ!\n")
            expect(replace_jar(host, live, b"no jar"), 'Cannot reload the plug-in "live é.jar": Cannot open the jar')
            expect(answer(host, "still"), "STILL!\n")
            expect(replace_jar(host, live, program.with_name("mirror.jar").read_bytes()), "Reloaded\n")
            expect(answer(host, "café"), "éfac\n")
        assert host.returncode == 0, host.returncode


main(Path(sys.argv[1]))
