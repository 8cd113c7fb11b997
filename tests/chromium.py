"""Drives headless Chromium through its DevTools pipe. The browser tests and bench/browser.py use it."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import time

FLAGS = """--headless --remote-debugging-pipe --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run
    --disable-background-networking --disable-component-update --disable-sync --disable-quic --disable-dev-shm-usage
    --no-proxy-server --disable-breakpad""".split() + ["--host-resolver-rules=MAP * ~NOTFOUND"]


class Chromium:
    def __init__(self, folder, *flags):
        commands, self.to_browser = os.pipe()
        self.from_browser, answers = os.pipe()

        def connect():
            high = [fcntl.fcntl(end, fcntl.F_DUPFD_CLOEXEC, 10) for end in (commands, answers)]
            os.dup2(high[0], 3)
            os.dup2(high[1], 4)

        command = [shutil.which("chromium"), *FLAGS, *flags, f"--user-data-dir={folder}/profile", "about:blank"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        environment = {**os.environ, "XDG_CONFIG_HOME": str(folder), "XDG_CACHE_HOME": str(folder)}
        self.process = subprocess.Popen(command, preexec_fn=connect, close_fds=False, stderr=subprocess.DEVNULL, env=environment)
        os.close(commands)
        os.close(answers)
        self.unread, self.count, self.answers = b"", 0, {}
        self.requests, self.errors, self.workers, self.tab = [], [], [], None
        self.command("Browser.setDownloadBehavior", behavior="allow", downloadPath=f"{folder}/downloads")
        target = self.command("Target.createTarget", url="about:blank")["targetId"]
        self.tab = self.command("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.command(f"{domain}.enable")
        self.command("Emulation.setFocusEmulationEnabled", enabled=True)

    def watch_workers(self):
        self.command("Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True)

    def close(self):
        self.tab = None
        self.post("Browser.close")
        try:
            self.process.wait(30)
        finally:
            self.process.kill()
            os.close(self.to_browser)
            os.close(self.from_browser)

    def post(self, method, to=None, **params):
        self.count += 1
        message = {"id": self.count, "method": method, "params": params, **({"sessionId": to or self.tab} if self.tab else {})}
        with open(self.to_browser, "wb", closefd=False) as pipe:
            pipe.write(json.dumps(message).encode() + b"\0")
        return self.count

    def note(self, method, params):
        if method == "Target.attachedToTarget" and params["targetInfo"]["type"] == "worker":
            self.workers.append(params["sessionId"])
            for step in ("Runtime.enable", "Network.enable", "Runtime.runIfWaitingForDebugger"):
                self.post(step, params["sessionId"])
        elif method == "Target.detachedFromTarget" and params["sessionId"] in self.workers:
            self.workers.remove(params["sessionId"])
        elif method == "Network.requestWillBeSent":
            self.requests.append(params["request"]["url"])
        elif method == "Runtime.exceptionThrown" or (method == "Runtime.consoleAPICalled" and params["type"] in ("error", "warning")):
            self.errors.append(params)
        elif method == "Log.entryAdded" and (params["entry"]["level"] == "error" or "INVALID" in params["entry"]["text"]):
            self.errors.append(params["entry"]["text"])

    def command(self, method, to=None, **params):
        number = self.post(method, to, **params)
        while number not in self.answers:
            assert select.select([self.from_browser], [], [], 120)[0], f"no answer to {method}"
            more = os.read(self.from_browser, 1 << 20)
            assert more, "Chromium has ended"
            *whole, self.unread = (self.unread + more).split(b"\0")
            for message in map(json.loads, whole):
                self.answers[message.get("id")] = message
                self.note(message.get("method"), message.get("params"))
        answer = self.answers.pop(number)
        assert "error" not in answer, (method, answer)
        return answer["result"]

    def evaluate(self, expression, to=None):
        done = self.command("Runtime.evaluate", to, expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in done, done
        return done["result"].get("value")

    def wait(self, expression, seconds=60):
        deadline = time.monotonic() + seconds
        while not (value := self.evaluate(expression)):
            assert time.monotonic() < deadline, f"gave up waiting for {expression}: {self.evaluate('document.body.innerText')} {self.errors}"
            time.sleep(0.02)
        return value

    def resize(self, width, height, ratio=1, phone=False):
        self.command("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=ratio, mobile=phone)
        self.command("Emulation.setTouchEmulationEnabled", enabled=phone)

    def go(self, url):
        for address in ("about:blank", url):
            self.command("Page.navigate", url=address)
            self.wait(f"document.readyState == 'complete' && location.href.startsWith({json.dumps(address.split('#')[0])})")

    def drop(self, *paths):
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.command("Input.dispatchDragEvent", type=kind, x=50, y=50, data=data)

    def key(self, kind, code, **more):
        printed = code[3:].lower() if code.startswith("Key") else code
        self.command("Input.dispatchKeyEvent", **{"type": kind, "code": code, "key": printed, **more})

    def mouse(self, kind, x, y, button="left", **more):
        self.command("Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1, **more)

    def touch(self, kind, *points):
        self.command("Input.dispatchTouchEvent", type=kind, touchPoints=[{"id": i, "x": x, "y": y} for i, (x, y) in enumerate(points)])

    def screenshot(self):
        return base64.b64decode(self.command("Page.captureScreenshot")["data"])
