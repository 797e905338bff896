"""One static method of the user's, called from a generated loop that java/Harness.java times."""

import math
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path
from string import Template

from ..compiling import JAVAC, compiled, joined, named_digests
from ..digests import digest
from ..errors import FAILED, WRONG_RESULT, BadInput, Failure, suggestion
from ..process import Finished
from .class_path import JAVA_SOURCES, ClassPath, JavaClass, JavaMethod
from .subject import Reading, drift_of

CALLER = "VmkitSweepCaller"
MOST_WARM_UP = 10
INTEGER_BITS = {"int": 32, "long": 64, "short": 16, "byte": 8}
DECIMAL = r"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?"
PATTERNS = {"double": DECIMAL, "float": DECIMAL, "boolean": "true|false", "java.lang.String": "(?s).*", "char": "."}

# The types that a parameter may have, and the Java that makes each of a string. Earlier ones win among overloads.
PARSERS = {
    "int": "Integer.parseInt({})",
    "long": "Long.parseLong({})",
    "short": "Short.parseShort({})",
    "byte": "Byte.parseByte({})",
    "double": "Double.parseDouble({})",
    "float": "Float.parseFloat({})",
    "boolean": "Boolean.parseBoolean({})",
    "java.lang.String": "{}",
    "char": "{}.charAt(0)",
}


@dataclass(frozen=True)
class Timing:
    """In seconds. Warm-up ends when times are steady, between its least and its most."""

    least_warm_up: float
    measure: float
    most_warm_up: float | None = None  # As the user gave it.
    timeout: float = math.inf

    @property
    def warm_up_limit(self) -> float:
        return max(self.least_warm_up, self.most_warm_up or min(MOST_WARM_UP, self.timeout / 2))


class Method:
    timed = "one call"
    progress = "seconds since the first call"

    def __init__(self, words: list[str], classes: ClassPath, timing: Timing, checked: bool) -> None:
        class_name, _, method_name = words[0].replace("::", ".").rpartition(".")
        if not class_name or "(" in words[0]:
            raise BadInput(f"{words[0]} is not a method: write Class.method, and then its arguments as words")
        self.words = words[1:]
        owner = classes.find(class_name)
        method = _chosen(owner, method_name, self.words)
        # Only where it must does the caller join the method's package, which a jar may have sealed or signed.
        package = "" if owner.access == "public" and "public" in method.modifiers else owner.package
        caller, sources = _compiled_caller(package, owner, method, classes)
        self._launch = ["-cp", joined([caller, *classes.entries]), f"{package}.{CALLER}".lstrip(".")]
        self._settings = [_nanoseconds(timing.least_warm_up), _nanoseconds(timing.measure), str(checked).lower()]
        self._limit = _nanoseconds(timing.warm_up_limit)
        self.name = f"{class_name}.{method_name}({', '.join(self.words)})"
        self.fingerprint = digest(sources, self.words, self._settings + ([self._limit] if timing.most_warm_up else []))
        self.expected: bytes | None = None

    def arguments(self, scratch: Path, brief: bool) -> list[str]:
        settings = ["0", "0", "0", self._settings[2]] if brief else [self._limit, *self._settings]
        return [*self._launch, str(scratch / "batches"), *settings, *self.words]

    def read(self, finished: Finished, scratch: Path, brief: bool) -> Reading:
        if not (scratch / "batches").exists():
            raise Failure(FAILED, "the process ended before the method returned")
        table, _, result = (scratch / "batches").read_bytes().partition(b"\n\n")
        if table == b"changed":
            raise Failure(WRONG_RESULT, f"its result changed between calls: {result.decode(errors='replace')}")
        state, *lines = table.splitlines()
        batches = [[int(number) for number in line.split()] for line in lines]
        curve = [[ended / 1e9, length / calls / 1e9] for _, ended, calls, length in batches]
        timed = [(calls, length / 1e9) for is_timed, _, calls, length in batches if is_timed]
        seconds = sum(length for _, length in timed) / sum(calls for calls, _ in timed)
        drift = drift_of([length / calls for calls, length in timed])
        return Reading(result, seconds, curve, drift, ran_out_of_warm_up=state != b"steady")


def _nanoseconds(seconds: float) -> str:
    return str(round(seconds * 1e9))


def _fits(value: str, parameter: str) -> bool:
    if bits := INTEGER_BITS.get(parameter):
        return bool(re.fullmatch(r"[-+]?\d{1,19}", value)) and -(1 << bits - 1) <= int(value) < 1 << bits - 1
    return parameter in PATTERNS and bool(re.fullmatch(PATTERNS[parameter], value))


def _chosen(owner: JavaClass, name: str, values: list[str]) -> JavaMethod:
    full_name = f"{owner.source_name}.{name}"
    named = [method for method in owner.methods if method.name == name]
    if not named:
        known = [method.name for method in owner.methods if "static" in method.modifiers]
        raise BadInput(f"there is no method {full_name}.{suggestion(name, known)}")
    fitting = [
        method for method in named
        if len(method.parameters) == len(values) and all(map(_fits, values, method.parameters))
    ]
    if not fitting:
        forms = " or ".join(sorted({f"({', '.join(method.parameters)})" for method in named}))
        raise BadInput(
            f"{full_name} takes {forms}, and is given ({', '.join(values)}). Arguments can be primitives and strings."
        )
    method = min(fitting, key=lambda method: [list(PARSERS).index(parameter) for parameter in method.parameters])
    if "static" not in method.modifiers:
        raise BadInput(f"{full_name} is not static")
    if "private" in method.modifiers or owner.access == "private":
        raise BadInput(f"{full_name} is private, or its class is")
    if method.result == "void":
        raise BadInput(f"{full_name} returns nothing. Return what it computes, or a compiler may delete the work.")
    return method


def _compiled_caller(package: str, owner: JavaClass, method: JavaMethod, classes: ClassPath) -> tuple[Path, str]:
    """Its folder, and a digest of all that it was made from."""
    parameters = list(enumerate(method.parameters))
    source = Template((JAVA_SOURCES / "Caller.java.in").read_text()).substitute(
        package=f"package {package};" if package else "",
        caller=CALLER,
        result=method.result if method.result in PARSERS else "Object",
        fields=" ".join(f"volatile {kind} argument{i};" for i, kind in parameters),
        parsing=" ".join(f"argument{i} = {PARSERS[kind].format(f'values[{i}]')};" for i, kind in parameters),
        call=f"{owner.source_name}.{method.name}({', '.join(f'argument{i}' for i, _ in parameters)})",
    )
    with tempfile.TemporaryDirectory(prefix="vmkit-caller-") as folder:
        path = Path(folder, f"{CALLER}.java")
        path.write_text(source, "utf-8")
        sources = [path, JAVA_SOURCES / "Harness.java"]
        return compiled(sources, classes.entries), digest(JAVAC, named_digests([*sources, *classes.entries]))
