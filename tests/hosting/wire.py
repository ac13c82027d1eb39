"""A reader with no browser, who talks to a published page's kernel over its websocket."""

import asyncio
import json
import re
from concurrent.futures import ThreadPoolExecutor
from uuid import uuid4

from tornado.websocket import websocket_connect

from ..serving import PATIENCE, fetch


def converse(coroutine):
    """In a thread of its own, since Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()


class Wire:
    @classmethod
    async def open(cls, server, slug):
        wire = cls()
        status, html = await asyncio.to_thread(fetch, server.page(slug))
        assert status == 200
        wire.kernel, wire.widget = (re.search(rf'"{key}": "([\w-]+)"', html)[1] for key in ("kernelId", "model_id"))
        url = f"ws://127.0.0.1:{server.port}/api/kernels/{wire.kernel}/channels?session_id={uuid4()}"
        wire.socket, wire.heard = await websocket_connect(url), []
        wire.first = await wire.say(type="hello", stored={})
        return wire

    async def send(self, kind, content, channel="shell"):
        header = {"msg_id": str(uuid4()), "msg_type": kind, "session": "", "username": "", "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": {}, "content": content, "channel": channel}
        await self.socket.write_message(json.dumps(message))

    async def say(self, **message):
        """Send what `page.js` would, and return the page's reply."""
        await self.send(
            "comm_msg", {"comm_id": self.widget, "data": {"method": "custom", "content": {"messages": [message]}}}
        )
        while True:
            self.heard.append(await asyncio.wait_for(self.socket.read_message(), PATIENCE))
            data = json.loads(self.heard[-1])["content"].get("data", {})
            if data.get("method") == "custom":
                return data["content"]
