"""The command line: parsing, dispatch, and one exit path for every failure."""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from contextlib import suppress
from functools import cache
from typing import Any, NoReturn, Sequence

from hops_track import __version__
from hops_track.commands.table import SUMMARIES, load
from hops_track.errors import EXIT_BAD_INPUT, TrackError, did_you_mean, note
from hops_track.signals import Interrupted, raise_on_signals


class _Parser(argparse.ArgumentParser):
    """Answers a mistyped command, flag or choice with the nearest valid one.

    A command with a default for `program_args` finds there whatever follows '--'.
    """

    def __init__(self, **options: Any) -> None:
        # An abbreviation in a script would break when a later release adds a flag.
        super().__init__(allow_abbrev=False, **options)
        self._has_commands = False

    def add_commands(self) -> argparse._SubParsersAction[Any]:
        self._has_commands = True
        return self.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def error(self, message: str) -> NoReturn:
        raise TrackError(f"{message}\nSee '{self.prog} --help'.")

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self.get_default("program_args") is not None and "--" in args:
            end = args.index("--")
            namespace = argparse.Namespace(program_args=tuple(args[end + 1 :]))
            args = args[:end]
        # Checked first, or a mistyped flag would be reported as a missing one.
        for word in args:
            if word == "--" or (self._has_commands and not word.startswith("-")):
                break
            flag = word.partition("=")[0]
            known = self._option_string_actions
            if flag.startswith("--") and " " not in flag and flag not in known:
                self.error(f"unknown option '{flag}'{did_you_mean(flag, known)}")
        return super().parse_known_args(args, namespace)

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            choices = [str(choice) for choice in action.choices]
            what = action.option_strings[-1] if action.option_strings else "command"
            self.error(
                f"unknown {what} '{value}' (one of {', '.join(choices)})"
                + did_you_mean(str(value), choices)
            )


def _run(argv: Sequence[str]) -> int:
    parser = _Parser(
        prog="hops-track",
        description="Gate and track the performance of a Google Benchmark project.",
        epilog="Exit status: 0 success, 1 a regression, 2 bad usage or input, "
        "3 undecided.",
    )
    version = f"%(prog)s {__version__}"
    parser.add_argument("--version", action="version", version=version)
    commands = parser.add_commands()
    for name, summary in SUMMARIES.items():
        description = summary[0].upper() + summary[1:] + "."
        commands.add_parser(name, help=summary, description=description)

    @cache
    def parser_of(name: str) -> argparse.ArgumentParser:
        """Adds a command's options when they are first needed, as that imports it."""
        own: argparse.ArgumentParser = commands.choices[name]
        own.set_defaults(command=name, rules=(), renames=())
        load(name).add_arguments(own)
        own.add_argument(
            "--config",
            metavar="FILE",
            help="defaults and rules (default: the repository's hops-track.toml)",
        )
        return own

    if argv and argv[0] in SUMMARIES:
        parser_of(argv[0])
    try:
        args = parser.parse_args(argv)
    except SystemExit:  # After --help, whose text still has to be flushed.
        return 0
    # Imported late, so that --help and --version do not wait for it.
    from hops_track.commands.config import configured_defaults

    if defaults := configured_defaults(args, parser_of):
        parser_of(args.command).set_defaults(**defaults)
        args = parser.parse_args(argv)
    return load(args.command).run(args)


def _die_by(number: int) -> int:
    """Ends as the signal would have, so that a calling shell loop stops too."""
    signal.signal(number, signal.SIG_DFL)
    os.kill(os.getpid(), number)
    return 128 + number


def _fail(message: str) -> int:
    with suppress(OSError):
        note(message)
    try:
        sys.stdout.flush()
    except OSError:  # Python would try again on exit, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return EXIT_BAD_INPUT


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        note("standard output is closed")
        return EXIT_BAD_INPUT
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        raise_on_signals()
        status = _run(sys.argv[1:] if argv is None else argv)
        sys.stdout.flush()
        return status
    except Interrupted as interruption:
        with suppress(OSError):
            note("interrupted")
        return _die_by(interruption.number)
    except BrokenPipeError:
        return _die_by(signal.SIGPIPE)
    except TrackError as error:
        return _fail(str(error))
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        return _fail(f"{where}{error.strerror or error}")
    except MemoryError:
        return _fail("out of memory")
    except Exception as error:
        if os.environ.get("HOPS_TRACK_DEBUG"):
            raise
        return _fail(f"internal error: {error!r} (HOPS_TRACK_DEBUG=1 shows where)")
