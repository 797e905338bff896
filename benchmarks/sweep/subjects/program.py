"""A program of the user's, timed as a whole process. Its result is what it prints."""

from pathlib import Path

from ..compiling import joined
from ..digests import digest
from ..errors import BadInput
from ..process import Finished
from .class_path import ClassPath, jar_attributes
from .subject import Reading


class Program:
    timed = "the whole process"
    progress = ""

    def __init__(self, name: str, launch: list[str], arguments: list[str], classes: ClassPath) -> None:
        self._arguments = [*launch, *arguments]
        self.words = arguments
        self.name = " ".join([name, *arguments])
        self.fingerprint = digest(name, arguments, classes.fingerprint)
        self.expected: bytes | None = None

    def arguments(self, scratch: Path, brief: bool) -> list[str]:
        return self._arguments

    def read(self, finished: Finished, scratch: Path, brief: bool) -> Reading:
        return Reading(finished.stdout, finished.seconds)


def main_class(name: str, arguments: list[str], classes: ClassPath) -> Program:
    _check_main(name, classes)
    return Program(name, ["-cp", joined(classes.entries), name], arguments, classes)


def executable_jar(jar: Path, arguments: list[str]) -> Program:
    classes = ClassPath([jar])
    name = jar_attributes(jar).get("main-class") if jar.is_file() else None
    if not name:
        raise BadInput(f"{jar} names no Main-Class. Put it on the class path, and name the main class.")
    _check_main(name.replace("/", "."), classes)
    return Program(jar.name, ["-jar", str(jar.resolve())], arguments, classes)


def _check_main(name: str, classes: ClassPath) -> None:
    for method in classes.find(name).methods:
        is_main = (method.name, method.result, method.parameters) == ("main", "void", ["java.lang.String[]"])
        if is_main and {"public", "static"} <= set(method.modifiers):
            return
    raise BadInput(f"{name} has no public static void main(String[])")
