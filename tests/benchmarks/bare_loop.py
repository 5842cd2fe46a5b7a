"""Fork, make a scratch folder, make one call, reply, clean up. Prints the seconds of one turn."""

import importlib
import json
import os
import sys
import tempfile
import time


def main(profile, root, count):
    os.environ["MSCONTEXT_PROFILE"] = profile
    ms = importlib.import_module("mscontext")
    start = time.perf_counter()
    for _ in range(int(count)):
        folder = tempfile.mkdtemp(dir=root)
        reading, writing = os.pipe()
        if not (child := os.fork()):
            os.chdir(folder)
            os.write(writing, json.dumps({"returned": ms.set_context(mode=0)}).encode())
            os._exit(0)
        os.close(writing)
        assert json.loads(os.read(reading, 4096)) == {"returned": None}
        os.close(reading)
        os.waitpid(child, 0)
        os.rmdir(folder)
    print((time.perf_counter() - start) / int(count))


if __name__ == "__main__":
    main(*sys.argv[1:])
