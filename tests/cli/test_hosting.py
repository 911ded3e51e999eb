"""The files in deploy/: nginx before two servers, and the systemd unit."""

import http.client
import shlex
import shutil
import socket
import ssl
import subprocess

from serving import ServerTest
from support import CLASSICS, ROOT
from test_public import OpenServerTest

SITE = "chess.example.org"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class BehindNginx(OpenServerTest):
    def connect(self):
        trust = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        trust.check_hostname = False
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=120, context=trust)

    def call(self, *words, **headers):
        return super().call(*words, **{"Host": SITE, "Origin": "https://" + SITE, **self.route, **headers})

    def start_nginx(self, ports):
        folder, self.port = self.folder, free_port()
        subprocess.run(
            f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={SITE}"
            " -keyout privkey.pem -out fullchain.pem".split(),
            cwd=folder,
            check=True,
            capture_output=True,
        )
        site = (ROOT / "deploy/nginx.conf").read_text()
        for ours, here in {
            "server 127.0.0.1:8464;": "".join(f"server 127.0.0.1:{port};" for port in ports),
            "listen 80;": f"listen 127.0.0.1:{free_port()};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            f"/etc/letsencrypt/live/{SITE}": str(folder),
            "/var/log/nginx": str(folder),
        }.items():
            self.assertIn(ours, site)
            site = site.replace(ours, here)
        scratch = "".join(
            f"{each}_temp_path {folder};" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        settings = self.write(
            "nginx.conf",
            f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ {scratch}\n{site} }}",
        )
        nginx = subprocess.Popen(
            [shutil.which("nginx") or "/usr/sbin/nginx", "-p", folder, "-e", "stderr", "-c", settings]
        )
        self.addCleanup(nginx.wait)
        self.addCleanup(nginx.terminate)
        self.until(lambda: (folder / "nginx.pid").exists() or nginx.poll() is not None)

    def test_two_servers_share_the_visitors_and_one_can_fail(self):
        self.output("import", CLASSICS)
        servers = {}
        for _ in range(2):
            self.start("--allow-host", SITE, "--max-searches", "10000", "--max-downloads", "100")
            servers[self.port] = self.server
        self.route = {}
        self.start_nginx(servers)
        self.assertEqual(self.total(), 16)
        self.assert_nothing_can_be_changed()

        accounts = [self.account(f"user{each}", range(1, each + 1)) for each in range(1, 25)]
        for is_one_down in (False, True):
            for games, account in enumerate(accounts, 1):
                self.route = {"Dejaboard_Route": account}
                self.fetch(account)
                self.assertEqual(self.search(account)["total"], games)
            if not is_one_down:
                self.assertEqual(len(self.cached()), len(accounts))
                self.assertEqual(len(list(self.library.glob("visitors/*/chess.com"))), 2)
                self.stop(self.server)

        job = self.call(
            "POST",
            "imports?collection=large",
            b"1. e4 *" + b"\n" * 17_000_000,
            202,
            Authorization="Bearer sesame",
        )
        self.assertEqual(job["collection"], "large")


class Unit(ServerTest):
    def test_its_command_serves_read_only(self):
        lines = (ROOT / "deploy/dejaboard.service").read_text().splitlines()
        unit = dict(line.split("=", 1) for line in lines if "=" in line and not line.startswith("#"))
        options = dict(each.split("=") for each in unit["Environment"].split())["DEJABOARD_OPTIONS"]
        words = shlex.split(unit["ExecStart"].replace("$DEJABOARD_OPTIONS", options))
        self.assertEqual(words[:4], ["/usr/bin/dejaboard", "serve", "--port", "8464"])
        self.start(*words[4:])
        self.assertEqual(self.call("GET", "access")["mode"], "read-only")
