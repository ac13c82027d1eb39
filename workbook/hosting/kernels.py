"""The kernels behind a published workbook: one for each open page, and only so many."""

import asyncio
import os
import sys
import tempfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Float, Integer

POSIX = os.name == "posix"  # where /tmp keeps a socket's path within its length limit


@dataclass(eq=False)
class Lease:
    """One open page's right to a kernel."""

    reader: str  # the same for every page in one browser, or empty
    replaces: str = ""  # the kernel of the page that the reader is leaving for this one
    kernel: str = ""
    loading: bool = True
    used: bool = False  # its page has connected
    leaving: bool = False  # it will soon be free
    alone_since: float = 0


# Voila starts the kernel, and has no way to say which request it is for.
ARRIVING: ContextVar[Lease] = ContextVar("arriving")


class Full(Exception):
    """Every lease is taken."""


class OwnPython(KernelSpecManager):
    """Runs pages in the Python that runs the server, whatever other kernels the machine has."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {"python3": ""}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        launch = [
            sys.executable,
            "-m",
            "ipykernel_launcher",
            "-f",
            "{connection_file}",
            "--HistoryManager.enabled=False",
            f"--IPKernelApp.kernel_class={__package__}.quiet_kernel.QuietKernel",
            "--IPKernelApp.capture_fd_output=False",  # or what it tells the terminal would reach the reader too
            "--InteractiveShell.colors=nocolor",
        ]
        return KernelSpec(argv=launch, language="python", display_name="Python", env={"OPENBLAS_NUM_THREADS": "1"})

    def get_all_specs(self) -> dict[str, Any]:
        return {"python3": {"resource_dir": "", "spec": self.get_kernel_spec("python3").to_dict()}}


class LeasedKernels(AsyncMappingKernelManager):
    most = Integer(config=True)
    grace = Float(config=True, help="Seconds that a kernel waits for its page to connect, or to come back.")

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.leases: list[Lease] = []  # the oldest first
        self.scratch: tempfile.TemporaryDirectory[str] | None = None

    def lease_of(self, kernel_id: str) -> Lease | None:
        return next((lease for lease in self.leases if kernel_id and lease.kernel == kernel_id), None)

    def spare(self, newcomer: Lease) -> Lease | None:
        """A lease whose reader has moved on: they said so, or they asked for another page before this one connected."""
        for place, lease in enumerate(self.leases):
            later = [each.reader for each in (*self.leases[place + 1 :], newcomer)]
            passed_over = not lease.used and lease.reader and lease.reader in later
            if not (lease.loading or lease.leaving) and (lease.kernel == newcomer.replaces or passed_over):
                return lease
        return None

    @asynccontextmanager
    async def leasing(self, lease: Lease) -> AsyncIterator[None]:
        """Hold a lease while its page is built, and afterwards too unless the request was dropped."""
        spare = None
        while not lease.leaving and len(self.leases) >= self.most and not (spare := self.spare(lease)):
            if not any(each.leaving for each in self.leases):
                raise Full
            await asyncio.sleep(0.05)
        if lease.leaving or not self.most:
            raise Full
        self.leases.append(lease)  # before the spare one is free, so that nobody else takes it
        ARRIVING.set(lease)
        try:
            if spare:
                await self.shutdown_kernel(spare.kernel)
            yield
        finally:
            lease.loading, lease.alone_since = False, monotonic()
            if not lease.kernel:
                self.leases.remove(lease)
            elif lease.leaving:  # only now, since Voila leaks the sockets of a kernel that ends under it
                await self.shutdown_kernel(lease.kernel)

    async def start_kernel(self, **settings: Any) -> str:  # type: ignore[override]
        # Systems clean away old temporary folders. The next gets a new name, since anyone could take the old one.
        if not self.scratch or not Path(self.scratch.name).is_dir():
            self.scratch = tempfile.TemporaryDirectory(
                prefix="hazards-", dir="/tmp" if POSIX else None, ignore_cleanup_errors=True
            )
            self.connection_dir = self.scratch.name
        lease = ARRIVING.get()
        lease.kernel = await super().start_kernel(**settings)
        return lease.kernel

    async def shutdown_kernel(self, kernel_id: str, now: bool = False, restart: bool = False) -> None:  # type: ignore[override]
        if lease := self.lease_of(kernel_id):
            lease.leaving = True
            if not lease.loading and kernel_id not in self._pending_kernels:
                await super().shutdown_kernel(kernel_id, now=True)  # a page has nothing to save

    def remove_kernel(self, kernel_id: str) -> Any:
        self.leases = [lease for lease in self.leases if lease.kernel != kernel_id]
        return super().remove_kernel(kernel_id)

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)
        if lease := self.lease_of(kernel_id):
            lease.used = True

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        if lease := self.lease_of(kernel_id):
            lease.alone_since = monotonic()

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """A page that never connected, or whose tab died without a word, gives up its lease early."""
        lease = self.lease_of(kernel_id)
        if not lease or lease.loading:
            return
        if self._kernel_connections.get(kernel_id, 0) <= 0 and monotonic() - lease.alone_since > self.grace:
            await self.shutdown_kernel(kernel_id)
        else:
            await super().cull_kernel_if_idle(kernel_id)

    async def close(self) -> None:
        """End every kernel, whatever it is doing, and start no more."""
        self.most = 0
        while any(not lease.kernel for lease in self.leases):
            await asyncio.sleep(0.05)
        kernels: list[Any] = list(self._kernels.values())
        for kernel in kernels:
            kernel.stop_restarter()
        await asyncio.gather(*(kernel.provisioner.kill() for kernel in kernels), return_exceptions=True)
        if self.scratch:
            self.scratch.cleanup()
