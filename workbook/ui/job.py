"""Work done a slice at a time, between the browser's messages, so that it can always be stopped."""

from collections.abc import Callable
from time import monotonic
from typing import Any

from hazards_core.engine.work import Work

from .page import Page
from .state import I

# How long to work before answering the browser: briefly at first, so that a slider stays quick.
FIRST_SLICE, SLICE = 0.04, 0.15


class Job:
    """`inputs` are whatever the work depends on, by which a page knows whether to start afresh."""

    def __init__(self, inputs: object, work: Work[Any]) -> None:
        self.inputs, self.work = inputs, work
        self.progress, self.cancelled = 0.0, False
        self.result: Any = None

    def advance(self, seconds: float) -> None:
        deadline = monotonic() + seconds
        try:
            while self.running and monotonic() < deadline:
                self.progress = next(self.work)
        except StopIteration as done:
            self.result = done.value
        except Exception:
            self.cancelled = True
            raise

    @property
    def running(self) -> bool:
        return self.result is None and not self.cancelled


class HasJob(Page[I]):
    """A page whose answer is one job, which the reader can cancel."""

    job: Job | None = None

    def job_for(self, inputs: object, work: Callable[[], Work[Any]], at_once: bool = True) -> Job:
        """The one under way, unless its inputs have changed. Unless `at_once`, a new one takes no time now."""
        if not self.job or self.job.inputs != inputs:
            job = Job(inputs, work())
            job.advance(FIRST_SLICE if at_once else 0)
            self.job = job
        return self.job

    def busy(self) -> bool:
        return bool(self.job and self.job.running and not self.error)

    def on_continue(self) -> None:
        if self.job:
            self.job.advance(SLICE)
        self.recompute()

    def on_cancel(self) -> None:
        if self.job:
            self.job.cancelled = True

    def on_resume(self) -> None:
        self.job = None
