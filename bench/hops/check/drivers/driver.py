"""Runs a user's Python file on the file "input" whenever a byte arrives on descriptor
3: as a program, or by a call of its method or function."""

import gc
import os
import re
import resource
import sys
import time
from types import ModuleType
from typing import Any, Callable

# LeetCode imports every name of these modules, and then the modules themselves, so that
# `copy` and `bisect` are modules. `builtins` comes last to restore `pow` and `compile`.
MODULES = """typing string re datetime collections heapq bisect copy math random
statistics itertools functools operator io sys json builtins""".split()

# Also the names of Python 2 that old solutions use.
PRELUDE = f"""
{"; ".join(f"from {module} import *" for module in MODULES)}
import os, queue, {", ".join(MODULES)}
xrange, raw_input = range, input
string.lowercase, sys.maxint = ascii_lowercase, sys.maxsize
sys.modules["Queue"] = queue
"""


def say(line: str) -> None:
    os.write(3, os.fsencode(line + "\n"))


def timed(call: Callable[[], object]) -> tuple[float, object]:
    """CPU time; but wall time if the call waited, as in a race."""
    waits = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw
    cpu, wall = time.process_time(), time.perf_counter()
    result = call()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    waited = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw != waits
    return wall if waited else min(wall, cpu), result


def takes_a_set(method: Any, source: bytes) -> bool:
    """Python declares no types, so the older form shows in names, comments and use."""
    names = method.__code__.co_varnames[: method.__code__.co_argcount]
    name = re.escape(names[-1])
    text = source.decode("latin-1")
    if re.search(rf"\b{name}\W+(typing\.)?(list\b|a list of)", text, re.I):
        return False
    declared = re.search(
        rf"\b{name}(: *|, )(typing\.)?(set\b(?!\()|a set of)", text, re.I
    )
    added_to = re.search(rf"\b{name}\.(add|discard)\(", text)
    rebound = re.search(rf"\b{name}\b[\w, ]*=[^=]", text)
    return bool(declared or name.lower().endswith("dict") or (added_to and not rebound))


def serve_calls(name: str, names: dict[str, Any], source: bytes) -> None:
    solution = names.get("Solution")
    callee = getattr(solution, name) if solution else names[name]
    older = name == "ladderLength" and takes_a_set(callee, source)
    say(f"{'older' if older else 'method'} {sys.executable}")
    arguments: tuple[object, ...]
    while os.read(3, 1):
        with open("input", encoding="ascii") as file:
            first, *lines = file.read().splitlines()
        if name == "ladderLength":
            arguments = (*first.split(), set(lines) if older else lines)
        else:
            arguments = ([[int(cell) for cell in line.split()] for line in lines],)
        seconds, answer = timed(
            lambda: (getattr(solution(), name) if solution else callee)(*arguments)
        )
        sys.stdout.flush()
        if isinstance(answer, float) and answer.is_integer():
            answer = int(answer)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        say(f"{seconds:.9f} {peak} {ascii(answer)[:200]}")


def run_program(run: Callable[[], object], clock: int) -> None:
    """Writes the program's seconds to the descriptor `clock`, and exits as it does."""

    def status() -> object:
        try:
            run()
        except SystemExit as stop:
            return stop.code
        return None

    os.dup2(os.open("input", os.O_RDONLY), 0)
    seconds, code = timed(status)
    os.pwrite(clock, b"%20.9f" % seconds, 0)
    raise SystemExit(code)


def serve_program(run: Callable[[], object]) -> None:
    """Each input gets a forked process, since Python takes far longer to start."""
    say(f"program {sys.executable}")
    clock = os.open("seconds", os.O_RDWR | os.O_CREAT)
    gc.freeze()
    while os.read(3, 1):
        os.pwrite(clock, b"%20.9f" % 0, 0)
        child = os.fork()
        if child == 0:
            run_program(run, clock)
        _, status, usage = os.wait4(child, 0)
        # hops sees only this process, so it fails in the same way.
        if os.WIFSIGNALED(status):
            os.kill(os.getpid(), os.WTERMSIG(status))
        if status != 0:
            sys.exit(os.WEXITSTATUS(status))
        say(f"{float(os.pread(clock, 20, 0)):.9f} {usage.ru_maxrss}")


def main() -> None:
    _, entry, path = sys.argv
    sys.argv = [path]
    sys.setrecursionlimit(100_000)
    with open(path, "rb") as file:
        source = file.read()
    code = compile(source, path, "exec")
    module = ModuleType("__main__" if entry == "program" else "solution")
    module.__file__ = path
    names = vars(module)
    exec(PRELUDE, names)
    sys.path[0] = os.path.dirname(path)
    sys.modules[module.__name__] = module
    if entry == "program":
        serve_program(lambda: exec(code, names))
    else:
        exec(code, names)
        serve_calls(entry, names, source)


def show_without_driver(kind: Any, error: BaseException, trace: Any) -> None:
    while trace and trace.tb_frame.f_code.co_filename == __file__:
        trace = trace.tb_next
    sys.__excepthook__(kind, error.with_traceback(trace), trace)


if __name__ == "__main__":
    sys.excepthook = show_without_driver
    main()
