#!/usr/bin/env python3
"""The benchmark questions, answered by icepool (`pip install icepool`), the leading exact dice library.

Prints one JSON object a line: the question as `genericus` arguments, the key to compare, icepool's
value and its compute time in seconds (imports excluded). Explosions stop at depth 10, which favours it.
"""

import json
import time
from collections.abc import Callable
from typing import Any

from icepool import Again, Die, Vector, d10, d100  # type: ignore[import-untyped]

DEPTH = 10


def symbols(success: int = 0, boon: int = 0, comet: int = 0, star: int = 0) -> Any:
    return Vector((success, boon, comet, star))


def troll_feller(blue: int, red: int, yellow: int, white: int, purple: int, black: int) -> Any:
    """Mean adjusted damage on the reckless side at base damage 10, with the best spend."""
    s, b, n, blank = symbols(1), symbols(boon=1), symbols(boon=-1), symbols()
    dice: list[tuple[int, Any]] = [
        (blue, Die([s] * 4 + [b] * 2 + [blank] * 2)),
        (red, Die([symbols(2)] * 2 + [symbols(1, 1), symbols(boon=2), s, s, n, n, blank, blank])),
        (white, Die([s, s, b] + [blank] * 3)),
        (black, Die([symbols(-1)] * 2 + [n] + [blank] * 3)),
        (purple, Die([symbols(-1)] * 2 + [symbols(-2)] * 2 + [n, symbols(boon=-2), symbols(star=1), blank])),
        (yellow, Die([s, Again + s, b, b, symbols(comet=1), blank], again_depth=DEPTH, again_end=blank)),
    ]
    total: Any = Die([blank])
    for count, die in dice:
        if count:
            total += count @ die

    def quarters(successes: int, boons: int, comets: int, stars: int) -> int:
        boons -= max(0, stars - 1)
        best = 0
        for to_success in range(comets + 1):
            for to_boon in range(comets + 1 - to_success):
                net, spend = successes + to_success, boons + to_boon
                if net >= 1:
                    damage = (13 if net >= 3 else 11) + (6 if spend >= 3 else 3 if spend >= 1 else 0)
                    best = max(best, 4 * damage + 9 * (to_success + to_boon < comets))
        return best

    return total.map(quarters, star=True).mean() / 4


def burst() -> Any:
    """Chance that a Mass Reactive heavy bolter burst at BS 50 downs a Tyranid Warrior."""
    fury: Any = d10.explode(depth=DEPTH)
    initial = d10.map(lambda face: 10 + fury if face == 10 else face)
    secondary = d10.highest(2).map(lambda face: 10 + fury if face == 10 else face) + 10
    hit = initial.map(lambda first: 0 if first + 6 < 8 else (secondary + first - 2 - 10).clip(0, None))
    hits = d100.map(lambda roll: min(10, 1 + (70 - roll) // 10) if roll <= 70 else 0)
    return (hits @ hit).probability(">=", 48)


def melee() -> Any:
    """Chance that Lightning Attack with a chainsword at WS 50 and SB 10 deals 29 Wounds past one Parry at 60."""
    fury: Any = d10.explode(depth=DEPTH)
    hit = (d10.highest(2).map(lambda face: 10 + fury if face == 10 else face) + 13 - 4 - 8).clip(0, None)
    landed = (3 @ (d100 <= 50)).map(lambda hits: Die({hits - 1: 60, hits: 40}) if hits else 0)
    return (landed @ hit).probability(">=", 29)


def smite() -> Any:
    """Mean pushed Smites, at WP 60 and Psy Rating 4 + 3, to deal 48 Wounds past armour 8 and TB 10."""
    rating = 7
    fury: Any = d10.explode(depth=DEPTH)
    damage = d10.map(lambda face: face * rating + (fury if face == 10 else 0))
    hit = (damage - (8 - rating) - 10).clip(0, None)
    wounds = d100.map(lambda roll: hit if roll <= min(60 + 5 * rating, 90) else 0)
    return wounds.mean_time_to_sum(48)


CARD = ["--card", "troll-feller-strike", "--damage", "10"]
QUESTIONS: dict[str, tuple[list[str], str, Callable[[], Any]]] = {
    "small-pool": (
        ["odds", "wfrp", "--pool", "3b2r1y1p", *CARD],
        "mean_adjusted",
        lambda: troll_feller(3, 2, 1, 0, 1, 0),
    ),
    "veteran-pool": (
        ["odds", "wfrp", "--pool", "2b4r3y3w3p3k", *CARD],
        "mean_adjusted",
        lambda: troll_feller(2, 4, 3, 3, 3, 3),
    ),
    "burst": (
        [
            "odds",
            "shoot",
            "--weapon",
            "heavy-bolter",
            "--target",
            "armour 8 tb 10 wounds 48 xenos",
            "--bs",
            "50",
            "--mode",
            "full",
            "--rules",
            "mass-reactive",
            "--with",
            "dos-floor=off",
        ],
        "down",
        burst,
    ),
    "melee": (
        [
            *["odds", "melee", "--weapon", "chainsword", "--target", "armour 8 tb 8 wounds 29 xenos"],
            *["--ws", "50", "--sb", "10", "--action", "multiple", "--talents", "lightning attack"],
            *["--parry", "60", "--rules", "mass-reactive", "--with", "dos-floor=off"],
        ],
        "down",
        melee,
    ),
    "smite": (
        [
            *["odds", "power", "--power", "smite", "--wp", "60", "--psy", "4", "--level", "push"],
            *["--target", "armour 8 tb 10 wounds 48 xenos", "--rules", "mass-reactive"],
        ],
        "attacks_to_down",
        smite,
    ),
    "keep-highest": (["odds", "roll", "40d20kh20"], "mean", lambda: Die(range(1, 21)).highest(40, 20).mean()),
}

if __name__ == "__main__":
    for name, (args, key, answer) in QUESTIONS.items():
        start = time.perf_counter()
        value = float(answer())
        print(
            json.dumps(
                {
                    "name": name,
                    "args": args,
                    "key": key,
                    "value": value,
                    "seconds": time.perf_counter() - start,
                }
            ),
            flush=True,
        )
