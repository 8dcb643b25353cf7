"""Stands in front of miniupnpd, and adds two faults of old routers that it has no setting for.

It refuses a timed lease with the error code in its argument, and knows SOAPAction only in that case.
"""

import http.client
import http.server
import socketserver
import sys

ROUTER = "192.168.1.1"
FAULT = (
    '<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body><s:Fault><detail>'
    "<UPnPError><errorCode>{}</errorCode></UPnPError></detail></s:Fault></s:Body></s:Envelope>"
)
INVALID_ACTION = 401


class Filter(http.server.BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        self.forward(None)

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if "SOAPAction" not in list(self.headers):
            self.answer(500, FAULT.format(INVALID_ACTION).encode())
        elif b"<NewLeaseDuration>" in body and b"<NewLeaseDuration>0<" not in body:
            self.answer(500, FAULT.format(sys.argv[1]).encode())
        else:
            self.forward(body)

    def forward(self, body: bytes | None) -> None:
        daemon = http.client.HTTPConnection(ROUTER, 5000)
        daemon.request(self.command, self.path, body, dict(self.headers))
        response = daemon.getresponse()
        self.answer(response.status, response.read())

    def answer(self, status: int, body: bytes) -> None:
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body)


server = socketserver.TCPServer((ROUTER, 5001), Filter)
print("ready", flush=True)
server.serve_forever()
