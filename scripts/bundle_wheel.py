"""Has auditwheel bundle a wheel's libraries, and adds their licences from Debian's packages."""

import importlib.metadata
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import auditwheel.main
import auditwheel.policy

# Their code is compiled in, so auditwheel does not see them.
COMPILED_IN = ["libcereal-dev", "libcli11-dev", "libhwy-dev", "libsqlitecpp-dev", "nlohmann-json3-dev"]
ALSO_BUNDLED = ("libX", "libglib", "libgobject")


def repair(wheel: Path, scratch: Path) -> Path:
    """Cairo links to X11 and Pango to GLib. manylinux counts on them, but a bare server has neither."""
    for libc, path in auditwheel.policy._POLICY_JSON_MAP.items():
        policies = json.loads(path.read_text())
        for policy in policies:
            policy["lib_whitelist"] = [
                name for name in policy["lib_whitelist"] if not name.startswith(ALSO_BUNDLED)
            ]
        auditwheel.policy._POLICY_JSON_MAP[libc] = copy = scratch / path.name
        copy.write_text(json.dumps(policies))
    sys.argv = ["auditwheel", "repair", "--wheel-dir", str(scratch), str(wheel)]
    if auditwheel.main.main():
        raise SystemExit("auditwheel failed")
    return next(scratch.glob("*.whl"))


def add_licences(metadata: Path) -> None:
    folder = metadata / "licenses/bundled"
    shutil.copytree("/usr/share/common-licenses", folder / "common-licenses")
    components = json.loads((metadata / "sboms/auditwheel.cdx.json").read_text())["components"]
    for package in {each["name"] for each in components if each["name"] != "dejaboard"}.union(COMPILED_IN):
        shutil.copyfile(f"/usr/share/doc/{package}/copyright", folder / package)
    for file in importlib.metadata.files("nanobind") or []:
        if file.name == "LICENSE":
            with (folder / "nanobind").open("a") as licences:
                licences.write(file.read_text())


def main(wheel: Path, destination: Path) -> None:
    destination.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        unpacked = Path(scratch, "unpacked")
        subprocess.run(
            [sys.executable, "-m", "wheel", "unpack", "-d", unpacked, repair(wheel, Path(scratch))],
            check=True,
        )
        (contents,) = unpacked.iterdir()
        add_licences(next(contents.glob("*.dist-info")))
        subprocess.run([sys.executable, "-m", "wheel", "pack", "-d", destination, contents], check=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
