"""The limit on the memory that a student's code may take."""

import ctypes
import os
import sys
import threading
import time
from ctypes import c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path

_EXTENDED_LIMITS = 9
_LIMIT_MEMORY, _DIE_WITHOUT_A_DIALOG, _KILL_ON_CLOSE = 0x100, 0x400, 0x2000


class _Usage(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS"""

    _fields_ = (
        ("size_and_faults", c_uint32 * 2), ("sets_and_pools", c_size_t * 6),
        ("committed", c_size_t), ("peak", c_size_t),
    )  # fmt: skip


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION"""

    _fields_ = (
        ("times", c_int64 * 2), ("flags", c_uint32), ("working_set", c_size_t * 2), ("processes", c_uint32),
        ("affinity", c_size_t), ("priorities", c_uint32 * 2), ("io", c_uint64 * 6),
        ("process_memory", c_size_t), ("job_memory", c_size_t), ("peaks", c_size_t * 2),
    )  # fmt: skip


def limit_memory(extra: int) -> None:
    """Linux and Windows refuse memory past the limit, which Python reports at the line that asked. macOS is watched."""
    if sys.platform == "win32":
        # A job holds the limit. It closes when this process ends, and takes with it any that the code started.
        kernel, this_process = ctypes.WinDLL("kernel32"), c_void_p(-1)
        kernel.CreateJobObjectW.restype = c_void_p
        job, usage = c_void_p(kernel.CreateJobObjectW(None, None)), _Usage()
        kernel.K32GetProcessMemoryInfo(this_process, ctypes.byref(usage), ctypes.sizeof(usage))
        flags = _LIMIT_MEMORY | _DIE_WITHOUT_A_DIALOG | _KILL_ON_CLOSE
        limits = _JobLimits(flags=flags, process_memory=usage.committed + extra)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
        kernel.AssignProcessToJobObject(job, this_process)
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        most = int(Path("/proc/self/statm").read_text().split()[5]) * resource.getpagesize() + extra
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (most if hard == resource.RLIM_INFINITY else min(most, hard), hard))
        return

    def watch(most: int) -> None:
        while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss < most:
            time.sleep(0.05)
        os._exit(1)

    most = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss + extra
    threading.Thread(target=watch, args=(most,), daemon=True).start()
