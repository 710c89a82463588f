"""How readily glibc gives memory back to the system. Other C libraries are left as they are."""

import ctypes
import platform

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def be_sparing() -> None:
    """Give back what is free. Otherwise each thread keeps what its largest job ever needed."""
    if _GLIBC:
        _GLIBC.mallopt(_ARENA_MAX, 1)
        _GLIBC.mallopt(_MMAP_THRESHOLD, 1 << 17)
        _GLIBC.mallopt(_TRIM_THRESHOLD, 1 << 17)
        _GLIBC.malloc_trim(0)


def be_quick() -> None:
    """Reuse what is freed. Fresh pages for every array would slow a long job by a third."""
    if _GLIBC:
        _GLIBC.mallopt(_MMAP_THRESHOLD, 1 << 22)
        _GLIBC.mallopt(_TRIM_THRESHOLD, 1 << 24)
