"""`python stopwatch.py COMMAND...` prints the command's wall seconds and peak megabytes.

A child's peak memory starts from its parent's, so the parent must be a process as small as this.
"""

import resource
import subprocess
import sys
import time

if __name__ == "__main__":
    start = time.perf_counter()
    status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))
    sys.exit(status)
