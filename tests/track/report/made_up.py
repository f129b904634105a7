"""Made-up rows and context, as `bench` writes them."""

import json

from history_support import document, row

NEVER = float("inf")
STOPPED = {"over_budget": 1}
WORD_PARENTS = {
    "plain": "",
    "flat_hash": "plain",
    "std_bidirectional": "plain",
    "std_buckets": "plain",
    "bidirectional": "flat_hash",
    "buckets": "flat_hash",
    "std_bidirectional_buckets": "std_buckets",
    "bidirectional_buckets": "buckets",
    "csr": "buckets",
    "bidirectional_csr": "csr",
    "tuned": "bidirectional_csr",
    "labels": "tuned",
    "boost": "plain",
}
BOTH_ENDS = {"tuned", *(name for name in WORD_PARENTS if "bidirectional" in name)}
ADVICE = {
    "plain": {"advised_from": 1, "advised_until": 11},
    "tuned": {"advised_from": 12, "advised_from_low": 10, "advised_from_high": 14},
}
BOARD = {
    "squares": 16,
    "jumps": [[3, 11], [14, 2]],
    "route": [1, 11, 16],
    "one_end": [[1], [2, 11, 4, 5, 6, 7]],
    "from_start": [[1]],
    "from_goal": [[16]],
}
EXPLORED = {
    "word": {
        "about": "From cold to warm among 10,000 words.",
        "moves": 7,
        "one_end": [1, 6, 30, 140, 420, 810, 523],
        "from_start": [1, 6, 30, 100],
        "from_goal": [1, 9, 46],
    },
    "board": {
        "about": "One game on 16 squares.",
        "moves": 2,
        "one_end": [1, 6],
        "from_start": [1],
        "from_goal": [1],
        "board": BOARD,
    },
}


def unraced(datasets, strategies):
    """Prepare and query rows for the puzzle 'word'.

    `datasets` maps names to sizes. `strategies` maps a name to its parent, its
    preparation and query times at size 1, and the size at which it is over budget.
    """
    rows, context = [], {"hops_format": "1"}
    for dataset, size in datasets.items():
        for name, (parent, prepare, query, limit) in strategies.items():
            context[f"hops_parent/word/{name}"] = parent
            context[f"hops_change/word/{name}"] = f"the idea of {name}"
            sizes = {"size": size, "index_bytes": 8 * size, "peak_bytes": 16 * size}
            work = {"queries": 10, "expanded": 10 * size, **sizes}
            if size >= limit:
                work.update(over_budget=1, peak_bytes=0)
            rows.append(row(f"word/prepare/{dataset}/{name}", prepare * size, **sizes))
            rows.append(row(f"word/query/{dataset}/{name}", 10 * query * size, **work))
    return rows, context


class Races:
    """A run of races. Every interval reaches 10% to either side.

    Its rows have no `number`, so the tracker works out rivals and winners from ranks.
    """

    def __init__(self, parents=WORD_PARENTS, baseline="plain"):
        self.parents, self.baseline = parents, baseline
        self.rows = []
        self.context = {"hops_format": "1", "hops_race_baseline": baseline}

    def add(self, title, times, size=1000, every=None, told=None, **own):
        """`times` maps strategies to nanoseconds; equal ones are tied.

        `every` holds counters for all rows, and a keyword those for its strategy.
        `told` holds the dataset's context, such as its `about`.
        """
        puzzle, dataset = title.split("/")
        stopped = {name for name in own if own[name].get("over_budget")}
        ranked = {name: time for name, time in times.items() if name not in stopped}
        self.context.update({f"hops_{k}/{title}": v for k, v in (told or {}).items()})
        for name, parent in self.parents.items():
            self.context[f"hops_parent/{puzzle}/{name}"] = parent
            self.context[f"hops_change/{puzzle}/{name}"] = f"the idea of {name}"
        for name, time in times.items():
            figures = {"query_ns": time}
            counters = {"queries": 100, "size": size, "rank": 0, "prepare_ns": 0}
            if name in ranked:
                rivals = [t for n, t in ranked.items() if name not in self._line(n)]
                figures["speedup"] = ranked.get(self.baseline, 0) / time
                figures["parent_speedup"] = ranked.get(self.parents[name], 0) / time
                figures["rival_speedup"] = min(rivals, default=0) / time
                counters["rank"] = 1 + sum(other < time for other in ranked.values())
            for key, value in figures.items():
                counters[key] = value
                counters[f"{key}_low"] = 0.9 * value
                counters[f"{key}_high"] = 1.1 * value
            counters.update(every or {}, **own.get(name, {}))
            self.rows.append(row(f"{puzzle}/race/{dataset}/{name}", time, **counters))
        return self

    def add_sets(self, title, **rows):
        """Each row's time, peak bytes and other counters. The last is the baseline."""
        puzzle, dataset = title.split("/")
        *_, baseline = rows
        self.context[f"hops_sets_baseline/{title}"] = baseline.replace("__", "-")
        for number, (name, (time, peak, counters)) in enumerate(rows.items(), 1):
            own = {"number": number, "rank": number, "showcase": 1, "query_ns": time}
            own.update(peak_bytes=peak, speedup=rows[baseline][0] / time, **counters)
            self.rows.append(
                row(f"{puzzle}/sets/{dataset}/{name.replace('__', '-')}", time, **own)
            )

    def _line(self, name):
        return [name, *self._line(self.parents[name])] if name else []

    @property
    def document(self):
        return document(self.rows, **self.context)


def catalogue():
    """Races of all three puzzles, with an estimate, a bound, a tie and a sweep."""
    races = Races({**WORD_PARENTS, "maude": "plain"})
    worth = dict(zip(WORD_PARENTS, (1, 2, 50, 4, 100, 8, 200, 400, 40, 2000, 8000)))
    worth.update(labels=40_000, boost=40)

    def word(title, size, slowest, told=None, names=worth, **own):
        for name in names:
            index = size * worth[name] ** 0.5
            costs = {"index_bytes": index, "peak_bytes": 2 * index}
            states = size / (100 if name in BOTH_ENDS else 2)
            costs.update(expanded_per_query=states, allocations_per_query=0)
            costs["ns_per_state"] = slowest / worth[name] / states
            if parent := WORD_PARENTS[name]:
                fewer = 50 if (name in BOTH_ENDS) > (parent in BOTH_ENDS) else 1
                costs["parent_fewer_states"] = fewer
                costs["parent_cheaper_states"] = worth[name] / worth[parent] / fewer
            if name == "tuned":
                costs.update(rival_fewer_states=1, rival_cheaper_states=4)
            own[name] = {"prepare_ns": 10 * index, **costs, **own.get(name, {})}
        for name, decided in ADVICE.items() if len(names) > 2 else ():
            own[name].update(decided)
        times = {name: slowest / worth[name] for name in names}
        about = {"about": f"{size:,} words, and random connected pairs"}
        races.add(title, times, size, told={**about, **(told or {})}, **own)

    for family, hardness in (("sparse", 80), ("winding", 800)):
        for label, size in (("10k", 10**4), ("100k", 10**5)):
            word(f"word/{family}-far-{label}", size, hardness * size)
        slow = {"plain": {"estimated": 1}, "labels": STOPPED}
        word(f"word/{family}-far-1m", 10**6, hardness * 10**6, **slow)
    word("word/sparse-far-10m", 10**7, 32e8, names=["plain", "tuned"], plain=STOPPED)
    word("word/polish", 160_000, 4e8)
    for degree in (2, 4, 6):
        sweep = {"sweep": "by-degree", "varied": f"degree={degree}"}
        word(f"word/degree-{degree}", 20_000, 1e6 * degree, sweep)
    races.context["hops_counts/word/labels"] = "label entries"
    for puzzle, explored in EXPLORED.items():
        races.context[f"hops_explored/{puzzle}"] = json.dumps(explored)
    whole = {"prepare_included": 1}
    for side in (1000, 10_000):
        times = {"plain": 400 * side**2, "bidirectional": 8 * side**2}
        races.add(f"board/long-{side}", {**times, "tuned": side**2}, side**2, whole)
    times = {"plain": 1e9, "bidirectional": 1e6, "maude": 5e8}
    races.add("rewrite/keep-10", {**times, "tuned": 1e4}, 10, whole)
    races.add("rewrite/swaps-8", {**times, "tuned": 2e6}, 8, whole)
    races.add("rewrite/toads-5", {**times, "tuned": 1e6}, 5, whole)
    return races


def with_sets(races, **changed):
    rows = {
        "flat__std": (
            100,
            4e6,
            {"winner": 1, "unbeaten": 1, "rival": 2, "rival_speedup": 2},
        ),
        "tree__default": (200, 1e6, {"unbeaten": 1}),
        "flat_visited__std": (300, 8e6, {"partial": 1}),
        "usual__default": (400, 8e6, {}),
    }
    races.add_sets("word/walk-10k", **{**rows, **changed})
    return races
