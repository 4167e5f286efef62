import pytest

from tests.certify.literature import RESULTS


def test_the_page_has_at_least_thirty_results():
    assert len(RESULTS) >= 30


@pytest.mark.parametrize(("arguments", "answer"), RESULTS, ids=[" ".join(each) for each, _ in RESULTS])
def test_the_command_gives_the_answer_on_the_page(ebverify, arguments, answer):
    status, out, _ = ebverify(*arguments)
    if arguments[0] == "certify":
        assert (status, out.partition(":")[0]) == (int(answer == "fails"), answer)
    else:
        expected = "holds for no " if answer == "none" else f"holds exactly for {answer}\n"
        assert status == 0 and expected in out
