"""The machine on which a sweep runs."""

import os
import platform
import re
import resource
from pathlib import Path

OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
PROCESSOR_TIMES = Path("/proc/stat")


def processors() -> int:
    return len(os.sched_getaffinity(0))


def others_seconds() -> float:
    """A clock of the time that the usable processors have given to all but this process and its ended children."""
    usable = {f"cpu{number}" for number in os.sched_getaffinity(0)}
    ticks = 0
    for name, *counts in map(str.split, PROCESSOR_TIMES.read_text().splitlines()):
        if name in usable:
            user, nice, system, _idle, _waiting, interrupts, soft_interrupts, stolen = map(int, counts[:8])
            ticks += user + nice + system + interrupts + soft_interrupts + stolen
    ours = [resource.getrusage(whose) for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return ticks / os.sysconf("SC_CLK_TCK") - sum(usage.ru_utime + usage.ru_stime for usage in ours)


def memory_mib() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20


def description() -> dict[str, str]:
    """Measurements are reused only where all of this is the same."""
    model = re.search(r"^model name\s*: (.*)$", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return {
        "Processor": model[1] if model else platform.machine(),
        "Usable processors": str(processors()),
        "Memory": f"{memory_mib() / 1024:.0f} GiB",
        "System": f"{platform.freedesktop_os_release()['PRETTY_NAME']}, Linux {platform.release()}",
        **{name: os.environ[name] for name in OPTION_VARIABLES if name in os.environ},
    }
