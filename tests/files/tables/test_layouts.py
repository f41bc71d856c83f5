"""However a table is set out, it gives the numbers that a clean one does."""

import pytest

from viz.engine.errors import InputError
from viz.files.tables import parse_table, read_table

POINTS = [[1.5, 20], [-2.25, 35], [4, 10], [0.5, 45]]
ROWS = "1.5,20\n-2.25,35\n4,10\n0.5,45\n"
CLEAN = "x,y\n" + ROWS
NAMED = "name,x,y\nAda,1.5,20\nBo,-2.25,35\nCy,4,10\nDi,0.5,45\n"
SEMICOLONS = CLEAN.replace(",", ";").replace(".", ",")

SAME = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "spaces": CLEAN.replace(",", "   "),
    "comma and space": CLEAN.replace(",", ", "),
    "semicolons and decimal commas": SEMICOLONS,
    "tabs and decimal commas": SEMICOLONS.replace(";", "\t"),
    "spaces and decimal commas": SEMICOLONS.replace(";", " "),
    "quoted decimal commas": 'x,y\n"1,5",20\n"-2,25",35\n4,10\n"0,5",45\n',
    "tabs that line up": "x\t\ty\n1.5\t\t20\n-2.25\t35\n4\t\t10\n0.5\t\t45\n",
    "markdown": "```\n| x | y |\n|---|--:|\n| 1.5 | 20 |\n| -2.25 | 35 |\n| 4 | 10 |\n| 0.5 | 45 |\n```\n",
    "sep line": "sep=;\n" + SEMICOLONS,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "doubled CR": CLEAN.replace("\n", "\r\r\n"),
    "no last line end": CLEAN.strip(),
    "end-of-file mark": CLEAN + "\x1a",
    "header behind #": "# made on Monday, by hand\n# x,y\n" + ROWS,
    "header behind # and spaces": "# run 3\n# x y\n" + ROWS.replace(",", " "),
    "header behind %": "% x y\n" + ROWS.replace(",", " "),
    "comment under the header": "x,y\n# calibrated, roughly\n" + ROWS,
    "long preamble": "# a remark, number 1\n" * 150 + CLEAN,
    "very long preamble": "# a remark, number 1\n" * 1500 + CLEAN,
    "row commented out": CLEAN.replace("4,10", "#9,9\n4,10"),
    "title": "Growth of cress, 2024\n\n" + CLEAN,
    "names in single quotes": "'x','y'\n" + ROWS,
    "padded title": "Growth of cress,\n,\n" + CLEAN,
    "details above": "Logger,TX 4\nSamples,4\nExported,2024-03-01\n\n" + CLEAN,
    "details above names": "Samples,4,\nRate,2.5,\n" + NAMED,
    "count above": "4\n" + CLEAN,
    "units": "x,y\ncm,kg\n" + ROWS,
    "uncommon units": "x,y\nfathoms,bushels\n" + ROWS,
    "bracketed units": "x,y\n(fathoms),[1/s]\n" + ROWS,
    "descriptions": "x,y\nHow far did it grow?,How heavy is it?\n" + ROWS,
    "title with a comma": "Growth of cress, first week\n" + CLEAN,
    "a doubled tab": CLEAN.replace(",", "\t").replace("4\t", "4\t\t"),
    "a doubled tab in the header": "x\t\ty\tnote on it\n" + ROWS.replace(",", "\t").replace("\n", "\ta b\n"),
    "ARFF": "% cress\n@RELATION a\n@attribute x real\n@attribute 'y' real\n\n@DATA\n% first\n" + ROWS,
    "long ARFF": "@relation a\n" + "% words\n" * 9000 + "@attribute x real\n@attribute y real\n@data\n" + ROWS,
    "row numbers with no name": "x,y\n1,1.5,20\n2,-2.25,35\n3,4,10\n4,0.5,45\n",
    "groups above": "Size,\nx,y\n" + ROWS,
    "types and roles": "x\ty\tkind\nc\tc\td\n\t\tclass\n" + ROWS.replace(",", "\t").replace("\n", "\ta\n"),
    "ruled header": "x      y\n-----  --\n" + ROWS.replace(",", "  "),
    "repeated header": CLEAN.replace("4,10", ",\nSecond site,\nX,Y\n4,10"),
    "repeated header and units": "x,y\ncm,kg\n" + ROWS.replace("4,10", "x,y\ncm,kg\n4,10"),
    "notes at the foot": CLEAN + "\nSource: a survey, 2020\n* provisional\n",
    "note straight after": NAMED + "Measured by the class of 2024\n",
    "row count at the foot": CLEAN + "(4 rows)\n",
    "total": NAMED + "Total,3.75,110\n",
    "mean": NAMED + "Mean,0.94,27.5\n",
    "statistics": NAMED + ",,\nMin,-2.25,10\nMax,4,45\nSD,2.6,15.5\n",
    "total among numbers": CLEAN + "Total,110\n",
    "bare sums": CLEAN + "3.75,110\n",
    "empty rows and columns": ",,,\n,x,,y\n,1.5,,20\n\n,-2.25,,35\n , ,,\n,4,,10\n,0.5,,45\n,,,\n",
    "separator after each row": "x,y\n" + ROWS.replace("\n", ",\n"),
    "separator after the header": "x,y,\n" + ROWS,
    "R's write.csv": '"","x","y"\n"1",1.5,20\n"2",-2.25,35\n"3",4,10\n"4",0.5,45\n',
    "R's write.table": '"x" "y"\n"701" 1.5 20\n"702" -2.25 35\n"709" 4 10\n"710" 0.5 45\n',
    "R's console": "      x  y\n1  1.50 20\n2 -2.25 35\n3  4.00 10\n4  0.50 45\n",
    "spaces then a tab": 'x  y  name\n1.5  20\t"a b"\n-2.25  35\t"c"\n4.  10\t"d e f"\n.5  45\t"g"\n',
    "names with spaces": "a town  x  y\nSt Ives  1.5  20\nEly  -2.25  35\nNew Ash  4  10\nRye  0.5  45\n",
    "aligned with a gap": "    x   z   y\n  1.5   7  20\n-2.25      35\n    4   8  10\n  0.5   9  45\n",
    "remark after a row": CLEAN.replace("4,10", "4,10,check this"),
    "commas in the last text": "x,y,note\n1.5,20,fine\n-2.25,35,wet, cold\n4,10,fine\n0.5,45,\n",
    "line break in a cell": 'x,note,y\n1.5,"one\ntwo",20\n-2.25,a,35\n4,b,10\n0.5,c,45\n',
    "inches": 'x,size,y\n1.5,5" nail,20\n-2.25,a,35\n4,b,10\n0.5,c,45\n',
    "# as a name": "#,x,y\n1,1.5,20\n2,-2.25,35\n3,4,10\n4,0.5,45\n",
    "# in the data": NAMED.replace("Ada", "#f00").replace("Cy", "#0f0"),
    "someone called Max": NAMED.replace("Di", "Max"),
    "a grade called Average": NAMED.replace("Di", "Average"),
    "a name like a note": NAMED.replace("Di", "Note 10"),
}


@pytest.mark.parametrize("oddity", SAME)
def test_gives_the_same_points_as_a_clean_file(load, oddity):
    data = load(SAME[oddity], "x", "y")
    assert (data.values.tolist(), data.dropped) == (POINTS, 0)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(load, encoding):
    data = load("durée;lieu\n1,5;Besançon\n2;Orléans\n".encode(encoding), "durée", label="lieu")
    assert (data.values.tolist(), data.classes) == ([[1.5], [2]], ("Besançon", "Orléans"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("labels", [("Zoë", "b"), ("±", "€"), ("°C", "µm²")])
def test_text_full_of_symbols_is_neither_refused_nor_garbled(load, encoding, labels):
    minus = "–" if encoding == "cp1252" else "−"
    text = "x,k\n" + "".join(f"{minus}{i}.5,{labels[i % 2]}\n" for i in range(30))
    data = load(text.encode(encoding), "x", label="k")
    assert (data.values.sum(), set(data.classes)) == (-450, set(labels))


@pytest.mark.parametrize(
    "text",
    [
        ROWS,
        "Cress\n" + ROWS.replace(",", ";").replace(".", ","),
        "Results, 2020\n\n" + ROWS.replace("\n", ",a\n"),
        "# not, a, header\n" + ROWS,
        ROWS.replace("\n", ",a\n"),
        ROWS.replace(",", " ").replace(".", ","),
    ],
)
def test_without_a_header_the_first_row_is_data(load, text):
    data = load(text, "1", "2")
    assert (data.columns, data.values.tolist()) == (("column 1", "column 2"), POINTS)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("land,2019,2020\nA,1.5,2\nB,3,4\nC,5,6\n", ["land", "2019", "2020"], 3),
        (",0,1\n0,1.5,2\n1,3,4\n2,5,6\n", ["column 1", "0", "1"], 3),
        ("0,1\n0.12345678,1.2345678\n0.3456789,2.3456789\n", ["0", "1"], 2),
        ("0,1\n0.5,1.6\n1.5,4.5\n2.5,12.2\n", ["column 1", "column 2"], 4),
        ("x,x,,x (2)\n1,2,3,4\n", ["x", "x (3)", "column 3", "x (2)"], 1),
        ("<b>x</b>,=1+1\n1,2\n", ["<b>x</b>", "=1+1"], 1),
        ("x\ninf\ninf\n2020\n", ["x"], 3),
        ("height\n1,75\n1,8\n", ["height"], 2),
        ("body mass\n61.5\n70\n", ["body mass"], 2),
        ('"two\nlines",y\n1,2\n', ["two lines", "y"], 1),
        ("Results,final\n\nm,s\n1,2\n", ["m", "s"], 1),
        ("height,weight\nm,kg\n1,2\n", ["height", "weight"], 1),
        ("Before,After\nheight,weight\n1,2\n", ["Before", "After"], 1),
        ("land,2019,2020\nA,1850,2\nB,3,4\nC,5,6\n", ["land", "2019", "2020"], 3),
        ("land,2022,2021,2020\nA,1850,1900,1990\nB,1930,2040,2011\n", ["land", "2022", "2021", "2020"], 2),
        ("2018,2019,2020\n1.5,2,3\n4,5,7\n", ["2018", "2019", "2020"], 2),
        ("Ada,1815,1852\nBo,1901,1980\nCy,1879,1955\n", ["column 1", "column 2", "column 3"], 3),
        (
            '"Data Source","Indicators",\n\n"Last Updated Date","2024-06-28",\n\n'
            '"Country Name","Code","1960","1961","1962",\n"Aland","ALA","","1987","2.5",\n'
            '"Borea","BOR","3.1","4","5",\n"Cyra","CYR","7","","6",\n',
            ["Country Name", "Code", "1960", "1961", "1962"],
            3,
        ),
        (
            "unit,geo\\TIME\t2019 \t2020 \nPC,AT\t4.5 \t: \nPC,BE\t5.4 \t5.8 \nPC,CZ\t2.0 \t2.6 \n",
            ["unit,geo\\TIME", "2019", "2020"],
            3,
        ),
    ],
)
def test_names(text, names, rows):
    table = parse_table(text, "pasted")
    assert ([column.name for column in table.columns], len(table)) == (names, rows)


def test_notes_say_what_was_skipped():
    table = parse_table("Cress\n" + NAMED + "name,x,y\nEd,1,1\nTotal,4.75,111\nSource: us\n", "pasted")
    assert table.notes == (
        "Skipped line 1: above the data.",
        "Skipped line 7: headings or comments among the data.",
        "Skipped line 9 ('Total'): totals or statistics of other rows.",
        "Skipped line 10: notes below the data.",
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "it is empty"),
        ("\ufeff", "it is empty"),
        (" \n\n", "it is empty"),
        ("x,y\n", "no rows"),
        (CLEAN.replace("4,10", "4,1,000"), "line 4 has 3 values"),
        (NAMED.replace("Cy", "Cy, Jo"), "line 4 has 4 values"),
        ("x,y\n1,5,2,5\n3,5,4,5\n", "2 names but the rows have 4 values"),
        ("x y z\n1 2 3\n4 5\n6 7 8\n", "line 3 has 2 values"),
        (NAMED.replace("Bo", '"Bo'), "quotation mark on line 3"),
        (NAMED.replace("Bo", '"').replace("Di", '"'), "quotation mark on line 3"),
        (NAMED.replace("Di", '"Di'), "quotation mark on line 5"),
        ('[{"x": 1, "y": 2},\n{"x": 3, "y": 4}]', "JSON"),
        ("<!DOCTYPE html>\n<p>1,2</p>", "HTML"),
        (b"MATLAB 5.0 MAT-file" + bytes(200), "MATLAB file.*writematrix"),
        ("+1 1:0.7 3:-1\n-1 2:0.25 3:1\n", "libsvm.*load_svmlight_file"),
        ("@relation a\n@attribute x real\n", "no @data"),
        ("@relation a\n@attribute x real\n@data\n{0 1}\n", "sparse ARFF"),
        (bytes(range(256)) * 8, "not a table"),
        (bytes(range(128)) * 8, "not a table"),
    ],
)
def test_refusals_name_the_file_and_the_cause(saved, text, cause):
    with pytest.raises(InputError, match=f"data.csv.*{cause}"):
        read_table(saved(text))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("x,y\nabout 1,2\n3,4\n5,6\n", 2),
        ("x,y\n1,2\n3,4\n5O,6\n", 4),
        ("x,y\n1,2\nten,six\n3,4\n5,6\n", 3),
        ("x\n5 kg\n3\n4\n", 2),
        ("x\n5\n3\nfour\n", 4),
        ("x,y\n1,2\n3;4\n5,6\n7,8\n", 3),
        ("x,y\n1,2\n5,6\n7,8\n3 4\n", 5),
    ],
)
def test_a_mistyped_row_is_not_mistaken_for_a_heading_or_a_note(load, text, line):
    with pytest.raises(InputError, match=f"line {line}"):
        load(text, "x")


def test_oddities_far_down_a_long_file(load):
    rows = [f'{i}.5,"a\nb",{i}' if i % 7 == 0 else f"{i}.5,c,{i}" for i in range(20_000)]
    rows[15_000:15_000] = ["", "x,note,y", "# resumed", "NA,c,1"]
    text = "\n".join(["x,note,y", *rows, f"Total,,{sum(range(20_000))}", *[",,"] * 30_000, "Source: us"])
    data = load(text, "x", "y")
    assert (data.values.tolist(), data.dropped) == ([[i + 0.5, i] for i in range(20_000)], 1)


@pytest.mark.parametrize("line", range(4))
@pytest.mark.parametrize("text", [CLEAN, ROWS])
def test_a_doubled_tab_on_any_line(load, text, line):
    lines = text.replace(",", "\t").split("\n")
    lines[line] = lines[line].replace("\t", "\t\t")
    assert load("\n".join(lines), "1", "2").values.tolist() == POINTS


def test_a_gap_in_a_row_with_a_remark_is_no_doubled_tab(load):
    data = load("x\ty\tz\n1\t2\t3\n4\t\t6\tcheck\n7\t5\t2\n", "y", "z")
    assert (data.values.tolist(), data.dropped) == ([[2, 3], [5, 2]], 1)


def test_a_last_row_that_is_a_sum_by_chance_is_data(load):
    assert len(load("x,y\n3,3\n-1,3\n-1,0\n1,-1\n2,5\n", "x", "y")) == 5


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("-469 1095\n-407 863\n", [[-469, 1095], [-407, 863]]),
        ("52,6 177,8\n0,7 123,3\n", [[52.6, 177.8], [0.7, 123.3]]),
    ],
)
def test_a_space_between_columns_is_no_thousands_separator(load, text, values):
    assert load(text, "1", "2").values.tolist() == values


def test_a_page_of_description_above_the_data(load):
    page = "Trial report\nDose: 5\n2 factors were varied\n" + "Each of 12 plots was weighed\n" * 8
    data = load(page + "x y\n" + ROWS.replace(",", " ") * 2, "x", "y")
    assert data.values.tolist() == POINTS * 2


def test_a_column_that_starts_with_many_gaps(load):
    data = load("name,x\n" + "a,NA\n" * 600 + "b,1\nb,2\n", "x")
    assert (data.values.tolist(), data.dropped) == ([[1], [2]], 600)


def test_preview_text_is_as_the_file_has_it():
    table = parse_table("x;kind\n" + "".join(f"{i},50; k{i} \n" for i in range(9000)), "pasted")
    assert [column.kind for column in table.columns] == ["number", "text"]
    for row in (0, 2047, 2048, 8999):
        assert [column.text(row) for column in table.columns] == [f"{row},50", f"k{row}"]
