"""The server's connection between the browser and a kernel."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once. TCP would hold a small one back for 40 ms, and a slider would lag."""

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
