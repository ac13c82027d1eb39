"""A kernel client that can run a cell with an `Output` widget in it, as `interact` has.

While nbclient waits for such a cell's reply, it sends the widget's state on the same socket. jupyter_client 8.10 sends
without telling asyncio, which can use up the one signal that the reply has come. The page then never finishes.
"""

from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type


class WakefulChannel(AsyncZMQSocketChannel):
    def send(self, msg: dict[str, Any]) -> None:
        super().send(msg)
        assert self.socket is not None
        self.socket.get(zmq.EVENTS)  # asking wakes whoever waits for a message that has already come


class WakefulClient(AsyncKernelClient):
    shell_channel_class = Type(WakefulChannel)


CLIENT = f"{__name__}.{WakefulClient.__name__}"  # for the setting `KernelManager.client_class`
