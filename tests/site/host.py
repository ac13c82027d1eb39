"""A plain static host, with the site under a sub-path."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

PATH = "/games/hazards/"
OFFLINE = "[data-offline]:not([hidden])"


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.server.held in self.path:
            self.server.flowing.wait()
        if self.server.stand_in(self):
            return
        if self.path.startswith(PATH):
            self.path = self.path.removeprefix(PATH[:-1])
            super().do_GET()
        else:
            self.send_error(404)

    def reply(self, status, body=b"", **headers):
        self.send_response(status)
        for name, value in ({"Content_Type": "text/html", "Content_Length": len(body)} | headers).items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(body)
        return True

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=folder))
        self.url = f"http://127.0.0.1:{self.server_port}{PATH}"
        self.asked, self.held, self.flowing = [], "", Event()
        self.stand_in = lambda request: False  # it may reply in the site's place
        self.release()
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def page(self, address):
        """`address` is a slug, or a link such as the pages make."""
        notebook, mark, fragment = address.partition("#")
        return f"{self.url}{notebook.removesuffix('.ipynb')}.html{mark}{fragment}"

    def hold(self, part_of_path):
        """Such files do not arrive until `release`, so that a test need not race them."""
        self.held = part_of_path
        self.flowing.clear()

    def release(self):
        self.flowing.set()

    def handle_error(self, *_):
        """A browser that leaves a page drops its connections."""

    def stop(self):
        self.release()
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()
