"""The user's classes: where they are, and what is in them."""

import re
import subprocess
import zipfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote

from ..compiling import compiled, joined
from ..digests import content_digest, digest, files_under
from ..errors import BadInput, suggestion

JAVA_SOURCES = Path(__file__).with_name("java")


@dataclass(frozen=True)
class JavaMethod:
    name: str
    modifiers: list[str]
    result: str
    parameters: list[str]


@dataclass(frozen=True)
class JavaClass:
    source_name: str  # With a dot before a nested class.
    package: str
    access: str  # The narrowest of its own and its outer classes': public, package or private.
    methods: list[JavaMethod]


class ClassPath:
    """Jars, folders of classes, and .java files, which are compiled against the rest."""

    def __init__(self, given: list[Path]) -> None:
        for path in given:
            if not path.exists():
                beside = [other.name for other in path.parent.glob("*")]
                raise BadInput(f"there is no {path}.{suggestion(path.name, beside)}")
        sources = [path.resolve() for path in given if path.suffix == ".java"]
        self.entries: list[Path] = []
        for path in given:
            if path.suffix != ".java":
                self._add(path.resolve())
        if sources:
            self.entries.insert(0, compiled(sources, self.entries))
        self.fingerprint = digest([content_digest(entry) for entry in self.entries])

    def find(self, name: str) -> JavaClass:
        inspector = compiled([JAVA_SOURCES / "Inspector.java"])
        command = ["java", "-cp", joined([inspector, *self.entries]), "vmkit.sweep.Inspector", name]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
        if done.returncode != 0:
            raise BadInput(f"cannot load the class {name}:\n{done.stderr}")
        rows = [line.split("\t")[1:] for line in done.stdout.splitlines() if line.startswith("found\t")]
        if not rows:
            raise BadInput(f"there is no class {name} on the class path.{suggestion(name, self._class_names())}")
        (source_name, package, access), *methods = rows
        return JavaClass(
            source_name, package, access, [JavaMethod(row[0], row[1].split(), row[2], row[3:]) for row in methods]
        )

    def _add(self, entry: Path) -> None:
        if entry in self.entries:
            return
        if ":" in str(entry):
            raise BadInput(f"Java cannot have {entry} on a class path, because of the colon")
        self.entries.append(entry)
        for link in jar_attributes(entry).get("class-path", "").split() if entry.is_file() else []:
            if (linked := entry.parent / unquote(link.removeprefix("file:"))).exists():
                self._add(linked.resolve())

    def _class_names(self) -> list[str]:
        files: list[str] = []
        for entry in self.entries:
            if entry.is_dir():
                files += [str(file.relative_to(entry)) for file in files_under(entry)]
            else:
                with zipfile.ZipFile(entry) as jar:
                    files += jar.namelist()
        return [re.sub("[/$]", ".", file.removesuffix(".class")) for file in files if file.endswith(".class")]


def jar_attributes(path: Path) -> dict[str, str]:
    """The main section of a jar's manifest, with its names in lower case."""
    try:
        with zipfile.ZipFile(path) as jar:
            manifest = jar.read("META-INF/MANIFEST.MF")
    except KeyError:
        return {}
    except zipfile.BadZipFile as error:
        raise BadInput(f"{path} is not a jar, a folder of classes or a .java file") from error
    section = manifest.replace(b"\r\n", b"\n").partition(b"\n\n")[0].replace(b"\n ", b"").decode(errors="replace")
    return {name.lower(): value.strip() for name, _, value in (line.partition(":") for line in section.splitlines())}
