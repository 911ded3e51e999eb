"""A cluster among real networks and disks: schedulers that restart, plain web servers, open ports and power cuts."""

import concurrent.futures
import functools
import http.server
import os
import re
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path

import dask
import distributed
import psutil
import pytest
from cluster_rig import Cluster, Processes, free_ports, until
from support import CLASSICS, ROOT

import dejaboard
from dejaboard.cluster import Dataset


@pytest.fixture
def cluster(tmp_path):
    started = Cluster(tmp_path, workers=2)
    yield started
    started.close()


def test_searches_work_again_after_the_scheduler_was_away_for_long(cluster, library):
    with dask.config.set({"distributed.comm.timeouts.connect": "2s"}), Dataset(
        "dataset", cluster.address
    ) as dataset:
        dataset.import_files(CLASSICS)
        client = dataset._workers.client
        cluster.close()
        until(lambda: client.status == "closed", "Dask to give up")
        with pytest.raises(dejaboard.LibraryError, match="scheduler"):
            dataset.count()
        cluster.start_all(workers=1)
        assert dataset.count() == library.count()


def test_an_idle_worker_does_not_take_a_busy_ones_shards(cluster, files):
    dataset = Dataset("dataset", cluster.client)
    dataset.import_files(files, piece_size=9000)
    version = dataset._versions.latest()

    def placement():
        def where(shards):
            return distributed.get_worker().address, shards

        return sorted(dataset._workers.spread(version, where, list(range(len(version.contents["shards"])))))

    usual = placement()
    busy = cluster.client.submit(time.sleep, 3, workers=[usual[0][0]])
    until(lambda: any(cluster.client.processing().values()) or busy.done(), "a busy worker")
    with concurrent.futures.ThreadPoolExecutor() as pool:
        searches = [pool.submit(placement) for _ in range(4)]
    assert [each.result() for each in searches] == [usual] * 4


class WholeFiles(http.server.SimpleHTTPRequestHandler):
    """Python's own server, which ignores `Range`."""

    def log_message(self, *_):
        pass


class Ranges(WholeFiles):
    def do_GET(self):
        data = Path(self.translate_path(self.path)).read_bytes()
        first, last = map(int, re.findall(r"\d+", self.headers["Range"]))
        part = data[first : last + 1]
        self.send_response(206)
        self.send_header("Content-Range", f"bytes {first}-{first + len(part) - 1}/{len(data)}")
        self.send_header("Content-Length", str(len(part)))
        self.end_headers()
        self.wfile.write(part)


@pytest.mark.parametrize("handler", [WholeFiles, Ranges])
def test_files_are_imported_from_a_web_server_with_or_without_ranges(handler, files, monkeypatch):
    monkeypatch.setattr("dejaboard.cluster.chunks.READ_AHEAD", 1000)
    server = http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), functools.partial(handler, directory=files[0].parent)
    )
    threading.Thread(target=server.serve_forever).start()
    urls = [f"http://127.0.0.1:{server.server_port}/{file.name}" for file in files[:2]]
    try:
        with Dataset("dataset", threads=1) as dataset:
            report = dataset.import_files(urls, "web", piece_size=9000)
            assert report == dejaboard.Library("one").import_files(files[:2], "web")
            assert (dataset.collections()[0].segments > len(urls)) == (handler is Ranges)
    finally:
        server.shutdown()
        server.server_close()


def test_every_name_is_synced_before_the_manifest_that_needs_it(monkeypatch, tmp_path):
    durable, at_publication, plain_sync, plain_link = set(), set(), os.fsync, os.link

    def fsync(descriptor):
        plain_sync(descriptor)
        if (path := Path(os.readlink(f"/proc/self/fd/{descriptor}"))).is_dir():
            durable.update(path.iterdir())

    def link(source, target):
        if "manifests" in target:
            at_publication.update(durable)
        plain_link(source, target)

    monkeypatch.setattr(os, "fsync", fsync)
    monkeypatch.setattr(os, "link", link)
    root = tmp_path / "new/dataset"
    with Dataset(root, threads=1) as dataset:
        dataset.import_files(CLASSICS)
    assert {
        root.parent,
        root,
        *root.iterdir(),
        *root.glob("segments/*"),
        *root.glob("tables/*"),
    } <= at_publication
    assert root / "manifests/000000001" in durable


def listening(process):
    return {each.laddr for each in process.net_connections() if each.status == psutil.CONN_LISTEN}


def test_the_local_cluster_opens_no_port():
    before = listening(psutil.Process())
    with Dataset("dataset", threads=1) as dataset:
        dataset.import_files(CLASSICS)
        assert dataset.count() > 0 and listening(psutil.Process()) <= before


def test_the_manuals_recipe_lets_in_only_those_with_the_key(tmp_path, library):
    """The recipe's machines are all played by 127.0.0.2, so that a port that is open on every interface shows."""
    page = (ROOT / "docs/cluster.md").read_text("utf-8").replace("\\\n", " ")
    page = page[page.index("## On several machines") : page.index("## From Python")]
    (port,) = free_ports(1)
    page = (
        re.sub(r"10\.0\.0\.[12]", "127.0.0.2", page)
        .replace("8786", str(port))
        .replace("/fast/disk", str(tmp_path))
    )
    setup = "\n".join(re.findall(r"^(?:openssl|cat|export DASK_|for|  export|done).*", page, re.M))
    setup += f'\ndask() {{ exec "{sys.executable}" -m dask "$@"; }}\n'
    subprocess.run(["bash", "-ec", setup], check=True, capture_output=True)
    setup = re.sub(r"^(openssl|cat).*", "", setup, flags=re.M)
    machines = Processes(tmp_path)
    try:
        for line in re.findall(r"^dask .*", page, re.M):
            machines.start("bash", "-ec", setup + line)
        address = f"tls://127.0.0.2:{port}"
        client = f'"{sys.executable}" -m dejaboard.cluster_command --dataset dataset --scheduler {address}'
        script = f'{setup}{client} import "{CLASSICS}" --json >report && {client} find "" --count'
        assert subprocess.check_output(["bash", "-ec", script], text=True) == f"{library.count()}\n"

        ports = [each for process in machines.started for each in listening(psutil.Process(process.pid))]
        assert {each.ip for each in ports} == {"127.0.0.1", "127.0.0.2"}
        for each in [each for each in ports if each.ip == "127.0.0.2"]:
            with socket.create_connection(each) as stranger:
                stranger.sendall(b"GET /health HTTP/1.0\r\n\r\n")
                assert is_turned_away(stranger)
    finally:
        machines.close()


def is_turned_away(connection):
    try:
        # A TLS alert begins with the byte 21.
        return connection.recv(1) in (b"", b"\x15")
    except ConnectionResetError:
        return True
