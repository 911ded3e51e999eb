"""A real scheduler, worker processes and an S3 server, all on this machine's loopback."""

import json
import os
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path

import s3fs
from distributed import Client
from support import ROOT

WEED = shutil.which("weed", path=f"{ROOT}/build/s3/bin{os.pathsep}{os.environ['PATH']}")


def free_ports(count):
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    ports = [each.getsockname()[1] for each in sockets]
    for each in sockets:
        each.close()
    return ports


def until(poll, what):
    for _ in range(6000):
        if seen := poll():
            return seen
        time.sleep(0.02)
    raise AssertionError(f"timed out waiting for {what}")


class Processes:
    def __init__(self, folder):
        self.folder, self.started = Path(folder), []

    def start(self, *words, **environment):
        own = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
        with open(self.folder / f"{len(self.started)}.log", "wb") as log:
            process = subprocess.Popen(
                list(map(str, words)),
                stdout=log,
                stderr=log,
                cwd=self.folder,
                env={**own, "AWS_EC2_METADATA_DISABLED": "true", **environment},
            )
        self.started.append(process)
        return process

    def close(self):
        for process in self.started:
            process.kill()
            process.wait()


class S3(Processes):
    """SeaweedFS, with the bucket `games`. The keys in `options` may do anything, and those in `read_only` only read."""

    def __init__(self, folder):
        super().__init__(folder)
        keys = {"accessKey": "test", "secretKey": "test-secret"}
        readers_keys = {"accessKey": "reader", "secretKey": "reader-secret"}
        identities = self.folder / "identities.json"
        identities.write_text(
            json.dumps(
                {
                    "identities": [
                        {
                            "name": "test",
                            "credentials": [keys],
                            "actions": ["Admin", "Read", "Write", "List"],
                        },
                        {"name": "reader", "credentials": [readers_keys], "actions": ["Read", "List"]},
                    ]
                }
            )
        )
        names = [
            f"{part}.port{kind}" for part in ("master", "volume", "filer", "s3") for kind in ("", ".grpc")
        ]
        ports = dict(zip(names, free_ports(len(names))))
        self.start(
            *(
                WEED,
                "server",
                "-s3",
                f"-dir={self.folder}",
                "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1",
                f"-s3.config={identities}",
            ),
            *(
                "-s3.port.iceberg=0",
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=1024",
                "-volume.max=64",
                "-master.raftHashicorp",
            ),
            *(f"-{name}={port}" for name, port in ports.items()),
        )
        self.options = {
            "endpoint_url": f"http://127.0.0.1:{ports['s3.port']}",
            "key": keys["accessKey"],
            "secret": keys["secretKey"],
            "client_kwargs": {"region_name": "us-east-1"},
        }
        self.read_only = {
            **self.options,
            "key": readers_keys["accessKey"],
            "secret": readers_keys["secretKey"],
        }
        until(lambda: self.listens(ports["s3.port"]), "the S3 server")
        self.files = s3fs.S3FileSystem(**self.options, use_listings_cache=False)
        self.files.mkdir("games")

    @staticmethod
    def listens(port):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0


class Cluster(Processes):
    DASK = (sys.executable, "-m", "dask")

    def __init__(self, folder, workers):
        super().__init__(folder)
        self.address = "tcp://127.0.0.1:{}".format(*free_ports(1))
        self.start_all(workers)

    def start_all(self, workers):
        self.start(
            *self.DASK,
            "scheduler",
            "--host",
            self.address,
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        )
        self.workers = {}
        for _ in range(workers):
            self.start_worker()
        self.client = Client(self.address, timeout=120, set_as_default=False)
        self.wait_for_workers()

    def start_worker(self):
        name = f"worker-{len(self.started)}"
        self.workers[name] = self.start(
            *(
                *self.DASK,
                "worker",
                self.address,
                "--name",
                name,
                "--host",
                "127.0.0.1",
                "--nthreads",
                1,
                "--no-nanny",
                "--no-dashboard",
            ),
            *("--dashboard-address", "127.0.0.1:0", "--local-directory", self.folder),
        )

    def wait_for_workers(self):
        until(lambda: len(self.client.nthreads()) == len(self.workers), "the workers")

    def replace(self, name):
        """Kills a worker, and starts another."""
        self.workers.pop(name).kill()
        self.start_worker()

    def close(self):
        self.client.close()
        super().close()
