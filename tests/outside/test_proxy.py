"""The nginx configuration that Compose uses, with real nginx and two real servers."""

import subprocess
import time
from contextlib import ExitStack

from harness import ROOT, free_port, nginx, service


def test_no_request_fails_while_each_replica_restarts(tmp_path):
    ports, front = [free_port(), free_port()], free_port()
    config = (ROOT / "deploy/nginx.conf").read_text()
    upstream = next(line for line in config.splitlines() if "server replica:8080" in line)
    servers = "\n".join(upstream.replace("replica:8080", f"127.0.0.1:{port}") for port in ports)
    config = config.replace(upstream, servers).replace("listen 8081", f"listen 127.0.0.1:{front}")
    script = tmp_path / "post.lua"
    script.write_text('wrk.method = "POST"\nwrk.body = "1\\ncat\\n*\\n#\\n"\n')

    with ExitStack() as stack:
        replicas = [stack.enter_context(service(port=port)) for port in ports]
        proxy = stack.enter_context(nginx(config.replace("stderr warn", "stderr crit"), front))
        command = ["wrk", "-t1", "-c32", "-d60s", "--timeout", "10s", "-s", script, f"{proxy.url}/wipe"]
        load = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        for index in [0, 1, 0, 1]:
            time.sleep(0.5)
            replicas[index].process.terminate()
            assert replicas[index].process.wait() == 0
            time.sleep(0.3)
            replicas[index] = stack.enter_context(service(port=ports[index]))
        assert load.poll() is None
        load.send_signal(2)
        report = load.communicate()[0]

    assert int(report.split(" requests in")[0].split()[-1]) > 1000, report
    assert "Non-2xx" not in report and "Socket errors" not in report, report
