import csv
import io
import json
import subprocess
import sys

import pytest

import verify

BINOMIAL = ("--model", "binomial", "--successes", "female", "--failures", "male")


@pytest.fixture
def courses(ebverify, tmp_path):
    path = tmp_path / "courses.csv"
    path.write_text(ebverify("sample", "leonard").out)
    return path


def column(text, name):
    return [row[name] for row in csv.DictReader(io.StringIO(text))]


def test_the_sample_has_leonards_totals(courses):
    female, male = (sum(map(int, column(courses.read_text(), name))) for name in ("female", "male"))
    assert (female, female + male) == (170, 553)


@pytest.mark.parametrize(
    ("model", "options", "call"),
    [
        ("normal", "--value y --se n --center 2", lambda y, n: verify.shrink_normal(y, n, center=2)),
        ("normal", "--value y --se 0.5 --alpha 2", lambda y, n: verify.shrink_normal(y, 0.5, alpha=2)),
        ("binomial", "--successes y --trials n", verify.shrink_binomial),
        ("poisson", "--count y --nu 2 --lambda 3", lambda y, n: verify.shrink_poisson(y, nu=2, lam=3)),
        ("poisson", "--count y --exposure n", verify.shrink_poisson),
        ("variance", "--variance y --df n", verify.shrink_variance),
        ("poisson-gamma", "--value y --a0 2", lambda y, n: verify.shrink_poisson_gamma(y, a0=2)),
        ("bernoulli-beta", "--value hit", lambda y, n: verify.shrink_bernoulli_beta([0, 1, 1])),
        ("uniform-gamma", "--value y --a 0.1", lambda y, n: verify.shrink_uniform_gamma(y, a=0.1)),
    ],
)
def test_each_model_prints_what_its_function_returns(ebverify, tmp_path, model, options, call):
    (tmp_path / "data.csv").write_text("y,n,hit\n1,10,0\n8,12,1\n3,9,1\n")
    picture = tmp_path / "plot.svg"
    status, out, err = ebverify(
        "shrink", tmp_path / "data.csv", "--model", model, *options.split(), "--plot", picture
    )
    assert (
        status == 0 and "prediction = " in err and out.startswith("y,n,hit,estimate,sd,lower,upper\n1,10,0,")
    )
    expected = call([1, 8, 3], [10, 12, 9])
    for name in ("estimate", "sd", "lower", "upper"):
        assert list(map(float, column(out, name))) == getattr(expected, name).tolist()
    assert "95% posterior interval" in picture.read_text()


def test_a_mode_has_empty_limits(ebverify, courses, tmp_path):
    out, picture = tmp_path / "new" / "out.csv", tmp_path / "plot.svg"
    options = ("--method", "mode", "--nu", "0.0001", "--lambda", "1", "--out", out, "--plot", picture)
    assert ebverify("shrink", courses, *BINOMIAL, *options)[:2] == (0, "")
    assert out.read_text().splitlines()[1].startswith("1,7,20,0.267") and out.read_text().endswith(",,,\n")
    assert "no shrinkage" in picture.read_text() and "interval" not in picture.read_text()


def test_remarks_go_to_stderr(ebverify, courses):
    status, out, err = ebverify("shrink", courses, "--model", "variance", "--variance", "male", "--df", 3)
    assert status == 0 and set(column(out, "sd")) == {"inf"}
    assert err.startswith("note: the posterior sd is infinite")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (
            "binomial --successes male --trials female",
            "row 1 (line 2): column 'male' is 20, but cannot be more",
        ),
        ("binomial --successes female", "needs --trials or --failures"),
        ("binomial --successes women --trials 99", "no column 'women'"),
        ("normal --value male", "the normal model needs --se"),
        ("normal --value male --se -1", "--se is -1, but must not be negative"),
        ("poisson --count male --center 0", "--center does not apply to the poisson model"),
        ("poisson --count male --method approx-mean", "no method 'approx-mean'; use mean, median, mode"),
        ("poisson --count male --plot plot.gif", "must end in .png, .svg or .pdf"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output_whole(ebverify, courses, tmp_path, options, message):
    earlier = tmp_path / "out.csv"
    earlier.write_text("earlier")
    status, out, err = ebverify("shrink", courses, "--out", earlier, "--model", *options.split())
    assert (status, out, err.count("\n"), earlier.read_text()) == (2, "", 1, "earlier")
    assert message in err


def test_a_number_that_names_a_column_means_the_column(ebverify, tmp_path):
    (tmp_path / "data.csv").write_text("y,2019\n3,10\n4,12\n")
    options = ("--model", "poisson", "--count", "y", "--exposure", "2019")
    status, out, err = ebverify("shrink", tmp_path / "data.csv", *options)
    assert status == 0 and "read as the column" in err
    assert (
        list(map(float, column(out, "estimate"))) == verify.shrink_poisson([3, 4], [10, 12]).estimate.tolist()
    )


def test_a_dash_for_the_output_is_stdout(ebverify, courses):
    assert ebverify("shrink", courses, *BINOMIAL, "--out", "-") == ebverify("shrink", courses, *BINOMIAL)


def test_the_input_is_never_replaced(ebverify, courses):
    assert "would replace the input" in ebverify("shrink", courses, *BINOMIAL, "--out", courses).err


def test_stdin_is_read_and_nothing_slow_is_imported(courses):
    command = [sys.executable, "-X", "importtime", "-m", "verify", "shrink", "-", *BINOMIAL]
    done = subprocess.run(command, input=courses.read_text(), capture_output=True, text=True, check=True)
    assert len(column(done.stdout, "estimate")) == 10
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "numpy" in imported and not imported & {"scipy", "sympy", "matplotlib"}


@pytest.fixture
def shrink(ebverify, tmp_path):
    def run(content, options, *more):
        (tmp_path / "data.csv").write_text(content)
        return ebverify("shrink", tmp_path / "data.csv", "--model", *options.split(), *more)

    return run


CLAIMS = "claims,policies\n0,800\n1,150\n2,35\n3,10\n4,5\n"
BY_SEX = "y,sex,policies\n0,f,800\n1,f,150\n2,f,30\n0,m,700\n1,m,190\n2,m,50\n"


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (CLAIMS, "poisson --count claims"),
        (CLAIMS, "poisson-gamma --value claims"),
        ("boys,size,policies\n2,3,40\n1,3,45\n0,3,12\n", "binomial --successes boys --trials size"),
        ("boys,girls,policies\n0,3,12\n1,2,45\n2,1,40\n", "binomial --successes boys --failures girls"),
        ("y,policies\n0,800\n1,150\n3,35\n7,5\n", "poisson --count y"),
        ("y,policies\n0,800\n1,150\n2,35\n3,\n4,5\n", "poisson --count y"),
        ("y,policies\n33,3\n34,18\n35,81\n36,40\n", "normal --value y --se 1"),
        (BY_SEX, "poisson --count y --factors sex"),
        (BY_SEX, "poisson --count y"),
        (
            "boys,girls,policies\n0,1,90\n1,0,95\n0,2,20\n1,1,45\n2,0,22\n",
            "binomial --successes boys --failures girls",
        ),
    ],
)
def test_a_frequency_table_needs_its_weights(shrink, content, options):
    status, out, err = shrink(content, options)
    assert (status, out) == (2, "") and "frequency table" in err and "--weights policies" in err
    assert shrink(content, options, "--weights", 1).status == 0


def test_a_frequency_table_with_its_weights(shrink):
    out = shrink(CLAIMS, "poisson --count claims --weights policies").out
    assert float(column(out, "estimate")[0]) == pytest.approx(0.195, abs=0.001)


@pytest.mark.parametrize(
    ("content", "more"),
    [
        ("year,y\n2001,0\n2002,1\n2003,2\n2004,5\n", ""),
        ("beds,y\n80,0\n15,1\n35,1\n10,2\n", ""),
        ("beds,y,n\n80,0,3\n15,1,9\n35,2,4\n", "--exposure n"),
        ("id,beds,y\na,80,0\nb,15,1\nc,35,4\nd,10,9\n", ""),
        ("g,week,y\na,1,0\na,2,1\na,3,2\nb,1,0\nb,2,1\nb,3,2\n", "--factors g"),
    ],
)
def test_other_small_counts_are_no_frequency_table(shrink, content, more):
    assert shrink(content, f"poisson --count y {more}").status == 0


@pytest.mark.parametrize("label", ["Total", "All", "Sum"])
def test_the_margins_of_a_table_are_refused(shrink, label):
    content = f"s,g,y\n1,a,14\n1,b,3\n1,{label},17\n2,a,13\n2,b,2\n2,{label},"
    status, _, err = shrink(content + "15", "multinomial --count y --by s")
    assert status == 2 and f"2 rows with '{label}' in column 'g', from line 4, are totals" in err
    assert shrink(content + "4", "poisson --count y").status == 0


@pytest.mark.parametrize("more", ["", "--covariates x"])
def test_a_total_under_any_label_gets_a_note(shrink, more):
    rows = "id,x,y,n\na,1,3,10\nb,5,4,12\nc,2,9,11\nd,4,,\nGesamt,3,16,"
    options = f"binomial --successes y --trials n {more}"
    assert "row 5 (line 6) is the sum of the others" in shrink(rows + "33", options).err
    assert "sum of the others" not in shrink(rows + "34", options).err


def test_a_dash_is_a_missing_count_only_beside_a_zero(shrink):
    content = "id,y\na, 4 \nb, -   \nc, 7 \nd, 2 \n"
    status, _, err = shrink(content, "poisson --count y")
    assert status == 2 and "row 2 (line 3): column 'y' is '-', which could mean zero or no data" in err
    assert "1 row has no data" in shrink(content + "e,0\n", "poisson --count y").err
    assert "1 row has no data" in shrink(content, "normal --value y --se 1").err


def test_labels_that_may_be_no_category(shrink):
    content, options = "g,y\n1,4\n{},3\n1,7\n2,2\n2,5\n", "normal --value y --se 1 --factors g"
    status, _, err = shrink(content.format("#REF!"), options)
    assert status == 2 and "row 2 (line 3): column 'g' is the spreadsheet's error #REF!" in err
    assert "NaN in column 'g' is read as a category" in shrink(content.format("NaN"), options).err
    assert "'1' and '1.0' in column 'g' are read as different" in shrink(content.format("1.0"), options).err


def test_empty_rows_at_the_end_are_counted(shrink):
    err = shrink("y,n\n1,9\n4,8\n2,7\n,\n", "binomial --successes y --trials n").err
    assert "skipped the empty rows at the end (1), from line 5" in err


def test_rows_without_data_are_predicted_and_counted(shrink):
    status, out, err = shrink(
        "id,y,n\nA,4,900\nB,1,350\nC,0,0\nD,,410\nE,9,1200\n", "poisson --count y --exposure n"
    )
    estimates = column(out, "estimate")
    assert status == 0 and "2 rows have no data" in err and estimates[2] == estimates[3]
    assert 1 / 350 < float(estimates[2]) < 9 / 1200


def test_bad_rows_of_every_kind_are_listed_together(shrink):
    content = "y,n,x\n1,5,0\nmany,5,1\n7,5,2\n\n2,5,\n3,5,4\n"
    status, _, err = shrink(content, "binomial --successes y --trials n --covariates x")
    assert status == 2 and err.removeprefix("ebverify: ").rstrip().split("; ") == [
        "row 2 (line 3): column 'y' is 'many', which is not a number",
        "row 3 (line 4): column 'y' is 7, but cannot be more than the trials",
        "row 4 (line 6): column 'x' is missing",
    ]


def test_the_summary_is_that_of_the_function(ebverify, shrink, tmp_path):
    content, path = ebverify("sample", "bcg").out, tmp_path / "summary.json"
    options = "normal --value log_rr --sampling-variance variance --covariates latitude --factors allocation"
    status, _, err = shrink(content, options, "--level", 0.9, "--summary", path)
    y, variance, latitude = (
        list(map(float, column(content, name))) for name in ("log_rr", "variance", "latitude")
    )
    terms = {"covariates": {"latitude": latitude}, "factors": {"allocation": column(content, "allocation")}}
    expected = verify.shrink_normal(y, sampling_variance=variance, level=0.9, **terms).summary
    assert status == 0 and "coefficient 'allocation=random' = " in err and "90% interval" in err
    assert json.loads(path.read_text()).items() >= expected.items()


def test_an_unexplained_row_is_shown(shrink):
    rows = "".join(f"g{i},{i % 5 - 2}\n" for i in range(200))
    assert (
        "unexplained: row 201 (line 202): odd, 9"
        in shrink(f"id,z\n{rows}odd,9\n", "normal --value z --se 1").err
    )


@pytest.mark.parametrize(
    ("options", "drawn"),
    [
        ("poisson --count y --covariates x", "x"),
        ("poisson --count y --factors a", "$\\b$"),
        ("poisson --count y --factors a --factors c", "shrunk"),
        ("multinomial --count y", "row"),
        ("multinomial --count y --by a --ordered day", "day"),
        ("normal --value y --se 3 --df 4", "raw value"),
    ],
)
def test_each_model_has_its_plot(shrink, tmp_path, options, drawn):
    rows = zip([3, 9, 14, 7, "", 22], ["$\\b$"] * 3 + ["東"] * 3, "123123", strict=True)
    content = "y,a,c,x,day\n" + "".join(
        f"{y},{a},{c},{i * i},2024-01-0{c}\n" for i, (y, a, c) in enumerate(rows)
    )
    status, _, err = shrink(content, options, "--plot", tmp_path / "plot.svg")
    assert status == 0 and "Warning" not in err
    assert f"<!-- {drawn} -->" in (tmp_path / "plot.svg").read_text().replace("\\$", "$")


def test_labels_are_one_level_however_encoded_and_near_misses_are_noted(shrink):
    status, _, err = shrink(
        "y,f\n1,é\n5,e\u0301\n3,north\n8,North\n4,north\n", "poisson --count y --factors f"
    )
    assert status == 0 and err.count("coefficient") == 3 and "'north' and 'North'" in err
