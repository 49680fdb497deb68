"""What this program is running on."""

import os
import sys
from typing import Any

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
"""How many threads or processes can work at once."""


def notebook_kernel() -> Any:
    """The kernel of the notebook that this is, or None."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    return getattr(shell, "kernel", None)


def is_unattended() -> bool:
    """Whether a program is running this notebook, and wants the same output every time."""
    request = kernel.get_parent() if (kernel := notebook_kernel()) else {}
    return not request.get("content", {}).get("allow_stdin", True)
