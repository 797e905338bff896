"""The machine on which a sweep runs."""

import os
import platform
import re
from pathlib import Path

OPTION_VARIABLES = ("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")


def processors() -> int:
    return len(os.sched_getaffinity(0))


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
