"""Stopping glibc from holding on to memory that the bot has finished with."""

import asyncio
import ctypes
import platform

ARENA_MAX, MMAP_THRESHOLD = -8, -3
TRIM_SECONDS = 2

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def spare() -> None:
    """Otherwise it keeps, for each thread, as much as its largest job ever needed."""
    if _glibc:
        _glibc.mallopt(ARENA_MAX, 1)
        _glibc.mallopt(MMAP_THRESHOLD, 1 << 17)


def keep_giving_back() -> None:
    """By itself, it returns only what is free at the very end of its heap."""
    if _glibc:
        _glibc.malloc_trim(0)
        asyncio.get_running_loop().call_later(TRIM_SECONDS, keep_giving_back)
