"""A whole class arriving at once."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from workbook.chapters import CHAPTERS
from workbook.pages import page_class

from .wire import Wire, converse

READERS = 30
SLUGS = [slug for slug in CHAPTERS if slug != "table"]  # an evening's rules are not typed in


def classroom(server):
    """Each reader opens a chapter and changes a rule ten times. Returns their replies, and the bytes in use."""

    async def read(number):
        slug = SLUGS[number % len(SLUGS)]
        wire, path = await Wire.open(server, slug), page_class(slug)().shared()
        path = path.get("immortal-legacy") or path["incarna"]
        return wire, [await wire.say(type="set", path=f"{path}.check.die", value=sides) for sides in range(11, 21)]

    async def lesson():
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(READERS))
        readers = await asyncio.gather(*map(read, range(READERS)))
        assert len(server.kernels()) == READERS
        # Resident size counts shared pages once for each process, so this errs high.
        memory = sum(process.memory_info().rss for process in server.family())
        for wire, _ in readers:
            wire.socket.close()
        return [reply for _, replies in readers for reply in replies], memory

    return converse(lesson())
