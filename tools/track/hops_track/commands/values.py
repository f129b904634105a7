"""Reads the values of options."""

from __future__ import annotations

import argparse
import math


def non_negative(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value < 1e9:
        raise argparse.ArgumentTypeError(f"'{text}' is not a number of 0 or more")
    return value


def percent(text: str) -> float:
    return non_negative(text.removesuffix("%"))


def seconds(text: str) -> float:
    value = non_negative(text.removesuffix("s") if text[-2:-1].isdigit() else text)
    if value == 0:
        raise argparse.ArgumentTypeError("must be more than 0 seconds")
    return value


def shard(text: str) -> tuple[int, int]:
    index, _, count = text.partition("/")
    if not (index.isdecimal() and count.isdecimal() and 1 <= int(index) <= int(count)):
        raise argparse.ArgumentTypeError(f"'{text}' is not I/N with I from 1 to N")
    return int(index), int(count)
