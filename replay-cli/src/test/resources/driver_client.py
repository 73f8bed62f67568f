"""Drives `ccontrol driver` over pipes, checks the answers, and prints every line that it got."""

import json
import subprocess


class Driver:
    def __init__(self, *flags):
        command = ["ccontrol", "driver", *flags, "--policy", "policy.json", "--", "/bin/sh"]
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )

    def read(self):
        line = self.process.stdout.readline()
        print(line, end="")
        return json.loads(line)

    def send(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()
        return self.read()

    def do(self, kind, version=2, timeout_ms=None, **payload):
        action = {"type": kind, "payload": payload}
        request = {"protocol_version": version, "request_id": kind, "action": action}
        response = self.send(json.dumps({**request, "timeout_ms": timeout_ms}))
        assert response["request_id"] == kind, response
        return response

    def wait_for(self, text, **options):
        condition = {"type": "screen_contains", "payload": {"text": text}}
        return self.do("wait", condition=condition, **options)

    def ends_with(self, status):
        assert self.process.wait() == status, self.process.returncode
        assert self.process.stdout.read() == ""


def lines(response):
    return response["observation"]["screen"]["lines"]


def code(response):
    return response["error"]["code"]


driver = Driver("--stdio", "--json")
handshake = driver.read()
assert handshake["type"] == "handshake" and handshake["terminal_size"] == {"rows": 24, "cols": 80}
driver.do("text", text="echo é$((6 * 7))")
driver.do("key", key="Enter")
assert driver.wait_for("é42")["action_metrics"]["sequence"] == 3
assert len(lines(driver.do("resize", rows=10, cols=50))) == 10
driver.do("text", text="stty size\n")
assert driver.wait_for("10 50")["status"] == "ok"
refusal = driver.send("\n{not json")
assert (refusal["request_id"], code(refusal)) == ("unknown", "E_PROTOCOL")
assert "longer than" in driver.send("x" * (2 << 20))["error"]["message"]
assert driver.do("terminate")["budget_status"]["steps_used"] == 7
driver.ends_with(0)

driver = Driver("--no-handshake")
assert code(driver.do("observe", version=1)) == "E_PROTOCOL_VERSION_MISMATCH"
driver.ends_with(8)

driver = Driver("--no-handshake")
assert driver.wait_for("never", timeout_ms=10)["observation"] is None
driver.ends_with(4)

driver = Driver("--no-handshake")
for count in range(1, 6):
    assert driver.send("{}")["error"]["context"]["consecutive_errors"] == count
driver.ends_with(9)

driver = Driver("--no-handshake", "--keep-going")
driver.do("text", text="still here")
driver.wait_for("still here")
for failure, expected in [
    (driver.wait_for("never", timeout_ms=10), "E_TIMEOUT"),
    (driver.do("key", key="Entr"), "E_PROTOCOL"),
    (driver.do("resize", rows=0, cols=0), "E_PROTOCOL"),
]:
    assert code(failure) == expected and "still here" in "".join(lines(failure)), failure
driver.process.stdin.close()
driver.ends_with(0)
