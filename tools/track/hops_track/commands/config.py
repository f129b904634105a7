"""hops-track.toml: defaults for the commands' options, and the gate's rules.

Each key is the name of an option, and is checked as the command line would be. So
a new option needs nothing here.
"""

from __future__ import annotations

import argparse
import re
from pathlib import Path
from typing import Any, Callable, Iterator, Mapping

from hops_track.commands.table import SUMMARIES
from hops_track.commands.values import percent
from hops_track.errors import TrackError, did_you_mean
from hops_track.gate.metrics import METRICS
from hops_track.gate.policy import Rule
from hops_track.gate.quantities import COUNTERS
from hops_track.git import repository_root
from hops_track.names import Rename
from hops_track.toml_file import KeyPath, TomlFile

FILE_NAME = "hops-track.toml"
FORMAT = 1

_RULES, _RENAMES = "benchmark", "rename"
# The arguments after '--', which argparse knows nothing of.
_ARGS = argparse.Action(["--args"], "program_args", default=())
# What only the command line may say.
_NEVER = ("help", "config", "accept", "commit")
# The top level holds compare's options and these.
_HISTORY_KEYS = (
    "results",
    "branch",
    "include-dirty",
    "more-is-better",
    "less-is-better",
)
# Options that mean something else than compare's, and so ignore the top level.
_OWN_KEYS = {
    "baseline": ("filter", "counter", "args", "junit"),
    "expect": ("metric", "junit"),
    "changes": ("threshold",),
    "report": ("threshold", "markdown"),
}
_RULE_KEYS = {
    "match": argparse.Action([], "match"),
    "metric": argparse.Action([], "metric", choices=list(METRICS)),
    "threshold": argparse.Action([], "threshold", type=percent),
    "blocking": argparse.Action([], "blocking", nargs=0),
}
_RENAME_KEYS = {key: argparse.Action([], key) for key in ("from", "to")}
_KEYS_OF_RULES = {_RULES: _RULE_KEYS, _RENAMES: _RENAME_KEYS}


def configured_defaults(
    args: argparse.Namespace, parser_of: Callable[[str], argparse.ArgumentParser]
) -> dict[str, Any]:
    """What the file says for the command in `args`. All of the file is checked."""
    path = args.config
    if path is None:
        path = (repository_root() or Path()) / FILE_NAME
        if not path.exists():
            return {}
    config = _Config(path, lambda command: _options(parser_of(command)))
    defaults = config.defaults(args.command)
    # The command line's choice of what to compare replaces the file's.
    if getattr(args, "counter", None) or getattr(args, "rate", None):
        replaced = ["metric", "counter", "rate"]
    elif getattr(args, "metric", None) not in (None, COUNTERS):
        replaced = ["counter", "rate"]
    else:
        replaced = []
    if getattr(args, "shell_commands", None):  # These describe the benchmark program.
        replaced += ["binary", "filter", "program_args", "metric", "counter", "rate"]
    return {dest: value for dest, value in defaults.items() if dest not in replaced}


def _options(parser: argparse.ArgumentParser) -> dict[str, argparse.Action]:
    takes_args = parser.get_default(_ARGS.dest) is not None
    return {
        action.option_strings[-1].removeprefix("--"): action
        for action in [*parser._actions, *([_ARGS] if takes_args else [])]
        if action.option_strings and not action.required and action.dest not in _NEVER
        if action.option_strings[-1].startswith("--")
    }


class _Config:
    def __init__(
        self, path: str | Path, options: Callable[[str], Mapping[str, argparse.Action]]
    ) -> None:
        self._file = TomlFile(path)
        self._folder = Path(path).parent
        self._options = options
        top = dict(self._file.document)
        version = top.pop("version", FORMAT)
        if version != FORMAT:
            cause = f"version {version} needs a newer hops-track"
            raise self._file.error(("version",), cause)
        self._rules = tuple(
            self._rule(*each) for each in self._read_rules(_RULES, top.pop(_RULES, []))
        )
        self._renames = tuple(
            self._rename(*each)
            for each in self._read_rules(_RENAMES, top.pop(_RENAMES, []))
        )
        self._tables = {
            command: self._read_table((command,), top.pop(command), options(command))
            for command in SUMMARIES
            if command in top
        }
        # Asking for a command's options imports it, so only those in use are asked for.
        named = {key.replace("_", "-") for key in top}
        shared = {key: options("changes")[key] for key in _HISTORY_KEYS if key in named}
        shared.update(options("compare") if named - shared.keys() else {})
        self._top = self._read_table((), top, shared)

    def defaults(self, command: str) -> dict[str, Any]:
        options, own = self._options(command), _OWN_KEYS.get(command, ())
        values = {k: v for k, v in self._top.items() if k in options and k not in own}
        values.update(self._tables.get(command, {}))
        defaults = {options[key].dest: value for key, value in values.items()}
        return {**defaults, "rules": self._rules, "renames": self._renames}

    def _read_rules(
        self, kind: str, tables: Any
    ) -> Iterator[tuple[KeyPath, dict[str, Any]]]:
        if not isinstance(tables, list):
            raise self._file.error((kind,), f"write each rule under [[{kind}]]")
        for index, table in enumerate(tables):
            path = (kind, index)
            yield path, self._read_table(path, table, _KEYS_OF_RULES[kind])

    def _pattern(
        self, path: KeyPath, values: Mapping[str, Any], key: str
    ) -> re.Pattern[str]:
        if key not in values:
            raise self._file.error(path, f'a rule needs {key} = "REGEX"')
        try:
            return re.compile(values[key])
        except (re.error, OverflowError) as error:
            cause = f"'{key}' is not a regular expression: {error}"
            raise self._file.error((*path, key), cause) from None

    def _rule(self, path: KeyPath, values: dict[str, Any]) -> Rule:
        values["match"] = self._pattern(path, values, "match")
        return Rule(**values)

    def _rename(self, path: KeyPath, values: Mapping[str, Any]) -> Rename:
        old = self._pattern(path, values, "from")
        if "to" not in values:
            raise self._file.error(path, 'a rule needs to = "REPLACEMENT"')
        try:
            old.sub(values["to"], "")
        except (re.error, IndexError) as error:
            cause = f"'to' is not a replacement: {error}"
            raise self._file.error((*path, "to"), cause) from None
        return Rename(old, values["to"])

    def _read_table(
        self, path: KeyPath, table: Any, options: Mapping[str, argparse.Action]
    ) -> dict[str, Any]:
        if not isinstance(table, dict):
            raise self._file.error(path, f"'{path[0]}' must be a table")
        values = {}
        for spelling, value in table.items():
            key = spelling.replace("_", "-")
            if key not in options:
                raise self._file.error((*path, spelling), self._unknown(path, spelling))
            try:
                values[key] = self._convert(options[key], value)
            except (argparse.ArgumentTypeError, TrackError) as error:
                cause = f"'{spelling}': {error}"
                raise self._file.error((*path, spelling), cause) from None
        return values

    def _unknown(self, path: KeyPath, key: str) -> str:
        option = key.replace("_", "-")
        homes = [name for name in SUMMARIES if option in self._options(name)]
        if not path:
            known = [*self._options("compare"), *_HISTORY_KEYS, *SUMMARIES]
            known += _KEYS_OF_RULES
            hint = f"; it belongs under [{homes[0]}]" if homes else ""
            return f"unknown key '{key}'{hint or did_you_mean(key, known)}"
        if path[0] in _KEYS_OF_RULES:
            hint = "; options belong above the first rule" if homes else ""
            hint = hint or did_you_mean(key, _KEYS_OF_RULES[str(path[0])])
            return f"unknown key '{key}' in a rule{hint}"
        hint = did_you_mean(key, self._options(str(path[0])))
        return f"unknown key '{key}' under [{path[0]}]{hint}"

    def _convert(self, action: argparse.Action, value: Any) -> Any:
        if action.nargs == 0:
            if not isinstance(value, bool):
                raise argparse.ArgumentTypeError("must be true or false")
            return value
        if isinstance(action.default, (list, tuple)):  # It may be repeated.
            each = value if isinstance(value, list) else [value]
            return type(action.default)(self._convert_one(action, v) for v in each)
        return self._convert_one(action, value)

    def _convert_one(self, action: argparse.Action, value: Any) -> Any:
        if action.type in (None, Path) and not isinstance(value, str):
            raise argparse.ArgumentTypeError("must be text in quotes")
        if type(value) not in (str, int, float):
            raise argparse.ArgumentTypeError("must be one number or one text")
        if "\0" in str(value):
            raise argparse.ArgumentTypeError("must not hold a NUL character")
        if action.choices is not None and value not in action.choices:
            choices = ", ".join(action.choices)
            raise argparse.ArgumentTypeError(f"'{value}' is not one of {choices}")
        if action.type is Path:  # The same folder, wherever the command is run.
            return self._folder / value
        return action.type(str(value)) if action.type else value
