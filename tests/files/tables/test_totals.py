"""Real totals are always dropped, and real rows never are."""

import numpy as np
import pytest

from viz.files.tables import Reason, parse_table

GROUPS = "group,hours,mark\nA,2,55\nA,4,62\nA,6,71\nA {0},12,188\nB,3,58\nB,5,69\nB,7,75\nB {0},15,202\n{1},27,390\n"
PEOPLE = "name,x,y\nAda,4,20\nBo,9,35\nCy,2,11\n"


def summaries(text):
    return [row.line for row in parse_table(text, "made.csv").skipped if row.reason is Reason.SUMMARY]


def written(rows):
    return "\n".join(",".join(map(str, row)) for row in rows)


@pytest.mark.parametrize(
    "words", [("Total", "Grand Total"), ("Ergebnis", "Gesamtergebnis"), ("Kokku", "Kõik"), ("Σύνολο", "Γενικό")]
)
def test_subtotals_in_any_language(words):
    assert summaries(GROUPS.format(*words)) == [5, 9, 10]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (PEOPLE + "Jumla,15,66\n", [5]),
        (GROUPS.format("Total", "Total") + "Sum,81,1170\n", [5, 9, 10, 11]),
        (GROUPS.format("Total", "Sum").replace("12,188", "14,170").rpartition("Sum")[0], [9]),
        (PEOPLE + ",15,66\n", [5]),
        (PEOPLE + "Total,,66\n", [5]),
        (PEOPLE + "Class average,5,22\n", [5]),
        (PEOPLE + "Max,9,35\n", [5]),
        (PEOPLE + "Total,15,66\nN,3,3\nMean,5,22\nMedian,4,20\nSD,3.61,12.12\nMin,2,11\n", [5, 6, 7, 8, 9, 10]),
        ("g,x\nA,2\nA,4\nA,7\nA Kokku,13\nB,3\nB,9\nB,4\nB Kokku,16\nKõik,29\n", [5, 9, 10]),
        ("g,x,y\nA,2,5\nA Total,2,5\nB,3,8\nB,9,1\nB Total,12,9\nC,4,4\nC Total,4,4\n", [3, 6, 8]),
        ("g,x,y\nA,2,5\nA,4,9\nA Mittelwert,3,7\nB,3,8\nB,9,1\nB Mittelwert,6,4.5\n", [4, 7]),
        ("land,people,area,density\nA,120,40,3\nB,310,62,5\nC,98,14,7\nTotal,528,116,4.6\n", [5]),
        ("land,a,b\nEU,1290.4,833.1\nBE,402.1,310.7\nDE,671.9,402.2\nFR,216.4,120.2\n", [2]),
        (
            "g,x,y\nNorth,13,188\na,2,55\nb,4,62\nc,7,71\nSouth,16,202\nd,3,58\ne,6,69\nf,7,75\nTotal,29,390\n",
            [2, 6, 10],
        ),
        ("year,sex,n\n2020,M,410\n2020,F,395\n2020,Total,805\n2021,M,422\n2021,F,401\n2021,Total,823\n", [4, 7]),
        ("year,rain\n2001,410\n2002,395\n2003,388\nYhteensä,1193\n", [5]),
        ("item,share\na,33.3\nb,33.3\nc,33.3\nTotal,100\n", [5]),
    ],
)
def test_rows_that_describe_others(text, lines):
    assert summaries(text) == lines


@pytest.mark.parametrize(
    "text",
    [
        PEOPLE + "Max,7,30\n",
        PEOPLE + "Max,7,30\nMin,3,12\n",
        PEOPLE + "N. Ireland,5,22\n",
        PEOPLE + "Total,7,30\n",
        "name,mark\nAda,7\nBo,9\nCy,4\nMax,9\n",
        "name,mark\nAda,3\nBo,5\nCy,4\nDi,12\n",
        "rating,x\nGood,7\nPoor,3\nAverage,5\nGood,9\nAverage,4\nPoor,1\nAverage,8\n",
        "x,y\n1,2.537\n2,5.074\n3,7.611\n",
        written([["n", "cells"], *([n, 2**n] for n in range(30))]),
        written([["cells"], [1], *([2**n] for n in range(30))]),
        "x,y\n3.5,4\n5,9\nmax 5,2\n5,no count\n6,3\n",
        "x,y\n0,0\n5.123,7.77\n5.123,7.77\n1.5,2\n",
    ],
)
def test_rows_that_only_look_like_summaries(text):
    assert summaries(text) == []


def test_a_total_that_is_no_sum_is_pointed_out():
    assert parse_table(PEOPLE + "Total,7,30\n", "made.csv").notes[0].startswith("Kept line 5 as data")


@pytest.mark.parametrize("seed", range(10))
def test_real_rows_are_never_dropped(seed):
    random = np.random.RandomState(seed)
    names = ["Ada", "Bo", "Max", "Min", "N", "SD", "All Saints", "Cy", "Di", "N. Ireland", "Ed", "Flo"]
    for _ in range(60):
        rows, width = random.randint(3, 40), random.randint(1, 4)
        high = random.choice([2, 5, 10, 100, 1000])
        values = random.randint(random.choice([0, 1, -high]), high + 1, (rows, width)) / random.choice([1, 10])
        table = [list("xyz"[:width]), *values.tolist()]
        if random.rand() < 0.5:
            labels = ["name", *random.permutation(names + [f"P{row}" for row in range(rows)])]
            table = [[label, *row] for label, row in zip(labels, table, strict=False)]
        assert summaries(written(table)) == [], written(table)


@pytest.mark.parametrize("seed", range(10))
def test_real_totals_always_are(seed):
    random = np.random.RandomState(seed)
    for _ in range(30):
        word = random.choice(["Total", "Summe", "Jumla", "Kokku", ""])
        width, decimals = random.randint(2, 5), random.randint(3)
        sizes = random.randint(3, 15, random.randint(1, 6))
        groups = [random.uniform(10, 500, (size, width)).round(decimals) for size in sizes]
        table, lines = [["item", *"wxyz"[:width]]], []
        for group in groups:
            table += [[f"item {len(table) + row}", *values] for row, values in enumerate(group.tolist())]
            table.append([word, *group.sum(axis=0).round(decimals)])
            lines.append(len(table))
        if len(groups) > 1:
            table.append([word, *np.vstack(groups).sum(axis=0).round(decimals)])
            lines.append(len(table))
        assert summaries(written(table)) == lines, written(table)


def test_subtotals_all_through_a_long_table():
    random = np.random.RandomState(0)
    table, lines = [["shop", "x", "y"]], []
    for size in random.randint(1, 400, 60):
        group = random.randint(1, 90, (size, 2))
        table += [*(["a", *row] for row in group.tolist()), ["Total", *group.sum(axis=0)]]
        lines.append(len(table))
    assert summaries(written(table)) == lines
