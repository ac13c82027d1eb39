"""The kernels behind a published workbook: one for each open page, and only so many."""

import sys
from datetime import UTC, datetime, timedelta
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import Integer

# Long enough for a slow phone to load a page and connect, or to come back from a short sleep.
ABANDONED = timedelta(seconds=90)


class Full(Exception):
    """Every seat is taken."""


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
        ]
        return KernelSpec(argv=launch, language="python", display_name="Python", env={"OPENBLAS_NUM_THREADS": "1"})

    def get_all_specs(self) -> dict[str, Any]:
        return {"python3": {"resource_dir": "", "spec": self.get_kernel_spec("python3").to_dict()}}


class Seats(AsyncMappingKernelManager):
    most = Integer(config=True)

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.starting = 0

    async def start_kernel(self, **settings: Any) -> str:  # type: ignore[override]
        # A kernel joins the list only once it has started, so a rush at the door is counted here.
        if len(self) + self.starting >= self.most:
            raise Full
        self.starting += 1
        try:
            return await super().start_kernel(**settings)
        finally:
            self.starting -= 1

    async def cull_kernel_if_idle(self, kernel_id: str) -> None:
        """A page that never connected, or whose tab died without a word, gives up its seat early."""
        kernel: Any = self.get_kernel(kernel_id)
        if not self._kernel_connections.get(kernel_id) and datetime.now(UTC) - kernel.last_activity > ABANDONED:
            await self.shutdown_kernel(kernel_id, now=True)
        else:
            await super().cull_kernel_if_idle(kernel_id)
