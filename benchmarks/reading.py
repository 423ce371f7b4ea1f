"""Whether reading time grows linearly up to the 1 MB limit, and a zip bomb is refused at once.

Each kind of text is read at an eighth of the limit and at the limit. The figure is the CPU time
for a byte of the larger over that for a byte of the smaller: 1 if linear, 8 if quadratic.
"""

import io
import sys
import time
import zipfile
from contextlib import suppress
from itertools import count

from sixgun import SixgunError
from sixgun.reading.files import MOST_BYTES
from sixgun.reading.house import load_house, rule_set
from sixgun.reading.people import read_people

MOST_GROWTH = 1.5
MOST_FOR_A_BOMB = 2  # times what one stat line takes

RULES = rule_set("arizona")
HOUSE = RULES.house(load_house(RULES))

STATS = "AC 7 [12], HD 2+1 (10hp), Att 1 x carbine (1d8), MV 120' (40'), ML 9"
BLOCK = "Armor Class: 13\nHit Dice: 2\nNo. of Attacks: 1 bite\nDamage: 1d6\nMovement: 40'\n"
ACTOR = '{{"name": "Wolf {}", "system": {{"hp": {{"value": 9}}, "ac": {{"value": 7}}}}}}\n'
# What comes first, and what is repeated after it.
TEXTS = {
    "stat lines": ("", f"Rider {{}}: {STATS}\n"),
    "blocks with prose": (
        "",
        f"## Wolf {{}}\n\n{BLOCK}\nIt hunts by night, and is seldom seen.\n\n",
    ),
    "a CSV roster": (
        "Name,HP,DEX,Weapon,Notes\n",
        "Rider {},4,12,rifle,owes money in every town from here to Yuma\n",
    ),
    "nested lists": ("", "- *Rider {}*\n  - 4 HP, 12 DEX, carbine or rifle (d8)\n"),
    "Markdown tables": ("", "## Wolf {}\n\n| AC | 7 |\n|---|---|\n| **Hit Dice** | 2 (9hp) |\n\n"),
    "YAML": ("", "- name: Wolf {}\n  ac: 7\n  hit_dice: 2\n  attacks:\n    - bite (1d6)\n"),
    "a Foundry pack": ("", ACTOR),
    "one line of people": ("", f"Rider {{}}: {STATS}. "),
    "one line of weapons": ("Slim: hp 4, ", "gun number {} (d6), "),
    "one line of prose": ("Slim: hp 4. ", "He rode {} miles and was not seen again. "),
    "one word": ("Slim: hp 4, ", "a"),
    "one number": ("Slim: hp 4; ", "1"),
    "open brackets": ("Slim: hp 4, Att ", "(["),
    "a heap of accents": ("Slim: hp 4, a", "\u0301\u0323"),
}


def text_of(start, repeated, size):
    parts, left = [start], size - len(start)
    for nth in count():
        part = repeated.format(nth)
        if (left := left - len(part.encode())) < 0:
            break
        parts.append(part)
    return "".join(parts)


def seconds(data, repeats):
    best = float("inf")
    for _ in range(repeats):
        start = time.process_time()
        with suppress(SixgunError):
            read_people(data, RULES, HOUSE)
        best = min(best, time.process_time() - start)
    return best


def bomb():
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("xl/sharedStrings.xml", "w") as member,
    ):
        for _ in range(900):
            member.write(b" " * 2**20)
    return packed.getvalue()


def main():
    holds = True
    for kind, (start, repeated) in TEXTS.items():
        small, large = (text_of(start, repeated, size) for size in (MOST_BYTES // 8, MOST_BYTES))
        before = seconds(small, 3) / len(small)
        began = time.process_time()
        people = len(read_people(large, RULES, HOUSE).people)
        taken = time.process_time() - began
        growth = taken / len(large) / before
        holds = holds and growth <= MOST_GROWTH
        print(f"{kind:20} 1 MB: {people:6,} people in {taken:5.2f} s, growth {growth:.2f}")
    ratio = seconds(bomb(), 20) / seconds(f"Rider: {STATS}", 20)
    print(f"A workbook that unpacks to 900 MB is refused in {ratio:.2f}x the time of one line")
    holds = holds and ratio <= MOST_FOR_A_BOMB
    print(
        f"Growth at most {MOST_GROWTH}, bomb {MOST_FOR_A_BOMB}x: {'holds' if holds else 'MISSED'}"
    )
    return 0 if holds else 1


if __name__ == "__main__":
    sys.exit(main())
