"""How many readers the system's limit on open files has room for."""

import sys
from contextlib import suppress

FILES_EACH = 32  # an open page holds about 13, and more while it loads
FILES_SPARE = 64


def make_room(readers: int) -> int:
    """Raise the limit as far as these readers need, and return how many of them fit."""
    if sys.platform == "win32":
        return readers
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # The system may refuse less than its hard limit, as macOS does, so each number is tried.
    for capacity in range(readers, 0, -1):
        needed = FILES_SPARE + FILES_EACH * capacity
        with suppress(ValueError, OSError):
            if soft != resource.RLIM_INFINITY and soft < needed:
                resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))
            return capacity
    return 0
